//===- Attributes.cpp - The attributes of the dialect ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Dialect/Types.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::onnx_ir;

#define GET_ATTRDEF_CLASSES
#include "onnx-ir/Dialect/Attributes.cpp.inc"

void OnnxIRDialect::registerAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "onnx-ir/Dialect/Attributes.cpp.inc"
      >();
}

bool onnx_ir::isTensorData(Attribute attribute) {
  if (!isa<DenseElementsAttr, DenseResourceElementsAttr, FileDataAttr>(
          attribute))
    return false;
  auto type = dyn_cast<RankedTensorType>(cast<TypedAttr>(attribute).getType());
  return type && type.hasStaticShape() && !type.getEncoding() &&
         getDataType(type.getElementType());
}

/// Hands the text between the angle brackets to the parser of formulas, so that
/// there is only one.
template <typename AttrT, typename Parse>
static Attribute parseFormulas(AsmParser &parser, Parse parse) {
  StringRef text = static_cast<DialectAsmParser &>(parser).getFullSymbolSpec();
  text = text.drop_until([](char c) { return c == '<'; }).rtrim();
  if (!text.consume_front("<") || !text.consume_back(">")) {
    parser.emitError(parser.getNameLoc(), "expected a list in angle brackets");
    return {};
  }
  MLIRContext *context = parser.getContext();
  auto list =
      parse(context->getLoadedDialect<OnnxIRDialect>()->getDimContext(), text);
  if (!list) {
    parser.emitError(parser.getNameLoc(), toString(list.takeError()));
    return {};
  }
  return AttrT::get(context, *list);
}

template <typename T>
static void printFormulas(AsmPrinter &printer, ArrayRef<T> list) {
  printer << '<';
  llvm::interleaveComma(list, printer, [&](const T &item) {
    item.print(printer.getStream(), DimSyntax::Mlir);
  });
  printer << '>';
}

Attribute DimsAttr::parse(AsmParser &parser, Type) {
  return parseFormulas<DimsAttr>(parser, [](DimContext &dims, StringRef text) {
    return dims.parseList(text, DimSyntax::Mlir);
  });
}

void DimsAttr::print(AsmPrinter &printer) const {
  printFormulas(printer, getDims());
}

Attribute RelationsAttr::parse(AsmParser &parser, Type) {
  return parseFormulas<RelationsAttr>(
      parser, [](DimContext &dims, StringRef text) {
        return DimRelation::parseList(dims, text, DimSyntax::Mlir);
      });
}

void RelationsAttr::print(AsmPrinter &printer) const {
  printFormulas(printer, getRelations());
}
