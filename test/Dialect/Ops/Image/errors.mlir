// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-infer-shapes

func.func @neither(%x: tensor<4x4xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{needs scales or sizes, but has neither}}
  %y = onnx_ir.Resize %x scales = [] : (tensor<4x4xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @both(%x: tensor<4x4xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{needs scales or sizes, but has both}}
  %y = onnx_ir.Resize %x scales = [1.0, 1.0] sizes = [4, 4] : (tensor<4x4xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @length(%x: tensor<4x4xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{sizes has 1 entries, but 2 axes of 'x' (4 x 4) are resized}}
  %y = onnx_ir.Resize %x sizes = [4] : (tensor<4x4xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @scale(%x: tensor<4x4xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{scales must be positive and finite, but entry 1 is -2}}
  %y = onnx_ir.Resize %x scales = [1.0, -2.0] : (tensor<4x4xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @roi(%x: tensor<4x4xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{roi must have 4 entries, but has 2}}
  %y = onnx_ir.Resize %x roi = [0.0, 1.0] sizes = [4, 4] coordinate_transformation_mode = tf_crop_and_resize : (tensor<4x4xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @grid(%x: tensor<1x3x8x8xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{grid must have the shape 1 x ? x ? x 2, but is 'x' (1 x 3 x 8 x 8)}}
  %y = onnx_ir.GridSample %x, %x : (tensor<1x3x8x8xf32>, tensor<1x3x8x8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @size(%t: tensor<1x2x3xf32> {onnx_ir.name = "t"}) {
  // expected-error @+1 {{size must have 4 or 5 entries, but has 3}}
  %y = onnx_ir.AffineGrid %t size = [1, 4, 4] : (tensor<1x2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @theta(%t: tensor<1x2x3xf32> {onnx_ir.name = "t"}) {
  // expected-error @+1 {{theta must have the shape 1 x 3 x 4, but is 't' (1 x 2 x 3)}}
  %y = onnx_ir.AffineGrid %t size = [1, 1, 4, 4, 4] : (tensor<1x2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @output_size(%x: tensor<1x3x8x8xf32> {onnx_ir.name = "x"}, %r: tensor<2x4xf32> {onnx_ir.name = "r"}, %i: tensor<3xi64> {onnx_ir.name = "i"}) {
  // expected-error @+1 {{output_height and output_width must be at least 1, but are 1 and 0}}
  %y = onnx_ir.RoiAlign %x, %r, %i output_width = 0 : (tensor<1x3x8x8xf32>, tensor<2x4xf32>, tensor<3xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @sampling_ratio(%x: tensor<1x3x8x8xf32> {onnx_ir.name = "x"}, %r: tensor<2x4xf32> {onnx_ir.name = "r"}, %i: tensor<3xi64> {onnx_ir.name = "i"}) {
  // expected-error @+1 {{sampling_ratio must be at least 0, but is -1}}
  %y = onnx_ir.RoiAlign %x, %r, %i sampling_ratio = -1 : (tensor<1x3x8x8xf32>, tensor<2x4xf32>, tensor<3xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @batch_indices(%x: tensor<1x3x8x8xf32> {onnx_ir.name = "x"}, %r: tensor<2x4xf32> {onnx_ir.name = "r"}, %i: tensor<3xi64> {onnx_ir.name = "i"}) {
  // expected-error @+1 {{batch_indices must have the shape 2, but is 'i' (3)}}
  %y = onnx_ir.RoiAlign %x, %r, %i : (tensor<1x3x8x8xf32>, tensor<2x4xf32>, tensor<3xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @pooled_shape(%x: tensor<1x3x8x8xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{pooled_shape must be two positive sizes, but is [2]}}
  %y = onnx_ir.MaxRoiPool %x, %x pooled_shape = [2] : (tensor<1x3x8x8xf32>, tensor<1x3x8x8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @scores(%b: tensor<1x6x4xf32> {onnx_ir.name = "b"}, %s: tensor<1x2x5xf32> {onnx_ir.name = "s"}) {
  // expected-error @+1 {{scores must have the shape 1 x ? x 6, but is 's' (1 x 2 x 5)}}
  %y = onnx_ir.NonMaxSuppression %b, %s : (tensor<1x6x4xf32>, tensor<1x2x5xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}
