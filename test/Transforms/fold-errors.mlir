// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-fold-constants
// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-pipeline

// Inference reads no large constant, so only folding finds these parameters.

!u = !onnx_ir.unknown

func.func @evaluated() -> !u {
  %large = onnx_ir.Range start = 0 : i64 limit = 2000 : i64 delta = 1 : i64 : () -> !u
  %axis = onnx_ir.ReduceMax %large keepdims = false : (!u) -> !u
  %x = onnx_ir.Constant dense<[1, 2]> : tensor<2xi64>
  // expected-error @+1 {{axis 1999 is out of range for rank 1}}
  %y = onnx_ir.CumSum %x axis = %axis : (tensor<2xi64>, !u) -> !u
  onnx_ir.yield %y : !u
}

// -----

!u = !onnx_ir.unknown

func.func @completed(%x: tensor<1x4x1xf32>) -> !u {
  %large = onnx_ir.Range start = 0 : i64 limit = 2000 : i64 delta = 1 : i64 : () -> !u
  %last = onnx_ir.ReduceMax %large keepdims = false : (!u) -> !u
  %axis = onnx_ir.Neg %last : (!u) -> !u
  // expected-error @+1 {{axis -1999 is out of range for rank 3}}
  %y = onnx_ir.DFT %x axis = %axis : (tensor<1x4x1xf32>, !u) -> !u
  onnx_ir.yield %y : !u
}
