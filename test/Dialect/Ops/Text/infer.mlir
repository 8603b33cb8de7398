// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s

!u = !onnx_ir.unknown

// CHECK-LABEL: @strings
func.func @strings(%x: tensor<1x?x!onnx_ir.string, #onnx_ir.dims<n>>, %y: tensor<2x1x!onnx_ir.string>) {
  // CHECK-NEXT: -> tensor<1x?xi1, #onnx_ir.dims<n>>
  %0 = onnx_ir.RegexFullMatch %x pattern = "a.*" : (tensor<1x?x!onnx_ir.string, #onnx_ir.dims<n>>) -> !u
  // CHECK-NEXT: -> tensor<2x?x!onnx_ir.string, #onnx_ir.dims<n>>
  %1 = onnx_ir.StringConcat %x, %y : (tensor<1x?x!onnx_ir.string, #onnx_ir.dims<n>>, tensor<2x1x!onnx_ir.string>) -> !u
  // CHECK-NEXT: -> tensor<1x?x!onnx_ir.string, #onnx_ir.dims<n>>
  %2 = onnx_ir.StringNormalizer %x case_change_action = LOWER : (tensor<1x?x!onnx_ir.string, #onnx_ir.dims<n>>) -> !u
  // CHECK-NEXT: -> tensor<1x?x!onnx_ir.string, #onnx_ir.dims<u0>>
  %3 = onnx_ir.StringNormalizer %x stopwords = ["the"] : (tensor<1x?x!onnx_ir.string, #onnx_ir.dims<n>>) -> !u
  // CHECK-NEXT: -> (tensor<2x1x?x!onnx_ir.string, #onnx_ir.dims<u1>>, tensor<2x1xi64>)
  %4:2 = onnx_ir.StringSplit %y delimiter = "," : (tensor<2x1x!onnx_ir.string>) -> (!u, !u)
  onnx_ir.yield
}

// CHECK-LABEL: @ngrams
func.func @ngrams(%rows: tensor<?x7xi32, #onnx_ir.dims<n>>, %row: tensor<7xi64>, %token: tensor<i64>) {
  // CHECK-NEXT: -> tensor<?x5xf32, #onnx_ir.dims<n>>
  %0 = onnx_ir.TfIdfVectorizer %rows mode = TF min_gram_length = 1 max_gram_length = 1 max_skip_count = 0 ngram_counts = [0] ngram_indexes = [4, 0] pool_int64s = [8, 9] : (tensor<?x7xi32, #onnx_ir.dims<n>>) -> !u
  // CHECK-NEXT: -> tensor<5xf32>
  %1 = onnx_ir.TfIdfVectorizer %row mode = TF min_gram_length = 1 max_gram_length = 1 max_skip_count = 0 ngram_counts = [0] ngram_indexes = [4, 0] pool_int64s = [8, 9] : (tensor<7xi64>) -> !u
  // CHECK-NEXT: -> tensor<5xf32>
  %2 = onnx_ir.TfIdfVectorizer %token mode = TF min_gram_length = 1 max_gram_length = 1 max_skip_count = 0 ngram_counts = [0] ngram_indexes = [4, 0] pool_int64s = [8, 9] : (tensor<i64>) -> !u
  onnx_ir.yield
}
