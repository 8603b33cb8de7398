//===- Placement.cpp - Gives each buffer its memory -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Placement.h"

#include "Codegen/Entry/Results.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;
using Predicate = EntryBuilder::Predicate;

/// A model with such a tensor in a branch counts on not going there.
static bool isTooLargeToReserve(memref::AllocOp op) {
  constexpr uint64_t kMaxBytes = 1ull << 32;
  uint64_t bytes = getElementStride(op.getType());
  for (int64_t size : op.getType().getShape())
    if (ShapedType::isStatic(size))
      bytes = llvm::SaturatingMultiply<uint64_t>(bytes, size);
  return bytes > kMaxBytes && !isa<func::FuncOp>(op->getParentOp());
}

Placement::Placement(EntryBuilder &b, func::FuncOp model, Plan &plan,
                     Heap &heap)
    : b(b), model(model), plan(plan), heap(heap) {
  DenseMap<Operation *, unsigned> outputs = findResults(model, plan);
  for (Value result : model.front().getTerminator()->getOperands())
    outputSlots.push_back(plan.knowsSizes(result)
                              ? std::nullopt
                              : std::optional(heap.addSlots(1)));

  Lifetimes lifetimes(model);
  unsigned numBlocks = 0;
  model.walk([&](memref::AllocOp op) {
    if (auto output = outputs.find(op); output != outputs.end()) {
      std::optional<unsigned> slot = outputSlots[output->second];
      return allocations.push_back({op, slot ? Home::Heap : Home::Caller,
                                    slot.value_or(output->second)});
    }
    Lifetime lifetime = lifetimes.get(op);
    if (!lifetime.lastUser)
      return allocations.push_back({op, Home::Nowhere, 0});
    unsigned count = lifetime.holders.size() + 1;
    if (!plan.knowsAllocation(op) || isTooLargeToReserve(op))
      return allocations.push_back(
          {op, Home::Heap, heap.addSlots(count), lifetime});
    allocations.push_back({op, Home::Workspace, numBlocks, lifetime});
    for (unsigned end = numBlocks + count; numBlocks < end; ++numBlocks)
      plan.addBlock(op, lifetime);
  });
}

static SmallVector<Value> getSizes(EntryBuilder &b, Value memref) {
  int64_t rank = cast<MemRefType>(memref.getType()).getRank();
  return llvm::map_to_vector(llvm::seq(rank), [&](int64_t axis) {
    return b.make<memref::DimOp>(memref, axis);
  });
}

Extent Placement::checkSizes(memref::AllocOp op, const Frame &frame) {
  Extent extent = b.measure(
      op.getType(),
      getValueOrCreateConstantIndexOp(b, b.getLoc(), op.getMixedSizes()));
  if (!op.getType().hasStaticShape())
    b.store(extent.leastSize,
            b.member(frame.context, ContextField::NegativeSize));
  b.requireFitsMemory(extent);
  return extent;
}

/// Gives one of an allocation's blocks or slots whose memory no loop holds.
Value Placement::chooseFree(const Allocation &allocation,
                            function_ref<Value(unsigned)> getCandidate,
                            function_ref<Value(Value)> getAddress) {
  ArrayRef<Value> holders = allocation.lifetime.holders;
  Value chosen = getCandidate(allocation.number);
  for (unsigned i : llvm::seq<unsigned>(holders.size())) {
    Value candidate = getCandidate(allocation.number + i + 1);
    Value address = b.getAddressBits(getAddress(candidate));
    Value isFree = b.make<arith::ConstantOp>(b.getBoolAttr(true));
    for (Value holder : holders) {
      Value held = memref::ExtractAlignedPointerAsIndexOp::create(b, holder);
      isFree = b.make<arith::AndIOp>(
          isFree, b.make<arith::CmpIOp>(Predicate::ne, held, address));
    }
    // An empty input may be null, as an empty slot is.
    isFree = b.make<arith::OrIOp>(isFree, b.compare(Predicate::eq, address, 0));
    chosen = b.select(isFree, candidate, chosen);
  }
  return chosen;
}

Value Placement::placeInOutput(const Allocation &allocation,
                               const Frame &frame) {
  Extent extent = checkSizes(allocation.op, frame);
  Place output = b.member(frame.outputs, allocation.number);
  Value data = b.load(b.member(output, OutputField::Data));
  Value bytes = b.load(b.member(output, OutputField::Bytes));
  Value isGiven = b.isSet(data);
  Value room = b.select(isGiven, bytes, b.getIndex(0));
  b.require(b.make<arith::CmpIOp>(Predicate::ule, extent.bytes, room),
            "the memory for " +
                frame.signature.outputs[allocation.number].description +
                " is too small");
  memref::AllocOp op = allocation.op;
  return b.view(b.getMemory(data), b.getIndex(0), op.getType(),
                op.getDynamicSizes());
}

Value Placement::placeInWorkspace(const Allocation &allocation,
                                  const Frame &frame) {
  // The plan has checked those that every run reaches.
  memref::AllocOp op = allocation.op;
  if (op->getParentOp() != model)
    checkSizes(op, frame);
  auto getOffset = [&](unsigned block) {
    Plan::Number offset = plan.getOffset(block);
    return offset.isConstant ? b.getIndex(offset.value)
                             : b.load(b.member(frame.table, offset.value));
  };
  Value offset = chooseFree(allocation, getOffset, [&](Value candidate) {
    return b.advance(frame.workspace, candidate);
  });
  return b.view(workspaceMemory, offset, op.getType(), op.getDynamicSizes());
}

Value Placement::placeInHeap(const Allocation &allocation, const Frame &frame) {
  memref::AllocOp op = allocation.op;
  Extent extent = checkSizes(op, frame);
  Value slot = chooseFree(
      allocation,
      [&](unsigned number) {
        return heap.getSlot(frame.slots, number).address;
      },
      [&](Value candidate) { return b.load({candidate, b.abi.pointer}); });
  Value data =
      heap.allocate(frame.context, {slot, b.abi.pointer}, extent.bytes);
  Value view = b.view(b.getMemory(data), b.getIndex(0), op.getType(),
                      op.getDynamicSizes());

  // What is not released here is released at the run's end.
  Operation *lastUser = allocation.lifetime.lastUser;
  if (!lastUser || lastUser->hasTrait<OpTrait::IsTerminator>())
    return view;
  b.setInsertionPointAfter(lastUser);
  for (unsigned i = 0; i <= allocation.lifetime.holders.size(); ++i)
    heap.release(frame.context,
                 heap.getSlot(frame.slots, allocation.number + i));
  return view;
}

Value Placement::place(const Allocation &allocation, const Frame &frame) {
  memref::AllocOp op = allocation.op;
  switch (allocation.home) {
  case Home::Caller:
    return placeInOutput(allocation, frame);
  case Home::Workspace:
    return placeInWorkspace(allocation, frame);
  case Home::Heap:
    return placeInHeap(allocation, frame);
  case Home::Nowhere:
    checkSizes(op, frame);
    return b.view(workspaceMemory, b.getIndex(0), op.getType(),
                  op.getDynamicSizes());
  }
  llvm_unreachable("unknown home");
}

/// Nothing fails from here on, so the caller owns what a slot hands over.
void Placement::describeOutputs(const Frame &frame) {
  Operation *end = model.front().getTerminator();
  b.setInsertionPoint(end);
  for (auto [i, result] : llvm::enumerate(end->getOperands())) {
    Place output = b.member(frame.outputs, i);
    SmallVector<Value> sizes = getSizes(b, result);
    for (auto [axis, size] : llvm::enumerate(sizes))
      b.store(size, b.member(output, OutputField::Shape, axis));
    if (!outputSlots[i])
      continue;
    Place slot = heap.getSlot(frame.slots, *outputSlots[i]);
    b.store(b.load(slot), b.member(output, OutputField::Data));
    b.store(b.getNull(), slot);
    b.store(b.measure(cast<MemRefType>(result.getType()), sizes).bytes,
            b.member(output, OutputField::Bytes));
  }
  end->setOperands({});
}

void Placement::apply(const Frame &frame) {
  workspaceMemory = b.getMemory(frame.workspace);
  describeOutputs(frame);
  for (Allocation &allocation : allocations) {
    b.setLoc(allocation.op.getLoc());
    b.setInsertionPoint(allocation.op);
    allocation.op.replaceAllUsesWith(place(allocation, frame));
    allocation.op.erase();
  }
}
