// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-infer-shapes

// expected-error @+1 {{the assumption '5 <= n' contradicts 'n <= 4'}}
func.func @assumptions_clash(%x: tensor<?xf32, #onnx_ir.dims<n>>) attributes {
    onnx_ir.assumptions = #onnx_ir.relations<n le 4, 5 le n>} {
  onnx_ir.yield
}

// -----

// expected-error @+1 {{the assumption 'n + 1 == 0' can never hold}}
func.func @negative_size(%x: tensor<?xf32, #onnx_ir.dims<n>>) attributes {
    onnx_ir.assumptions = #onnx_ir.relations<n + 1 == 0>} {
  onnx_ir.yield
}

// -----

func.func @no_such_operand(%x: tensor<f32>) {
  // expected-error @+1 {{must be an operand's index, or -1, for each custom result}}
  %y = onnx_ir.custom "com.acme" "Foo"(%x) {onnx_ir.result_like = array<i64: 1>} : (tensor<f32>) -> !onnx_ir.unknown
  onnx_ir.yield
}
