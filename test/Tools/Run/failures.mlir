// What fails while the code runs gives a message and exit code 1, and no output.
// RUN: %tensors
// TENSOR: good.npy = i64([1, 2, 2])
// TENSOR: index.npy = i64([1, 2, 1000])
// TENSOR: zero.npy = i64([0, 2, 2])
// TENSOR: negative.npy = i64([1, -2, 2])
// TENSOR: overflow.npy = i64([1, 2**40, 2])

// RUN: onnx-ir-run %s --input=good.npy | FileCheck %s
// CHECK: tensor<3xi64> = [1, 2, 2]
// CHECK: tensor<2x2xi64> = [2, 2, 2, 2]

// RUN: not onnx-ir-run %s --input=index.npy --output-dir=out 2> errors
// RUN: not test -e out
// RUN: not onnx-ir-run %s --input=zero.npy 2>> errors
// RUN: not onnx-ir-run %s --input=negative.npy 2>> errors
// RUN: not onnx-ir-run %s --input=overflow.npy 2>> errors
// RUN: FileCheck %s --check-prefix=ERROR < errors
// ERROR: failures.mlir: error: Gather 'g': an index is too large
// ERROR: error: 'd': an integer is divided by zero
// ERROR: error: a tensor would have the negative size -2
// ERROR: error: the bytes of a tensor cannot be counted in 64 bits

func.func @main(%x: tensor<3xi64>) -> (tensor<3xi64>, tensor<?x?xi64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %limit = arith.constant 1000 : i64
  %checked = linalg.map ins(%x : tensor<3xi64>) outs(%x : tensor<3xi64>) (%in: i64, %out: i64) {
    %ok = arith.cmpi ne, %in, %limit : i64
    cf.assert %ok, "Gather 'g': an index is too large" loc("g")
    linalg.yield %in : i64
  }
  %divisor = tensor.extract %x[%c0] : tensor<3xi64>
  %size = tensor.extract %x[%c1] : tensor<3xi64>
  %dividend = tensor.extract %x[%c2] : tensor<3xi64>
  %quotient = arith.divsi %dividend, %divisor : i64 loc("d")
  %n = arith.index_cast %size : i64 to index
  %filled = tensor.splat %quotient[%n, %n] : tensor<?x?xi64>
  return %checked, %filled : tensor<3xi64>, tensor<?x?xi64>
}
