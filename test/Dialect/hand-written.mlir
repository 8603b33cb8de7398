// The verifiers reject what the passes and the exporter cannot handle.

// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect -o /dev/null

// expected-error @+1 {{Constant: in 'value', tensor<2xf32> takes 8 bytes, but the resource 'short' has 4}}
%0 = onnx_ir.Constant dense_resource<short> : tensor<2xf32>
{-# dialect_resources: {builtin: {short: "0x0400000001020304"}} #-}

// -----

// expected-error @+1 {{in 'value', tensor<1xf64> takes 8 bytes, but the resource 'short' has 4}}
%0 = onnx_ir.ConstantOfShape input = [2] value = dense_resource<short> : tensor<1xf64> : () -> !onnx_ir.unknown
{-# dialect_resources: {builtin: {short: "0x0400000001020304"}} #-}

// -----

// expected-error @+1 {{in 'tables', tensor<1xi8> takes 1 bytes, but the resource 'long' has 4}}
onnx_ir.custom "a" "B"() config {tables = [dense_resource<long> : tensor<1xi8>]} : () -> ()
{-# dialect_resources: {builtin: {long: "0x0400000001020304"}} #-}

// -----

// Elided weights can be read, and passed on.
%0 = onnx_ir.Constant dense_resource<__elided__> : tensor<2xf32>

// -----

// expected-error @+1 {{the size of tensor<4611686018427387904xf32> overflows}}
%0 = onnx_ir.Constant dense<1.0> : tensor<4611686018427387904xf32>

// -----

func.func @scalar(%x: tensor<2xi32>) {
  // expected-error @+1 {{in 'min', si32 is no element type of ONNX}}
  %y = onnx_ir.Clip %x min = 1 : si32 : (tensor<2xi32>) -> tensor<2xi32>
  onnx_ir.yield
}

// -----

// expected-error @+1 {{'sizes' must be a number, a string, a tensor, a value's type or a list of those, but holds [1]}}
onnx_ir.custom "a" "B"() config {sizes = [[1]]} : () -> ()

// -----

// expected-error @+1 {{'flag' must be a number}}
onnx_ir.call "a" "B"() config {flag} : () -> () body { onnx_ir.yield }

// -----

// expected-error @+1 {{Concat: 'inputs' is missing}}
%0 = onnx_ir.Concat axis = 0 : () -> tensor<2xf32>

// -----

// expected-error @+1 {{Sum: 'data_0' is missing}}
%0 = onnx_ir.Sum : () -> tensor<2xf32>

// -----

// expected-error @+1 {{a graph cannot take 'tensor<?x?xf32, #onnx_ir.dims<n>>'}}
func.func @encoding(%x: tensor<?x?xf32, #onnx_ir.dims<n>>) {
  onnx_ir.yield
}

// -----

// expected-error @+1 {{a graph cannot take 'tensor<2xindex>'}}
func.func @element(%x: tensor<2xindex>) {
  onnx_ir.yield
}

// -----

// expected-error @+1 {{Identity: operand 0 is used before it is defined}}
%0 = onnx_ir.Identity %0 : (tensor<f32>) -> tensor<f32>

// -----

"other.graph"() ({
  // expected-error @+1 {{Neg: operand 0 is used before it is defined}}
  %a = onnx_ir.Neg %b : (tensor<f32>) -> tensor<f32>
  %b = onnx_ir.Neg %a : (tensor<f32>) -> tensor<f32>
}) : () -> ()
