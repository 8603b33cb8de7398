# What `cmake --install` and the wheel hold.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(tools onnx-ir-opt onnx-ir-translate)
if(ONNX_IR_ENABLE_JIT)
  list(APPEND tools onnx-ir-compile onnx-ir-run)
endif()
# MLIR and protobuf may lie outside the system's folders.
set_property(TARGET ${tools} OnnxIRPlugin PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)

if(SKBUILD)
  set_property(TARGET OnnxIRPython PROPERTY INSTALL_RPATH_USE_LINK_PATH ON)
  add_library(OnnxIROlderLibc OBJECT ${CMAKE_CURRENT_LIST_DIR}/OlderLibc.c)
  foreach(target IN LISTS tools ITEMS OnnxIRPython)
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:OnnxIROlderLibc>)
  endforeach()
  install(TARGETS ${tools} DESTINATION ${SKBUILD_SCRIPTS_DIR})
  install(TARGETS OnnxIRPython DESTINATION onnx_ir_mlir)
  add_custom_target(OnnxIRWheel DEPENDS ${tools} OnnxIRPython)
  return()
endif()

install(TARGETS ${ONNX_IR_LIBRARIES} ${tools} OnnxIRPlugin EXPORT OnnxIRTargets
  LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ ${PROJECT_BINARY_DIR}/include/
  TYPE INCLUDE FILES_MATCHING
  PATTERN *.h PATTERN *.h.inc PATTERN *.td PATTERN CMakeFiles EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/OnnxIR)
if(Protobuf_CONFIG)
  set(protobuf_mode "CONFIG HINTS \"${Protobuf_DIR}\"")
endif()
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/OnnxIRConfig.cmake.in
  package/OnnxIRConfig.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(package/OnnxIRConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_dir})
install(EXPORT OnnxIRTargets DESTINATION ${package_dir})
