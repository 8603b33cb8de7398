//===- Emitter.cpp - Builds ops of StableHLO ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToStablehlo/Emitter.h"
#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Dialect/Inference.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_stablehlo;

Shape to_stablehlo::broadcastShapes(ArrayRef<Dim> lhs, ArrayRef<Dim> rhs) {
  if (lhs.size() < rhs.size())
    std::swap(lhs, rhs);
  Shape sizes(lhs);
  for (auto [size, other] : llvm::zip(llvm::reverse(sizes), llvm::reverse(rhs)))
    size = broadcast(size, other);
  return sizes;
}

std::optional<SmallVector<int64_t>>
to_stablehlo::getConstants(ArrayRef<Dim> sizes) {
  if (!llvm::all_of(sizes, std::mem_fn(&Dim::isConstant)))
    return std::nullopt;
  return llvm::to_vector_of<int64_t>(
      llvm::map_range(sizes, [](Dim size) { return *size.getConstant(); }));
}

//===----------------------------------------------------------------------===//
// Ops and attributes
//===----------------------------------------------------------------------===//

/// When the result of an op is known, if its operands are constants.
static Stage getEarliestStage(StringRef name, ArrayRef<Tensor> operands,
                              Type type, ArrayRef<Dim> sizes) {
  static constexpr StringLiteral kRefined[] = {
      "add",     "and",     "compare", "concatenate", "constant", "convert",
      "divide",  "maximum", "minimum", "multiply",    "or",       "remainder",
      "reshape", "select",  "slice",   "subtract"};
  if (!getConstants(sizes) || name == "rng" ||
      product(sizes).getConstant().value_or(INT64_MAX) > kMaxElements)
    return Stage::Run;
  bool isRefined = llvm::is_contained(kRefined, name) ||
                   (name == "broadcast_in_dim" && operands[0].rank() == 0);
  return isRefined && type.isInteger() && sizes.size() <= 1 ? Stage::Refinement
                                                            : Stage::Host;
}

static Stage getStage(StringRef name, ArrayRef<Tensor> operands, Type type,
                      ArrayRef<Dim> sizes) {
  Stage stage = getEarliestStage(name, operands, type, sizes);
  for (const Tensor &operand : operands)
    stage = std::max(stage, operand.stage);
  return stage;
}

Operation *Emitter::create(StringRef name, ArrayRef<Tensor> operands,
                           TypeRange types, Attributes attributes,
                           unsigned numRegions) {
  OperationState state(getLoc(), ("stablehlo." + name).str());
  for (const Tensor &operand : operands)
    state.addOperands(materialize(operand).value);
  state.addTypes(types);
  state.addAttributes(attributes);
  while (state.regions.size() < numRegions)
    state.addRegion();
  return OpBuilder::create(state);
}

Tensor Emitter::emit(StringRef name, ArrayRef<Tensor> operands, Type type,
                     ArrayRef<Dim> sizes, Attributes attributes) {
  Operation *op =
      create(name, operands, getTensorType(sizes, type), attributes);
  return {*this, op->getResult(0), sizes,
          getStage(name, operands, type, sizes)};
}

/// The region's arguments have the types and the sizes of `like`.
Tensors Emitter::buildRegion(Region &region, ArrayRef<Tensor> like, Body body) {
  InsertionGuard guard(*this);
  size_t mark = table.mark();
  Block *block = createBlock(&region);
  Tensors arguments;
  for (const Tensor &x : like)
    arguments.emplace_back(
        *this, block->addArgument(x.value.getType(), getLoc()), x.sizes);
  Tensors results = body(arguments);
  create("return", results, {}, {});
  table.rewind(mark);
  return results;
}

Tensors Emitter::emitWithBody(StringRef name, ArrayRef<Tensor> operands,
                              size_t count, ArrayRef<Dim> sizes,
                              Attributes attributes, Body body) {
  SmallVector<Type> types;
  Tensors scalars;
  for (const Tensor &x : operands.take_front(count)) {
    types.push_back(getTensorType(sizes, x.type()));
    scalars.append(name == "sort" ? 2 : 1, fill({}, x.type(), 0));
  }
  if (name != "sort")
    llvm::append_range(scalars, Tensors(scalars));
  Operation *op = create(name, operands, types, attributes, /*numRegions=*/1);
  buildRegion(op->getRegion(0), scalars, body);
  Tensors results;
  for (Value result : op->getResults())
    results.emplace_back(*this, result, sizes,
                         getStage(name, operands, Type(), sizes));
  return results;
}

static SmallVector<Type> getTypes(ArrayRef<Tensor> tensors) {
  return llvm::map_to_vector(tensors,
                             [](const Tensor &x) { return x.value.getType(); });
}

static Tensors withValues(Tensors like, ValueRange values) {
  for (auto [x, value] : llvm::zip_equal(like, values))
    x = {*x.emitter, value, x.sizes};
  return like;
}

Tensors Emitter::branch(const Tensor &index, ArrayRef<Body> branches) {
  std::vector<Region> regions(branches.size());
  SmallVector<Tensors, 0> given;
  for (auto [region, body] : llvm::zip_equal(regions, branches))
    given.push_back(buildRegion(region, {}, body));
  Operation *op = create("case", convert(index, getI32Type()),
                         getTypes(given.front()), {}, branches.size());
  for (auto [built, region] : llvm::zip_equal(regions, op->getRegions()))
    region.takeBody(built);
  return withValues(given.front(), op->getResults());
}

Tensors Emitter::whileLoop(ArrayRef<Tensor> initial, Body condition,
                           Body body) {
  Operation *op = create("while", initial, getTypes(initial), {}, 2);
  buildRegion(op->getRegion(0), initial, condition);
  buildRegion(op->getRegion(1), initial, body);
  return withValues(Tensors(initial), op->getResults());
}

NamedAttribute Emitter::getList(StringRef name, Axes list) {
  return {name, getDenseI64ArrayAttr(list)};
}

NamedAttribute Emitter::getInt(StringRef name, int64_t number) {
  return {name, getI64IntegerAttr(number)};
}

NamedAttribute Emitter::getEnum(StringRef name, StringRef value) {
  return {name, parse("#stablehlo<" + name + " " + value + ">")};
}

Attribute Emitter::parse(const Twine &text) {
  return parseAttribute(text.str(), getContext());
}

std::string Emitter::spell(Axes list) {
  return llvm::formatv("[{0}]", llvm::make_range(list.begin(), list.end()));
}

RankedTensorType Emitter::getTensorType(ArrayRef<Dim> sizes, Type type) {
  SmallVector<int64_t> shape;
  for (Dim size : sizes) {
    if (size.isUnknown() || size.getConstant().value_or(0) < 0)
      object("a size is negative, too large or has too long a formula");
    shape.push_back(size.getConstant() >= 0 ? *size.getConstant()
                                            : ShapedType::kDynamic);
  }
  return RankedTensorType::get(shape, type);
}

//===----------------------------------------------------------------------===//
// Sizes and checks
//===----------------------------------------------------------------------===//

static constexpr StringLiteral kDependsOnData = "a size depends on data";

Tensor Emitter::valueOf(Dim size) {
  if (table.canCompute(size))
    return table.compute(size);
  object(kDependsOnData);
  return 1;
}

Dim Emitter::formulaOf(const Tensor &size) {
  if (std::optional<int64_t> constant = size.getConstant())
    return *constant;
  DimContext &dims =
      getContext()->getLoadedDialect<OnnxIRDialect>()->getDimContext();
  Dim symbol;
  do
    symbol =
        dims.getSignedSymbol("computed size " + llvm::utostr(numSymbols++));
  while (table.canCompute(symbol));
  table.bind(symbol, size);
  return symbol;
}

Tensor Emitter::readSize(const Tensor &tensor, int64_t axis) {
  Tensor size = emit("get_dimension_size", tensor, getI32Type(), {},
                     getInt("dimension", axis));
  size.stage = Stage::Refinement;
  return convert(size, getI64Type());
}

Tensor Emitter::getShapeOperand(ArrayRef<Dim> sizes) {
  Tensor shape = vector(
      llvm::map_to_vector<4>(sizes, [&](Dim size) { return valueOf(size); }));
  if (shape.stage == Stage::Run)
    object(kDependsOnData);
  else if (shape.stage == Stage::Host)
    shape.value.getDefiningOp()->setAttr(kForHost, getUnitAttr());
  shape.stage = Stage::Refinement;
  return shape;
}

void Emitter::require(const Tensor &condition, const Twine &message) {
  if (condition.isSameAs(false))
    object(message);
  if (!condition.value || condition.stage == Stage::Run)
    return;
  // A number in braces would stand for a further operand.
  std::string text = (subject + message).str();
  llvm::replace(text, '{', '(');
  llvm::replace(text, '}', ')');
  Operation *op =
      create("custom_call", condition, {},
             {{"call_target_name", getStringAttr("shape_assertion")},
              {"error_message", getStringAttr(text)},
              {"has_side_effect", getBoolAttr(true)}});
  if (condition.stage == Stage::Host)
    op->setAttr(kForHost, getUnitAttr());
}

void Emitter::object(const Twine &reason) {
  if (objection.empty())
    objection = reason.str();
}

//===----------------------------------------------------------------------===//
// Constants
//===----------------------------------------------------------------------===//

/// Reads elements below a byte from ONNX's layout.
Tensor Emitter::unpack(const Tensor &bytes, const TensorData &data) {
  Type type = data.getElementType();
  Shape sizes(data.getShape().begin(), data.getShape().end());
  if (type.isInteger(1))
    return reshape(bytes != 0, sizes);
  unsigned width = type.getIntOrFloatBitWidth();
  Shape fields = {bytes.sizes[0], 8 / width};
  Tensor shifts = convert(iota(fields, 1), bytes.type()) * width;
  Tensor codes = broadcastInDim(bytes, fields, 0) >> shifts;
  codes = slice(reshape(codes, product(fields)), 0, 0, data.size());
  codes = convert(reshape(codes, sizes), getIntegerType(width, false));
  return emit("bitcast_convert", codes, type, sizes);
}

Tensor Emitter::constant(const TensorData &data, StringRef name) {
  Type type = data.getElementType();
  Shape sizes(data.getShape().begin(), data.getShape().end());
  if (data.isSplat() && data.size() > 1)
    return broadcastTo(constant(data.reshape({})), sizes);
  TypedAttr value = data.toAttribute(name);
  // More booleans are printed as packed bits, which later MLIRs do not read.
  constexpr int64_t kMaxListed = 100;
  if (!type.isIntOrFloat() || type.getIntOrFloatBitWidth() >= 8 ||
      (isa<DenseElementsAttr>(value) && data.size() <= kMaxListed))
    return emit("constant", {}, type, sizes, {{"value", value}});

  Dim length = llvm::size(data.getBytes());
  RankedTensorType bytes = getTensorType(length, getIntegerType(8, false));
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(value))
    value = DenseResourceElementsAttr::get(bytes, resource.getRawHandle());
  else
    value = DenseElementsAttr::getFromRawBuffer(bytes, data.getBytes());
  return unpack(
      emit("constant", {}, bytes.getElementType(), length, {{"value", value}}),
      data);
}

Tensor Emitter::fill(ArrayRef<Dim> sizes, Type type, const Tensor &element) {
  if (element.value || isa<ComplexType>(type)) {
    Tensor scalar = element.value ? element : fill({}, getF32Type(), element);
    return broadcastTo(convert(scalar, type), sizes);
  }
  RankedTensorType scalar = getTensorType({}, type);
  std::optional<int64_t> integer = element.getConstant();
  double real = integer ? static_cast<double>(*integer)
                        : std::get<double>(element.literal);
  return broadcastTo(constant(integer && type.isInteger()
                                  ? TensorData::fromInts(scalar, *integer)
                                  : TensorData::fromFloats(scalar, real)),
                     sizes);
}

Tensor Emitter::getExtreme(Type type, bool isHighest) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  if (isa<FloatType>(type))
    return fill({}, type, isHighest ? kInfinity : -kInfinity);
  unsigned width = type.getIntOrFloatBitWidth();
  if (type.isUnsignedInteger() || width == 1)
    return fill({}, type, isHighest ? -1 : 0);
  return fill({}, type,
              isHighest ? llvm::maxIntN(width) : llvm::minIntN(width));
}

Tensor Emitter::vector(ArrayRef<Tensor> integers) {
  SmallVector<int64_t> constants;
  for (const Tensor &x : integers)
    if (!x.value)
      constants.push_back(*x.getConstant());
  Dim length = llvm::size(integers);
  RankedTensorType single = getTensorType(Dim(1), getI64Type());
  if (constants.size() == integers.size())
    return constant(
        TensorData::fromInts(getTensorType(length, getI64Type()), constants));
  Tensors parts;
  for (const Tensor &x : integers)
    parts.push_back(
        x.value ? reshape(x, Dim(1))
                : constant(TensorData::fromInts(single, *x.getConstant())));
  return concat(parts, 0);
}

Tensor Emitter::iota(ArrayRef<Dim> sizes, int64_t axis) {
  NamedAttribute along = getInt("iota_dimension", axis);
  if (getConstants(sizes))
    return emit("iota", {}, getI64Type(), sizes, along);
  return emit("dynamic_iota", getShapeOperand(sizes), getI64Type(), sizes,
              along);
}

Tensor Emitter::convert(const Tensor &x, Type type) {
  if (!x.value)
    return fill({}, type, x);
  // Refinement would truncate to a boolean.
  if (type.isInteger(1) && !x.type().isInteger(1))
    return widen(x) != 0;
  return x.type() == type ? x : emit("convert", x, type, x.sizes);
}

Type Emitter::getComputeType(Type type) {
  auto real = dyn_cast<FloatType>(type);
  return real && real.getWidth() < 32 ? getF32Type() : type;
}
