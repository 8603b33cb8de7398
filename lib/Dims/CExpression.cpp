//===- CExpression.cpp - Formulas as C source -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dims/CExpression.h"

#include "onnx-ir/Dims/DimTree.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace mlir::onnx_ir {
using Kind = DimTree::Kind;
using VariableGetter = llvm::function_ref<std::string(Dim)>;

static const char *getBinaryFormat(Kind kind) {
  switch (kind) {
  case Kind::Add:
    return "({0} + {1})";
  case Kind::Subtract:
    return "({0} - {1})";
  case Kind::Multiply:
    return "({0} * {1})";
  case Kind::FloorDiv:
    return "dim_div({0}, {1})";
  case Kind::Mod:
    return "dim_mod({0}, {1})";
  case Kind::Min:
    return "dim_min({0}, {1})";
  case Kind::Max:
    return "dim_max({0}, {1})";
  case Kind::Broadcast:
    return "dim_broadcast({0}, {1})";
  case Kind::Leaf:
  case Kind::Negate:
    break;
  }
  llvm_unreachable("not an operation of two operands");
}

static std::string spellConstant(int64_t value) {
  // C has no negative literals, and this one's magnitude does not fit.
  if (value == INT64_MIN)
    return "INT64_MIN";
  std::string digits = std::to_string(value);
  return value < 0 ? "(" + digits + ")" : digits;
}

static std::string spell(const DimTree &tree, VariableGetter getVariable) {
  if (tree.kind == Kind::Leaf)
    return tree.leaf.isConstant() ? spellConstant(*tree.leaf.getConstant())
                                  : getVariable(tree.leaf);
  std::string text = spell(tree.operands.front(), getVariable);
  for (const DimTree &operand : llvm::drop_begin(tree.operands))
    text = llvm::formatv(getBinaryFormat(tree.kind), text,
                         spell(operand, getVariable));
  return tree.kind == Kind::Negate ? "(-" + text + ")" : text;
}

std::optional<std::string> getCExpression(Dim dim, VariableGetter getVariable) {
  bool isComputable = !dim.isUnknown();
  dim.walkSymbols(
      [&](Dim symbol) { isComputable &= !getVariable(symbol).empty(); });
  if (!isComputable)
    return std::nullopt;
  return spell(DimTree(dim), getVariable);
}

llvm::StringRef getCExpressionPrelude() {
  return R"(#include <stdint.h>

#ifdef __GNUC__
#define DIM_FUNCTION __attribute__((unused)) static inline int64_t
#else
#define DIM_FUNCTION static inline int64_t
#endif
DIM_FUNCTION dim_div(int64_t a, int64_t b) {
  return b == 0 ? -1 : a / b - (a % b != 0 && (a < 0) != (b < 0));
}
DIM_FUNCTION dim_mod(int64_t a, int64_t b) {
  return b == 0 ? -1 : a - b * dim_div(a, b);
}
DIM_FUNCTION dim_min(int64_t a, int64_t b) { return a < b ? a : b; }
DIM_FUNCTION dim_max(int64_t a, int64_t b) { return a < b ? b : a; }
DIM_FUNCTION dim_broadcast(int64_t a, int64_t b) {
  return a == 1 ? b : b == 1 || b == a ? a : -1;
}
#undef DIM_FUNCTION
)";
}

} // namespace mlir::onnx_ir
