// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-infer-shapes

func.func @channels(%pixels: tensor<?x4x224x224xf32, #onnx_ir.dims<batch>> {onnx_ir.name = "pixels"}, %w: tensor<8x3x3x3xf32> {onnx_ir.name = "w"}) {
  // expected-error @+1 {{the weights take 3 input channels, but 'pixels' (batch x 4 x 224 x 224) has 4}}
  %y = onnx_ir.Conv %pixels, %w : (tensor<?x4x224x224xf32, #onnx_ir.dims<batch>>, tensor<8x3x3x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @zero_stride(%x: tensor<1x4x8x8xf32> {onnx_ir.name = "x"}, %w: tensor<6x4x3x3xf32> {onnx_ir.name = "w"}) {
  // expected-error @+1 {{strides must be at least 1, but is [1, 0]}}
  %y = onnx_ir.Conv %x, %w strides = [1, 0] : (tensor<1x4x8x8xf32>, tensor<6x4x3x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @lengths(%x: tensor<1x4x8x8xf32> {onnx_ir.name = "x"}, %w: tensor<6x4x3x3xf32> {onnx_ir.name = "w"}) {
  // expected-error @+1 {{pads must have 4 entries for 2 spatial axes, but has 2}}
  %y = onnx_ir.Conv %x, %w strides = [1, 1] pads = [1, 1] : (tensor<1x4x8x8xf32>, tensor<6x4x3x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @no_groups(%x: tensor<1x4x8x8xf32> {onnx_ir.name = "x"}, %w: tensor<6x4x3x3xf32> {onnx_ir.name = "w"}) {
  // expected-error @+1 {{group must be at least 1, but is 0}}
  %y = onnx_ir.Conv %x, %w group = 0 : (tensor<1x4x8x8xf32>, tensor<6x4x3x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @groups(%x: tensor<1x4x8x8xf32> {onnx_ir.name = "x"}, %w: tensor<6x4x3x3xf32> {onnx_ir.name = "w"}) {
  // expected-error @+1 {{the first axis of 'w' (6 x 4 x 3 x 3) does not divide into 4 groups}}
  %y = onnx_ir.Conv %x, %w group = 4 : (tensor<1x4x8x8xf32>, tensor<6x4x3x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @rank(%x: tensor<1x4x8x8xf32> {onnx_ir.name = "x"}, %w: tensor<6x4x3x3xf32> {onnx_ir.name = "w"}) {
  // expected-error @+1 {{the window has 1 spatial axes, but 'x' (1 x 4 x 8 x 8) has 2}}
  %y = onnx_ir.Conv %x, %w strides = [1] : (tensor<1x4x8x8xf32>, tensor<6x4x3x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @kernel(%x: tensor<1x4x8x8xf32> {onnx_ir.name = "x"}, %w: tensor<6x4x3x3xf32> {onnx_ir.name = "w"}) {
  // expected-error @+1 {{kernel_shape is [3, 2], but the weights are 'w' (6 x 4 x 3 x 3)}}
  %y = onnx_ir.Conv %x, %w kernel_shape = [3, 2] : (tensor<1x4x8x8xf32>, tensor<6x4x3x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @empty_kernel(%x: tensor<1x1x8xf32> {onnx_ir.name = "x"}, %w: tensor<1x1x0xf32> {onnx_ir.name = "w"}) {
  // expected-error @+1 {{the window is empty along axis 2}}
  %y = onnx_ir.Conv %x, %w : (tensor<1x1x8xf32>, tensor<1x1x0xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @large_window(%x: tensor<1x4x8x8xf32> {onnx_ir.name = "x"}, %w: tensor<6x4x3x3xf32> {onnx_ir.name = "w"}) {
  // expected-error @+1 {{the window spans 13 elements of axis 3, but the padded input has 8}}
  %y = onnx_ir.Conv %x, %w dilations = [1, 6] : (tensor<1x4x8x8xf32>, tensor<6x4x3x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @bias(%x: tensor<1x4x8x8xf32> {onnx_ir.name = "x"}, %w: tensor<6x4x3x3xf32> {onnx_ir.name = "w"}, %b: tensor<5xf32> {onnx_ir.name = "b"}) {
  // expected-error @+1 {{the weights make 6 output channels, but the bias is 'b' (5)}}
  %y = onnx_ir.Conv %x, %w, %b : (tensor<1x4x8x8xf32>, tensor<6x4x3x3xf32>, tensor<5xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @output_shape(%x: tensor<1x4x8x8xf32> {onnx_ir.name = "x"}, %w: tensor<6x4x3x3xf32> {onnx_ir.name = "w"}) {
  // expected-error @+1 {{output_shape must have 2 entries, but is [9]}}
  %y = onnx_ir.ConvTranspose %x, %w output_shape = [9] : (tensor<1x4x8x8xf32>, tensor<6x4x3x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @input_zero_point(%x: tensor<1x2x5xi8> {onnx_ir.name = "x"}, %w: tensor<4x2x2xi8> {onnx_ir.name = "w"}, %z: tensor<2xi8> {onnx_ir.name = "z"}) {
  // expected-error @+1 {{'z' (2) must have one element}}
  %y = onnx_ir.ConvInteger %x, %w, %z : (tensor<1x2x5xi8>, tensor<4x2x2xi8>, tensor<2xi8>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @weight_zero_point(%x: tensor<1x2x5xi8> {onnx_ir.name = "x"}, %w: tensor<4x2x2xi8> {onnx_ir.name = "w"}, %z: tensor<2xi8> {onnx_ir.name = "z"}) {
  // expected-error @+1 {{'z' (2) must have one element, or one for each of the 4 output channels}}
  %y = onnx_ir.ConvInteger %x, %w, none, %z : (tensor<1x2x5xi8>, tensor<4x2x2xi8>, tensor<2xi8>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @offset_groups(%x: tensor<1x4x8x8xf32> {onnx_ir.name = "x"}, %w: tensor<6x4x3x3xf32> {onnx_ir.name = "w"}) {
  // expected-error @+1 {{the channels of 'x' (1 x 4 x 8 x 8) do not divide into 3 offset groups}}
  %y = onnx_ir.DeformConv %x, %w, %x offset_group = 3 : (tensor<1x4x8x8xf32>, tensor<6x4x3x3xf32>, tensor<1x4x8x8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @offset(%x: tensor<1x4x8x8xf32> {onnx_ir.name = "x"}, %w: tensor<6x4x3x3xf32> {onnx_ir.name = "w"}) {
  // expected-error @+1 {{offset must have the shape 1 x 18 x 6 x 6, but is 'x' (1 x 4 x 8 x 8)}}
  %y = onnx_ir.DeformConv %x, %w, %x : (tensor<1x4x8x8xf32>, tensor<6x4x3x3xf32>, tensor<1x4x8x8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @dilation(%x: tensor<1x1x3xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{dilation must be at least 1, but is 0}}
  %y:2 = onnx_ir.CausalConvWithState %x, %x dilation = 0 : (tensor<1x1x3xf32>, tensor<1x1x3xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @empty_causal_kernel(%x: tensor<1x1x0xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{the kernel of 'x' (1 x 1 x 0) is empty}}
  %y:2 = onnx_ir.CausalConvWithState %x, %x : (tensor<1x1x0xf32>, tensor<1x1x0xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @state(%x: tensor<1x1x3xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{past_state must have the shape 1 x 1 x 2, but is 'x' (1 x 1 x 3)}}
  %y:2 = onnx_ir.CausalConvWithState %x, %x, none, %x : (tensor<1x1x3xf32>, tensor<1x1x3xf32>, tensor<1x1x3xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @block_rank(%x: tensor<1x12x9xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{must be for the same, positive number of spatial axes}}
  %y = onnx_ir.Col2Im %x image_shape = [4, 4] block_shape = [2] : (tensor<1x12x9xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @negative_block(%x: tensor<1x12x9xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{block_shape must be positive, but has -2}}
  %y = onnx_ir.Col2Im %x image_shape = [4, 4] block_shape = [-2, 2] : (tensor<1x12x9xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @block_size(%x: tensor<1x12x9xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{the second axis of 'x' (1 x 12 x 9) does not divide into blocks of 9}}
  %y = onnx_ir.Col2Im %x image_shape = [4, 4] block_shape = [3, 3] : (tensor<1x12x9xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @block_count(%x: tensor<1x12x9xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{the image has room for 6 blocks, but 'x' (1 x 12 x 9) has 9}}
  %y = onnx_ir.Col2Im %x image_shape = [4, 4] block_shape = [2, 3] : (tensor<1x12x9xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}
