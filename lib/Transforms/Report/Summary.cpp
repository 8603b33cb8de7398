//===- Summary.cpp - A model in a few lines -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Report/Json.h"
#include "Transforms/Report/Memory.h"
#include "Transforms/Report/MultiplyAdds.h"
#include "Transforms/Report/Report.h"
#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Dialect/Names.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::onnx_ir;
namespace json = llvm::json;

OpCounts onnx_ir::countOps(Operation *root) {
  OpCounts counts;
  root->walk([&](Operation *op) {
    if (op != root && !isa<func::FuncOp, func::CallOp>(op) &&
        !op->hasTrait<OpTrait::IsTerminator>() &&
        !op->hasTrait<OpTrait::ConstantLike>())
      ++counts[getOperatorName(op)];
  });
  return counts;
}

namespace {
/// What both forms of the summary say, beside the ports.
struct Summary {
  struct Change {
    int64_t before = 0, after = 0;
  };

  Summary(Operation *root, const ModelView &model, const OpCounts &before);
  void addWeight(Type type);

  SmallVector<std::pair<StringRef, int64_t>> opsets;
  std::map<std::string, Change> ops;
  Change allOps;
  /// Each is unknown after an overflow.
  Dim parameters = 0, bytes = 0;
  MultiplyAdds multiplyAdds;
};
} // namespace

Summary::Summary(Operation *root, const ModelView &model,
                 const OpCounts &before)
    : multiplyAdds(countMultiplyAdds(model)) {
  if (auto metadata = root->getAttrOfType<DictionaryAttr>(attr::kModel))
    if (auto entries = metadata.getAs<DictionaryAttr>("opsets"))
      for (NamedAttribute entry : entries)
        if (auto opset = dyn_cast<IntegerAttr>(entry.getValue()))
          if (std::optional<int64_t> version = opset.getValue().trySExtValue())
            opsets.emplace_back(entry.getName().getValue(), *version);

  for (const auto &[name, count] : before) {
    ops[name].before = count;
    allOps.before += count;
  }
  for (const auto &[name, count] : countOps(root)) {
    ops[name].after = count;
    allOps.after += count;
  }

  func::FuncOp function = model.getFunction();
  for (unsigned index : llvm::seq(function.getNumArguments()))
    if (auto value =
            function.getArgAttrOfType<TypedAttr>(index, attr::kDefault))
      addWeight(value.getType());
  function.walk([&](Operation *op) {
    if (op->hasTrait<OpTrait::ConstantLike>())
      addWeight(op->getResult(0).getType());
  });
}

void Summary::addWeight(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || !tensor.hasStaticShape() ||
      getDataType(tensor.getElementType()).value_or(DataType::String) ==
          DataType::String)
    return;
  std::optional<int64_t> size = TensorData::getByteSize(tensor);
  parameters = parameters + product(*getShape(tensor));
  bytes = size ? bytes + *size : Dim();
}

//===----------------------------------------------------------------------===//
// Text
//===----------------------------------------------------------------------===//

static void printPorts(StringRef title, ArrayRef<ModelView::Port> ports,
                       const ModelView &model, raw_ostream &os) {
  os << title << ":\n";
  for (auto [name, value] : ports)
    os << "  " << quoteName(name) << ": " << describeType(model.getType(value))
       << "\n";
}

static void printMultiplyAdds(const MultiplyAdds &count, raw_ostream &os) {
  constexpr size_t kMaxListed = 10;
  ArrayRef<MultiplyAdds::Omission> omissions = count.omissions;
  if (omissions.empty()) {
    os << "Multiply-adds: " << count.counted << "\n";
    return;
  }
  os << "Multiply-adds: unknown; " << count.counted << " without these:\n";
  for (auto [op, reason] : omissions.take_front(kMaxListed))
    os << "  " << describeNode(op) << ": " << reason << "\n";
  if (omissions.size() > kMaxListed)
    os << "  and " << omissions.size() - kMaxListed << " more\n";
}

LogicalResult onnx_ir::writeSummary(Operation *root, const OpCounts &before,
                                    raw_ostream &os) {
  FailureOr<ModelView> model = ModelView::get(root);
  if (failed(model))
    return failure();
  FailureOr<MemoryNeeds> memory = model->getMemoryNeeds();
  if (failed(memory))
    return failure();
  Summary summary(root, *model, before);
  printPorts("Inputs", model->getInputs(), *model, os);
  printPorts("Outputs", model->getOutputs(), *model, os);
  os << "Opsets:\n";
  for (auto [domain, version] : summary.opsets)
    os << "  " << makePrintable(domain) << " " << version << "\n";

  auto printRow = [&](StringRef name, Summary::Change change) {
    os << llvm::formatv("{0,8} {1,8}  {2}\n", change.before, change.after,
                        makePrintable(name));
  };
  os << "Ops, before and after the passes:\n";
  for (const auto &[name, change] : summary.ops)
    printRow(name, change);
  printRow("in all", summary.allOps);
  os << "Parameters: " << summary.parameters << ", in " << summary.bytes
     << " bytes\n";
  printMultiplyAdds(summary.multiplyAdds, os);
  printPeak(*memory, os);
  return success();
}

//===----------------------------------------------------------------------===//
// JSON
//===----------------------------------------------------------------------===//

static json::Array portsToJson(ArrayRef<ModelView::Port> ports,
                               const ModelView &model) {
  json::Array array;
  for (auto [name, value] : ports) {
    Type type = model.getType(value);
    json::Object port{{"name", textToJson(name)},
                      {"type", textToJson(describeType(type))},
                      {"element_type", nullptr},
                      {"shape", nullptr}};
    if (Type element = getKnownElementType(type))
      port["element_type"] = textToJson(describeType(element));
    if (std::optional<Shape> shape = getShape(type))
      port["shape"] = json::Array(llvm::map_range(*shape, dimToJson));
    array.push_back(std::move(port));
  }
  return array;
}

static json::Object multiplyAddsToJson(const MultiplyAdds &count) {
  json::Array omitted;
  for (auto [op, reason] : count.omissions)
    omitted.push_back(
        json::Object{{"op", textToJson(getOperatorName(op))},
                     {"node", textToJson(getNodeName(op->getLoc()))},
                     {"reason", reason}});
  Dim total = omitted.empty() ? count.counted : Dim();
  return json::Object{{"total", dimToJson(total)},
                      {"counted", dimToJson(count.counted)},
                      {"omitted", std::move(omitted)}};
}

LogicalResult onnx_ir::writeJsonSummary(Operation *root, const OpCounts &before,
                                        raw_ostream &os) {
  FailureOr<ModelView> model = ModelView::get(root);
  if (failed(model))
    return failure();
  FailureOr<MemoryNeeds> memory = model->getMemoryNeeds();
  if (failed(memory))
    return failure();
  Summary summary(root, *model, before);
  json::Array opsets, ops;
  for (auto [domain, version] : summary.opsets)
    opsets.push_back(
        json::Object{{"domain", textToJson(domain)}, {"version", version}});
  for (const auto &[name, change] : summary.ops)
    ops.push_back(json::Object{{"op", textToJson(name)},
                               {"before", change.before},
                               {"after", change.after}});

  json::OStream stream(os, /*IndentSize=*/2);
  stream.object([&] {
    stream.attribute("inputs", portsToJson(model->getInputs(), *model));
    stream.attribute("outputs", portsToJson(model->getOutputs(), *model));
    stream.attribute("opsets", std::move(opsets));
    stream.attribute("ops", std::move(ops));
    stream.attribute("parameters", dimToJson(summary.parameters));
    stream.attribute("bytes", dimToJson(summary.bytes));
    stream.attribute("multiply_adds", multiplyAddsToJson(summary.multiplyAdds));
    addPeak(*memory, stream);
  });
  os << "\n";
  return success();
}
