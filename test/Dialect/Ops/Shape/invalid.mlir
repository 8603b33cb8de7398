// RUN: onnx-ir-opt %s --onnx-infer-shapes -split-input-file -verify-diagnostics

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{expected at most one -1 in the shape}}
  %0 = onnx_ir.Reshape %x shape = [-1, -1] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{expected no entry below -1 in the shape, but found -2}}
  %0 = onnx_ir.Reshape %x shape = [-2, 3] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<6xf32>) {
  // expected-error @+1 {{the 0 in the shape copies axis 1}}
  %0 = onnx_ir.Reshape %x shape = [6, 0] : (tensor<6xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<0x3xf32>) {
  // expected-error @+1 {{a -1 beside a size of 0 could stand for any size}}
  %0 = onnx_ir.Reshape %x shape = [0, -1] allowzero = true : (tensor<0x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{do not fit the shape 4 x -1}}
  %0 = onnx_ir.Reshape %x shape = [4, -1] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{the shape 2 x 4 takes 8 elements}}
  %0 = onnx_ir.Reshape %x shape = [2, 4] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{expected an axis from -2 to 2}}
  %0 = onnx_ir.Flatten %x axis = 3 : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{axis 1 must have size 1}}
  %0 = onnx_ir.Squeeze %x axes = [1] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f() {
  // expected-error @+1 {{expected no negative entry in the shape, but found -3}}
  %0 = onnx_ir.ConstantOfShape input = [2, -3] : () -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f() {
  // expected-error @+1 {{expected one element in 'value', but found 2}}
  %0 = onnx_ir.ConstantOfShape input = [2] value = dense<1> : tensor<2xi32> : () -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<2xf32>) {
  // expected-error @+1 {{expected one element in 'start', but found 2}}
  %0 = onnx_ir.Range start = %x limit = 1.0 : f32 delta = 1.0 : f32 : (tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<f32>) {
  // expected-error @+1 {{expected f32 for 'limit', but found i64}}
  %0 = onnx_ir.Range start = %x limit = 1 : i64 delta = 1.0 : f32 : (tensor<f32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @f(%x: tensor<f32>) {
  // expected-error @+1 {{'delta' must not be 0}}
  %0 = onnx_ir.Range start = %x limit = 1.0 : f32 delta = 0.0 : f32 : (tensor<f32>) -> !onnx_ir.unknown
  onnx_ir.yield
}
