// RUN: onnx-ir-opt %s --onnx-lift-constants | FileCheck %s

// CHECK-LABEL: @clip
func.func @clip(%x: tensor<2xf16>, %n: tensor<2xui8>, %high: tensor<ui8>) -> (tensor<2xf16>, tensor<2xf16>, tensor<2xui8>) {
  %low = onnx_ir.Constant dense<[0.5]> : tensor<1xf16>
  // CHECK: Clip %arg0 min = 5.000000e-01 : f16 max = 6.550400e+04 : f16 :
  %0 = onnx_ir.Clip %x min = %low : (tensor<2xf16>, tensor<1xf16>) -> tensor<2xf16>
  // The attributes of old opsets are float32.
  // CHECK: Clip %arg0 min = -1.000000e+00 : f16 max = 6.000000e+00 : f16 :
  %1 = onnx_ir.Clip %x min = -1.0 : f32 max = 6.0 : f32 : (tensor<2xf16>) -> tensor<2xf16>
  // CHECK: Clip %arg1 min = 0 : ui8 max = %arg2 :
  %2 = onnx_ir.Clip %n max = %high : (tensor<2xui8>, tensor<ui8>) -> tensor<2xui8>
  onnx_ir.yield %0, %1, %2 : tensor<2xf16>, tensor<2xf16>, tensor<2xui8>
}

// CHECK-LABEL: @clip_booleans
func.func @clip_booleans(%x: tensor<2xi1>) -> tensor<2xi1> {
  // CHECK: Clip %arg0 min = false max = true :
  %0 = onnx_ir.Clip %x : (tensor<2xi1>) -> tensor<2xi1>
  onnx_ir.yield %0 : tensor<2xi1>
}
