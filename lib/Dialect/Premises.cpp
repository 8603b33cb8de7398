//===- Premises.cpp - What inference takes on trust -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Premises.h"

#include "Dialect/Records.h"
#include "Dialect/Signature.h"
#include "onnx-ir/Dialect/Ops/Call.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Real models have a few.
static constexpr size_t kMaxPremises = 64;

static bool proves(const DimFacts &facts, const DimRelation &relation) {
  return facts.isLessOrEqual(relation.lhs, relation.rhs) == true;
}

static bool implies(const DimRelation &strong, const DimRelation &weak) {
  DimFacts facts;
  return succeeded(facts.assume(strong)) && proves(facts, weak);
}

/// `4 <= h` for `1 <= h // 4`, and the like. Any other relation stays.
static DimRelation solveForSymbol(const DimRelation &relation) {
  llvm::SmallDenseSet<Dim> symbols;
  walkSymbols(relation, [&](Dim symbol) { symbols.insert(symbol); });
  if (symbols.size() != 1)
    return relation;
  auto holdsAt = [&](int64_t size) {
    Dim room = (relation.rhs - relation.lhs).substitute([&](Dim) {
      return Dim(size);
    });
    return room.getConstant() >= 0;
  };
  int64_t low = 0, high = int64_t{1} << 54;
  bool isUpper = holdsAt(low);
  if (holdsAt(high) == isUpper)
    return relation;
  while (high - low > 1) {
    int64_t middle = low + (high - low) / 2;
    (holdsAt(middle) == isUpper ? low : high) = middle;
  }
  // Halving finds a bound only where the formula is monotonic.
  using Kind = DimRelation::Kind;
  Dim symbol = *symbols.begin();
  DimRelation bound = isUpper ? DimRelation{symbol, Kind::LessOrEqual, low}
                              : DimRelation{high, Kind::LessOrEqual, symbol};
  return implies(bound, relation) ? bound : relation;
}

Premises::Premises(ArrayRef<DimRelation> recorded) : list(recorded) {
  for (const DimRelation &premise : list)
    (void)consequences.assume(premise);
}

bool Premises::add(const DimRelation &premise) {
  auto isPremise = [&](const DimRelation &known) {
    return known.isIdenticalTo(premise);
  };
  if (llvm::any_of(list, isPremise) || proves(consequences, premise))
    return true;
  DimRelation solved = solveForSymbol(premise);
  if (list.size() >= kMaxPremises || failed(consequences.assume(solved)))
    return false;
  llvm::erase_if(list, [&](const DimRelation &older) {
    return older.isIdenticalTo(solved) || implies(solved, older);
  });
  list.push_back(solved);
  hasNews = true;
  return true;
}

/// What an input or an output of a part is on the other side, or null.
static Value crossPartBoundary(OpOperand &use) {
  Operation *user = use.getOwner();
  if (auto part = dyn_cast<PartOp>(user))
    return part.getBody().getArgument(use.getOperandNumber());
  auto part = dyn_cast_if_present<PartOp>(user->getParentOp());
  return part && user->hasTrait<OpTrait::IsTerminator>()
             ? part.getResult(use.getOperandNumber())
             : Value();
}

bool onnx_ir::feedsOnlyOutputs(Value value) {
  constexpr size_t kMaxValues = 16;
  SmallVector<Value> values = {value};
  for (size_t i = 0; i < values.size(); ++i) {
    for (OpOperand &use : values[i].getUses()) {
      Operation *user = use.getOwner();
      if (Value next = crossPartBoundary(use)) {
        values.push_back(next);
        continue;
      }
      if (user->hasTrait<OpTrait::IsTerminator>())
        continue;
      const OpSignature *signature = OpSignature::get(user);
      if (!signature || !signature->isElementwise ||
          values.size() >= kMaxValues)
        return false;
      llvm::append_range(values, user->getResults());
    }
  }
  return !value.use_empty();
}
