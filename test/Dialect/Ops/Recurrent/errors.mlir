// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-infer-shapes

func.func @hidden_size(%x: tensor<2x1x3xf32> {onnx_ir.name = "x"}, %w: tensor<1x5x3xf32> {onnx_ir.name = "w"}, %r: tensor<1x5x5xf32> {onnx_ir.name = "r"}) {
  // expected-error @+1 {{hidden_size must be at least 1, but is 0}}
  %y:2 = onnx_ir.RNN %x, %w, %r hidden_size = 0 : (tensor<2x1x3xf32>, tensor<1x5x3xf32>, tensor<1x5x5xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @activation_count(%x: tensor<2x1x3xf32> {onnx_ir.name = "x"}, %w: tensor<1x5x3xf32> {onnx_ir.name = "w"}, %r: tensor<1x5x5xf32> {onnx_ir.name = "r"}) {
  // expected-error @+1 {{needs 2 activations, but has 1}}
  %y:2 = onnx_ir.GRU %x, %w, %r activations = [Tanh] : (tensor<2x1x3xf32>, tensor<1x5x3xf32>, tensor<1x5x5xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @activation(%x: tensor<2x1x3xf32> {onnx_ir.name = "x"}, %w: tensor<1x5x3xf32> {onnx_ir.name = "w"}, %r: tensor<1x5x5xf32> {onnx_ir.name = "r"}) {
  // expected-error @+1 {{Clip is no activation of a recurrent layer}}
  %y:2 = onnx_ir.RNN %x, %w, %r activations = [Clip] : (tensor<2x1x3xf32>, tensor<1x5x3xf32>, tensor<1x5x5xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @gates(%x: tensor<2x1x3xf32> {onnx_ir.name = "x"}, %w: tensor<1x5x3xf32> {onnx_ir.name = "w"}, %r: tensor<1x5x5xf32> {onnx_ir.name = "r"}) {
  // expected-error @+1 {{W must have the shape 1 x 15 x 3, but is 'w' (1 x 5 x 3)}}
  %y:2 = onnx_ir.GRU %x, %w, %r : (tensor<2x1x3xf32>, tensor<1x5x3xf32>, tensor<1x5x5xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @state(%x: tensor<2x1x3xf32> {onnx_ir.name = "x"}, %w: tensor<1x5x3xf32> {onnx_ir.name = "w"}, %r: tensor<1x5x5xf32> {onnx_ir.name = "r"}) {
  // expected-error @+1 {{initial_h must have the shape 1 x 1 x 5, but is 'r' (1 x 5 x 5)}}
  %y:2 = onnx_ir.RNN %x, %w, %r, none, none, %r : (tensor<2x1x3xf32>, tensor<1x5x3xf32>, tensor<1x5x5xf32>, tensor<1x5x5xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}
