//===- ControlFlow.cpp - Scan with a batch axis ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "Import/Upgrades/ShapeArithmetic.h"
#include "Import/Upgrades/Upgrade.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Core.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;

/// Cuts the scanned inputs of `scan` to `length`, and gives its results with
/// the stacked ones padded back.
static SmallVector<Value> limitLength(GraphBuilder &g, ScanOp scan,
                                      Value length) {
  OpBuilder &builder = g.getBuilder();
  builder.setInsertionPoint(scan);
  Value zero = g.integers(0);
  Value end = flatten(g, length);
  Value maximum = slice(g, g.op<ShapeOp>({scan->getOperands().back()}), 0, 1);
  for (OpOperand &input : scan->getOpOperands().drop_front(scan.getNumStates()))
    input.set(g.op<SliceOp>({input.get(), zero, end}));

  builder.setInsertionPointAfter(scan);
  Value pads =
      g.op<ConcatOp>({zero, g.op<SubOp>({maximum, end})}, {{"axis", 0}});
  SmallVector<Value> results(scan->getResults());
  for (auto [index, result] : llvm::enumerate(results))
    if (static_cast<int64_t>(index) >= scan.getNumStates())
      result = g.op<PadOp>({result, pads}, {{"axes", {0}}});
  return results;
}

/// Every input had a batch axis in front, and each entry of the batch a length
/// of its own. That is a Scan over the batch, round a Scan of today.
static Error scanOverBatch(Node &node, GraphBuilder &g) {
  llvm::Expected<Attribute> directions =
      node.take("directions", AttrKind::Ints);
  if (!directions)
    return directions.takeError();
  if (*directions)
    node.set({"scan_input_directions", *directions});
  if (node.inputs.size() < 2 || node.outputNames.empty())
    return makeError("expected an output, and an input after the lengths");
  Value lengths = node.inputs.front();
  node.inputs.erase(node.inputs.begin());
  if (Error error = node.buildInner(node.outputNames.size()))
    return error;
  auto inner = node.outputs.front().getDefiningOp<ScanOp>();
  int64_t numInputs = inner->getNumOperands();
  if (inner.getNumScanInputs() < 1 || inner.getNumScanInputs() > numInputs)
    return makeError("'num_scan_inputs' must be from 1 to {0}, but is {1}",
                     numInputs, inner.getNumScanInputs());

  SmallVector<Value> batched = node.inputs;
  if (lengths)
    batched.push_back(lengths);
  auto outer = g.opWithOutputs<ScanOp>(inner->getNumResults(), batched,
                                       {{"num_scan_inputs", batched.size()}});
  OpBuilder::InsertionGuard guard(node.builder);
  Block *body = node.builder.createBlock(&outer.getBody());
  for (size_t i = 0; i < batched.size(); ++i)
    body->addArgument(node.builder.getType<UnknownType>(),
                      node.builder.getUnknownLoc());
  inner->moveBefore(body, body->end());
  inner->setOperands(body->getArguments().take_front(numInputs));
  SmallVector<Value> results =
      lengths ? limitLength(g, inner, body->getArguments().back())
              : node.outputs;
  YieldOp::create(node.builder, g.getLoc(), results);
  node.outputs = outer->getResults();
  return Error::success();
}

ArrayRef<Upgrade> onnx_ir::getControlFlowUpgrades() {
  static constexpr Upgrade upgrades[] = {{"Scan", 9, scanOverBatch}};
  return upgrades;
}
