// A check that fails on one thread ends the run, and leaves no thread waiting.
// RUN: %tensors
// TENSOR: good.npy = np.arange(1, 1001)
// TENSOR: zero.npy = np.arange(-900, 100)
// RUN: onnx-ir-run %s --input=good.npy --threads=4 | FileCheck %s
// CHECK: [60, 30, 20, 15, 12,
// RUN: not onnx-ir-run %s --input=zero.npy --threads=4 2>&1 | FileCheck %s --check-prefix=ZERO
// ZERO: error: 'd': an integer is divided by zero

func.func @main(%x: tensor<1000xi64>) -> tensor<1000xi64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = arith.constant 1000 : index
  %sixty = arith.constant 60 : i64
  %buffer = memref.alloc() : memref<1000xi64>
  scf.parallel (%i) = (%c0) to (%size) step (%c1) {
    %divisor = tensor.extract %x[%i] : tensor<1000xi64>
    %quotient = arith.divsi %sixty, %divisor : i64 loc("d")
    memref.store %quotient, %buffer[%i] : memref<1000xi64>
  }
  %y = bufferization.to_tensor %buffer restrict : memref<1000xi64> to tensor<1000xi64>
  return %y : tensor<1000xi64>
}
