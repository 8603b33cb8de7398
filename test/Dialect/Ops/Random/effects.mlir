// RUN: onnx-ir-opt %s --cse --canonicalize | FileCheck %s --check-prefixes=CHECK,CSE
// RUN: onnx-ir-opt %s --onnx-pipeline | FileCheck %s

!t = tensor<2xf32>

// CHECK-LABEL: @draws_stay_apart(
// CHECK-COUNT-2: onnx_ir.RandomUniform shape
// CHECK-COUNT-2: onnx_ir.Bernoulli
func.func @draws_stay_apart() -> (!t, !t, !t, !t) {
  %half = onnx_ir.Constant dense<0.5> : !t
  %0 = onnx_ir.RandomUniform shape = [2] seed = 1.0 : () -> !t
  %1 = onnx_ir.RandomUniform shape = [2] seed = 1.0 : () -> !t
  %2 = onnx_ir.Bernoulli %half : (!t) -> !t
  %3 = onnx_ir.Bernoulli %half : (!t) -> !t
  onnx_ir.yield %0, %1, %2, %3 : !t, !t, !t, !t
}

// CHECK-LABEL: @training(
// CHECK-COUNT-4: onnx_ir.Dropout
func.func @training(%x: !t, %mode: tensor<i1>) -> (!t, !t, !t, !t) {
  %0 = onnx_ir.Dropout %x training_mode = true : (!t) -> !t
  %1 = onnx_ir.Dropout %x training_mode = true : (!t) -> !t
  %2 = onnx_ir.Dropout %x training_mode = %mode : (!t, tensor<i1>) -> !t
  %3 = onnx_ir.Dropout %x training_mode = %mode : (!t, tensor<i1>) -> !t
  onnx_ir.yield %0, %1, %2, %3 : !t, !t, !t, !t
}

// CHECK-LABEL: @not_training(
// CSE: onnx_ir.yield %[[SAME:.+]], %[[SAME]] :
func.func @not_training(%x: !t) -> (!t, !t) {
  %0 = onnx_ir.Dropout %x training_mode = false : (!t) -> !t
  %1 = onnx_ir.Dropout %x training_mode = false : (!t) -> !t
  onnx_ir.yield %0, %1 : !t, !t
}

// CHECK-LABEL: @unused(
// CHECK-NEXT: onnx_ir.yield
func.func @unused(%x: !t) -> !t {
  %0 = onnx_ir.RandomNormalLike %x : (!t) -> !t
  %1:2 = onnx_ir.Dropout %x training_mode = true : (!t) -> (!t, tensor<2xi1>)
  onnx_ir.yield %x : !t
}
