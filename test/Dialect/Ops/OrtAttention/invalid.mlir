// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-infer-shapes

!any = !onnx_ir.unknown
func.func @no_heads(%x: tensor<2x3x8xf32>, %w: tensor<8x24xf32>) {
  // expected-error @+1 {{num_heads must be at least 1, but is 0}}
  %0 = onnx_ir.ort.Attention %x, %w num_heads = 0 : (tensor<2x3x8xf32>, tensor<8x24xf32>) -> !any
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @widths(%x: tensor<2x3x8xf32>, %w: tensor<8x24xf32>) {
  // expected-error @+1 {{qkv_hidden_sizes must be three positive multiples of 2, the first two equal, but is [8, 4, 12]}}
  %0 = onnx_ir.ort.Attention %x, %w num_heads = 2 qkv_hidden_sizes = [8, 4, 12] : (tensor<2x3x8xf32>, tensor<8x24xf32>) -> !any
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @weights(%x: tensor<2x3x8xf32>, %w: tensor<6x24xf32>) {
  // expected-error @+1 {{the weights must have the shape 8 x 24, but is operand 1 (6 x 24)}}
  %0 = onnx_ir.ort.Attention %x, %w num_heads = 2 : (tensor<2x3x8xf32>, tensor<6x24xf32>) -> !any
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @uneven_heads(%x: tensor<2x3x8xf32>, %w: tensor<8x24xf32>) {
  // expected-error @+1 {{keys of width 8 do not divide into 3 heads}}
  %0 = onnx_ir.ort.Attention %x, %w num_heads = 3 : (tensor<2x3x8xf32>, tensor<8x24xf32>) -> !any
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @mask_rank(%x: tensor<2x3x8xf32>, %w: tensor<8x24xf32>, %m: tensor<i32>) {
  // expected-error @+1 {{the mask must have rank 1 to 4}}
  %0 = onnx_ir.ort.Attention %x, %w, none, %m num_heads = 2 : (tensor<2x3x8xf32>, tensor<8x24xf32>, tensor<i32>) -> !any
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @mask(%x: tensor<2x3x8xf32>, %m: tensor<2x3x4xi32>) {
  // expected-error @+1 {{the mask must have the shape 2 x 3 x 3}}
  %0 = onnx_ir.ort.MultiHeadAttention %x, %x, %x, none, %m num_heads = 2 : (tensor<2x3x8xf32>, tensor<2x3x8xf32>, tensor<2x3x8xf32>, tensor<2x3x4xi32>) -> !any
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @attention_bias(%x: tensor<2x3x8xf32>, %b: tensor<1x4x3x3xf32>) {
  // expected-error @+1 {{the attention bias must broadcast to 2 x 2 x 3 x 3}}
  %0 = onnx_ir.ort.MultiHeadAttention %x, %x, %x, none, none, %b num_heads = 2 : (tensor<2x3x8xf32>, tensor<2x3x8xf32>, tensor<2x3x8xf32>, tensor<1x4x3x3xf32>) -> !any
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @no_key(%x: tensor<2x3x8xf32>) {
  // expected-error @+1 {{value needs key}}
  %0 = onnx_ir.ort.MultiHeadAttention %x, none, %x num_heads = 2 : (tensor<2x3x8xf32>, tensor<2x3x8xf32>) -> !any
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @packing(%x: tensor<2x3x2x2x4xf32>) {
  // expected-error @+1 {{packed queries, keys and values must have the shape ? x ? x 2 x 3 x ?}}
  %0 = onnx_ir.ort.MultiHeadAttention %x num_heads = 2 : (tensor<2x3x2x2x4xf32>) -> !any
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @half_a_cache(%x: tensor<2x3x8xf32>, %n: tensor<2xi32>, %c: tensor<2x2x5x4xf32>) {
  // expected-error @+1 {{past_key and past_value go together}}
  %0:3 = onnx_ir.ort.GroupQueryAttention %x, %x, %x, %c, none, %n total_sequence_length = 3 num_heads = 2 kv_num_heads = 2 : (tensor<2x3x8xf32>, tensor<2x3x8xf32>, tensor<2x3x8xf32>, tensor<2x2x5x4xf32>, tensor<2xi32>) -> (!any, !any, !any)
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @cache(%x: tensor<2x3x8xf32>, %n: tensor<2xi32>, %c: tensor<2x1x5x4xf32>) {
  // expected-error @+1 {{the past keys must have the shape 2 x 2 x ? x 4}}
  %0:3 = onnx_ir.ort.GroupQueryAttention %x, %x, %x, %c, %c, %n total_sequence_length = 3 num_heads = 2 kv_num_heads = 2 : (tensor<2x3x8xf32>, tensor<2x3x8xf32>, tensor<2x3x8xf32>, tensor<2x1x5x4xf32>, tensor<2x1x5x4xf32>, tensor<2xi32>) -> (!any, !any, !any)
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @groups(%x: tensor<2x3x8xf32>, %n: tensor<2xi32>) {
  // expected-error @+1 {{2 query heads cannot share 3 key heads evenly}}
  %0:3 = onnx_ir.ort.GroupQueryAttention %x, %x, %x, none, none, %n total_sequence_length = 3 num_heads = 2 kv_num_heads = 3 : (tensor<2x3x8xf32>, tensor<2x3x8xf32>, tensor<2x3x8xf32>, tensor<2xi32>) -> (!any, !any, !any)
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @no_angles(%x: tensor<2x3x8xf32>, %n: tensor<2xi32>) {
  // expected-error @+1 {{do_rotary needs cos_cache and sin_cache}}
  %0:3 = onnx_ir.ort.GroupQueryAttention %x, %x, %x, none, none, %n total_sequence_length = 3 num_heads = 2 kv_num_heads = 2 do_rotary = true : (tensor<2x3x8xf32>, tensor<2x3x8xf32>, tensor<2x3x8xf32>, tensor<2xi32>) -> (!any, !any, !any)
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @angles(%x: tensor<2x3x8xf32>, %n: tensor<2xi32>, %a: tensor<9x4xf32>) {
  // expected-error @+1 {{a head of size 4 has fewer pairs than operand 4 (9 x 4) has angles}}
  %0:3 = onnx_ir.ort.GroupQueryAttention %x, %x, %x, none, none, %n, %a, %a total_sequence_length = 3 num_heads = 2 kv_num_heads = 2 : (tensor<2x3x8xf32>, tensor<2x3x8xf32>, tensor<2x3x8xf32>, tensor<2xi32>, tensor<9x4xf32>, tensor<9x4xf32>) -> (!any, !any, !any)
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @positions(%x: tensor<2x3x8xf32>, %p: tensor<2x4xi64>, %a: tensor<9x4xf32>) {
  // expected-error @+1 {{the positions must have the shape 2 x 3}}
  %0 = onnx_ir.ort.RotaryEmbedding %x, %p, %a, %a : (tensor<2x3x8xf32>, tensor<2x4xi64>, tensor<9x4xf32>, tensor<9x4xf32>) -> !any
  onnx_ir.yield
}
