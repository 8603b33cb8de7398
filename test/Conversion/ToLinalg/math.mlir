// RUN: onnx-ir-opt %s --onnx-to-linalg | mlir-opt --cse --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @functions
// CHECK:       math.log %
// CHECK:       math.roundeven
// CHECK:       math.erf
func.func @functions(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = onnx_ir.Log1p %x : (tensor<?xf32>) -> tensor<?xf32>
  %1 = onnx_ir.Round %0 : (tensor<?xf32>) -> tensor<?xf32>
  %2 = onnx_ir.Erf %1 : (tensor<?xf32>) -> tensor<?xf32>
  onnx_ir.yield %2 : tensor<?xf32>
}

// CHECK-LABEL: @magnitude(
// CHECK:       linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]}
// CHECK:       ^bb0(%[[X:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  %[[Y:.+]] = math.absf %[[X]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @magnitude(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Abs %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @integer_magnitude(
// CHECK:       ^bb0(%[[X:.+]]: i32, %{{.+}}: i32)
// CHECK:       %[[MINUS:.+]] = arith.subi %c0_i32, %[[X]]
// CHECK-NEXT:  arith.maxsi %[[X]], %[[MINUS]]
func.func @integer_magnitude(%x: tensor<4xi32>) -> tensor<4xi32> {
  %0 = onnx_ir.Abs %x : (tensor<4xi32>) -> tensor<4xi32>
  onnx_ir.yield %0 : tensor<4xi32>
}

// CHECK-LABEL: @negation(
// CHECK:       ^bb0(%[[X:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  %[[Y:.+]] = arith.negf %[[X]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @negation(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Neg %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @exponential(
// CHECK:       ^bb0(%[[X:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  %[[Y:.+]] = math.exp %[[X]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @exponential(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Exp %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @logarithm(
// CHECK:       ^bb0(%[[X:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  %[[Y:.+]] = math.log %[[X]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @logarithm(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Log %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @root(
// CHECK:       ^bb0(%[[X:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  %[[Y:.+]] = math.sqrt %[[X]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @root(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Sqrt %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @floor(
// CHECK:       ^bb0(%[[X:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  %[[Y:.+]] = math.floor %[[X]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @floor(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Floor %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @hyperbolic_tangent(
// CHECK:       ^bb0(%[[X:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  %[[Y:.+]] = math.tanh %[[X]]
// CHECK-NEXT:  linalg.yield %[[Y]]
func.func @hyperbolic_tangent(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Tanh %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @sigmoid(
// CHECK:       ^bb0(%[[X:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  %[[MINUS:.+]] = arith.negf %[[X]]
// CHECK-NEXT:  %[[POWER:.+]] = math.exp %[[MINUS]]
// CHECK-NEXT:  %[[ONE:.+]] = arith.constant 1.0
// CHECK-NEXT:  %[[SUM:.+]] = arith.addf %[[POWER]], %[[ONE]]
// CHECK-NEXT:  arith.divf %[[ONE]], %[[SUM]]
func.func @sigmoid(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Sigmoid %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// A large angle loses its whole turns first, and the sign comes last.
// CHECK-LABEL: @sine(
// CHECK:       ^bb0(%[[X:.+]]: f32, %{{.+}}: f32)
// CHECK-NEXT:  %[[SIZE:.+]] = math.absf %[[X]]
// CHECK-NEXT:  arith.bitcast %[[SIZE]] : f32 to i32
// CHECK:       arith.muli {{.*}} : i64
// CHECK:       %[[REDUCED:.+]] = arith.mulf
// CHECK:       arith.select %{{.+}}, %[[REDUCED]], %[[SIZE]]
// CHECK:       %[[SINE:.+]] = math.sin
// CHECK-NEXT:  %[[SIGN:.+]] = math.copysign %{{.+}}, %[[X]]
// CHECK-NEXT:  arith.mulf %[[SINE]], %[[SIGN]]
func.func @sine(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Sin %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}

// CHECK-LABEL: @cosine_of_doubles(
// CHECK:       cf.assert {{.*}}the model computes in float64
// CHECK:       ^bb0(%[[X:.+]]: f64, %{{.+}}: f64)
// CHECK-NEXT:  %[[SIZE:.+]] = math.absf %[[X]]
// CHECK-NEXT:  math.cos %[[SIZE]]
func.func @cosine_of_doubles(%x: tensor<4xf64>) -> tensor<4xf64> {
  %0 = onnx_ir.Cos %x : (tensor<4xf64>) -> tensor<4xf64>
  onnx_ir.yield %0 : tensor<4xf64>
}

// Between tan(pi / 8) and 0.7, the angle is measured from the diagonal.
// CHECK-LABEL: @arc_tangent(
// CHECK:       ^bb0(%[[X:.+]]: f32, %{{.+}}: f32)
// CHECK:       %[[IS_TURNED:.+]] = arith.andi
// CHECK:       %[[TURNED:.+]] = arith.divf
// CHECK-NEXT:  %[[TANGENT:.+]] = arith.select %[[IS_TURNED]], %[[TURNED]], %[[X]]
// CHECK-NEXT:  %[[ANGLE:.+]] = math.atan %[[TANGENT]]
// CHECK-NEXT:  %[[QUARTER_PI:.+]] = arith.constant 0.785398
// CHECK-NEXT:  %[[SUM:.+]] = arith.addf %[[ANGLE]], %[[QUARTER_PI]]
// CHECK-NEXT:  %[[SIGNED:.+]] = math.copysign %[[SUM]], %[[X]]
// CHECK-NEXT:  arith.select %[[IS_TURNED]], %[[SIGNED]], %[[ANGLE]]
func.func @arc_tangent(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = onnx_ir.Atan %x : (tensor<4xf32>) -> tensor<4xf32>
  onnx_ir.yield %0 : tensor<4xf32>
}
