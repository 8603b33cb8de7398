//===- Listing.cpp - One short line for each op ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Records.h"
#include "Dialect/Signature.h"
#include "Dialect/SsaNames.h"
#include "Transforms/Partition/OpenParts.h"
#include "Transforms/Report/ModelView.h"
#include "Transforms/Report/Report.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// The last words of a value's name, which say most.
static std::string shortenName(Value value) {
  constexpr size_t kMaxLength = 20;
  std::string whole = getSsaName(value);
  StringRef name = whole;
  while (name.contains('_') &&
         (name.size() > kMaxLength || llvm::isDigit(name.front())))
    name = name.split('_').second;
  // A name must not look like a constant.
  return (name.empty() || llvm::isDigit(name.front()) ? "v" : "") + name.str();
}

/// Such lists are filled in for backends, and tell a reader nothing.
static bool isNeutral(StringRef name, Attribute value) {
  auto list = dyn_cast<DenseI64ArrayAttr>(value);
  auto isAll = [&](int64_t number) {
    return list && llvm::count(list.asArrayRef(), number) == list.size();
  };
  return name == "pads" || name == "output_padding"
             ? isAll(0)
             : (name == "dilations" || name == "steps" || name == "strides") &&
                   isAll(1);
}

/// The number in a scalar constant, which is shown where it is used.
static std::optional<std::string> spellScalar(Value value) {
  std::optional<TensorData> data =
      llvm::expectedToOptional(TensorData::get(value));
  if (!data || data->getRank() != 0 || !data->getElementType().isIntOrFloat())
    return std::nullopt;
  Type type = data->getElementType();
  if (type.isUnsignedInteger())
    return llvm::utostr(data->getInts().front());
  if (type.isInteger())
    return llvm::itostr(data->getInts().front());
  std::string text;
  llvm::raw_string_ostream(text) << llvm::format("%g", data->getFloats()[0]);
  return text;
}

namespace {
class ListingWriter {
public:
  ListingWriter(const ModelView &model, raw_ostream &os)
      : model(model), os(os) {}

  void write();

private:
  using Ops = llvm::iterator_range<Block::iterator>;

  std::string nameOf(Value value);
  std::string join(ValueRange values);
  std::string joinTypes(ValueRange values) const;
  SmallVector<std::string> listArguments(Operation *op);
  void writeOp(Operation *op, unsigned indent);
  void writeOps(Ops ops, unsigned indent);

  const ModelView &model;
  raw_ostream &os;
  DenseMap<Value, std::string> names;
  DenseSet<Operation *> listed;
  /// For each name that is taken, the last number that was put after it.
  llvm::StringMap<unsigned> taken;
};
} // namespace

std::string ListingWriter::nameOf(Value value) {
  auto [entry, isNew] = names.try_emplace(value);
  if (!isNew)
    return entry->second;
  if (std::optional<std::string> number = spellScalar(value))
    return entry->second = *number;
  std::string stem = shortenName(value), name = stem;
  while (!taken.try_emplace(name, 1).second)
    name = stem + "." + llvm::utostr(++taken[stem]);
  return entry->second = name;
}

std::string ListingWriter::join(ValueRange values) {
  return llvm::join(
      llvm::map_to_vector(values, [&](Value value) { return nameOf(value); }),
      ", ");
}

std::string ListingWriter::joinTypes(ValueRange values) const {
  auto describe = [&](Value value) {
    return describeType(model.getType(value));
  };
  return llvm::join(llvm::map_to_vector(values, describe), ", ");
}

/// Inputs go by position, with `_` for a gap, and all else goes by name.
SmallVector<std::string> ListingWriter::listArguments(Operation *op) {
  SmallVector<std::string> inputs, settings;
  if (auto onnxOp = dyn_cast<OnnxOpInterface>(op)) {
    for (auto [index, field] : llvm::enumerate(OpSignature::get(op)->inputs)) {
      std::string given = join(onnxOp.getOnnxInput(index));
      if (!field.isParameter())
        inputs.push_back(given.empty() ? "_" : given);
      else if (!given.empty())
        settings.push_back((field.name + "=" + given).str());
    }
    while (!inputs.empty() && inputs.back() == "_")
      inputs.pop_back();
  } else if (op->getNumOperands() != 0) {
    inputs.push_back(join(op->getOperands()));
  }
  describeConfig(op, [&](StringRef name, Attribute value, StringRef text) {
    if (isa<ConstantOp>(op))
      settings.push_back(text.starts_with("[") ? text.str() : "...");
    else if (!isNeutral(name, value))
      settings.push_back(makePrintable(name) + "=" + text.str());
  });
  if (auto check = dyn_cast<CheckOp>(op))
    settings.push_back(quoteName(check.getMessage()));
  llvm::append_range(inputs, settings);
  return inputs;
}

void ListingWriter::writeOp(Operation *op, unsigned indent) {
  // A constant comes just before its first use, or is written into each.
  for (Value operand : op->getOperands())
    if (auto constant = operand.getDefiningOp<ConstantOp>();
        constant && !spellScalar(operand) && listed.insert(constant).second)
      writeOp(constant, indent);
  std::string kind = makePrintable(getOperatorName(op));
  if (auto part = dyn_cast<PartOp>(op))
    kind = makePrintable(part.getFunction());
  os.indent(indent);
  if (op->getNumResults() != 0)
    os << join(op->getResults()) << " = ";
  StringRef shown = kind;
  shown.consume_front("onnx_ir.");
  os << shown << '(' << llvm::join(listArguments(op), ", ") << ')';
  if (op->getNumResults() != 0)
    os << " : " << joinTypes(op->getResults());
  os << '\n';

  const OpSignature *signature = OpSignature::get(op);
  for (auto [index, region] : llvm::enumerate(op->getRegions())) {
    for (Block &block : region) {
      os.indent(indent + 2)
          << (signature ? StringRef(signature->regions[index]) : "body") << '('
          << join(block.getArguments()) << "):\n";
      writeOps({block.begin(), block.end()}, indent + 4);
    }
  }
}

static bool isUsedBySomeOp(Operation *op) {
  return llvm::any_of(op->getUsers(), [](Operation *user) {
    return !isa<YieldOp>(user) || !isa<func::FuncOp>(user->getParentOp());
  });
}

void ListingWriter::writeOps(Ops ops, unsigned indent) {
  for (Operation &op : ops)
    if (!isa<ConstantOp>(op) || !isUsedBySomeOp(&op))
      writeOp(&op, indent);
}

void ListingWriter::write() {
  SmallVector<ModelView::Port> inputs = model.getInputs();
  SmallVector<ModelView::Port> outputs = model.getOutputs();
  for (auto [name, value] : llvm::concat<ModelView::Port>(inputs, outputs))
    if (std::string text = makePrintable(name);
        !text.empty() && taken.try_emplace(text, 1).second)
      names.try_emplace(value, text);

  for (Value input : model.getFunction().getArguments())
    os << "input " << nameOf(input) << " : " << joinTypes(input) << '\n';
  Block &body = model.getFunction().front();
  for (const DimRelation &relation :
       getRelations(cast<YieldOp>(body.back()).getRelationsAttr())) {
    relation.print(os << "requires ");
    os << '\n';
  }
  writeOps(body.without_terminator(), 0);
  for (auto [name, value] : outputs) {
    os << "output ";
    if (std::string text = makePrintable(name);
        !text.empty() && text != nameOf(value))
      os << text << " = ";
    os << nameOf(value) << " : " << joinTypes(value) << '\n';
  }
}

LogicalResult onnx_ir::writeListing(Operation *root, raw_ostream &os) {
  OpenParts open(root);
  FailureOr<ModelView> model = ModelView::get(root);
  if (failed(model))
    return failure();
  ListingWriter(*model, os).write();
  return success();
}
