// RUN: onnx-ir-opt %s --onnx-infer-shapes --split-input-file --verify-diagnostics

func.func @main(%x: tensor<2x3xf32>) {
  %0 = onnx_ir.SplitToSequence %x : (tensor<2x3xf32>) -> !onnx_ir.unknown
  // expected-error @below {{position 2 is out of range, since operand 0 holds 2 tensors}}
  %1 = onnx_ir.SequenceAt %0 position = 2 : (!onnx_ir.unknown) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  %0 = onnx_ir.SplitToSequence %x : (tensor<2x3xf32>) -> !onnx_ir.unknown
  // expected-error @below {{position -9223372036854775808 is out of range}}
  %1 = onnx_ir.SequenceAt %0 position = -9223372036854775808 : (!onnx_ir.unknown) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  %0 = onnx_ir.SplitToSequence %x : (tensor<2x3xf32>) -> !onnx_ir.unknown
  // expected-error @below {{position 9223372036854775807 is out of range}}
  %1 = onnx_ir.SequenceInsert %0, %x position = 9223372036854775807 : (!onnx_ir.unknown, tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main() {
  %0 = onnx_ir.SequenceEmpty : () -> !onnx_ir.unknown
  // expected-error @below {{position -1 is out of range, since operand 0 holds 0 tensors}}
  %1 = onnx_ir.SequenceErase %0 : (!onnx_ir.unknown) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  %0 = onnx_ir.SequenceEmpty dtype = i64 : () -> !onnx_ir.unknown
  // expected-error @below {{operand 0 holds tensors of i64, but operand 1 (2 x 3) holds f32}}
  %1 = onnx_ir.SequenceInsert %0, %x : (!onnx_ir.unknown, tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{axis 2 is out of range for rank 2}}
  %0 = onnx_ir.SplitToSequence %x axis = 2 : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{a scalar 'split' must be positive, but is 0}}
  %0 = onnx_ir.SplitToSequence %x split = dense<0> : tensor<i64> : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{'split' must be a scalar or a vector, but is 1 x 2}}
  %0 = onnx_ir.SplitToSequence %x split = dense<1> : tensor<1x2xi64> : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{'split' holds the negative size -1}}
  %0 = onnx_ir.SplitToSequence %x split = dense<[3, -1]> : tensor<2xi64> : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{the parts add up to 1, but operand 0 (2 x 3) has 2 on axis 0}}
  %0 = onnx_ir.SplitToSequence %x split = dense<1> : tensor<1xi64> : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main() {
  %0 = onnx_ir.SequenceEmpty : () -> !onnx_ir.unknown
  // expected-error @below {{operand 0 holds no tensor to join}}
  %1 = onnx_ir.ConcatFromSequence %0 axis = 0 : (!onnx_ir.unknown) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>, %y: tensor<2x4xf32>) {
  %0 = onnx_ir.SequenceConstruct %x, %y : (tensor<2x3xf32>, tensor<2x4xf32>) -> !onnx_ir.unknown
  // expected-error @below {{cannot join 2 x 3 and 2 x 4}}
  %1 = onnx_ir.ConcatFromSequence %0 axis = 0 : (!onnx_ir.unknown) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main() {
  // expected-error @below {{an empty optional needs a 'type'}}
  %0 = onnx_ir.Optional : () -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main() {
  %0 = onnx_ir.Optional type = tensor<f32> : () -> !onnx_ir.unknown
  // expected-error @below {{operand 0 is an empty optional}}
  %1 = onnx_ir.OptionalGetElement %0 : (!onnx_ir.unknown) -> !onnx_ir.unknown
  onnx_ir.yield
}
