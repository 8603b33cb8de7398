//===- Parts.cpp - Lowering a partitioned module --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/Common/Parts.h"

#include "Dialect/Parts.h"
#include "Transforms/Partition/Calls.h"
#include "Transforms/Partition/OpenParts.h"
#include "Transforms/Steer/Steering.h"
#include "onnx-ir/Conversion/Boundary.h"
#include "onnx-ir/Conversion/Interface.h"
#include "onnx-ir/Dialect/GraphBuilder.h"
#include "onnx-ir/Dialect/Ops/Cast.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Transforms/Partition.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::onnx_ir;

//===----------------------------------------------------------------------===//
// Choosing
//===----------------------------------------------------------------------===//

static constexpr StringLiteral kHost = "host", kAllParts = "parts";

/// Empty for a function that is no part.
static StringRef getGroup(func::FuncOp function) {
  for (StringRef name : {attr::kPart, lowered::kPart})
    if (auto group = function->getAttrOfType<StringAttr>(name))
      return group.getValue();
  return "";
}

static LogicalResult checkNames(ModuleOp module, ArrayRef<std::string> names) {
  if (names.empty())
    return success();
  SetVector<StringRef> known;
  known.insert_range(ArrayRef<StringRef>{kHost, kAllParts});
  for (auto function : module.getOps<func::FuncOp>()) {
    known.insert(function.getName());
    if (StringRef group = getGroup(function); !group.empty())
      known.insert(group);
    if (auto groups = function->getAttrOfType<ArrayAttr>(attr::kHost))
      known.insert_range(groups.getAsValueRange<StringAttr>());
  }
  for (StringRef name : names)
    if (!known.contains(name))
      return reportUnknownName(module.getLoc(), "part", name,
                               known.getArrayRef());
  return success();
}

/// Brings the parts' signatures up to date.
static LogicalResult inferAcrossCalls(ModuleOp module) {
  return visitFunctions(module, [](func::FuncOp function) -> LogicalResult {
    FailureOr<ShapeAnalysis> analysis = ShapeAnalysis::run(function);
    if (succeeded(analysis))
      analysis->updateTypes();
    return analysis;
  });
}

/// Marks the parts whose results are more than outputs of the model, and the
/// calls that a rule may lower, since they will be connected.
static void markCalls(ModuleOp module, bool lowersHost) {
  UnitAttr mark = UnitAttr::get(module.getContext());
  walkDetachedCalls(module, [&](func::CallOp call, func::FuncOp callee) {
    if (lowersHost)
      call->setAttr(attr::kDetached, mark);
    if (isGraph(callee) && llvm::any_of(call->getUsers(), [](Operation *user) {
          return !isa<YieldOp>(user) || !isa<func::FuncOp>(user->getParentOp());
        }))
      callee->setAttr(attr::kInnerResults, mark);
  });
}

FailureOr<SmallVector<func::FuncOp>>
onnx_ir::chooseGraphs(ModuleOp module, const LoweringOptions &options) {
  if (failed(checkNames(module, options.only)))
    return failure();
  bool hasHost = isPartitioned(module);
  llvm::StringSet<> wanted(llvm::from_range, options.only);
  if (wanted.empty()) {
    wanted.insert(kAllParts);
    if (!hasHost || !options.leavesHost)
      wanted.insert(kHost);
  }
  auto isWanted = [&](StringRef name, StringRef group) {
    return wanted.contains(name) || wanted.contains(group) ||
           wanted.contains(group.empty() ? kHost : kAllParts);
  };
  if (hasHost && failed(inferAcrossCalls(module)))
    return failure();
  bool lowersHost =
      llvm::any_of(module.getOps<func::FuncOp>(), [&](func::FuncOp function) {
        return function->hasAttr(attr::kHost) &&
               isWanted(function.getName(), "");
      });
  if (lowersHost && options.inlinesParts)
    OpenParts(module).dissolve([&](PartOp part) {
      return isWanted(part.getFunction(), part.getGroup());
    });
  loosenCalls(module);

  SmallVector<func::FuncOp> graphs;
  module.walk<WalkOrder::PreOrder>([&](func::FuncOp function) {
    if (function.isExternal() || !isa<YieldOp>(function.front().back()))
      return WalkResult::skip();
    bool isChosen = isWanted(function.getName(), getGroup(function));
    if (isChosen)
      graphs.push_back(function);
    // A lowered host has no symbols to share.
    if (isChosen || lowersHost)
      detach(function);
    return WalkResult::skip();
  });
  markCalls(module, lowersHost);
  return graphs;
}

//===----------------------------------------------------------------------===//
// Connecting
//===----------------------------------------------------------------------===//

static Value convertElements(OpBuilder &builder, Value value, Type element) {
  Location loc = builder.getUnknownLoc();
  Value converted =
      GraphBuilder(builder, loc).op<CastOp>({value}, {{"to", element}});
  converted.setType(getTensorType(*getShape(value.getType()), element));
  return converted;
}

static LogicalResult adaptCall(func::CallOp call, func::FuncOp part) {
  auto refuse = [&] {
    return emitError(call.getLoc())
           << "the host cannot call " << quoteName(part.getName())
           << ", since the lowering has changed ";
  };
  if (call.getNumOperands() != part.getNumArguments() ||
      call.getNumResults() != part.getNumResults())
    return refuse() << "the number of its inputs or outputs";

  // Gives null if the host's element type will do.
  auto findElementType = [&](Value value, Type port) -> FailureOr<Type> {
    Type given = getKnownElementType(value.getType());
    Type wanted = getKnownElementType(port);
    if (!given || !wanted || getLoweredType(given) == getLoweredType(wanted))
      return Type();
    if (given.isInteger(64) && wanted.isInteger(32) &&
        isGraph(call->getParentOfType<func::FuncOp>()))
      return Type(IntegerType::get(call.getContext(), 32,
                                   cast<IntegerType>(given).getSignedness()));
    return refuse() << quoteName(getValueName(value)) << " from " << given
                    << " to " << wanted;
  };

  OpBuilder builder(call);
  for (auto [use, port] :
       llvm::zip_equal(call->getOpOperands(), part.getArgumentTypes())) {
    FailureOr<Type> element = findElementType(use.get(), port);
    if (failed(element))
      return failure();
    if (*element)
      use.set(convertElements(builder, use.get(), *element));
  }
  builder.setInsertionPointAfter(call);
  for (auto [result, port] :
       llvm::zip_equal(call.getResults(), part.getResultTypes())) {
    FailureOr<Type> element = findElementType(result, port);
    if (failed(element))
      return failure();
    if (!*element)
      continue;
    Type original = getKnownElementType(result.getType());
    result.setType(getTensorType(*getShape(result.getType()), *element));
    Value converted = convertElements(builder, result, original);
    result.replaceAllUsesExcept(converted, converted.getDefiningOp());
  }
  return success();
}

LogicalResult onnx_ir::adaptCalls(ModuleOp module,
                                  MutableArrayRef<LoweredGraph> all) {
  DenseMap<Operation *, func::FuncOp> lowered;
  for (auto &[graph, function] : all)
    lowered[graph] = *function;
  LogicalResult outcome = success();
  walkDetachedCalls(module, [&](func::CallOp call, func::FuncOp callee) {
    if (func::FuncOp part = lowered.lookup(callee); part && succeeded(outcome))
      outcome = adaptCall(call, part);
  });
  return outcome;
}

CallConnector::~CallConnector() {
  // One side may know a size that the other does not.
  auto cast = [](OpBuilder &builder, Location loc, Type type,
                 Value value) -> Value {
    Type from = value.getType();
    if (type == getLoweredType(type) && from == getLoweredType(from) &&
        loc.getContext()->getLoadedDialect<tensor::TensorDialect>() &&
        tensor::CastOp::areCastCompatible(from, type))
      return tensor::CastOp::create(builder, loc, type, value);
    return UnrealizedConversionCastOp::create(builder, loc, type, value)
        .getResult(0);
  };
  walkDetachedCalls(module, [&](func::CallOp call, func::FuncOp callee) {
    if (!isGraph(callee) && !isGraph(call->getParentOfType<func::FuncOp>()))
      tightenCall(call, callee, cast);
  });
  tightenCalls(module);
}
