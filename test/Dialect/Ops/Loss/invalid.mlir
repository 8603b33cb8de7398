// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-infer-shapes

func.func @labels(%x: tensor<2x5xf32>, %l: tensor<5xi64>) {
  // expected-error @+1 {{NegativeLogLikelihoodLoss: the labels must have the shape 2, but is operand 1 (5)}}
  %0 = onnx_ir.NegativeLogLikelihoodLoss %x, %l : (tensor<2x5xf32>, tensor<5xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @weights(%x: tensor<2x5xf32>, %l: tensor<2xi64>, %w: tensor<2xf32>) {
  // expected-error @+1 {{SoftmaxCrossEntropyLoss: the weights must have the shape 5, but is operand 2 (2)}}
  %0 = onnx_ir.SoftmaxCrossEntropyLoss %x, %l, %w : (tensor<2x5xf32>, tensor<2xi64>, tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @no_classes(%x: tensor<2xf32>, %l: tensor<2xi64>) {
  // expected-error @+1 {{SoftmaxCrossEntropyLoss: operand 0 (2) must have rank 2 or more}}
  %0 = onnx_ir.SoftmaxCrossEntropyLoss %x, %l : (tensor<2xf32>, tensor<2xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}
