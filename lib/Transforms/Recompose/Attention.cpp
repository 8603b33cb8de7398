//===- Attention.cpp - Recomposes Attention -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Attention.h"

#include "Dialect/Hints.h"
#include "Transforms/Heads.h"
#include "Transforms/Recompose/FormulaReader.h"
#include "Transforms/Recompose/Recompose.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Linear.h"
#include "onnx-ir/Dialect/Ops/Logic.h"
#include "onnx-ir/Dialect/Ops/Math.h"
#include "onnx-ir/Dialect/Ops/Normalization.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;

/// The most ops that are followed in a row, which keeps the pass linear.
static constexpr int kMaxSteps = 6;

namespace {
/// `softmax(scale * Q K^T + mask) V`, which gives the result of `root`.
///
/// Each tensor is a stack of matrices. Exporters regroup the stack's axes at
/// will, as between batch x heads and (batch * heads), which moves nothing.
class SpelledAttention {
public:
  SpelledAttention(Inference &in, Operation *root)
      : read(in, root), result(root->getResult(0)), shape(shapeOf(result)) {}

  /// Gives why the ops are no attention, or null if they are.
  const char *findObstacle();
  Value build(Replacement &r) const;

private:
  Shape shapeOf(Value value) const {
    return read.in.shape(value).value_or(Shape());
  }
  Value getRegrouped(Value value) const;
  Value skipInnerRegrouping(Value value) const;
  Value findView(Value value, size_t rank) const;
  Value findUnrepeated(Value value) const;
  MatMulOp readProduct(Value value) const;
  Value takeScale(Value value);

  bool readWeights(Value weights);
  bool readScores(Value scores, int depth);
  Value getMaskedScores(Operation *op, unsigned side);
  void readKey(Value transposed);
  bool chooseViews();
  bool alignMasks();
  size_t countWheres() const {
    return llvm::count_if(llvm::make_first_range(masks),
                          llvm::IsaPred<WhereOp>);
  }
  bool isByWindow(Operation *sum, ArrayRef<Dim> term) const;
  Value repeatForEachImage(Expr term) const;
  Value buildMask(Replacement &r, Value keys) const;

  FormulaReader read;
  Value result;
  Shape shape;

  Value query, key, value;
  /// The permutation that gives the keys from `key`, if they are not `key`.
  SmallVector<int64_t> keyPerm;
  double scale = 1;
  /// Each Add or Where that masks, from the first on, and its scores' position.
  SmallVector<std::pair<Operation *, unsigned>> masks;
  /// Gives the first mask the stack of the result, if it has another.
  ReshapeOp maskRegrouping;
  /// The mask that is added to scores of images x windows x heads, if any.
  Operation *windowMask = nullptr;
  Type softmaxType;
  bool zeroesNaN = false;
};
} // namespace

//===----------------------------------------------------------------------===//
// Stacks of matrices
//===----------------------------------------------------------------------===//

/// Sizes that are not known equal nothing.
static bool areEqual(ArrayRef<Dim> lhs, ArrayRef<Dim> rhs) {
  return !lhs.empty() && lhs == rhs;
}

static ArrayRef<Dim> getStack(ArrayRef<Dim> shape) {
  return shape.drop_back(std::min<size_t>(shape.size(), 2));
}

/// The tensor that holds the matrices of `value` in another stack, or null.
Value SpelledAttention::getRegrouped(Value value) const {
  Operation *op = value.getDefiningOp();
  if (!isa_and_present<ReshapeOp, SqueezeOp, UnsqueezeOp>(op))
    return {};
  Shape from = shapeOf(op->getOperand(0)), to = shapeOf(value);
  return from.size() >= 2 && to.size() >= 2 &&
                 ArrayRef(from).take_back(2) == ArrayRef(to).take_back(2)
             ? op->getOperand(0)
             : Value();
}

Value SpelledAttention::skipInnerRegrouping(Value value) const {
  Value source = read.inner<ReshapeOp>(value) ? getRegrouped(value) : Value();
  return source ? source : value;
}

/// The nearest tensor of `rank` that holds the matrices of `value`, or null.
Value SpelledAttention::findView(Value value, size_t rank) const {
  for (int i = 0; value && i < kMaxSteps; ++i, value = getRegrouped(value))
    if (shapeOf(value).size() == rank)
      return value;
  return {};
}

/// The tensor each of whose heads `value` holds several times in a row, or
/// null.
Value SpelledAttention::findUnrepeated(Value value) const {
  Value repeated = findView(value, 5);
  auto expand = repeated ? repeated.getDefiningOp<ExpandOp>() : ExpandOp();
  if (!expand)
    return {};
  Value source = findView(expand.getInput(), 4);
  Shape once = shapeOf(repeated);
  once[2] = 1;
  return areEqual(shapeOf(expand.getInput()), once) ? source : Value();
}

/// A MatMul that broadcasts nothing, or only one right matrix over all heads.
MatMulOp SpelledAttention::readProduct(Value value) const {
  auto product = read.inner<MatMulOp>(value);
  if (!product)
    return {};
  Shape lhs = shapeOf(product->getOperand(0));
  Shape rhs = shapeOf(product->getOperand(1));
  if (lhs.size() == 4 && rhs.size() == 4 && rhs[1] == 1)
    rhs[1] = lhs[1];
  return areEqual(getStack(lhs), getStack(rhs)) ? product : MatMulOp();
}

/// Moves a number by which `value` was multiplied into the scale.
Value SpelledAttention::takeScale(Value value) {
  ScaledProduct product = read.product(value);
  if (!product.hasFactors(1) ||
      !areEqual(shapeOf(product.factors.front()), shapeOf(value)))
    return value;
  scale *= product.coefficient;
  return product.factors.front();
}

//===----------------------------------------------------------------------===//
// Matching
//===----------------------------------------------------------------------===//

const char *SpelledAttention::findObstacle() {
  if (!read.hasFusableType())
    return "it computes in neither float32 nor a 16-bit float";
  if (shape.size() != 3 && shape.size() != 4)
    return "its result has neither rank 3 nor rank 4";
  // Few products have such weights, so those are read before any sizes.
  auto product = read.inner<MatMulOp>(skipInnerRegrouping(result));
  if (!product || !readWeights(product->getOperand(0)))
    return "it does not weigh values by the Softmax of a product";
  if (!readProduct(product->getResult(0)))
    return "the product with the values may broadcast";
  value = product->getOperand(1);
  if (countWheres() > 1)
    return "one mask can show only one Where";
  // A scale of 0 would ask ONNX Runtime for the default.
  if (!(scale >= std::numeric_limits<float>::min() &&
        scale <= std::numeric_limits<float>::max()))
    return "the scale is no positive float32";
  if (!chooseViews())
    return "the queries, keys and values are empty, or not grouped as the "
           "result is";
  return alignMasks() ? nullptr : "a mask is not grouped as the result is";
}

bool SpelledAttention::readWeights(Value weights) {
  weights = skipInnerRegrouping(weights);
  unsigned numUses = 1;
  if (auto guard = read.inner<WhereOp>(weights)) {
    auto test = read.inner<IsNaNOp>(guard->getOperand(0));
    if (!test || test->getOperand(0) != guard->getOperand(2) ||
        read.number(guard->getOperand(1)) != 0.0 ||
        !areEqual(shapeOf(weights), shapeOf(guard->getOperand(2))))
      return false;
    zeroesNaN = true;
    weights = guard->getOperand(2);
    numUses = 2;
  }

  auto narrowing = read.inner<CastOp>(weights, numUses);
  auto softmax = narrowing ? read.inner<SoftmaxOp>(narrowing.getInput())
                           : read.inner<SoftmaxOp>(weights, numUses);
  if (!softmax || (softmax.getAxis() != -1 &&
                   softmax.getAxis() + 1 != llvm::size(shapeOf(weights))))
    return false;
  Value scores = softmax->getOperand(0);
  if (narrowing) {
    auto widening = read.inner<CastOp>(scores);
    if (!widening || !widening.getTo().isF32() ||
        read.in.elementType(widening.getInput()) != narrowing.getTo())
      return false;
    softmaxType = widening.getTo();
    scores = widening.getInput();
  }
  return readScores(scores, 0);
}

/// Operand `side` of an Add or a Where, if the op does no more than mask it.
Value SpelledAttention::getMaskedScores(Operation *op, unsigned side) {
  Value scores = op->getOperand(side);
  if (!areEqual(shapeOf(scores), shapeOf(op->getResult(0))))
    return {};
  if (isa<AddOp>(op))
    return scores;
  std::optional<double> fill = read.number(op->getOperand(3 - side));
  return fill && *fill <= kHighestFill ? scores : Value();
}

bool SpelledAttention::readScores(Value scores, int depth) {
  scores = skipInnerRegrouping(scores);
  Operation *mask = read.inner<AddOp>(scores);
  if (!mask)
    mask = read.inner<WhereOp>(scores);
  if (mask && depth < kMaxSteps) {
    unsigned first = isa<WhereOp>(mask) ? 1 : 0;
    for (unsigned side : {first, first + 1}) {
      Value masked = getMaskedScores(mask, side);
      if (masked && readScores(masked, depth + 1)) {
        masks.emplace_back(mask, side);
        return true;
      }
    }
  }

  // Another operand of a mask may have been tried before.
  scale = 1;
  MatMulOp product = readProduct(skipInnerRegrouping(takeScale(scores)));
  if (!product)
    return false;
  query = takeScale(product->getOperand(0));
  readKey(takeScale(product->getOperand(1)));
  return true;
}

void SpelledAttention::readKey(Value transposed) {
  Value source = getRegrouped(transposed);
  if (source && source.getDefiningOp<TransposeOp>())
    transposed = source;
  int64_t rank = llvm::size(shapeOf(transposed));
  auto transpose = transposed.getDefiningOp<TransposeOp>();
  key = transpose ? transpose.getData() : transposed;
  keyPerm = transpose ? transpose.resolvePerm(rank)
                      : llvm::to_vector(llvm::seq<int64_t>(rank));
  std::swap(keyPerm[rank - 2], keyPerm[rank - 1]);
  if (llvm::is_sorted(keyPerm)) {
    keyPerm.clear();
    key = takeScale(key);
  }
}

/// Finds the queries, keys and values in the grouping that the result has.
bool SpelledAttention::chooseViews() {
  size_t rank = shape.size();
  Value fewKeys = keyPerm.empty() ? findUnrepeated(key) : Value();
  Value fewValues = findUnrepeated(value);
  bool isGrouped = rank == 4 && fewKeys && fewValues;
  query = findView(query, rank);
  value = isGrouped ? fewValues : findView(value, rank);
  if (keyPerm.empty())
    key = isGrouped ? fewKeys : findView(key, rank);
  if (!query || !value || !key || shapeOf(key).size() != rank)
    return false;

  Shape queries = shapeOf(query), keys = shapeOf(key), values = shapeOf(value);
  if (!keyPerm.empty())
    keys = llvm::map_to_vector<4>(keyPerm,
                                  [&](int64_t axis) { return keys[axis]; });
  // ONNX Runtime's kernel refuses empty tensors.
  if (llvm::is_contained(llvm::concat<Dim>(queries, keys, values), Dim(0)))
    return false;
  ArrayRef<Dim> stack = getStack(shape);
  return areEqual(getStack(queries), stack) && keys[0] == stack[0] &&
         areEqual(getStack(keys), getStack(values));
}

/// Whether `sum` adds a mask for each window to the scores of all images, where
/// the result has images and windows on one axis.
bool SpelledAttention::isByWindow(Operation *sum, ArrayRef<Dim> term) const {
  Shape scores = shapeOf(sum->getResult(0));
  if (term.size() == 5 && term.front() == 1)
    term = term.drop_front();
  return shape.size() == 4 && scores.size() == 5 && term.size() == 4 &&
         term[0] == scores[1] && scores[2] == shape[1];
}

/// Whether each mask means the same in the grouping that the result has.
bool SpelledAttention::alignMasks() {
  auto isAligned = [&](Operation *op) {
    return areEqual(getStack(shapeOf(op->getResult(0))), getStack(shape));
  };
  for (auto [op, side] : masks) {
    if (isAligned(op))
      continue;
    if (!isa<AddOp>(op))
      return false;
    Shape term = shapeOf(op->getOperand(1 - side));
    if (term.size() <= 2)
      continue;
    if (!windowMask && isByWindow(op, term)) {
      windowMask = op;
      continue;
    }
    // A term as large as the scores can be regrouped as they are.
    maskRegrouping = dyn_cast<ReshapeOp>(*op->user_begin());
    if (op != masks.front().first || !maskRegrouping ||
        !isAligned(maskRegrouping) ||
        !areEqual(term, shapeOf(op->getResult(0))))
      return false;
  }
  return true;
}

//===----------------------------------------------------------------------===//
// Building
//===----------------------------------------------------------------------===//

Value SpelledAttention::repeatForEachImage(Expr term) const {
  Replacement &r = term.getReplacement();
  if (term.rank() == 5)
    term = term.squeeze(0);
  Expr windows = term.size(0);
  if (r.in.facts().isLess(0, term.dim(0)) != true)
    windows = maximum(windows, 1);
  Expr images = term.wrap(query).size(0) / windows;
  return r.op<TileOp>({term, images.concat(r.integers({1, 1, 1}), 0)});
}

/// One additive mask, or null. Engines disagree on a boolean one that hides a
/// whole row.
Value SpelledAttention::buildMask(Replacement &r, Value keys) const {
  Value mask;
  for (auto [op, side] : masks) {
    if (isa<AddOp>(op)) {
      Value term = op->getOperand(1 - side);
      if (op == windowMask) {
        term = repeatForEachImage({r, term});
      } else if (!mask && maskRegrouping) {
        ReshapeOp regrouped = r.copy(maskRegrouping);
        regrouped.getDataMutable().set(term);
        term = regrouped;
      }
      mask = mask ? r.op<AddOp>({mask, term}) : term;
      continue;
    }
    SmallVector<Value> operands(op->getOperands());
    operands[side] = mask ? mask : r.scalar(0, r.in.elementType(result));
    mask = r.op<WhereOp>(operands);
  }
  if (!mask)
    return {};
  if (shape.size() == 3 && shapeOf(mask).size() == 3)
    mask = r.op<UnsqueezeOp>(mask, {{"axes", {1}}});

  // Attention pads a short row, and ONNX Runtime does not broadcast one row.
  size_t axis = shape.size() - 2;
  Shape sizes = shapeOf(mask);
  if (areEqual(ArrayRef(sizes).take_back(2),
               {shapeOf(query)[axis], shapeOf(keys)[axis]}))
    return mask;
  return r.op<ExpandOp>({mask, getScoreSizes(r, query, keys)});
}

Value SpelledAttention::build(Replacement &r) const {
  Value keys =
      keyPerm.empty() ? key : r.op<TransposeOp>(key, {{"perm", keyPerm}});
  SmallVector<Value> inputs = {query, keys, value};
  if (Value mask = buildMask(r, keys))
    inputs.push_back(mask);
  SmallVector<Setting> config = {{"scale", scale},
                                 {"softmax_precision", softmaxType}};
  if (shape.size() == 3)
    config.append({{"q_num_heads", 1}, {"kv_num_heads", 1}});
  Value y = r.op<AttentionOp>(inputs, config);
  hintIf(true, y, attr::kRecomposed);
  hintIf(zeroesNaN, y, attr::kZeroesNaN);
  hintIf(!zeroesNaN && !masks.empty(), y, attr::kUnguarded);
  hintIf(countWheres() > 0, y, attr::kMaskReplaces);
  return y;
}

static LogicalResult recomposeAttention(Operation *op, Replacement &r) {
  // A Reshape that follows may show the heads, which a stack of rank 3 hides.
  if (op->hasOneUse() && isa<ReshapeOp>(*op->user_begin()) &&
      r.in.shape(op->getResult(0)).value_or(Shape()).size() == 3 &&
      isa<MatMulOp>(op) &&
      !SpelledAttention(r.in, *op->user_begin()).findObstacle())
    return r.refuse("the Reshape that follows shows the heads");
  SpelledAttention attention(r.in, op);
  if (const char *obstacle = attention.findObstacle())
    return r.refuse(obstacle);
  return r.replaceWith(attention.build(r));
}

void onnx_ir::populateAttentionRecompositions(RewritePatternSet &patterns) {
  addPattern<MatMulOp, ReshapeOp>(patterns, "recompose-attention",
                                  recomposeAttention);
}
