//===- Ends.cpp - What integer-only does around the layers ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Integer/Ends.h"

#include "Conversion/ToTosa/Integer/Evaluator.h"
#include "Conversion/ToTosa/StoredType.h"
#include "Dialect/Signature.h"
#include "Transforms/Legalize/Legalizer.h"
#include "onnx-ir/Conversion/Interface.h"
#include "onnx-ir/Dialect/GraphBuilder.h"
#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Image.h"
#include "onnx-ir/Dialect/Ops/Indexing.h"
#include "onnx-ir/Dialect/Ops/Layout.h"
#include "onnx-ir/Dialect/Ops/Pool.h"
#include "onnx-ir/Dialect/Ops/Quantization.h"
#include "onnx-ir/Transforms/GraphRewriter.h"

#include <set>

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

//===----------------------------------------------------------------------===//
// Dropping the ends
//===----------------------------------------------------------------------===//

static bool isReal(Value value) { return getElementTypeOrSelf(value).isF32(); }

/// Whether each float that `op` gives is 0 or one of its operands' elements.
/// Rounding before it then gives the same as rounding after it.
static bool keepsValues(Operation *op) {
  if (auto resize = dyn_cast<ResizeOp>(op))
    return resize.getMode() == Interpolation::Nearest &&
           resize.getCoordinateTransformationMode() !=
               CoordinateMode::TfCropAndResize;
  if (auto pad = dyn_cast<PadOp>(op)) {
    Parameter fill = pad.getConstantValue();
    auto number = dyn_cast_if_present<FloatAttr>(fill.getAttribute());
    return !fill || (number && number.getValue().isZero());
  }
  const OpSignature *signature = OpSignature::get(op);
  return isa<ReluOp, MaxPoolOp>(op) ||
         (signature && signature->movesData &&
          !isa<OneHotOp, ScatterElementsOp, ScatterNDOp>(op));
}

/// Visits `start`, and each value that a visit adds. Gives the one type of
/// bytes that the visits note, or null if they note several or give up.
static quant::UniformQuantizedType findOnlyType(
    Value start,
    function_ref<bool(Value, SetVector<Value> &, SetVector<Type> &)> visit) {
  SetVector<Value> values;
  SetVector<Type> types;
  values.insert(start);
  for (size_t next = 0; next < values.size(); ++next)
    if (!isReal(start) || !visit(values[next], values, types))
      return {};
  return types.size() == 1 && getByteScale(types[0])
             ? cast<quant::UniformQuantizedType>(types[0])
             : nullptr;
}

static quant::UniformQuantizedType findInputType(Value input) {
  return findOnlyType(
      input, [](Value value, SetVector<Value> &values, SetVector<Type> &types) {
        return llvm::all_of(value.getUses(), [&](OpOperand &use) {
          Operation *user = use.getOwner();
          if (isa<quant::QuantizeCastOp>(user)) {
            types.insert(getElementTypeOrSelf(user->getResult(0)));
            return true;
          }
          values.insert_range(user->getResults());
          return (keepsValues(user) || isa<ClipOp>(user)) &&
                 (use.getOperandNumber() == 0 || isa<ConcatOp>(user)) &&
                 llvm::all_of(user->getResults(), isReal);
        });
      });
}

static quant::UniformQuantizedType findOutputType(Value output) {
  return findOnlyType(output, [](Value value, SetVector<Value> &values,
                                 SetVector<Type> &types) {
    Operation *op = value.getDefiningOp();
    if (isa_and_present<quant::DequantizeCastOp>(op)) {
      types.insert(getElementTypeOrSelf(op->getOperand(0)));
      return true;
    }
    if (!op || !keepsValues(op))
      return false;
    if (isa<ResizeOp>(op))
      values.insert(op->getOperand(0));
    else
      values.insert_range(llvm::make_filter_range(op->getOperands(), isReal));
    return true;
  });
}

static Type withElements(Value value, Type elementType) {
  return cast<TensorType>(value.getType()).clone(elementType);
}

/// Changes the sign of the type, since `quant.scast` takes no unsigned one.
static Value castBits(OpBuilder &builder, Value bytes, Type type) {
  Value cast =
      GraphBuilder(builder, bytes.getLoc()).op<CastOp>({bytes}, {{"to", type}});
  cast.setType(withElements(bytes, type));
  return cast;
}

static void dropInput(func::FuncOp graph, BlockArgument input,
                      quant::UniformQuantizedType type) {
  auto builder = OpBuilder::atBlockBegin(&graph.front());
  Location loc = input.getLoc();
  Type real = input.getType();
  input.setType(withElements(input, getStoredType(type)));
  Value bits = castBits(builder, input, type.getStorageType());
  Value x = quant::StorageCastOp::create(builder, loc,
                                         withElements(input, type), bits);
  x = quant::DequantizeCastOp::create(builder, loc, real, x);
  input.replaceAllUsesExcept(x, bits.getDefiningOp());
}

static void dropOutput(OpOperand &output, quant::UniformQuantizedType type) {
  OpBuilder builder(output.getOwner());
  Value y = output.get();
  y = quant::QuantizeCastOp::create(builder, y.getLoc(), withElements(y, type),
                                    y);
  y = quant::StorageCastOp::create(builder, y.getLoc(),
                                   withElements(y, type.getStorageType()), y);
  output.set(castBits(builder, y, getStoredType(type)));
}

static SmallVector<NamedAttribute, 2>
describe(quant::UniformQuantizedType type) {
  Builder builder(type.getContext());
  return {
      {lowered::kScale,
       builder.getFloatAttr(type.getExpressedType(), type.getScale())},
      {lowered::kZeroPoint, builder.getI64IntegerAttr(type.getZeroPoint())}};
}

void to_tosa::dropFloatEnds(func::FuncOp graph) {
  for (auto [index, input] : llvm::enumerate(graph.getArguments())) {
    quant::UniformQuantizedType type = findInputType(input);
    if (!type || graph.getArgAttr(index, attr::kDefault))
      continue;
    dropInput(graph, input, type);
    for (NamedAttribute attribute : describe(type))
      graph.setArgAttr(index, attribute.getName(), attribute.getValue());
  }
  for (OpOperand &output : graph.front().getTerminator()->getOpOperands()) {
    quant::UniformQuantizedType type = findOutputType(output.get());
    if (!type)
      continue;
    dropOutput(output, type);
    for (NamedAttribute attribute : describe(type))
      graph.setResultAttr(output.getOperandNumber(), attribute.getName(),
                          attribute.getValue());
  }
  noteRewritten(graph);
}

//===----------------------------------------------------------------------===//
// Naming the floats that are left
//===----------------------------------------------------------------------===//

void NodeNames::record(func::FuncOp graph) {
  graph.walk([&](Operation *op) {
    if (op->getNumResults() == 0 || isa<ConstantOp>(op))
      return;
    bool isCast = isa<QuantizeLinearOp, DequantizeLinearOp>(op) &&
                  op->getOperand(1).getDefiningOp<ConstantOp>();
    Node node = {describeNode(op), isCast};
    nameAfterResult(op);
    if (StringRef name = getNodeName(op->getLoc()); !name.empty())
      nodes.try_emplace(name, std::move(node));
  });
}

static bool holdsFloats(Type type) {
  return isa<FloatType>(getElementTypeOrSelf(type));
}

void NodeNames::refuseFloats(func::FuncOp function, Refusals &refusals) const {
  SetVector<std::string, SmallVector<std::string>, std::set<std::string>>
      layers, casts;
  function.walk([&](Operation *op) {
    if (!isa_and_present<tosa::TosaDialect>(op->getDialect()) ||
        isa<tosa::ConstOp, tosa::YieldOp>(op) ||
        (llvm::none_of(op->getOperandTypes(), holdsFloats) &&
         llvm::none_of(op->getResultTypes(), holdsFloats)))
      return;
    auto found = nodes.find(getNodeName(op->getLoc()));
    if (found == nodes.end())
      casts.insert(describeNode(op));
    else
      (found->second.isCast ? casts : layers).insert(found->second.description);
  });
  for (const std::string &node : layers.empty() ? casts : layers)
    refusals.add(node, "it would compute with floats");

  auto check = [&](StringRef kind, TypeRange types, ArrayAttr all) {
    for (auto [index, type] : llvm::enumerate(types)) {
      if (!holdsFloats(type))
        continue;
      auto name = all ? cast<DictionaryAttr>(all[index])
                            .getAs<StringAttr>(lowered::kName)
                      : nullptr;
      refusals.add(kind + (name ? quoteName(name) : llvm::utostr(index)),
                   "it holds floats that have no single scale");
    }
  };
  check("the input ", function.getArgumentTypes(), function.getAllArgAttrs());
  check("the output ", function.getResultTypes(), function.getAllResultAttrs());
}
