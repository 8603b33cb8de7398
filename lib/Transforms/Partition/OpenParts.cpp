//===- OpenParts.cpp - Parts as regions -----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Partition/OpenParts.h"

#include "Dialect/Parts.h"
#include "Transforms/Partition/Calls.h"
#include "Transforms/Partition/Outline.h"
#include "onnx-ir/Conversion/Interface.h"
#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Transforms/Partition.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static bool isInPartition(func::FuncOp function) {
  return function->hasAttr(attr::kHost) || function->hasAttr(attr::kPart);
}

bool onnx_ir::isPartitioned(ModuleOp module) {
  return llvm::any_of(module.getOps<func::FuncOp>(), isInPartition);
}

LogicalResult onnx_ir::checkStandsAlone(func::FuncOp function) {
  if (!isInPartition(function))
    return success();
  return emitError(function.getLoc())
         << "the function " << quoteName(function.getName())
         << " belongs to a partition, so a pass must run on its whole module";
}

PartOp onnx_ir::wrapInPart(ArrayRef<Operation *> ops, Operation *position,
                           StringRef function, StringRef group) {
  Region body;
  Block &block = body.emplaceBlock();
  for (Operation *op : ops)
    op->moveBefore(&block, block.end());
  auto isOutside = [&](OpOperand &use) {
    return !block.findAncestorOpInBlock(*use.getOwner());
  };
  SmallVector<Value> escaping;
  for (Operation *op : ops)
    for (Value result : op->getResults())
      if (llvm::any_of(result.getUses(), isOutside))
        escaping.push_back(result);

  OpBuilder builder(position);
  Location loc = builder.getUnknownLoc();
  auto part = PartOp::create(builder, loc, ValueRange(escaping).getTypes(),
                             ValueRange(), function, group);
  for (auto [value, result] : llvm::zip_equal(escaping, part.getResults()))
    value.replaceUsesWithIf(result, isOutside);
  builder.setInsertionPointToEnd(&block);
  YieldOp::create(builder, loc, escaping);
  part.getBody().takeBody(body);
  return part;
}

//===----------------------------------------------------------------------===//
// Opening and closing
//===----------------------------------------------------------------------===//

static void openCall(func::CallOp call, func::FuncOp callee, bool isLastCall) {
  OpBuilder builder(call);
  auto part = PartOp::create(builder, call.getLoc(), call.getResultTypes(),
                             call.getOperands(), callee.getName(),
                             callee->getAttrOfType<StringAttr>(attr::kPart));
  part->setDiscardableAttrs(callee->getDiscardableAttrDictionary());
  if (IRMapping mapping; !isLastCall)
    callee.getBody().cloneInto(&part.getBody(), mapping);
  else
    part.getBody().takeBody(callee.getBody());
  call.replaceAllUsesWith(part);
  call.erase();
}

OpenParts::OpenParts(Operation *root) : module(dyn_cast<ModuleOp>(root)) {
  if (!module)
    return;
  auto graphs = llvm::make_filter_range(module.getOps<func::FuncOp>(), isGraph);
  if (!isPartitioned(module) && llvm::none_of(graphs, isDetachedPart))
    return;
  llvm::StringMap<func::FuncOp> parts;
  for (func::FuncOp graph : graphs)
    if (graph->hasAttrOfType<StringAttr>(attr::kPart))
      parts[graph.getName()] = graph;
  for (func::FuncOp graph : graphs) {
    if (parts.contains(graph.getName()) || isDetachedPart(graph))
      continue;
    // Upstream's inliner takes the mark away, though it may leave some parts.
    if (auto groups = graph->getAttrOfType<ArrayAttr>(attr::kHost))
      hosts[graph].insert_range(groups);
    else if (!parts.empty())
      hosts.try_emplace(graph);
  }

  loosenCalls(module);
  hasLooseCalls = true;
  DenseMap<Operation *, unsigned> numCalls;
  module.walk(
      [&](func::CallOp call) { ++numCalls[parts.lookup(call.getCallee())]; });
  for (func::FuncOp host : llvm::make_first_range(hosts)) {
    host->removeAttr(attr::kHost);
    host.walk([&](func::CallOp call) {
      if (func::FuncOp callee = parts.lookup(call.getCallee()))
        openCall(call, callee, --numCalls[callee] == 0);
    });
  }
  for (func::FuncOp part : llvm::make_second_range(parts))
    if (numCalls.lookup(part) == 0)
      part.erase();
}

OpenParts::~OpenParts() {
  for (auto &[host, groups] : hosts) {
    outlineParts(host);
    host->setAttr(attr::kHost,
                  ArrayAttr::get(host.getContext(), groups.getArrayRef()));
  }
  if (hasLooseCalls)
    tightenCalls(module);
}

void OpenParts::addGroup(func::FuncOp function, StringRef group) {
  hosts[function].insert(StringAttr::get(function.getContext(), group));
}

//===----------------------------------------------------------------------===//
// Inlining
//===----------------------------------------------------------------------===//

/// Each part has a constant op of its own for a weight that several read.
static void mergeCopies(func::FuncOp host) {
  DenseMap<std::pair<Attribute, Location>, ConstantOp> originals;
  Block &entry = host.front();
  host.walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto copy = dyn_cast<ConstantOp>(op);
    // The body of a kept call can capture nothing.
    if (!copy)
      return isa<onnx_ir::CallOp>(op) ? WalkResult::skip()
                                      : WalkResult::advance();
    auto [found, isNew] =
        originals.try_emplace({copy.getValue(), copy.getLoc()}, copy);
    if (isNew)
      return WalkResult::skip();
    ConstantOp original = found->second;
    if (original->getBlock() != &entry)
      original->moveBefore(&entry, entry.begin());
    copy.replaceAllUsesWith(original.getResult());
    copy.erase();
    return WalkResult::skip();
  });
}

void OpenParts::dissolve(function_ref<bool(PartOp)> isWanted) {
  for (func::FuncOp host : llvm::make_first_range(hosts)) {
    host.walk([&](PartOp part) {
      if (isWanted(part))
        inlinePart(part);
    });
    mergeCopies(host);
  }
}

void onnx_ir::inlineParts(ModuleOp module) {
  OpenParts(module).dissolve([](PartOp) { return true; });
  auto functions = module.getOps<func::FuncOp>();
  if (llvm::none_of(functions, isDetachedPart))
    for (func::FuncOp function : functions)
      function->removeAttr(attr::kHost);
}
