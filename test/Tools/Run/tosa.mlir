// RUN: %tensors
// TENSOR: d/input_0.pb x = np.arange(4, dtype=f32).reshape(1, 2, 2, 1)
// TENSOR: d/input_1.pb i = i32([[3, 0]])
// TENSOR: d/output_0.pb = x * 2 + 1
// TENSOR: d/output_1.pb = x.repeat(2, 1).repeat(2, 2) * 2 + 1
// TENSOR: d/output_2.pb = f32([[[3], [0]]])
// TENSOR: d/output_3.pb = np.int8([[12, 0]])
// TENSOR: d/output_4.pb = x * 8
// TENSOR: far.npy = i32([[4, 0]])
// RUN: onnx-ir-run %s --check=d

// RUN: not onnx-ir-run %s --input=d/input_0.pb --input=far.npy 2>&1 | FileCheck %s
// CHECK: error: an index is out of range

!image = tensor<1x2x2x1xf32>
!one = tensor<1xf32>
func.func @main(%x: !image, %i: tensor<1x2xi32>) -> (!image, tensor<1x4x4x1xf32>, tensor<1x2x1xf32>, tensor<1x2xi8>, !image) {
  %zero = "tosa.const"() {values = dense<0.0> : !one} : () -> !one
  %bias = "tosa.const"() {values = dense<1.0> : !one} : () -> !one
  %point = "tosa.const"() {values = dense_resource<two> : tensor<1x1x1x1xf32>} : () -> tensor<1x1x1x1xf32>
  %conv = tosa.conv2d %x, %point, %bias, %zero, %zero
      {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>}
      : (!image, tensor<1x1x1x1xf32>, !one, !one, !one) -> !image
  %kernel = "tosa.const"() {values = dense<2.0> : !image} : () -> !image
  %larger = tosa.transpose_conv2d %x, %kernel, %bias, %zero, %zero
      {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>}
      : (!image, !image, !one, !one, !one) -> tensor<1x4x4x1xf32>

  %shape = tosa.const_shape {values = dense<[1, 4, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %rows = tosa.reshape %x, %shape : (!image, !tosa.shape<3>) -> tensor<1x4x1xf32>
  %picked = tosa.gather %rows, %i : (tensor<1x4x1xf32>, tensor<1x2xi32>) -> tensor<1x2x1xf32>

  %multiplier = "tosa.const"() {values = dense<1073741824> : tensor<1xi32>} : () -> tensor<1xi32>
  %shift = "tosa.const"() {values = dense<28> : tensor<1xi8>} : () -> tensor<1xi8>
  %zero32 = "tosa.const"() {values = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %zero8 = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %scaled = tosa.rescale %i, %multiplier, %shift, %zero32, %zero8
      {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}
      : (tensor<1x2xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<1x2xi8>

  %three = "tosa.const"() {values = dense<3.0> : !one} : () -> !one
  %loop:2 = tosa.while_loop (%count = %zero, %v = %x) : (!one, !image) -> (!one, !image) {
    %more = tosa.greater %three, %count : (!one, !one) -> tensor<1xi1>
    %none = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
    %condition = tosa.reshape %more, %none : (tensor<1xi1>, !tosa.shape<0>) -> tensor<i1>
    tosa.yield %condition : tensor<i1>
  } do {
  ^bb0(%count: !one, %v: !image):
    %next = tosa.add %count, %bias : (!one, !one) -> !one
    %twice = tosa.add %v, %v : (!image, !image) -> !image
    tosa.yield %next, %twice : !one, !image
  }
  return %conv, %larger, %picked, %scaled, %loop#1
      : !image, tensor<1x4x4x1xf32>, tensor<1x2x1xf32>, tensor<1x2xi8>, !image
}

{-# dialect_resources: {builtin: {two: "0x0400000000000040"}} #-}
