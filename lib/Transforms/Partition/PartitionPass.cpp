//===- PartitionPass.cpp - The pass, and its report -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Parts.h"
#include "Dialect/WeightFiles.h"
#include "Support/Content.h"
#include "Support/OutputFile.h"
#include "Transforms/Legalize/NamedTargets.h"
#include "Transforms/Partition/Assignment.h"
#include "Transforms/Report/Json.h"
#include "Transforms/Report/ModelView.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::onnx_ir;

namespace mlir::onnx_ir {
#define GEN_PASS_DEF_PARTITIONPASS
#include "onnx-ir/Transforms/Passes.h.inc"
} // namespace mlir::onnx_ir

namespace {
struct LeftOp {
  Operation *op;
  std::string reason;
};

struct PartSummary {
  explicit PartSummary(func::FuncOp part);

  func::FuncOp function;
  uint64_t numOps = 0, weightBytes = 0;
};

struct Report {
  void writeText(raw_ostream &os) const;
  void writeJson(raw_ostream &os) const;

  SmallVector<PartSummary> parts;
  SmallVector<LeftOp> host;
};
} // namespace

PartSummary::PartSummary(func::FuncOp part) : function(part) {
  DenseSet<Attribute> weights;
  part.getBody().walk([&](Operation *op) {
    auto constant = dyn_cast<ConstantOp>(op);
    if (constant && weights.insert(constant.getValue()).second)
      weightBytes = llvm::SaturatingAdd(weightBytes, getWeightBytes(op));
    numOps += !isa<ConstantOp, YieldOp>(op);
  });
}

static std::string count(uint64_t number, StringRef noun) {
  return (Twine(number) + " " + noun + (number == 1 ? "" : "s")).str();
}

void Report::writeText(raw_ostream &os) const {
  for (PartSummary part : parts) {
    os << makePrintable(part.function.getName()) << ": "
       << count(part.numOps, "op") << ", " << count(part.weightBytes, "byte")
       << " of weights\n";
    auto list = [&](StringRef verb, ValueRange values) {
      for (Value value : values)
        os << "  " << verb << " " << quoteName(getValueName(value)) << ", "
           << describeType(value.getType()) << "\n";
    };
    list("takes", part.function.getArguments());
    list("gives", part.function.front().back().getOperands());
  }
  os << "host: " << count(host.size(), "op") << "\n";
  for (const auto &[op, reason] : host)
    os << "  " << describeNode(op) << ": " << reason << "\n";
}

void Report::writeJson(raw_ostream &os) const {
  llvm::json::OStream json(os, /*IndentSize=*/2);
  auto names = [&](ValueRange values) {
    return llvm::json::Array(llvm::map_range(
        values, [&](Value value) { return textToJson(getValueName(value)); }));
  };
  json.object([&] {
    json.attributeArray("parts", [&] {
      for (PartSummary part : parts)
        json.object([&] {
          json.attribute("name", textToJson(part.function.getName()));
          json.attribute("ops", part.numOps);
          json.attribute("weight_bytes", part.weightBytes);
          json.attribute("inputs", names(part.function.getArguments()));
          json.attribute("outputs",
                         names(part.function.front().back().getOperands()));
        });
    });
    json.attributeArray("host", [&] {
      for (const LeftOp &left : host)
        json.object([&] {
          json.attribute("operator", textToJson(getOperatorName(left.op)));
          json.attribute("node", textToJson(getNodeName(left.op->getLoc())));
          json.attribute("outputs", names(left.op->getResults()));
          json.attribute("reason", textToJson(left.reason));
        });
    });
  });
  os << "\n";
}

static llvm::Error writeReport(const Report &report, StringRef path,
                               WeightFiles &files) {
  bool isJson = path.ends_with_insensitive(".json");
  if (files.holds(path, WeightFiles::Role::Input) ||
      files.holds(path, WeightFiles::Role::Data))
    return llvm::createStringError("the report would replace " +
                                   quoteName(path) + ", which the model needs");
  if (llvm::Error error =
          checkExtension(path, isJson ? Content::Json : Content::Report))
    return error;
  if (!OutputFile::isStream(path))
    if (llvm::Error error = files.reserveOutput(path))
      return error;
  llvm::Expected<std::unique_ptr<OutputFile>> file = OutputFile::create(path);
  if (!file)
    return file.takeError();
  if (isJson)
    report.writeJson((*file)->getStream());
  else
    report.writeText((*file)->getStream());
  return (*file)->commit();
}

namespace {
struct PartitionPass : onnx_ir::impl::PartitionPassBase<PartitionPass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    Base::getDependentDialects(registry);
    addDialectsOfTargets(registry);
  }

  void runOnOperation() override;
};
} // namespace

void PartitionPass::runOnOperation() {
  ModuleOp module = getOperation();
  Report outcome;
  PartitionOptions options;
  options.name = groupName;
  options.minOps = minOps;
  options.maxWeightBytes = maxWeightBytes;
  options.onLeftBehind = [&](Operation *op, StringRef reason) {
    // A warning names only the last.
    if (report.empty())
      outcome.host.clear();
    outcome.host.push_back({op, reason.str()});
  };
  ConversionTarget legal(getContext());
  if (failed(parseTarget(target, legal, module.getLoc(), &options.explain)) ||
      failed(partition(module, legal, options)))
    return signalPassFailure();

  for (auto function : module.getOps<func::FuncOp>())
    if (auto group = function->getAttrOfType<StringAttr>(attr::kPart);
        group && group.getValue() == options.name)
      outcome.parts.emplace_back(function);
  if (!report.empty()) {
    if (llvm::Error error =
            writeReport(outcome, report, WeightFiles::get(&getContext()))) {
      emitError(module.getLoc(), toString(std::move(error)));
      signalPassFailure();
    }
  } else if (outcome.parts.empty() && !outcome.host.empty()) {
    const LeftOp &last = outcome.host.back();
    emitWarning(module.getLoc())
        << "all ops stay on the host, and the option 'report' says why; "
        << describeNode(last.op) << ": " << last.reason;
  }
}
