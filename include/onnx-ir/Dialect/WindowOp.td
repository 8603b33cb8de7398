//===- WindowOp.td - The base class of sliding windows -----*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_WINDOWOP_TD
#define ONNX_IR_DIALECT_WINDOWOP_TD

include "onnx-ir/Dialect/OpBase.td"

// An operator that slides a window over the axes after batch and channels.
class WindowOp<string name, list<int> opsets> : OnnxOp<name, opsets> {
  dag stridesAndPads = (ins Opt<Ints>:$strides, Opt<Ints>:$pads);
  dag autoPad = (ins Default<Mode<AutoPad>, "AutoPad::Notset">:$auto_pad);

  let hasVerifier = 1;
  let hasCompleter = 1;
  let declarations = [{
    /// The pads at the start of each spatial axis and then at the end of each,
    /// whichever part of the config implies them, as formulas of the operands'
    /// sizes. Nothing where the rank is not known.
    ///
    /// A negative pad does the opposite of a positive one: it crops the input,
    /// or extends the output of a transposed window with zeros. With
    /// `ceil_mode`, the last window may reach past the pads.
    std::optional<SmallVector<Dim>> getEffectivePads();
  }];
}

#endif // ONNX_IR_DIALECT_WINDOWOP_TD
