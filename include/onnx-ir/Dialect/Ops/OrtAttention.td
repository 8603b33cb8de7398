//===- OrtAttention.td - ONNX Runtime's attention ----------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_ORTATTENTION_TD
#define ONNX_IR_DIALECT_OPS_ORTATTENTION_TD

include "onnx-ir/Dialect/OpBase.td"

class OrtAttentionBase<string name> : OnnxOp<"ort." # name, [1]> {
  let domain = "com.microsoft";
  let onnxName = name;
  let hasVerifier = 1;
}

def OrtFloat : TypeVar<"T", [Float16, BFloat16, Float32]>;
def OrtInt32 : TypeVar<"M", [Int32]>;
def OrtLength : Param<Int, OrtInt32>;
// 0 stands for one over the root of the head's size.
def OrtScoreScale : Default<Float, "0.0f">;
// What a mask adds to the score of a key that it hides.
def OrtMaskFilter : Default<Float, "-10000.0f">;

def OrtAttentionOp : OrtAttentionBase<"Attention"> {
  let summary = "Self-attention, with the projection to queries, keys and values";
  let description = [{
    `past` and `present` stack the keys on the values, as
    2 x batch x heads x length x size.
  }];
  defvar T = OrtFloat;
  let inputs = (ins T:$input, T:$weights, Opt<T>:$bias,
                    Opt<OrtInt32>:$mask_index, Opt<T>:$past,
                    Opt<T>:$attention_bias,
                    Opt<OrtLength>:$past_sequence_length);
  let config = (ins Int:$num_heads, Opt<Ints>:$qkv_hidden_sizes,
    Default<Flag, "false">:$unidirectional, OrtScoreScale:$scale,
    OrtMaskFilter:$mask_filter_value, Default<Flag, "false">:$do_rotary,
    Default<Int, "0">:$rotary_embedding_dim,
    Default<Flag, "false">:$past_present_share_buffer);
  let outputs = (outs T:$output, Opt<T>:$present);
  let hasCompleter = 1;
  let declarations = [{
    /// The widths of the projected queries, keys and values.
    std::array<Dim, 3> resolveWidths(Inference &in);
  }];
}

def OrtMultiHeadAttentionOp : OrtAttentionBase<"MultiHeadAttention"> {
  let summary = "Attention over queries, keys and values that are projected";
  let description = [{
    Each is batch x length x (heads * size). Keys and values may also be
    batch x heads x length x size. An input of rank 5 packs the inputs that
    follow it too, as batch x length x heads x (2 or 3) x size.
  }];
  defvar T = OrtFloat;
  let inputs = (ins T:$query, Opt<T>:$key, Opt<T>:$value, Opt<T>:$bias,
                    Opt<OrtInt32>:$key_padding_mask, Opt<T>:$attention_bias,
                    Opt<T>:$past_key, Opt<T>:$past_value,
                    Opt<OrtLength>:$past_sequence_length,
                    Opt<OrtInt32>:$cache_indirection);
  let config = (ins Int:$num_heads, Default<Flag, "false">:$unidirectional,
                    OrtScoreScale:$scale, OrtMaskFilter:$mask_filter_value);
  let outputs = (outs T:$output, Opt<T>:$present_key, Opt<T>:$present_value,
                      Opt<OneOf<[Float16, BFloat16, Float32]>>:$qk);
  let hasCompleter = 1;
}

def OrtGroupQueryAttentionOp : OrtAttentionBase<"GroupQueryAttention"> {
  let summary = "Causal attention over a cache whose heads the queries share";
  let description = [{
    Without `key` and `value`, `query` holds all three side by side. Sample `b`
    has `seqlens_k[b] + 1` tokens, the new ones included. A cache keeps its
    length if `total_sequence_length` tokens fit, and otherwise grows to that.
  }];
  defvar T = OrtFloat;
  defvar Cache = TypeVar<"T_CACHE", [Float16, BFloat16, Float32, Int8, UInt8,
                                     Float8E4M3FN]>;
  defvar Quantization = Default<Mode<CacheQuantization>,
                                "CacheQuantization::None">;
  let inputs = (ins T:$query, Opt<T>:$key, Opt<T>:$value, Opt<Cache>:$past_key,
                    Opt<Cache>:$past_value, OrtInt32:$seqlens_k,
                    OrtLength:$total_sequence_length, Opt<T>:$cos_cache,
                    Opt<T>:$sin_cache, Opt<Int64Value>:$position_ids,
                    Opt<T>:$attention_bias, Opt<T>:$head_sink,
                    Opt<Float32Value>:$k_scale, Opt<Float32Value>:$v_scale);
  let config = (ins Int:$num_heads, Int:$kv_num_heads, OrtScoreScale:$scale,
    Default<Float, "0.0f">:$softcap, Default<Int, "-1">:$local_window_size,
    Default<Flag, "false">:$do_rotary,
    Default<Flag, "false">:$rotary_interleaved,
    Default<Int, "-1">:$smooth_softmax, Default<Int, "0">:$qk_output,
    Quantization:$k_quant_type, Quantization:$v_quant_type,
    Default<Int, "0">:$kv_cache_bit_width);
  let outputs = (outs T:$output, Cache:$present_key, Cache:$present_value,
                      Opt<T>:$output_qk);
  let hasCompleter = 1;
  let declarations = [{
    bool hasQuantizedCache() {
      return getKQuantType() != CacheQuantization::None ||
             getVQuantType() != CacheQuantization::None;
    }
  }];
}

def OrtRotaryEmbeddingOp : OrtAttentionBase<"RotaryEmbedding"> {
  let summary = "RotaryEmbedding whose positions may be one offset";
  defvar T = OrtFloat;
  let inputs = (ins T:$input, Int64Value:$position_ids, T:$cos_cache,
                    T:$sin_cache);
  let config = (ins Default<Int, "0">:$num_heads,
    Default<Int, "0">:$rotary_embedding_dim,
    Default<Flag, "false">:$interleaved, Default<Float, "1.0f">:$scale,
    Default<Flag, "false">:$is_packed_batching);
  let outputs = (outs T:$output);
}

#endif // ONNX_IR_DIALECT_OPS_ORTATTENTION_TD
