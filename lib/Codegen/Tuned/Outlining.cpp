//===- Outlining.cpp - Kernels as functions -------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Steps.h"
#include "Codegen/Tuned/Product.h"
#include "Codegen/Tuned/Tuned.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

/// Whether an op of a body only computes and reads, and cannot fail.
static bool isHarmless(Operation *op) {
  if (isa<arith::CeilDivSIOp, arith::CeilDivUIOp, arith::DivSIOp,
          arith::DivUIOp, arith::FloorDivSIOp, arith::RemSIOp, arith::RemUIOp>(
          op)) {
    APInt divisor;
    return matchPattern(op->getOperand(1), m_ConstantInt(&divisor)) &&
           divisor.isStrictlyPositive();
  }
  if (op->getNumRegions() != 0)
    return isa<scf::ForOp, scf::IfOp, scf::WhileOp>(op);
  return isa<memref::LoadOp>(op) ||
         (isMemoryEffectFree(op) && !isa<math::IPowIOp>(op));
}

static bool suitsKernel(Operation *op) {
  auto check = [](Operation *inner) {
    return isHarmless(inner) ? WalkResult::advance() : WalkResult::interrupt();
  };
  auto structured = dyn_cast_if_present<linalg::LinalgOp>(op);
  return structured && !structured.getBlock()->walk(check).wasInterrupted();
}

static Value skipViews(Value buffer) {
  while (auto view = buffer.getDefiningOp<ViewLikeOpInterface>())
    buffer = view.getViewSource();
  return buffer;
}

/// The next op that reads or writes memory.
static Operation *findNextAccess(Operation *op) {
  do
    op = op->getNextNode();
  while (op && (isMemoryEffectFree(op) || isa<memref::AllocOp>(op)));
  return op;
}

/// What `ops` take from outside.
static SetVector<Value> findOperands(ArrayRef<Operation *> ops) {
  SetVector<Value> operands;
  for (Operation *op : ops) {
    operands.insert_range(op->getOperands());
    getUsedValuesDefinedAbove(op->getRegions(), operands);
  }
  operands.remove_if([&](Value value) {
    return llvm::is_contained(ops, value.getDefiningOp());
  });
  return operands;
}

/// Whether a kernel is to hold this constant. A fraction, such as the scale of
/// a quantised layer, is an argument, so that layers can share the kernel.
static bool belongsInKernel(Value operand) {
  FloatAttr number;
  if (matchPattern(operand, m_Constant(&number)))
    return number.getValue().isInteger() || !number.getValue().isFinite();
  return matchPattern(operand, m_Constant());
}

namespace {
/// The ops of one kernel, in order.
using Group = SmallVector<Operation *>;

class Outliner {
public:
  Outliner(ModuleOp module, const Cpu &cpu)
      : module(module), symbols(module), cpu(cpu) {}

  Group findGroup(linalg::LinalgOp first);
  void outline(const Group &group);

  SmallVector<func::FuncOp> kernels;

private:
  bool mayOverlap(Value lhs, Value rhs);
  bool writesApart(const Group &group);
  Group findProductGroup(linalg::LinalgOp first);
  func::FuncOp findOrInsert(func::FuncOp kernel);

  ModuleOp module;
  SymbolTable symbols;
  const Cpu &cpu;
  DominanceInfo dominance;
  DenseMap<Type, SmallVector<func::FuncOp>> kernelsByType;
};
} // namespace

/// Upstream's analysis does not tell a global from an allocation.
bool Outliner::mayOverlap(Value lhs, Value rhs) {
  auto isNewTo = [&](Value buffer, Value other) {
    auto allocation = buffer.getDefiningOp<memref::AllocOp>();
    return allocation && (isa_and_present<memref::AllocOp, memref::GetGlobalOp>(
                              other.getDefiningOp()) ||
                          dominance.properlyDominates(other, allocation));
  };
  lhs = skipViews(lhs);
  rhs = skipViews(rhs);
  return lhs == rhs || (!isNewTo(lhs, rhs) && !isNewTo(rhs, lhs));
}

/// Whether what the ops write can be reached through no other operand.
bool Outliner::writesApart(const Group &group) {
  SetVector<Value> operands = findOperands(group);
  for (Operation *op : group)
    if (auto structured = dyn_cast<linalg::LinalgOp>(op))
      for (Value written : structured.getDpsInits())
        for (Value other : operands)
          if (other != written && isa<BaseMemRefType>(other.getType()) &&
              mayOverlap(written, other))
            return false;
  return true;
}

/// A product with the fill before it. With an epilogue, the sums need no
/// buffer, and so the group starts with its allocation.
Group Outliner::findProductGroup(linalg::LinalgOp first) {
  Group group = {first};
  if (first.getNumDpsInits() != 1)
    return {};
  Value sums = first.getDpsInits().front();
  bool isFilled = isa<linalg::FillOp>(*first);
  if (isFilled)
    group.push_back(findNextAccess(first));
  std::optional<Product> product = Product::match(group.back());
  if (!product || product->op.getOutputs().front() != sums ||
      !product->hasPanels(product->chooseTile(cpu)))
    return {};

  auto allocation = sums.getDefiningOp<memref::AllocOp>();
  Operation *next = findNextAccess(product->op);
  if (!isFilled || !allocation || !sums.hasNUses(3) || !suitsKernel(next) ||
      llvm::none_of(next->getOpOperands(), [&](OpOperand &use) {
        return use.get() == sums && isEpilogue(use);
      }))
    return group;
  Group fused = {allocation, first, product->op, next};
  for (Value written : cast<linalg::LinalgOp>(next).getDpsInits())
    if (llvm::is_contained(product->op.getInputs(), written))
      return group;
  return writesApart(fused) ? fused : group;
}

Group Outliner::findGroup(linalg::LinalgOp first) {
  Group group = findProductGroup(first);
  return group.empty() ? Group{first} : group;
}

func::FuncOp Outliner::findOrInsert(func::FuncOp kernel) {
  SmallVector<func::FuncOp> &similar = kernelsByType[kernel.getFunctionType()];
  for (func::FuncOp other : similar) {
    if (other->getAttr(kKernelAttr) == kernel->getAttr(kKernelAttr) &&
        OperationEquivalence::isRegionEquivalentTo(
            &kernel.getBody(), &other.getBody(),
            OperationEquivalence::IgnoreLocations)) {
      kernel.erase();
      return other;
    }
  }
  symbols.insert(kernel);
  similar.push_back(kernel);
  kernels.push_back(kernel);
  return kernel;
}

void Outliner::outline(const Group &group) {
  SmallVector<Value> arguments, constants;
  for (Value operand : findOperands(group))
    (belongsInKernel(operand) ? constants : arguments).push_back(operand);

  ImplicitLocOpBuilder b(group.back()->getLoc(), module.getContext());
  auto kernel =
      func::FuncOp::create(b, ("kernel" + Twine(kernels.size())).str(),
                           b.getFunctionType(ValueRange(arguments), {}));
  kernel.setPrivate();
  kernel->setAttr(kKernelAttr, b.getBoolAttr(writesApart(group)));
  b.setInsertionPointToEnd(kernel.addEntryBlock());
  IRMapping mapping;
  mapping.map(arguments, kernel.getArguments());
  for (Value constant : constants)
    b.clone(*constant.getDefiningOp(), mapping);
  for (Operation *op : group)
    b.clone(*op, mapping);
  func::ReturnOp::create(b);

  b.setInsertionPoint(group.back());
  func::CallOp::create(b, findOrInsert(kernel), arguments);
}

SmallVector<func::FuncOp> codegen::outlineKernels(ModuleOp module,
                                                  const Cpu &cpu) {
  module.walk([](memref::CopyOp copy) {
    if (!llvm::all_of(copy->getOperandTypes(), llvm::IsaPred<MemRefType>))
      return;
    OpBuilder b(copy);
    linalg::CopyOp::create(b, copy.getLoc(), copy.getSource(),
                           copy.getTarget());
    copy.erase();
  });

  Outliner outliner(module, cpu);
  SmallVector<Group> groups;
  SetVector<Operation *> taken;
  module.walk<WalkOrder::PreOrder>([&](linalg::LinalgOp op) {
    if (!taken.contains(op) && suitsKernel(op))
      taken.insert_range(groups.emplace_back(outliner.findGroup(op)));
    return WalkResult::skip();
  });
  for (const Group &group : groups)
    outliner.outline(group);
  for (Operation *op : llvm::reverse(taken))
    op->erase();
  return outliner.kernels;
}
