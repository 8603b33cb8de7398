//===- OrtLayers.td - ONNX Runtime's norms and activations -*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_ORTLAYERS_TD
#define ONNX_IR_DIALECT_OPS_ORTLAYERS_TD

include "onnx-ir/Dialect/OpBase.td"

class OrtLayerBase<string name> : OnnxOp<"ort." # name, [1]> {
  let domain = "com.microsoft";
  let onnxName = name;
}

def OrtAnyFloat : TypeVar<"T", [IeeeFloats, BFloat16]>;
def OrtNormEpsilon : Default<Float, "1e-12f">;

// Normalisations

def OrtEmbedLayerNormalizationOp : OrtLayerBase<"EmbedLayerNormalization"> {
  let summary = "Normalises the sum of word, position and segment embeddings";
  let description = [{
    `mask_index` counts the ones in each row of `mask`.
  }];
  defvar T = TypeVar<"T", [Float16, Float32]>;
  defvar Ids = TypeVar<"T1", [Int32]>;
  let inputs = (ins Ids:$input_ids, Opt<Ids>:$segment_ids, T:$word_embedding,
                    T:$position_embedding, Opt<T>:$segment_embedding, T:$gamma,
                    T:$beta, Opt<Ids>:$mask, Opt<Ids>:$position_ids);
  let config = (ins OrtNormEpsilon:$epsilon, Opt<Int>:$mask_index_type);
  let outputs = (outs T:$output, Opt<Ids>:$mask_index, Opt<T>:$embedding_sum);
  let hasVerifier = 1;
}

def OrtSkipFloat : TypeVar<"T", [Float16, BFloat16, Float32]>;

class OrtSkipNormBase<string name, dag shift> : OrtLayerBase<name> {
  defvar T = OrtSkipFloat;
  let inputs = !con((ins T:$input, T:$skip, T:$gamma), shift,
                    (ins Opt<T>:$bias));
  let config = (ins OrtNormEpsilon:$epsilon);
  let outputs = (outs T:$output, Opt<Float32Value>:$mean,
                      Opt<Float32Value>:$inv_std_var,
                      Opt<T>:$input_skip_bias_sum);
}

def OrtSkipLayerNormalizationOp
    : OrtSkipNormBase<"SkipLayerNormalization", (ins Opt<OrtSkipFloat>:$beta)> {
  let summary = "LayerNormalization of `input + skip + bias`";
}

def OrtSkipSimplifiedLayerNormalizationOp
    : OrtSkipNormBase<"SkipSimplifiedLayerNormalization", (ins)> {
  let summary = "RMSNormalization of `input + skip + bias`";
}

def OrtSimplifiedLayerNormalizationOp
    : OrtLayerBase<"SimplifiedLayerNormalization"> {
  let summary = "RMSNormalization that also gives the inverse of its divisor";
  // ONNX Runtime writes it among ONNX's own operators.
  let domain = "";
  defvar V = TypeVar<"V", [IeeeFloats, BFloat16]>;
  let inputs = (ins OrtAnyFloat:$X, V:$scale);
  let config = (ins Default<Int, "-1">:$axis, Default<Float, "1e-5f">:$epsilon,
                    Default<DType, "$_builder.getF32Type()">:$stash_type);
  let outputs = (outs V:$Y, Opt<OneOf<[Float32, Float64]>>:$inv_std_var);
  let hasCompleter = 1;
  let hasVerifier = 1;
}

// Activations

def OrtGeluOp : OrtLayerBase<"Gelu"> {
  let summary = "The exact Gelu";
  let inputs = (ins OrtAnyFloat:$X);
  let outputs = (outs OrtAnyFloat:$Y);
}

def OrtBiasGeluOp : OrtLayerBase<"BiasGelu"> {
  let summary = "The exact Gelu of `A + B`";
  let inputs = (ins OrtAnyFloat:$A, OrtAnyFloat:$B);
  let outputs = (outs OrtAnyFloat:$C);
}

def OrtFastGeluOp : OrtLayerBase<"FastGelu"> {
  let summary = "The Gelu of `X + bias`, approximated with tanh";
  let inputs = (ins OrtAnyFloat:$X, Opt<OrtAnyFloat>:$bias);
  let outputs = (outs OrtAnyFloat:$Y);
}

def OrtQuickGeluOp : OrtLayerBase<"QuickGelu"> {
  let summary = "`X * sigmoid(alpha * X)`";
  let inputs = (ins OrtAnyFloat:$X);
  let config = (ins Default<Float, "1.702f">:$alpha);
  let outputs = (outs OrtAnyFloat:$Y);
}

#endif // ONNX_IR_DIALECT_OPS_ORTLAYERS_TD
