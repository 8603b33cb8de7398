//===- Foresight.cpp - Sizes that are known before a run ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Foresight.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;
using Numbers = Foresight::Numbers;

/// Whether every run that succeeds reaches `op`.
static bool isUnconditional(Operation *op) {
  return isa<func::FuncOp>(op->getParentOp());
}

Value Foresight::getOriginal(Value number) const {
  while (Value original = number ? originals.lookup(number) : nullptr)
    number = original;
  return number;
}

void Foresight::set(Value value, Numbers numbers) {
  known[value] = std::move(numbers);
}

Numbers Foresight::get(Value value) {
  auto type = dyn_cast<MemRefType>(value.getType());
  Numbers numbers = known.lookup(value);
  numbers.resize(type ? type.getRank() : 1);
  for (auto [axis, number] : llvm::enumerate(numbers))
    number = type && !type.isDynamicDim(axis)
                 ? b.getIndex(type.getDimSize(axis))
                 : getOriginal(number);
  return numbers;
}

//===----------------------------------------------------------------------===//
// Memrefs
//===----------------------------------------------------------------------===//

Numbers Foresight::getIndices(ArrayRef<OpFoldResult> indices) {
  return llvm::map_to_vector<4>(indices, [&](OpFoldResult index) {
    auto value = dyn_cast<Value>(index);
    return value ? getScalar(value) : b.getIndex(*getConstantIntValue(index));
  });
}

/// Reads a list such as a reshape's shape, whose elements are each stored once.
Value Foresight::getElement(Value memref, int64_t position, Operation *reader) {
  if (!memref.getDefiningOp<memref::AllocOp>() &&
      !memref.getDefiningOp<memref::AllocaOp>())
    return nullptr;
  Value element;
  for (Operation *user : memref.getUsers()) {
    if (auto reshape = dyn_cast<memref::ReshapeOp>(user);
        reshape && reshape.getSource() != memref)
      continue;
    auto store = dyn_cast<memref::StoreOp>(user);
    std::optional<int64_t> place =
        store ? getConstantIntValue(store.getIndices().front()) : std::nullopt;
    if (!place)
      return nullptr;
    if (*place != position)
      continue;
    Operation *next = store->getBlock()->findAncestorOpInBlock(*reader);
    if (element || !next || !store->isBeforeInBlock(next))
      return nullptr;
    element = store.getValueToStore();
  }
  Value number = element ? getScalar(element) : nullptr;
  if (!number || number.getType().isIndex())
    return number;
  return b.make<arith::IndexCastOp>(b.getIndexType(), number);
}

/// The sizes of the memref that `op` gives.
Numbers Foresight::findSizes(Operation *op) {
  return TypeSwitch<Operation *, Numbers>(op)
      .Case([&](memref::CastOp cast) { return get(cast.getSource()); })
      .Case<memref::AllocOp, memref::AllocaOp, memref::ReinterpretCastOp>(
          [&](auto made) { return getIndices(made.getMixedSizes()); })
      .Case([&](memref::ExpandShapeOp expand) {
        return getIndices(expand.getMixedOutputShape());
      })
      .Case([&](memref::SubViewOp part) {
        Numbers sizes = getIndices(part.getMixedSizes());
        llvm::SmallBitVector dropped = part.getDroppedDims();
        for (int axis = dropped.find_last(); axis >= 0;
             axis = dropped.find_prev(axis))
          sizes.erase(sizes.begin() + axis);
        return sizes;
      })
      .Case([&](memref::CollapseShapeOp collapse) {
        Numbers parts = get(collapse.getSrc()), sizes;
        for (ArrayRef<int64_t> group : collapse.getReassociationIndices()) {
          Value &size = sizes.emplace_back(b.getIndex(1));
          for (int64_t axis : group)
            size = size && parts[axis]
                       ? b.make<arith::MulIOp>(size, parts[axis])
                       : nullptr;
        }
        return sizes;
      })
      .Case([&](memref::ReshapeOp reshape) {
        Numbers sizes = get(reshape);
        for (auto [axis, size] : llvm::enumerate(sizes))
          size = getElement(reshape.getShape(), axis, reshape);
        return sizes;
      })
      .Default([](Operation *) { return Numbers(); });
}

//===----------------------------------------------------------------------===//
// Scalars
//===----------------------------------------------------------------------===//

static bool isDivision(Operation *op) {
  return isa<arith::CeilDivSIOp, arith::CeilDivUIOp, arith::DivSIOp,
             arith::DivUIOp, arith::FloorDivSIOp, arith::RemSIOp,
             arith::RemUIOp>(op);
}

static bool dividesByVariable(AffineMap map) {
  bool isFound = false;
  map.walkExprs([&](AffineExpr expression) {
    auto binary = dyn_cast<AffineBinaryOpExpr>(expression);
    isFound |= binary && binary.getKind() != AffineExprKind::Add &&
               binary.getKind() != AffineExprKind::Mul &&
               !isa<AffineConstantExpr>(binary.getRHS());
  });
  return isFound;
}

/// Whether `op` may be computed by a run that would not have reached it.
static bool canRepeat(Operation *op) {
  auto isScalar = [](Type type) { return type.isIntOrIndexOrFloat(); };
  if (!llvm::all_of(op->getResultTypes(), isScalar) ||
      !llvm::all_of(op->getOperandTypes(), isScalar))
    return false;
  return TypeSwitch<Operation *, bool>(op)
      .Case<affine::AffineApplyOp, affine::AffineMaxOp, affine::AffineMinOp>(
          [&](auto apply) {
            return isUnconditional(op) || !dividesByVariable(apply.getMap());
          })
      .Case([&](math::IPowIOp) { return isUnconditional(op); })
      .Default([](Operation *other) {
        return isa_and_present<arith::ArithDialect, math::MathDialect>(
            other->getDialect());
      });
}

void Foresight::repeatScalarOp(Operation *op) {
  SmallVector<Value> operands = llvm::map_to_vector(
      op->getOperands(), [&](Value operand) { return getScalar(operand); });
  if (llvm::is_contained(operands, nullptr))
    return;
  if (isDivision(op) && !isUnconditional(op)) {
    auto getConstant = [&](int64_t value) {
      return b.make<arith::ConstantOp>(
          b.getIntegerAttr(operands[1].getType(), value));
    };
    Value isZero = b.make<arith::CmpIOp>(arith::CmpIPredicate::eq, operands[1],
                                         getConstant(0));
    operands[1] = b.select(isZero, getConstant(1), operands[1]);
  }
  Operation *copy = b.clone(*op);
  copy->setOperands(operands);
  SmallVector<Value> results;
  if (failed(b.tryFold(copy, results)) || results.empty())
    results = copy->getResults();
  for (auto [result, number] : llvm::zip_equal(op->getResults(), results))
    set(result, {b.share(number)});
}

/// The lowering holds a size that comes from data to the formula in its type.
void Foresight::learnFrom(cf::AssertOp check) {
  auto equation = check.getArg().getDefiningOp<arith::CmpIOp>();
  if (!equation || equation.getPredicate() != arith::CmpIPredicate::eq)
    return;
  Value lhs = getScalar(equation.getLhs()), rhs = getScalar(equation.getRhs());
  if (lhs && rhs) {
    // The earlier of the two stays, since it is the simpler.
    if (matchPattern(rhs, m_Constant()) ||
        (!matchPattern(lhs, m_Constant()) &&
         rhs.getDefiningOp()->isBeforeInBlock(lhs.getDefiningOp())))
      std::swap(lhs, rhs);
    if (isUnconditional(check) && lhs != rhs &&
        !matchPattern(rhs, m_Constant()))
      originals[rhs] = lhs;
    return;
  }

  // The check precedes all later uses only of a value of its own block.
  auto teach = [&](Value value, size_t position) {
    if (value.getParentBlock() != check->getBlock())
      return;
    Numbers numbers = get(value);
    if (position < numbers.size() && !numbers[position])
      numbers[position] = lhs ? lhs : rhs;
    set(value, numbers);
  };
  Value unknown = lhs ? equation.getRhs() : equation.getLhs();
  teach(unknown, 0);
  if (auto size = unknown.getDefiningOp<memref::DimOp>();
      size && size.getConstantIndex())
    teach(size.getSource(), *size.getConstantIndex());
}

//===----------------------------------------------------------------------===//
// Control flow
//===----------------------------------------------------------------------===//

void Foresight::visitBlock(Block &block) {
  for (BlockArgument argument : block.getArguments())
    set(argument, carried.lookup(argument));
  for (Operation &op : block)
    visit(&op);
}

void Foresight::choose(Value result, Value condition, Value ifTrue,
                       Value ifFalse) {
  Value decision = getScalar(condition);
  Numbers numbers = get(ifTrue), others = get(ifFalse);
  for (auto [number, other] : llvm::zip_equal(numbers, others))
    if (number != other)
      number = decision && number && other ? b.select(decision, number, other)
                                           : nullptr;
  set(result, numbers);
}

/// Forgets of `arguments` what `values` contradict, and tells if there was any.
bool Foresight::carry(ValueRange arguments, ValueRange values) {
  bool hasForgotten = false;
  for (auto [argument, value] : llvm::zip_equal(arguments, values)) {
    Numbers arriving = get(value);
    Numbers &kept = carried.try_emplace(argument, arriving).first->second;
    for (auto [number, other] : llvm::zip_equal(kept, arriving))
      if (number && getOriginal(number) != other) {
        number = nullptr;
        hasForgotten = true;
      }
  }
  return hasForgotten;
}

/// Guesses that all stays as it starts, until no trip contradicts the guess.
void Foresight::visitLoop(LoopLikeOpInterface loop) {
  SmallVector<Value> arguments(loop.getRegionIterArgs());
  auto whileLoop = dyn_cast<scf::WhileOp>(*loop);
  carry(arguments, loop.getInits());
  do {
    visitBlock(loop->getRegion(0).front());
    if (whileLoop) {
      carry(whileLoop.getAfterArguments(),
            whileLoop.getConditionOp().getArgs());
      visitBlock(*whileLoop.getAfterBody());
    }
  } while (carry(arguments, loop.getYieldedValues()));

  if (whileLoop)
    arguments = llvm::to_vector_of<Value>(whileLoop.getAfterArguments());
  for (auto [result, argument] : llvm::zip_equal(loop->getResults(), arguments))
    set(result, carried.lookup(argument));
}

void Foresight::visit(Operation *op) {
  for (Value result : op->getResults())
    known.erase(result);
  if (isa<scf::ForOp, scf::WhileOp>(op))
    return visitLoop(cast<LoopLikeOpInterface>(op));
  // A kernel's scalars decide no size.
  if (!isa<DestinationStyleOpInterface>(op) ||
      op->walk([](memref::AllocOp) {
          return WalkResult::interrupt();
        }).wasInterrupted())
    for (Region &region : op->getRegions())
      for (Block &block : region)
        visitBlock(block);

  if (canRepeat(op) && op->getNumResults() != 0)
    return repeatScalarOp(op);
  TypeSwitch<Operation *>(op)
      .Case([&](cf::AssertOp check) { learnFrom(check); })
      .Case([&](arith::SelectOp select) {
        choose(select, select.getCondition(), select.getTrueValue(),
               select.getFalseValue());
      })
      .Case([&](scf::IfOp branch) {
        for (auto [i, result] : llvm::enumerate(branch.getResults()))
          choose(result, branch.getCondition(),
                 branch.thenYield().getOperand(i),
                 branch.elseYield().getOperand(i));
      })
      .Case([&](memref::DimOp size) {
        Numbers sizes = get(size.getSource());
        if (size_t axis = size.getConstantIndex().value_or(-1);
            axis < sizes.size())
          set(size, {sizes[axis]});
      })
      .Default([&](Operation *) {
        if (op->getNumResults() == 1)
          set(op->getResult(0), findSizes(op));
      });
  if (auto allocation = dyn_cast<memref::AllocOp>(op))
    allocated[op] = get(allocation);
}
