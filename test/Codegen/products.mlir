// Products in forms that the lowering from ONNX does not make.

// RUN: rm -rf %t && mkdir %t && cd %t && %python %S/../Tools/Run/Inputs/save_tensors.py %s
// TENSOR: d/input_0.pb a = np.arange(7 * 64, dtype=f32).reshape(7, 64) % 5
// TENSOR: d/input_1.pb b = np.arange(64 * 128, dtype=f32).reshape(64, 128) % 7
// TENSOR: d/output_0.pb = a + a @ b[:, :64]
// TENSOR: d/output_1.pb = 3 + a @ b[:, ::2]
// TENSOR: d/output_2.pb = (3 + a @ b[:, :64]) * a
// TENSOR: d/output_3.pb = 3 + a[:, :62] * a[0, 1] + a[:, 1:63] * a[0, 2] + a[:, 2:] * a[0, 3]
// RUN: onnx-ir-run %s --check=d
// RUN: onnx-ir-run %s --check=d --threads=2

!a = tensor<7x64xf32>
!b = tensor<64x64xf32>
#all = affine_map<(i, j) -> (i, j)>

func.func @main(%a: !a, %b: tensor<64x128xf32>) -> (!a, !a, !a, tensor<7x62xf32>) {
  %three = arith.constant 3.0 : f32
  %left = tensor.extract_slice %b[0, 0] [64, 64] [1, 1] : tensor<64x128xf32> to !b
  %even = tensor.extract_slice %b[0, 0] [64, 64] [1, 2] : tensor<64x128xf32> to !b

  // The sums start as a factor.
  %0 = linalg.matmul ins(%a, %left : !a, !b) outs(%a : !a) -> !a

  // The columns are not side by side, and the fill is shared.
  %empty = tensor.empty() : !a
  %filled = linalg.fill ins(%three : f32) outs(%empty : !a) -> !a
  %1 = linalg.matmul ins(%a, %even : !a, !b) outs(%filled : !a) -> !a

  // The epilogue overwrites a factor.
  %copy = linalg.copy ins(%a : !a) outs(%empty : !a) -> !a
  %sums = linalg.matmul ins(%copy, %left : !a, !b) outs(%filled : !a) -> !a
  %2 = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel"]}
      ins(%sums : !a) outs(%copy : !a) {
  ^bb0(%sum: f32, %old: f32):
    %new = arith.mulf %sum, %old : f32
    linalg.yield %new : f32
  } -> !a

  // The window slides along the columns.
  %taps = tensor.extract_slice %a[0, 1] [1, 3] [1, 1] : !a to tensor<1x3xf32>
  %start = tensor.extract_slice %filled[0, 0] [7, 62] [1, 1] : !a to tensor<7x62xf32>
  %3 = linalg.conv_2d ins(%a, %taps : !a, tensor<1x3xf32>) outs(%start : tensor<7x62xf32>) -> tensor<7x62xf32>
  return %0, %1, %2, %3 : !a, !a, !a, tensor<7x62xf32>
}
