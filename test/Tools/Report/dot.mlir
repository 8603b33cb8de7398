// RUN: onnx-ir-opt %s --emit-dot | FileCheck %s

// CHECK:      digraph model {
// CHECK:      n0 [label=<<b>&apos;x&apos;</b>>
// CHECK:      n2 [label=<<b>Pad</b><br/>&apos;pad&apos;<br/>pads = [1, 1]<br/>mode = edge>];
// CHECK-NEXT: n3 [label=<<b>If</b>>];
// CHECK-NEXT: subgraph cluster_3_0 {
// CHECK-NEXT:   label=<then_branch>;
// CHECK-NEXT:   n4 [label=<<b>Mul</b><br/>#1: constant f32[]>];
// CHECK-NEXT:   n5 [label=<<b>yield</b>>
// CHECK-NEXT: }
// CHECK-NEXT: subgraph cluster_3_1 {
// CHECK:      n0 -> n2 [label=< f32[n]>];
// CHECK:      n2 -> n4 [label=< f32[n + 2]>];
// CHECK:      n5 -> n3 [style=dashed];
func.func @main(%x: tensor<?xf32, #onnx_ir.dims<n>> {onnx_ir.name = "x"}, %c: tensor<i1> {onnx_ir.name = "c"})
    -> (tensor<?xf32> {onnx_ir.name = "y"}) {
  %two = onnx_ir.Constant dense<2.0> : tensor<f32>
  %p = onnx_ir.Pad %x pads = [1, 1] mode = edge : (tensor<?xf32, #onnx_ir.dims<n>>) -> tensor<?xf32> loc("pad")
  %y = onnx_ir.If %c : (tensor<i1>) -> tensor<?xf32> then_branch {
    %m = onnx_ir.Mul %p, %two : (tensor<?xf32>, tensor<f32>) -> tensor<?xf32>
    onnx_ir.yield %m : tensor<?xf32>
  } else_branch {
    onnx_ir.yield %p : tensor<?xf32>
  }
  onnx_ir.yield %y : tensor<?xf32>
}
