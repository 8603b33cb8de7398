// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s
// RUN: onnx-ir-opt %s --onnx-lift-constants | FileCheck %s --check-prefix=LIFT
// RUN: onnx-ir-opt %s --onnx-lift-constants --onnx-lift-constants | FileCheck %s --check-prefix=LIFT

// CHECK-LABEL: @rnn(
// LIFT-LABEL: @rnn(
func.func @rnn(%x: tensor<?x?x3xf32, #onnx_ir.dims<t, n>>, %w: tensor<1x5x3xf32>, %r: tensor<1x5x5xf32>) {
  // CHECK: onnx_ir.RNN {{.*}} -> (tensor<?x1x?x5xf32, #onnx_ir.dims<t, n>>, tensor<1x?x5xf32, #onnx_ir.dims<n>>)
  // LIFT: onnx_ir.RNN {{.*}} hidden_size = 5 activations = [Tanh] :
  %a:2 = onnx_ir.RNN %x, %w, %r : (tensor<?x?x3xf32, #onnx_ir.dims<t, n>>, tensor<1x5x3xf32>, tensor<1x5x5xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  // CHECK: onnx_ir.RNN {{.*}} -> (none, tensor<1x?x5xf32, #onnx_ir.dims<n>>)
  // LIFT: onnx_ir.RNN {{.*}} hidden_size = 5 activations = [Relu] :
  %b = onnx_ir.RNN %x, %w, %r activations = [Relu, Tanh] : (tensor<?x?x3xf32, #onnx_ir.dims<t, n>>, tensor<1x5x3xf32>, tensor<1x5x5xf32>) -> (none, !onnx_ir.unknown)
  onnx_ir.yield
}

// CHECK-LABEL: @gru(
// LIFT-LABEL: @gru(
func.func @gru(%x: tensor<?x?x3xf32, #onnx_ir.dims<n, t>>, %w: tensor<2x15x3xf32>, %r: tensor<2x15x5xf32>, %b: tensor<2x30xf32>) {
  // CHECK: onnx_ir.GRU {{.*}} -> (tensor<?x?x2x5xf32, #onnx_ir.dims<n, t>>, tensor<?x2x5xf32, #onnx_ir.dims<n>>)
  // LIFT: onnx_ir.GRU {{.*}} activations = [Sigmoid, Tanh, Sigmoid, Tanh] layout = true :
  %a:2 = onnx_ir.GRU %x, %w, %r, %b direction = bidirectional layout = true : (tensor<?x?x3xf32, #onnx_ir.dims<n, t>>, tensor<2x15x3xf32>, tensor<2x15x5xf32>, tensor<2x30xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}

// CHECK-LABEL: @lstm(
// LIFT-LABEL: @lstm(
func.func @lstm(%x: tensor<?x?x3xf32, #onnx_ir.dims<t, n>>, %any: tensor<*xf32>, %c: tensor<1x7x5xf32>, %p: tensor<1x15xf32>) {
  // CHECK: onnx_ir.LSTM {{.*}} -> (tensor<?x1x7x5xf32, #onnx_ir.dims<t>>, tensor<1x7x5xf32>, tensor<1x7x5xf32>)
  // LIFT: onnx_ir.LSTM {{.*}} hidden_size = 5 activations = [Sigmoid, Tanh, Tanh] :
  %a:3 = onnx_ir.LSTM %x, %any, %any, none, none, none, %c, %p hidden_size = 5 : (tensor<?x?x3xf32, #onnx_ir.dims<t, n>>, tensor<*xf32>, tensor<*xf32>, tensor<1x7x5xf32>, tensor<1x15xf32>) -> (!onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown)
  onnx_ir.yield
}
