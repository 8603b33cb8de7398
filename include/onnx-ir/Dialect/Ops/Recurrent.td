//===- Recurrent.td - Recurrent layers ---------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_RECURRENT_TD
#define ONNX_IR_DIALECT_OPS_RECURRENT_TD

include "onnx-ir/Dialect/OpBase.td"

defvar RecurrentFloats = TypeVar<"T", [FloatsWithBFloat16From<22>]>;

// `layout` is set where the batch is the first axis.
class RecurrentOp<string name, list<int> opsets> : OnnxOp<name, opsets> {
  defvar T = RecurrentFloats;
  dag commonInputs = (ins T:$X, T:$W, T:$R, Opt<T>:$B,
    Opt<OneOf<[Int32]>>:$sequence_lens, Opt<T>:$initial_h);
  dag commonConfig = (ins
    Opt<Int>:$hidden_size,
    Default<Mode<Direction>, "Direction::Forward">:$direction,
    Opt<ModeList<Activation>>:$activations,
    Opt<Floats>:$activation_alpha,
    Opt<Floats>:$activation_beta,
    Opt<Float>:$clip,
    Since<14, Default<Flag, "false">>:$layout);
  dag commonOutputs = (outs Opt<T>:$Y, Opt<T>:$Y_h);

  let inputs = commonInputs;
  let config = commonConfig;
  let outputs = commonOutputs;
  let hasVerifier = 1;
  let hasCompleter = 1;
}

def RNNOp : RecurrentOp<"RNN", [1, 7, 14, 22]> {
  let summary = "A recurrent layer without gates";
}

def GRUOp : RecurrentOp<"GRU", [1, 3, 7, 14, 22]> {
  let summary = "A recurrent layer with update and reset gates";
  let config = !con(commonConfig,
    (ins Since<3, Default<Flag, "false">>:$linear_before_reset));
}

def LSTMOp : RecurrentOp<"LSTM", [1, 7, 14, 22]> {
  let summary = "A recurrent layer with a cell behind three gates";
  defvar optional = Opt<RecurrentFloats>;
  let inputs = !con(commonInputs, (ins optional:$initial_c, optional:$P));
  let config = !con(commonConfig, (ins Default<Flag, "false">:$input_forget));
  let outputs = !con(commonOutputs, (outs optional:$Y_c));
}

#endif // ONNX_IR_DIALECT_OPS_RECURRENT_TD
