// RUN: not onnx-ir-opt %s --onnx-to-linalg 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: onnx-ir-opt %s --onnx-to-linalg="keep-unsupported keep=Softmax" | onnx-ir-opt | FileCheck %s

// ERROR:      error: cannot lower to linalg:
// ERROR-NEXT:   the input 'text': it holds strings
// ERROR-NEXT:   Foo 'first', Foo 'second': its meaning is not known
// ERROR-NEXT:   RegexFullMatch 'match': an input holds strings

// CHECK: %[[UNSIGNED:.*]] = builtin.unrealized_conversion_cast %{{.*}} : tensor<?x2xi8> to tensor<?x2xui8>
// CHECK: %[[X:.*]] = tensor.cast %[[UNSIGNED]] : tensor<?x2xui8> to tensor<?x2xui8, #onnx_ir.dims<
// CHECK: onnx_ir.custom "com.example" "Foo"(%[[X]])
// CHECK: onnx_ir.custom
// CHECK: builtin.unrealized_conversion_cast %{{.*}} : tensor<?x2xui8> to tensor<?x2xi8>
// CHECK: linalg.generic
// CHECK: onnx_ir.RegexFullMatch
// CHECK: onnx_ir.Softmax
// CHECK: return
func.func @main(%x: tensor<?x2xui8>, %text: tensor<2x!onnx_ir.string> {onnx_ir.name = "text"}, %y: tensor<2xf32>)
    -> (tensor<?x2xui8>, tensor<2xi1>, tensor<2xf32>) {
  %0 = onnx_ir.custom "com.example" "Foo"(%x) : (tensor<?x2xui8>) -> tensor<?x2xui8> loc("first")
  %1 = onnx_ir.custom "com.example" "Foo"(%0) : (tensor<?x2xui8>) -> tensor<?x2xui8> loc("second")
  %2 = onnx_ir.Trilu %1 : (tensor<?x2xui8>) -> tensor<?x2xui8>
  %3 = onnx_ir.RegexFullMatch %text pattern = "a" : (tensor<2x!onnx_ir.string>) -> tensor<2xi1> loc("match")
  %4 = onnx_ir.Softmax %y : (tensor<2xf32>) -> tensor<2xf32>
  onnx_ir.yield %2, %3, %4 : tensor<?x2xui8>, tensor<2xi1>, tensor<2xf32>
}
