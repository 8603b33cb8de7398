//===- Views.h - Handles that outlive what they name ------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_BINDINGS_PYTHON_VIEWS_H
#define ONNX_IR_LIB_BINDINGS_PYTHON_VIEWS_H

#include "Bindings/Python/Bindings.h"

namespace mlir::onnx_ir::python {

inline const void *getAddress(const void *part) { return part; }
inline const void *getAddress(Value value) { return value.getImpl(); }

/// A part of a model, until that is erased or passes run.
template <typename Part>
class View {
public:
  View(Model &model, Part part) : model(model.shared_from_this()), part(part) {
    serial = model.serials.try_emplace(getAddress(part), ++model.numSerials)
                 .first->second;
  }

  bool isValid() const {
    return model->serials.lookup(getAddress(part)) == serial;
  }
  Part get() const {
    if (!isValid())
      throw std::runtime_error(
          "this has been erased, or passes have run since it was looked up");
    return part;
  }
  /// The same, for an argument of a call on `owner`.
  Part getIn(const Model &owner) const {
    if (&owner != model.get())
      throw nb::value_error("an argument belongs to another model");
    return get();
  }

  /// Gives `None` for a null.
  template <typename Other>
  nb::object view(Other other) const {
    return other ? nb::cast(View<Other>(*model, other)) : nb::none();
  }
  template <typename Range>
  nb::list viewAll(const Range &others) const {
    nb::list views;
    for (auto other : others)
      views.append(view(other));
    return views;
  }

  bool isSameAs(const View &other) const {
    return model == other.model && serial == other.serial;
  }
  size_t hash() const { return serial; }

  SharedModel model;

private:
  Part part;
  uint64_t serial;
};
using GraphView = View<Block *>;
using OpView = View<Operation *>;
using ValueView = View<Value>;

/// Builds ops in a graph, or for the match of a rewrite.
struct OpFactory : GraphView {
  OpFactory(Model &model, Block *graph, bool isForRewrite)
      : GraphView(model, graph), isForRewrite(isForRewrite) {}

  bool isForRewrite;
};

/// Each wraps a method of a view, so that it holds its model while it runs.
template <Access::Kind kind, typename Result, typename Self, typename... Args>
auto holding(Result (*method)(const Self &, Args...)) {
  return [method](const Self &self, Args... args) {
    Access access(*self.model, kind);
    return method(self, args...);
  };
}
template <typename Method>
auto reading(Method method) {
  return holding<Access::Kind::Shared>(+method);
}
template <typename Method>
auto editing(Method method) {
  return holding<Access::Kind::Exclusive>(+method);
}

template <typename Range, typename Convert>
nb::object toList(Range &&range, Convert convert) {
  nb::list list;
  for (auto item : range)
    list.append(convert(item));
  return list;
}

inline bool isTerminator(Operation *op) {
  return op->hasTrait<OpTrait::IsTerminator>();
}

template <typename ViewT>
nb::class_<ViewT> defineView(nb::module_ &module, const char *name) {
  return nb::class_<ViewT>(module, name)
      .def("__eq__", &ViewT::isSameAs, nb::is_operator())
      .def("__hash__", &ViewT::hash);
}

/// Each defines a class with the methods that only read.
nb::class_<OpView> defineOp(nb::module_ &module);
nb::class_<ValueView> defineValue(nb::module_ &module);

/// Adds `Builder`, and the methods that change a model.
void defineEdits(nb::module_ &module, nb::class_<GraphView> &graph,
                 nb::class_<OpView> &op, nb::class_<ValueView> &value);

/// Builds an op of the replacement that `model` is in the middle of.
Operation *buildInRewrite(Model &model, NodeRequest request);

} // namespace mlir::onnx_ir::python

#endif // ONNX_IR_LIB_BINDINGS_PYTHON_VIEWS_H
