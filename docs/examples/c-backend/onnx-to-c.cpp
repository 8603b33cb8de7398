//===- onnx-to-c.cpp - A backend that writes a CNN as C -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops/Activation.h"
#include "onnx-ir/Dialect/Ops/Arithmetic.h"
#include "onnx-ir/Dialect/Ops/Conv.h"
#include "onnx-ir/Dialect/Ops/Core.h"
#include "onnx-ir/Dialect/Ops/Linear.h"
#include "onnx-ir/Dialect/Ops/Normalization.h"
#include "onnx-ir/Dialect/Ops/Pool.h"
#include "onnx-ir/Dialect/Ops/Shape.h"
#include "onnx-ir/Dims/CExpression.h"
#include "onnx-ir/Import/Import.h"
#include "onnx-ir/Transforms/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/InterleavedRange.h"

#include <cmath>

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::formatv;

/// A tensor's sizes as the kernels take them, with leading 1s.
static Shape getFourSizes(Value value) {
  Shape shape = *getShape(value.getType());
  shape.insert(shape.begin(), 4 - shape.size(), 1);
  return shape;
}

static std::string spell(float number) {
  if (std::isfinite(number))
    return formatv("{0:e8}f", number);
  return std::isnan(number) ? "NAN" : number < 0 ? "-INFINITY" : "INFINITY";
}

namespace {
/// Collects the parts of the C function. Its variables get made-up names, so
/// that a name from the model can never become code.
struct Generator {
  DenseMap<Value, std::string> tensors;
  DenseMap<Dim, std::string> symbols;
  std::string checks, body, cleanup;
  bool hasFailed = false;

  InFlightDiagnostic refuse(Operation *op) {
    hasFailed = true;
    return emitNodeError(op);
  }

  bool checkType(Operation *op, Value value) {
    auto type = dyn_cast<RankedTensorType>(value.getType());
    if (type && type.getRank() <= 4 && type.getElementType().isF32())
      return true;
    refuse(op) << "expected f32 and at most 4 axes, but "
               << quoteName(getValueName(value)) << " is " << value.getType();
    return false;
  }

  std::string define(Value value) {
    std::string name = "t" + std::to_string(tensors.size());
    return tensors[value] = name;
  }

  std::string spellSizes(Operation *op, ArrayRef<Dim> sizes) {
    auto getVariable = [&](Dim symbol) { return symbols.lookup(symbol); };
    SmallVector<std::string> texts;
    for (Dim size : sizes) {
      if (std::optional<std::string> text = getCExpression(size, getVariable))
        texts.push_back(*text);
      else
        refuse(op) << "the inputs' sizes do not decide " << size.str();
    }
    return llvm::join(texts, ", ");
  }

  void require(const std::string &lhs, StringRef test, const std::string &rhs) {
    checks += formatv("  if (!({0} {1} {2})) return false;\n", lhs, test, rhs);
  }

  /// The first axis that has a symbol gives its value. The others are checked.
  void emitInput(func::FuncOp graph, BlockArgument input) {
    if (!checkType(graph, input))
      return;
    checks += formatv("  Tensor {0} = inputs[{1}]; // {2}\n", define(input),
                      input.getArgNumber(), quoteName(getValueName(input)));
    for (auto [axis, size] : llvm::enumerate(getFourSizes(input))) {
      std::string actual = formatv("{0}.size[{1}]", tensors[input], axis);
      if (!size.isSymbol() || !symbols.try_emplace(size, actual).second)
        require(actual, "==", spellSizes(graph, size));
    }
  }

  void emitWeight(Operation *user, Value weight) {
    llvm::Expected<TensorData> data = TensorData::get(weight);
    auto numbers = data ? data->getVector<float>() : data.takeError();
    if (!numbers) {
      refuse(user) << toString(numbers.takeError());
      return;
    }
    std::string name = define(weight);
    body += formatv("  static float {0}_data[] = {{", name);
    for (float number : *numbers)
      body += spell(number) + ", ";
    // The last 0 is there since C has no empty arrays.
    body += formatv("0};\n  Tensor {0} = {{{{{1}}, {0}_data};\n", name,
                    spellSizes(user, getFourSizes(weight)));
  }

  /// Allocates the result, and calls `kernel(result, operands..., config...)`.
  void emitCall(Operation *op, StringRef kernel, std::string config = "") {
    std::string result = define(op->getResult(0));
    body += formatv("  // {0}\n  Tensor {1} = allocate((int64_t[]){{{2}});\n",
                    describeNode(op), result,
                    spellSizes(op, getFourSizes(op->getResult(0))));
    body += formatv("  {0}({1}", kernel, result);
    for (Value operand : op->getOperands())
      body += ", " + tensors[operand];
    body += config + ");\n";
    cleanup += formatv("  free({0}.data);\n", result);
  }

  template <typename Op>
  std::string spellWindow(Op op) {
    if (getShape(op.getX().getType())->size() != 4)
      refuse(op) << "expected 2 spatial axes";
    return formatv(", (Window){{{{{0}}, {{{1}}, {{{2}}}",
                   llvm::interleaved(*op.getStrides()),
                   llvm::interleaved(*op.getDilations()),
                   spellSizes(op, *op.getEffectivePads()));
  }

  void checkBroadcast(Operation *op, Value operand) {
    for (auto [size, full] :
         llvm::zip(getFourSizes(operand), getFourSizes(op->getResult(0))))
      if (!(size == 1 || size == full))
        refuse(op) << "expected 1 or " << full.str() << ", not " << size.str();
  }

  void emit(ConvOp op) {
    if (!cast<ShapedType>(op.getW().getType()).hasStaticShape())
      refuse(op) << "expected weights of a static shape";
    else
      emitCall(op, "conv",
               formatv("{0}{1}, {2}", op.getB() ? "" : ", NONE",
                       spellWindow(op), op.getGroup()));
  }

  void emit(MaxPoolOp op) {
    ArrayRef<int64_t> kernel = op.getKernelShape();
    emitCall(op, "maxPool",
             formatv("{0}, {1}", spellWindow(op), llvm::interleaved(kernel)));
  }

  void emit(GemmOp op) {
    if (op.getC())
      checkBroadcast(op, op.getC());
    emitCall(op, "gemm",
             formatv("{0}, {1}, {2}, {3}, {4}", op.getC() ? "" : ", NONE",
                     spell(op.getAlpha()), spell(op.getBeta()), op.getTransA(),
                     op.getTransB()));
  }

  void emit(AddOp op) {
    checkBroadcast(op, op.getA());
    checkBroadcast(op, op.getB());
    emitCall(op, "add");
  }

  void emit(SoftmaxOp op) {
    int64_t last = cast<ShapedType>(op.getType()).getRank() - 1;
    if (op.getAxis() != last)
      refuse(op) << "expected axis " << last << ", not " << op.getAxis();
    emitCall(op, "softmax");
  }

  void emitReshape(Operation *op) {
    Dim before = product(getFourSizes(op->getOperand(0)));
    Dim after = product(getFourSizes(op->getResult(0)));
    if (!(before == after))
      require(spellSizes(op, before), "==", spellSizes(op, after));
    emitCall(op, "copy");
  }

  /// The formulas hold only under the relations that the graph's end records.
  void emit(YieldOp op) {
    if (RelationsAttr relations = op.getRelationsAttr())
      for (auto [lhs, kind, rhs] : relations.getRelations())
        require(spellSizes(op, lhs),
                kind == DimRelation::Kind::Equal ? "==" : "<=",
                spellSizes(op, rhs));
    for (auto [index, value] : llvm::enumerate(op.getValues()))
      body += formatv("  copy(outputs[{0}] = allocate({1}.size), {1});\n",
                      index, tensors[value]);
  }

  void emitNode(Operation *op) {
    for (Value value : llvm::concat<Value>(op->getOperands(), op->getResults()))
      if (!checkType(op, value))
        return;
    for (Value operand : op->getOperands())
      if (!tensors.contains(operand))
        emitWeight(op, operand);
    TypeSwitch<Operation *>(op)
        .Case<ConvOp, MaxPoolOp, GemmOp, AddOp, SoftmaxOp, YieldOp>(
            [&](auto typed) { emit(typed); })
        .Case<ReshapeOp, FlattenOp>([&](auto) { emitReshape(op); })
        .Case([&](ReluOp) { emitCall(op, "relu"); })
        .Case([&](GlobalAveragePoolOp) { emitCall(op, "averagePlanes"); })
        .Default([&](auto) { refuse(op) << "this backend has no kernel"; });
  }
};
} // namespace

int main(int argc, char **argv) {
  StringRef path = argc > 1 ? argv[1] : "-";
  MLIRContext context;
  context.getDiagEngine().registerHandler([&](Diagnostic &message) {
    llvm::errs() << path << ": " << message << "\n";
  });

  ImportOptions options;
  options.warnOfDefaults = false;
  OwningOpRef<ModuleOp> module = importModel(path, &context, options);
  PassManager passes(&context);
  passes.addPass(createFreezeDefaultsPass());
  passes.addPass(createPipelinePass());
  if (!module || failed(passes.run(*module)))
    return 1;

  Generator generator;
  auto graph = module->lookupSymbol<func::FuncOp>("main");
  for (BlockArgument input : graph.getArguments())
    generator.emitInput(graph, input);
  for (Operation &op : graph.getOps())
    if (!generator.hasFailed && !isa<ConstantOp>(op))
      generator.emitNode(&op);
  if (generator.hasFailed)
    return 1;

  llvm::outs() << "#include \"kernels.h\"\n"
               << getCExpressionPrelude()
               << "\nbool run(const Tensor *inputs, Tensor *outputs) {\n"
               << generator.checks << generator.body << generator.cleanup
               << "  return true;\n}\n";
}
