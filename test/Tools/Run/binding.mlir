// RUN: %tensors
// TENSOR: a.pb a = f32([[1, 2, 3], [4, 5, 6]])
// TENSOR: b.pb b = np.uint8(200)
// TENSOR: scale.pb scale = f32([7])
// TENSOR: other.pb other = a
// TENSOR: a.npy = np.asfortranarray(a).astype(">f4")
// TENSOR: b.npy = b
// TENSOR: long.npy = np.arange(18, dtype=f32).reshape(6, 3)
// TENSOR: wide.npy = np.ones((2, 4), f32)
// TENSOR: double.npy = np.ones((2, 3))
// TENSOR: text.npy = ["a"]

func.func @main(
    %scale: tensor<1xf32> {onnx.name = "scale", onnx.element_type = f32, onnx.default = dense<0.5> : tensor<1xf32>},
    %a: tensor<?x3xf32> {onnx.name = "a", onnx.element_type = f32},
    %b: tensor<i8> {onnx.name = "b", onnx.element_type = ui8})
    -> (tensor<?x3xf32> {onnx.name = "x"}, tensor<i8> {onnx.name = "y", onnx.element_type = ui8}, tensor<1xf32>) {
  return %a, %b, %scale : tensor<?x3xf32>, tensor<i8>, tensor<1xf32>
}

// RUN: onnx-ir-run %s --input=b.pb --input=a.pb | FileCheck %s --check-prefixes=CHECK,DEFAULT
// RUN: onnx-ir-run %s --input=other.pb --input=b.npy | FileCheck %s --check-prefixes=CHECK,DEFAULT
// RUN: onnx-ir-run %s --input=scale.pb --input=b=b.npy --input=a=a.npy | FileCheck %s --check-prefixes=CHECK,GIVEN
// CHECK:   output 'x': tensor<2x3xf32> = [1, 2, 3, 4, 5, 6]
// CHECK:   output 'y': tensor<ui8> = [200]
// DEFAULT: output 2: tensor<1xf32> = [0.5]
// GIVEN:   output 2: tensor<1xf32> = [7]

// RUN: onnx-ir-run %s --input=long.npy --input=b.pb | FileCheck %s --check-prefix=LONG
// LONG: tensor<6x3xf32> = [0, 1, {{.*}}, 14, 15, ...]

// RUN: not onnx-ir-run %s 2> errors
// RUN: not onnx-ir-run %s --input=wide.npy 2>> errors
// RUN: not onnx-ir-run %s --input=double.npy 2>> errors
// RUN: not onnx-ir-run %s --input=a.pb --input=a.pb 2>> errors
// RUN: not onnx-ir-run %s --input=a.pb --input=b.pb --input=scale.pb --input=a.npy 2>> errors
// RUN: not onnx-ir-run %s --input=absent.pb 2>> errors
// RUN: not onnx-ir-run %s --input=%s 2>> errors
// RUN: not onnx-ir-run %s --input=text.npy 2>> errors
// RUN: head -c 140 a.npy > cut.npy && not onnx-ir-run %s --input=cut.npy 2>> errors
// RUN: head -c 20 a.npy > cut.npy && not onnx-ir-run %s --input=cut.npy 2>> errors
// RUN: not onnx-ir-run %s --input=a.pb --input=b.pb --output-dir=a.pb/out 2>> errors
// RUN: not onnx-ir-run %s --output-format=npy 2>> errors
// RUN: echo "" | not onnx-ir-run 2>> errors
// RUN: FileCheck %s --check-prefix=ERROR < errors
// ERROR: binding.mlir: error: input 'a' (tensor<?x3xf32>) is missing
// ERROR: binding.mlir: error: input 'b' (tensor<ui8>) is missing
// ERROR: wide.npy: error: input 'a' takes tensor<?x3xf32>, but is given tensor<2x4xf32>
// ERROR: double.npy: error: input 'a' takes tensor<?x3xf32>, but is given tensor<2x3xf64>
// ERROR: a.pb: error: input 'a' is given twice
// ERROR: a.npy: error: it names no input, and is number 4 for a model that takes 3
// ERROR: absent.pb: error: cannot read the file
// ERROR: binding.mlir: error: it is neither an ONNX TensorProto nor a NumPy array
// ERROR: text.npy: error: NumPy's element type '<U1' fits no input
// ERROR: cut.npy: error: tensor<2x3xf32> needs 24 bytes of data, but there are 12
// ERROR: cut.npy: error: its NumPy header is damaged
// ERROR: a.pb/out: error: cannot create the folder
// ERROR: error: --output-format applies only with --output-dir
// ERROR: <stdin>{{.*}}: error:
