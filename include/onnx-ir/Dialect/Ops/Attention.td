//===- Attention.td - Attention and positions --------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_ATTENTION_TD
#define ONNX_IR_DIALECT_OPS_ATTENTION_TD

include "onnx-ir/Dialect/OpBase.td"

def AttentionOp : OnnxOp<"Attention", [23, 24, 25]> {
  let summary = "Averages values by how well their keys match each query";
  let description = [{
    `Q`, `K` and `V` are all batch x heads x length x size, or all
    batch x length x (heads * size), and then the config gives the head counts.
    The caches always have rank 4.
  }];
  defvar T1 = TypeVar<"T1", [IeeeFloats, BFloat16]>;
  defvar T2 = TypeVar<"T2", [IeeeFloats, BFloat16]>;
  let inputs = (ins T1:$Q, T1:$K, T2:$V,
                    Opt<OneOf<[Numbers, BFloat16, Bool]>>:$attn_mask,
                    Opt<T1>:$past_key, Opt<T2>:$past_value,
                    Since<24, Opt<Int64Value>>:$nonpad_kv_seqlen);
  let config = (ins Opt<Int>:$q_num_heads, Opt<Int>:$kv_num_heads,
    Default<Flag, "false">:$is_causal, Opt<Float>:$scale,
    Default<Float, "0.0f">:$softcap, Opt<DType>:$softmax_precision,
    Default<NumberedMode<AttentionStage>,
            "AttentionStage::Product">:$qk_matmul_output_mode,
    Since<25, Default<Int, "-1">>:$left_window_size,
    Since<25, Default<Int, "-1">>:$right_window_size);
  let outputs = (outs T1:$Y, Opt<T1>:$present_key, Opt<T2>:$present_value,
                      Opt<T1>:$qk_matmul_output);
  let hasCompleter = 1;
  let hasVerifier = 1;
}

def FlexAttentionOp : OnnxOp<"FlexAttention", [1]> {
  let summary = "Attention whose scores and probabilities pass through graphs";
  let description = [{
    Each region maps one tensor of batch x heads x queries x keys to another. An
    empty region leaves it as it is.
  }];
  let domain = "ai.onnx.preview";
  defvar T1 = TypeVar<"T1", [IeeeFloats, BFloat16]>;
  let inputs = (ins T1:$Q, T1:$K, T1:$V);
  let config = (ins Opt<Float>:$scale, Opt<DType>:$softmax_precision);
  let outputs = (outs T1:$Y);
  let regions = (region MaxSizedRegion<1>:$score_mod,
                        MaxSizedRegion<1>:$prob_mod);
  let hasCompleter = 1;
  let hasRegionVerifier = 1;
}

def LinearAttentionOp : OnnxOp<"LinearAttention", [27, 29]> {
  let summary = "Attention through a state matrix that each token updates";
  defvar T = TypeVar<"T", [Float16, BFloat16, Float32]>;
  defvar S = TypeVar<"S", [Float16, BFloat16, Float32]>;
  let inputs = (ins T:$query, T:$key, T:$value, Opt<S>:$past_state,
                    Opt<T>:$decay, Opt<T>:$beta);
  let config = (ins Int:$q_num_heads, Int:$kv_num_heads,
    Since<29, Default<Int, "0">>:$v_num_heads,
    Default<Mode<UpdateRule>, "UpdateRule::GatedDelta">:$update_rule,
    Default<Float, "0.0f">:$scale, Default<Int, "64">:$chunk_size);
  let outputs = (outs T:$output, S:$present_state, Since<29, Opt<S>>:$states);
  let declarations = [{
    /// The number of heads of the values and the state.
    int64_t getStateHeads() {
      return getVNumHeads() > 0 ? getVNumHeads() : getKvNumHeads();
    }
  }];
  let hasCompleter = 1;
  let hasVerifier = 1;
}

def RotaryEmbeddingOp : OnnxOp<"RotaryEmbedding", [23]> {
  let summary = "Turns pairs of each head's elements by their position's angles";
  defvar T = TypeVar<"T", [Float16, BFloat16, Float32]>;
  let inputs = (ins T:$X, T:$cos_cache, T:$sin_cache,
                    Opt<Int64Value>:$position_ids);
  let config = (ins Opt<Int>:$num_heads,
                    Default<Int, "0">:$rotary_embedding_dim,
                    Default<Flag, "false">:$interleaved);
  let outputs = (outs T:$Y);
  let hasCompleter = 1;
  let hasVerifier = 1;
}

#endif // ONNX_IR_DIALECT_OPS_ATTENTION_TD
