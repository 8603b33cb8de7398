// RUN: onnx-ir-opt %s --onnx-infer-shapes -split-input-file -verify-diagnostics

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{'perm' must list each axis from 0 to 1 once, but is [1, 1]}}
  %0 = onnx_ir.Transpose %x perm = [1, 1] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{'perm' lists 3 axes}}
  %0 = onnx_ir.Transpose %x perm = [0, 2, 1] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{expected no negative entry in the shape, but found -1}}
  %0 = onnx_ir.Expand %x shape = [-1, 3] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{expected a repeat for each of the 2 axes}}
  %0 = onnx_ir.Tile %x repeats = [2] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>, %y: tensor<2x4xf32>) {
  // expected-error @+1 {{must agree on axis 1, but have 3 and 4}}
  %0 = onnx_ir.Concat %x, %y axis = 0 : (tensor<2x3xf32>, tensor<2x4xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{expected at least one output}}
  onnx_ir.Split %x : (tensor<4xf32>) -> ()
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{'num_outputs' is 3, but there are 2 outputs}}
  %0:2 = onnx_ir.Split %x num_outputs = 3 : (tensor<4xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<5xf32>) {
  // expected-error @+1 {{cannot be cut into 2 even parts}}
  %0:2 = onnx_ir.Split %x : (tensor<5xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<5xf32>) {
  // expected-error @+1 {{expected a size for each of 2 outputs, but found 1}}
  %0:2 = onnx_ir.Split %x split = [5] : (tensor<5xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<5xf32>) {
  // expected-error @+1 {{the parts add up to 4}}
  %0:2 = onnx_ir.Split %x split = [2, 2] : (tensor<5xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{'starts' has 1 entries, but 'ends' has 2}}
  %0 = onnx_ir.Slice %x starts = [0] ends = [1, 1] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{the step along axis 0 must not be 0}}
  %0 = onnx_ir.Slice %x starts = [0] ends = [1] steps = [0] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{expected 4 pads for 2 axes}}
  %0 = onnx_ir.Pad %x pads = [1, 1] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<3xf32>) {
  // expected-error @+1 {{the pads remove 4 from axis 0}}
  %0 = onnx_ir.Pad %x pads = [-2, -2] : (tensor<3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{expected a size for each of 2 axes, but found 1}}
  %0 = onnx_ir.CenterCropPad %x shape = [2] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<1x4x2x2xf32>) {
  // expected-error @+1 {{expected a 'blocksize' from 1 to 2147483647, but found 0}}
  %0 = onnx_ir.DepthToSpace %x blocksize = 0 : (tensor<1x4x2x2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<1x4x2x3xf32>) {
  // expected-error @+1 {{axis 3 must be a multiple of 2}}
  %0 = onnx_ir.SpaceToDepth %x blocksize = 2 : (tensor<1x4x2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>, %y: tensor<3xi64>) {
  // expected-error @+1 {{must be 0 and 1 in some order, but are 1 and 1}}
  %0 = onnx_ir.ReverseSequence %x, %y time_axis = 1 : (tensor<2x3xf32>, tensor<3xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>, %y: tensor<2xi64>) {
  // expected-error @+1 {{expected a length for each of the 3 sequences}}
  %0 = onnx_ir.ReverseSequence %x, %y : (tensor<2x3xf32>, tensor<2xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}
