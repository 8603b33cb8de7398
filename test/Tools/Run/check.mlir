// RUN: %tensors
// TENSOR: near/input_0.pb x = f32([[1, np.nan], [np.inf, 1000]])
// TENSOR: near/input_1.pb n = i64([2**62, 5])
// TENSOR: near/output_0.pb = x + f32([[0, 0], [0, 0.5]])
// TENSOR: near/output_1.pb = n
// TENSOR: far/output_0.pb = x + f32([[0.25, 0], [0, 0.5]])
// TENSOR: far/output_1.pb = n + [1, 0]
// TENSOR: odd/output_0.pb = f32([[1, 2], [np.inf, 1000]])
// TENSOR: odd/output_1.pb = i32([0, 5])
// TENSOR: few/output_0.pb = x

func.func @main(%x: tensor<2x2xf32>, %n: tensor<2xi64>) -> (tensor<2x2xf32> {onnx.name = "y"}, tensor<2xi64>) {
  return %x, %n : tensor<2x2xf32>, tensor<2xi64>
}

// RUN: onnx-ir-run %s --check=near --output-dir=new/folder | FileCheck %s
// CHECK: output 'y' matches; the largest error is 0.5, at [1, 1]: expected 1000.5, but found 1000
// CHECK: output 1 matches; the largest error is 0{{$}}

// DEFINE: %{run} = onnx-ir-run %s --input=near/input_0.pb --input=near/input_1.pb
// RUN: %{run} --check=new/folder --rtol=0 --atol=0
// RUN: not %{run} --check=near --rtol=1e-4
// RUN: %{run} --check=near --rtol=0 --atol=0.5

// RUN: not %{run} --check=far 2> errors
// RUN: not %{run} --check=odd 2>> errors
// RUN: not %{run} --check=few 2>> errors
// RUN: not %{run} --check=absent 2>> errors
// RUN: FileCheck %s --check-prefix=ERROR < errors
// ERROR: far/output_0.pb: error: output 'y': 1 of 4 elements differ; the largest error is 0.25, at [0, 0]: expected 1.25, but found 1
// ERROR: far/output_1.pb: error: output 1: 1 of 2 elements differ; the largest error is 1, at [0]: expected 4611686018427387905, but found 4611686018427387904
// ERROR: odd/output_0.pb: error: output 'y': 1 of 4 elements differ; the largest error is inf, at [0, 1]: expected 2, but found nan
// ERROR: odd/output_1.pb: error: output 1: expected tensor<2xi32>, but found tensor<2xi64>
// ERROR: few: error: expected 2 files output_K.pb, but found 1
// ERROR: absent: error: --check expects a folder
