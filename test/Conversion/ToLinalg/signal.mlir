// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse | FileCheck %s

// The roots of unity are computed once, and each pass sums over one factor.
// CHECK: math.cos
// CHECK: } -> tensor<400x2xf32>
// CHECK: scf.while {{.*}}tensor<?x400x2xf32>
// CHECK: iterator_types = ["parallel", "parallel", "parallel", "reduction"]
// CHECK: tensor.extract_slice {{.*}} to tensor<?x201x2xf32>
func.func @main(%x: tensor<?x400x1xf32>) -> tensor<?x201x2xf32> {
  %0 = onnx_ir.DFT %x onesided = true : (tensor<?x400x1xf32>) -> tensor<?x201x2xf32>
  onnx_ir.yield %0 : tensor<?x201x2xf32>
}
