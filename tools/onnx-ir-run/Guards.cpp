//===- Guards.cpp - Turns traps and aborts into messages ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-run/Guards.h"
#include "onnx-ir-run/Runtime.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::runner;
using Predicate = arith::CmpIPredicate;

namespace {
class ScalarGuards {
public:
  explicit ScalarGuards(ModuleOp module)
      : b(module.getLoc(), module.getBodyRegion()), layout(module) {
    Type i64 = b.getI64Type();
    checkFunction = declare(kCheckFunction, {b.getI32Type(), i64, i64}, {});
    scaleFunction = declare(kScaleFunction, {i64, i64, i64}, i64);
  }

  void guard(Operation *op) {
    b.setInsertionPoint(op);
    b.setLoc(op->getLoc());
    TypeSwitch<Operation *>(op)
        .Case([&](cf::AssertOp assertion) {
          check(assertion.getArg(), assertion.getMsgAttr());
          assertion.erase();
        })
        .Case([&](memref::AllocOp allocation) { guardSizes(allocation); })
        .Case<arith::DivSIOp, arith::RemSIOp, arith::CeilDivSIOp,
              arith::FloorDivSIOp>(
            [&](auto) { guardDivisor(op, /*isSigned=*/true); })
        .Case([&](math::IPowIOp power) { guardPower(power); })
        .Case<arith::DivUIOp, arith::RemUIOp, arith::CeilDivUIOp>(
            [&](auto) { guardDivisor(op, /*isSigned=*/false); });
  }

private:
  func::FuncOp declare(StringRef name, TypeRange inputs, TypeRange results) {
    auto function =
        func::FuncOp::create(b, name, b.getFunctionType(inputs, results));
    function.setPrivate();
    return function;
  }
  Value getConstant(Type type, int64_t value) {
    return arith::ConstantOp::create(b, b.getIntegerAttr(type, value));
  }
  /// The context keeps its attributes while the code runs.
  Value getAddress(Attribute attribute) {
    return getConstant(b.getI64Type(), reinterpret_cast<intptr_t>(
                                           attribute.getAsOpaquePointer()));
  }
  Value getLocation() { return getAddress(LocationAttr(b.getLoc())); }

  void check(Value condition, StringAttr message);
  void guardSizes(memref::AllocOp allocation);
  void guardDivisor(Operation *division, bool isSigned);
  void guardPower(math::IPowIOp power);

  ImplicitLocOpBuilder b;
  DataLayout layout;
  func::FuncOp checkFunction, scaleFunction;
};
} // namespace

void ScalarGuards::check(Value condition, StringAttr message) {
  Value holds = arith::ExtUIOp::create(b, b.getI32Type(), condition);
  func::CallOp::create(b, checkFunction,
                       ValueRange{holds, getLocation(), getAddress(message)});
}

void ScalarGuards::guardSizes(memref::AllocOp allocation) {
  MemRefType type = allocation.getType();
  int64_t staticBytes = layout.getTypeSize(type.getElementType());
  bool overflows = false;
  for (int64_t size : type.getShape())
    if (ShapedType::isStatic(size))
      overflows |= llvm::MulOverflow(staticBytes, size, staticBytes) != 0;
  if (overflows && !llvm::is_contained(type.getShape(), 0))
    return check(getConstant(b.getI1Type(), 0),
                 b.getStringAttr("a tensor is too large for any memory"));

  Value bytes = getConstant(b.getI64Type(), staticBytes);
  for (Value index : allocation.getDynamicSizes()) {
    Value size = arith::IndexCastOp::create(b, b.getI64Type(), index);
    bytes = func::CallOp::create(b, scaleFunction,
                                 ValueRange{bytes, size, getLocation()})
                .getResult(0);
  }
}

void ScalarGuards::guardDivisor(Operation *division, bool isSigned) {
  Value dividend = division->getOperand(0), divisor = division->getOperand(1);
  Type type = divisor.getType();
  APInt constant;
  if (!type.isIntOrIndex() ||
      (matchPattern(divisor, m_ConstantInt(&constant)) &&
       constant.isStrictlyPositive()))
    return;
  auto compare = [&](Predicate predicate, Value value, int64_t other) {
    return arith::CmpIOp::create(b, predicate, value, getConstant(type, other));
  };
  check(compare(Predicate::ne, divisor, 0),
        b.getStringAttr("an integer is divided by zero"));
  if (!isSigned)
    return;

  // The lowest value divided by -1 traps too. Divided by 1, it wraps rightly.
  Value isLowest = compare(Predicate::eq, dividend,
                           llvm::minIntN(layout.getTypeSizeInBits(type)));
  Value overflows =
      arith::AndIOp::create(b, isLowest, compare(Predicate::eq, divisor, -1));
  division->setOperand(
      1, arith::SelectOp::create(b, overflows, getConstant(type, 1), divisor));
}

void ScalarGuards::guardPower(math::IPowIOp power) {
  Value zero = getConstant(power.getType(), 0);
  Value hasBase = arith::CmpIOp::create(b, Predicate::ne, power.getLhs(), zero);
  Value isWhole =
      arith::CmpIOp::create(b, Predicate::sge, power.getRhs(), zero);
  check(arith::OrIOp::create(b, hasBase, isWhole),
        b.getStringAttr("an integer is divided by zero"));
}

void runner::guardScalarCode(ModuleOp module) {
  ScalarGuards guards(module);
  module.walk([&](Operation *op) { guards.guard(op); });
}
