//===- Types.h - From ONNX's types to the dialect's -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_TYPES_H
#define ONNX_IR_LIB_IMPORT_TYPES_H

#include "Proto/onnx_ir_model.pb.h"
#include "onnx-ir/Dialect/Types.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/Error.h"

namespace mlir::onnx_ir {

/// Whether a `dim_param` only says that a size is dynamic, as `None` and `-1`
/// do.
bool isPlaceholder(StringRef dimParam);

class TypeImporter {
public:
  /// What is taken of a tensor's declared shape.
  enum class Sizes {
    /// All of it. Each name becomes a symbol.
    Input,
    /// The numbers, and the names that inputs have.
    Declared,
    /// The numbers alone. In a sequence, one name stands for many sizes.
    Numbers,
    /// Not even its rank.
    Ignored,
  };

  explicit TypeImporter(MLIRContext *context) : context(context) {}

  /// What the message leaves out is unknown. A sparse tensor becomes dense.
  llvm::Expected<Type> import(const proto::TypeProto &type, Sizes sizes);

  /// Gives the unknown type for one that is not valid, since no declaration but
  /// an input's is binding.
  Type importHint(const proto::TypeProto &type, Sizes sizes);

  bool isInputSymbol(StringRef name) const {
    return inputSymbols.contains(name);
  }

  /// Makes an input's name of an axis mean nothing in other declarations.
  void forgetSymbol(StringRef name) { inputSymbols.erase(name); }

  /// The type of a constant.
  llvm::Expected<RankedTensorType> importStatic(ArrayRef<int64_t> shape,
                                                int64_t dataType);

private:
  llvm::Expected<Type> importElement(int64_t dataType);
  llvm::Expected<Type> importTensor(int64_t dataType,
                                    const proto::TensorShapeProto *shape,
                                    Sizes sizes);
  llvm::Expected<Type> importMap(const proto::TypeProto::Map &map, Sizes sizes);
  Dim importDim(const proto::TensorShapeProto::Dimension &dim, Sizes sizes);

  MLIRContext *context;
  DenseMap<StringRef, Dim> inputSymbols;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_TYPES_H
