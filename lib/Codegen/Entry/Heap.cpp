//===- Heap.cpp - Memory from the caller's allocator ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Heap.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

Value Heap::makeSlots() {
  if (!isUsed())
    return b.getNull();
  Place slots = b.makeLocal(LLVM::LLVMArrayType::get(b.abi.pointer, numSlots));
  b.store(LLVM::ZeroOp::create(b, slots.type), slots);
  return slots.address;
}

Place Heap::getSlot(Value slots, unsigned number) {
  return b.member({slots, LLVM::LLVMArrayType::get(b.abi.pointer, 0)}, number);
}

Value Heap::allocate(Place context, Place slot, Value bytes) {
  release(context, slot);
  // `malloc` may give null for 0 bytes.
  Value size = arith::IndexCastOp::create(
      b, b.abi.size, b.make<arith::MaxUIOp>(bytes, b.getIndex(1)));
  Value callee = b.load(b.member(context, ContextField::Allocate));
  Value user = b.load(b.member(context, ContextField::User));
  auto type =
      LLVM::LLVMFunctionType::get(b.abi.pointer, {b.abi.pointer, b.abi.size});
  Value memory =
      LLVM::CallOp::create(b, type, ValueRange{callee, user, size}).getResult();
  b.store(memory, slot);
  b.require(b.isSet(memory), "there is not enough memory for a tensor");
  return memory;
}

func::FuncOp Heap::getReleaseFunction() {
  if (releaseFunction)
    return releaseFunction;
  OpBuilder::InsertionGuard guard(b);
  releaseFunction = b.beginFunction(module, "onnx_ir.release", 2);
  b.setInsertionPoint(func::ReturnOp::create(b));
  Place context = {releaseFunction.getArgument(0), b.abi.context};
  Place slot = {releaseFunction.getArgument(1), b.abi.pointer};
  Value callee = b.load(b.member(context, ContextField::Release));
  Value user = b.load(b.member(context, ContextField::User));
  Value memory = b.load(slot);
  b.store(b.getNull(), slot);

  Value isHeld = b.isSet(memory);
  auto branch =
      scf::IfOp::create(b, b.make<arith::AndIOp>(isHeld, b.isSet(callee)));
  b.setInsertionPoint(branch.thenYield());
  auto type = LLVM::LLVMFunctionType::get(b.getType<LLVM::LLVMVoidType>(),
                                          {b.abi.pointer, b.abi.pointer});
  LLVM::CallOp::create(b, type, ValueRange{callee, user, memory});
  return releaseFunction;
}

void Heap::release(Place context, Place slot) {
  func::CallOp::create(b, getReleaseFunction(),
                       ValueRange{context.address, slot.address});
}

void Heap::releaseAll(Place context, Value slots) {
  if (!isUsed())
    return;
  int64_t stride = b.abi.size.getWidth() / 8;
  Value first = b.getIndex(0), step = b.getIndex(stride);
  auto loop = scf::ForOp::create(b, first, b.getIndex(numSlots * stride), step);
  OpBuilder::InsertionGuard guard(b);
  b.setInsertionPointToStart(loop.getBody());
  release(context, {b.advance(slots, loop.getInductionVar()), b.abi.pointer});
}
