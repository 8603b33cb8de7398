//===- Edits.cpp - The methods that change a graph ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Bindings/Python/Views.h"
#include "Import/NodeValues.h"
#include "Transforms/Steer/Steering.h"

#include <nanobind/stl/string.h>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::python;
using namespace nanobind::literals;
using llvm::Error;
using llvm::Expected;

/// All arguments have been read by now, so no Python code runs inside `change`.
static void edit(Model &model, function_ref<Error(Editor &)> change) {
  if (!model.editor)
    model.editor = check(Editor::create(getMainFunction(model)));
  check(model.editor->transact([&] { return change(*model.editor); }));
}

static func::FuncOp requireMainGraph(const GraphView &graph) {
  auto function = dyn_cast<func::FuncOp>(graph.get()->getParentOp());
  if (!function)
    throw ModelError("a subgraph's op decides its inputs and outputs");
  return function;
}

//===----------------------------------------------------------------------===//
// Building
//===----------------------------------------------------------------------===//

static Error build(Editor &editor, Block *graph, const NodeRequest &request,
                   Operation *&op) {
  Expected<OpBuilder> builder = editor.getBuilder(graph, request.getValues());
  if (!builder)
    return builder.takeError();
  if (Error error = request.build(*builder).moveInto(op))
    return error;
  return editor.complete(op);
}

static nb::object call(const OpFactory &self, nb::handle opType,
                       const nb::args &inputs, const nb::kwargs &keywords) {
  Model &model = *self.model;
  Access access(model, self.isForRewrite ? Access::Kind::Shared
                                         : Access::Kind::Exclusive);
  Block *graph = self.get();
  NodeRequest request = toRequest(opType, inputs, keywords, model);
  Operation *op = nullptr;
  if (self.isForRewrite)
    op = buildInRewrite(model, request);
  else
    edit(model,
         [&](Editor &editor) { return build(editor, graph, request, op); });
  if (op->getNumResults() == 1)
    return self.view(Value(op->getResult(0)));
  return nb::tuple(self.viewAll(ValueRange(op->getResults())));
}

static nb::object getOperator(nb::pointer_and_handle<OpFactory> self,
                              const nb::str &opType) {
  // Python and notebooks probe for such names.
  if (StringRef(toText(opType)).starts_with("_"))
    throw nb::attribute_error(opType.c_str());
  return nb::module_::import_("functools").attr("partial")(self.h, opType);
}

//===----------------------------------------------------------------------===//
// Ops and values
//===----------------------------------------------------------------------===//

static void change(Model &model, Operation *op, const NodeRequest &request) {
  edit(model, [&](Editor &editor) -> Error {
    Expected<OpBuilder> builder = editor.getBuilder(op->getBlock(), {});
    if (!builder)
      return builder.takeError();
    builder->setInsertionPoint(op);
    Expected<Operation *> draft = request.draft(*builder, op);
    if (!draft)
      return draft.takeError();
    return editor.change(op, OwningOpRef<Operation *>(*draft).get());
  });
}

static void setConfig(const OpView &self, const nb::kwargs &entries) {
  NodeRequest request = check(NodeRequest::get(self.get()));
  for (auto [name, value] : entries)
    addKeyword(request, toText(name), value, *self.model);
  change(*self.model, self.get(), request);
}

static void setInput(const OpView &self, int64_t position, nb::handle input) {
  NodeRequest request = check(NodeRequest::get(self.get()));
  // A variadic op may grow by one input.
  size_t end = getNodeInputs(self.get()).size() + 1;
  if (request.signature)
    end = std::max(end, request.signature->inputs.size());
  if (static_cast<size_t>(position) >= end)
    throw nb::index_error(
        (describeNode(self.get()) + " has no input " + std::to_string(position))
            .c_str());
  request.inputs[position] = toInput(input, *self.model);
  change(*self.model, self.get(), request);
}

static void replace(const GraphView &self, const ValueView &old,
                    nb::handle substitute) {
  Model &model = *self.model;
  self.get();
  Value from = old.getIn(model);
  InputRequest to = toInput(substitute, model);
  if (!to.value && !to.data)
    throw nb::type_error("a value cannot be replaced by None");
  edit(model, [&](Editor &editor) -> Error {
    if (to.value)
      return editor.replace(from, to.value);
    Expected<NodeRequest> request = NodeRequest::getConstant(to, from);
    if (!request)
      return request.takeError();
    Operation *constant = nullptr;
    if (Error error = build(editor, from.getParentBlock(), *request, constant))
      return error;
    return editor.replace(from, constant->getResult(0));
  });
}

static void endViews(Model &model, Operation *op) {
  model.serials.erase(op);
  for (Value result : op->getResults())
    model.serials.erase(getAddress(result));
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      model.serials.erase(&block);
      for (Value argument : block.getArguments())
        model.serials.erase(getAddress(argument));
    }
  }
}

static void erase(const GraphView &self, const nb::args &items) {
  Model &model = *self.model;
  self.get();
  SmallVector<Operation *> ops;
  for (nb::handle item : items) {
    if (nb::isinstance<OpView>(item)) {
      ops.push_back(nb::cast<const OpView &>(item).getIn(model));
      continue;
    }
    if (!nb::isinstance<ValueView>(item))
      throw nb::type_error("only an Op or a Value can be erased");
    Value value = nb::cast<const ValueView &>(item).getIn(model);
    if (!ops.emplace_back(value.getDefiningOp()))
      throw ModelError(describeValue(value) +
                       " is an input, which remove_input removes");
  }
  edit(model, [&](Editor &editor) {
    return editor.erase(ops, [&](Operation *op) { endViews(model, op); });
  });
}

static void renameValue(const ValueView &self, nb::handle name) {
  Value value = self.get();
  std::string text = toText(name);
  edit(*self.model, [&](Editor &editor) { return editor.rename(value, text); });
}

static void renameOp(const OpView &self, nb::handle name) {
  Operation *op = self.get();
  std::string text = toText(name);
  edit(*self.model, [&](Editor &editor) {
    editor.rename(op, text);
    return Error::success();
  });
}

//===----------------------------------------------------------------------===//
// Inputs and outputs
//===----------------------------------------------------------------------===//

static nb::object addInput(const GraphView &self, nb::handle name,
                           nb::handle dtype, nb::handle shape) {
  func::FuncOp function = requireMainGraph(self);
  std::string text = toText(name);
  Type type = toTensorType(dtype, shape, function.getContext());
  edit(*self.model,
       [&](Editor &editor) { return editor.addInput(text, type); });
  return self.view(Value(function.getArguments().back()));
}

static void removeInput(const GraphView &self, const ValueView &input) {
  requireMainGraph(self);
  Value value = input.getIn(*self.model);
  edit(*self.model, [&](Editor &editor) { return editor.removeInput(value); });
  self.model->serials.erase(getAddress(value));
}

static void addOutput(const GraphView &self, const ValueView &output,
                      nb::handle name) {
  requireMainGraph(self);
  Value value = output.getIn(*self.model);
  std::string text = name.is_none() ? "" : toText(name);
  edit(*self.model,
       [&](Editor &editor) { return editor.addOutput(value, text); });
}

static unsigned findOutput(const GraphView &self, nb::handle output) {
  func::FuncOp function = requireMainGraph(self);
  if (nb::isinstance<ValueView>(output)) {
    Value value = nb::cast<const ValueView &>(output).getIn(*self.model);
    for (OpOperand &use : function.front().back().getOpOperands())
      if (use.get() == value)
        return use.getOperandNumber();
    throw ModelError(describeValue(value) + " is no output");
  }
  std::string name = toText(output);
  for (unsigned index : llvm::seq(function.getNumResults()))
    if (getOutputName(function, index) == name)
      return index;
  throw ModelError("no output is called " + quoteName(name));
}

static void removeOutput(const GraphView &self, nb::handle output) {
  unsigned index = findOutput(self, output);
  edit(*self.model, [&](Editor &editor) {
    editor.removeOutput(index);
    return Error::success();
  });
}

void python::defineEdits(nb::module_ &module, nb::class_<GraphView> &graph,
                         nb::class_<OpView> &op, nb::class_<ValueView> &value) {
  nb::class_<OpFactory>(module, "Builder")
      .def("__call__", call)
      .def("__getattr__", getOperator);
  value.def_prop_rw("name", reading([](const ValueView &self) {
                      return toPython(getValueName(self.get()));
                    }),
                    editing(renameValue));
  op.def_prop_rw("name", reading([](const OpView &self) {
                   return toPython(getNodeName(self.get()->getLoc()));
                 }),
                 editing(renameOp))
      .def("set_config", editing(setConfig))
      .def("set_input", editing(setInput), "position"_a, "value"_a.none());
  graph
      .def_prop_ro("build", reading([](const GraphView &self) {
                     return OpFactory(*self.model, self.get(),
                                      /*isForRewrite=*/false);
                   }))
      .def("replace", editing(replace), "old"_a, "new"_a)
      .def("erase", editing(erase))
      .def("add_input", editing(addInput), "name"_a, "dtype"_a,
           "shape"_a.none())
      .def("remove_input", editing(removeInput), "value"_a)
      .def("add_output", editing(addOutput), "value"_a, "name"_a = nb::none())
      .def("remove_output", editing(removeOutput), "output"_a);
}
