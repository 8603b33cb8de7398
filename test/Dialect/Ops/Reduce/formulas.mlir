// RUN: onnx-ir-opt %s --onnx-infer-shapes | FileCheck %s

// Each ConstantOfShape shows the formulas in its operand.

!u = !onnx_ir.unknown
!x = tensor<?x3x?x2xf32, #onnx_ir.dims<a, b>>

// CHECK-LABEL: @reductions
func.func @reductions(%x: !x) {
  %shape = onnx_ir.Shape %x : (!x) -> !u
  // CHECK: onnx_ir.ConstantOfShape {{.*}}dims<a + b + 5>>
  %sum = onnx_ir.ReduceSum %shape : (!u) -> !u
  %0 = onnx_ir.ConstantOfShape input = %sum : (!u) -> !u
  // CHECK: onnx_ir.ConstantOfShape {{.*}}dims<6*a*b>>
  %product = onnx_ir.ReduceProd %shape : (!u) -> !u
  %1 = onnx_ir.ConstantOfShape input = %product : (!u) -> !u

  // The rows are [a, 3] and [b, 2].
  %square = onnx_ir.Reshape %shape shape = [2, 2] : (!u) -> !u
  // CHECK: onnx_ir.ConstantOfShape {{.*}} -> tensor<?x2xf32, #onnx_ir.dims<min(a, b)>>
  %least = onnx_ir.ReduceMin %square axes = [0] keepdims = false : (!u) -> !u
  %2 = onnx_ir.ConstantOfShape input = %least : (!u) -> !u
  // CHECK: onnx_ir.ConstantOfShape {{.*}}dims<max(a, 3), max(b, 2)>>
  %most = onnx_ir.ReduceMax %square axes = [-1] keepdims = false : (!u) -> !u
  %3 = onnx_ir.ConstantOfShape input = %most : (!u) -> !u

  // A mean is no formula.
  // CHECK: onnx_ir.ConstantOfShape {{.*}}dims<u0>>
  %mean = onnx_ir.ReduceMean %shape : (!u) -> !u
  %4 = onnx_ir.ConstantOfShape input = %mean : (!u) -> !u
  onnx_ir.yield
}

// CHECK-LABEL: @running_totals
func.func @running_totals(%x: !x) {
  %shape = onnx_ir.Shape %x : (!x) -> !u
  // CHECK: onnx_ir.ConstantOfShape {{.*}}dims<a, a + 3, a + b + 3, a + b + 5>>
  %ends = onnx_ir.CumSum %shape axis = 0 : (!u) -> !u
  %0 = onnx_ir.ConstantOfShape input = %ends : (!u) -> !u
  // CHECK: onnx_ir.ConstantOfShape {{.*}} -> tensor<?x?x2x1xf32, #onnx_ir.dims<6*b, 2*b>>
  %strides = onnx_ir.CumProd %shape axis = -1 exclusive = true reverse = true : (!u) -> !u
  %1 = onnx_ir.ConstantOfShape input = %strides : (!u) -> !u
  onnx_ir.yield
}
