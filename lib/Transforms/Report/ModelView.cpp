//===- ModelView.cpp - A model as reports see it --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Report/ModelView.h"

#include "Dialect/Records.h"
#include "Dialect/Signature.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/Format.h"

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

/// `field` is null for the config of a custom op or a call.
static void printConfig(Attribute value, const Field *field, raw_ostream &os) {
  static constexpr unsigned kMaxShown = 8;
  auto printList = [&](auto list, auto print) {
    os << '[';
    llvm::interleaveComma(list.take_front(kMaxShown), os, print);
    os << (list.size() > kMaxShown ? ", ...]" : "]");
  };
  auto printInteger = [&](int64_t number) { os << number; };
  auto printFloat = [&](double number) { os << llvm::format("%g", number); };
  if (field && !field->cases.empty() && isa<IntegerAttr>(value)) {
    os << field->getSpelling(value);
    return;
  }
  llvm::TypeSwitch<Attribute>(value)
      .Case([&](ArrayAttr list) {
        printList(list.getValue(),
                  [&](Attribute item) { printConfig(item, field, os); });
      })
      .Case([&](DenseI64ArrayAttr list) {
        printList(list.asArrayRef(), printInteger);
      })
      .Case([&](DenseF32ArrayAttr list) {
        printList(list.asArrayRef(), printFloat);
      })
      .Case([&](FloatAttr number) { printFloat(number.getValueAsDouble()); })
      .Case([&](StringAttr text) { os << quoteName(text); })
      .Case([&](ElementsAttr elements) {
        std::optional<TensorData> data =
            llvm::expectedToOptional(TensorData::get(elements));
        if (!data || data->getRank() > 1 || data->size() > kMaxShown ||
            !data->getElementType().isIntOrFloat() ||
            data->getElementType().isUnsignedInteger(64))
          os << describeType(elements.getType());
        else if (data->getElementType().isInteger())
          printList(ArrayRef(data->getInts()), printInteger);
        else
          printList(ArrayRef(data->getFloats()), printFloat);
      })
      .Default([&](Attribute other) { other.print(os, /*elideType=*/true); });
}

void onnx_ir::describeConfig(
    Operation *op, function_ref<void(StringRef, Attribute, StringRef)> use) {
  auto add = [&](StringRef name, Attribute value, const Field *field) {
    std::string text;
    llvm::raw_string_ostream os(text);
    printConfig(value, field, os);
    use(name, value, text);
  };
  if (const OpSignature *signature = OpSignature::get(op)) {
    for (ArrayRef<Field> fields : {signature->inputs, signature->config})
      for (const Field &field : fields) {
        Attribute value =
            field.kind == AttrKind::None ? Attribute() : getStored(op, field);
        if (value && (!field.getDefault ||
                      value != field.getDefault(Builder(op->getContext()))))
          add(field.name, value, &field);
      }
  } else if (auto config = op->getAttrOfType<DictionaryAttr>("config")) {
    for (NamedAttribute entry : config)
      add(entry.getName(), entry.getValue(), nullptr);
  }
}
