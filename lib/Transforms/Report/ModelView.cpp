//===- ModelView.cpp - A model as reports see it --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Report/ModelView.h"

#include "Dialect/Records.h"
#include "Dialect/Signature.h"
#include "onnx-ir/Dialect/Ops/Core.h"

using namespace mlir;
using namespace mlir::onnx_ir;

FailureOr<ModelView> ModelView::get(Operation *root) {
  SmallVector<func::FuncOp> functions;
  root->walk([&](func::FuncOp function) {
    if (!function.isExternal())
      functions.push_back(function);
  });
  if (functions.size() != 1)
    return emitError(root->getLoc())
           << "expected a model, which has one function, but found "
           << functions.size();
  func::FuncOp function = functions.front();
  if (!function.getBody().hasOneBlock() || !getYield(function.getBody()))
    return emitError(root->getLoc())
           << "expected a graph that ends in onnx_ir.yield, as it does before "
              "a lowering";
  FailureOr<ShapeAnalysis> analysis = ShapeAnalysis::run(function);
  if (failed(analysis))
    return failure();
  return ModelView(function, std::move(*analysis));
}

SmallVector<ModelView::Port> ModelView::getInputs() const {
  SmallVector<Port> ports;
  for (Value input : getFunction().getArguments())
    ports.push_back({getValueName(input), input});
  return ports;
}

SmallVector<ModelView::Port> ModelView::getOutputs() const {
  SmallVector<Port> ports;
  for (auto [index, output] :
       llvm::enumerate(getYield(getFunction().getBody()).getValues())) {
    auto name =
        getFunction().getResultAttrOfType<StringAttr>(index, attr::kName);
    ports.push_back({name ? name.getValue() : getValueName(output), output});
  }
  return ports;
}

Type ModelView::getType(Value value) const {
  const DimFacts &facts = analysis.getFacts(value.getParentRegion());
  return mapDims(analysis.lookup(value).type,
                 [&](Dim size) { return facts.simplify(size); });
}

std::string onnx_ir::getOperatorName(Operation *op) {
  auto qualify = [](StringRef domain, StringRef name) {
    return domain.empty() ? name.str() : (domain + "." + name).str();
  };
  if (const OpSignature *signature = OpSignature::get(op))
    return qualify(signature->domain, signature->onnxName);
  auto domain = op->getAttrOfType<StringAttr>("domain");
  auto name = op->getAttrOfType<StringAttr>("op_type");
  return domain && name && !name.empty() ? qualify(domain, name)
                                         : op->getName().getStringRef().str();
}

std::string onnx_ir::describeType(Type type) {
  std::string text;
  llvm::raw_string_ostream os(text);
  if (std::optional<Shape> shape = getShape(type)) {
    os << cast<TensorType>(type).getElementType() << '[';
    llvm::interleaveComma(*shape, os);
    os << ']';
  } else {
    os << type;
  }
  return text;
}

std::string onnx_ir::makePrintable(StringRef text) {
  return StringRef(quoteName(text)).drop_front().drop_back().str();
}
