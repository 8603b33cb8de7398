//===- Inferrer.h - Runs the ops' rules over a function ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_INFERRER_H
#define ONNX_IR_LIB_DIALECT_INFERRER_H

#include "Dialect/FactCache.h"
#include "Dialect/InferenceCache.h"
#include "Dialect/Premises.h"
#include "Dialect/Signature.h"
#include "onnx-ir/Dialect/ShapeAnalysis.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::onnx_ir {

/// The state behind `ShapeAnalysis` and `Inference`.
///
/// The types in the IR are claims that hold. A rule's answer replaces them, and
/// they fill its gaps, so a symbol survives a rerun and no rewrite loses a
/// size.
class Inferrer {
public:
  struct Entry {
    ValueInfo info;
    KnowledgeLoss loss = KnowledgeLoss::None;
    /// The symbols made for axes of the value, which a second visit reuses.
    SmallVector<std::pair<int64_t, Dim>, 0> symbols;
  };

  struct Scope : RegionFacts {
    Region *region = nullptr;
    /// No other scope has had this number.
    size_t number = 0;
    /// The dynamic sizes that its values have.
    llvm::SmallDenseSet<Dim> sizes;
  };

  /// Without a function, there are no facts and no new symbols.
  Inferrer(MLIRContext *context, func::FuncOp function,
           const InferenceOptions &options);

  /// With `keepGoing`, it reports every op that objects, and infers the rest.
  LogicalResult inferFunction(bool keepGoing = false);
  SmallVector<ValueInfo, 0> inferRegion(Region &region,
                                        ArrayRef<ValueInfo> arguments);
  /// Gives the op's objection, or an empty string.
  std::string inferOp(Operation *op);
  /// Gives whether the op's evaluator has set all results.
  bool evaluate(Operation *op);

  Entry &getEntry(Value value) {
    Entry *entry = entries.lookup(value.getImpl());
    return entry ? *entry : addEntry(value);
  }
  void forget(Operation *op);

  Scope &getScope(Region *region);
  Scope &getScope(Operation *op) { return getScope(op->getParentRegion()); }
  void nameInputAxes();
  Dim getSymbolFor(Value value, int64_t axis);

  /// See `Inference::presumeAtMost`.
  bool presume(Operation *op, const DimRelation &premise);

  Inference getInference(Operation *op) { return {*this, op}; }
  bool isContradictory(Operation *op) const {
    return contradictions.contains(op);
  }

  /// Each gives whether it changed the IR.
  bool updateFunction();
  bool updateTypes(Operation *root);

private:
  Entry &addEntry(Value value);
  void learnRecorded(Scope &scope, ArrayRef<DimRelation> relations);
  void enterRegion(Region &region, ArrayRef<ValueInfo> arguments);
  bool enterBody();
  std::string inferAgain(Operation *op, bool isStale, DenseSet<Value> &news);
  std::string runRule(Operation *op);
  std::string inferPart(Operation *part);
  void finish(Value value, KnowledgeLoss lossIfAny);
  void forgetScope(Region &region);
  void noteSize(Dim size, Scope &scope);
  void noteSizes(Type type, Scope &scope);
  void applyDeclaredType(Value result, Type &type);
  void recordUnprovenTypes();
  Dim makeSymbol(const Twine &stem, bool isNumbered);
  bool isVisibleOutside(Dim dim, Region &region) const;

  LogicalResult checkTypes(Inference &in, const OpSignature &signature);
  void inferContents(Operation *op, const OpSignature *signature);
  bool evaluateSplat(Operation *op, const OpSignature &signature);
  void moveElements(Operation *op, const OpSignature &signature);

  MLIRContext *context;
  func::FuncOp function;
  InferenceOptions options;
  /// By the address of a value's name, which the context has only once.
  DenseMap<const char *, Type> declaredTypes;

  Premises premises;

  /// Rules hold references to entries while others are added.
  llvm::SpecificBumpPtrAllocator<Entry> entryAllocator;
  /// A pointer's hash, unlike a value's, keeps neighbours near in the table.
  DenseMap<mlir::detail::ValueImpl *, Entry *> entries;
  DenseMap<Region *, std::unique_ptr<Scope>> scopes;
  Scope *lastScope = nullptr;
  size_t numScopes = 0;
  InferenceCache inferenceCache;
  DenseSet<Operation *> contradictions;
  /// Held back, since an op in a loop is visited more than once.
  llvm::MapVector<Operation *, std::string> warnings;

  /// The region in which each symbol first stands.
  DenseMap<Dim, Region *> symbolHomes;
  std::optional<llvm::StringSet<>> takenNames;
  unsigned nextSymbol = 0;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_INFERRER_H
