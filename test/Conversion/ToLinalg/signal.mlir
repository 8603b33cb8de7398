// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse --mlir-print-local-scope | FileCheck %s

// The roots of unity are computed once, and each pass sums over one factor.
// CHECK-LABEL:   @long
// CHECK:         math.cos
// CHECK:         } -> tensor<1200x2xf32>
// CHECK:         scf.while {{.*}}tensor<?x1200x2xf32>
// CHECK:         indexing_maps = [{{.*}}affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>]
// CHECK-SAME:    iterator_types = ["parallel", "parallel", "parallel", "reduction"]
// CHECK-COUNT-2: tensor.extract {{.*}} : tensor<?x1200x2xf32>
// CHECK-COUNT-2: tensor.extract {{.*}} : tensor<1200x2xf32>
// CHECK:         arith.negf
// CHECK:         tensor.extract_slice {{.*}} to tensor<?x601x2xf32>
func.func @long(%x: tensor<?x1200x1xf32>) -> tensor<?x601x2xf32> {
  %0 = onnx_ir.DFT %x onesided = true : (tensor<?x1200x1xf32>) -> tensor<?x601x2xf32>
  onnx_ir.yield %0 : tensor<?x601x2xf32>
}

// CHECK-LABEL: @short_is_a_product
// CHECK-NOT:   scf.while
// CHECK:       linalg.matmul ins({{.*}} : tensor<3x400xf32>, tensor<400x402xf32>)
func.func @short_is_a_product(%x: tensor<3x400x1xf32>) -> tensor<3x201x2xf32> {
  %0 = onnx_ir.DFT %x onesided = true : (tensor<3x400x1xf32>) -> tensor<3x201x2xf32>
  onnx_ir.yield %0 : tensor<3x201x2xf32>
}
