// RUN: onnx-ir-opt %s -split-input-file -verify-diagnostics

func.func @main(%x: tensor<2xf32>) {
  // expected-error @below {{Foo: the body must take 1 values, and yield 1}}
  %y = onnx_ir.call "local" "Foo"(%x) : (tensor<2xf32>) -> tensor<2xf32> body {
  ^bb0(%a: tensor<2xf32>):
    onnx_ir.yield
  }
  onnx_ir.yield
}

// -----

func.func @main() {
  // expected-error @below {{Foo: omitted positions must rise, and be in range}}
  onnx_ir.call "local" "Foo"() {omitted_inputs = array<i64: 3>} : () -> () body {
    onnx_ir.yield
  }
  onnx_ir.yield
}
