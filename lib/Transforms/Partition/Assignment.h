//===- Assignment.h - Which ops leave the host ------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_PARTITION_ASSIGNMENT_H
#define ONNX_IR_LIB_TRANSFORMS_PARTITION_ASSIGNMENT_H

#include "onnx-ir/Transforms/Partition.h"

#include "llvm/Support/StringSaver.h"

namespace mlir::onnx_ir {

/// Decides for each op of a function whether it may go into a part, and keeps
/// the reason of each that may not.
class Assignment {
public:
  enum class Role : uint8_t {
    Host,
    /// Goes into a part.
    Leader,
    /// Goes where the quantised op before it goes.
    Follower,
    /// Is made again in each part that reads it, and stays if the host does.
    Copied,
  };

  Assignment(func::FuncOp function, const ShapeAnalysis &analysis,
             const ConversionTarget &target, const PartitionOptions &options);

  /// Whether parts may be made inside `op`.
  static bool isEntered(Operation *op);

  /// An op that is null or new is the host's.
  Role getRole(Operation *op) const { return verdicts.lookup(op).role; }
  /// Why `op` stays, if it does. Constants and calls have none.
  StringRef getReason(Operation *op) const {
    return verdicts.lookup(op).reason;
  }

  /// `leader`, and then its followers.
  SmallVector<Operation *, 2> getUnit(Operation *leader) const;
  /// Visits what those read, at any depth, and what the copied ops among the
  /// producers read in turn.
  void walkOperands(Operation *leader, function_ref<void(Value)> visit) const;
  /// Adds the constants that go with `leader` to `weights`, and gives the bytes
  /// of those that are new there.
  uint64_t addWeights(Operation *leader, DenseSet<Attribute> &weights) const;

  void leaveOnHost(Operation *op, const Twine &reason);

private:
  struct Verdict {
    Role role = Role::Host;
    StringRef reason;
  };

  void place(Operation *op);
  void placeUnit(Operation *leader);
  bool noteSizeArithmetic(Operation *op);
  std::string findObstacle(Operation *op, bool isAttached = false) const;
  std::string findObstacleInside(Operation *op) const;

  const ShapeAnalysis &analysis;
  const ConversionTarget &target;
  const PartitionOptions &options;
  DenseMap<Operation *, Verdict> verdicts;
  DenseMap<Operation *, SmallVector<Operation *, 1>> followers;
  DenseSet<Operation *> sizeArithmetic;
  llvm::BumpPtrAllocator allocator;
  llvm::UniqueStringSaver reasons{allocator};
};

/// The bytes that a constant takes in ONNX's layout.
uint64_t getWeightBytes(Operation *constant);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_PARTITION_ASSIGNMENT_H
