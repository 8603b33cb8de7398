// RUN: onnx-ir-opt %s --verify-roundtrip | FileCheck %s

!f = tensor<2xf32>
!u = tensor<2xui8>
!b = tensor<2xi1>

// CHECK-LABEL: @configs
func.func @configs(%x: !f, %n: !u, %c: !b, %low: tensor<f32>) -> !f {
  // CHECK-NEXT: onnx_ir.Sqrt %arg0 : (tensor<2xf32>) -> tensor<2xf32>
  %0 = onnx_ir.Sqrt %x : (!f) -> !f
  // CHECK-NEXT: onnx_ir.Max %arg0, %0, %arg0 :
  %1 = onnx_ir.Max %x, %0, %x : (!f, !f, !f) -> !f
  // CHECK-NEXT: onnx_ir.Mod %0, %1 fmod = true :
  %2 = onnx_ir.Mod %0, %1 fmod = true : (!f, !f) -> !f
  // CHECK-NEXT: onnx_ir.Clip %2 min = %arg3 max = 6.0{{[0e+]*}} : f32 :
  %3 = onnx_ir.Clip %2 min = %low max = 6.0 : f32 : (!f, tensor<f32>) -> !f
  // CHECK-NEXT: onnx_ir.Where %arg2, %2, %3 :
  %4 = onnx_ir.Where %c, %2, %3 : (!b, !f, !f) -> !f
  // CHECK-NEXT: onnx_ir.BitShift %arg1, %arg1 direction = LEFT :
  %5 = onnx_ir.BitShift %n, %n direction = LEFT : (!u, !u) -> !u
  // CHECK-NEXT: onnx_ir.IsInf %4 detect_negative = false :
  %6 = onnx_ir.IsInf %4 detect_negative = false detect_positive = true : (!f) -> !b
  // CHECK-NEXT: onnx_ir.Gelu %4 approximate = tanh :
  %7 = onnx_ir.Gelu %4 approximate = tanh : (!f) -> !f
  // CHECK-NEXT: onnx_ir.HardSigmoid %7 beta = {{0.25|2.50*e-01}} :
  %8 = onnx_ir.HardSigmoid %7 alpha = 0.2 beta = 0.25 : (!f) -> !f
  // CHECK-NEXT: onnx_ir.Cast %8 to = f8E8M0FNU saturate = false round_mode = down :
  %9 = onnx_ir.Cast %8 to = f8E8M0FNU saturate = false round_mode = down : (!f) -> tensor<2xf8E8M0FNU>
  // CHECK-NEXT: onnx_ir.BitCast %9 to = ui8 :
  %10 = onnx_ir.BitCast %9 to = ui8 : (tensor<2xf8E8M0FNU>) -> !u
  onnx_ir.yield %8 : !f
}
