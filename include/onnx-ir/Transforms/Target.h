//===- Target.h - The ops that a backend takes ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TRANSFORMS_TARGET_H
#define ONNX_IR_TRANSFORMS_TARGET_H

#include "onnx-ir/Transforms/Patterns.h"

#include "mlir/Transforms/DialectConversion.h"

namespace mlir::onnx_ir {

// A target is upstream's `ConversionTarget`:
//
//     ConversionTarget target(context);
//     addCoreOps(target, &context);
//     target.addDynamicallyLegalOp<ConvOp>(isDepthwise);
//
// It refuses each op of this dialect that it does not mention, but for
// constants and yields, and takes each of another dialect.

/// An operator of the core.
struct CoreOperator {
  /// Its name in the dialect, such as "Conv".
  StringLiteral name;
  /// The forms that belong to the core, in the text of `parseTarget`. It is
  /// empty where all do.
  StringLiteral condition = "";
};
ArrayRef<CoreOperator> getCoreOperators();

void addCoreOps(ConversionTarget &target, MLIRContext *context);

/// Says why a backend does not take an op, and gives nothing where it does.
using ObstacleFinder = std::function<std::string(Operation *)>;

/// Makes `name` an entry of a target's text in this context, as "tosa" is.
/// `create` is called each time that the entry is read, after `dialects` have
/// been loaded. Call it before any pass runs.
void registerTarget(MLIRContext *context, StringRef name,
                    std::function<ObstacleFinder()> create,
                    ArrayRef<StringRef> dialects = {});

/// Adds the ops that `text` lists, such as "core,Conv(depthwise),-Pad". See
/// `docs/kit.md`. Fails, with an error at `loc`, if it is malformed. `explain`
/// gets the finder of the last registered target in the text, if there is one.
LogicalResult parseTarget(StringRef text, ConversionTarget &target,
                          Location loc, ObstacleFinder *explain = nullptr);

/// Whether `target` takes `op`.
bool isLegal(const ConversionTarget &target, Operation *op);

/// Whether each output channel of a Conv reads one input channel of several.
bool isDepthwise(Operation *op);

/// Applies `patterns` to each op in `root` that `target` refuses, and to what
/// that builds. Fails, with one error, if it refuses some that are left. The
/// result is inferred, and its configs are complete.
LogicalResult legalize(Operation *root, const ConversionTarget &target,
                       RewritePatternSet &&patterns);
/// The same with `populateLegalizePatterns`.
LogicalResult legalize(Operation *root, const ConversionTarget &target);

/// Fails, with one error, unless `root` has only ops of the core, on ranked
/// tensors of numbers.
LogicalResult verifyCore(Operation *root);

/// Checks a pass's `keep` option, and reports a name that is no operator's.
LogicalResult verifyKept(Location loc, ArrayRef<std::string> names);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TRANSFORMS_TARGET_H
