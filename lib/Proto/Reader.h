//===- Reader.h - From bytes to an ONNX model -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_PROTO_READER_H
#define ONNX_IR_LIB_PROTO_READER_H

#include "Proto/Model.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace mlir::onnx_ir::proto {

/// How deep messages may nest. A subgraph takes three levels, and protobuf's
/// own default, which other tools keep, is 100.
constexpr int kMaxMessageDepth = 200;

/// Parses a model in protobuf's binary or text format. It is not validated.
///
/// Large tensors of a binary file borrow their data from `file`, which must
/// outlive the result, and that data is not read. A large `float_data` or
/// `double_data` list, whose encoding is the same, becomes raw data too.
///
/// `afterSkipping` is called whenever some megabytes of it have been passed.
///
/// An error gives the cause, but not the file's name.
llvm::Expected<Model> readModel(llvm::MemoryBufferRef file,
                                llvm::function_ref<void()> afterSkipping = {});

} // namespace mlir::onnx_ir::proto

#endif // ONNX_IR_LIB_PROTO_READER_H
