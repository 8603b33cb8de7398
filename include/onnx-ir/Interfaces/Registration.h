//===- Registration.h - Upstream's interfaces -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_INTERFACES_REGISTRATION_H
#define ONNX_IR_INTERFACES_REGISTRATION_H

#include "mlir/IR/DialectRegistry.h"

namespace mlir::onnx_ir {

/// Gives the dialect those of upstream's interfaces that need other dialects:
/// `ReifyRankedShapedTypeOpInterface`, `ValueBoundsOpInterface` and the
/// inliner's. It adds the dialect itself too. See `docs/upstream.md`.
///
/// Sizes are reified as ops of `tensor` and `arith`, so a pass that reifies
/// them must depend on those dialects.
void registerUpstreamInterfaces(DialectRegistry &registry);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_INTERFACES_REGISTRATION_H
