// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-infer-shapes

func.func @channels(%x: tensor<2x3x4xf32>, %v: tensor<4xf32>) {
  // expected-error @+1 {{BatchNormalization: a value per channel must have the shape 3, but is operand 1 (4)}}
  %0 = onnx_ir.BatchNormalization %x, %v, %v, %v, %v : (tensor<2x3x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @no_channels(%x: tensor<3xf32>) {
  // expected-error @+1 {{InstanceNormalization: operand 0 (3) must have rank 2 or more}}
  %0 = onnx_ir.InstanceNormalization %x, %x, %x : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @uneven_groups(%x: tensor<2x6xf32>, %v: tensor<6xf32>) {
  // expected-error @+1 {{GroupNormalization: the 6 channels of operand 0 (2 x 6) do not divide into 4 groups}}
  %0 = onnx_ir.GroupNormalization %x, %v, %v num_groups = 4 : (tensor<2x6xf32>, tensor<6xf32>, tensor<6xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @no_groups(%x: tensor<2x6xf32>, %v: tensor<6xf32>) {
  // expected-error @+1 {{GroupNormalization: num_groups must be at least 1, but is 0}}
  %0 = onnx_ir.GroupNormalization %x, %v, %v num_groups = 0 : (tensor<2x6xf32>, tensor<6xf32>, tensor<6xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @window(%x: tensor<2x6xf32>) {
  // expected-error @+1 {{LRN: size must be at least 1, but is -1}}
  %0 = onnx_ir.LRN %x size = -1 : (tensor<2x6xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @scale(%x: tensor<2x6xf32>, %v: tensor<2xf32>) {
  // expected-error @+1 {{LayerNormalization: the scale must broadcast to 2 x 6, but is operand 1 (2)}}
  %0 = onnx_ir.LayerNormalization %x, %v : (tensor<2x6xf32>, tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @stash(%x: tensor<6xf32>) {
  // expected-error @+1 {{RMSNormalization: stash_type must be f16, bf16, f32 or f64, but is i32}}
  %0 = onnx_ir.RMSNormalization %x, %x stash_type = i32 : (tensor<6xf32>, tensor<6xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @norm(%x: tensor<6xf32>) {
  // expected-error @+1 {{LpNormalization: p must be 1 or 2, but is 3}}
  %0 = onnx_ir.LpNormalization %x p = 3 : (tensor<6xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @axis(%x: tensor<2x6xf32>) {
  // expected-error @+1 {{Softmax: axis 2 is out of range for rank 2}}
  %0 = onnx_ir.Softmax %x axis = 2 : (tensor<2x6xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @default_axes(%x: tensor<2x6x3xf32>) {
  // expected-error @+1 {{MeanVarianceNormalization: axis 3 is out of range for rank 3}}
  %0 = onnx_ir.MeanVarianceNormalization %x : (tensor<2x6x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}
