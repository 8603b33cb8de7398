# Lists the files in Ops. NAME.cpp there defines `addNAMERules`.
function(onnx_ir_list_families)
  file(GLOB families CONFIGURE_DEPENDS Ops/*.cpp)
  list(TRANSFORM families REPLACE "^.*/([^/]+)\\.cpp$" "FAMILY(\\1)\n")
  list(JOIN families "" families)
  file(CONFIGURE OUTPUT Families.inc CONTENT "${families}#undef FAMILY\n")
endfunction()

add_subdirectory(Common)
add_subdirectory(ToLinalg)
add_subdirectory(ToQuant)
add_subdirectory(ToTosa)

onnx_ir_library(OnnxIRConversion Registration.cpp
  DEPENDS OnnxIRConversionHeaders
  LINK OnnxIRToLinalg OnnxIRToQuant OnnxIRToTosa)
