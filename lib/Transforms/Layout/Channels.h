//===- Channels.h - Moves the axis of the channels --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_LAYOUT_CHANNELS_H
#define ONNX_IR_LIB_TRANSFORMS_LAYOUT_CHANNELS_H

#include "onnx-ir/Transforms/Expr.h"

namespace mlir::onnx_ir {

/// Each needs a known rank of at least 2.
inline Expr moveChannelsLast(Expr x) {
  SmallVector<int64_t> perm = x.axesFrom(0);
  std::rotate(perm.begin() + 1, perm.begin() + 2, perm.end());
  return x.transpose(perm);
}
inline Expr moveChannelsFirst(Expr x) {
  SmallVector<int64_t> perm = x.axesFrom(0);
  std::rotate(perm.begin() + 1, perm.end() - 1, perm.end());
  return x.transpose(perm);
}

/// Builds the standard window `OpT` on `x`, whose channels come last, between
/// two Transposes.
template <typename OpT>
Expr slideChannelsFirst(Expr x, ArrayRef<Value> others,
                        ArrayRef<Setting> config) {
  Replacement &r = x.getReplacement();
  if (x.rank().value_or(0) < 2)
    return r.refuse("its channels come last, and its input is not known to "
                    "have 2 axes or more");
  Expr y = moveChannelsFirst(x).apply<OpT>(others, config);
  return y.rank() == x.rank() ? moveChannelsLast(y)
                              : r.refuse("the rank of its result is not known");
}

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_LAYOUT_CHANNELS_H
