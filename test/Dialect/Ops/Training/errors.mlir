// RUN: onnx-ir-opt %s --onnx-infer-shapes --split-input-file --verify-diagnostics

func.func @main(%r: tensor<f32>, %t: tensor<i64>) {
  // expected-error @below {{each weight needs 4 inputs and 3 outputs, but there are 3 and 2}}
  %0:2 = onnx_ir.Adam %r, %t, %r, %r, %r : (tensor<f32>, tensor<i64>, tensor<f32>, tensor<f32>, tensor<f32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{xs and zs call for 2 inputs and up to 1 outputs, but there are 1 and 1}}
  %0 = onnx_ir.Gradient %x xs = ["a"] zs = ["b"] y = "c" : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}
