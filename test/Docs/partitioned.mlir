// The IR that docs/partitioning.md quotes.
// RUN: onnx-ir-opt %s --onnx-infer-shapes | FileCheck %s
// CHECK: func.func private @part_0({{.*}}) -> {{.*}}#onnx_ir.dims<width floordiv 2>

!Image = tensor<1x1x?xf32, #onnx_ir.dims<width>>
!Half = tensor<1x1x?xf32, #onnx_ir.dims<width floordiv 2>>

func.func @main(%x: !Image) -> !Half attributes {onnx_ir.host = ["part"]} {
  %0 = call @part_0(%x) : (!Image) -> !Half
  %y = onnx_ir.Tanh %0 : (!Half) -> !Half
  onnx_ir.yield %y : !Half
}
func.func private @part_0(%x: !Image) -> !Half attributes {onnx_ir.part = "part"} {
  %half = onnx_ir.MaxPool %x kernel_shape = [2] strides = [2] : (!Image) -> !Half
  onnx_ir.yield %half : !Half
}
