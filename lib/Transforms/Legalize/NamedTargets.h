//===- NamedTargets.h - Targets that go by a name ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_LEGALIZE_NAMEDTARGETS_H
#define ONNX_IR_LIB_TRANSFORMS_LEGALIZE_NAMEDTARGETS_H

#include "onnx-ir/Transforms/Target.h"

namespace mlir::onnx_ir {

/// Gives null unless `registerTarget` has been given that name.
ObstacleFinder createNamedTarget(MLIRContext *context, StringRef name);

/// For a pass that may meet a named target, and cannot load a dialect itself.
void addDialectsOfTargets(DialectRegistry &registry);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_LEGALIZE_NAMEDTARGETS_H
