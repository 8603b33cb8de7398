//===- Libm.cpp - Avoids what few libraries have --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Libm.h"

#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using llvm::IRBuilder;
namespace Intrinsic = llvm::Intrinsic;

static llvm::Type *getBitsType(llvm::Type *type) {
  return type->getWithNewType(
      llvm::Type::getIntNTy(type->getContext(), type->getScalarSizeInBits()));
}

/// As `fmaximum` and `fminimum`: a NaN wins, and -0 is below 0.
static llvm::Value *expandExtreme(IRBuilder<> &b, llvm::IntrinsicInst &call) {
  bool isMaximum = call.getIntrinsicID() == Intrinsic::maximum;
  llvm::Value *x = call.getArgOperand(0), *y = call.getArgOperand(1);
  llvm::Value *xBits = b.CreateBitCast(x, getBitsType(call.getType()));
  llvm::Value *yBits = b.CreateBitCast(y, xBits->getType());
  llvm::Value *ifEqual = b.CreateBitCast(isMaximum ? b.CreateAnd(xBits, yBits)
                                                   : b.CreateOr(xBits, yBits),
                                         call.getType());
  llvm::Value *isNan = b.CreateFCmpUNO(x, x);
  llvm::Value *wins = isMaximum ? b.CreateFCmpOGT(x, y) : b.CreateFCmpOLT(x, y);
  llvm::Value *extreme = b.CreateSelect(b.CreateOr(isNan, wins), x, y);
  return b.CreateSelect(b.CreateFCmpOEQ(x, y), ifEqual, extreme);
}

/// Rounds to the nearest even value.
static llvm::Value *expandToBfloat(IRBuilder<> &b, llvm::FPTruncInst &cast) {
  llvm::Value *x = cast.getOperand(0);
  llvm::Value *bits = b.CreateBitCast(x, getBitsType(x->getType()));
  auto number = [&](uint32_t value) {
    return llvm::ConstantInt::get(bits->getType(), value);
  };
  llvm::Value *isOdd = b.CreateAnd(b.CreateLShr(bits, 16), 1);
  llvm::Value *rounded = b.CreateAdd(bits, b.CreateAdd(isOdd, number(0x7fff)));
  llvm::Value *quiet = b.CreateOr(bits, 1 << 22);
  llvm::Value *chosen = b.CreateSelect(b.CreateFCmpUNO(x, x), quiet, rounded);
  return b.CreateBitCast(
      b.CreateTrunc(b.CreateLShr(chosen, 16), getBitsType(cast.getType())),
      cast.getType());
}

static llvm::Value *expand(llvm::Instruction &instruction,
                           const llvm::TargetLowering &target) {
  IRBuilder<> b(&instruction);
  llvm::Type *element = instruction.getType()->getScalarType();
  if (auto *cast = llvm::dyn_cast<llvm::FPTruncInst>(&instruction))
    return element->isBFloatTy() &&
                   cast->getSrcTy()->getScalarType()->isFloatTy()
               ? expandToBfloat(b, *cast)
               : nullptr;
  auto *call = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction);
  switch (call ? call->getIntrinsicID() : Intrinsic::not_intrinsic) {
  // In the default mode, which LLVM assumes, `rint` rounds alike.
  case Intrinsic::roundeven:
    return b.CreateUnaryIntrinsic(Intrinsic::rint, call->getArgOperand(0));
  case Intrinsic::maximum:
  case Intrinsic::minimum:
    return target.isTypeLegal(element->isDoubleTy() ? llvm::MVT::f64
                                                    : llvm::MVT::f32)
               ? nullptr
               : expandExtreme(b, *call);
  default:
    return nullptr;
  }
}

void mlir::onnx_ir::codegen::avoidRareFunctions(
    llvm::Module &code, const llvm::TargetMachine &machine) {
  for (llvm::Function &function : code) {
    if (function.isDeclaration())
      continue;
    const llvm::TargetLowering &target =
        *machine.getSubtargetImpl(function)->getTargetLowering();
    for (llvm::Instruction &instruction :
         llvm::make_early_inc_range(llvm::instructions(function)))
      if (llvm::Value *expanded = expand(instruction, target)) {
        instruction.replaceAllUsesWith(expanded);
        instruction.eraseFromParent();
      }
  }
}
