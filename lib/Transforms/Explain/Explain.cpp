//===- Explain.cpp - Says why sizes are unknown ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Transforms/Explain.h"

#include "Transforms/Explain/Losses.h"
#include "Transforms/Steer/Steering.h"
#include "onnx-ir/Dialect/Names.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static Operation *getOwner(Value value) {
  Operation *op = value.getDefiningOp();
  return op ? op : value.getParentRegion()->getParentOp();
}

static std::string describeValue(Value value) {
  StringRef name = getValueName(value);
  return name.empty() ? "a value of " + describeNode(getOwner(value))
                      : quoteName(name);
}

static std::string describeOrigin(const Losses::Origin &origin) {
  Operation *op = getOwner(origin.value);
  if (isa<func::FuncOp>(op))
    return "input " + describeValue(origin.value) +
           ": the model does not declare its sizes";
  std::string node = describeNode(op) + ": ";
  switch (origin.reason) {
  case KnowledgeLoss::DataDependent:
    return node + "data-dependent, on the contents of " +
           describeValue(origin.data);
  case KnowledgeLoss::NoRule:
    return node + "a custom op, for which there is no rule";
  case KnowledgeLoss::Contradiction:
    return node + "it cannot run on its operands";
  case KnowledgeLoss::Limit:
  case KnowledgeLoss::None:
    break;
  }
  return node + "a limit of inference: sizes and constants decide it, but no "
                "formula was found";
}

static LogicalResult
analyseFunctions(Operation *root,
                 function_ref<void(func::FuncOp, const ShapeAnalysis &)> use) {
  return failure(root->walk([&](func::FuncOp function) {
                       if (function.isExternal())
                         return WalkResult::advance();
                       FailureOr<ShapeAnalysis> analysis =
                           ShapeAnalysis::run(function);
                       if (failed(analysis))
                         return WalkResult::interrupt();
                       use(function, *analysis);
                       return WalkResult::advance();
                     })
                     .wasInterrupted());
}

LogicalResult onnx_ir::explainShapes(Operation *root, raw_ostream &os) {
  return analyseFunctions(
      root, [&](func::FuncOp function, const ShapeAnalysis &analysis) {
        Losses losses(function, analysis);
        os << "@" << function.getName() << ": the inputs' sizes determine "
           << losses.getNumDetermined() << " of " << losses.getNumValues()
           << " values\n";
        auto origins =
            llvm::to_vector(llvm::make_pointer_range(losses.getOrigins()));
        // The dearest first, and otherwise in the graph's order.
        llvm::sort(origins, [](const auto *lhs, const auto *rhs) {
          return std::pair(rhs->cost, lhs) < std::pair(lhs->cost, rhs);
        });
        for (const Losses::Origin &origin : llvm::make_pointee_range(origins))
          if (origin.cost > 0)
            os << "  " << describeOrigin(origin) << " (costs " << origin.cost
               << (origin.cost == 1 ? " value)\n" : " values)\n");
      });
}

namespace {
/// Follows a size back through the ops that compute it.
class SizeTracer {
public:
  SizeTracer(const ShapeAnalysis &analysis, raw_ostream &os)
      : analysis(analysis), os(os) {}

  void trace(Value value, Dim size, unsigned depth);

private:
  /// The sizes of `value`, and those that it holds.
  SmallVector<Dim> getSizes(Value value) const;
  bool has(Value value, Dim size) const {
    return llvm::is_contained(getSizes(value), size);
  }

  const ShapeAnalysis &analysis;
  raw_ostream &os;
  DenseSet<Dim> traced;
};
} // namespace

SmallVector<Dim> SizeTracer::getSizes(Value value) const {
  const ValueInfo &info = analysis.lookup(value);
  SmallVector<Dim> sizes(getShape(info.type).value_or(Shape()));
  for (const Element &element : info.elements.value_or(Elements()))
    sizes.push_back(element.value);
  for (Dim &size : sizes)
    size = analysis.getFacts(value.getParentRegion()).simplify(size);
  return sizes;
}

static bool shareSymbol(Dim lhs, Dim rhs) {
  bool found = false;
  lhs.walkSymbols(
      [&](Dim a) { rhs.walkSymbols([&](Dim b) { found |= a == b; }); });
  return found;
}

void SizeTracer::trace(Value value, Dim size, unsigned depth) {
  constexpr unsigned kMaxDepth = 64;
  if (!traced.insert(size).second || depth > kMaxDepth)
    return;
  Operation *op = getOwner(value);
  for (;; op = getOwner(value)) {
    auto source =
        llvm::find_if(op->getOperands(), [&](Value v) { return has(v, size); });
    if (source == op->operand_end())
      break;
    value = *source;
  }

  os.indent(2 * depth) << size << " comes from "
                       << (isa<func::FuncOp>(op)
                               ? "input " + describeValue(value)
                               : describeNode(op))
                       << "\n";
  for (Value operand : op->getOperands())
    for (Dim part : getSizes(operand))
      if (shareSymbol(part, size))
        trace(operand, part, depth + 1);
}

static void explainValue(Value value, func::FuncOp function,
                         const ShapeAnalysis &analysis, raw_ostream &os) {
  Type type = analysis.lookup(value).type;
  os << describeValue(value) << " is " << type << "\n";
  for (auto [axis, size] : llvm::enumerate(getShape(type).value_or(Shape()))) {
    if (size.isConstant())
      continue;
    os << "  axis " << axis << ":\n";
    SizeTracer(analysis, os)
        .trace(value, analysis.getFacts(value.getParentRegion()).simplify(size),
               2);
  }
  Losses losses(function, analysis);
  for (unsigned cause : losses.getCauses(value))
    os << "  not determined because of "
       << describeOrigin(losses.getOrigins()[cause]) << "\n";
}

LogicalResult onnx_ir::explainShapeOf(Operation *root, StringRef name,
                                      raw_ostream &os) {
  SmallVector<StringRef> names;
  auto explain = [&](func::FuncOp function, const ShapeAnalysis &analysis) {
    auto visit = [&](Value value) {
      if (names.emplace_back(getValueName(value)) == name)
        explainValue(value, function, analysis, os);
    };
    function.walk([&](Block *block) {
      llvm::for_each(block->getArguments(), visit);
      for (Operation &op : *block)
        llvm::for_each(op.getResults(), visit);
    });
  };
  if (failed(analyseFunctions(root, explain)))
    return failure();
  if (llvm::is_contained(names, name))
    return success();
  return reportUnknownName(root->getLoc(), "value", name, names);
}
