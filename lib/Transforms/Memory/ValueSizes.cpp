//===- ValueSizes.cpp - The bytes of values -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Memory/ValueSizes.h"

#include "Dialect/Parts.h"
#include "onnx-ir/Dims/DimTree.h"

using namespace mlir;
using namespace mlir::onnx_ir;

ValueSizes::ValueSizes(const ShapeAnalysis &analysis, func::FuncOp callee,
                       func::CallOp call, const ValueSizes &caller)
    : analysis(analysis) {
  if (callee->hasAttr(attr::kPart)) {
    bindings = caller.bindings;
    return;
  }
  bindings.emplace();
  auto bind = [&](Value inner, Value outer) {
    std::optional<Shape> own = getShape(analysis.lookup(inner).type),
                         given = getShape(caller.getType(outer));
    if (!own || !given)
      return;
    for (auto [ownSize, givenSize] : llvm::zip(*own, *given)) {
      if (ownSize.isSymbol())
        bindings->try_emplace(ownSize, givenSize);
      else if (ownSize == givenSize)
        ownSize.walkSymbols(
            [&](Dim symbol) { bindings->try_emplace(symbol, symbol); });
    }
  };
  for (auto [inner, outer] :
       llvm::zip(callee.getArguments(), call.getOperands()))
    bind(inner, outer);
  for (auto [inner, outer] : llvm::zip(
           callee.front().getTerminator()->getOperands(), call.getResults()))
    bind(inner, outer);
}

Type ValueSizes::getType(Value value) const {
  Type inferred = analysis.lookup(value).type;
  Region *region = value.getParentRegion();
  Type &type = types[{inferred, region}];
  if (type)
    return type;
  const DimFacts &facts = analysis.getFacts(region);
  return type = mapDims(inferred, [&](Dim size) {
           size = facts.simplify(size);
           if (bindings)
             size = size.substitute(
                 [&](Dim symbol) { return bindings->lookup(symbol); });
           // In a region that cannot run, a size may turn out negative.
           return size.isConstant() ? max(size, 0) : size;
         });
}

int64_t onnx_ir::getElementBits(Type type) {
  Type element = getKnownElementType(type);
  if (!element ||
      getDataType(element).value_or(DataType::String) == DataType::String)
    return 0;
  return *TensorData::getByteSize(RankedTensorType::get({CHAR_BIT}, element));
}

static Dim getBytes(ArrayRef<Dim> shape, int64_t bits) {
  if (bits % CHAR_BIT == 0)
    return product(shape) * (bits / CHAR_BIT);
  return ceilDiv(product(shape) * bits, CHAR_BIT);
}

Dim onnx_ir::getBytes(Type type) {
  std::optional<Shape> shape = getShape(type);
  int64_t bits = getElementBits(type);
  return shape && bits != 0 ? ::getBytes(*shape, bits) : Dim();
}

static Dim makeTotal(DimTree tree) {
  using Kind = DimTree::Kind;
  for (DimTree &operand : tree.operands)
    operand = DimTree(::makeTotal(operand));
  if (tree.kind == Kind::Broadcast)
    return DimTree(Kind::Max, tree.operands).getValue() *
           min(DimTree(Kind::Min, tree.operands).getValue(), 1);
  if (tree.kind == Kind::FloorDiv || tree.kind == Kind::Mod) {
    Dim divisor = tree.operands[1].getValue();
    if (divisor.getBounds().lower.value_or(-1) >= 0)
      tree.operands[1] = DimTree(max(divisor, 1));
    else if (!divisor.isConstant())
      return {};
  }
  return tree.getValue();
}

Dim onnx_ir::makeTotal(Dim dim) { return ::makeTotal(DimTree(dim)); }

Dim onnx_ir::getMostBytes(Type type, const DimFacts &facts) {
  // These bounds hold over the whole range, where the value at its end need
  // not: `n % 32` and `512 - n` do not grow with `n`.
  auto getMost = [&](Dim size) {
    std::optional<int64_t> upper = facts.getBounds(size).upper;
    return upper ? Dim(std::max<int64_t>(*upper, 0)) : Dim();
  };
  Dim bytes = getBytes(type);
  if (bytes.isUnknown())
    return {};
  // Either may be the tighter: `past + seq <= 512` bounds an axis, and
  // `batch*seq <= 512` a product.
  Dim ofProduct = getMost(bytes);
  Dim ofAxes = ::getBytes(llvm::map_to_vector(*getShape(type), getMost),
                          getElementBits(type));
  if (ofProduct.isUnknown() || ofAxes.isUnknown())
    return ofProduct.isUnknown() ? ofAxes : ofProduct;
  return min(ofProduct, ofAxes);
}
