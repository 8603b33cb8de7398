// The IR that the manual quotes. manual.test holds each quote against this file.
// REQUIRES: lowerings
// RUN: onnx-ir-opt %s --split-input-file -o /dev/null

func.func @main(%x: tensor<?x?x384xf32, #onnx_ir.dims<batch, seq>>, %cache: tensor<?x12x?x32xf32, #onnx_ir.dims<batch, past>>,
                %new: tensor<?x12x?x32xf32, #onnx_ir.dims<batch, seq>>) {
  %heads = onnx_ir.Reshape %x shape = [0, 0, 12, 32]
      : (tensor<?x?x384xf32, #onnx_ir.dims<batch, seq>>) -> tensor<?x?x12x32xf32, #onnx_ir.dims<batch, seq>>
  %keys = onnx_ir.Concat %cache, %new axis = 2
      : (tensor<?x12x?x32xf32, #onnx_ir.dims<batch, past>>, tensor<?x12x?x32xf32, #onnx_ir.dims<batch, seq>>) -> tensor<?x12x?x32xf32, #onnx_ir.dims<batch, past + seq>>
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<4xf32>) {
  %y = onnx_ir.call "local" "Scale"(%x) config {alpha = 2.0 : f32} : (tensor<4xf32>) -> tensor<4xf32> body {
  ^bb0(%input: tensor<4xf32>):
    %twice = onnx_ir.Add %input, %input : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    onnx_ir.yield %twice : tensor<4xf32>
  }
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x8xf32>, %bias: tensor<8xf32>) {
  %y = onnx_ir.ort.BiasGelu %x, %bias : (tensor<2x8xf32>, tensor<8xf32>) -> tensor<2x8xf32>
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<?x3xi8> {onnx.element_type = ui8, onnx.name = "x"})
    -> (tensor<?x3xf32> {onnx.element_type = f32, onnx.name = "y"}) {
  %y = arith.uitofp %x : tensor<?x3xi8> to tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// -----

func.func @main(%in: tensor<1x3x8x8x!quant.uniform<u8:f32, 0.02:128>>,
                %weights: tensor<2x3x1x1x!quant.uniform<i8:f32:0, {0.5,0.25}>>,
                %bias: tensor<2x!quant.uniform<i32:f32:0, {0.01,0.005}>>) {
  %x = quant.dcast %in : tensor<1x3x8x8x!quant.uniform<u8:f32, 0.02:128>> to tensor<1x3x8x8xf32>
  %w = quant.dcast %weights : tensor<2x3x1x1x!quant.uniform<i8:f32:0, {0.5,0.25}>> to tensor<2x3x1x1xf32>
  %b = quant.dcast %bias : tensor<2x!quant.uniform<i32:f32:0, {0.01,0.005}>> to tensor<2xf32>
  %y = onnx_ir.Conv %x, %w, %b : (tensor<1x3x8x8xf32>, tensor<2x3x1x1xf32>, tensor<2xf32>) -> tensor<1x2x8x8xf32>
  %z = onnx_ir.Clip %y min = 0.0 : f32 max = 6.0 : f32 : (tensor<1x2x8x8xf32>) -> tensor<1x2x8x8xf32>
  %out = quant.qcast %z : tensor<1x2x8x8xf32> to tensor<1x2x8x8x!quant.uniform<u8:f32, 0.03>>
  return
}
