//===- Graph.cpp - Views of graphs ----------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bindings/Python/Views.h"
#include "Dialect/UnknownName.h"
#include "onnx-ir/Conversion/Interface.h"
#include "onnx-ir/Dialect/SizeFacts.h"
#include "onnx-ir/Transforms/Replacement.h"

#include <nanobind/stl/string.h>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::python;
using namespace nanobind::literals;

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
