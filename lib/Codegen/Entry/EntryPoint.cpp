//===- EntryPoint.cpp - The functions of the C header ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/EntryPoint.h"

#include "Codegen/Entry/Globals.h"
#include "Codegen/Entry/Placement.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;
using Predicate = EntryBuilder::Predicate;

/// Hand-written IR may allocate where no plan holds.
static LogicalResult checkAllocations(ModuleOp module, func::FuncOp model) {
  WalkResult result = module.walk([&](Operation *op) -> WalkResult {
    if (isa<memref::DeallocOp>(op)) {
      op->erase();
      return success();
    }
    auto allocation = dyn_cast<memref::AllocOp>(op);
    if (isa<memref::ReallocOp>(op) ||
        (allocation && (!model->isAncestor(op) ||
                        !allocation.getType().getLayout().isIdentity() ||
                        allocation.getType().getMemorySpace() ||
                        op->getParentOfType<scf::ForallOp>() ||
                        op->getParentOfType<scf::ParallelOp>())))
      return op->emitError("this allocation cannot be placed in a workspace");
    if (op->getNumSuccessors() != 0 && model->isAncestor(op))
      return op->emitError("only structured control flow can be compiled");
    return success();
  });
  return failure(result.wasInterrupted());
}

namespace {
class EntryPoint {
public:
  EntryPoint(func::FuncOp model, const Abi &abi, const ProgramOptions &options,
             Program &program)
      : module(model->getParentOfType<ModuleOp>()), model(model), abi(abi),
        options(options), program(program), b(abi, model.getContext()),
        heap(b, module) {}

  LogicalResult build();

private:
  struct Default {
    ArrayRef<int64_t> shape;
    uint64_t offset;
  };

  LogicalResult addDefaults();
  void bindInput(unsigned position, Place inputs, Value weights);
  Place callPlan(const Plan &plan, Value inputs, Value outputs = nullptr);
  Value receiveWorkspace(Place context, Place table);
  LogicalResult rewriteModel(const Plan &plan, Placement &placement);
  void addFunction(StringRef suffix, unsigned numArguments,
                   function_ref<void(ValueRange)> buildBody);
  void addFunctions(const Plan &plan);

  ModuleOp module;
  func::FuncOp model;
  const Abi &abi;
  const ProgramOptions &options;
  Program &program;
  EntryBuilder b;
  Heap heap;
  SmallVector<std::optional<Default>> defaults;
};
} // namespace

LogicalResult EntryPoint::addDefaults() {
  for (const Port &port : program.signature.inputs) {
    std::optional<Default> &entry = defaults.emplace_back();
    if (!port.defaultValue || options.weights == WeightsHome::Symbols)
      continue;
    llvm::Expected<TensorData> value = port.getDefault();
    if (!value)
      return b.emitError(toString(value.takeError()));
    entry = {value->getShape(), program.weights.add(*value)};
  }
  return success();
}

void EntryPoint::bindInput(unsigned position, Place inputs, Value weights) {
  Value argument = model.getArgument(position);
  auto type = cast<MemRefType>(argument.getType());
  const std::optional<Default> &fallback = defaults[position];
  Place input = b.member(inputs, position);
  Value data = b.load(b.member(input, InputField::Data));
  Value isGiven = b.isSet(data), hasData = isGiven;
  SmallVector<Value> dynamicSizes;
  for (int64_t axis : llvm::seq(type.getRank())) {
    if (!type.isDynamicDim(axis))
      continue;
    Value size = b.load(b.member(input, InputField::Shape, axis));
    if (fallback)
      size = b.select(isGiven, size, b.getIndex(fallback->shape[axis]));
    hasData = b.make<arith::OrIOp>(hasData, b.compare(Predicate::eq, size, 0));
    dynamicSizes.push_back(size);
  }
  if (fallback)
    data = b.select(isGiven, data,
                    b.advance(weights, b.getIndex(fallback->offset)));
  else if (!llvm::is_contained(type.getShape(), 0))
    b.require(hasData,
              program.signature.inputs[position].description + " has no data");
  argument.replaceAllUsesWith(
      b.view(b.getMemory(data), b.getIndex(0), type, dynamicSizes));
}

/// Gives the table.
Place EntryPoint::callPlan(const Plan &plan, Value inputs, Value outputs) {
  if (!outputs)
    outputs = b.makeLocal(abi.outputs).address;
  Place table = b.makeLocal(plan.getTableType());
  b.store(b.getIndex(0), b.member(table, Plan::kSizeEntry));
  func::CallOp::create(b, plan.getFunction(),
                       ValueRange{inputs, outputs, table.address});
  return table;
}

Value EntryPoint::receiveWorkspace(Place context, Place table) {
  Value start = b.load(b.member(context, ContextField::Workspace));
  Value bytes = b.load(b.member(context, ContextField::WorkspaceBytes));
  Value needed = b.load(b.member(table, Plan::kSizeEntry));
  Value isGiven = b.isSet(start);
  Value room = b.select(isGiven, bytes, b.getIndex(0));
  b.require(b.make<arith::CmpIOp>(Predicate::ule, needed, room),
            "the workspace is too small");

  Value address = b.getAddressBits(start);
  Value negated = b.make<arith::SubIOp>(b.getIndex(0), address);
  return b.advance(
      start, b.make<arith::AndIOp>(negated, b.getIndex(abi.alignment - 1)));
}

/// Makes the model a function of `(inputs, outputs, context, slots)`.
LogicalResult EntryPoint::rewriteModel(const Plan &plan, Placement &placement) {
  Block &body = model.front();
  unsigned numInputs = body.getNumArguments();
  auto addArgument = [&](Type type) {
    return Place{body.addArgument(abi.pointer, b.getLoc()), type};
  };
  Place inputs = addArgument(abi.inputs), outputs = addArgument(abi.outputs);
  Place context = addArgument(abi.context), slots = addArgument(nullptr);

  // The first op may be one that is replaced.
  b.setInsertionPointToStart(&body);
  b.setInsertionPoint(b.getNull().getDefiningOp());
  Place table = callPlan(plan, inputs.address);
  Value workspace = receiveWorkspace(context, table);
  if (heap.isUsed())
    b.require(b.isSet(b.load(b.member(context, ContextField::Allocate))),
              "a size depends on data, so the model needs an allocator");
  FailureOr<Value> weights =
      placeGlobals(b, model, context, options.weights, program);
  if (failed(weights))
    return failure();
  for (unsigned position : llvm::seq(numInputs))
    bindInput(position, inputs, *weights);
  placement.apply(
      {program.signature, outputs, context, table, slots.address, workspace});

  body.eraseArguments(0, numInputs);
  model.removeArgAttrsAttr();
  model.setFunctionType(b.getFunctionType(body.getArgumentTypes(), {}));
  model.setName("onnx_ir.model");
  model.setPrivate();
  return success();
}

void EntryPoint::addFunction(StringRef suffix, unsigned numArguments,
                             function_ref<void(ValueRange)> buildBody) {
  func::FuncOp function = b.beginFunction(module, options.name + suffix,
                                          numArguments, b.getI32Type());
  function.setPublic();
  buildBody(function.getArguments());
  func::ReturnOp::create(b, b.make<arith::ConstantOp>(b.getI32IntegerAttr(0)));
}

void EntryPoint::addFunctions(const Plan &plan) {
  b.setLoc(b.getUnknownLoc());
  addFunction(kOutputSizesSuffix, 2, [&](ValueRange arguments) {
    callPlan(plan, arguments[0], arguments[1]);
  });
  addFunction(kWorkspaceSizeSuffix, 2, [&](ValueRange arguments) {
    Place table = callPlan(plan, arguments[0]);
    b.store(b.load(b.member(table, Plan::kSizeEntry)),
            {arguments[1], abi.size});
  });
  addFunction(kRunSuffix, 3, [&](ValueRange arguments) {
    Place context = {arguments[2], abi.context};
    b.store(b.getIndex(0), b.member(context, ContextField::NegativeSize));
    SmallVector<Value> operands(arguments);
    operands.push_back(heap.makeSlots());
    func::CallOp::create(b, model, operands);
    heap.releaseAll(context, operands.back());
  });
}

LogicalResult EntryPoint::build() {
  if (failed(checkAllocations(module, model)) || failed(addDefaults()))
    return failure();
  auto getShape = [](const std::optional<Default> &entry) {
    return entry ? std::optional(entry->shape) : std::nullopt;
  };
  Plan plan(abi, program.signature, model,
            llvm::map_to_vector(defaults, getShape));
  for (Operation &op :
       llvm::make_early_inc_range(model.front().without_terminator()))
    plan.follow(&op);
  Placement placement(b, model, plan, heap);
  plan.finish();

  program.workspaceBytes = plan.getConstantSize();
  program.needsAllocator = heap.isUsed();
  for (unsigned output : llvm::seq(model.getNumResults()))
    program.isAllocated.push_back(placement.isAllocated(output));
  if (failed(rewriteModel(plan, placement)))
    return failure();
  addFunctions(plan);
  return success();
}

LogicalResult codegen::buildEntryPoint(ModuleOp module, const Abi &abi,
                                       const ProgramOptions &options,
                                       Program &program) {
  return EntryPoint(module.lookupSymbol<func::FuncOp>(kEntryName), abi, options,
                    program)
      .build();
}
