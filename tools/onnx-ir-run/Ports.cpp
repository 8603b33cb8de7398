//===- Ports.cpp - Binds files to the inputs of a model -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-run/Ports.h"
#include "driver/Diagnostics.h"
#include "onnx-ir-run/TensorFile.h"

#include "Conversion/Common/Safetensors.h"
#include "Import/Errors.h"
#include "onnx-ir/Dialect/Names.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::runner;
using codegen::Port;

namespace {
class Binder {
public:
  Binder(MLIRContext *context, ArrayRef<Port> inputs)
      : context(context), inputs(inputs) {
    for (const Port &port : inputs)
      if (!port.name.empty())
        byName.try_emplace(port.name, &port);
    // ONNX's test data leave out the inputs that have defaults.
    for (bool hasDefault : {false, true})
      for (const Port &port : inputs)
        if ((port.defaultValue || port.isWeight) == hasDefault)
          byPosition.push_back(&port);
  }

  llvm::Error bind(StringRef file, size_t position);
  llvm::Error bindWeights(StringRef path);
  llvm::Expected<TensorData> getValue(const Port &port) const;

private:
  std::string listInputs() const;

  MLIRContext *context;
  ArrayRef<Port> inputs;
  SmallVector<const Port *> byPosition;
  DenseMap<StringRef, const Port *> byName;
  DenseMap<const Port *, TensorData> values;
};
} // namespace

std::string Binder::listInputs() const {
  SmallVector<std::string> names;
  for (const Port &port : inputs)
    if (!port.isWeight && !port.name.empty())
      names.push_back(quoteName(port.name));
  return names.empty() ? "the model names none"
                       : "the model takes " + llvm::join(names, ", ");
}

llvm::Error Binder::bind(StringRef file, size_t position) {
  auto [prefix, path] = file.split('=');
  const Port *named = path.empty() ? nullptr : byName.lookup(prefix);
  if (!named && !path.empty() && !llvm::sys::fs::exists(file))
    return makeError("no input is called {0}; {1}", quoteName(prefix),
                     listInputs());
  const Port *port = named;
  if (!port && position < inputs.size())
    port = byPosition[position];

  llvm::Expected<NamedTensor> tensor =
      readTensorFile(named ? path : file, context,
                     port ? port->type.getElementType() : Type());
  if (!tensor)
    return tensor.takeError();
  if (!named)
    port = byName.lookup_or(tensor->name, port);
  if (!port)
    return makeError("it names no input, and is number {0} for a model that "
                     "takes {1}",
                     position + 1, inputs.size());
  if (!values.try_emplace(port, tensor->data).second)
    return makeError("{0} is given twice", port->description);
  return port->checkType(tensor->data.getType());
}

/// Binds each weight that has no value yet. `path` may be empty.
llvm::Error Binder::bindWeights(StringRef path) {
  auto unbound = llvm::make_filter_range(inputs, [&](const Port &port) {
    return port.isWeight && !values.contains(&port);
  });
  if (path.empty())
    return unbound.empty() ? llvm::Error::success()
                           : makeError("the weights are arguments; name their "
                                       "file with --weights-file");
  llvm::Expected<SafetensorsFile> file = SafetensorsFile::open(path, context);
  if (!file)
    return file.takeError();
  for (const Port &port : unbound) {
    llvm::Expected<TensorData> value = file->get(port.name, port.type);
    if (!value)
      return value.takeError();
    values.try_emplace(&port, *value);
  }
  return llvm::Error::success();
}

llvm::Expected<TensorData> Binder::getValue(const Port &port) const {
  if (auto given = values.find(&port); given != values.end())
    return given->second;
  if (!port.defaultValue)
    return makeError("{0} ({1}) is missing; name its file with --input",
                     port.description, port.type);
  return port.getDefault();
}

FailureOr<SmallVector<TensorData>>
runner::bindInputs(ModuleOp module, ArrayRef<Port> inputs,
                   ArrayRef<std::string> files, StringRef weightsFile) {
  Binder binder(module.getContext(), inputs);
  for (auto [position, file] : llvm::enumerate(files))
    if (llvm::Error error = binder.bind(file, position))
      return driver::reportError(file, toString(std::move(error)));
  if (llvm::Error error = binder.bindWeights(weightsFile))
    return driver::reportError(weightsFile, toString(std::move(error)));

  SmallVector<TensorData> values;
  for (const Port &port : inputs) {
    if (llvm::Expected<TensorData> value = binder.getValue(port))
      values.push_back(*value);
    else
      emitError(UnknownLoc::get(module.getContext()),
                toString(value.takeError()));
  }
  if (values.size() != inputs.size())
    return failure();
  return values;
}
