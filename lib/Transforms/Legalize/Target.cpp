//===- Target.cpp - The text form of a target -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

//     target    ::= entry (',' entry)*
//     entry     ::= 'core' | TARGET | '-'? OPERATOR conditions?
//     conditions ::= '(' condition (',' condition)* ')'
//     condition ::= '!'? PROPERTY | KEY ('=' | '!=') value ('|' value)*
//                 | KEY ('<=' | '>=') NUMBER
//     value     ::= WORD | '[' WORD (',' WORD)* ']'

#include "onnx-ir/Transforms/Target.h"

#include "Dialect/Signature.h"
#include "Transforms/Legalize/NamedTargets.h"
#include "onnx-ir/Dialect/Ops/Conv.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// A single value is a list of one.
using Words = SmallVector<std::string, 2>;
using Condition = std::function<bool(Operation *)>;
/// Gives nothing where the value is unset or not known.
using Reader = std::function<std::optional<Words>(Operation *)>;

bool onnx_ir::isDepthwise(Operation *op) {
  auto conv = dyn_cast<ConvOp>(op);
  auto weights =
      conv ? dyn_cast<RankedTensorType>(conv.getW().getType()) : nullptr;
  return weights && weights.getRank() > 2 && weights.getDimSize(1) == 1 &&
         conv.getGroup() > 1;
}

static bool hasStaticSizes(Operation *op) {
  auto isStatic = [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor && tensor.hasStaticShape();
  };
  return llvm::all_of(op->getOperandTypes(), isStatic) &&
         llvm::all_of(op->getResultTypes(), isStatic);
}

static bool hasLiftedParameters(Operation *op) {
  const OpSignature *signature = OpSignature::get(op);
  if (!signature)
    return true;
  for (auto [index, field] : llvm::enumerate(signature->inputs))
    if (field.isParameter() &&
        !cast<OnnxOpInterface>(op).getOnnxInput(index).empty())
      return false;
  return true;
}

//===----------------------------------------------------------------------===//
// Keys
//===----------------------------------------------------------------------===//

template <typename T>
static std::string spell(const T &item) {
  return llvm::formatv("{0}", item);
}
static std::string spell(float number) {
  return llvm::formatv("{0}", llvm::format("%.9g", number));
}

static Words spellStored(const Field &field, Attribute value) {
  auto spellEach = [](auto list) {
    return llvm::map_to_vector<2>(list.asArrayRef(),
                                  [](auto item) { return spell(item); });
  };
  return llvm::TypeSwitch<Attribute, Words>(value)
      .Case<DenseI64ArrayAttr, DenseF32ArrayAttr>(spellEach)
      .Case([&](ArrayAttr list) {
        return llvm::map_to_vector<2>(list, [&](Attribute item) {
          return spellStored(field, item).front();
        });
      })
      .Case([](BoolAttr flag) { return Words{flag.getValue() ? "1" : "0"}; })
      .Case([&](IntegerAttr number) {
        return Words{field.cases.empty()
                         ? spell(number.getValue().getSExtValue())
                         : field.getSpelling(number).str()};
      })
      .Case([](FloatAttr number) {
        return Words{spell(static_cast<float>(number.getValueAsDouble()))};
      })
      .Case([](StringAttr text) { return Words{text.str()}; })
      .Default([](Attribute other) { return Words{spell(other)}; });
}

/// The type of the first input, or else of the first output.
static Type getLeadingType(Operation *op) {
  return op->getNumOperands()  ? op->getOperand(0).getType()
         : op->getNumResults() ? op->getResult(0).getType()
                               : Type();
}

static Reader findReader(OperationName name, StringRef key) {
  const OpSignature *signature = OpSignature::get(name);
  if (const Field *field = signature ? signature->findStored(key) : nullptr)
    return [field](Operation *op) -> std::optional<Words> {
      Attribute value = getStored(op, *field);
      if (!value && field->getDefault)
        value = field->getDefault(Builder(op->getContext()));
      return value ? std::optional(spellStored(*field, value)) : std::nullopt;
    };
  if (key == "rank")
    return [](Operation *op) -> std::optional<Words> {
      auto type = dyn_cast_if_present<RankedTensorType>(getLeadingType(op));
      return type ? std::optional(Words{spell(type.getRank())}) : std::nullopt;
    };
  if (key == "type")
    return [](Operation *op) -> std::optional<Words> {
      Type type = getLeadingType(op);
      type = type ? getKnownElementType(type) : nullptr;
      return type ? std::optional(Words{spell(type)}) : std::nullopt;
    };
  if (key == "inputs" || key == "outputs")
    return [isInput = key == "inputs"](Operation *op) {
      return Words{spell(isInput ? op->getNumOperands() : op->getNumResults())};
    };
  if (!signature && (key == "domain" || key == "op_type"))
    return [key = key.str()](Operation *op) -> std::optional<Words> {
      auto text = op->getAttrOfType<StringAttr>(key);
      return text ? std::optional(Words{text.str()}) : std::nullopt;
    };
  return nullptr;
}

static constexpr AttrKind kNumericKinds[] = {AttrKind::Int,   AttrKind::Ints,
                                             AttrKind::Float, AttrKind::Floats,
                                             AttrKind::Flag,  AttrKind::Scalar};

static std::optional<double> parseNumber(StringRef word) {
  double number = word == "true";
  if (word == "true" || word == "false" || llvm::to_float(word, number))
    return number;
  return std::nullopt;
}

static bool isSameWord(StringRef lhs, StringRef rhs) {
  std::optional<double> a = parseNumber(lhs), b = parseNumber(rhs);
  // A float of a config is stored in 32 bits.
  return a && b ? *a == *b || (*a != std::trunc(*a) && float(*a) == float(*b))
                : lhs == rhs;
}

/// One word stands for a list that holds nothing else.
static bool matches(const Words &actual, const Words &wanted) {
  if (wanted.size() != 1)
    return llvm::equal(actual, wanted, isSameWord);
  return llvm::all_of(
      actual, [&](StringRef word) { return isSameWord(word, wanted.front()); });
}

//===----------------------------------------------------------------------===//
// The parser
//===----------------------------------------------------------------------===//

namespace {
class TargetParser {
public:
  TargetParser(StringRef text, ConversionTarget &target, Location loc)
      : rest(text), target(target), loc(loc) {}

  LogicalResult parseEntries();

  /// Names a condition that an op does not meet, or else asks the last
  /// registered target among the entries.
  ObstacleFinder getFinder() const;

private:
  bool consume(StringRef token) {
    rest = rest.ltrim();
    return rest.consume_front(token);
  }
  InFlightDiagnostic error() {
    return emitError(loc, "cannot read the target: ");
  }
  LogicalResult expected(StringRef what);
  FailureOr<StringRef> parseWord(StringRef what);
  FailureOr<Words> parseValue(const Field *field);
  FailureOr<Condition> parseComparison(OperationName name, StringRef key);
  FailureOr<Condition> parseCondition(OperationName name);
  LogicalResult parseEntry();
  void addForms(OperationName name, Condition isMeant, bool isTaken);

  StringRef rest;
  ConversionTarget &target;
  Location loc;
  ObstacleFinder lastFinder;
  /// The conditions of the last entry that takes an operator, with their text.
  DenseMap<OperationName, SmallVector<std::pair<std::string, Condition>, 0>>
      demands;
};
} // namespace

ObstacleFinder TargetParser::getFinder() const {
  return [demands = demands, other = lastFinder](Operation *op) {
    if (auto found = demands.find(op->getName()); found != demands.end())
      for (const auto &[text, holds] : found->second)
        if (!holds(op))
          return "it does not meet the target's condition " + text;
    return other ? other(op) : std::string();
  };
}

/// The ways in which a target can spell an element type.
static SmallVector<std::string> getTypeNames(MLIRContext *context) {
  SmallVector<std::string> names;
  while (Type type = getElementTypeForNumber(
             context, static_cast<int64_t>(names.size()) + 1))
    names.push_back(spell(type));
  return names;
}

LogicalResult TargetParser::expected(StringRef what) {
  return error() << "expected " << what << " at "
                 << (rest.empty() ? "the end" : quoteName(rest));
}

FailureOr<StringRef> TargetParser::parseWord(StringRef what) {
  rest = rest.ltrim();
  StringRef word = rest.take_while(
      [](char c) { return llvm::isAlnum(c) || StringRef("_.+-").contains(c); });
  if (word.empty())
    return expected(what);
  rest = rest.drop_front(word.size());
  return word;
}

FailureOr<Words> TargetParser::parseValue(const Field *field) {
  Words words;
  bool isList = consume("[");
  do {
    FailureOr<StringRef> word = parseWord("a value");
    if (failed(word))
      return failure();
    if (field && !field->cases.empty() &&
        !llvm::is_contained(field->cases, *word))
      return error() << "'" << field->name << "' cannot be " << quoteName(*word)
                     << "; it is one of " << llvm::join(field->cases, ", ");
    if (field && llvm::is_contained(kNumericKinds, field->kind) &&
        !parseNumber(*word))
      return error() << quoteName(*word) << " is no number";
    words.push_back(word->str());
  } while (isList && consume(","));
  if (isList && !consume("]"))
    return expected("']'");
  return words;
}

FailureOr<Condition> TargetParser::parseComparison(OperationName name,
                                                   StringRef key) {
  Reader read = findReader(name, key);
  if (!read)
    return error() << name.stripDialect() << " has no config entry or property "
                   << quoteName(key);

  if (bool isUpper = consume("<="); isUpper || consume(">=")) {
    FailureOr<StringRef> word = parseWord("a number");
    if (failed(word))
      return failure();
    std::optional<double> bound = parseNumber(*word);
    if (!bound)
      return error() << quoteName(*word) << " is no number";
    return Condition([=](Operation *op) {
      std::optional<Words> actual = read(op);
      return actual && llvm::all_of(*actual, [&](StringRef entry) {
               std::optional<double> number = parseNumber(entry);
               return number && (isUpper ? number <= bound : number >= bound);
             });
    });
  }

  bool isNegated = consume("!=");
  if (!isNegated && !consume("="))
    return expected("=, !=, <= or >=");
  const OpSignature *signature = OpSignature::get(name);
  SmallVector<Words> choices;
  do {
    FailureOr<Words> value =
        parseValue(signature ? signature->findStored(key) : nullptr);
    if (failed(value))
      return failure();
    if (key == "type" && !(signature && signature->findStored(key)) &&
        !llvm::is_contained(getTypeNames(loc.getContext()), value->front()))
      return error() << quoteName(value->front())
                     << " is no element type; write one such as f32 or ui8";
    choices.push_back(*value);
  } while (consume("|"));
  return Condition([=](Operation *op) {
    std::optional<Words> actual = read(op);
    return actual &&
           isNegated != llvm::any_of(choices, [&](const Words &wanted) {
             return matches(*actual, wanted);
           });
  });
}

FailureOr<Condition> TargetParser::parseCondition(OperationName name) {
  bool isNegated = consume("!");
  FailureOr<StringRef> key = parseWord("a condition");
  if (failed(key))
    return failure();
  auto *property = llvm::StringSwitch<bool (*)(Operation *)>(*key)
                       .Case("depthwise", isDepthwise)
                       .Case("static", hasStaticSizes)
                       .Case("lifted", hasLiftedParameters)
                       .Default(nullptr);
  if (property == isDepthwise &&
      name.getStringRef() != ConvOp::getOperationName())
    return error() << "only a Conv can be depthwise, and not "
                   << name.stripDialect();
  if (property)
    return Condition([=](Operation *op) { return property(op) != isNegated; });
  if (isNegated)
    return error() << "'!' goes before depthwise, static or lifted, and not "
                   << quoteName(*key);
  return parseComparison(name, *key);
}

/// Of other forms, the entries before this one have the say.
void TargetParser::addForms(OperationName name, Condition isMeant,
                            bool isTaken) {
  std::optional<bool> before;
  if (auto action = target.getOpAction(name);
      action != ConversionTarget::LegalizationAction::Dynamic)
    before = action == ConversionTarget::LegalizationAction::Legal;
  target.addDynamicallyLegalOp(
      name, [=, isMeant = std::move(isMeant)](Operation *op) {
        return isMeant(op) ? isTaken : before;
      });
}

LogicalResult TargetParser::parseEntry() {
  bool isTaken = !consume("-");
  FailureOr<StringRef> word = parseWord("an operator");
  if (failed(word))
    return failure();
  if (isTaken && *word == "core") {
    addCoreOps(target, loc.getContext());
    return success();
  }
  if (ObstacleFinder find =
          isTaken ? createNamedTarget(loc.getContext(), *word) : nullptr) {
    auto isTakenThere = [find](Operation *op) { return find(op).empty(); };
    for (OperationName name :
         loc.getContext()->getRegisteredOperationsByDialect(
             OnnxIRDialect::getDialectNamespace()))
      addForms(name, isTakenThere, /*isTaken=*/true);
    lastFinder = find;
    return success();
  }
  OperationName name(("onnx_ir." + *word).str(), loc.getContext());
  if (!name.isRegistered())
    return error() << quoteName(*word) << " is no operator";
  if (!consume("(")) {
    target.setOpAction(name,
                       isTaken ? ConversionTarget::LegalizationAction::Legal
                               : ConversionTarget::LegalizationAction::Illegal);
    return success();
  }

  SmallVector<std::pair<std::string, Condition>, 0> conditions;
  do {
    StringRef start = rest;
    FailureOr<Condition> condition = parseCondition(name);
    if (failed(condition))
      return failure();
    conditions.emplace_back(start.drop_back(rest.size()).trim(), *condition);
  } while (consume(","));
  if (!consume(")"))
    return expected("')'");

  auto isMeant = [conditions](Operation *op) {
    return llvm::all_of(conditions,
                        [&](const auto &each) { return each.second(op); });
  };
  if (isTaken)
    demands[name] = conditions;
  addForms(name, isMeant, isTaken);
  return success();
}

LogicalResult TargetParser::parseEntries() {
  do {
    if (failed(parseEntry()))
      return failure();
  } while (consume(","));
  return rest.empty() ? success() : expected("','");
}

LogicalResult onnx_ir::parseTarget(StringRef text, ConversionTarget &target,
                                   Location loc, ObstacleFinder *explain) {
  loc.getContext()->getOrLoadDialect<OnnxIRDialect>();
  TargetParser parser(text, target, loc);
  LogicalResult outcome = parser.parseEntries();
  if (explain)
    *explain = parser.getFinder();
  return outcome;
}

LogicalResult onnx_ir::verifyKept(Location loc, ArrayRef<std::string> names) {
  // A backend lists what it supports, whether that is composite or not.
  for (const std::string &name : names)
    if (!OperationName("onnx_ir." + name, loc.getContext()).isRegistered())
      return emitError(loc)
             << "cannot keep " << quoteName(name) << ", which is no operator";
  return success();
}
