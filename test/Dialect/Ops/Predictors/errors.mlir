// RUN: onnx-ir-opt %s --onnx-infer-shapes --split-input-file --verify-diagnostics

func.func @main(%x: tensor<2x8x1xf32>) {
  // expected-error @below {{operand 0 (2 x 8 x 1) must have rank 1 or 2}}
  %0 = onnx_ir.LinearRegressor %x : (tensor<2x8x1xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{exactly one of classlabels_ints, classlabels_strings must be given}}
  %0:2 = onnx_ir.SVMClassifier %x : (tensor<2x3xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{nodes_nodeids has 2 entries, but nodes_modes has 1}}
  %0 = onnx_ir.TreeEnsembleRegressor %x nodes_nodeids = [0, 1] nodes_modes = [LEAF] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}
