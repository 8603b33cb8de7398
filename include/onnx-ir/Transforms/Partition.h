//===- Partition.h - Parts for a device -------------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TRANSFORMS_PARTITION_H
#define ONNX_IR_TRANSFORMS_PARTITION_H

#include "onnx-ir/Transforms/Target.h"

namespace mlir::onnx_ir {

struct PartitionOptions {
  /// The name of this group of parts. Its functions are `name_0` and so on.
  std::string name = "part";
  /// The least number of ops in a part. Constants do not count.
  uint64_t minOps = 1;
  /// The most bytes of constants in a part.
  uint64_t maxWeightBytes = UINT64_MAX;

  /// If set, it is asked why the target refuses an op.
  ObstacleFinder explain = nullptr;
  /// If set, it hears of each op that stays on the host, but for constants.
  std::function<void(Operation *, StringRef reason)> onLeftBehind = nullptr;
};

/// Moves the ops that `target` takes into as few private functions as it can,
/// and calls those in their place. Parts that exist already stay as they are.
/// See `docs/partitioning.md`.
LogicalResult partition(ModuleOp module, const ConversionTarget &target,
                        const PartitionOptions &options = {});

/// Whether `partition` has run on `module`, whose host is yet to be lowered.
bool isPartitioned(ModuleOp module);

/// Puts the ops of each part that is not lowered back into its host. Unlike
/// upstream's inliner, it keeps their names, and each weight once.
void inlineParts(ModuleOp module);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TRANSFORMS_PARTITION_H
