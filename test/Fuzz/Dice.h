//===- Dice.h - Seeded choices that favour edge cases -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TEST_FUZZ_DICE_H
#define ONNX_IR_TEST_FUZZ_DICE_H

#include "Proto/onnx_ir_model.pb.h"

#include <random>

namespace mlir::onnx_ir::fuzz {

/// Gives the same values for a seed on every platform.
class Dice {
public:
  explicit Dice(uint64_t seed) : engine(seed) {}

  /// A number in `[0, limit)`.
  int below(size_t limit) { return static_cast<int>(engine() % limit); }
  bool oneIn(int count) { return below(count) == 0; }

  /// An element of a list that is not empty.
  template <typename List>
  auto &pick(List &list) {
    return list[below(std::size(list))];
  }

  /// Mostly a plausible axis, size or count, and else one at some limit.
  int64_t getInteger();
  int64_t getExtremeInteger();
  double getReal();
  std::string getText();
  int getDataType();
  std::vector<int64_t> getSmallShape();

  /// Gives `tensor` new elements, for its type and shape. It shrinks a shape
  /// that has too many.
  void fill(proto::TensorProto &tensor);

private:
  std::mt19937_64 engine;
};

} // namespace mlir::onnx_ir::fuzz

#endif // ONNX_IR_TEST_FUZZ_DICE_H
