// RUN: onnx-ir-opt %s --onnx-to-core --onnx-verify-core | FileCheck %s

// The root, the shared prefix and a walk that has left the trie count in no column.
// CHECK:     dense<[-1, -1, 1, 0, -1]>
// CHECK-NOT: onnx_ir.Loop
// CHECK:     onnx_ir.ScatterElements {{.*}} reduction = add {{.*}} -> tensor<?x2xf32
func.func @main(%x: tensor<?x?xi32>) -> tensor<?x2xf32> {
  %0 = onnx_ir.TfIdfVectorizer %x mode = TF min_gram_length = 2 max_gram_length = 2 max_skip_count = 0
      ngram_counts = [0, 0] ngram_indexes = [1, 0] pool_int64s = [7, 8, 7, 9] : (tensor<?x?xi32>) -> tensor<?x2xf32>
  onnx_ir.yield %0 : tensor<?x2xf32>
}
