//===- SizeChecks.cpp - Fails the runs that sizes mislead -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// ONNX has no assertion. So all sizes of interest go into one vector, each
// relation becomes differences that must not be positive, and the greatest of
// those indexes a table of one row. An output is reshaped by that row, which
// changes nothing, and keeps other tools from dropping the check as unused.

#include "Export/SizeChecks.h"

#include "Dialect/Records.h"
#include "Export/DowngradeBuilder.h"
#include "Transforms/Simplify/SizeBuilder.h"
#include "Transforms/Steer/Steering.h"
#include "onnx-ir/Dialect/Matchers.h"
#include "onnx-ir/Dialect/Ops/Attention.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Shape.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace {
/// The sizes of a run that are compared, each by its place in one vector.
class SizeChecks : SizeSources {
public:
  explicit SizeChecks(func::FuncOp function);

  bool empty() const { return inputAxes.empty() && relations.empty(); }
  /// Whether a relation may have made a size static that no op holds to it.
  /// Even the rewrites that are blind to formulas use static sizes.
  bool mayHaveFixedSizes() const;
  void build(ShapeAnalysis &analysis, bool trustsOps);

private:
  using Axis = std::pair<Value, int64_t>;

  Value findValue(Type, ArrayRef<Dim> sizes) const override;
  Axis findAxis(Dim symbol) const override { return homes.lookup(symbol); }

  ShapeOp findShape(Axis axis, bool isAlone) const;
  void noteHomes(Value value);
  bool isComputable(const DimRelation &relation) const;
  void dropCacheAxes();
  void dropEnforcedAxes();
  int64_t place(DowngradeBuilder &g, Axis axis);
  int64_t place(DowngradeBuilder &g, SizeBuilder &formulas, Dim size);
  void compare(int64_t lhs, DimRelation::Kind kind, int64_t rhs);
  Value joinWholeParts(DowngradeBuilder &g, ArrayRef<int64_t> places) const;
  Value buildExcess(DowngradeBuilder &g, ShapeAnalysis &analysis);
  std::string describe() const;

  func::FuncOp function;
  /// The axis on which each symbol first stands.
  DenseMap<Dim, Axis> homes;
  /// The inputs' other dynamic axes, with the sizes that their types claim.
  SmallVector<std::pair<Axis, Dim>> inputAxes;
  SmallVector<DimRelation> relations;

  /// The pieces of that vector, and the place at which each starts.
  SmallVector<Value> parts;
  SmallVector<int64_t> starts;
  int64_t length = 0;
  /// Where the result of a Shape starts, and where a formula stands.
  DenseMap<Value, int64_t> shapePlaces;
  DenseMap<Dim, int64_t> formulaPlaces;
  /// The size at each of the first places is at most that at the second.
  SmallVector<int64_t> smaller, larger;
  /// The same for the other direction of each equation.
  SmallVector<std::pair<int64_t, int64_t>> reversed;
};
} // namespace

static Shape getSizes(Value value) {
  return getShape(value.getType()).value_or(Shape());
}

void SizeChecks::noteHomes(Value value) {
  for (auto [axis, size] : llvm::enumerate(getSizes(value)))
    if (size.isSymbol())
      homes.try_emplace(size, value, axis);
}

SizeChecks::SizeChecks(func::FuncOp function)
    : function(function), relations(getUnenforcedRelations(function)) {
  for (Value input : function.getArguments()) {
    noteHomes(input);
    for (auto [axis, size] : llvm::enumerate(getSizes(input)))
      if (!size.isConstant() && !size.isUnknown() &&
          homes.lookup(size) != Axis(input, axis))
        inputAxes.emplace_back(Axis(input, axis), size);
  }
}

bool SizeChecks::mayHaveFixedSizes() const {
  bool isFound = function->hasAttr(attr::kAssumptions);
  func::FuncOp graph = function;
  graph.walk([&](YieldOp yield) {
    walkSymbols(getRelations(yield.getRelationsAttr()), [&](Dim symbol) {
      isFound |= llvm::is_contained(llvm::make_second_range(inputAxes), symbol);
    });
  });
  return isFound;
}

/// A size that no value has any more is one that nothing depends on.
bool SizeChecks::isComputable(const DimRelation &relation) const {
  bool hasHomes = !relation.lhs.isUnknown() && !relation.rhs.isUnknown();
  walkSymbols(relation, [&](Dim symbol) { hasHomes &= homes.count(symbol); });
  return hasHomes;
}

/// Whether no run of `region` succeeds unless both sizes are equal.
static bool enforcesEqual(const ShapeAnalysis &analysis, Region &region,
                          Dim lhs, Dim rhs) {
  return analysis.getFacts(&region).isEqual(lhs, rhs) == true ||
         llvm::any_of(region.getOps<IfOp>(), [&](IfOp op) {
           return llvm::all_of(op->getRegions(), [&](Region &branch) {
             return enforcesEqual(analysis, branch, lhs, rhs);
           });
         });
}

/// Whether `op`, the only user of a cache, holds its `axis` to `size`. ONNX
/// Runtime's kernel takes only the queries' batch, and a mask for all keys.
static bool holdsCacheTo(AttentionOp op, int64_t axis, Dim size) {
  Shape queries = getSizes(op.getQ()), keys = getSizes(op.getK());
  Shape mask = op.getAttnMask() ? getSizes(op.getAttnMask()) : Shape();
  if (queries.size() < 3 || keys.size() < 3)
    return false;
  return axis == 0 ? queries.front() == size
                   : axis == 2 && !mask.empty() &&
                         mask.back() == keys.end()[-2] + size;
}

/// Nothing else depends on such a cache, so the node compares it with sizes
/// that are checked.
void SizeChecks::dropCacheAxes() {
  llvm::erase_if(inputAxes, [&](const auto &entry) {
    auto [input, axis] = entry.first;
    auto op = input.hasOneUse() ? dyn_cast<AttentionOp>(*input.user_begin())
                                : AttentionOp();
    return op && op->getParentOp() == function &&
           (input == op.getPastKey() || input == op.getPastValue()) &&
           holdsCacheTo(op, axis, entry.second);
  });
}

/// Infers a copy in which each axis has a name of its own, to see which of them
/// its ops hold to their sizes anyway.
void SizeChecks::dropEnforcedAxes() {
  // Beside more ops than this, a check costs less than looking into that.
  constexpr size_t kMaxOps = 512;
  if (inputAxes.empty() || !llvm::hasNItemsOrLess(function.front(), kMaxOps))
    return;
  OwningOpRef<func::FuncOp> copy = function.clone();
  auto getInput = [&](Axis axis) {
    return copy->getArgument(cast<BlockArgument>(axis.first).getArgNumber());
  };
  for (Axis axis : llvm::make_first_range(inputAxes)) {
    Value input = getInput(axis);
    Shape sizes = getSizes(input);
    sizes[axis.second] = Dim();
    input.setType(getTensorType(sizes, getElementTypeOrSelf(input)));
  }
  copy.get()->removeAttr(attr::kAssumptions);
  forgetInference(*copy, Declared::Nothing);

  ScopedDiagnosticHandler quiet(function.getContext(), [](Diagnostic &) {});
  FailureOr<ShapeAnalysis> analysis = ShapeAnalysis::run(*copy);
  if (failed(analysis))
    return;
  llvm::erase_if(inputAxes, [&](const auto &entry) {
    auto [axis, claimed] = entry;
    Dim size = (*getShape(analysis->lookup(getInput(axis)).type))[axis.second];
    return enforcesEqual(*analysis, copy->getBody(), size, claimed);
  });
}

/// A Shape that the graph has already, and that reads `axis`, or only that.
ShapeOp SizeChecks::findShape(Axis axis, bool isAlone) const {
  auto [tensor, index] = axis;
  int64_t rank = llvm::size(getSizes(tensor));
  for (Operation *user : tensor.getUsers()) {
    auto shape = dyn_cast<ShapeOp>(user);
    if (!shape || shape->getParentOp() != function)
      continue;
    int64_t start = shape.getStart(), end = shape.getEnd().value_or(rank);
    if (0 <= start && start <= index && index < end && end <= rank &&
        (!isAlone || end - start == 1))
      return shape;
  }
  return {};
}

Value SizeChecks::findValue(Type, ArrayRef<Dim> sizes) const {
  if (sizes.size() != 1 || !homes.contains(sizes.front()))
    return {};
  ShapeOp shape = findShape(homes.lookup(sizes.front()), /*isAlone=*/true);
  return shape ? shape.getResult() : Value();
}

int64_t SizeChecks::place(DowngradeBuilder &g, Axis axis) {
  ShapeOp shape = findShape(axis, /*isAlone=*/false);
  if (!shape)
    shape = g.make("Shape", {axis.first}).getDefiningOp<ShapeOp>();
  auto [first, isNew] = shapePlaces.try_emplace(shape, length);
  if (isNew) {
    parts.push_back(shape);
    starts.push_back(length);
    length += shape.getEnd().value_or(llvm::size(getSizes(axis.first))) -
              shape.getStart();
  }
  return first->second + axis.second - shape.getStart();
}

int64_t SizeChecks::place(DowngradeBuilder &g, SizeBuilder &formulas,
                          Dim size) {
  if (size.isSymbol())
    return place(g, homes.lookup(size));
  if (formulaPlaces.try_emplace(size, length).second) {
    parts.push_back(formulas.build(
        RankedTensorType::get(1, g.getBuilder().getI64Type()), size));
    starts.push_back(length++);
  }
  return formulaPlaces.lookup(size);
}

void SizeChecks::compare(int64_t lhs, DimRelation::Kind kind, int64_t rhs) {
  smaller.push_back(lhs);
  larger.push_back(rhs);
  if (kind == DimRelation::Kind::Equal)
    reversed.emplace_back(rhs, lhs);
}

/// A runtime shows the name of the node that fails.
std::string SizeChecks::describe() const {
  llvm::SetVector<Dim> names(llvm::from_range,
                             llvm::make_second_range(inputAxes));
  SmallVector<std::string> demands;
  for (Dim name : names)
    demands.push_back("all axes of the size " + name.str() + " are equal");
  for (const DimRelation &relation : relations) {
    llvm::raw_string_ostream stream(demands.emplace_back());
    relation.print(stream);
  }
  return "check: " + llvm::join(demands, "; ");
}

/// The sizes at `places`, if whole parts give them with no Gather, or null.
Value SizeChecks::joinWholeParts(DowngradeBuilder &g,
                                 ArrayRef<int64_t> places) const {
  SmallVector<Value> pieces;
  while (!places.empty()) {
    const int64_t *start = llvm::lower_bound(starts, places.front());
    if (start == starts.end())
      return {};
    auto run = llvm::seq(*start, start + 1 == starts.end() ? length : start[1]);
    if (!llvm::equal(places.take_front(run.size()), run))
      return {};
    pieces.push_back(parts[start - starts.begin()]);
    places = places.drop_front(run.size());
  }
  SmallVector<int64_t> numbers;
  for (Value piece : pieces) {
    std::optional<TensorData> data;
    if (!matchPattern(piece, m_TensorData(&data)))
      return g.make("Concat", pieces, {{"axis", 0}});
    llvm::append_range(numbers, data->getInts());
  }
  return g.integers(numbers);
}

/// A scalar that is 0 where all holds, and else positive.
Value SizeChecks::buildExcess(DowngradeBuilder &g, ShapeAnalysis &analysis) {
  for (auto [lhs, rhs] : reversed)
    compare(lhs, DimRelation::Kind::LessOrEqual, rhs);
  Value all;
  auto collect = [&](ArrayRef<int64_t> places) {
    if (Value joined = joinWholeParts(g, places))
      return joined;
    if (!all)
      all = g.make("Concat", parts, {{"axis", 0}});
    return g.make("Gather", {all, g.integers(places)});
  };
  Value lhs = collect(smaller);
  Value rhs = collect(larger);
  for (Value part : parts) {
    if (part.use_empty() && part.getDefiningOp<ConstantOp>()) {
      analysis.forget(part.getDefiningOp());
      part.getDefiningOp()->erase();
    }
  }
  return g.make("ReduceMax", {g.make("Sub", {lhs, rhs})},
                {{"keepdims", false}});
}

/// The output that looks cheapest to copy, should a runtime do so, or null.
static OpOperand *findSmallestTensor(func::FuncOp function) {
  auto getCost = [](OpOperand *output) {
    auto type = dyn_cast<RankedTensorType>(output->get().getType());
    double cost = type && type.getRank() > 0 ? 1 : HUGE_VAL;
    for (int64_t size : type ? type.getShape() : ArrayRef<int64_t>())
      cost *= ShapedType::isDynamic(size) ? 64 : std::max<int64_t>(size, 1);
    return cost;
  };
  // An output that has an input's name must stay that input.
  auto isInputByName = [&](OpOperand &output) {
    auto name = function.getResultAttrOfType<StringAttr>(
        output.getOperandNumber(), attr::kName);
    return isa<BlockArgument>(output.get()) && name &&
           name == getValueName(output.get());
  };
  OpOperand *best = nullptr;
  for (OpOperand &output : function.front().back().getOpOperands())
    if (isa<TensorType>(output.get().getType()) && !isInputByName(output) &&
        (!best || getCost(&output) < getCost(best)))
      best = &output;
  return best;
}

/// `value` again, by way of `zeros`, which has an entry for each of its axes,
/// and at least one.
static Value passThrough(DowngradeBuilder &g, Value value, Value zeros) {
  std::optional<Shape> shape = getShape(value.getType());
  if (!shape)
    return g.make("Reshape",
                  {value, g.make("Add", {g.make("Shape", {value}), zeros})});
  // An entry of 0 copies a size.
  if (!shape->empty())
    return g.make("Reshape", {value, zeros});
  Value vector =
      g.make("Expand", {value, g.make("Add", {zeros, g.integer(1)})});
  return g.make("Squeeze", {vector}, {{"axes", {0}}});
}

void SizeChecks::build(ShapeAnalysis &analysis, bool trustsOps) {
  Operation *yield = function.front().getTerminator();
  if (!relations.empty())
    for (Operation &op : function.front())
      for (Value result : op.getResults())
        noteHomes(result);
  llvm::erase_if(relations, [&](const DimRelation &relation) {
    return !isComputable(relation);
  });
  llvm::erase_if(inputAxes, [&](const auto &entry) {
    return !isComputable({entry.second, DimRelation::Kind::Equal, 0});
  });
  if (trustsOps) {
    dropCacheAxes();
    dropEnforcedAxes();
  }
  if (empty())
    return;

  Operation *lastOld = yield->getPrevNode();
  OpBuilder builder(yield);
  DowngradeBuilder g(builder, yield, analysis);
  // What is being checked must not shape the check.
  DimFacts noFacts;
  SizeBuilder formulas(g, *this, noFacts, SizeBuilder::Division::SpellOut);
  for (auto [axis, size] : inputAxes) {
    int64_t claimed = place(g, formulas, size);
    compare(place(g, axis), DimRelation::Kind::Equal, claimed);
  }
  for (const DimRelation &relation : relations) {
    int64_t lhs = place(g, formulas, relation.lhs);
    compare(lhs, relation.kind, place(g, formulas, relation.rhs));
  }
  // An equation has a difference of at least 0, and a bound may have none.
  if (reversed.empty()) {
    int64_t zero = place(g, formulas, 0);
    compare(zero, DimRelation::Kind::LessOrEqual, zero);
  }
  Value excess = buildExcess(g, analysis);

  OpOperand *output = findSmallestTensor(function);
  Value value = output ? output->get() : Value();
  int64_t rank = value ? llvm::size(getSizes(value)) : 0;
  Value table = g.constant(TensorData::fromInts(
      RankedTensorType::get({1, std::max<int64_t>(rank, 1)},
                            builder.getI64Type()),
      0));
  Value zeros = g.make("Gather", {table, excess});
  if (output) {
    output->set(passThrough(g, value, zeros));
    output->get().setType(getTypeOnTrust(value));
    analysis.forget(output->get().getDefiningOp());
  }

  // Legalisation would fold a value that has no name, trusting the types.
  for (Operation *op = yield->getPrevNode(); op != lastOld;
       op = op->getPrevNode())
    op->setLoc(getNodeLoc(op->getContext(),
                          op == zeros.getDefiningOp() ? describe() : "",
                          {"size_check"}));
}

bool onnx_ir::needsSizeChecks(func::FuncOp function) {
  if (!function->hasAttr(attr::kRewritten))
    return false;
  SizeChecks checks(function);
  return function->hasAttr(attr::kReliesOnSizes) ? !checks.empty()
                                                 : checks.mayHaveFixedSizes();
}

void onnx_ir::addSizeChecks(func::FuncOp function, ShapeAnalysis &analysis,
                            bool trustsOps) {
  SizeChecks(function).build(analysis, trustsOps);
}
