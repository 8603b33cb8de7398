// RUN: not onnx-ir-opt %s --onnx-to-tosa 2>&1 | FileCheck %s

// An op is not blamed for what it inherits, as 'after' does its dynamic size.
// CHECK:      error: cannot lower to TOSA:
// CHECK-NEXT:   the input 'batch': it has a dynamic size, which --input-shape fixes
// CHECK-NEXT:   NonZero 'where': an output has a size that is known only at run time
// CHECK-NEXT:   Cast 'double': an output holds f64, which TOSA cannot compute with
// CHECK-NEXT:   CumSum 'first', CumSum 'second': TOSA needs a constant for 'axis'
// CHECK-NEXT:   Foo 'foo': its meaning is not known
// CHECK-NOT:    after
func.func @main(%batch: tensor<?xf32> {onnx_ir.name = "batch"}, %x: tensor<2x2xf32>, %axis: tensor<i64>)
    -> (tensor<?xf32>, tensor<2x?xi64>, tensor<2x2xf64>, tensor<2x2xf32>) {
  %0 = onnx_ir.Exp %batch : (tensor<?xf32>) -> tensor<?xf32> loc("after")
  %1 = onnx_ir.NonZero %x : (tensor<2x2xf32>) -> tensor<2x?xi64> loc("where")
  %2 = onnx_ir.Cast %x to = f64 : (tensor<2x2xf32>) -> tensor<2x2xf64> loc("double")
  %3 = onnx_ir.CumSum %x axis = %axis : (tensor<2x2xf32>, tensor<i64>) -> tensor<2x2xf32> loc("first")
  %4 = onnx_ir.CumSum %3 axis = %axis : (tensor<2x2xf32>, tensor<i64>) -> tensor<2x2xf32> loc("second")
  %5 = onnx_ir.custom "com.example" "Foo"(%4) : (tensor<2x2xf32>) -> tensor<2x2xf32> loc("foo")
  onnx_ir.yield %0, %1, %2, %5 : tensor<?xf32>, tensor<2x?xi64>, tensor<2x2xf64>, tensor<2x2xf32>
}
