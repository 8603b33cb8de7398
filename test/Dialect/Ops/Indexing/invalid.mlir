// RUN: onnx-ir-opt %s --onnx-infer-shapes -split-input-file -verify-diagnostics

func.func @f(%x: tensor<3x5xf32>) {
  %c = onnx_ir.Constant dense<3> : tensor<1xi64>
  // expected-error @+1 {{index 3 is out of range for axis 0}}
  %0 = onnx_ir.Gather %x, %c : (tensor<3x5xf32>, tensor<1xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>, %y: tensor<2x1xi64>) {
  // expected-error @+1 {{expected 'batch_dims' from 0 to 255, but found -1}}
  %0 = onnx_ir.GatherND %x, %y batch_dims = -1 : (tensor<2x3xf32>, tensor<2x1xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>, %y: tensor<4x1xi64>) {
  // expected-error @+1 {{must agree on batch axis 0}}
  %0 = onnx_ir.GatherND %x, %y batch_dims = 1 : (tensor<2x3xf32>, tensor<4x1xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>, %y: tensor<4x3xi64>) {
  // expected-error @+1 {{indexes 3 axes}}
  %0 = onnx_ir.GatherND %x, %y : (tensor<2x3xf32>, tensor<4x3xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>, %y: tensor<2x2xi64>, %z: tensor<2x1xf32>) {
  // expected-error @+1 {{must agree on axis 1, but have 2 and 1}}
  %0 = onnx_ir.ScatterElements %x, %y, %z : (tensor<2x3xf32>, tensor<2x2xi64>, tensor<2x1xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>, %y: tensor<4x1xi64>, %z: tensor<4x2xf32>) {
  // expected-error @+1 {{expected updates of shape 4 x 3}}
  %0 = onnx_ir.ScatterND %x, %y, %z : (tensor<2x3xf32>, tensor<4x1xi64>, tensor<4x2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>, %y: tensor<2x3xf32>) {
  // expected-error @+1 {{'axis' must not be the batch axis}}
  %0 = onnx_ir.TensorScatter %x, %y : (tensor<2x3xf32>, tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3x8xf32>, %y: tensor<2x4x8xf32>) {
  // expected-error @+1 {{holds only 3}}
  %0 = onnx_ir.TensorScatter %x, %y : (tensor<2x3x8xf32>, tensor<2x4x8xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3x8xf32>, %y: tensor<2x1x8xf32>, %z: tensor<5xi64>) {
  // expected-error @+1 {{expected a write index for each of 2 samples}}
  %0 = onnx_ir.TensorScatter %x, %y, %z : (tensor<2x3x8xf32>, tensor<2x1x8xf32>, tensor<5xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<4xi64>, %y: tensor<3xf32>) {
  // expected-error @+1 {{expected an off value and an on value}}
  %0 = onnx_ir.OneHot %x, %y depth = 5 : (tensor<4xi64>, tensor<3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<4xi64>, %y: tensor<2xf32>) {
  // expected-error @+1 {{expected no negative entry in 'depth', but found -5}}
  %0 = onnx_ir.OneHot %x, %y depth = -5 : (tensor<4xi64>, tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}
