//===- Check.cpp - Run-time checks ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/ToLinalg/Lowering.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include <numeric>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

/// A condition with more elements is tested in a kernel.
static constexpr int64_t kMaxScalars = 8;

static Scalar holdsEverywhere(Lowering &l, Value condition) {
  Tensor flags = l.get(condition);
  if (product(flags.sizes).getConstant().value_or(INT64_MAX) <= kMaxScalars) {
    Scalars each = l.elements(condition, l.getI1Type()).value_or(Scalars());
    return each.empty() ? Scalar(true)
                        : std::accumulate(each.begin() + 1, each.end(),
                                          each.front(), std::bit_and<>());
  }
  Type word = l.getI32Type();
  Tensor fails = l.reduce(
      flags, llvm::to_vector(llvm::seq(flags.rank())), l.convert(0, word),
      [&](Scalar flag, Scalar any) { return any | l.convert(!flag, word); });
  return l.extract(fails, {}) == 0;
}

/// The assertion is outside of any kernel, where IREE would drop it.
static LogicalResult lowerCheck(CheckOp op, Lowering &l) {
  l.require(holdsEverywhere(l, op.getCondition()), op.getMessage());
  return l.set(op.getOutput(), l.getUnrounded(op.getInput()));
}

namespace mlir::onnx_ir::to_linalg {
void populateCheckRules(Rules &rules) { rules.add(lowerCheck); }
} // namespace mlir::onnx_ir::to_linalg
