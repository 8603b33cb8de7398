//===- Nodes.cpp - Views of ops and values --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bindings/Python/Views.h"
#include "Import/NodeValues.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include <nanobind/stl/string.h>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::python;

template <typename T>
static nb::str print(const T &printable) {
  std::string text;
  llvm::raw_string_ostream(text) << printable;
  return toPython(text);
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

/// `field` is null for an entry of a custom op.
static nb::object toSetting(Attribute attribute, const Field *field,
                            const SharedModel &model) {
  if (field && !field->cases.empty() && isa<IntegerAttr>(attribute))
    return toPython(field->getSpelling(attribute));
  if (auto text = dyn_cast<StringAttr>(attribute))
    return toPython(text.getValue());
  if (auto list = dyn_cast<ArrayAttr>(attribute))
    return toList(
        list, [&](Attribute item) { return toSetting(item, field, model); });
  if (auto type = dyn_cast<TypeAttr>(attribute))
    return getDataType(type.getValue())
               ? toPython(getDTypeName(type.getValue()))
               : print(type.getValue());
  std::optional<TensorData> data =
      llvm::expectedToOptional(TensorData::get(attribute));
  if (!data)
    return print(attribute);
  nb::object array = toArray(*data, model);
  return isa<ElementsAttr>(attribute) ? array
                                      : nb::object(array.attr("tolist")());
}

static nb::dict getConfig(const OpView &self) {
  Operation *op = self.get();
  nb::dict config;
  if (const OpSignature *signature = OpSignature::get(op)) {
    for (ArrayRef<Field> fields : {signature->inputs, signature->config})
      for (const Field &field : fields)
        if (Attribute value =
                field.kind == AttrKind::None ? nullptr : getStored(op, field))
          config[toPython(field.name)] = toSetting(value, &field, self.model);
    return config;
  }
  if (auto check = dyn_cast<CheckOp>(op))
    config["message"] = toPython(check.getMessage());
  for (NamedAttribute entry :
       NamedAttrList(op->getAttrOfType<DictionaryAttr>("config")))
    config[toPython(entry.getName())] =
        toSetting(entry.getValue(), nullptr, self.model);
  return config;
}

static nb::str getOpType(const OpView &self) {
  if (const OpSignature *signature = OpSignature::get(self.get()))
    return toPython(signature->onnxName);
  auto opType = self.get()->getAttrOfType<StringAttr>("op_type");
  return toPython(opType ? opType : self.get()->getName().getIdentifier());
}

static nb::str getDomain(const OpView &self) {
  if (const OpSignature *signature = OpSignature::get(self.get()))
    return toPython(signature->domain);
  auto domain = self.get()->getAttrOfType<StringAttr>("domain");
  return toPython(domain ? domain.getValue() : "");
}

static nb::list getGraphs(const OpView &self) {
  nb::list graphs;
  for (Region &region : self.get()->getRegions())
    for (Block &block : region)
      graphs.append(self.view(&block));
  return graphs;
}

nb::class_<OpView> python::defineOp(nb::module_ &module) {
  return defineView<OpView>(module, "Op")
      .def_prop_ro("op_type", reading(getOpType))
      .def_prop_ro("domain", reading(getDomain))
      .def_prop_ro("config", reading(getConfig))
      .def_prop_ro("inputs", reading([](const OpView &self) {
                     return self.viewAll(getNodeInputs(self.get()));
                   }))
      .def_prop_ro("outputs", reading([](const OpView &self) {
                     return self.viewAll(getNodeOutputs(self.get()));
                   }))
      .def_prop_ro("graph", reading([](const OpView &self) {
                     return self.view(self.get()->getBlock());
                   }))
      .def_prop_ro("graphs", reading(getGraphs))
      .def("__repr__", reading([](const OpView &self) {
             return toPython(self.isValid()
                                 ? "<" + describeNode(self.get()) + ">"
                                 : "<stale Op>");
           }));
}

//===----------------------------------------------------------------------===//
// Values
//===----------------------------------------------------------------------===//

static nb::object getSizes(const ValueView &self) {
  std::optional<Shape> shape = getShape(self.get().getType());
  if (!shape)
    return nb::none();
  return nb::tuple(toList(*shape, [](Dim size) -> nb::object {
    if (std::optional<int64_t> constant = size.getConstant())
      return nb::int_(*constant);
    if (size.isUnknown())
      return nb::none();
    return toPython(size.str());
  }));
}

static nb::object getDType(const ValueView &self) {
  Type type = getKnownElementType(self.get().getType());
  if (!type || !getDataType(type))
    return nb::none();
  return toPython(getDTypeName(type));
}

static nb::object getConstant(const ValueView &self) {
  std::optional<TensorData> data =
      llvm::expectedToOptional(TensorData::get(self.get()));
  return data ? toArray(*data, self.model) : nb::none();
}

static nb::list getUsers(const ValueView &self) {
  llvm::SmallSetVector<Operation *, 4> users;
  users.insert_range(self.get().getUsers());
  users.remove_if(isTerminator);
  return self.viewAll(users);
}

nb::class_<ValueView> python::defineValue(nb::module_ &module) {
  return defineView<ValueView>(module, "Value")
      .def_prop_ro("type", reading([](const ValueView &self) {
                     return print(self.get().getType());
                   }))
      .def_prop_ro("dtype", reading(getDType))
      .def_prop_ro("shape", reading(getSizes))
      .def_prop_ro("constant", reading(getConstant))
      .def_prop_ro("producer", reading([](const ValueView &self) {
                     return self.view(self.get().getDefiningOp());
                   }))
      .def_prop_ro("users", reading(getUsers))
      .def_prop_ro("is_output", reading([](const ValueView &self) {
                     return llvm::any_of(self.get().getUsers(), isTerminator);
                   }))
      .def("__repr__", reading([](const ValueView &self) {
             if (!self.isValid())
               return nb::str("<stale Value>");
             return nb::str("<{}: {}>")
                 .format(toPython(quoteName(getValueName(self.get()))),
                         print(self.get().getType()));
           }));
}
