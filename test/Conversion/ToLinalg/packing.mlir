// RUN: onnx-ir-opt %s --onnx-to-linalg=keep-unsupported | FileCheck %s
// RUN: not onnx-ir-opt %s --onnx-to-linalg 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK-LABEL: @a_row_per_block
// CHECK-DAG:   linalg.generic {{.*}} outs(%{{.*}} : tensor<2x32xf32>)
// CHECK-DAG:   arith.bitcast %{{.*}} : i16 to f16
// CHECK:       tensor.collapse_shape
func.func @a_row_per_block(%x: tensor<36xui8>) -> tensor<64xf32> {
  %0 = onnx_ir.DequantizePacked %x format = "gguf:q4_0" shape = [64] : (tensor<36xui8>) -> tensor<64xf32>
  onnx_ir.yield %0 : tensor<64xf32>
}

// ERROR: the codebook of 'gguf:iq1_s' is not built in
func.func @lattice(%x: tensor<50xui8>) -> tensor<256xf32> {
  %0 = onnx_ir.DequantizePacked %x format = "gguf:iq1_s" shape = [256] : (tensor<50xui8>) -> tensor<256xf32>
  onnx_ir.yield %0 : tensor<256xf32>
}
