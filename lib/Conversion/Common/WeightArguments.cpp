//===- WeightArguments.cpp - Weights that the caller gives ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/WeightArguments.h"

#include "Conversion/Common/Safetensors.h"
#include "Dialect/WeightFiles.h"
#include "Support/BulkStream.h"
#include "Support/Content.h"
#include "Support/OutputFile.h"
#include "onnx-ir/Conversion/Boundary.h"
#include "onnx-ir/Conversion/Interface.h"
#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Dialect/Names.h"

#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace {
/// Turns the large constants of lowered functions into arguments, and stores
/// their values in one file.
class WeightArguments {
public:
  explicit WeightArguments(uint64_t minBytes) : minBytes(minBytes) {}

  /// Appends an argument to `function` for each resource of at least
  /// `minBytes`. Their names and signs are those in `graph`, its origin.
  void extract(func::FuncOp graph, func::FuncOp function);

  /// Writes all that were extracted as a safetensors file, with no copy.
  LogicalResult write(StringRef path, Location loc) const;

private:
  /// Describes `resource`, whose value in the graph is `origin`, if any.
  const StoredTensor &add(DenseResourceElementsAttr resource, Value origin);

  uint64_t minBytes;
  std::vector<StoredTensor> weights;
  llvm::StringSet<> names = {kSafetensorsMetadata};
};
} // namespace

/// The constant op of a backend need not be registered.
static DenseResourceElementsAttr getResource(Operation *op) {
  if (op->getNumOperands() != 0 || op->getNumResults() != 1)
    return nullptr;
  return op->getAttrOfType<DenseResourceElementsAttr>("value");
}

const StoredTensor &WeightArguments::add(DenseResourceElementsAttr resource,
                                         Value origin) {
  auto type = cast<RankedTensorType>(resource.getType());
  StringRef stem;
  if (origin) {
    stem = getValueName(origin);
    // Elements below 8 bits have become bytes.
    Type original = cast<ShapedType>(origin.getType()).getElementType();
    type = type.clone(
        getLoweredType(original) == getLoweredType(type.getElementType())
            ? original
            : IntegerType::get(type.getContext(), 8, IntegerType::Unsigned));
  }
  if (stem.empty())
    stem = resource.getRawHandle().getKey();

  std::string name =
      llvm::json::isUTF8(stem) ? stem.str() : llvm::json::fixUTF8(stem);
  while (!names.insert(name).second)
    name += "_" + std::to_string(weights.size());
  return weights.emplace_back(StoredTensor{name, type, resource.getData()});
}

void WeightArguments::extract(func::FuncOp graph, func::FuncOp function) {
  DenseMap<const void *, Value> origins;
  graph.walk([&](Operation *op) {
    if (DenseResourceElementsAttr resource = getResource(op))
      origins.try_emplace(resource.getRawHandle().getResource(),
                          op->getResult(0));
  });
  SmallVector<DictionaryAttr> attributes;
  function.getAllArgAttrs(attributes);
  for (DictionaryAttr input : attributes)
    if (auto name = input ? input.getAs<StringAttr>(lowered::kName) : nullptr)
      names.insert(name.getValue());

  Builder b(function.getContext());
  Block &entry = function.front();
  DenseMap<Attribute, Value> arguments;
  function.walk([&](Operation *op) {
    DenseResourceElementsAttr resource = getResource(op);
    // The subgraphs of ops that stay keep their own constants.
    if (!resource || resource.getData().size() < minBytes ||
        isa_and_present<OnnxIRDialect>(op->getDialect()))
      return;
    Value &argument = arguments[resource];
    if (!argument) {
      const StoredTensor &weight =
          add(resource, origins.lookup(resource.getRawHandle().getResource()));
      argument = entry.addArgument(resource.getType(), op->getLoc());
      attributes.push_back(b.getDictionaryAttr(
          {{lowered::kName, b.getStringAttr(weight.name)},
           {lowered::kElementType, TypeAttr::get(weight.type.getElementType())},
           {lowered::kWeight, b.getUnitAttr()}}));
    }
    op->getResult(0).replaceAllUsesWith(argument);
    op->erase();
  });
  function.setFunctionType(
      b.getFunctionType(entry.getArgumentTypes(), function.getResultTypes()));
  function.setAllArgAttrs(attributes);
}

LogicalResult WeightArguments::write(StringRef path, Location loc) const {
  WeightFiles &files = WeightFiles::get(loc.getContext());
  if (files.holds(path, WeightFiles::Role::Input) ||
      files.holds(path, WeightFiles::Role::Data))
    return emitError(loc) << "the weights file would replace "
                          << quoteName(path)
                          << ", which the model needs; choose another";
  if (llvm::Error error = files.reserveOutput(path))
    return emitError(loc, toString(std::move(error)));
  if (llvm::Error error = checkExtension(path, Content::Weights))
    return emitError(loc, toString(std::move(error)));
  llvm::Expected<std::unique_ptr<OutputFile>> file =
      OutputFile::create(path, files.getOutputPermissions());
  if (!file)
    return emitError(loc, toString(file.takeError()));
  BulkStream os((*file)->getStream());
  writeSafetensors(weights, os);
  os.flush();
  if (llvm::Error error = (*file)->commit())
    return emitError(loc, toString(std::move(error)));
  return success();
}

LogicalResult onnx_ir::moveWeightsToFile(MutableArrayRef<LoweredGraph> all,
                                         StringRef path, uint64_t minBytes,
                                         Location loc) {
  WeightArguments weights(minBytes);
  for (auto &[graph, function] : all)
    weights.extract(graph, *function);
  return weights.write(path, loc);
}
