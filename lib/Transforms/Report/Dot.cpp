//===- Dot.cpp - Draws a model for Graphviz -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Signature.h"
#include "Transforms/Partition/OpenParts.h"
#include "Transforms/Report/ModelView.h"
#include "Transforms/Report/Report.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/Format.h"

using namespace mlir;
using namespace mlir::onnx_ir;

using Lines = SmallVector<std::string>;

static constexpr StringLiteral kPortStyle =
    R"(, style="filled,rounded", fillcolor="#dbe9f6")";

/// Writes an HTML-like label. `DOT::EscapeString` would not do, since it lets
/// `\l` and entities through.
static void printLabel(ArrayRef<std::string> lines, bool hasTitle,
                       raw_ostream &os) {
  os << "label=<";
  for (auto [index, line] : llvm::enumerate(lines)) {
    bool isBold = hasTitle && index == 0;
    os << (index == 0 ? "" : "<br/>") << (isBold ? "<b>" : "");
    // Graphviz expands `\N` and the like even here.
    llvm::printHTMLEscaped(
        llvm::join(llvm::split(makePrintable(line), '\\'), "\\\\"), os);
    os << (isBold ? "</b>" : "");
  }
  os << ">";
}

/// `field` is null for the config of a custom op or a call.
static void printConfig(Attribute value, const Field *field, raw_ostream &os) {
  auto printList = [&](auto list, auto print) {
    constexpr size_t kMaxShown = 8;
    os << '[';
    llvm::interleaveComma(list.take_front(kMaxShown), os, print);
    os << (list.size() > kMaxShown ? ", ...]" : "]");
  };
  auto printFloat = [&](double number) { os << llvm::format("%g", number); };
  if (field && !field->cases.empty() && isa<IntegerAttr>(value)) {
    os << field->getSpelling(value);
    return;
  }
  llvm::TypeSwitch<Attribute>(value)
      .Case([&](ArrayAttr list) {
        printList(list.getValue(),
                  [&](Attribute item) { printConfig(item, field, os); });
      })
      .Case([&](DenseI64ArrayAttr list) {
        printList(list.asArrayRef(), [&](int64_t item) { os << item; });
      })
      .Case([&](DenseF32ArrayAttr list) {
        printList(list.asArrayRef(), printFloat);
      })
      .Case([&](FloatAttr number) { printFloat(number.getValueAsDouble()); })
      .Case([&](StringAttr text) { os << quoteName(text); })
      .Case([&](ElementsAttr data) { os << describeType(data.getType()); })
      .Default([&](Attribute other) { other.print(os, /*elideType=*/true); });
}

/// Adds the config entries and lifted parameters that are not at their default.
static void addConfig(Operation *op, Lines &lines) {
  auto add = [&](StringRef name, Attribute value, const Field *field) {
    llvm::raw_string_ostream os(lines.emplace_back());
    os << name << " = ";
    printConfig(value, field, os);
  };
  if (const OpSignature *signature = OpSignature::get(op)) {
    for (ArrayRef<Field> fields : {signature->inputs, signature->config})
      for (const Field &field : fields) {
        Attribute value =
            field.kind == AttrKind::None ? Attribute() : getStored(op, field);
        if (value && (!field.getDefault ||
                      value != field.getDefault(Builder(op->getContext()))))
          add(field.name, value, &field);
      }
  } else if (auto config = op->getAttrOfType<DictionaryAttr>("config")) {
    for (NamedAttribute entry : config)
      add(entry.getName(), entry.getValue(), nullptr);
  }
}

static bool isConstant(Operation *op) {
  return op && op->hasTrait<OpTrait::ConstantLike>();
}

namespace {
/// Nodes go by number, so that text from the model occurs only in labels.
class DotWriter {
public:
  DotWriter(const ModelView &model, raw_ostream &os) : model(model), os(os) {}

  void write();

private:
  /// Constants among `operands` become lines of the label, and others edges.
  unsigned addNode(Lines lines, ValueRange operands, StringRef style = "");
  void addOps(Block &block);
  void addOp(Operation *op);
  void addPart(PartOp part);
  void addCluster(Region &region, StringRef title, unsigned owner);

  const ModelView &model;
  raw_ostream &os;
  unsigned numNodes = 0, numParts = 0;
  DenseMap<Value, unsigned> sources;
  /// Edges come last, since a cluster claims each node that it mentions.
  SmallVector<std::pair<Value, unsigned>> uses;
  SmallVector<std::pair<unsigned, unsigned>> yields;
};
} // namespace

unsigned DotWriter::addNode(Lines lines, ValueRange operands, StringRef style) {
  unsigned node = numNodes++;
  for (auto [index, operand] : llvm::enumerate(operands)) {
    if (isConstant(operand.getDefiningOp()))
      lines.push_back("#" + std::to_string(index) + ": constant " +
                      describeType(operand.getType()));
    else
      uses.emplace_back(operand, node);
  }
  os << "  n" << node << " [";
  printLabel(lines, /*hasTitle=*/true, os);
  os << style << "];\n";
  return node;
}

void DotWriter::addOps(Block &block) {
  for (BlockArgument input : block.getArguments())
    sources[input] = addNode({quoteName(getValueName(input))}, {}, kPortStyle);
  for (Operation &op : block)
    if (!isConstant(&op) && !op.hasTrait<OpTrait::IsTerminator>())
      addOp(&op);
}

/// Edges pass through a part's arguments and results.
void DotWriter::addPart(PartOp part) {
  constexpr StringLiteral kColours[] = {"#fde0c5", "#d5ecc8", "#e6d7f2",
                                        "#fbf3b9", "#c9ebe8", "#f8d3dd"};
  os << "  subgraph cluster_part_" << numParts << " {\n  ";
  printLabel({part.getFunction().str()}, /*hasTitle=*/true, os);
  os << "; style=filled; fillcolor=\""
     << kColours[numParts++ % std::size(kColours)] << "\";\n";
  auto passOn = [&](ValueRange from, ValueRange to) {
    for (auto [source, value] : llvm::zip_equal(from, to))
      sources.try_emplace(value, sources.lookup(source));
  };
  Block &body = part.getBody().front();
  passOn(part.getInputs(), body.getArguments());
  for (Operation &op : body.without_terminator())
    if (!isConstant(&op))
      addOp(&op);
  passOn(body.back().getOperands(), part.getResults());
  os << "  }\n";
}

void DotWriter::addOp(Operation *op) {
  if (auto part = dyn_cast<PartOp>(op))
    return addPart(part);
  Lines lines = {getOperatorName(op)};
  if (StringRef name = getNodeName(op->getLoc()); !name.empty())
    lines.push_back(quoteName(name));
  addConfig(op, lines);
  unsigned node = addNode(std::move(lines), op->getOperands());
  for (Value result : op->getResults())
    sources[result] = node;

  const OpSignature *signature = OpSignature::get(op);
  for (auto [index, region] : llvm::enumerate(op->getRegions()))
    if (!region.empty())
      addCluster(region,
                 signature ? StringRef(signature->regions[index]) : "body",
                 node);
}

void DotWriter::addCluster(Region &region, StringRef title, unsigned owner) {
  os << "  subgraph cluster_" << owner << "_" << region.getRegionNumber()
     << " {\n  ";
  printLabel({title.str()}, /*hasTitle=*/false, os);
  os << ";\n";
  for (Block &block : region) {
    addOps(block);
    if (!block.empty() && block.back().hasTrait<OpTrait::IsTerminator>())
      yields.emplace_back(
          addNode({"yield"}, block.back().getOperands(), kPortStyle), owner);
  }
  os << "  }\n";
}

void DotWriter::write() {
  os << R"(digraph model {
  graph [fontname=Helvetica, fontsize=10, labeljust=l, ranksep=0.3];
  node [fontname=Helvetica, fontsize=10, shape=box, height=0.3, style=filled, fillcolor="#f4f4f4"];
  edge [fontname=Helvetica, fontsize=9];
)";
  addOps(model.getFunction().front());
  for (auto [name, value] : model.getOutputs())
    addNode({quoteName(name)}, value, kPortStyle);
  for (auto [value, user] : uses) {
    os << "  n" << sources.lookup(value) << " -> n" << user << " [";
    // The space keeps the text off the line.
    printLabel({" " + describeType(model.getType(value))}, /*hasTitle=*/false,
               os);
    os << "];\n";
  }
  for (auto [yield, owner] : yields)
    os << "  n" << yield << " -> n" << owner << " [style=dashed];\n";
  os << "}\n";
}

LogicalResult onnx_ir::writeDot(Operation *root, raw_ostream &os) {
  OpenParts open(root);
  FailureOr<ModelView> model = ModelView::get(root);
  if (failed(model))
    return failure();
  DotWriter(*model, os).write();
  return success();
}
