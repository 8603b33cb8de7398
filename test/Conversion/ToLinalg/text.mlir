// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse | FileCheck %s

// The root and the shared prefix count in no column.
// CHECK: arith.constant dense<[-1, -1, 1, 0]>
// CHECK: linalg.fill {{.*}} -> tensor<?x2xf32>
// CHECK: tensor.insert
func.func @main(%x: tensor<?x?xi32>) -> tensor<?x2xf32> {
  %0 = onnx_ir.TfIdfVectorizer %x mode = TF min_gram_length = 2 max_gram_length = 2 max_skip_count = 0
      ngram_counts = [0, 0] ngram_indexes = [1, 0] pool_int64s = [7, 8, 7, 9] : (tensor<?x?xi32>) -> tensor<?x2xf32>
  onnx_ir.yield %0 : tensor<?x2xf32>
}
