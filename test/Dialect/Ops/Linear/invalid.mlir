// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-infer-shapes

func.func @inner_sizes(%a: tensor<2x3xf32>, %b: tensor<4x5xf32>) {
  // expected-error @+1 {{MatMul: operand 0 (2 x 3) has 3 columns, but operand 1 (4 x 5) has 4 rows}}
  %0 = onnx_ir.MatMul %a, %b : (tensor<2x3xf32>, tensor<4x5xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @scalar(%a: tensor<f32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{MatMul: operand 0 (a scalar) must have rank 1 or more}}
  %0 = onnx_ir.MatMul %a, %b : (tensor<f32>, tensor<4xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @batches(%a: tensor<2x3x3xf32>, %b: tensor<4x3x3xf32>) {
  // expected-error @+1 {{MatMul: cannot broadcast 2 with 4}}
  %0 = onnx_ir.MatMul %a, %b : (tensor<2x3x3xf32>, tensor<4x3x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @features(%a: tensor<2x3xf32>, %b: tensor<3x5xf32>) {
  // expected-error @+1 {{Gemm: operand 0 (2 x 3) gives 3 features, but operand 1 (3 x 5) takes 5}}
  %0 = onnx_ir.Gemm %a, %b transB = true : (tensor<2x3xf32>, tensor<3x5xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @addend(%a: tensor<1x3xf32>, %b: tensor<3x5xf32>, %c: tensor<2x5xf32>) {
  // expected-error @+1 {{Gemm: C must broadcast to 1 x 5, but is operand 2 (2 x 5)}}
  %0 = onnx_ir.Gemm %a, %b, %c : (tensor<1x3xf32>, tensor<3x5xf32>, tensor<2x5xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @groups(%x: tensor<2x8xf32>, %w: tensor<4x6x8xf32>, %i: tensor<2x1xi64>) {
  // expected-error @+1 {{GroupedMatMul: the weights must have the shape ? x 8 x ?}}
  %0 = onnx_ir.GroupedMatMul %x, %w, %i : (tensor<2x8xf32>, tensor<4x6x8xf32>, tensor<2x1xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @oblong(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{Det: the matrices of operand 0 (2 x 3) must be square}}
  %0 = onnx_ir.Det %x : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @two_ellipses(%x: tensor<2xf32>) {
  // expected-error @+1 {{Einsum: in the equation '...i...', a term may hold only letters and one ellipsis}}
  %0 = onnx_ir.Einsum %x equation = "...i..." : (tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @new_letter(%x: tensor<2xf32>) {
  // expected-error @+1 {{Einsum: in the equation 'i->j', the output's 'j' is repeated, or is in no input}}
  %0 = onnx_ir.Einsum %x equation = "i->j" : (tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @terms(%x: tensor<2xf32>) {
  // expected-error @+1 {{Einsum: the equation 'i,i' takes 2 inputs, but there are 1}}
  %0 = onnx_ir.Einsum %x equation = "i,i" : (tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @term_rank(%x: tensor<2xf32>) {
  // expected-error @+1 {{Einsum: operand 0 (2) must have rank 2}}
  %0 = onnx_ir.Einsum %x equation = "ij" : (tensor<2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @diagonal(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{Einsum: the axes 'i' of operand 0 (2 x 3) must have one size}}
  %0 = onnx_ir.Einsum %x equation = "ii" : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @label(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  // expected-error @+1 {{Einsum: 'i' stands for 2, but operand 1 (3) has 3 there}}
  %0 = onnx_ir.Einsum %x, %y equation = "i,i" : (tensor<2xf32>, tensor<3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}
