//===- Pads.cpp - Fitting pads to validators and NPUs ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Pads.h"

#include "Conversion/ToTosa/Transposes.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

void to_tosa::absorbPads(Factor &image, SlidingAxes &axes) {
  auto op = image.values.getDefiningOp<tosa::PadOp>();
  if (!op)
    return;
  Emitter &e = image.values.getEmitter();
  std::optional<TensorData> fill = e.findConstant(op.getPadConst());
  Sizes pads = readShape(op.getPadding());
  // The batch and the channels come first.
  if (!fill || fill->getInts().front() != image.zeroPoint ||
      llvm::count(ArrayRef(pads).take_front(4), 0) != 4)
    return;
  SlidingAxes wider = axes;
  for (auto [index, axis] : llvm::enumerate(wider)) {
    int64_t before = pads[2 * index + 4], after = pads[2 * index + 5];
    axis.image -= before + after;
    axis.padBegin += before;
    axis.padEnd += after;
    if (std::max(axis.padBegin, axis.padEnd) >= axis.getExtent() ||
        std::min(axis.padBegin, axis.padEnd) < 0)
      return;
  }
  image.values = {e, op.getInput1(), image.values.elementType()};
  axes = wider;
}

static Value flatten(Emitter &e, Operation *op) {
  constexpr int64_t kMaxRank = 3;
  auto pad = dyn_cast<tosa::PadOp>(op);
  if (!pad || cast<ShapedType>(pad.getType()).getRank() <= kMaxRank)
    return {};
  Type type = getElementTypeOrSelf(pad.getType());
  Tensor x(e, pad.getInput1(), type), y(e, pad, type);
  Sizes pads = readShape(pad.getPadding());

  // Neighbours without pads become one axis, or none if they have one element.
  Sizes sizes, before, after;
  for (auto [axis, size] : llvm::enumerate(x.shape())) {
    bool isPadded = size != y.shape()[axis];
    if (!isPadded && !sizes.empty() && before.back() + after.back() == 0) {
      sizes.back() *= size;
    } else if (isPadded || size != 1) {
      sizes.push_back(size);
      before.push_back(pads[2 * axis]);
      after.push_back(pads[2 * axis + 1]);
    }
  }
  auto emit = [&](Tensor part, ArrayRef<int64_t> low, ArrayRef<int64_t> high) {
    return part.pad(low, high, {e, pad.getPadConst(), type});
  };
  x = x.reshape(sizes);
  if (x.rank() <= kMaxRank)
    return emit(x, before, after).reshape(y.shape());
  for (auto [axis, low, high] : llvm::enumerate(before, after)) {
    sizes[axis] += low + high;
    x = emit(x.around(axis), {0, low, 0}, {0, high, 0}).reshape(sizes);
  }
  return x.reshape(y.shape());
}

void to_tosa::flattenPads(Operation *root, Emitter &e) {
  replaceResults(root, e, flatten);
}
