//===- Bindings.h - What the Python classes share ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_BINDINGS_PYTHON_BINDINGS_H
#define ONNX_IR_LIB_BINDINGS_PYTHON_BINDINGS_H

#include "Import/NodeRequest.h"
#include "Transforms/Edit/Editor.h"
#include "Transforms/Report/Report.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <nanobind/nanobind.h>

#include <mutex>

namespace mlir::onnx_ir {
class Replacement;
} // namespace mlir::onnx_ir

namespace mlir::onnx_ir::python {
namespace nb = nanobind;
struct Callbacks;

//===----------------------------------------------------------------------===//
// Models
//===----------------------------------------------------------------------===//

/// A module with its context, which views of its ops and weights keep alive.
struct Model : std::enable_shared_from_this<Model> {
  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<ModuleOp> module;
  OpCounts opsWhenLoaded;
  /// It lasts from the first edit to the next run of passes.
  std::unique_ptr<Editor> editor;

  /// A number for each part that has a view, until that part may be freed. It
  /// tells the part from a later one at the same address.
  DenseMap<const void *, uint64_t> serials;
  uint64_t numSerials = 0;

  /// What the running passes may call, and the match that is being rewritten.
  Callbacks *callbacks = nullptr;
  Replacement *replacement = nullptr;

  std::recursive_mutex mutex;
  /// How many calls hold the mutex. Python code can run inside any of them.
  unsigned numCalls = 0;
};
using SharedModel = std::shared_ptr<Model>;

/// Keeps other threads from a model for the length of one call.
class Access {
public:
  /// A call on the whole model, or an edit, cannot start inside another call.
  enum class Kind : uint8_t { Shared, Exclusive };

  Access(Model &model, Kind kind);
  Access(const Access &) = delete;
  ~Access();

private:
  Model &model;
};

struct ModelError : std::runtime_error {
  using runtime_error::runtime_error;
};

inline void check(llvm::Error error) {
  if (error)
    throw ModelError(toString(std::move(error)));
}
template <typename T>
T check(llvm::Expected<T> value) {
  check(value.takeError());
  return std::move(*value);
}

/// Throws `ValueError` where the module has none.
func::FuncOp getMainFunction(Model &model);

/// Runs `action` without the GIL. Its diagnostics become warnings, and one
/// exception. One that it has left in `pending` is thrown in their place.
void attempt(Model &model, function_ref<LogicalResult()> action,
             const std::exception_ptr *pending = nullptr);

//===----------------------------------------------------------------------===//
// Conversions
//===----------------------------------------------------------------------===//

/// A name may be any bytes, and `surrogateescape` keeps them.
nb::str toPython(StringRef text);
std::string toText(nb::handle text);

/// NumPy's name for an element type, or that of the `ml_dtypes` package.
std::string getDTypeName(Type elementType);
/// Takes such a name, or whatever else NumPy takes for a `dtype`.
Type toElementType(nb::handle dtype, MLIRContext *context);

/// A read-only NumPy array, which is a view wherever the layouts agree.
nb::object toArray(const TensorData &data, const SharedModel &model);
/// Copies a NumPy array.
TensorData toTensorData(nb::handle array, MLIRContext *context);

/// Takes a number, a formula or `None`.
Dim toSize(nb::handle size, MLIRContext *context);
Type toTensorType(nb::handle dtype, nb::handle shape, MLIRContext *context);

/// Takes a value of `model`, an array, plain numbers or `None`.
InputRequest toInput(nb::handle input, Model &model);
/// Reads a call such as `Conv(x, w, strides=[2, 2], _name="stem")`.
NodeRequest toRequest(nb::handle opType, const nb::args &inputs,
                      const nb::kwargs &keywords, Model &model);
/// Adds one keyword of such a call, which names an input or a config entry.
void addKeyword(NodeRequest &request, const std::string &name, nb::handle value,
                Model &model);

//===----------------------------------------------------------------------===//
// The parts of the module
//===----------------------------------------------------------------------===//

/// Defines `Graph`, `Op`, `Value` and `Builder`.
void defineGraph(nb::module_ &module);
nb::object getMainGraph(Model &model);

/// Defines the methods that run passes, which may call Python.
void definePasses(nb::class_<Model> &model);
/// Lets the passes in a new model's context do so.
void registerCallbacks(Model &model);

} // namespace mlir::onnx_ir::python

#endif // ONNX_IR_LIB_BINDINGS_PYTHON_BINDINGS_H
