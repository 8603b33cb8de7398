//===- Tuned.h - The steps of the tuned path --------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_TUNED_TUNED_H
#define ONNX_IR_LIB_CODEGEN_TUNED_TUNED_H

#include "Codegen/Stages.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::onnx_ir::codegen {

//===----------------------------------------------------------------------===//
// On tensors
//===----------------------------------------------------------------------===//

/// Makes a `linalg.generic` of each named op, and fuses the elementwise ones
/// where that computes nothing twice.
void fuseElementwiseOps(ModuleOp module);

/// Lays out the second factor of each product in panels of a tile's width. A
/// constant is copied now, and any other factor by an op.
void packFactors(ModuleOp module, const Cpu &cpu);

/// Puts side by side the ops that can share a kernel, and chooses the tensor
/// that each one writes to.
void arrangeOps(ModuleOp module);

//===----------------------------------------------------------------------===//
// On memrefs
//===----------------------------------------------------------------------===//

/// Moves the linalg ops that cannot fail into kernels, and gives those. Equal
/// ops share one.
SmallVector<func::FuncOp> outlineKernels(ModuleOp module, const Cpu &cpu);

/// Replaces a kernel's linalg ops by loops.
void lowerKernel(func::FuncOp kernel, const CodegenOptions &options);

/// Has `threads` threads share the trips of a kernel's outermost loop.
void shareAmongThreads(func::FuncOp kernel, unsigned threads);

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_TUNED_TUNED_H
