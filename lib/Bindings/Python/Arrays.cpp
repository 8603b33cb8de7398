//===- Arrays.cpp - Tensors as NumPy arrays -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bindings/Python/Bindings.h"
#include "onnx-ir/Dialect/Types.h"

#include <nanobind/ndarray.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::python;

nb::str python::toPython(StringRef text) {
  return nb::steal<nb::str>(
      PyUnicode_DecodeUTF8(text.data(), text.size(), "surrogateescape"));
}

std::string python::toText(nb::handle text) {
  if (!nb::isinstance<nb::str>(text) && !nb::isinstance<nb::bytes>(text))
    throw nb::type_error(
        nb::str("expected a string, but got {!r}").format(text).c_str());
  auto bytes = nb::borrow<nb::bytes>(
      nb::isinstance<nb::bytes>(text)
          ? nb::borrow(text)
          : nb::handle(reinterpret_cast<PyObject *>(&PyUnicode_Type))
                .attr("encode")(text, "utf-8", "surrogateescape"));
  return {bytes.c_str(), bytes.size()};
}

std::string python::getDTypeName(Type elementType) {
  if (isa<StringType>(elementType))
    return "object";
  if (elementType.isInteger(1))
    return "bool";
  if (auto complex = dyn_cast<ComplexType>(elementType))
    return complex.getElementType().isF32() ? "complex64" : "complex128";
  if (elementType.isBF16())
    return "bfloat16";
  std::string width = std::to_string(elementType.getIntOrFloatBitWidth());
  if (elementType.isInteger())
    return (elementType.isUnsignedInteger() ? "uint" : "int") + width;

  // MLIR's f8E4M3FN is float8_e4m3fn.
  std::string spelling;
  llvm::raw_string_ostream(spelling) << elementType;
  StringRef format = StringRef(spelling).drop_front(1 + width.size());
  return "float" + width + (format.empty() ? "" : "_" + format.lower());
}

Type python::toElementType(nb::handle dtype, MLIRContext *context) {
  auto find = [&](StringRef name) {
    for (int64_t number = 1;
         Type type = getElementTypeForNumber(context, number); ++number)
      if (getDTypeName(type) == name)
        return type;
    return Type();
  };
  Type type;
  if (nb::isinstance<nb::str>(dtype))
    type = find(toText(dtype));
  else if (int64_t number = 0; nb::try_cast(dtype, number, /*convert=*/false))
    type = getElementTypeForNumber(context, number);
  else if (!dtype.is_none()) {
    nb::object known = nb::module_::import_("numpy").attr("dtype")(dtype);
    type = find(StringRef("SUT").contains(toText(known.attr("kind")))
                    ? "object"
                    : toText(known.attr("name")));
  }
  if (!type)
    throw nb::type_error(nb::str("expected an element type of ONNX, such as "
                                 "'float32', but got {!r}")
                             .format(dtype)
                             .c_str());
  return type;
}

/// Whether ONNX stores several elements in a byte, where NumPy stores one.
static bool isPacked(Type type) {
  return type.isIntOrFloat() && !type.isInteger(1) &&
         type.getIntOrFloatBitWidth() < 8;
}

TensorData python::toTensorData(nb::handle array, MLIRContext *context) {
  nb::object plain = nb::module_::import_("numpy").attr("asarray")(array);
  nb::object dtype = plain.attr("dtype");
  Type element = toElementType(dtype, context);
  auto type = RankedTensorType::get(
      nb::cast<std::vector<int64_t>>(plain.attr("shape")), element);
  nb::object flat = plain.attr("ravel")();
  if (isa<StringType>(element)) {
    std::vector<std::string> texts;
    for (nb::handle text : flat.attr("tolist")())
      texts.push_back(toText(text));
    return TensorData::fromStrings(type, llvm::to_vector_of<StringRef>(texts));
  }
  if (isPacked(element))
    return TensorData::fromFloats(
        type, nb::cast<std::vector<double>>(
                  flat.attr("astype")("float64").attr("tolist")()));
  if (!nb::cast<bool>(dtype.attr("isnative")))
    flat = flat.attr("byteswap")();
  auto bytes = nb::cast<nb::ndarray<const uint8_t, nb::ndim<1>, nb::c_contig>>(
      flat.attr("view")("uint8"));
  return TensorData::fromBytes(
      type, {reinterpret_cast<const char *>(bytes.data()), bytes.size()});
}

/// The stored bytes, as a vector that keeps them alive.
static nb::object viewBytes(const TensorData &data, const SharedModel &model) {
  // The data goes first, since its context owns what it refers to.
  using Owner = std::pair<SharedModel, TensorData>;
  nb::capsule owner(new Owner(model, data), [](void *pointer) noexcept {
    delete static_cast<Owner *>(pointer);
  });
  ArrayRef<char> bytes = data.getBytes();
  return nb::cast(nb::ndarray<nb::numpy, const uint8_t>(bytes.data(),
                                                        {bytes.size()}, owner));
}

/// A vector of all elements, or of one for a splat.
static nb::object getStoredElements(const TensorData &data,
                                    const SharedModel &model) {
  nb::module_ numpy = nb::module_::import_("numpy");
  Type type = data.getElementType();
  std::string name = getDTypeName(type);
  nb::object dtype = nb::cast(name);
  if (!numpy.attr("sctypeDict").attr("__contains__")(name).is(nb::bool_(true)))
    dtype = nb::module_::import_("ml_dtypes").attr(name.c_str());
  if (!isPacked(type) && !isa<StringType>(type) && data.size() != 0)
    return viewBytes(data, model).attr("view")(dtype);

  nb::list elements;
  if (isa<StringType>(type))
    for (StringRef text : llvm::cantFail(data.getVector<StringRef>()))
      elements.append(toPython(text));
  else if (isPacked(type))
    for (double number : data.getFloats())
      elements.append(number);
  return numpy.attr("array")(elements).attr("astype")(dtype);
}

nb::object python::toArray(const TensorData &data, const SharedModel &model) {
  std::vector<int64_t> shape = data.getShape();
  bool isSplat = data.isSplat() && data.size() != 0;
  nb::object elements =
      getStoredElements(isSplat ? data.reshape({}) : data, model);
  // This also makes the array read-only.
  return nb::module_::import_("numpy").attr("broadcast_to")(
      elements.attr("reshape")(isSplat ? std::vector<int64_t>() : shape),
      shape);
}
