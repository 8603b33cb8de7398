// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-infer-shapes

!any = !onnx_ir.unknown
func.func @segments(%i: tensor<2x3xi32>, %t: tensor<9x8xf32>, %w: tensor<8xf32>) {
  // expected-error @+1 {{segment_ids and segment_embedding go together}}
  %0 = onnx_ir.ort.EmbedLayerNormalization %i, %i, %t, %t, none, %w, %w : (tensor<2x3xi32>, tensor<2x3xi32>, tensor<9x8xf32>, tensor<9x8xf32>, tensor<8xf32>, tensor<8xf32>) -> !any
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @table(%i: tensor<2x3xi32>, %t: tensor<9x8xf32>, %w: tensor<8xf32>, %p: tensor<9x4xf32>) {
  // expected-error @+1 {{a table must have the shape ? x 8}}
  %0 = onnx_ir.ort.EmbedLayerNormalization %i, none, %t, %p, none, %w, %w : (tensor<2x3xi32>, tensor<9x8xf32>, tensor<9x4xf32>, tensor<8xf32>, tensor<8xf32>) -> !any
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @skip(%x: tensor<2x3x8xf32>, %s: tensor<4x8xf32>, %w: tensor<8xf32>) {
  // expected-error @+1 {{the skip must broadcast to 2 x 3 x 8}}
  %0 = onnx_ir.ort.SkipLayerNormalization %x, %s, %w : (tensor<2x3x8xf32>, tensor<4x8xf32>, tensor<8xf32>) -> !any
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @axis(%x: tensor<2x3x8xf32>, %w: tensor<8xf32>) {
  // expected-error @+1 {{axis 3}}
  %0 = onnx_ir.ort.SimplifiedLayerNormalization %x, %w axis = 3 : (tensor<2x3x8xf32>, tensor<8xf32>) -> !any
  onnx_ir.yield
}

// -----

!any = !onnx_ir.unknown
func.func @bias(%x: tensor<2x3x8xf32>, %w: tensor<4xf32>) {
  // expected-error @+1 {{a value per feature must have the shape 8, but is operand 1 (4)}}
  %0 = onnx_ir.ort.BiasGelu %x, %w : (tensor<2x3x8xf32>, tensor<4xf32>) -> !any
  onnx_ir.yield
}
