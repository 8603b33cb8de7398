// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-infer-shapes

func.func @axis(%x: tensor<2x3xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{axis 2 is out of range for rank 2}}
  %y = onnx_ir.ReduceSum %x axes = [2] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @running_axis(%x: tensor<2x3xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{axis -3 is out of range for rank 2}}
  %y = onnx_ir.CumSum %x axis = -3 : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @negative_k(%x: tensor<2x3xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{k must be at least 0, but is -1}}
  %y:2 = onnx_ir.TopK %x k = -1 : (tensor<2x3xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @large_k(%x: tensor<2x3xf32> {onnx_ir.name = "x"}) {
  // expected-error @+1 {{k is 4, but axis 1 of 'x' (2 x 3) has only 3 elements}}
  %y:2 = onnx_ir.TopK %x k = 4 : (tensor<2x3xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}
