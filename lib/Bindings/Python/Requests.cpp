//===- Requests.cpp - Reads the arguments of an edit ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bindings/Python/Views.h"
#include "Dialect/UnknownName.h"

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::python;

[[noreturn]] static void refuseType(const char *expected, nb::handle found) {
  throw nb::type_error(nb::str("expected {}, but got {:.80}")
                           .format(expected, nb::repr(found))
                           .c_str());
}

static bool isList(nb::handle object) {
  return nb::isinstance<nb::list>(object) || nb::isinstance<nb::tuple>(object);
}

static bool isText(nb::handle object) {
  return nb::isinstance<nb::str>(object) || nb::isinstance<nb::bytes>(object);
}

/// Whether `object` is an array or a scalar that brings its own element type.
static bool isTyped(nb::handle object) {
  return nb::hasattr(object, "__array__");
}

static int64_t toInteger(nb::handle object) {
  int64_t number = 0;
  if (!PyIndex_Check(object.ptr()) || !nb::try_cast(nb::int_(object), number))
    refuseType("an integer of at most 64 bits", object);
  return number;
}

//===----------------------------------------------------------------------===//
// Types
//===----------------------------------------------------------------------===//

Dim python::toSize(nb::handle size, MLIRContext *context) {
  if (size.is_none())
    return {};
  if (!isText(size))
    return toInteger(size);
  std::string text = toText(size);
  llvm::Expected<Dim> formula =
      context->getOrLoadDialect<OnnxIRDialect>()->getDimContext().parse(
          text, DimSyntax::Python);
  if (!formula)
    throw nb::value_error(("the size " + quoteName(text) +
                           " is no formula: " + toString(formula.takeError()))
                              .c_str());
  return *formula;
}

Type python::toTensorType(nb::handle dtype, nb::handle shape,
                          MLIRContext *context) {
  Type element = toElementType(dtype, context);
  if (shape.is_none())
    return UnrankedTensorType::get(element);
  if (!isList(shape))
    refuseType("a shape, such as ('batch', 3)", shape);
  Shape sizes;
  for (nb::handle size : nb::tuple(shape))
    if (sizes.emplace_back(toSize(size, context)).getConstant().value_or(0) < 0)
      throw nb::value_error("a size cannot be negative; use None or a name");
  if (sizes.size() > kMaxRank)
    throw nb::value_error("the shape has too many axes");
  return getTensorType(sizes, element);
}

static llvm::PointerUnion<Type, Value> toOutputType(nb::handle type,
                                                    Model &model) {
  if (nb::isinstance<ValueView>(type))
    return nb::cast<const ValueView &>(type).getIn(model);
  if (!nb::isinstance<nb::tuple>(type) || nb::len(type) != 2)
    refuseType("a Value or a tuple (dtype, shape) as a type", type);
  return toTensorType(type[0], type[1], &model.context);
}

//===----------------------------------------------------------------------===//
// Inputs and configs
//===----------------------------------------------------------------------===//

InputRequest python::toInput(nb::handle input, Model &model) {
  InputRequest request;
  if (input.is_none())
    return request;
  if (nb::isinstance<ValueView>(input)) {
    request.value = nb::cast<const ValueView &>(input).getIn(model);
    return request;
  }
  nb::object array = nb::module_::import_("numpy").attr("asarray")(input);
  if (!isTyped(input)) {
    std::string kind = toText(array.attr("dtype").attr("kind"));
    if (!StringRef("bifSU").contains(kind))
      refuseType("a Value, an array or numbers", input);
    request.isUntyped = StringRef("bif").contains(kind);
    // NumPy takes an empty list for one of floats.
    bool isEmpty = nb::cast<size_t>(array.attr("size")) == 0;
    if (request.isUntyped && kind != "b")
      array =
          array.attr("astype")(kind == "i" || isEmpty ? "int64" : "float64");
  }
  request.data = toTensorData(array, &model.context);
  return request;
}

static Attribute toListAttribute(const nb::tuple &items, AttrKind kind,
                                 Builder builder) {
  bool hasText = kind == AttrKind::Texts || kind == AttrKind::Modes;
  bool hasFloat = kind == AttrKind::Floats;
  for (nb::handle item : items) {
    hasText |= isText(item);
    hasFloat |= !PyIndex_Check(item.ptr());
  }
  SmallVector<Attribute> texts;
  SmallVector<float> floats;
  SmallVector<int64_t> integers;
  for (nb::handle item : items) {
    if (hasText)
      texts.push_back(builder.getStringAttr(toText(item)));
    else if (!hasFloat)
      integers.push_back(toInteger(item));
    else if (!nb::try_cast(item, floats.emplace_back()))
      refuseType("a number in a list", item);
  }
  if (hasText)
    return builder.getArrayAttr(texts);
  return hasFloat ? Attribute(builder.getDenseF32ArrayAttr(floats))
                  : builder.getDenseI64ArrayAttr(integers);
}

/// The attribute that a model would have. The importer checks that it is of the
/// field's kind. `field` is null for a custom op.
static Attribute toAttribute(nb::object value, const Field *field,
                             Builder builder) {
  if (value.is_none())
    return {};
  AttrKind kind = field ? field->kind : AttrKind::None;
  if (kind == AttrKind::DType)
    return builder.getI64IntegerAttr(llvm::to_underlying(
        *getDataType(toElementType(value, builder.getContext()))));
  if (kind == AttrKind::NumberedMode && isText(value))
    if (Attribute mode =
            field->getModeAttr(builder.getContext(), toText(value)))
      return builder.getI64IntegerAttr(cast<IntegerAttr>(mode).getInt());

  nb::module_ numpy = nb::module_::import_("numpy");
  if (kind == AttrKind::Tensor ||
      (!field && nb::isinstance(value, numpy.attr("ndarray")))) {
    nb::object array = numpy.attr("asarray")(value);
    if (!isTyped(value) && toText(array.attr("dtype").attr("kind")) == "f")
      array = array.attr("astype")("float32");
    return toTensorData(array, builder.getContext()).toAttribute();
  }
  if (isTyped(value))
    value = numpy.attr("asarray")(value).attr("tolist")();

  if (isText(value))
    return builder.getStringAttr(toText(value));
  if (isList(value))
    return toListAttribute(nb::tuple(value), kind, builder);
  if (PyIndex_Check(value.ptr()) && kind != AttrKind::Float &&
      kind != AttrKind::Scalar)
    return builder.getI64IntegerAttr(toInteger(value));
  float number = 0;
  if (!nb::try_cast(value, number))
    refuseType("a number, a string, a list or an array in a config", value);
  return builder.getF32FloatAttr(number);
}

void python::addKeyword(NodeRequest &request, const std::string &name,
                        nb::handle value, Model &model) {
  auto addInput = [&](size_t position) {
    InputRequest input = toInput(value, model);
    input.lifts = true;
    if (!request.inputs.emplace(position, input).second)
      throw ModelError(request.opType + ": " + quoteName(name) +
                       " is given twice");
  };
  const OpSignature *signature = request.signature;
  if (name.empty())
    throw ModelError("a config entry needs a name");
  if (signature && signature->onnxName == "Constant" &&
      StringRef(name).starts_with("value"))
    return addInput(0);

  const Field *field = signature ? signature->findStored(name) : nullptr;
  if (signature && (!field || field->isParameter())) {
    SmallVector<StringRef> known;
    for (auto [position, input] : llvm::enumerate(signature->inputs)) {
      if (input.name == name)
        return addInput(position);
      known.push_back(input.name);
    }
    for (const Field &entry : signature->config)
      known.push_back(entry.name);
    throw ModelError(signature->onnxName.str() + ": " +
                     describeUnknownName("input or config entry", name, known));
  }
  request.config[name] =
      toAttribute(nb::borrow(value), field, Builder(&model.context));
}

NodeRequest python::toRequest(nb::handle opType, const nb::args &inputs,
                              const nb::kwargs &keywords, Model &model) {
  NodeRequest request = check(NodeRequest::get(
      keywords.contains("_domain") ? toText(keywords["_domain"]) : "",
      toText(opType)));
  for (size_t position : llvm::seq(inputs.size()))
    request.inputs[position] = toInput(inputs[position], model);

  for (auto [key, value] : keywords) {
    std::string name = toText(key);
    if (name == "_name")
      request.name = toText(value);
    else if (name == "_outputs")
      request.numOutputs = toInteger(value);
    else if (name == "_type" && !nb::isinstance<nb::list>(value))
      request.outputTypes.push_back(toOutputType(value, model));
    else if (name == "_type")
      for (nb::handle type : nb::tuple(value))
        request.outputTypes.push_back(toOutputType(type, model));
    else if (name != "_domain" && StringRef(name).starts_with("_"))
      refuseType("_domain, _name, _outputs or _type", key);
    else if (name != "_domain")
      addKeyword(request, name, value, model);
  }
  return request;
}
