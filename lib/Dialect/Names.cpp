//===- Names.cpp - The names of nodes and values --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A node with one result is at `loc("node"("result"))`, and one with several at
// `loc(fused<["first", "second"]>["node"])`. An argument is at `loc("name")`.

#include "onnx-ir/Dialect/Names.h"

#include "Dialect/Signature.h"
#include "onnx-ir/Dialect/Ops/Call.h"
#include "onnx-ir/Dialect/Ops/Core.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/Unicode.h"

using namespace mlir;
using namespace mlir::onnx_ir;

Location onnx_ir::getNodeLoc(MLIRContext *context, StringRef nodeName,
                             ArrayRef<StringRef> resultNames) {
  Builder builder(context);
  StringAttr node = builder.getStringAttr(nodeName);
  if (llvm::all_of(resultNames, [](StringRef name) { return name.empty(); }))
    return nodeName.empty() ? builder.getUnknownLoc() : NameLoc::get(node);
  if (resultNames.size() == 1)
    return NameLoc::get(node,
                        NameLoc::get(builder.getStringAttr(resultNames[0])));
  return FusedLoc::get(context, {NameLoc::get(node)},
                       builder.getStrArrayAttr(resultNames));
}

StringRef onnx_ir::getNodeName(Location loc) {
  // A search is slow, and most locations need none.
  auto name = isa<NameLoc, UnknownLoc>(loc) ? dyn_cast<NameLoc>(loc)
                                            : loc->findInstanceOf<NameLoc>();
  return name ? name.getName().getValue() : "";
}

StringRef onnx_ir::getValueName(Value value) {
  auto result = dyn_cast<OpResult>(value);
  if (!result) {
    Operation *owner = cast<BlockArgument>(value).getOwner()->getParentOp();
    if (auto function = dyn_cast_if_present<func::FuncOp>(owner))
      if (auto name = function.getArgAttrOfType<StringAttr>(
              cast<BlockArgument>(value).getArgNumber(), attr::kName))
        return name.getValue();
    return getNodeName(value.getLoc());
  }

  unsigned index = result.getResultNumber();
  if (auto node = dyn_cast<NameLoc>(value.getLoc())) {
    auto name = dyn_cast<NameLoc>(node.getChildLoc());
    return name && index == 0 ? name.getName().getValue() : "";
  }
  if (auto fused = dyn_cast<FusedLocWith<ArrayAttr>>(value.getLoc()))
    if (ArrayAttr names = fused.getMetadata(); index < names.size())
      if (auto name = dyn_cast<StringAttr>(names[index]))
        return name.getValue();
  return "";
}

void onnx_ir::setValueName(Value value, StringRef name) {
  MLIRContext *context = value.getContext();
  Operation *op = value.getDefiningOp();
  if (!op)
    return value.setLoc(NameLoc::get(StringAttr::get(context, name)));
  if (getValueName(value) == name)
    return;
  SmallVector<StringRef> names;
  for (Value result : op->getResults())
    names.push_back(result == value ? name : getValueName(result));
  op->setLoc(getNodeLoc(context, getNodeName(op->getLoc()), names));
}

std::string onnx_ir::quoteName(StringRef name) {
  // Exporters' names differ at both ends, so the middle goes.
  constexpr size_t kKeptAtEachEnd = 60;
  std::string text = name.str();
  if (name.size() > 2 * kKeptAtEachEnd + 3) {
    auto continuesCharacter = [](char c) { return (c & 0xC0) == 0x80; };
    size_t end = kKeptAtEachEnd;
    while (end > 0 && continuesCharacter(name[end]))
      --end;
    text = (name.take_front(end) + "..." +
            name.take_back(kKeptAtEachEnd).drop_while(continuesCharacter))
               .str();
  }
  if (llvm::sys::unicode::columnWidthUTF8(text) >= 0)
    return "'" + text + "'";
  std::string escaped;
  llvm::raw_string_ostream(escaped).write_escaped(text, /*UseHexEscapes=*/true);
  return "'" + escaped + "'";
}

std::string onnx_ir::describeNode(Operation *op) {
  std::string kind = op->getName().stripDialect().str();
  if (const OpSignature *signature = OpSignature::get(op))
    kind = signature->onnxName;
  else if (auto opType = op->getAttrOfType<StringAttr>("op_type");
           opType && isa<CallOp, CustomOp>(op))
    kind = StringRef(quoteName(opType)).drop_front().drop_back();

  if (StringRef name = getNodeName(op->getLoc()); !name.empty())
    return kind + " " + quoteName(name);
  for (Value result : op->getResults())
    if (StringRef name = getValueName(result); !name.empty())
      return kind + " that makes " + quoteName(name);
  return kind;
}

InFlightDiagnostic onnx_ir::emitNodeError(Operation *op) {
  return emitError(op->getLoc()) << describeNode(op) << ": ";
}

InFlightDiagnostic onnx_ir::emitNodeWarning(Operation *op) {
  return emitWarning(op->getLoc()) << describeNode(op) << ": ";
}
