// RUN: onnx-ir-opt %s --onnx-infer-shapes --split-input-file --verify-diagnostics

func.func @main(%x: tensor<2x3x!onnx_ir.string>) {
  // expected-error @below {{operand 0 (2 x 3) must have one row}}
  %0 = onnx_ir.StringNormalizer %x : (tensor<2x3x!onnx_ir.string>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<3xi64>) {
  // expected-error @below {{ngram_indexes must have entries, and no negative one}}
  %0 = onnx_ir.TfIdfVectorizer %x mode = TF min_gram_length = 1 max_gram_length = 1 max_skip_count = 0 ngram_counts = [0] ngram_indexes = [-1] pool_int64s = [8] : (tensor<3xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<3xi64>) {
  // expected-error @below {{exactly one of pool_int64s, pool_strings must be given}}
  %0 = onnx_ir.TfIdfVectorizer %x mode = TF min_gram_length = 1 max_gram_length = 1 max_skip_count = 0 ngram_counts = [0] ngram_indexes = [0] : (tensor<3xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}
