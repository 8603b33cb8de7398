// RUN: onnx-ir-opt %s --onnx-decompose --split-input-file | FileCheck %s
// RUN: onnx-ir-opt %s --onnx-decompose=keep=HardSigmoid,Softmax --split-input-file | FileCheck %s --check-prefix=KEEP
// RUN: not onnx-ir-opt %s --onnx-decompose=keep=Softmix --split-input-file 2>&1 | FileCheck %s --check-prefix=TYPO

// TYPO: cannot keep 'Softmix', which is no operator

// What a rule builds is decomposed in turn. Narrow floats are computed in f32.
// CHECK-LABEL: @nested
// CHECK:       onnx_ir.Cast {{.*}} to = f32
// CHECK-NOT:   HardSigmoid
// CHECK:       onnx_ir.Clip
// CHECK:       onnx_ir.Mul
// CHECK:       onnx_ir.Cast {{.*}} -> tensor<?xf16, #onnx_ir.dims<n>>
// KEEP-LABEL:  @nested
// KEEP:        onnx_ir.HardSigmoid
// KEEP-NEXT:   onnx_ir.Mul
func.func @nested(%x: tensor<?xf16, #onnx_ir.dims<n>>) -> !onnx_ir.unknown {
  %y = onnx_ir.HardSwish %x : (tensor<?xf16, #onnx_ir.dims<n>>) -> !onnx_ir.unknown
  onnx_ir.yield %y : !onnx_ir.unknown
}

// -----

// Static sizes leave no arithmetic, and an omitted output leaves no op.
// KEEP-LABEL:  @attention
// KEEP-NOT:    onnx_ir.{{Shape|Range|Sqrt|Concat}}
// KEEP:        onnx_ir.MatMul
// KEEP-NOT:    onnx_ir.{{Shape|Range}}
// KEEP:        onnx_ir.Softmax
// KEEP-NEXT:   onnx_ir.MatMul
// KEEP-NEXT:   onnx_ir.yield
func.func @attention(%x: tensor<1x2x3x4xf32>) -> !onnx_ir.unknown {
  %y = onnx_ir.Attention %x, %x, %x is_causal = true
      : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> !onnx_ir.unknown
  onnx_ir.yield %y : !onnx_ir.unknown
}

// -----

// CHECK-LABEL: @draws
// CHECK-NEXT:  %[[DRAW:.*]] = onnx_ir.RandomUniformLike %[[P:[^ ]*]] seed = 3.0
// CHECK-NEXT:  onnx_ir.Less %[[DRAW]], %[[P]]
// CHECK-NEXT:  onnx_ir.Cast {{.*}} to = i32
func.func @draws(%p: tensor<4xf32>) -> !onnx_ir.unknown {
  %y = onnx_ir.Bernoulli %p dtype = i32 seed = 3.0 : (tensor<4xf32>) -> !onnx_ir.unknown
  onnx_ir.yield %y : !onnx_ir.unknown
}

// -----

// CHECK-LABEL: @map
// CHECK:       onnx_ir.SequenceLength
// CHECK:       onnx_ir.Loop
// CHECK-NEXT:    onnx_ir.SequenceAt
// CHECK-NEXT:    onnx_ir.Add
// CHECK-NEXT:    onnx_ir.SequenceInsert
func.func @map(%s: !onnx_ir.sequence<tensor<2xf32>>, %t: tensor<2xf32>) -> !onnx_ir.unknown {
  %y = onnx_ir.SequenceMap %s, %t : (!onnx_ir.sequence<tensor<2xf32>>, tensor<2xf32>) -> !onnx_ir.unknown
      body(%a: tensor<2xf32>, %b: tensor<2xf32>) {
    %sum = onnx_ir.Sum %a, %b : (tensor<2xf32>, tensor<2xf32>) -> !onnx_ir.unknown
    onnx_ir.yield %sum : !onnx_ir.unknown
  }
  onnx_ir.yield %y : !onnx_ir.unknown
}

// -----

// Without an element type, a rank or a rule for rounding, nothing changes.
// CHECK-LABEL: @unknown
// CHECK-NEXT:  onnx_ir.Gelu
// CHECK-NEXT:  onnx_ir.LayerNormalization
// CHECK-NEXT:  onnx_ir.Gemm
// CHECK-NEXT:  onnx_ir.yield
func.func @unknown(%u: !onnx_ir.unknown, %x: tensor<*xf32>, %i: tensor<2x2xi32>)
    -> (!onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown) {
  %a = onnx_ir.Gelu %u : (!onnx_ir.unknown) -> !onnx_ir.unknown
  %b = onnx_ir.LayerNormalization %x, %x axis = 1 : (tensor<*xf32>, tensor<*xf32>) -> !onnx_ir.unknown
  %c = onnx_ir.Gemm %i, %i alpha = 0.5 : (tensor<2x2xi32>, tensor<2x2xi32>) -> !onnx_ir.unknown
  onnx_ir.yield %a, %b, %c : !onnx_ir.unknown, !onnx_ir.unknown, !onnx_ir.unknown
}

// -----

// No exponential overflows, and infinities give no NaN.
// CHECK-LABEL: @extremes
// CHECK-DAG:   dense<[0.000000e+00, 2.000000e+02]>
// CHECK-DAG:   dense<[0xFF800000, 1.000000e+03, 0x7F800000]>
func.func @extremes() -> (!onnx_ir.unknown, !onnx_ir.unknown) {
  %x = onnx_ir.Constant dense<[-200.0, 200.0]> : tensor<2xf32>
  %a = onnx_ir.Softplus %x : (tensor<2xf32>) -> !onnx_ir.unknown
  %rows = onnx_ir.Constant dense<[[0xFF800000, 0xFF800000], [1000.0, 0.0], [0x7F800000, 0.0]]> : tensor<3x2xf32>
  %b = onnx_ir.ReduceLogSumExp %rows axes = [1] keepdims = false : (tensor<3x2xf32>) -> !onnx_ir.unknown
  onnx_ir.yield %a, %b : !onnx_ir.unknown, !onnx_ir.unknown
}
