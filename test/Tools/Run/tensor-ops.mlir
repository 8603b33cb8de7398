// RUN: %tensors
// TENSOR: d/input_0.pb x = np.arange(24, dtype=f32).reshape(4, 6)
// TENSOR: d/output_0.pb = np.pad(x, ((1, 0), (0, 4)), constant_values=9)
// TENSOR: d/output_1.pb = np.concatenate([x, x[:, ::2]], 1)
// TENSOR: d/output_2.pb = x[:, ::2].reshape(2, 2, 3)
// TENSOR: d/output_3.pb = x[:, ::2].ravel()
// TENSOR: d/output_4.pb = x[:, ::2].reshape(3, 4)
// TENSOR: d/output_5.pb = np.where(np.arange(6) % 2, np.roll(x, 1, 1), x)
// TENSOR: d/output_6.pb = np.where(x == 8, 9, x)
// TENSOR: d/output_7.pb = x @ x.T
// TENSOR: d/output_8.pb = np.exp(x) / np.exp(x).sum(1, keepdims=True)
// TENSOR: d/output_9.pb = x.view(i32)
// TENSOR: d/output_10.pb = np.exp(1j * x) / (1j * x + 9)
// TENSOR: d/output_11.pb = x[:0].reshape(0, 2, 3)
// TENSOR: d/output_12.pb = (x @ x.T)[1:, :3]
// RUN: onnx-ir-run %s --check=d
// RUN: onnx-ir-run %s --check=d --optimize

!m = tensor<?x?xf32>
!cube = tensor<?x?x?xf32>
!complex = tensor<?x?xcomplex<f32>>
func.func @main(%x: !m) -> (!m, !m, !cube, tensor<?xf32>, !m, !m, !m, !m, !m, tensor<?x?xi32>, !complex, !cube, !m) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0.0 : f32
  %nine = arith.constant 9.0 : f32
  %rows = tensor.dim %x, %c0 : !m
  %columns = tensor.dim %x, %c1 : !m
  %halfRows = arith.divui %rows, %c2 : index
  %half = arith.divui %columns, %c2 : index

  %padded = tensor.pad %x low[1, 0] high[0, %rows] {
  ^bb0(%i: index, %j: index):
    tensor.yield %nine : f32
  } : !m to !m
  %even = tensor.extract_slice %x[0, 0] [%rows, %half] [1, 2] : !m to !m
  %joined = tensor.concat dim(1) %x, %even : (!m, !m) -> !m
  %split = tensor.expand_shape %even [[0, 1], [2]] output_shape [%halfRows, %halfRows, %half] : !m into !cube
  %flat = tensor.collapse_shape %even [[0, 1]] : !m into tensor<?xf32>
  %shape = tensor.from_elements %half, %rows : tensor<2xindex>
  %reshaped = tensor.reshape %even(%shape) : (!m, tensor<2xindex>) -> !m
  %doubled = tensor.insert_slice %even into %x[0, 1] [%rows, %half] [1, 2] : !m into !m
  %poked = tensor.insert %nine into %x[%c1, %c2] : !m

  %tall = tensor.empty(%columns, %rows) : !m
  %transposed = linalg.transpose ins(%x : !m) outs(%tall : !m) permutation = [1, 0]
  %square = tensor.empty(%rows, %rows) : !m
  %zeros = linalg.fill ins(%zero : f32) outs(%square : !m) -> !m
  %product = linalg.matmul ins(%x, %transposed : !m, !m) outs(%zeros : !m) -> !m
  %like = tensor.empty(%rows, %columns) : !m
  %softmax = linalg.softmax dimension(1) ins(%x : !m) outs(%like : !m) -> !m
  %bits = tensor.bitcast %x : !m to tensor<?x?xi32>
  %waves = tensor.generate %rows, %columns {
  ^bb0(%i: index, %j: index):
    %value = tensor.extract %x[%i, %j] : !m
    %angle = complex.create %zero, %value : complex<f32>
    %wave = complex.exp %angle : complex<f32>
    %shifted = complex.create %nine, %value : complex<f32>
    %ratio = complex.div %wave, %shifted : complex<f32>
    tensor.yield %ratio : complex<f32>
  } : !complex
  %none = tensor.extract_slice %x[0, 0] [%c0, %columns] [1, 1] : !m to !m
  %empty = tensor.expand_shape %none [[0], [1, 2]] output_shape [%c0, %halfRows, %half] : !m into !cube
  %corner = tensor.extract_slice %product[%c1, 0] [%half, %half] [1, 1] : !m to !m
  return %padded, %joined, %split, %flat, %reshaped, %doubled, %poked, %product, %softmax, %bits, %waves, %empty, %corner
      : !m, !m, !cube, tensor<?xf32>, !m, !m, !m, !m, !m, tensor<?x?xi32>, !complex, !cube, !m
}
