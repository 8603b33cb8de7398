//===- Heap.h - The process's memory ----------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_DRIVER_HEAP_H
#define ONNX_IR_TOOLS_DRIVER_HEAP_H

namespace mlir::onnx_ir::driver {

/// Asks for the heap to be backed by huge pages. A run mostly fills and
/// searches new tables, and would spend a fifth of its time on small pages'
/// faults.
void preferHugePages();

} // namespace mlir::onnx_ir::driver

#endif // ONNX_IR_TOOLS_DRIVER_HEAP_H
