//===- CSource.h - Any text as C source -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_CSOURCE_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_CSOURCE_H

#include "mlir/Support/LLVM.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace mlir::onnx_ir::codegen {

/// The letters and digits of `name`, with one underscore for all that stands
/// between them. It starts with `fallback` where it would not with a letter.
std::string makeIdentifier(StringRef name, StringRef fallback);

/// Distinct names for the fields of a struct, none of which means anything else
/// in C or C++. A name that serves as it is stays.
SmallVector<std::string> makeFieldNames(ArrayRef<StringRef> names,
                                        StringRef fallback);

/// `text` in printable ASCII, such that it cannot end a comment or a line.
std::string escapeComment(StringRef text);

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_CSOURCE_H
