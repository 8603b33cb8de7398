// RUN: onnx-ir-opt %s --onnx-infer-shapes -split-input-file -verify-diagnostics

func.func @main(%x: tensor<2x3xf32>, %y: tensor<4xf32>) {
  // expected-error @below {{broadcast}}
  %0 = onnx_ir.Add %x, %y : (tensor<2x3xf32>, tensor<4xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<3xf32>, %y: tensor<4xf32>, %z: tensor<*xf32>) {
  // expected-error @below {{broadcast}}
  %0 = onnx_ir.Sum %x, %z, %y : (tensor<3xf32>, tensor<*xf32>, tensor<4xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2xf32>) {
  // expected-error @below {{expected one element for max, but found}}
  %0 = onnx_ir.Clip %x max = %x : (tensor<2xf32>, tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2xf32>, %y: tensor<1xf32>) {
  // expected-error @below {{expected inputs of one shape, but found}}
  %0 = onnx_ir.SwiGLU %x, %y : (tensor<2xf32>, tensor<1xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2xf32>) {
  // expected-error @below {{expected elements of 16 bits, as i16 has, but}}
  %0 = onnx_ir.BitCast %x to = i16 : (tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2xf32>) {
  // expected-error @below {{expected a type of fixed width, but found !onnx_ir.string}}
  %0 = onnx_ir.BitCast %x to = !onnx_ir.string : (tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}
