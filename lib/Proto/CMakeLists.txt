set(schema ${PROJECT_SOURCE_DIR}/proto/onnx_ir_model.proto)
add_custom_command(OUTPUT onnx_ir_model.pb.cc onnx_ir_model.pb.h
  COMMAND protobuf::protoc --proto_path=${PROJECT_SOURCE_DIR}/proto
    --cpp_out=${CMAKE_CURRENT_BINARY_DIR} ${schema}
  DEPENDS ${schema})

onnx_ir_library(OnnxIRProto
  FileKind.cpp
  Model.cpp
  Reader.cpp
  WireField.cpp
  Writer.cpp
  onnx_ir_model.pb.cc
  NO_MLIR
  LINK ${ONNX_IR_LLVM_SUPPORT} protobuf::libprotobuf)
