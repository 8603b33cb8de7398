// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-infer-shapes

func.func @rank(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{Attention: operand 0 (2 x 3) must have rank 3 or 4}}
  %0 = onnx_ir.Attention %x, %x, %x : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @no_heads(%x: tensor<2x3x8xf32>) {
  // expected-error @+1 {{Attention: inputs of rank 3 need q_num_heads and kv_num_heads}}
  %0 = onnx_ir.Attention %x, %x, %x : (tensor<2x3x8xf32>, tensor<2x3x8xf32>, tensor<2x3x8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @uneven_heads(%x: tensor<2x3x8xf32>) {
  // expected-error @+1 {{Attention: the last axis of operand 0 (2 x 3 x 8) does not divide into 3 heads}}
  %0 = onnx_ir.Attention %x, %x, %x q_num_heads = 3 kv_num_heads = 3 : (tensor<2x3x8xf32>, tensor<2x3x8xf32>, tensor<2x3x8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @sharing(%q: tensor<1x3x5x8xf32>, %k: tensor<1x2x5x8xf32>) {
  // expected-error @+1 {{Attention: 3 query heads cannot share 2 key heads evenly}}
  %0 = onnx_ir.Attention %q, %k, %k : (tensor<1x3x5x8xf32>, tensor<1x2x5x8xf32>, tensor<1x2x5x8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @head_size(%q: tensor<1x2x5x8xf32>, %k: tensor<1x2x5x4xf32>) {
  // expected-error @+1 {{Attention: the keys must have the shape 1 x ? x ? x 8, but is operand 1 (1 x 2 x 5 x 4)}}
  %0 = onnx_ir.Attention %q, %k, %k : (tensor<1x2x5x8xf32>, tensor<1x2x5x4xf32>, tensor<1x2x5x4xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @long_mask(%x: tensor<1x2x5x8xf32>, %m: tensor<5x6xf32>) {
  // expected-error @+1 {{Attention: the mask must broadcast to 1 x 2 x 5 x 5, but is operand 3 (5 x 6)}}
  %0 = onnx_ir.Attention %x, %x, %x, %m : (tensor<1x2x5x8xf32>, tensor<1x2x5x8xf32>, tensor<1x2x5x8xf32>, tensor<5x6xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @half_a_cache(%x: tensor<1x2x5x8xf32>) {
  // expected-error @+1 {{Attention: past_key and past_value go together}}
  %0 = onnx_ir.Attention %x, %x, %x, none, %x : (tensor<1x2x5x8xf32>, tensor<1x2x5x8xf32>, tensor<1x2x5x8xf32>, tensor<1x2x5x8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @no_decay(%x: tensor<1x2x8xf32>) {
  // expected-error @+1 {{LinearAttention: the rule gated needs decay}}
  %0:2 = onnx_ir.LinearAttention %x, %x, %x q_num_heads = 1 kv_num_heads = 1 update_rule = gated : (tensor<1x2x8xf32>, tensor<1x2x8xf32>, tensor<1x2x8xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @idle_beta(%x: tensor<1x2x8xf32>) {
  // expected-error @+1 {{LinearAttention: the rule linear takes no beta}}
  %0:2 = onnx_ir.LinearAttention %x, %x, %x, none, none, %x q_num_heads = 1 kv_num_heads = 1 update_rule = linear : (tensor<1x2x8xf32>, tensor<1x2x8xf32>, tensor<1x2x8xf32>, tensor<1x2x8xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @wide_beta(%x: tensor<1x2x8xf32>) {
  // expected-error @+1 {{LinearAttention: beta must have 2 or 1 values per token}}
  %0:2 = onnx_ir.LinearAttention %x, %x, %x, none, none, %x q_num_heads = 2 kv_num_heads = 2 update_rule = delta : (tensor<1x2x8xf32>, tensor<1x2x8xf32>, tensor<1x2x8xf32>, tensor<1x2x8xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @linear_sharing(%x: tensor<*xf32>) {
  // expected-error @+1 {{LinearAttention: 3 heads cannot share 2 key heads evenly}}
  %0:2 = onnx_ir.LinearAttention %x, %x, %x q_num_heads = 3 kv_num_heads = 2 : (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @value_heads(%x: tensor<*xf32>) {
  // expected-error @+1 {{LinearAttention: v_num_heads needs as many query heads as key heads, but there are 4 and 2}}
  %0:2 = onnx_ir.LinearAttention %x, %x, %x q_num_heads = 4 kv_num_heads = 2 v_num_heads = 4 : (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @rotary_heads(%x: tensor<1x2x8xf32>) {
  // expected-error @+1 {{RotaryEmbedding: an input of rank 3 needs num_heads}}
  %0 = onnx_ir.RotaryEmbedding %x, %x, %x : (tensor<1x2x8xf32>, tensor<1x2x8xf32>, tensor<1x2x8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @odd_head(%x: tensor<1x2x3x7xf32>, %t: tensor<*xf32>) {
  // expected-error @+1 {{RotaryEmbedding: cannot turn 7 elements in pairs, in heads of 7}}
  %0 = onnx_ir.RotaryEmbedding %x, %t, %t : (tensor<1x2x3x7xf32>, tensor<*xf32>, tensor<*xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @few_angles(%x: tensor<1x2x3x8xf32>, %t: tensor<1x3x2xf32>) {
  // expected-error @+1 {{RotaryEmbedding: 4 pairs are turned, but operand 1 (1 x 3 x 2) has 2 angles}}
  %0 = onnx_ir.RotaryEmbedding %x, %t, %t : (tensor<1x2x3x8xf32>, tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}
