// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core | FileCheck %s

// The bytes of a weight are not folded to floats.
// CHECK-LABEL: @a_row_per_block
// CHECK:       onnx_ir.Cast {{.*}}onnx_ir.pinned
// CHECK:       onnx_ir.Reshape {{.*}} -> tensor<2x18xui8>
// CHECK-DAG:   onnx_ir.BitCast {{.*}} -> tensor<2x1xf16>
// CHECK-DAG:   onnx_ir.BitShift {{.*}} -> tensor<2x32xui8>
// CHECK:       onnx_ir.Reshape {{.*}} -> tensor<64xf32>
func.func @a_row_per_block() -> tensor<64xf32> {
  %x = onnx_ir.Constant dense<7> : tensor<36xui8>
  %0 = onnx_ir.DequantizePacked %x format = "gguf:q4_0" shape = [64] : (tensor<36xui8>) -> tensor<64xf32>
  onnx_ir.yield %0 : tensor<64xf32>
}
