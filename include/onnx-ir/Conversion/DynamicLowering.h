//===- DynamicLowering.h - Lowering with dynamic sizes ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_DYNAMICLOWERING_H
#define ONNX_IR_CONVERSION_DYNAMICLOWERING_H

#include "onnx-ir/Conversion/Boundary.h"
#include "onnx-ir/Conversion/LoweringBase.h"
#include "onnx-ir/Conversion/SizeTable.h"
#include "onnx-ir/Dialect/Names.h"

#include "llvm/Support/SaveAndRestore.h"

namespace mlir::onnx_ir {

/// What the lowerings share that keep sizes dynamic. It holds each value's
/// lowered form, computes sizes from their formulas, checks each relation as
/// soon as its symbols have values, and enters functions and subgraphs.
///
/// An `Emitter` is the backend's builder. It has `constant(data, name)`, what
/// `SizeTableOf` needs, and the string `subject`, which starts each message of
/// a check. A `Tensor` has a `value`, and a `Number` is a size or an index.
template <typename Emitter, typename Tensor, typename Number>
class DynamicLowering : public Emitter, public LoweringBase {
public:
  static Type elementTypeOf(Value value) {
    return getKnownElementType(value.getType());
  }

  /// Converts `tensor` to the result's element type. Does nothing for an
  /// omitted result, and always succeeds.
  LogicalResult set(Value result, const Tensor &tensor) {
    if (result)
      pending.emplace_back(result, tensor);
    return success();
  }

  /// For each subgraph around the op, the number of the trip that it is on.
  ArrayRef<Number> getTrips() const { return trips; }

protected:
  /// `sizeTable` need not be constructed yet.
  DynamicLowering(LoweringJob &job, SizeTableOf<Number, Emitter> &sizeTable)
      : Emitter(job.graph.getLoc(), job.graph.getContext()),
        LoweringBase(job, *this), sizeTable(sizeTable) {}

  /// Notes `tensor` in `tensors`, and holds its sizes to what the type of
  /// `value` claims. The facts hold of an input only once they are checked.
  virtual void define(Value value, Tensor tensor, bool isInput) = 0;
  /// The same for a result, whose element type may be yet to convert.
  virtual void defineResult(Value result, const Tensor &tensor) = 0;
  /// Gives an input the sizes that the checked relations make it equal to.
  virtual void unifySizes(Value input) = 0;
  /// A tensor like `result`, which has a static shape, from its integers.
  virtual Tensor fromContents(Value result, ArrayRef<Number> contents) = 0;
  /// Whether a run can tell the true value of `formula`.
  virtual bool canCompute(Dim formula) const {
    return sizeTable.canCompute(formula);
  }

  /// What holds in the region at hand.
  const DimFacts &getFacts() const { return scope->facts; }

  /// The facts may solve for a symbol that gets its value only later.
  Dim simplify(Dim formula) const {
    Dim simpler = getFacts().simplify(formula);
    return sizeTable.canCompute(simpler) ? simpler : formula;
  }

  /// Checks the relations that have waited for symbols which are now bound.
  void checkRelationsOn(ArrayRef<Dim> symbols) {
    for (Dim symbol : symbols)
      if (auto it = scope->waiting.find(symbol); it != scope->waiting.end())
        for (const DimRelation &relation : std::exchange(it->second, {}))
          checkWhenPossible(relation);
  }

  /// The integers of a value that is computed from sizes.
  std::optional<SmallVector<Number, 4>> computeContents(Value value) {
    const std::optional<Elements> &known = analysis.lookup(value).elements;
    if (!known || !elementTypeOf(value).isInteger() ||
        !llvm::all_of(*known, [&](const Element &element) {
          return canCompute(simplify(element.getInteger()));
        }))
      return std::nullopt;
    return llvm::map_to_vector<4>(*known, [&](const Element &element) {
      return sizeTable.compute(simplify(element.getInteger()));
    });
  }

  /// Lowers the ops of a subgraph at the insertion point. It must have no
  /// `findRegionObstacle`, and the arguments must have their declared ranks.
  void lowerSubgraph(Region &region, ArrayRef<Tensor> arguments,
                     const Number &trip) {
    Scope inner(analysis.getFacts(&region));
    llvm::SaveAndRestore enterScope(scope, &inner);
    llvm::SaveAndRestore keepSubject(this->subject);
    Location loc = this->getLoc();
    for (auto [argument, tensor] :
         llvm::zip_equal(region.getArguments(), arguments))
      define(argument, tensor, /*isInput=*/true);
    trips.push_back(trip);
    checkAndLower(region);
    trips.pop_back();
    this->setLoc(loc);
  }

  /// Gives the graph as a new function, which is in no module. `conform` casts
  /// an output to the type that `lowerType` has given it.
  OwningOpRef<func::FuncOp>
  lowerGraph(function_ref<Type(Type)> lowerType,
             function_ref<Value(const Tensor &, Type)> conform) {
    refuseBoundary(graph, job.refusals);
    auto function = func::FuncOp::create(
        graph.getLoc(), graph.getName(),
        this->getFunctionType(
            llvm::map_to_vector(graph.getArgumentTypes(), lowerType),
            llvm::map_to_vector(graph.getResultTypes(), lowerType)));
    copyBoundary(graph, function);
    this->setInsertionPointToEnd(function.addEntryBlock());

    DimFacts none;
    Scope unchecked(none), checked(analysis.getFacts(&graph.getBody()));
    llvm::SaveAndRestore enterScope(scope, &unchecked);
    for (auto [input, argument] :
         llvm::zip(graph.getArguments(), function.getArguments())) {
      argument.setLoc(input.getLoc());
      this->setLoc(input.getLoc());
      this->subject = "the input " + quoteName(getValueName(input)) + ": ";
      adopt(input, argument);
    }
    this->subject.clear();
    scope = &checked;
    checkAndLower(graph.getBody());

    Operation *yield = graph.front().getTerminator();
    this->setLoc(yield->getLoc());
    SmallVector<Value> results;
    for (auto [value, type] :
         llvm::zip(yield->getOperands(), function.getResultTypes()))
      results.push_back(isLowered(value) ? conform(tensors[value], type)
                                         : copies.lookup(value));
    func::ReturnOp::create(*this, results);
    return function;
  }

  void enter(Operation *op) override {
    this->subject = describeNode(op) + ": ";
  }

  /// Constants, and what is computed from sizes, need no rule.
  bool lowerKnownContents(Operation *op) override {
    if (op->getNumResults() != 1 || op->getNumRegions() != 0 ||
        findTypeObstacle(op->getResult(0).getType()))
      return false;
    Value result = op->getResult(0);
    if (std::optional<TensorData> data = getConstant(result))
      defineResult(result, this->constant(*data, getValueName(result)));
    else if (auto contents = computeContents(result))
      defineResult(result, fromContents(result, *contents));
    else
      return false;
    return true;
  }

  LogicalResult checkValues(Operation *op) override {
    std::optional<std::string> obstacle = findTypeObstacle(op);
    return obstacle ? refuse(*obstacle) : success();
  }

  LogicalResult runRule(Operation *,
                        function_ref<LogicalResult()> rule) override {
    llvm::SaveAndRestore ownResults(pending, {});
    size_t mark = sizeTable.mark();
    if (failed(rule())) {
      sizeTable.rewind(mark);
      return failure();
    }
    for (auto &[result, tensor] : pending)
      defineResult(result, tensor);
    return success();
  }

  bool isLowered(Value value) const override { return tensors.contains(value); }

  DenseMap<Value, Tensor> tensors;

private:
  /// The state of one graph that is being lowered.
  struct Scope {
    explicit Scope(const DimFacts &facts) : facts(facts) {}

    const DimFacts &facts;
    /// The relations to check, by a symbol that has no value yet.
    DenseMap<Dim, SmallVector<DimRelation, 1>> waiting;
  };

  void checkWhenPossible(const DimRelation &relation) {
    for (Dim side : {relation.lhs, relation.rhs}) {
      if (std::optional<Dim> symbol = sizeTable.findUnbound(side))
        return scope->waiting[*symbol].push_back(relation);
      if (side.isUnknown())
        return;
    }
    sizeTable.check(relation, explainRelation(relation));
  }

  void checkAndLower(Region &region) {
    for (const DimRelation &relation : getRelationsToCheck(region))
      checkWhenPossible(relation);
    for (Value input : region.getArguments())
      if (isLowered(input))
        unifySizes(input);
    lowerOps(region.front());
  }

  SizeTableOf<Number, Emitter> &sizeTable;
  Scope *scope = nullptr;
  SmallVector<Number, 2> trips;
  /// What the rule that is running has given.
  SmallVector<std::pair<Value, Tensor>, 2> pending;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_CONVERSION_DYNAMICLOWERING_H
