//===- Checks.cpp - Failures as error codes -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Checks.h"

#include "onnx-ir/Dialect/Names.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;
using LLVM::ICmpPredicate;
using LLVM::LLVMFuncOp;

/// `type` is an integer type, or a vector of one.
static Value getConstant(ImplicitLocOpBuilder &b, Type type, int64_t number) {
  Attribute value = b.getIntegerAttr(getElementTypeOrSelf(type), number);
  if (auto vector = dyn_cast<VectorType>(type))
    value = DenseElementsAttr::get(vector, value);
  return LLVM::ConstantOp::create(b, type, value);
}

static void guardDivision(Operation *division) {
  Value dividend = division->getOperand(0), divisor = division->getOperand(1);
  APInt constant;
  if (matchPattern(divisor, m_ConstantInt(&constant)) &&
      constant.isStrictlyPositive())
    return;
  ImplicitLocOpBuilder b(division->getLoc(), division);
  Type type = divisor.getType();
  auto compare = [&](ICmpPredicate predicate, Value value, int64_t other) {
    return LLVM::ICmpOp::create(b, predicate, value,
                                getConstant(b, type, other));
  };
  Value isDefined = compare(ICmpPredicate::ne, divisor, 0);
  if (isa<VectorType>(type))
    isDefined = LLVM::vector_reduce_and::create(b, b.getI1Type(), isDefined);
  cf::AssertOp::create(b, isDefined, "an integer is divided by zero");
  if (isa<LLVM::UDivOp, LLVM::URemOp>(division))
    return;

  // The lowest value divided by -1 traps too. Divided by 1, it wraps rightly.
  unsigned width = getElementTypeOrSelf(type).getIntOrFloatBitWidth();
  Value isLowest =
      compare(ICmpPredicate::eq, dividend, llvm::minIntN(std::min(width, 64u)));
  Value overflows =
      LLVM::AndOp::create(b, isLowest, compare(ICmpPredicate::eq, divisor, -1));
  division->setOperand(1, LLVM::SelectOp::create(
                              b, overflows, getConstant(b, type, 1), divisor));
}

namespace {
class Unwinder {
public:
  explicit Unwinder(ModuleOp module);

  void rewrite(LLVMFuncOp function);
  ArrayRef<LLVMFuncOp> getFallible() const { return fallible.getArrayRef(); }

  std::vector<Failure> failures;

private:
  int64_t getCode(Location loc, StringAttr message);
  Value makeStatus(LLVMFuncOp function);
  Value readStatus();
  Block *getExit(Region *region);
  void leaveUnless(Value condition, Value code);
  void leaveIfFailed();

  ImplicitLocOpBuilder b;
  DenseMap<StringRef, SmallVector<LLVM::CallOp, 1>> calls;
  SetVector<LLVMFuncOp> fallible;
  DenseSet<Operation *> fallibleCalls;
  DenseMap<std::pair<Location, StringAttr>, int64_t> codes;
  DenseMap<Region *, Block *> exits;
  /// The address of the code, in the function that is being rewritten.
  Value status;
};
} // namespace

Unwinder::Unwinder(ModuleOp module) : b(module.getLoc(), module.getContext()) {
  module.walk([&](Operation *op) {
    if (auto call = dyn_cast<LLVM::CallOp>(op); call && call.getCallee())
      calls[*call.getCallee()].push_back(call);
    else if (isa<cf::AssertOp>(op))
      fallible.insert(op->getParentOfType<LLVMFuncOp>());
  });
  for (size_t i = 0; i < fallible.size(); ++i) {
    LLVMFuncOp callee = fallible[i];
    for (LLVM::CallOp call : calls.lookup(callee.getName())) {
      fallibleCalls.insert(call);
      fallible.insert(call->getParentOfType<LLVMFuncOp>());
    }
  }
}

int64_t Unwinder::getCode(Location loc, StringAttr message) {
  auto [entry, isNew] = codes.try_emplace({loc, message}, failures.size() + 1);
  if (isNew) {
    std::string text = message.str();
    StringRef node = getNodeName(loc);
    if (!node.empty() && !message.getValue().contains(quoteName(node)))
      text = quoteName(node) + ": " + text;
    failures.push_back({loc, text});
  }
  return entry->second;
}

static bool isExternal(LLVMFuncOp function) {
  return function.getLinkage() == LLVM::Linkage::External;
}

Value Unwinder::makeStatus(LLVMFuncOp function) {
  auto pointer = b.getType<LLVM::LLVMPointerType>();
  if (!isExternal(function)) {
    // `insertArgument` fails on a function without a result.
    SmallVector<DictionaryAttr> attributes;
    function.getAllArgAttrs(attributes);
    attributes.push_back(b.getDictionaryAttr({}));
    Value argument = function.front().addArgument(pointer, b.getLoc());
    function.setFunctionType(LLVM::LLVMFunctionType::get(
        function.getFunctionType().getReturnType(),
        llvm::to_vector(function.front().getArgumentTypes())));
    function.setAllArgAttrs(attributes);
    return argument;
  }
  Type i32 = b.getI32Type();
  b.setInsertionPointToStart(&function.front());
  Value local = LLVM::AllocaOp::create(b, pointer, i32, getConstant(b, i32, 1));
  LLVM::StoreOp::create(b, getConstant(b, i32, 0), local);
  return local;
}

/// The only regions in a function are those of OpenMP, which threads share.
template <typename Access>
static Access makeAtomicIfShared(Access access) {
  if (!isa<LLVMFuncOp>(access->getParentOp())) {
    access.setOrdering(LLVM::AtomicOrdering::monotonic);
    access.setAlignment(sizeof(int32_t));
  }
  return access;
}

Value Unwinder::readStatus() {
  return makeAtomicIfShared(LLVM::LoadOp::create(b, b.getI32Type(), status));
}

/// A block that sets the code, and ends the function, or a thread's trip.
Block *Unwinder::getExit(Region *region) {
  Block *&exit = exits[region];
  if (exit)
    return exit;
  auto end = llvm::find_if(*region, [](Block &block) {
    return block.hasNoSuccessors() && !isa<LLVM::UnreachableOp>(block.back());
  });
  exit = b.createBlock(region, region->end(), b.getI32Type(), b.getLoc());
  makeAtomicIfShared(LLVM::StoreOp::create(b, exit->getArgument(0), status));
  Operation *terminator = b.clone(end->back());
  b.setInsertionPoint(terminator);
  for (OpOperand &result : terminator->getOpOperands())
    result.set(LLVM::PoisonOp::create(b, result.get().getType()));
  return exit;
}

void Unwinder::leaveUnless(Value condition, Value code) {
  Block *before = b.getInsertionBlock();
  Block::iterator point = b.getInsertionPoint();
  Block *exit = getExit(before->getParent());
  Block *after = before->splitBlock(point);
  b.setInsertionPointToEnd(before);
  LLVM::CondBrOp::create(b, condition, after, ValueRange(), exit, code,
                         std::pair(1u << 20, 1u));
}

void Unwinder::leaveIfFailed() {
  Value code = readStatus();
  Value zero = getConstant(b, code.getType(), 0);
  leaveUnless(LLVM::ICmpOp::create(b, ICmpPredicate::eq, code, zero), code);
}

void Unwinder::rewrite(LLVMFuncOp function) {
  b.setLoc(function.getLoc());
  status = makeStatus(function);
  // The locations in a kernel that layers share are those of only one of them.
  bool isShared = calls.lookup(function.getName()).size() > 1;
  SetVector<Operation *> sources;
  SetVector<Region *> loops;
  function.walk([&](Operation *op) {
    if (!isa<cf::AssertOp>(op) && !fallibleCalls.contains(op))
      return;
    if (auto call = dyn_cast<LLVM::CallOp>(op))
      call.getCalleeOperandsMutable().append(status);
    Region *region = op->getParentRegion();
    if (region != &function.getBody() && region->getNumArguments() != 0)
      loops.insert(region);
    sources.insert(function.getBody().findAncestorOpInRegion(*op));
    sources.insert(op);
  });
  if (isExternal(function))
    return function.walk([&](LLVM::ReturnOp end) {
      b.setInsertionPoint(end);
      end.getArgMutable().assign(readStatus());
    });

  // Splitting a block takes time for each op that follows.
  for (Operation *op : llvm::reverse(sources)) {
    b.setLoc(op->getLoc());
    b.setInsertionPointAfter(op);
    auto check = dyn_cast<cf::AssertOp>(op);
    if (!check) {
      leaveIfFailed();
      continue;
    }
    Location loc = isShared ? b.getUnknownLoc() : check.getLoc();
    leaveUnless(check.getArg(), getConstant(b, b.getI32Type(),
                                            getCode(loc, check.getMsgAttr())));
    check.erase();
  }
  // No thread may skip the barrier at a loop's end, so each skips its trips.
  for (Region *loop : loops) {
    b.setInsertionPointToStart(&loop->front());
    leaveIfFailed();
  }
}

std::vector<Failure> codegen::returnFailures(ModuleOp module) {
  module.walk([](Operation *op) {
    if (isa<LLVM::SDivOp, LLVM::SRemOp, LLVM::UDivOp, LLVM::URemOp>(op))
      guardDivision(op);
  });
  Unwinder unwinder(module);
  for (LLVMFuncOp function : unwinder.getFallible())
    unwinder.rewrite(function);
  return std::move(unwinder.failures);
}
