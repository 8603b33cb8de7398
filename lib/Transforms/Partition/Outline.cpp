//===- Outline.cpp - Where open parts end ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Partition/Outline.h"

#include "Dialect/Ops/Branching.h"
#include "Dialect/Parts.h"
#include "Transforms/Steer/Steering.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace mlir::onnx_ir;

void onnx_ir::inlinePart(PartOp part) {
  IRRewriter rewriter(part);
  YieldOp yield = getYield(part.getBody());
  rewriter.inlineBlockBefore(yield->getBlock(), part, part.getInputs());
  dissolveYield(rewriter, yield, &part->getBlock()->back(), part.getResults());
  yield.erase();
  part.erase();
}

namespace {
class Outliner {
public:
  explicit Outliner(func::FuncOp host);

  void outline(PartOp part);

private:
  SetVector<Value> findOutputs(PartOp part);

  SymbolTable symbols;
  func::FuncOp last;
  /// The sizes that depend on data, and that the host has to check.
  SymbolSet checked;
};
} // namespace

Outliner::Outliner(func::FuncOp host)
    : symbols(host->getParentOp()), last(host) {
  SymbolSet given = getSymbols(host.getArgumentTypes());
  walkSymbols(getUnenforcedRelations(host), [&](Dim symbol) {
    if (!given.contains(symbol))
      checked.insert(symbol);
  });
}

/// The values that the host needs of `part`, which has no arguments any more.
SetVector<Value> Outliner::findOutputs(PartOp part) {
  Block &body = part.getBody().front();
  SetVector<Value> outputs;
  for (auto [result, value] :
       llvm::zip_equal(part.getResults(), body.back().getOperands())) {
    if (value.getParentBlock() != &body)
      result.replaceAllUsesWith(value);
    else if (!result.use_empty())
      outputs.insert(value);
  }
  if (!checked.empty())
    for (Operation &op : body)
      for (Value value : op.getResults())
        for (Dim size : getShape(value.getType()).value_or(Shape()))
          if (checked.remove(size))
            outputs.insert(value);
  return outputs;
}

/// Gives `body` an argument for each value that it captures, and gives those
/// values. A constant is made again inside, from the same attribute.
static SmallVector<Value> isolate(Region &body) {
  auto builder = OpBuilder::atBlockBegin(&body.front());
  DenseMap<Value, Value> inside;
  SmallVector<Value> inputs;
  SmallVector<Operation *> constants;
  auto bringIn = [&](Value value) -> Value {
    if (auto constant = value.getDefiningOp<ConstantOp>()) {
      constants.push_back(constant);
      return builder.clone(*constant)->getResult(0);
    }
    inputs.push_back(value);
    return body.addArgument(
        value.getType(),
        getNodeLoc(value.getContext(), getValueName(value), {}));
  };
  body.walk([&](Operation *op) {
    for (OpOperand &use : op->getOpOperands()) {
      if (body.isAncestor(use.get().getParentRegion()))
        continue;
      Value &local = inside[use.get()];
      if (!local)
        local = bringIn(use.get());
      use.set(local);
    }
  });
  for (Operation *constant : constants)
    if (constant->use_empty())
      constant->erase();
  return inputs;
}

static SmallVector<DictionaryAttr> getNameAttrs(ArrayRef<Value> values) {
  return llvm::map_to_vector(values, [](Value value) {
    NamedAttrList attributes;
    if (StringRef name = getValueName(value); !name.empty())
      attributes.set(attr::kName, StringAttr::get(value.getContext(), name));
    return attributes.getDictionary(value.getContext());
  });
}

void Outliner::outline(PartOp part) {
  // Rewrites may have left arguments unused, or have captured other values.
  Region &body = part.getBody();
  for (auto [argument, input] :
       llvm::zip_equal(body.getArguments(), part.getInputs()))
    argument.replaceAllUsesWith(input);
  body.front().eraseArguments(0, body.getNumArguments());
  part.getInputsMutable().clear();

  SmallVector<Value> outputs = findOutputs(part).takeVector();
  if (outputs.empty())
    return inlinePart(part);
  YieldOp yield = getYield(body);
  SmallVector<Value> yielded(yield.getValues());
  yield->setOperands(outputs);
  SmallVector<Value> inputs = isolate(body);

  OpBuilder builder(part);
  auto function =
      func::FuncOp::create(last.getLoc(), part.getFunction(),
                           builder.getFunctionType(body.getArgumentTypes(),
                                                   yield.getOperandTypes()));
  function.setPrivate();
  function->setDiscardableAttrs(part->getDiscardableAttrDictionary());
  function->setAttr(attr::kPart, part.getGroupAttr());
  function.setAllArgAttrs(getNameAttrs(inputs));
  function.setAllResultAttrs(getNameAttrs(outputs));
  function.getBody().takeBody(body);
  symbols.insert(function, std::next(last->getIterator()));
  last = function;

  Location loc = getNodeLoc(part.getContext(), function.getName(),
                            llvm::map_to_vector(outputs, getValueName));
  auto call = func::CallOp::create(builder, loc, function, inputs);
  IRMapping outside;
  outside.map(outputs, call.getResults());
  for (auto [result, value] : llvm::zip_equal(part.getResults(), yielded))
    if (!result.use_empty())
      result.replaceAllUsesWith(outside.lookup(value));
  part.erase();
}

void onnx_ir::outlineParts(func::FuncOp host) {
  Outliner outliner(host);
  host.walk([&](PartOp part) { outliner.outline(part); });
}
