// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics

// expected-error @+1 {{this IR is stored in format 99, but this release reads formats up to}}
module attributes {onnx_ir.version = 99} {}

// -----

// expected-error @+1 {{the dialect has no attribute "onnx_ir.colour" here}}
module attributes {onnx_ir.colour = 1} {}

// -----

// expected-error @+1 {{"onnx_ir.default" must be a tensor that fits its argument}}
func.func @main(%x: tensor<2xf32> {onnx_ir.default = dense<1.0> : tensor<3xf32>}) {
  onnx_ir.yield
}

// -----

func.func @both_ways(%x: tensor<2x2xf32>, %k: tensor<i64>) {
  // expected-error @+1 {{Trilu: 'k' is given as an attribute and an operand}}
  %y = onnx_ir.Trilu %x k = 1 k = %k : (tensor<2x2xf32>, tensor<i64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @neither_way(%x: tensor<2xf32>) {
  // expected-error @+1 {{Reshape: 'shape' is missing}}
  %y = onnx_ir.Reshape %x : (tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @parameter_by_position(%x: tensor<2xf32>, %shape: tensor<1xi64>) {
  // expected-error @+1 {{too many operands; a parameter is written as `name = %value`}}
  %y = onnx_ir.Reshape %x, %shape : (tensor<2xf32>, tensor<1xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @unknown_field(%x: tensor<2xf32>) {
  // expected-error @+1 {{has no field 'alpha'}}
  %y = onnx_ir.Relu %x alpha = 1.0 : (tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @unknown_mode(%x: tensor<2xf32>) {
  // expected-error @+1 {{expected 'mode' to be one of constant, reflect, edge, wrap}}
  %y = onnx_ir.Pad %x pads = [0, 0] mode = mirror : (tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @too_many_results(%x: tensor<2xf32>) {
  // expected-error @+1 {{has the wrong number of results}}
  %y:2 = onnx_ir.Relu %x : (tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  onnx_ir.yield
}

// -----

func.func @encoding_does_not_fit(%x: tensor<2xf32>) {
  // expected-error @+1 {{must be a tensor, sequence, optional, map or unknown value}}
  %y = onnx_ir.Relu %x : (tensor<2xf32>) -> tensor<?xf32, #onnx_ir.dims<a, b>>
  onnx_ir.yield
}

// -----

func.func @yield_does_not_fit(%x: tensor<2xf32>) -> tensor<3xf32> {
  // expected-error @+1 {{gives 'tensor<2xf32>' for result 0, which is 'tensor<3xf32>'}}
  onnx_ir.yield %x : tensor<2xf32>
}

// -----

func.func @omitted_out_of_range(%x: tensor<2xf32>) {
  // expected-error @+1 {{Foo: omitted positions must rise, and be in range}}
  onnx_ir.custom "com.example" "Foo"(%x) {omitted_inputs = array<i64: 2>} : (tensor<2xf32>) -> ()
  onnx_ir.yield
}
