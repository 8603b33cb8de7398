//===- RandomState.cpp - What makes runs draw anew ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToLinalg/RandomState.h"

#include "onnx-ir/Conversion/Interface.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_linalg;

static RankedTensorType getStateType(Builder &builder) {
  return RankedTensorType::get({}, builder.getI64Type());
}

static SymbolRefAttr getStateName(Builder &builder) {
  return SymbolRefAttr::get(builder.getContext(), lowered::kRandomState);
}

Scalar to_linalg::readRandomState(Emitter &e) {
  Value state =
      ml_program::GlobalLoadOp::create(e, getStateType(e), getStateName(e));
  return e.extract(e.wrap(state, e.getI64Type()), {});
}

void to_linalg::defineRandomState(ModuleOp module) {
  Emitter e(module.getLoc(), module.getContext());
  SetVector<func::FuncOp> readers;
  module.walk([&](ml_program::GlobalLoadOp load) {
    if (load.getGlobal() == getStateName(e))
      readers.insert(load->getParentOfType<func::FuncOp>());
  });
  if (readers.empty() || module.lookupSymbol(lowered::kRandomState))
    return;

  e.setInsertionPointToStart(module.getBody());
  ml_program::GlobalOp::create(
      e, lowered::kRandomState, getStateType(e), /*is_mutable=*/true,
      e.getZeroAttr(getStateType(e)), e.getStringAttr("private"));
  for (func::FuncOp function : readers) {
    e.setInsertionPoint(function.front().getTerminator());
    Tensor next = e.fill({}, e.getI64Type(), readRandomState(e) + 1);
    ml_program::GlobalStoreOp::create(e, getStateName(e), next.value);
  }
}
