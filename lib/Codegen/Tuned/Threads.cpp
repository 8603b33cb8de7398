//===- Threads.cpp - Kernels on several threads ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The kernel's body moves into a function that runs one part of the tasks, and
// the kernel calls that from an `scf.parallel`. So LLVM still knows that the
// buffers do not overlap, and each thread has its own scratch on its stack.

#include "Codegen/Steps.h"
#include "Codegen/Tuned/Nest.h"
#include "Codegen/Tuned/Tuned.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;
using namespace mlir::onnx_ir::to_linalg;

/// With fewer elements than this in its operands, a kernel takes less time than
/// to wake the threads.
static constexpr int64_t kMinElements = 1 << 15;

/// Gives `function` two more arguments: its part, and the number of parts.
static void takeOnePart(func::FuncOp function, scf::ForOp tasks) {
  Emitter e(function.getLoc(), tasks);
  auto addArgument = [&] {
    unsigned last = function.getNumArguments();
    (void)function.insertArgument(last, e.getIndexType(), {}, e.getLoc());
    return Scalar(e, function.getArgument(last));
  };
  Scalar part = addArgument(), numParts = addArgument();
  Scalar count(e, tasks.getUpperBound());
  tasks.setLowerBound(divide(e, count * part, numParts).getValue());
  tasks.setUpperBound(divide(e, count * (part + 1), numParts).getValue());
}

static Scalar countElements(Emitter &e, ValueRange operands) {
  Scalar total = 0;
  for (Value operand : operands) {
    auto type = dyn_cast<MemRefType>(operand.getType());
    if (!type)
      continue;
    Scalar count = 1;
    for (auto [axis, size] : llvm::enumerate(type.getShape()))
      count =
          count * (ShapedType::isStatic(size)
                       ? Scalar(size)
                       : Scalar(e, memref::DimOp::create(e, operand, axis)));
    total = total + count;
  }
  return total;
}

void codegen::shareAmongThreads(func::FuncOp kernel, unsigned threads) {
  auto loops = kernel.getOps<scf::ForOp>();
  if (!llvm::hasSingleElement(loops) ||
      isOneInteger((*loops.begin()).getUpperBound()))
    return;
  scf::ForOp tasks = *loops.begin();
  Emitter e(kernel.getLoc(), kernel);
  func::FuncOp worker = e.cloneWithoutRegions(kernel);
  worker.setName((kernel.getName() + "_part").str());
  worker.getBody().takeBody(kernel.getBody());
  takeOnePart(worker, tasks);

  e.setInsertionPointToEnd(kernel.addEntryBlock());
  auto call = [&](Scalar part, Scalar numParts) {
    SmallVector<Value> operands(kernel.getArguments());
    llvm::append_range(operands, e.getIndexValues({part, numParts}));
    func::CallOp::create(e, worker, operands);
  };
  Scalar isSmall = countElements(e, kernel.getArguments()) < kMinElements;
  auto branch = scf::IfOp::create(e, isSmall.materialize(e, e.getI1Type()),
                                  /*withElseRegion=*/true);
  func::ReturnOp::create(e);
  e.setInsertionPoint(branch.thenYield());
  call(0, 1);
  e.setInsertionPoint(branch.elseYield());
  SmallVector<Value> bounds = e.getIndexValues({0, threads, 1});
  auto parts = scf::ParallelOp::create(e, bounds[0], bounds[1], bounds[2]);
  e.setInsertionPointToStart(parts.getBody());
  call({e, parts.getInductionVars().front()}, threads);
}
