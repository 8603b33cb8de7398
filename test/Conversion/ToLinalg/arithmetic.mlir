// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @equal_sizes_need_no_broadcast
// CHECK:       linalg.generic {{.*}} ins(%{{.*}}, %{{.*}} : tensor<?x3xf16>, tensor<?x1xf16>)
// CHECK-COUNT-2: arith.extf
// CHECK:       arith.addf {{.*}} : f32
// CHECK:       arith.truncf
// CHECK-NOT:   linalg.generic
func.func @equal_sizes_need_no_broadcast(%a: tensor<?x3xf16, #onnx_ir.dims<n>>,
    %b: tensor<?x1xf16, #onnx_ir.dims<n>>) -> tensor<?x3xf16> {
  %0 = onnx_ir.Add %a, %b : (tensor<?x3xf16, #onnx_ir.dims<n>>, tensor<?x1xf16, #onnx_ir.dims<n>>) -> tensor<?x3xf16>
  onnx_ir.yield %0 : tensor<?x3xf16>
}

// CHECK-LABEL: @only_unknown_divisors_are_checked
// CHECK:       cf.assert {{.*}} divided by zero
// CHECK:       arith.divui
// CHECK-NOT:   cf.assert
// CHECK:       arith.remui
func.func @only_unknown_divisors_are_checked(%a: tensor<3xui8>, %b: tensor<3xui8>) -> tensor<3xui8> {
  %ten = onnx_ir.Constant dense<10> : tensor<ui8>
  %0 = onnx_ir.Div %a, %b : (tensor<3xui8>, tensor<3xui8>) -> tensor<3xui8>
  %1 = onnx_ir.Mod %0, %ten : (tensor<3xui8>, tensor<ui8>) -> tensor<3xui8>
  onnx_ir.yield %1 : tensor<3xui8>
}

// CHECK-LABEL: @square
// CHECK:       arith.mulf %[[X:.*]], %[[X]]
// CHECK-NOT:   math.powf
func.func @square(%x: tensor<3xf32>) -> tensor<3xf32> {
  %two = onnx_ir.Constant dense<2.0> : tensor<f32>
  %0 = onnx_ir.Pow %x, %two : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  onnx_ir.yield %0 : tensor<3xf32>
}

// Broadcasts are indexing maps.
// CHECK-LABEL: @add(
// CHECK:       linalg.generic {{.*}} -> (d0, 0)>, {{.*}} -> (d1)>, {{.*}} -> (d0, d1)>], iterator_types = ["parallel", "parallel"]}
// CHECK-SAME:  ins(%arg0, %arg1 :
// CHECK:       ^bb0(%[[A:.+]]: i32, %[[B:.+]]: i32, %{{.+}}: i32)
// CHECK-NEXT:  %[[Y:.+]] = arith.addi %[[A]], %[[B]] : i32
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @add(%a: tensor<2x1xi32>, %b: tensor<3xi32>) -> tensor<2x3xi32> {
  %0 = onnx_ir.Add %a, %b : (tensor<2x1xi32>, tensor<3xi32>) -> tensor<2x3xi32>
  onnx_ir.yield %0 : tensor<2x3xi32>
}

// Either size may be 1, so each operand is read at a clamped index.
// CHECK-LABEL: @undecided_broadcast(
// CHECK:       %[[N:.+]] = tensor.dim %arg0
// CHECK:       %[[M:.+]] = tensor.dim %arg1
// CHECK:       %[[IS_ONE:.+]] = arith.cmpi eq, %[[N]], %c1
// CHECK:       cf.assert {{.*}}the sizes do not broadcast
// CHECK:       %[[SIZE:.+]] = arith.select %[[IS_ONE]], %[[M]], %[[N]]
// CHECK:       tensor.empty(%[[SIZE]])
// CHECK:       %[[I:.+]] = linalg.index 0
// CHECK-NEXT:  %[[LAST_A:.+]] = arith.subi %[[N]], %c1
// CHECK-NEXT:  %[[AT_A:.+]] = arith.minsi %[[I]], %[[LAST_A]]
// CHECK-NEXT:  %[[A:.+]] = tensor.extract %arg0[%[[AT_A]]]
// CHECK-NEXT:  %[[LAST_B:.+]] = arith.subi %[[M]], %c1
// CHECK-NEXT:  %[[AT_B:.+]] = arith.minsi %[[I]], %[[LAST_B]]
// CHECK-NEXT:  %[[B:.+]] = tensor.extract %arg1[%[[AT_B]]]
// CHECK-NEXT:  arith.subf %[[A]], %[[B]]
func.func @undecided_broadcast(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %0 = onnx_ir.Sub %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  onnx_ir.yield %0 : tensor<?xf32>
}

// CHECK-LABEL: @product(
// CHECK:       ^bb0(%[[A:.+]]: f32, %[[B:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  %[[Y:.+]] = arith.mulf %[[A]], %[[B]] : f32
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @product(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Mul %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// A NaN wins.
// CHECK-LABEL: @greatest(
// CHECK:       ^bb0(%[[A:.+]]: f32, %[[B:.+]]: f32, %[[C:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  %[[AB:.+]] = arith.maximumf %[[A]], %[[B]]
// CHECK-NEXT:  %[[Y:.+]] = arith.maximumf %[[AB]], %[[C]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @greatest(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Max %a, %b, %c : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @least(
// CHECK:       ^bb0(%[[A:.+]]: i8, %[[B:.+]]: i8, %{{.+}}: i8)
// CHECK-NEXT:  %[[Y:.+]] = arith.minui %[[A]], %[[B]] : i8
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @least(%a: tensor<4xui8>, %b: tensor<4xui8>) -> tensor<4xui8> {
  %0 = onnx_ir.Min %a, %b : (tensor<4xui8>, tensor<4xui8>) -> tensor<4xui8>
  onnx_ir.yield %0 : tensor<4xui8>
}

// The upper limit comes last, and so wins.
// CHECK-LABEL: @clip(
// CHECK:       %[[LOW:.+]] = tensor.extract %arg1[]
// CHECK:       %[[HIGH:.+]] = tensor.extract %arg2[]
// CHECK:       ^bb0(%[[X:.+]]: i32, %{{.+}}: i32)
// CHECK-NEXT:  %[[RAISED:.+]] = arith.maxsi %[[X]], %[[LOW]]
// CHECK-NEXT:  %[[Y:.+]] = arith.minsi %[[RAISED]], %[[HIGH]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @clip(%x: tensor<4xi32>, %low: tensor<i32>, %high: tensor<i32>) -> tensor<4xi32> {
  %0 = onnx_ir.Clip %x min = %low max = %high : (tensor<4xi32>, tensor<i32>, tensor<i32>) -> tensor<4xi32>
  onnx_ir.yield %0 : tensor<4xi32>
}

// CHECK-LABEL: @quotient(
// CHECK-NOT:   cf.assert
// CHECK:       ^bb0(%[[A:.+]]: f32, %[[B:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  %[[Y:.+]] = arith.divf %[[A]], %[[B]] : f32
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @quotient(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Div %a, %b : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// Neither 0 nor -1 reaches the division, where they could trap.
// CHECK-LABEL: @signed_quotient(
// CHECK:       cf.assert {{.*}}an integer is divided by zero
// CHECK:       ^bb0(%[[A:.+]]: i32, %[[B:.+]]: i32, %{{.+}}: i32)
// CHECK-NEXT:  %[[IS_ZERO:.+]] = arith.cmpi eq, %[[B]], %c0_i32
// CHECK:       %[[NEGATES:.+]] = arith.cmpi eq, %[[B]], %c-1_i32
// CHECK-NEXT:  %[[TRAPS:.+]] = arith.ori %[[IS_ZERO]], %[[NEGATES]]
// CHECK:       %[[SAFE:.+]] = arith.select %[[TRAPS]], %c1_i32, %[[B]]
// CHECK-NEXT:  %[[Q:.+]] = arith.divsi %[[A]], %[[SAFE]]
// CHECK-NEXT:  %[[MINUS_Q:.+]] = arith.subi %c0_i32, %[[Q]]
// CHECK-NEXT:  arith.select %[[NEGATES]], %[[MINUS_Q]], %[[Q]]
func.func @signed_quotient(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %0 = onnx_ir.Div %a, %b : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  onnx_ir.yield %0 : tensor<4xi32>
}

// It takes the divisor's sign.
// CHECK-LABEL: @remainder(
// CHECK:       ^bb0(%[[A:.+]]: i32, %[[B:.+]]: i32, %{{.+}}: i32)
// CHECK-NEXT:  %[[REST:.+]] = arith.remsi %[[A]], %[[B]]
// CHECK:       %[[IS_LEFT:.+]] = arith.cmpi ne, %[[REST]], %c0_i32
// CHECK:       %[[DIFFER:.+]] = arith.xori
// CHECK-NEXT:  %[[MOVES:.+]] = arith.andi %[[IS_LEFT]], %[[DIFFER]]
// CHECK-NEXT:  %[[MOVED:.+]] = arith.addi %[[REST]], %[[B]]
// CHECK-NEXT:  arith.select %[[MOVES]], %[[MOVED]], %[[REST]]
func.func @remainder(%a: tensor<4xi32>) -> tensor<4xi32> {
  %b = onnx_ir.Constant dense<5> : tensor<i32>
  %0 = onnx_ir.Mod %a, %b : (tensor<4xi32>, tensor<i32>) -> tensor<4xi32>
  onnx_ir.yield %0 : tensor<4xi32>
}

// CHECK-LABEL: @fmod(
// CHECK:       ^bb0(%[[A:.+]]: f32, %[[B:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  %[[Y:.+]] = arith.remf %[[A]], %[[B]] : f32
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @fmod(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Mod %a, %b fmod = true : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// The backend sees no negative base, which gives NaN here.
// CHECK-LABEL: @real_power(
// CHECK:       ^bb0(%[[X:.+]]: f32, %{{.+}}: f32, %{{.+}}: f32)
// CHECK-NEXT:  %[[SIZE:.+]] = math.absf %[[X]]
// CHECK-NEXT:  math.powf %[[SIZE]],
// CHECK:       arith.cmpf olt, %[[X]],
// CHECK:       %[[NAN:.+]] = arith.constant 0x7FC00000
// CHECK-NEXT:  arith.select %{{.+}}, %[[NAN]],
func.func @real_power(%a: tensor<4xf32>) -> tensor<4xf32> {
  %b = onnx_ir.Constant dense<1.5> : tensor<f32>
  %0 = onnx_ir.Pow %a, %b : (tensor<4xf32>, tensor<f32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// It squares and multiplies, for each bit of the exponent.
// CHECK-LABEL: @integer_power(
// CHECK:       cf.assert {{.*}}zero has no negative power
// CHECK:       ^bb0(%[[BASE:.+]]: i32, %[[EXPONENT:.+]]: i32, %{{.+}}: i32)
// CHECK:       scf.for {{.*}} = %c0 to %c32 {{.*}} iter_args(%[[PARTIAL:.+]] = %c1_i32, %[[SQUARE:.+]] = %[[BASE]])
// CHECK:       arith.shrsi %[[EXPONENT]],
// CHECK:       %[[MORE:.+]] = arith.muli %[[PARTIAL]], %[[SQUARE]]
// CHECK-NEXT:  %[[NEXT:.+]] = arith.select %{{.+}}, %[[MORE]], %[[PARTIAL]]
// CHECK-NEXT:  %[[FOURTH:.+]] = arith.muli %[[SQUARE]], %[[SQUARE]]
// CHECK-NEXT:  scf.yield %[[NEXT]], %[[FOURTH]]
func.func @integer_power(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %0 = onnx_ir.Pow %a, %b : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  onnx_ir.yield %0 : tensor<4xi32>
}
