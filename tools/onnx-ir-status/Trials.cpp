//===- Trials.cpp - Finds what lowers, by trying --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-status/Trials.h"

#include "Dialect/Signature.h"
#include "onnx-ir/Conversion/Passes.h"
#include "onnx-ir/Dialect/GraphBuilder.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/ShapeAnalysis.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Support/ToolUtilities.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Such an op would be folded or dropped, whether a lowering has it or not.
static bool needsNoLowering(Operation *op, const ShapeAnalysis &analysis) {
  bool readsData = false, readsOnlyConstants = true;
  for (auto [index, field] : llvm::enumerate(OpSignature::get(op)->inputs)) {
    for (Value operand : cast<OnnxOpInterface>(op).getOnnxInput(index)) {
      readsData |= !field.isParameter();
      readsOnlyConstants &= analysis.lookup(operand).constant.has_value();
    }
  }
  return (readsData && readsOnlyConstants) ||
         llvm::all_of(op->getResults(), [](Value result) {
           auto type = dyn_cast<RankedTensorType>(result.getType());
           return result.use_empty() ||
                  (type && llvm::is_contained(type.getShape(), 0));
         });
}

/// Makes each tensor an output, so that no op is dead.
static void yieldAll(func::FuncOp function) {
  SmallVector<Value> values;
  for (Operation &op : function.front())
    llvm::copy_if(
        op.getResults(), std::back_inserter(values),
        [](Value result) { return isa<TensorType>(result.getType()); });
  function.front().back().setOperands(values);
  function.removeResAttrsAttr();
  function.setType(FunctionType::get(function.getContext(),
                                     function.front().getArgumentTypes(),
                                     ValueRange(values).getTypes()));
}

/// Gives each dynamic axis of an input one size, since TOSA has no others.
static void fixSizes(func::FuncOp function) {
  constexpr int64_t kSize = 4;
  for (Value input : function.getArguments())
    if (std::optional<Shape> shape = getShape(input.getType())) {
      for (Dim &size : *shape)
        size = size.isConstant() ? size : Dim(kSize);
      input.setType(getTensorType(*shape, getElementTypeOrSelf(input)));
    }
  yieldAll(function);
}

static void tryLowering(func::FuncOp original, PassManager &passes,
                        bool isStatic, llvm::StringSet<> &lowered) {
  if (llvm::all_of(original.front(), [&](Operation &op) {
        return !OpSignature::get(&op) ||
               lowered.contains(op.getName().getStringRef());
      }))
    return;
  OwningOpRef<ModuleOp> module = ModuleOp::create(original.getLoc());
  func::FuncOp function = original.clone();
  module->push_back(function);
  if (isStatic)
    fixSizes(function);
  FailureOr<ShapeAnalysis> analysis = ShapeAnalysis::run(function);
  if (failed(analysis))
    return;
  analysis->updateTypes();
  yieldAll(function);

  // What a decomposition builds has the name of its node.
  llvm::StringMap<StringRef> opsByNode;
  for (auto [position, op] : llvm::enumerate(function.front())) {
    std::string node = std::to_string(position);
    op.walk([&](Operation *part) {
      part->setLoc(getNodeLoc(part->getContext(), node, {}));
    });
    if (OpSignature::get(&op) && !needsNoLowering(&op, *analysis))
      opsByNode[node] = op.getName().getStringRef();
  }
  if (failed(passes.run(*module)))
    return;
  module->walk([&](Operation *op) {
    if (isa_and_present<OnnxIRDialect>(op->getDialect()) &&
        !isa<ConstantOp>(op))
      opsByNode.erase(getNodeName(op->getLoc()));
  });
  for (const auto &entry : opsByNode)
    lowered.insert(entry.second);
}

/// A function with one op, whose required inputs are all cubes of one rank.
/// That suits most operators, though not all.
static OwningOpRef<func::FuncOp> makePlainSample(const OpSignature &signature,
                                                 int64_t rank,
                                                 MLIRContext *context) {
  ImplicitLocOpBuilder builder(UnknownLoc::get(context), context);
  OwningOpRef<func::FuncOp> function = func::FuncOp::create(
      builder.getLoc(), "main", builder.getFunctionType({}, {}));
  builder.setInsertionPointToEnd(function->addEntryBlock());
  Type elementTypes[] = {builder.getF32Type(), builder.getI64Type(),
                         builder.getI1Type(),
                         builder.getIntegerType(8, /*isSigned=*/false)};
  SmallVector<Value> inputs;
  for (const Field &field : signature.inputs) {
    const Type *type = llvm::find_if(elementTypes, [&](Type element) {
      return field.allows(UnrankedTensorType::get(element));
    });
    bool isGiven =
        field.arity != Arity::Optional && type != std::end(elementTypes);
    inputs.push_back(
        isGiven ? function->front().addArgument(
                      getTensorType(Shape(rank, 4), *type), builder.getLoc())
                : Value());
  }
  SmallVector<Setting> config;
  for (const Field &field : signature.config)
    if (field.arity == Arity::Required && !field.getDefault &&
        field.kind == AttrKind::Int)
      config.emplace_back(field.name, 2);
  Operation *op = GraphBuilder(builder, builder.getLoc())
                      .create(signature.opName, inputs, config, 1);
  YieldOp::create(builder, op->getResults());
  function->setType(builder.getFunctionType(
      function->front().getArgumentTypes(), op->getResultTypes()));
  return succeeded(verify(*function)) ? std::move(function) : nullptr;
}

status::LoweredOps status::tryLowerings(MLIRContext &context,
                                        ArrayRef<std::string> files) {
  ScopedDiagnosticHandler ignore(&context, [](Diagnostic &) {});
  PassManager toLinalg(&context), toTosa(&context), toStablehlo(&context);
  ConvertToLinalgOptions linalgOptions;
  ConvertToTosaOptions tosaOptions;
  ConvertToStablehloOptions stablehloOptions;
  linalgOptions.keepUnsupported = tosaOptions.keepUnsupported =
      stablehloOptions.keepUnsupported = true;
  toLinalg.addPass(createConvertToLinalg(linalgOptions));
  toTosa.addPass(createConvertToTosa(tosaOptions));
  toStablehlo.addPass(createConvertToStablehlo(stablehloOptions));

  LoweredOps lowered;
  auto tryAll = [&](func::FuncOp function) {
    tryLowering(function, toLinalg, /*isStatic=*/false, lowered.linalg);
    tryLowering(function, toTosa, /*isStatic=*/true, lowered.tosa);
    tryLowering(function, toStablehlo, /*isStatic=*/false, lowered.stablehlo);
  };
  for (const OpSignature &signature : OpSignature::getAll())
    for (int64_t rank : llvm::seq(1, 5))
      if (OwningOpRef<func::FuncOp> sample =
              makePlainSample(signature, rank, &context))
        tryAll(*sample);

  llvm::ExitOnError exitOnError("onnx-ir-status: ");
  for (const std::string &path : files) {
    auto file =
        exitOnError(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(path)));
    for (StringRef part : llvm::split(file->getBuffer(), kDefaultSplitMarker)) {
      OwningOpRef<ModuleOp> module =
          parseSourceString<ModuleOp>(part.str(), &context);
      if (!module)
        continue;
      for (auto function : module->getOps<func::FuncOp>())
        if (function.getBody().hasOneBlock() &&
            isa<YieldOp>(function.front().back()))
          tryAll(function);
    }
  }
  return lowered;
}
