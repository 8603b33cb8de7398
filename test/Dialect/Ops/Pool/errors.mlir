// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-infer-shapes

func.func @no_kernel(%x: tensor<1x3x4xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{kernel_shape is empty}}
  %y = onnx_ir.AveragePool %x kernel_shape = [] : (tensor<1x3x4xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @zero_kernel(%x: tensor<1x3x4xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{kernel_shape must be at least 1, but is [0]}}
  %y = onnx_ir.LpPool %x kernel_shape = [0] : (tensor<1x3x4xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @indices(%x: tensor<1x3x4xf32> {onnx_ir.name = "x"}, %i: tensor<12xi64> {onnx_ir.name = "i"}) {
  // expected-error @+1 {{I must have the shape 1 x 3 x 4, but is 'i' (12)}}
  %y = onnx_ir.MaxUnpool %x, %i kernel_shape = [2] : (tensor<1x3x4xf32>, tensor<12xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @output_shape(%x: tensor<1x3x4xf32> {onnx_ir.name = "x"}, %i: tensor<1x3x4xi64> {onnx_ir.name = "i"}) {
  // expected-error @+1 {{output_shape must have 3 entries, but has 1}}
  %y = onnx_ir.MaxUnpool %x, %i output_shape = [8] kernel_shape = [2] : (tensor<1x3x4xf32>, tensor<1x3x4xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @global(%x: tensor<3xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{'x' (3) must have rank 2 or more}}
  %y = onnx_ir.GlobalMaxPool %x : (tensor<3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}
