//===- Safeguards.cpp - Against what backends get wrong -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/Safeguards.h"

#include "Conversion/ToLinalg/Windows.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

/// The number 4, from a loop that no compiler folds.
static Scalar getOpaqueFour(Emitter &e) {
  auto isSmall = [](const State &state) { return state.scalars[0] < 3; };
  auto square = [](const State &state) {
    return State{{state.scalars[0] * state.scalars[0]}};
  };
  State start = {{e.convert(2, e.getI32Type())}};
  return e.whileLoop(start, isSmall, square).scalars[0];
}

static bool hasValue(func::FuncOp function, function_ref<bool(Type)> matches) {
  WalkResult search = function.walk([&](Operation *op) {
    return llvm::any_of(op->getOperandTypes(), matches)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  return search.wasInterrupted();
}

void to_linalg::requireDoubles(func::FuncOp function) {
  if (!hasValue(function,
                [](Type type) { return getElementTypeOrSelf(type).isF64(); }))
    return;
  Emitter e(function.getLoc(), function.getContext());
  e.setInsertionPointToStart(&function.front());
  // IREE's host code has no arithmetic on doubles, so a kernel does this.
  Tensor four = e.fromElements({}, e.getI32Type(), getOpaqueFour(e));
  Tensor isExact = e.map(four, {}, [&](ArrayRef<Scalar> x) {
    Scalar wide = e.convert(x[0], e.getF64Type());
    return wide + 0x1p-40 > wide;
  });
  e.require(e.extract(isExact, {}),
            "the model computes in float64, which the backend has narrowed; "
            "give IREE --iree-input-demote-f64-to-f32=false");
}

void to_linalg::truncateBeforeCasts(func::FuncOp function) {
  Emitter e(function.getLoc(), function.getContext());
  function.walk([&](arith::FPToSIOp cast) {
    if (cast->getParentOfType<linalg::GenericOp>())
      return;
    e.setLoc(cast.getLoc());
    e.setInsertionPoint(cast);
    Scalar real(e, cast.getIn());
    Scalar whole = real.apply<math::AbsFOp>().apply<math::FloorOp>();
    Scalar negated = -whole;
    cast.setOperand(select(real < 0, negated, whole).getValue());
  });
}

//===----------------------------------------------------------------------===//
// Carried tensors
//===----------------------------------------------------------------------===//

static bool isControlFlow(Operation *op) {
  return isa_and_present<scf::ForOp, scf::IfOp, scf::WhileOp>(op);
}

static bool isDynamicTensor(Type type) {
  return isa<TensorType>(type) && !cast<TensorType>(type).hasStaticShape();
}

static Value skipCasts(Value value) {
  while (auto cast = value.getDefiningOp<tensor::CastOp>())
    value = cast.getSource();
  return value;
}

/// IREE drops the copies with which a trip ends.
static OpOperand &skipCopies(OpOperand &use) {
  auto copy = use.get().getDefiningOp<linalg::CopyOp>();
  return copy ? skipCopies(*copy.getDpsInputOperand(0)) : use;
}

namespace {
/// Builds values of which a compiler knows nothing.
class Isolation {
public:
  explicit Isolation(Emitter &e);

  void isolate(OpOperand &use);
  void materialize(Value table, Operation *reader);
  void blurCounters(scf::WhileOp loop);

private:
  /// Each is another value. A compiler would join two branches on one
  /// condition, and fold a select on the condition of the branch around it.
  Scalar getTrue() { return zero != ++numConditions; }
  Value branch(function_ref<State()> body, const Tensor &unused);
  Value moveIntoBranch(DestinationStyleOpInterface update);
  Value copyInBranch(Value value);

  Emitter &e;
  Scalar zero;
  int64_t numConditions = 0;
};
} // namespace

/// Range analysis follows no value through a float.
Isolation::Isolation(Emitter &e) : e(e) {
  Scalar real = e.convert(getOpaqueFour(e) - 4, e.getF32Type());
  zero = e.toIndex(e.convert(real, e.getI32Type()));
}

/// An argument, or what has come through control flow, has its buffer.
static bool needsIsolation(OpOperand &use) {
  Operation *op = use.get().getDefiningOp();
  return isa<RankedTensorType>(use.get().getType()) && op && !isControlFlow(op);
}

/// The assert is a side effect, across which IREE schedules nothing. It would
/// overlook what the branch uses, and might make a cycle.
Value Isolation::branch(function_ref<State()> body, const Tensor &unused) {
  Value result = e.ifThen(getTrue(), body, {{}, {unused}}).tensors[0].value;
  OpBuilder::InsertionGuard guard(e);
  e.setInsertionPointToStart(result.getDefiningOp<scf::IfOp>().elseBlock());
  e.require(false, "this branch is never taken");
  return result;
}

Value Isolation::moveIntoBranch(DestinationStyleOpInterface update) {
  Value result = update->getResult(0);
  Tensor whole = e.wrap(update.getDpsInits()[0], getElementTypeOrSelf(result));
  auto move = [&] {
    update->moveBefore(e.getInsertionBlock(), e.getInsertionPoint());
    return State{{}, {{result, whole.elementType, whole.sizes}}};
  };
  return branch(move, whole);
}

Value Isolation::copyInBranch(Value value) {
  Tensor tensor = e.wrap(value, getElementTypeOrSelf(value));
  Tensors inputs;
  if (!skipCasts(value).getDefiningOp<tensor::EmptyOp>())
    inputs.push_back(tensor);
  Scalar copies = getTrue();
  auto pick = [&](ArrayRef<Scalar> x) {
    Scalar other = e.convert(1, tensor.elementType);
    return select(copies, x.empty() ? 0 : x[0], other);
  };
  auto copy = [&] { return State{{}, {e.map(inputs, tensor.sizes, pick)}}; };

  Scalars blurred = tensor.sizes;
  for (Scalar &size : blurred)
    size = size.isLiteral() ? size : zero;
  return branch(copy, e.empty(blurred, tensor.elementType));
}

void Isolation::materialize(Value table, Operation *reader) {
  e.setLoc(reader->getLoc());
  e.setInsertionPoint(reader);
  table.replaceUsesWithIf(copyInBranch(table), [&](OpOperand &use) {
    return reader->isAncestor(use.getOwner());
  });
}

void Isolation::blurCounters(scf::WhileOp loop) {
  e.setLoc(loop.getLoc());
  e.setInsertionPoint(loop);
  for (OpOperand &first : loop->getOpOperands())
    if (first.get().getType().isIndex())
      first.set((zero + Scalar(e, first.get())).getValue());
}

void Isolation::isolate(OpOperand &use) {
  Operation *user = use.getOwner(), *op = use.get().getDefiningOp();
  // An update stays in place, or a loop that fills a stack would be quadratic.
  bool isUpdate = isa<tensor::InsertOp, tensor::InsertSliceOp>(op) &&
                  op->hasOneUse() && op->getBlock() == user->getBlock();
  auto update = isUpdate ? cast<DestinationStyleOpInterface>(op) : nullptr;
  if (update && needsIsolation(*update.getDpsInitOperand(0)))
    isolate(*update.getDpsInitOperand(0));
  e.setLoc(user->getLoc());
  e.setInsertionPoint(user);
  use.set(update ? moveIntoBranch(update) : copyInBranch(use.get()));
}

/// IREE follows no dynamic size through control flow in an `scf.for`.
static void convertToWhile(Emitter &e, scf::ForOp loop) {
  auto hasDynamicResult = [](Operation *op) {
    return isControlFlow(op) &&
                   llvm::any_of(op->getResultTypes(), isDynamicTensor)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  if (!loop.getBody()->walk(hasDynamicResult).wasInterrupted())
    return;

  e.setLoc(loop.getLoc());
  e.setInsertionPoint(loop);
  SmallVector<Value> initial(loop.getInitArgs());
  initial.push_back(loop.getLowerBound());
  auto converted = scf::WhileOp::create(e, TypeRange(ValueRange(initial)),
                                        initial, nullptr, nullptr);
  e.setInsertionPointToEnd(converted.getBeforeBody());
  Scalar goesOn = Scalar(e, converted.getBeforeArguments().back()) <
                  Scalar(e, loop.getUpperBound());
  scf::ConditionOp::create(e, goesOn.getValue(),
                           converted.getBeforeArguments());

  SmallVector<Value> arguments(converted.getAfterArguments());
  std::rotate(arguments.begin(), arguments.end() - 1, arguments.end());
  IRRewriter rewriter(e);
  rewriter.mergeBlocks(loop.getBody(), converted.getAfterBody(), arguments);
  scf::YieldOp yield = converted.getYieldOp();
  e.setInsertionPoint(yield);
  Scalar next = Scalar(e, arguments.front()) + Scalar(e, loop.getStep());
  yield.getResultsMutable().append(next.getValue());
  rewriter.replaceOp(loop, converted.getResults().drop_back());
}

void to_linalg::isolateCarriedTensors(func::FuncOp function) {
  if (!hasValue(function, isDynamicTensor))
    return;
  SmallVector<OpOperand *> uses;
  function.walk([&](Operation *op) {
    if (isa<scf::ForOp, scf::WhileOp, scf::YieldOp>(op))
      for (OpOperand &use : op->getOpOperands())
        if (OpOperand &source = skipCopies(use); needsIsolation(source))
          uses.push_back(&source);
  });
  if (uses.empty())
    return;

  Emitter e(function.getLoc(), function.getContext());
  e.setInsertionPointToStart(&function.front());
  Isolation isolation(e);
  for (OpOperand *use : uses)
    isolation.isolate(*use);
  function.walk([&](scf::ForOp loop) { convertToWhile(e, loop); });
  function.walk([&](scf::WhileOp loop) {
    if (llvm::any_of(loop.getResultTypes(), llvm::IsaPred<TensorType>))
      isolation.blurCounters(loop);
  });
}

//===----------------------------------------------------------------------===//
// Widened tensors
//===----------------------------------------------------------------------===//

static unsigned getWidth(Value tensor) {
  Type type = getElementTypeOrSelf(tensor);
  return type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 64;
}

/// Whether `tensor` may come from narrower elements, once ops are fused.
static bool isWidened(Value tensor) {
  SmallVector<Operation *> pending = {tensor.getDefiningOp()};
  while (!pending.empty()) {
    Operation *op = pending.pop_back_val();
    SmallVector<Value> inputs;
    if (isa_and_present<tensor::CastOp, tensor::CollapseShapeOp,
                        tensor::ExpandShapeOp, tensor::ExtractSliceOp,
                        linalg::TransposeOp>(op))
      inputs = {op->getOperand(0)};
    else if (auto map = dyn_cast_if_present<linalg::GenericOp>(op);
             map && map.getNumReductionLoops() == 0)
      inputs = map.getDpsInputs();
    for (Value input : inputs) {
      if (getWidth(input) < getWidth(tensor))
        return true;
      if (input.hasOneUse() || !isa<linalg::GenericOp>(op))
        pending.push_back(input.getDefiningOp());
    }
  }
  return false;
}

void to_linalg::materializeWidenedTables(func::FuncOp function) {
  constexpr int64_t kMaxOnStack = 1024;
  SetVector<std::pair<Value, Operation *>> reads;
  auto addRead = [&](Value table, Operation *kernel) {
    auto type = dyn_cast<RankedTensorType>(table.getType());
    if (type &&
        (!type.hasStaticShape() || type.getNumElements() > kMaxOnStack) &&
        isWidened(table))
      reads.insert({table, kernel});
  };
  function.walk([&](linalg::LinalgOp kernel) {
    for (OpOperand *input : kernel.getDpsInputOperands())
      if (!kernel.getMatchingIndexingMap(input).isProjectedPermutation(
              /*allowZeroInResults=*/true))
        addRead(input->get(), kernel);
    kernel->walk([&](tensor::ExtractOp read) {
      if (read->getParentOp() != kernel)
        addRead(read.getTensor(), kernel);
    });
  });
  if (reads.empty())
    return;
  Emitter e(function.getLoc(), function.getContext());
  e.setInsertionPointToStart(&function.front());
  Isolation isolation(e);
  for (auto [table, kernel] : reads)
    isolation.materialize(table, kernel);
}

/// Whether a kernel reads elements that are narrower than its results, or gives
/// elements of 2 to 7 bits.
static bool handlesNarrowElements(linalg::GenericOp kernel) {
  unsigned width = getWidth(kernel.getResult(0));
  return (width > 1 && width < 8) ||
         llvm::any_of(kernel.getDpsInputs(),
                      [&](Value input) { return getWidth(input) < width; });
}

void to_linalg::fuseWidenedWeights(func::FuncOp function) {
  DenseSet<Operation *> constants;
  IRRewriter rewriter(function.getContext());
  function.walk([&](Operation *op) {
    if (!isa<arith::ConstantOp, tensor::EmptyOp, tensor::CollapseShapeOp,
             tensor::ExpandShapeOp, linalg::GenericOp>(op) ||
        !llvm::all_of(op->getOperands(), [&](Value operand) {
          return constants.contains(operand.getDefiningOp());
        }))
      return;
    auto kernel = dyn_cast<linalg::GenericOp>(op);
    if (kernel && kernel.getNumDpsInputs() > 0 && kernel.isAllParallelLoops()) {
      OpOperand *first = kernel.getDpsInputOperand(0);
      auto producer = first->get().getDefiningOp<linalg::GenericOp>();
      rewriter.setInsertionPoint(kernel);
      if (producer && producer->hasOneUse() &&
          handlesNarrowElements(producer) &&
          linalg::areElementwiseOpsFusable(first))
        if (auto fusion = linalg::fuseElementwiseOps(rewriter, first);
            succeeded(fusion)) {
          op = fusion->fusedOp;
          rewriter.replaceOp(
              kernel, op->getResults().take_back(kernel.getNumResults()));
        }
    }
    constants.insert(op);
  });
}

//===----------------------------------------------------------------------===//
// Transposed images
//===----------------------------------------------------------------------===//

void to_linalg::separateTransposedImages(func::FuncOp function) {
  Emitter e(function.getLoc(), function.getContext());
  function.walk([&](linalg::ConvolutionOpInterface op) {
    OpOperand &image = op->getOpOperand(0);
    if (!skipCasts(image.get()).getDefiningOp<linalg::TransposeOp>())
      return;
    // IREE drops the loop over a single place or tap, and takes the size of the
    // other loop from the image.
    auto taps = cast<ShapedType>(op->getOperand(1).getType());
    auto places = cast<ShapedType>(op->getResult(0).getType());
    auto axes = llvm::seq<int64_t>(1, places.getRank() - 1);
    auto found = llvm::find_if(axes, [&](int64_t axis) {
      return taps.getDimSize(axis - 1) != 1 && places.getDimSize(axis) != 1;
    });
    if (found == axes.end())
      return;
    e.setLoc(op.getLoc());
    e.setInsertionPoint(op);
    Tensor tensor = e.wrap(image.get(), getElementTypeOrSelf(image.get()));
    Scalars before(tensor.rank(), 0), after = before;
    after[*found] = 1;
    image.set(padLastAxes(e, tensor, before, after, 0).value);
  });
}
