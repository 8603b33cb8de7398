//===- Window.h - The geometry of sliding windows ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_OPS_WINDOW_H
#define ONNX_IR_LIB_DIALECT_OPS_WINDOW_H

#include "onnx-ir/Dialect/OpSupport.h"

namespace mlir::onnx_ir {

/// A transposed window slides over the output, and not over the input.
enum class WindowKind : uint8_t { Convolution, Pool, Transposed };

/// Whether the channels of the op's input and result follow the spatial axes.
bool hasChannelsLast(Operation *op);
inline int64_t getFirstSpatialAxis(Operation *op) {
  return hasChannelsLast(op) ? 1 : 2;
}

/// How a window moves along one spatial axis.
struct WindowAxis {
  /// The number of positions from the first tap to the last.
  Dim getExtent() const { return (kernel - 1) * dilation + 1; }

  Dim input;
  Dim kernel;
  int64_t stride = 1;
  int64_t dilation = 1;
  int64_t outputPadding = 0;
  Dim padBegin;
  Dim padEnd;
  Dim output;
};

/// The geometry of a convolution or a pool. It reads the op's config by ONNX's
/// names, so it serves any op that has some of them. An empty list is unset.
class Window {
public:
  /// Checks what the config says by itself.
  static LogicalResult verify(Operation *op);

  /// Both shapes have two axes besides the spatial ones. Gives nothing unless
  /// the shapes and the config agree on a rank.
  static std::optional<Window> get(Operation *op, WindowKind kind,
                                   const std::optional<Shape> &input,
                                   const std::optional<Shape> &weights = {});

  /// Objects to operands whose ranks or kernel do not suit the config.
  static LogicalResult checkOperands(Inference &in, Operation *op, Value input,
                                     Value weights = {});

  ArrayRef<WindowAxis> getAxes() const { return axes; }
  int64_t getTensorRank() const { return axes.size() + 2; }
  /// The pads at all starts, and then at all ends.
  SmallVector<Dim> getPads() const;

  /// The result's shape. Objects where the window is too large for the input.
  FailureOr<Shape> inferShape(Inference &in, Dim batch, Dim channels) const;

  /// Spells the geometry out in the op's config, as far as it is constant.
  void complete() const;

private:
  Window(Operation *op, WindowKind kind) : op(op), kind(kind) {}

  bool hasSafeExplicitPads(const WindowAxis &axis) const;

  Operation *op;
  WindowKind kind;
  SmallVector<WindowAxis, 2> axes;
};

/// The rule of a convolution. `bias` may be null.
LogicalResult inferConvolution(Inference &in, Operation *op, WindowKind kind,
                               Value input, Value weights, Value bias,
                               Value result);
/// The rule of an op that has QLinearConv's inputs.
LogicalResult inferQLinearConv(Inference &in, Operation *op);
/// The rule of a window that keeps the channels apart.
LogicalResult inferPool(Inference &in, Operation *op, WindowKind kind,
                        Value input, Value result);
/// The rule of a window that covers all spatial axes.
LogicalResult inferGlobalPool(Inference &in, Value input, Value result);

/// What `ONNX_IR_DEFINE_WINDOW` calls.
void completeWindow(Inference &in, Operation *op, WindowKind kind, Value input,
                    Value weights);
std::optional<SmallVector<Dim>> getWindowPads(Operation *op, WindowKind kind,
                                              Value input, Value weights);

} // namespace mlir::onnx_ir

/// Defines all methods of a `WindowOp` but `infer`.
#define ONNX_IR_DEFINE_WINDOW(OP, KIND, INPUT, WEIGHTS)                        \
  LogicalResult OP::verify() { return Window::verify(*this); }                 \
  void OP::complete(Inference &in) {                                           \
    completeWindow(in, *this, WindowKind::KIND, INPUT, WEIGHTS);               \
  }                                                                            \
  std::optional<SmallVector<Dim>> OP::getEffectivePads() {                     \
    return getWindowPads(*this, WindowKind::KIND, INPUT, WEIGHTS);             \
  }

#endif // ONNX_IR_LIB_DIALECT_OPS_WINDOW_H
