//===- UnknownName.h - A name that the model lacks --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_UNKNOWNNAME_H
#define ONNX_IR_LIB_DIALECT_UNKNOWNNAME_H

#include "mlir/Support/LLVM.h"

#include <string>

namespace mlir::onnx_ir {

/// Says that no `kind` is called `name`, and gives the nearest of `known`.
std::string describeUnknownName(StringRef kind, StringRef name,
                                ArrayRef<StringRef> known);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_UNKNOWNNAME_H
