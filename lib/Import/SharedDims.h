//===- SharedDims.h - Input axes that share a name --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_SHAREDDIMS_H
#define ONNX_IR_LIB_IMPORT_SHAREDDIMS_H

#include "Import/Types.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::onnx_ir {

/// Gives the axes of `block`'s arguments that share the name `n` the symbols
/// `n_1`, `n_2` and so on. `argAttrs` records the model's names, for export.
void separateSharedDims(Block &block, MutableArrayRef<Attribute> argAttrs,
                        TypeImporter &types);

/// An axis with a placeholder has no name, and inference will make one up.
/// Records which placeholder export is to write for that.
void recordPlaceholders(func::FuncOp main, const proto::GraphProto &graph);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_SHAREDDIMS_H
