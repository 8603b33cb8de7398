// RUN: onnx-ir-opt %s --onnx-infer-shapes --split-input-file --verify-diagnostics

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{inputdimensions must have 1 entries, but has 2}}
  %0 = onnx_ir.FeatureVectorizer %x inputdimensions = [1, 2] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{exactly one of cats_int64s, cats_strings must be given}}
  %0 = onnx_ir.OneHotEncoder %x cats_int64s = [1] cats_strings = ["a"] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{keys_floats has 2 entries, but values_int64s has 1}}
  %0 = onnx_ir.LabelEncoder %x keys_floats = [1.0, 2.0] values_int64s = [1] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{the keys are i64, but operand 0 (2 x 3) holds f32}}
  %0 = onnx_ir.LabelEncoder %x keys_int64s = [1] values_int64s = [1] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{there are 2 labels, but operand 0 (2 x 3) has 3 scores in a row}}
  %0 = onnx_ir.ZipMap %x classlabels_int64s = [0, 1] : (tensor<2x3xf32>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<f32>) {
  // expected-error @below {{operand 0 (a scalar) must have rank 1 or 2}}
  %0 = onnx_ir.Normalizer %x : (tensor<f32>) -> !onnx_ir.unknown
  onnx_ir.yield
}
