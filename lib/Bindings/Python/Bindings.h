//===- Bindings.h - What the Python classes share ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_BINDINGS_PYTHON_BINDINGS_H
#define ONNX_IR_LIB_BINDINGS_PYTHON_BINDINGS_H

#include "onnx-ir/Dialect/TensorData.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <nanobind/nanobind.h>

namespace mlir::onnx_ir::python {
namespace nb = nanobind;

/// A module with its context, which views of its ops and weights keep alive.
struct Model {
  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<ModuleOp> module;
  /// Counts the runs of passes, each of which may free any op.
  uint64_t generation = 0;
};
using SharedModel = std::shared_ptr<Model>;

/// A name may be any bytes, and `surrogateescape` keeps them.
nb::str toPython(StringRef text);

/// NumPy's name for an element type, or that of the `ml_dtypes` package.
std::string getDTypeName(Type elementType);

/// A read-only NumPy array, which is a view wherever the layouts agree.
nb::object toArray(const TensorData &data, const SharedModel &model);

/// Defines `Graph`, `Op` and `Value`.
void defineGraph(nb::module_ &module);
nb::object getMainGraph(const SharedModel &model);

} // namespace mlir::onnx_ir::python

#endif // ONNX_IR_LIB_BINDINGS_PYTHON_BINDINGS_H
