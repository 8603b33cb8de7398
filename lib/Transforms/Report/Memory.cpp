//===- Memory.cpp - The memory plan as a report ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Transforms/Report/Memory.h"

#include "Transforms/Partition/OpenParts.h"
#include "Transforms/Report/Json.h"
#include "Transforms/Report/ModelView.h"
#include "Transforms/Report/Report.h"
#include "onnx-ir/Dialect/Names.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using Sharing = Placement::Sharing;
namespace json = llvm::json;

static SmallVector<const Placement *> getOmitted(const MemoryNeeds &needs) {
  SmallVector<const Placement *> omitted;
  for (const Placement &placement : needs.placements)
    if (!placement.block)
      omitted.push_back(&placement);
  return omitted;
}

static LogicalResult report(Operation *root, int64_t alignment, raw_ostream &os,
                            void (*write)(const MemoryPlan &, int64_t,
                                          raw_ostream &)) {
  OpenParts open(root);
  FailureOr<ModelView> model = ModelView::get(root);
  if (failed(model))
    return failure();
  FailureOr<MemoryNeeds> needs = model->getMemoryNeeds();
  if (failed(needs))
    return failure();
  write(MemoryPlan(std::move(*needs), alignment), alignment, os);
  return success();
}

namespace {
/// Spells each formula once, since the layers of a model repeat a few.
class Spellings {
public:
  std::string get(const Maximum &maximum) {
    Dim whole = maximum.getDim();
    if (!whole.isUnknown() || maximum.isUnknown())
      return get(whole);
    auto cases =
        llvm::map_to_vector(maximum.cases, [&](Dim dim) { return get(dim); });
    return "max(" + llvm::join(cases, ", ") + ")";
  }
  std::string get(Dim dim) {
    auto [entry, isNew] = texts.try_emplace(dim);
    if (isNew)
      entry->second = dim.str();
    return entry->second;
  }

  json::Value getJson(const Maximum &maximum) {
    return maximum.cases.size() == 1 ? getJson(maximum.cases.front())
                                     : textToJson(get(maximum));
  }
  json::Value getJson(Dim dim) {
    return dim.isConstant() || dim.isUnknown() ? dimToJson(dim)
                                               : textToJson(get(dim));
  }

private:
  DenseMap<Dim, std::string> texts;
};
} // namespace

//===----------------------------------------------------------------------===//
// Text
//===----------------------------------------------------------------------===//

/// A value that a rewrite has made may have no name.
static std::string describeValue(Value value, const MemoryNeeds &needs) {
  StringRef name = getValueName(value);
  return name.empty() ? "#" + std::to_string(needs.positions.lookup(value))
                      : quoteName(name);
}

void onnx_ir::printPeak(const MemoryNeeds &needs, raw_ostream &os) {
  constexpr size_t kMaxListed = 10;
  SmallVector<const Placement *> omitted = getOmitted(needs);
  ArenaPeak peak = needs.findPeak();
  os << "Peak memory: " << (omitted.empty() ? "" : "unknown; ")
     << (needs.isBounded ? "at most " : "") << Spellings().get(peak.bytes)
     << " bytes, at " << describeNode(needs.steps[peak.step])
     << (omitted.empty() ? "\n" : ", without these:\n");
  for (const Placement *placement : ArrayRef(omitted).take_front(kMaxListed))
    os << "  " << describeValue(placement->value, needs) << ": "
       << placement->omission << "\n";
  if (omitted.size() > kMaxListed)
    os << "  and " << omitted.size() - kMaxListed << " more\n";
}

static StringRef describeSharing(Sharing sharing) {
  if (sharing == Sharing::View)
    return "a view of";
  return sharing == Sharing::InPlace ? "in place of" : "computed into";
}

static void writeText(const MemoryPlan &plan, int64_t alignment,
                      raw_ostream &os) {
  const MemoryNeeds &needs = plan.getNeeds();
  Spellings spellings;
  os << "Arena: " << spellings.get(plan.getSize()) << " bytes, aligned to "
     << alignment << "\n";
  printPeak(needs, os);
  os << "Values:\n";
  for (const Placement &placement : needs.placements) {
    std::string name = describeValue(placement.value, needs);
    // A value keeps its name as it enters or leaves a part.
    if (placement.source && name == describeValue(placement.source, needs))
      continue;
    os << "  " << name << ": ";
    if (!placement.block) {
      os << "left out, since " << placement.omission << "\n";
    } else if (placement.sharing != Sharing::None) {
      os << describeSharing(placement.sharing) << " "
         << describeValue(placement.source, needs) << "\n";
    } else {
      const ArenaBlock &block = needs.blocks[*placement.block];
      os << "steps " << block.first << " to " << block.last << ", "
         << spellings.get(block.size) << " bytes at "
         << spellings.get(plan.getArena().getOffset(*placement.block)) << "\n";
    }
  }
}

LogicalResult onnx_ir::writeMemoryPlan(Operation *root, int64_t alignment,
                                       raw_ostream &os) {
  return report(root, alignment, os, writeText);
}

//===----------------------------------------------------------------------===//
// JSON
//===----------------------------------------------------------------------===//

void onnx_ir::addPeak(const MemoryNeeds &needs, json::OStream &stream) {
  SmallVector<const Placement *> omitted = getOmitted(needs);
  ArenaPeak peak = needs.findPeak();
  Operation *op = needs.steps[peak.step];
  json::Value counted = Spellings().getJson(peak.bytes);
  stream.attribute("peak_bytes", omitted.empty() ? counted : nullptr);
  stream.attributeObject("peak", [&] {
    stream.attribute("op", textToJson(getOperatorName(op)));
    stream.attribute("node", textToJson(getNodeName(op->getLoc())));
    stream.attribute("step", peak.step);
    stream.attribute("bounded", needs.isBounded);
    stream.attribute("counted", counted);
    stream.attributeArray("omitted", [&] {
      for (const Placement *placement : omitted)
        stream.object([&] {
          stream.attribute("name", textToJson(getValueName(placement->value)));
          stream.attribute("reason", placement->omission);
        });
    });
  });
}

static void addValue(const Placement &placement, const MemoryPlan &plan,
                     Spellings &spellings, json::OStream &stream) {
  stream.attribute("name", textToJson(getValueName(placement.value)));
  if (std::optional<Shape> shape = getShape(placement.type))
    stream.attributeArray("shape", [&] {
      for (Dim size : *shape)
        stream.value(spellings.getJson(size));
    });
  stream.attribute("bytes", spellings.getJson(placement.bytes));
  if (!placement.block)
    return stream.attribute("left_out", placement.omission);
  stream.attribute("block", *placement.block);
  stream.attribute(
      "offset", spellings.getJson(plan.getArena().getOffset(*placement.block)));
  if (placement.sharing == Sharing::None)
    return;
  StringRef key = placement.sharing == Sharing::View      ? "view_of"
                  : placement.sharing == Sharing::InPlace ? "in_place_of"
                                                          : "computed_into";
  stream.attribute(key, plan.getNeeds().positions.lookup(placement.source));
}

static void writeJson(const MemoryPlan &plan, int64_t alignment,
                      raw_ostream &os) {
  const MemoryNeeds &needs = plan.getNeeds();
  const Arena &arena = plan.getArena();
  Spellings spellings;
  json::OStream stream(os, /*IndentSize=*/2);
  auto addBlock = [&](unsigned index) {
    const ArenaBlock &block = needs.blocks[index];
    stream.attribute("bytes", spellings.getJson(block.size));
    stream.attribute("first", block.first);
    stream.attribute("last", block.last);
    stream.attribute("below", json::Array(arena.getBlocksBelow(index)));
  };
  stream.object([&] {
    stream.attribute("arena_bytes", spellings.getJson(plan.getSize()));
    stream.attribute("alignment", alignment);
    addPeak(needs, stream);
    stream.attributeArray("values", [&] {
      for (const Placement &placement : needs.placements)
        stream.object([&] { addValue(placement, plan, spellings, stream); });
    });
    stream.attributeArray("blocks", [&] {
      for (unsigned index : llvm::seq<unsigned>(needs.blocks.size()))
        stream.object([&] { addBlock(index); });
    });
    stream.attribute("top", json::Array(arena.getTopBlocks()));
  });
  os << "\n";
}

LogicalResult onnx_ir::writeJsonMemoryPlan(Operation *root, int64_t alignment,
                                           raw_ostream &os) {
  return report(root, alignment, os, writeJson);
}
