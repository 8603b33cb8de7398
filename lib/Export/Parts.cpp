//===- Parts.cpp - A model for each part ----------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Export/Parts.h"

#include "Dialect/Annotations.h"
#include "Dialect/Parts.h"
#include "Dialect/WeightFiles.h"
#include "Export/ModelBuilder.h"
#include "Export/NameTable.h"
#include "Export/SizeChecks.h"
#include "Support/Content.h"
#include "Support/OutputFile.h"
#include "Transforms/Lowered.h"
#include "Transforms/Partition/Calls.h"
#include "Transforms/Partition/OpenParts.h"
#include "Transforms/Report/Json.h"
#include "Transforms/Report/ModelView.h"
#include "Transforms/Steer/Steering.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Transforms/Partition.h"

#include "mlir/IR/IRMapping.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::onnx_ir;
namespace json = llvm::json;

/// The domain of the local functions that stand for parts in subgraphs.
static constexpr StringLiteral kDomain = "onnx_ir.parts";

//===----------------------------------------------------------------------===//
// Steps
//===----------------------------------------------------------------------===//

/// Has a step compute each output, but for an input under its own name.
static void separateOutputs(func::FuncOp main) {
  Operation *yield = main.front().getTerminator();
  OpBuilder builder(yield);
  DenseSet<Value> taken;
  for (OpOperand &output : yield->getOpOperands()) {
    Value value = output.get();
    bool isOwn = isa<BlockArgument>(value)
                     ? getValueName(value) ==
                           getOutputName(main, output.getOperandNumber())
                     : !value.getDefiningOp<ConstantOp>();
    if (!isOwn || !taken.insert(value).second)
      output.set(IdentityOp::create(builder, builder.getUnknownLoc(), value, {},
                                    value.getType()));
  }
}

/// Leaves nothing in the main graph but calls, of parts and of the host's
/// steps.
static FailureOr<func::FuncOp> splitIntoSteps(ModuleOp module) {
  OpenParts open(module);
  func::FuncOp main = findMainGraph(module).value_or(nullptr);
  if (!main)
    return failure();
  if (!isGraph(main) || main->hasAttr(attr::kPart))
    return emitError(
        main.getLoc(),
        "cannot export parts: expected a host that ends in onnx_ir.yield");
  FailureOr<ShapeAnalysis> analysis = ShapeAnalysis::run(main);
  if (failed(analysis))
    return failure();
  analysis->updateTypes();
  if (needsSizeChecks(main))
    addSizeChecks(main, *analysis, /*trustsOps=*/false);
  separateOutputs(main);

  open.addGroup(main, "host");
  SmallVector<Operation *> run;
  unsigned number = 0;
  for (Operation &op : main.front()) {
    if (!isa<PartOp, YieldOp, ConstantOp>(op))
      run.push_back(&op);
    else if (!isa<ConstantOp>(op) && !run.empty())
      wrapInPart(std::exchange(run, {}), &op, "host_" + llvm::utostr(number++),
                 "host");
  }
  return main;
}

//===----------------------------------------------------------------------===//
// Files
//===----------------------------------------------------------------------===//

namespace {
class PartsWriter {
public:
  PartsWriter(ModuleOp module, func::FuncOp main, StringRef path,
              const ExportOptions &options)
      : module(module), main(main), symbols(module), path(path),
        options(options) {}

  /// Writes the models, and gives what the JSON file says.
  FailureOr<json::Object> write();

private:
  StringRef addValue(Value value, StringRef wanted);
  FailureOr<json::Object> writeStep(func::CallOp call);
  FailureOr<json::Array> writeNestedParts(func::FuncOp step);
  FailureOr<json::Object> writeModel(func::FuncOp function);

  ModuleOp module;
  func::FuncOp main;
  SymbolTable symbols;
  StringRef path;
  const ExportOptions &options;
  /// The values that pass between the steps.
  NameTable table;
  llvm::MapVector<Value, StringRef> names;
};
} // namespace

StringRef PartsWriter::addValue(Value value, StringRef wanted) {
  StringRef &name = names[value];
  if (name.empty())
    name = table.claim(*textToJson(wanted).getAsString(), "value");
  return name;
}

FailureOr<json::Object> PartsWriter::writeModel(func::FuncOp function) {
  Location loc = function.getLoc();
  StringRef name = function.getName();
  if (!llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; }))
    return emitError(loc) << "cannot name a file after the part "
                          << quoteName(name);
  SmallString<128> file(path);
  llvm::sys::path::replace_extension(file, name + ".onnx");
  if (WeightFiles::get(loc.getContext()).holds(file, WeightFiles::Role::Input))
    return emitError(loc) << "a part would replace " << quoteName(file)
                          << ", which is the input";

  OwningOpRef<ModuleOp> model = ModuleOp::create(module.getLoc());
  model.get()->setAttrs(module->getAttrDictionary());
  func::FuncOp graph = function.clone();
  model->push_back(graph);
  auto group = cast<StringAttr>(graph->removeAttr(attr::kPart));
  graph->setAttr(attr::kDetached, UnitAttr::get(loc.getContext()));
  for (StringRef key : {attr::kCompleted, attr::kUnprovenTypes})
    if (Attribute value = main->getAttr(key))
      graph->setAttr(key, value);
  passOnAnnotations(&main.front().back(), &graph.front().back());
  if (failed(exportModel(*model, file, options)))
    return failure();
  return json::Object{{"name", name.str()},
                      {"group", textToJson(group.getValue())},
                      {"file", textToJson(llvm::sys::path::filename(file))}};
}

/// No chain of models can run a part in a branch or a body. So the step has it
/// as a local function too, which a runtime may replace.
FailureOr<json::Array> PartsWriter::writeNestedParts(func::FuncOp step) {
  json::Array parts;
  WalkResult walk = step.walk([&](func::CallOp call) {
    auto part = symbols.lookup<func::FuncOp>(call.getCallee());
    // The exporter refuses a call of any other function.
    if (!part || !part->hasAttr(attr::kPart) || part == step)
      return WalkResult::advance();
    FailureOr<json::Object> entry = writeModel(part);
    if (failed(entry))
      return WalkResult::interrupt();
    parts.push_back(std::move(*entry));

    OpBuilder builder(call);
    auto local = onnx_ir::CallOp::create(
        builder, call.getLoc(), call.getResultTypes(), call.getOperands(),
        kDomain, part.getName(), /*overload=*/nullptr, /*config=*/nullptr,
        /*omitted_inputs=*/nullptr);
    IRMapping mapping;
    part.getBody().cloneInto(&local.getBody(), mapping);
    call.replaceAllUsesWith(local);
    call.erase();
    return WalkResult::advance();
  });
  if (walk.wasInterrupted())
    return failure();
  return parts;
}

FailureOr<json::Object> PartsWriter::writeStep(func::CallOp call) {
  auto step = symbols.lookup<func::FuncOp>(call.getCallee());
  Builder builder(call);
  auto namePorts = [&](ValueRange values, json::Array &list) {
    return llvm::map_to_vector(values, [&](Value value) {
      StringRef name = addValue(value, getValueName(value));
      list.push_back(name.str());
      NamedAttrList attributes;
      attributes.set(attr::kName, builder.getStringAttr(name));
      if (auto input = dyn_cast<BlockArgument>(value))
        if (Attribute given =
                main.getArgAttr(input.getArgNumber(), attr::kDefault))
          attributes.set(attr::kDefault, given);
      return attributes.getDictionary(builder.getContext());
    });
  };
  json::Array inputs, outputs;
  step.setAllArgAttrs(namePorts(call.getOperands(), inputs));
  step.setAllResultAttrs(namePorts(call.getResults(), outputs));
  for (Value operand : call.getOperands())
    if (!ModelBuilder::canWrite(operand.getType()))
      return emitError(call.getLoc())
             << "cannot export " << quoteName(step.getName())
             << ", since the type of its input "
             << quoteName(names.lookup(operand)) << " is not known";

  FailureOr<json::Array> nested = writeNestedParts(step);
  if (failed(nested))
    return failure();
  FailureOr<json::Object> entry = writeModel(step);
  if (failed(entry))
    return failure();
  (*entry)["inputs"] = std::move(inputs);
  (*entry)["outputs"] = std::move(outputs);
  if (!nested->empty())
    (*entry)["parts"] = std::move(*nested);
  return entry;
}

FailureOr<json::Object> PartsWriter::write() {
  json::Array inputs, optional, outputs, steps;
  for (BlockArgument input : main.getArguments()) {
    inputs.push_back(addValue(input, getValueName(input)).str());
    if (main.getArgAttr(input.getArgNumber(), attr::kDefault))
      optional.push_back(inputs.back());
  }
  for (auto [index, value] : llvm::enumerate(main.front().back().getOperands()))
    outputs.push_back(addValue(value, getOutputName(main, index)).str());
  for (auto call : main.front().getOps<func::CallOp>()) {
    if (!symbols.lookup(call.getCallee())->hasAttr(attr::kPart))
      return emitError(call.getLoc())
             << "cannot export a call of " << quoteName(call.getCallee());
    FailureOr<json::Object> step = writeStep(call);
    if (failed(step))
      return failure();
    steps.push_back(std::move(*step));
  }
  json::Object types;
  for (auto [value, name] : names)
    types[name.str()] = textToJson(describeType(value.getType()));
  return json::Object{{"inputs", std::move(inputs)},
                      {"optional_inputs", std::move(optional)},
                      {"outputs", std::move(outputs)},
                      {"steps", std::move(steps)},
                      {"types", std::move(types)}};
}

LogicalResult onnx_ir::exportParts(ModuleOp module, StringRef path,
                                   const ExportOptions &options) {
  auto report = [&](llvm::Error error) -> LogicalResult {
    return error ? emitError(module.getLoc(), toString(std::move(error)))
                 : success();
  };
  if (isLowered(module) || !isPartitioned(module))
    return emitError(module.getLoc(), "cannot export parts: expected a module "
                                      "that is partitioned, and not lowered");
  if (OutputFile::isStream(path))
    return emitError(module.getLoc(), "the parts need a JSON file to lie "
                                      "beside, not a stream");
  if (failed(report(checkExtension(path, Content::Json))))
    return failure();
  llvm::Expected<std::unique_ptr<OutputFile>> file = OutputFile::create(path);
  if (!file)
    return report(file.takeError());

  OwningOpRef<ModuleOp> copy = module.clone();
  FailureOr<func::FuncOp> main = splitIntoSteps(*copy);
  if (failed(main))
    return failure();
  FailureOr<json::Object> plan =
      PartsWriter(*copy, *main, path, options).write();
  if (failed(plan))
    return failure();
  (*file)->getStream() << llvm::formatv("{0:2}\n",
                                        json::Value(std::move(*plan)));
  return report((*file)->commit());
}
