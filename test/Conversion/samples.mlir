// The status page is made by lowering samples. These are of the operators that take no plain one, and that no other
// test has in a form that lowers.

// RUN: onnx-ir-opt %s --onnx-to-linalg | FileCheck %s --implicit-check-not=onnx_ir.
// RUN: onnx-ir-opt %s --onnx-to-tosa | FileCheck %s --implicit-check-not=onnx_ir.

!any = !onnx_ir.unknown
!image = tensor<1x4x4x4xf32>
!channels = tensor<4xf32>
!tokens = tensor<1x3x16xf32>

// CHECK: @norms
func.func @norms(%x: !image, %c: !channels) -> (!any, !any, !any) {
  %0 = onnx_ir.BatchNormalization %x, %c, %c, %c, %c : (!image, !channels, !channels, !channels, !channels) -> !any
  %1 = onnx_ir.GroupNormalization %x, %c, %c num_groups = 2 : (!image, !channels, !channels) -> !any
  %2 = onnx_ir.InstanceNormalization %x, %c, %c : (!image, !channels, !channels) -> !any
  onnx_ir.yield %0, %1, %2 : !any, !any, !any
}

// CHECK: @movement
func.func @movement(%x: tensor<2x3xf32>, %lengths: tensor<3xi64>, %values: tensor<2xf32>)
    -> (!any, !any, !any, !any, !any, !any, !any) {
  %0 = onnx_ir.CenterCropPad %x shape = [4, 2] : (tensor<2x3xf32>) -> !any
  %1 = onnx_ir.CumProd %x axis = 1 : (tensor<2x3xf32>) -> !any
  %2 = onnx_ir.Expand %x shape = [2, 2, 3] : (tensor<2x3xf32>) -> !any
  %3 = onnx_ir.OneHot %lengths, %values depth = 4 : (tensor<3xi64>, tensor<2xf32>) -> !any
  %4 = onnx_ir.ReverseSequence %x, %lengths : (tensor<2x3xf32>, tensor<3xi64>) -> !any
  %5 = onnx_ir.Tile %x repeats = [2, 1] : (tensor<2x3xf32>) -> !any
  %zero = onnx_ir.Constant dense<0> : tensor<i64>
  %one = onnx_ir.Constant dense<1> : tensor<i64>
  %length = onnx_ir.Constant dense<1000> : tensor<i64>
  %6 = onnx_ir.Range start = %zero limit = %length delta = %one : (tensor<i64>, tensor<i64>, tensor<i64>) -> !any
  onnx_ir.yield %0, %1, %2, %3, %4, %5, %6 : !any, !any, !any, !any, !any, !any, !any
}

// CHECK: @losses
func.func @losses(%x: tensor<2x3xf32>, %labels: tensor<2xi64>) -> (!any, !any) {
  %0 = onnx_ir.NegativeLogLikelihoodLoss %x, %labels : (tensor<2x3xf32>, tensor<2xi64>) -> !any
  %1 = onnx_ir.SoftmaxCrossEntropyLoss %x, %labels : (tensor<2x3xf32>, tensor<2xi64>) -> !any
  onnx_ir.yield %0, %1 : !any, !any
}

// CHECK: @ort_attention
func.func @ort_attention(%x: !tokens, %w: tensor<16x48xf32>, %lengths: tensor<1xi32>,
                         %positions: tensor<1x3xi64>, %cache: tensor<8x4xf32>) -> (!any, !any, !any, !any) {
  %0 = onnx_ir.ort.Attention %x, %w num_heads = 2 : (!tokens, tensor<16x48xf32>) -> !any
  %1 = onnx_ir.ort.MultiHeadAttention %x, %x, %x num_heads = 2 : (!tokens, !tokens, !tokens) -> !any
  %2:3 = onnx_ir.ort.GroupQueryAttention %x, %x, %x, none, none, %lengths total_sequence_length = 3 num_heads = 2 kv_num_heads = 2
      : (!tokens, !tokens, !tokens, tensor<1xi32>) -> (!any, !any, !any)
  %3 = onnx_ir.ort.RotaryEmbedding %x, %positions, %cache, %cache
      : (!tokens, tensor<1x3xi64>, tensor<8x4xf32>, tensor<8x4xf32>) -> !any
  onnx_ir.yield %0, %1, %2#0, %3 : !any, !any, !any, !any
}

// CHECK: @ort_layers
func.func @ort_layers(%ids: tensor<1x3xi32>, %table: tensor<8x4xf32>, %c: !channels, %x: !tokens,
                      %packed: tensor<32xui8>) -> (!any, !any) {
  %0 = onnx_ir.ort.EmbedLayerNormalization %ids, none, %table, %table, none, %c, %c
      : (tensor<1x3xi32>, tensor<8x4xf32>, tensor<8x4xf32>, !channels, !channels) -> !any
  %1 = onnx_ir.ort.MatMulBnb4 %x, %packed, %c K = 16 N = 4 block_size = 16 quant_type = NF4
      : (!tokens, tensor<32xui8>, !channels) -> !any
  onnx_ir.yield %0, %1 : !any, !any
}

!q = tensor<1x4x4x4xui8>
!s = tensor<f32>
!z = tensor<ui8>

// CHECK: @ort_quantized
func.func @ort_quantized(%x: !q, %s: !s, %z: !z, %c: tensor<4xi1>) -> (!any, !any, !any, !any, !any) {
  %0 = onnx_ir.ort.QLinearAveragePool %x, %s, %z, %s, %z kernel_shape = [2, 2] : (!q, !s, !z, !s, !z) -> !any
  %1 = onnx_ir.ort.QLinearLeakyRelu %x, %s, %z, %s, %z : (!q, !s, !z, !s, !z) -> !any
  %2 = onnx_ir.ort.QLinearMul %x, %s, %z, %x, %s, %z, %s, %z : (!q, !s, !z, !q, !s, !z, !s, !z) -> !any
  %3 = onnx_ir.ort.QLinearSigmoid %x, %s, %z, %s, %z : (!q, !s, !z, !s, !z) -> !any
  %4 = onnx_ir.ort.QLinearWhere %c, %x, %s, %z, %x, %s, %z, %s, %z
      : (tensor<4xi1>, !q, !s, !z, !q, !s, !z, !s, !z) -> !any
  onnx_ir.yield %0, %1, %2, %3, %4 : !any, !any, !any, !any, !any
}

// CHECK: @channels_last
func.func @channels_last(%x: !image) -> (!any, !any) {
  %0 = onnx_ir.nhwc.AveragePool %x kernel_shape = [2, 2] : (!image) -> !any
  %1 = onnx_ir.nhwc.MaxPool %x kernel_shape = [2, 2] : (!image) -> !any
  onnx_ir.yield %0, %1 : !any, !any
}

// CHECK: @classical
func.func @classical(%x: tensor<3x2xf32>) -> (!any, !any, !any) {
  %0 = onnx_ir.SVMRegressor %x coefficients = [1.0, 2.0] rho = [0.5] : (tensor<3x2xf32>) -> !any
  %1:2 = onnx_ir.SVMClassifier %x classlabels_ints = [0, 1] coefficients = [1.0, 2.0, 3.0, 4.0] rho = [0.5]
      : (tensor<3x2xf32>) -> (!any, !any)
  %2:2 = onnx_ir.TreeEnsembleClassifier %x classlabels_int64s = [0, 1] nodes_treeids = [0, 0, 0] nodes_nodeids = [0, 1, 2]
      nodes_featureids = [1, 0, 0] nodes_modes = [BRANCH_LEQ, LEAF, LEAF] nodes_values = [0.5, 0.0, 0.0]
      nodes_truenodeids = [1, 0, 0] nodes_falsenodeids = [2, 0, 0]
      class_treeids = [0, 0] class_nodeids = [1, 2] class_ids = [0, 1] class_weights = [1.0, 1.0]
      : (tensor<3x2xf32>) -> (!any, !any)
  onnx_ir.yield %0, %1#1, %2#1 : !any, !any, !any
}
