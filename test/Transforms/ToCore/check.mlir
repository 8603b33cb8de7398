// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core --emit-bytecode | onnx-ir-opt | onnx-ir-opt | FileCheck %s
// RUN: onnx-ir-opt %s --onnx-legalize=target=core,-check | FileCheck %s --check-prefix=STANDARD
// RUN: onnx-ir-opt %s --emit-onnx --opset 13 | %onnx-print | FileCheck %s --check-prefix=EXPORT
// RUN: onnx-ir-opt %s --onnx-pipeline --summary | FileCheck %s --check-prefix=SUMMARY
// RUN: onnx-ir-opt %s --emit-dot | FileCheck %s --check-prefix=DOT

// CHECK:         onnx_ir.check(%{{.*}}, %{{.*}}) "all must hold" {{.*}} -> tensor<?x3xf32, #onnx_ir.dims<n>> loc("layer")

// The number of breaches indexes an axis of size 1.
// STANDARD:      %[[BREACHES:.+]] = onnx_ir.ReduceSum
// STANDARD:      %[[ROWS:.+]] = onnx_ir.Reshape {{.*}} -> tensor<1x?x3xf32, #onnx_ir.dims<n>>
// STANDARD:      onnx_ir.Gather %[[ROWS]], %[[BREACHES]] {{.*}} -> tensor<?x3xf32, #onnx_ir.dims<n>>

// EXPORT:        check 'layer': all must hold{{.*}} y = Gather

// SUMMARY:       onnx_ir.check
// SUMMARY:       Multiply-adds: 0

// DOT:           <b>onnx_ir.check</b>
func.func @main(%x: tensor<?x3xf32, #onnx_ir.dims<n>> {onnx_ir.name = "x"}, %ok: tensor<?xi1> {onnx_ir.name = "ok"})
    -> (tensor<?x3xf32> {onnx_ir.name = "y"}) {
  %0 = onnx_ir.check(%x, %ok) "all must hold"
      : (tensor<?x3xf32, #onnx_ir.dims<n>>, tensor<?xi1>) -> tensor<?x3xf32> loc("layer")
  onnx_ir.yield %0 : tensor<?x3xf32>
}
