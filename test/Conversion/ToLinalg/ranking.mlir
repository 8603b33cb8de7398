// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse | FileCheck %s

// CHECK-LABEL: @one_pass
// CHECK:       linalg.generic {{.*}}["parallel", "reduction"]{{.*}} outs({{.*}} : tensor<?xf32>, tensor<?xi64>)
// CHECK-NOT:   linalg.generic
func.func @one_pass(%x: tensor<?x8xf32>) -> tensor<?xi64> {
  %0 = onnx_ir.ArgMax %x axis = 1 keepdims = false : (tensor<?x8xf32>) -> tensor<?xi64>
  onnx_ir.yield %0 : tensor<?xi64>
}

// CHECK-LABEL: @merge_sort
// CHECK:       scf.while {{.*}}tensor<?x100xi64>
// CHECK:       linalg.generic {{.*}}["parallel", "parallel"]
// CHECK:       scf.while
// CHECK:       tensor.extract_slice {{.*}} to tensor<?x5xi64>
func.func @merge_sort(%x: tensor<?x100xf32>) -> tensor<?x5xi64> {
  %0:2 = onnx_ir.TopK %x k = 5 : (tensor<?x100xf32>) -> (tensor<?x5xf32>, tensor<?x5xi64>)
  onnx_ir.yield %0#1 : tensor<?x5xi64>
}
