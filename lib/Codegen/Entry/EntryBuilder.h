//===- EntryBuilder.h - Builds code that faces C ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_CODEGEN_ENTRY_ENTRYBUILDER_H
#define ONNX_IR_LIB_CODEGEN_ENTRY_ENTRYBUILDER_H

#include "Codegen/Entry/Abi.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace mlir::onnx_ir::codegen {

/// The message of a failure that sets the context's `negative_size`.
inline constexpr StringLiteral kNegativeSizeMessage =
    "a tensor would have a negative size";

/// What a tensor's sizes ask of memory.
struct Extent {
  /// Unsigned, and exact unless it is too large for memory.
  Value bytes;
  /// The least of the sizes and 0.
  Value leastSize;
};

/// Builds the ops between C's memory and memrefs. Each number is an `index`,
/// which has 64 bits on every target.
class EntryBuilder : public ImplicitLocOpBuilder {
public:
  using Predicate = arith::CmpIPredicate;

  EntryBuilder(const Abi &abi, MLIRContext *context)
      : ImplicitLocOpBuilder(UnknownLoc::get(context), context), abi(abi) {}

  /// Adds a private function of pointers to `module`, and goes into it.
  func::FuncOp beginFunction(ModuleOp module, const Twine &name,
                             unsigned numArguments, TypeRange results = {});

  /// From now on, equal numbers are one value and are checked once. All ops
  /// must be appended to one block.
  void shareValues() { isSharing = true; }
  /// An earlier value that is computed like `value`, or else `value`.
  Value share(Value value);
  template <typename Op, typename... Args>
  Value make(Args &&...args) {
    return share(createOrFold<Op>(std::forward<Args>(args)...));
  }

  Value getIndex(int64_t value) { return make<arith::ConstantIndexOp>(value); }
  Value compare(Predicate predicate, Value lhs, int64_t rhs) {
    return make<arith::CmpIOp>(predicate, lhs, getIndex(rhs));
  }
  Value select(Value condition, Value lhs, Value rhs) {
    return make<arith::SelectOp>(condition, lhs, rhs);
  }
  void require(Value condition, const Twine &message);

  /// Goes down through the fields of structs and the elements of arrays.
  template <typename... Steps>
  Place member(Place whole, Steps... steps) {
    return followPath(whole, {static_cast<int32_t>(steps)...});
  }
  /// Memory on the stack.
  Place makeLocal(Type type);
  Value load(Place place);
  void store(Value value, Place place);

  Value getNull();
  Value isSet(Value pointer);
  Value getAddressBits(Value pointer);
  Value advance(Value pointer, Value bytes);

  /// The memory at `pointer`, for `view`.
  Value getMemory(Value pointer);
  Value view(Value memory, Value offset, MemRefType type,
             ValueRange dynamicSizes);

  /// `sizes` has one value for each axis.
  Extent measure(MemRefType type, ValueRange sizes);
  Value fitsMemory(Extent extent);
  void requireFitsMemory(Extent extent);

  const Abi &abi;

private:
  struct SameComputation : DenseMapInfo<Operation *> {
    static unsigned getHashValue(const Operation *op);
    static bool isEqual(const Operation *lhs, const Operation *rhs);
  };

  Place followPath(Place whole, ArrayRef<int32_t> path);
  Value multiplyBytes(Value bytes, Value factor);

  bool isSharing = false;
  DenseSet<Operation *, SameComputation> computations;
  DenseSet<Value> required;
};

/// The bytes from one element of a memref to the next.
int64_t getElementStride(MemRefType type);

} // namespace mlir::onnx_ir::codegen

#endif // ONNX_IR_LIB_CODEGEN_ENTRY_ENTRYBUILDER_H
