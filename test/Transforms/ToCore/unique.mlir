// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core | FileCheck %s

// One sort finds the distinct elements, whose number keeps its symbol.
// CHECK-LABEL: @elements
// CHECK:       onnx_ir.TopK
// CHECK-NOT:   onnx_ir.TopK
// CHECK:       onnx_ir.NonZero {{.*}} -> tensor<1x?xi64, #onnx_ir.dims<distinct>>
// CHECK-NOT:   onnx_ir.TopK
// CHECK:       onnx_ir.yield {{.*}} : tensor<?xf32, #onnx_ir.dims<distinct>>
func.func @elements(%x: tensor<2x5xf32>) -> tensor<?xf32> {
  %0 = onnx_ir.Unique %x : (tensor<2x5xf32>) -> tensor<?xf32, #onnx_ir.dims<distinct>>
  onnx_ir.yield %0 : tensor<?xf32, #onnx_ir.dims<distinct>>
}

// CHECK-LABEL: @long_rows
// CHECK:       onnx_ir.Loop
// CHECK:         onnx_ir.TopK
func.func @long_rows(%x: tensor<5x1000000xf32>) -> tensor<?x1000000xf32> {
  %0 = onnx_ir.Unique %x axis = 0 : (tensor<5x1000000xf32>) -> tensor<?x1000000xf32>
  onnx_ir.yield %0 : tensor<?x1000000xf32>
}
