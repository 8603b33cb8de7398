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
  describeConfig(op, [&](StringRef name, Attribute, StringRef text) {
    lines.push_back((name + " = " + text).str());
  });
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
