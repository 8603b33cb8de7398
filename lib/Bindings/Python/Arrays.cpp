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
  bool isPacked = type.isIntOrFloat() && !type.isInteger(1) &&
                  type.getIntOrFloatBitWidth() < 8;
  if (!isPacked && !isa<StringType>(type) && data.size() != 0)
    return viewBytes(data, model).attr("view")(dtype);

  nb::list elements;
  if (isa<StringType>(type))
    for (StringRef text : llvm::cantFail(data.getVector<StringRef>()))
      elements.append(toPython(text));
  else if (isPacked)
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
