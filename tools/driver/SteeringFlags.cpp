//===- SteeringFlags.cpp - The flags that steer a model -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/SteeringFlags.h"

#include "Transforms/Lowered.h"
#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Transforms/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;
using namespace mlir::onnx_ir;
namespace cl = llvm::cl;

using Strings = SmallVector<std::string>;

namespace {
struct SteeringFlags {
  cl::OptionCategory category{"Flags that steer the model"};
  cl::cat steering{category};

  cl::list<std::string> inputShapes{
      "input-shape",
      cl::desc("An input's shape, such as ids=1x128 or ids=[batch,128]"),
      cl::value_desc("name=shape"), steering};
  cl::list<std::string> dims{"dim",
                             cl::desc("A symbol's size, such as batch=1"),
                             cl::value_desc("symbol=size"), steering};
  cl::list<std::string> assumptions{
      "assume", cl::desc("A relation between sizes, such as 'seq <= 4096'"),
      cl::value_desc("relation"), steering};
  cl::list<std::string> inputs{
      "inputs", cl::desc("Cut the graph, so that it starts at these values"),
      cl::value_desc("names"), cl::CommaSeparated, steering};
  cl::list<std::string> outputs{
      "outputs", cl::desc("Cut the graph, so that it ends at these values"),
      cl::value_desc("names"), cl::CommaSeparated, steering};
  cl::list<std::string> resultLike{
      "result-like",
      cl::desc("Type a custom op's output like an input, as in com.acme.Foo=0"),
      cl::value_desc("op[:output]=input"), steering};
  cl::opt<bool> freezeDefaults{
      "freeze-defaults",
      cl::desc("Make a constant of each input that has an initializer"),
      steering};
  cl::opt<bool> trustDeclaredTypes{
      "trust-declared-types",
      cl::desc("Take the sizes that the model declares for its values as true"),
      steering};
};
} // namespace

static SteeringFlags &getFlags() {
  static SteeringFlags flags;
  return flags;
}

void driver::registerSteeringFlags() { getFlags(); }

static Strings getAll(const cl::list<std::string> &list) {
  return {list.begin(), list.end()};
}

/// Sizes are set before the cut, so that the new inputs' types follow from
/// them. Only those inputs' own shapes have to wait.
static void addSizesAndCut(const SteeringFlags &flags, PassManager &passes) {
  Strings before, after;
  for (const std::string &shape : flags.inputShapes) {
    bool isListed = llvm::any_of(flags.inputs, [&](const std::string &name) {
      return StringRef(shape).starts_with(name + "=");
    });
    (isListed ? after : before).push_back(shape);
  }
  SetSizesPassOptions early, late;
  early.inputShapes = before;
  late.inputShapes = after;
  // A relation may speak of the symbols of those shapes.
  SetSizesPassOptions &last = after.empty() ? early : late;
  last.dims = getAll(flags.dims);
  last.assumptions = getAll(flags.assumptions);

  if (!before.empty() || !early.dims.empty() || !early.assumptions.empty())
    passes.addPass(createSetSizesPass(early));
  if (!flags.inputs.empty() || !flags.outputs.empty())
    passes.addPass(
        createCutGraphPass({getAll(flags.inputs), getAll(flags.outputs),
                            flags.trustDeclaredTypes}));
  if (!after.empty())
    passes.addPass(createSetSizesPass(late));
}

static bool declaresTypes(Operation *root) {
  return root
      ->walk<WalkOrder::PreOrder>([](func::FuncOp function) {
        return function->hasAttr(attr::kDeclaredTypes) ? WalkResult::interrupt()
                                                       : WalkResult::skip();
      })
      .wasInterrupted();
}

LogicalResult driver::applySteeringFlags(Operation *root, bool passesFollow) {
  const SteeringFlags &flags = getFlags();
  if (flags.trustDeclaredTypes && !declaresTypes(root))
    return emitError(root->getLoc(), "--trust-declared-types applies only "
                                     "where nothing is inferred yet");

  PassManager passes(root->getName());
  passes.enableVerifier(false);
  if (flags.freezeDefaults)
    passes.addPass(createFreezeDefaultsPass());
  size_t numPlain = passes.size();
  if (!flags.resultLike.empty())
    passes.addPass(createTypeCustomOpsPass({getAll(flags.resultLike)}));
  addSizesAndCut(flags, passes);
  if (flags.trustDeclaredTypes || (passes.size() > numPlain && !passesFollow))
    passes.addPass(createInferShapesPass({flags.trustDeclaredTypes}));
  if (!passes.empty() && isLowered(root))
    return emitError(
        root->getLoc(),
        "this IR is lowered, so it cannot be steered; start from the model");
  return passes.empty() ? success() : passes.run(root);
}
