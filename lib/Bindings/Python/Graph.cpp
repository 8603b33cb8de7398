//===- Graph.cpp - Views of graphs, ops and values ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bindings/Python/Bindings.h"
#include "Dialect/Signature.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <nanobind/stl/string.h>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::python;

namespace {
/// A part of a model, until passes run on that.
template <typename Part>
class View {
public:
  View(const SharedModel &model, Part part)
      : model(model), generation(model->generation), part(part) {}

  Part get() const {
    if (generation != model->generation)
      throw std::runtime_error("passes have run since this was looked up");
    return part;
  }

  /// Gives `None` for a null.
  template <typename Other>
  nb::object view(Other other) const {
    return other ? nb::cast(View<Other>(model, other)) : nb::none();
  }
  nb::list viewAll(ValueRange values) const {
    nb::list views;
    for (Value value : values)
      views.append(view(value));
    return views;
  }

  bool isSameAs(const View &other) const {
    return part == other.part && generation == other.generation;
  }
  size_t hash() const { return llvm::hash_combine(part); }

  SharedModel model;

private:
  uint64_t generation;
  Part part;
};
using GraphView = View<Block *>;
using OpView = View<Operation *>;
using ValueView = View<Value>;
} // namespace

template <typename T>
static nb::str print(const T &printable) {
  std::string text;
  llvm::raw_string_ostream(text) << printable;
  return toPython(text);
}

template <typename ViewT>
static nb::class_<ViewT> defineView(nb::module_ &module, const char *name) {
  return nb::class_<ViewT>(module, name)
      .def("__eq__", &ViewT::isSameAs, nb::is_operator())
      .def("__hash__", &ViewT::hash);
}

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

template <typename Range, typename Convert>
static nb::object toList(Range &&range, Convert convert) {
  nb::list list;
  for (auto item : range)
    list.append(convert(item));
  return list;
}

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

/// The values in ONNX's order, with a null for each gap.
template <typename GetValues>
static SmallVector<Value> inOnnxOrder(ArrayRef<Field> fields,
                                      GetValues getValues) {
  SmallVector<Value> all;
  for (auto [index, field] : llvm::enumerate(fields)) {
    auto values = getValues(index);
    llvm::append_range(all, values);
    if (values.empty() && !field.isVariadic())
      all.emplace_back();
  }
  while (!all.empty() && !all.back())
    all.pop_back();
  return all;
}

static nb::list getInputs(const OpView &self) {
  auto op = dyn_cast<OnnxOpInterface>(self.get());
  if (!op)
    return self.viewAll(self.get()->getOperands());
  return self.viewAll(
      inOnnxOrder(OpSignature::get(op)->inputs,
                  [&](unsigned i) { return op.getOnnxInput(i); }));
}

static nb::list getOutputs(const OpView &self) {
  auto op = dyn_cast<OnnxOpInterface>(self.get());
  if (!op)
    return self.viewAll(self.get()->getResults());
  return self.viewAll(
      inOnnxOrder(OpSignature::get(op)->outputs,
                  [&](unsigned i) { return op.getOnnxOutput(i); }));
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

static void defineOp(nb::module_ &module) {
  defineView<OpView>(module, "Op")
      .def_prop_ro("op_type", getOpType)
      .def_prop_ro("domain", getDomain)
      .def_prop_ro("name",
                   [](const OpView &self) {
                     return toPython(getNodeName(self.get()->getLoc()));
                   })
      .def_prop_ro("config", getConfig)
      .def_prop_ro("inputs", getInputs)
      .def_prop_ro("outputs", getOutputs)
      .def_prop_ro("graphs",
                   [](const OpView &self) {
                     nb::list graphs;
                     for (Region &region : self.get()->getRegions())
                       for (Block &block : region)
                         graphs.append(self.view(&block));
                     return graphs;
                   })
      .def("__repr__", [](const OpView &self) {
        return toPython("<" + describeNode(self.get()) + ">");
      });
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

static void defineValue(nb::module_ &module) {
  defineView<ValueView>(module, "Value")
      .def_prop_ro("name",
                   [](const ValueView &self) {
                     return toPython(getValueName(self.get()));
                   })
      .def_prop_ro(
          "type",
          [](const ValueView &self) { return print(self.get().getType()); })
      .def_prop_ro("dtype", getDType)
      .def_prop_ro("shape", getSizes)
      .def_prop_ro("constant", getConstant)
      .def_prop_ro("producer",
                   [](const ValueView &self) {
                     return self.view(self.get().getDefiningOp());
                   })
      .def("__repr__", [](const ValueView &self) {
        return nb::str("<{}: {}>")
            .format(toPython(quoteName(getValueName(self.get()))),
                    print(self.get().getType()));
      });
}

//===----------------------------------------------------------------------===//
// Graphs
//===----------------------------------------------------------------------===//

static nb::list getOps(const GraphView &self, bool withNested) {
  nb::list ops;
  self.get()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!op->hasTrait<OpTrait::IsTerminator>())
      ops.append(self.view(op));
    return withNested ? WalkResult::advance() : WalkResult::skip();
  });
  return ops;
}

void python::defineGraph(nb::module_ &module) {
  defineValue(module);
  defineOp(module);
  defineView<GraphView>(module, "Graph")
      .def_prop_ro("inputs",
                   [](const GraphView &self) {
                     return self.viewAll(self.get()->getArguments());
                   })
      .def_prop_ro("outputs",
                   [](const GraphView &self) {
                     return self.viewAll(self.get()->back().getOperands());
                   })
      .def_prop_ro("ops",
                   [](const GraphView &self) {
                     return getOps(self, /*withNested=*/false);
                   })
      .def("walk", [](const GraphView &self) {
        return getOps(self, /*withNested=*/true);
      });
}

nb::object python::getMainGraph(const SharedModel &model) {
  for (auto function : model->module->getOps<func::FuncOp>())
    if (!function.isExternal())
      return nb::cast(GraphView(model, &function.front()));
  throw nb::value_error("the module has no function");
}
