//===- Graph.cpp - Views of graphs, ops and values ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bindings/Python/Views.h"
#include "Dialect/UnknownName.h"
#include "Transforms/Steer/Steering.h"
#include "onnx-ir/Conversion/Interface.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/SizeFacts.h"
#include "onnx-ir/Transforms/Replacement.h"

#include <nanobind/stl/string.h>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::python;
using namespace nanobind::literals;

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

static nb::class_<OpView> defineOp(nb::module_ &module) {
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

/// The names of an operator's inputs and config entries, or `None` for a custom
/// one.
static nb::object getFields(nb::handle domain, nb::handle opType) {
  const OpSignature *signature =
      check(NodeRequest::get(toText(domain), toText(opType))).signature;
  if (!signature)
    return nb::none();
  auto getName = [](const Field &field) { return toPython(field.name); };
  return nb::make_tuple(toList(signature->inputs, getName),
                        toList(signature->config, getName));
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

static bool isTerminator(Operation *op) {
  return op->hasTrait<OpTrait::IsTerminator>();
}

static nb::list getUsers(const ValueView &self) {
  llvm::SmallSetVector<Operation *, 4> users;
  users.insert_range(self.get().getUsers());
  users.remove_if(isTerminator);
  return self.viewAll(users);
}

static nb::class_<ValueView> defineValue(nb::module_ &module) {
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

//===----------------------------------------------------------------------===//
// Graphs
//===----------------------------------------------------------------------===//

static nb::list getOps(const GraphView &self, bool withNested) {
  SmallVector<Operation *> ops;
  self.get()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (!isTerminator(op))
      ops.push_back(op);
    return withNested ? WalkResult::advance() : WalkResult::skip();
  });
  return self.viewAll(ops);
}

static SmallVector<StringRef> getOutputNames(Block *graph) {
  auto function = dyn_cast<func::FuncOp>(graph->getParentOp());
  SmallVector<StringRef> names;
  for (auto [index, value] : llvm::enumerate(graph->back().getOperands())) {
    names.push_back(getValueName(value));
    if (function && index < function.getNumResults())
      for (StringRef key : {attr::kName, lowered::kName})
        if (auto name = function.getResultAttrOfType<StringAttr>(index, key))
          names.back() = name.getValue();
  }
  return names;
}

static nb::object findValue(const GraphView &self, nb::handle wanted) {
  std::string name = toText(wanted);
  Block *graph = self.get();
  SmallVector<StringRef> names = getOutputNames(graph);
  SmallVector<Value> values(graph->back().getOperands());
  llvm::append_range(values, graph->getArguments());
  for (Operation &op : *graph)
    llvm::append_range(values, op.getResults());
  for (Value value : llvm::drop_begin(values, names.size()))
    names.push_back(getValueName(value));
  const auto *found = llvm::find(names, name);
  if (found == names.end() || name.empty())
    throw nb::key_error(describeUnknownName("value", name, names).c_str());
  return self.view(values[found - names.begin()]);
}

/// The recorded facts are behind while ops are being built.
static DimFacts getFacts(const GraphView &self) {
  Region *region = self.get()->getParent();
  const Model &model = *self.model;
  if (model.replacement)
    return model.replacement->rewriter.getAnalysis().getFacts(region);
  const DimFacts *live = model.editor && !model.callbacks
                             ? model.editor->getFacts(region)
                             : nullptr;
  return live ? *live : getRecordedFacts(*region);
}

static bool isEqual(const GraphView &self, nb::handle lhs, nb::handle rhs) {
  MLIRContext *context = &self.model->context;
  auto isShape = [](nb::handle sizes) {
    return nb::isinstance<nb::tuple>(sizes) || nb::isinstance<nb::list>(sizes);
  };
  auto toShape = [&](nb::handle sizes) {
    Shape shape;
    for (nb::handle size :
         isShape(sizes) ? nb::tuple(sizes) : nb::make_tuple(sizes))
      shape.push_back(toSize(size, context));
    return shape;
  };
  Shape left = toShape(lhs), right = toShape(rhs);
  DimFacts facts = getFacts(self);
  return isShape(lhs) == isShape(rhs) &&
         llvm::equal(left, right,
                     [&](Dim a, Dim b) { return facts.isEqual(a, b) == true; });
}

static bool isAtMost(const GraphView &self, nb::handle lhs, nb::handle rhs) {
  MLIRContext *context = &self.model->context;
  Dim left = toSize(lhs, context), right = toSize(rhs, context);
  return getFacts(self).isLessOrEqual(left, right) == true;
}

void python::defineGraph(nb::module_ &module) {
  nb::class_<ValueView> value = defineValue(module);
  nb::class_<OpView> op = defineOp(module);
  nb::class_<GraphView> graph = defineView<GraphView>(module, "Graph");
  graph
      .def_prop_ro("inputs", reading([](const GraphView &self) {
                     return self.viewAll(
                         ValueRange(self.get()->getArguments()));
                   }))
      .def_prop_ro("outputs", reading([](const GraphView &self) {
                     return self.viewAll(self.get()->back().getOperands());
                   }))
      .def_prop_ro("output_names", reading([](const GraphView &self) {
                     return toList(getOutputNames(self.get()), toPython);
                   }))
      .def_prop_ro("ops", reading([](const GraphView &self) {
                     return getOps(self, /*withNested=*/false);
                   }))
      .def("walk", reading([](const GraphView &self) {
             return getOps(self, /*withNested=*/true);
           }))
      .def("value", reading(findValue), "name"_a)
      .def("is_equal", reading(isEqual), "a"_a.none(), "b"_a.none())
      .def("is_at_most", reading(isAtMost), "a"_a.none(), "b"_a.none());
  defineEdits(module, graph, op, value);
  module.def("get_fields", getFields, "domain"_a, "op_type"_a);
}

nb::object python::getMainGraph(Model &model) {
  Access access(model, Access::Kind::Exclusive);
  return nb::cast(GraphView(model, &getMainFunction(model).front()));
}
