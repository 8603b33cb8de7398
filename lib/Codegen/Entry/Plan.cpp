//===- Plan.cpp - The function that computes all sizes --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Plan.h"

#include "Codegen/Entry/Formulas.h"
#include "onnx-ir/Transforms/Arena.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;
using Predicate = EntryBuilder::Predicate;

Plan::Plan(const Abi &abi, const Signature &signature, func::FuncOp model,
           ArrayRef<std::optional<ArrayRef<int64_t>>> defaults)
    : b(abi, model.getContext()), foresight(b) {
  function =
      b.beginFunction(model->getParentOfType<ModuleOp>(), "onnx_ir.plan", 3);
  b.shareValues();
  Place inputs = {function.getArgument(0), abi.inputs};
  for (auto [i, port] : llvm::enumerate(signature.inputs))
    readInput(port, b.member(inputs, i), model.getArgument(i), defaults[i]);
}

void Plan::readInput(const Port &port, Place input, Value memref,
                     std::optional<ArrayRef<int64_t>> defaultShape) {
  Value isGiven;
  if (defaultShape)
    isGiven = b.isSet(b.load(b.member(input, InputField::Data)));
  Foresight::Numbers sizes;
  for (auto [axis, declared] : llvm::enumerate(port.type.getShape())) {
    Value size = b.load(b.member(input, InputField::Shape, axis));
    if (defaultShape)
      size = b.select(isGiven, size, b.getIndex((*defaultShape)[axis]));
    if (ShapedType::isDynamic(declared)) {
      b.require(b.compare(Predicate::sge, size, 0),
                port.description + " has a negative size");
      inputSizes.push_back(size);
    } else {
      b.require(b.compare(Predicate::eq, size, declared),
                llvm::formatv("{0} must have the size {1} on axis {2}",
                              port.description, declared, axis));
    }
    sizes.push_back(size);
  }
  foresight.set(memref, sizes);
  b.requireFitsMemory(
      b.measure(cast<MemRefType>(memref.getType()), foresight.get(memref)));
}

void Plan::follow(Operation *op) {
  b.setLoc(op->getLoc());
  auto check = dyn_cast<cf::AssertOp>(op);
  Value condition = check ? foresight.getScalar(check.getArg()) : nullptr;
  foresight.visit(op);
  if (condition) {
    b.require(condition, check.getMsg());
    check.erase();
  } else if (auto allocation = dyn_cast<memref::AllocOp>(op);
             allocation && knowsAllocation(allocation)) {
    b.requireFitsMemory(
        b.measure(allocation.getType(), foresight.getAllocated(allocation)));
  }
}

bool Plan::knowsSizes(Value memref) {
  return !llvm::is_contained(foresight.get(memref), nullptr);
}

bool Plan::knowsAllocation(memref::AllocOp allocation) const {
  return !llvm::is_contained(foresight.getAllocated(allocation), nullptr);
}

void Plan::addOutput(unsigned position, Value memref) {
  Place output = b.member({function.getArgument(1), b.abi.outputs}, position);
  Foresight::Numbers sizes = foresight.get(memref);
  Value bytes = b.getIndex(0);
  if (knowsSizes(memref)) {
    Extent extent = b.measure(cast<MemRefType>(memref.getType()), sizes);
    b.requireFitsMemory(extent);
    bytes = extent.bytes;
  }
  b.store(bytes, b.member(output, OutputField::Bytes));
  for (auto [axis, size] : llvm::enumerate(sizes))
    b.store(size ? size : b.getIndex(-1),
            b.member(output, OutputField::Shape, axis));
}

//===----------------------------------------------------------------------===//
// The workspace
//===----------------------------------------------------------------------===//

/// Sizes in a branch or a loop may be senseless in a run that does not go
/// there. The model checks them when it does.
void Plan::addBlock(memref::AllocOp allocation, const Lifetime &lifetime) {
  Extent extent =
      b.measure(allocation.getType(), foresight.getAllocated(allocation));
  Value always = b.make<arith::ConstantOp>(b.getBoolAttr(true));
  Value isNeeded = isa<func::FuncOp>(allocation->getParentOp())
                       ? always
                       : b.fitsMemory(extent);
  for (Region *region = allocation->getParentRegion();
       !isa<func::FuncOp>(region->getParentOp());
       region = region->getParentRegion()) {
    auto branch = dyn_cast<scf::IfOp>(region->getParentOp());
    Value goes = branch ? foresight.getScalar(branch.getCondition()) : nullptr;
    if (goes && region == &branch.getElseRegion())
      goes = b.make<arith::XOrIOp>(goes, always);
    if (goes)
      isNeeded = b.make<arith::AndIOp>(isNeeded, goes);
  }
  blocks.push_back({allocation, lifetime.first, lifetime.last, isNeeded,
                    b.select(isNeeded, extent.bytes, b.getIndex(0))});
}

/// Gives the end of the highest block.
Value Plan::stackBlocks(MutableArrayRef<Value> starts) {
  Formulas formulas(function.front(), inputSizes);
  auto describe = [&](Block &block) {
    Dim bytes = formulas.getFlag(block.isNeeded) *
                getElementStride(block.allocation.getType());
    for (Value size : foresight.getAllocated(block.allocation))
      bytes = bytes * formulas.get(size);
    return ArenaBlock{bytes, block.first, block.last};
  };
  int64_t alignment = b.abi.alignment;
  Arena arena(llvm::map_to_vector(blocks, describe), alignment);

  SmallVector<Value> ends(blocks.size());
  auto getTop = [&](ArrayRef<unsigned> lower) {
    Value top = b.getIndex(0);
    for (unsigned block : lower)
      top = b.make<arith::MaxUIOp>(ends[block], top);
    return top;
  };
  for (unsigned block : arena.getOrder()) {
    Value padded =
        b.make<arith::AddIOp>(blocks[block].bytes, b.getIndex(alignment - 1));
    Value size = b.make<arith::AndIOp>(padded, b.getIndex(-alignment));
    starts[block] = getTop(arena.getBlocksBelow(block));
    // The bound keeps the next sum from wrapping.
    Value end = b.make<arith::AddIOp>(starts[block], size);
    ends[block] = b.make<arith::MinUIOp>(end, b.getIndex(b.abi.getMaxBytes()));
  }
  return getTop(arena.getTopBlocks());
}

void Plan::finish() {
  b.setLoc(b.getUnknownLoc());
  SmallVector<Value> starts(blocks.size());
  Value top = stackBlocks(starts);
  b.require(b.compare(Predicate::ult, top, b.abi.getMaxBytes()),
            "the workspace is too large for any memory");
  // The caller's memory need not be aligned.
  Value padded = b.make<arith::AddIOp>(top, b.getIndex(b.abi.alignment - 1));
  Value size = b.select(b.compare(Predicate::eq, top, 0), top, padded);
  constantSize = getConstantIntValue(size);

  llvm::MapVector<Value, int64_t> entries;
  for (Value start : starts) {
    std::optional<int64_t> constant = getConstantIntValue(start);
    if (!constant && entries.try_emplace(start, numEntries).second)
      ++numEntries;
    offsets.push_back(
        {constant.has_value(), constant ? *constant : entries.lookup(start)});
  }
  Place table = {function.getArgument(2), getTableType()};
  b.store(size, b.member(table, kSizeEntry));
  for (auto [start, entry] : entries)
    b.store(start, b.member(table, entry));
  func::ReturnOp::create(b);

  for (Operation &op :
       llvm::make_early_inc_range(llvm::reverse(function.front())))
    if (isOpTriviallyDead(&op))
      op.erase();
}

Type Plan::getTableType() const {
  return LLVM::LLVMArrayType::get(b.abi.size, numEntries);
}
