//===- OpSyntax.cpp - The printed form of every ONNX op -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// One syntax serves all operators:
//
//   op     ::= name (input (`,` input)*)? (field `=` value)* attr-dict
//              `:` function-type (region-name arguments? region)*
//   input  ::= ssa-use | `none`
//
// Parameters and config entries go by name, and defaults are left out, so text
// stays readable when an op gains a field. An omitted output has type `none`.

#include "Dialect/Signature.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Printing
//===----------------------------------------------------------------------===//

static void printStored(OpAsmPrinter &p, const Field &field, Attribute value) {
  auto printList = [&](auto &&items, auto printItem) {
    p << '[';
    llvm::interleaveComma(items, p, printItem);
    p << ']';
  };
  switch (field.kind) {
  case AttrKind::Int:
  case AttrKind::Float:
    return p.printAttributeWithoutType(value);
  case AttrKind::Ints:
    return printList(cast<DenseI64ArrayAttr>(value).asArrayRef(),
                     [&](int64_t item) { p << item; });
  case AttrKind::Floats:
    return printList(cast<DenseF32ArrayAttr>(value).asArrayRef(),
                     [&](float item) { p.printFloat(APFloat(item)); });
  case AttrKind::Mode:
  case AttrKind::NumberedMode:
    p << field.getSpelling(value);
    return;
  case AttrKind::Modes:
    return printList(cast<ArrayAttr>(value),
                     [&](Attribute item) { p << field.getSpelling(item); });
  default:
    return p.printAttribute(value);
  }
}

/// Lists the values of the fields that `get` gives a range for, with a null for
/// each gap.
template <typename Get>
static SmallVector<Value> listByPosition(ArrayRef<Field> fields, Get get) {
  SmallVector<Value> values;
  for (auto [index, field] : llvm::enumerate(fields)) {
    if (field.isParameter())
      continue;
    ValueRange range = get(index);
    llvm::append_range(values, range);
    if (range.empty())
      values.emplace_back();
  }
  while (!values.empty() && !values.back())
    values.pop_back();
  return values;
}

static void printSettings(OpAsmPrinter &p, OnnxOpInterface op,
                          const OpSignature &signature) {
  for (auto [index, field] : llvm::enumerate(signature.inputs)) {
    if (!field.isParameter())
      continue;
    if (Attribute value = getStored(op, field))
      printStored(p << ' ' << field.name << " = ", field, value);
    for (Value operand : op.getOnnxInput(index))
      p << ' ' << field.name << " = " << operand;
  }
  for (const Field &field : signature.config) {
    Attribute value = getStored(op, field);
    if (value && !(field.getDefault &&
                   field.getDefault(Builder(op->getContext())) == value))
      printStored(p << ' ' << field.name << " = ", field, value);
  }
}

static void printOnnxOp(Operation *operation, OpAsmPrinter &p) {
  auto op = cast<OnnxOpInterface>(operation);
  const OpSignature &signature = *OpSignature::get(op);

  llvm::ListSeparator comma(",");
  for (Value input : listByPosition(
           signature.inputs, [&](unsigned i) { return op.getOnnxInput(i); })) {
    p << StringRef(comma) << ' ';
    input ? void(p << input) : void(p << "none");
  }
  printSettings(p, op, signature);
  p.printOptionalAttrDict(op->getRawDictionaryAttrs().getValue());

  SmallVector<Type> outputs;
  for (Value output : listByPosition(
           signature.outputs, [&](unsigned i) { return op.getOnnxOutput(i); }))
    outputs.push_back(output ? output.getType()
                             : NoneType::get(op->getContext()));
  p << " : ";
  p.printFunctionalType(op->getOperandTypes(), outputs);

  for (auto [name, region] : llvm::zip(signature.regions, op->getRegions())) {
    if (region.empty())
      continue;
    p << ' ' << name;
    if (region.getNumArguments() > 0) {
      p << '(';
      llvm::interleaveComma(region.getArguments(), p, [&](BlockArgument arg) {
        p.printRegionArgument(arg);
      });
      p << ')';
    }
    p << ' ';
    p.printRegion(region, /*printEntryBlockArgs=*/false);
  }
}

llvm::unique_function<void(Operation *, OpAsmPrinter &)>
OnnxIRDialect::getOperationPrinter(Operation *op) const {
  return OpSignature::get(op) ? printOnnxOp : nullptr;
}

//===----------------------------------------------------------------------===//
// Parsing
//===----------------------------------------------------------------------===//

namespace {
class OpParser {
public:
  OpParser(OpAsmParser &parser, OperationState &state)
      : parser(parser), builder(parser.getContext()), state(state),
        signature(*OpSignature::get(state.name)),
        inputs(signature.inputs.size()) {}

  ParseResult parse();

private:
  using Operand = OpAsmParser::UnresolvedOperand;

  ParseResult parseInputs();
  ParseResult parseSetting(StringRef name);
  ParseResult parseStored(const Field &field, Attribute &value);
  ParseResult parseMode(const Field &field, Attribute &value);
  ParseResult parseFloat(float &value);
  ParseResult parseTypeAndBuild();
  ParseResult parseRegions();

  OpAsmParser &parser;
  Builder builder;
  OperationState &state;
  const OpSignature &signature;
  /// In ONNX's order.
  SmallVector<std::optional<Operand>> inputs;
  NamedAttrList config;
};
} // namespace

ParseResult OpParser::parseInputs() {
  bool isVariadic = !inputs.empty() && signature.inputs.back().isVariadic();
  size_t next = 0;
  do {
    SMLoc loc = parser.getCurrentLocation();
    std::optional<Operand> input;
    if (failed(parser.parseOptionalKeyword("none"))) {
      OptionalParseResult parsed = parser.parseOptionalOperand(input.emplace());
      if (!parsed.has_value())
        return next == 0 ? success()
                         : parser.emitError(loc, "expected an operand");
      if (failed(*parsed))
        return failure();
    }
    while (next < signature.inputs.size() &&
           signature.inputs[next].isParameter())
      ++next;
    if (next == inputs.size() && !isVariadic)
      return parser.emitError(loc, "too many operands; a parameter is written "
                                   "as `name = %value`");
    inputs.resize(std::max(inputs.size(), next + 1));
    inputs[next++] = input;
  } while (succeeded(parser.parseOptionalComma()));
  return success();
}

ParseResult OpParser::parseMode(const Field &field, Attribute &value) {
  SMLoc loc = parser.getCurrentLocation();
  StringRef spelling;
  if (succeeded(parser.parseOptionalKeyword(&spelling)))
    value = field.getModeAttr(builder.getContext(), spelling);
  if (!value)
    return parser.emitError(loc)
           << "expected '" << field.name << "' to be one of "
           << llvm::join(field.cases, ", ");
  return success();
}

ParseResult OpParser::parseFloat(float &value) {
  APFloat parsed(0.0f);
  if (parser.parseFloat(APFloat::IEEEsingle(), parsed))
    return failure();
  // A decimal literal comes back as a double.
  bool losesInfo = false;
  parsed.convert(APFloat::IEEEsingle(), APFloat::rmNearestTiesToEven,
                 &losesInfo);
  value = parsed.convertToFloat();
  return success();
}

ParseResult OpParser::parseStored(const Field &field, Attribute &value) {
  auto parseList = [&](function_ref<ParseResult()> parseItem) {
    return parser.parseCommaSeparatedList(AsmParser::Delimiter::Square,
                                          parseItem);
  };
  SmallVector<int64_t> ints;
  SmallVector<float> floats;
  SmallVector<Attribute> modes;
  std::string text;
  ParseResult result = failure();
  switch (field.kind) {
  case AttrKind::Int:
    result = parser.parseInteger(ints.emplace_back());
    value = builder.getI64IntegerAttr(ints[0]);
    return result;
  case AttrKind::Ints:
    result =
        parseList([&] { return parser.parseInteger(ints.emplace_back()); });
    value = builder.getDenseI64ArrayAttr(ints);
    return result;
  case AttrKind::Float:
    result = parseFloat(floats.emplace_back());
    value = builder.getF32FloatAttr(floats[0]);
    return result;
  case AttrKind::Floats:
    result = parseList([&] { return parseFloat(floats.emplace_back()); });
    value = builder.getDenseF32ArrayAttr(floats);
    return result;
  case AttrKind::Text:
    result = parser.parseString(&text);
    value = builder.getStringAttr(text);
    return result;
  case AttrKind::Mode:
  case AttrKind::NumberedMode:
    return parseMode(field, value);
  case AttrKind::Modes:
    if (parseList([&] { return parseMode(field, modes.emplace_back()); }))
      return failure();
    value = builder.getArrayAttr(modes);
    return success();
  default:
    return parser.parseAttribute(value);
  }
}

ParseResult OpParser::parseSetting(StringRef name) {
  SMLoc loc = parser.getCurrentLocation();
  const Field *field = signature.findStored(name);
  if (!field)
    return parser.emitError(loc) << "has no field '" << name << "'";
  if (parser.parseEqual())
    return failure();
  if (field->isParameter()) {
    Operand operand;
    OptionalParseResult parsed = parser.parseOptionalOperand(operand);
    if (parsed.has_value()) {
      inputs[field - signature.inputs.data()] = operand;
      return *parsed;
    }
  }
  Attribute value;
  if (parseStored(*field, value))
    return failure();
  if (config.set(name, value))
    return parser.emitError(loc) << "has '" << name << "' twice";
  return success();
}

ParseResult OpParser::parseTypeAndBuild() {
  SMLoc loc = parser.getCurrentLocation();
  FunctionType type;
  if (parser.parseColonType(type))
    return failure();

  size_t numOperands = inputs.size() - llvm::count(inputs, std::nullopt);
  if (type.getNumInputs() != numOperands)
    return parser.emitError(loc) << "has " << numOperands << " operands, but "
                                 << type.getNumInputs() << " operand types";
  SmallVector<Value> operands;
  ArrayRef<Type> operandTypes = type.getInputs();
  for (const std::optional<Operand> &input : inputs) {
    if (!input)
      operands.emplace_back();
    else if (parser.resolveOperand(*input, operandTypes.consume_front(),
                                   operands))
      return failure();
  }

  SmallVector<Type> outputs;
  for (Type output : type.getResults())
    outputs.push_back(isa<NoneType>(output) ? Type() : output);
  buildOnnxOp(state, operands, config.getAttrs(), outputs);
  if (state.types.size() != outputs.size() - llvm::count(outputs, Type()))
    return parser.emitError(loc, "has the wrong number of results");
  return success();
}

ParseResult OpParser::parseRegions() {
  for (auto [name, region] : llvm::zip(signature.regions, state.regions)) {
    SmallVector<OpAsmParser::Argument> arguments;
    if (signature.hasOptionalRegions) {
      if (parser.parseOptionalKeyword(name))
        continue;
    } else if (parser.parseKeyword(name)) {
      return failure();
    }
    if (parser.parseArgumentList(arguments, AsmParser::Delimiter::OptionalParen,
                                 /*allowType=*/true) ||
        parser.parseRegion(*region, arguments))
      return failure();
  }
  return success();
}

ParseResult OpParser::parse() {
  if (parseInputs())
    return failure();
  StringRef name;
  while (succeeded(parser.parseOptionalKeyword(&name)))
    if (parseSetting(name))
      return failure();
  return failure(parser.parseOptionalAttrDict(state.attributes) ||
                 parseTypeAndBuild() || parseRegions());
}

static ParseResult parseOnnxOp(OpAsmParser &parser, OperationState &state) {
  return OpParser(parser, state).parse();
}

std::optional<Dialect::ParseOpHook>
OnnxIRDialect::getParseOperationHook(StringRef opName) const {
  if (!OpSignature::get(OperationName(opName, getContext())))
    return std::nullopt;
  return ParseOpHook(parseOnnxOp);
}
