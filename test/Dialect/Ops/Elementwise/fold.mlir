// RUN: onnx-ir-opt %s --onnx-pipeline | FileCheck %s

// The cases that fold_like_reference.py cannot take from onnx.reference.

!any = !onnx_ir.unknown

// Runtimes trap or disagree on these, so the ops stay.

// CHECK-LABEL: @division_by_zero
// CHECK: onnx_ir.Div
func.func @division_by_zero() -> !any {
  %a = onnx_ir.Constant dense<[1, 2]> : tensor<2xi32>
  %b = onnx_ir.Constant dense<[1, 0]> : tensor<2xi32>
  %0 = onnx_ir.Div %a, %b : (tensor<2xi32>, tensor<2xi32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @division_that_overflows
// CHECK: onnx_ir.Div
func.func @division_that_overflows() -> !any {
  %a = onnx_ir.Constant dense<-2147483648> : tensor<i32>
  %b = onnx_ir.Constant dense<-1> : tensor<i32>
  %0 = onnx_ir.Div %a, %b : (tensor<i32>, tensor<i32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @remainder_by_zero
// CHECK: onnx_ir.Mod
func.func @remainder_by_zero() -> !any {
  %a = onnx_ir.Constant dense<1> : tensor<ui64>
  %b = onnx_ir.Constant dense<0> : tensor<ui64>
  %0 = onnx_ir.Mod %a, %b : (tensor<ui64>, tensor<ui64>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @power_that_overflows
// CHECK: onnx_ir.Pow
func.func @power_that_overflows() -> !any {
  %a = onnx_ir.Constant dense<2> : tensor<i32>
  %b = onnx_ir.Constant dense<31> : tensor<i32>
  %0 = onnx_ir.Pow %a, %b : (tensor<i32>, tensor<i32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @float_out_of_range
// CHECK: onnx_ir.Cast
func.func @float_out_of_range() -> !any {
  %a = onnx_ir.Constant dense<[1.0, 128.0]> : tensor<2xf32>
  %0 = onnx_ir.Cast %a to = i8 : (tensor<2xf32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @float_just_below_range
// CHECK: onnx_ir.Cast
func.func @float_just_below_range() -> !any {
  %a = onnx_ir.Constant dense<-129.0> : tensor<f32>
  %0 = onnx_ir.Cast %a to = i8 : (tensor<f32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @nan_to_integer
// CHECK: onnx_ir.Cast
func.func @nan_to_integer() -> !any {
  %a = onnx_ir.Constant dense<0x7FC00000> : tensor<f32>
  %0 = onnx_ir.Cast %a to = i64 : (tensor<f32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @fraction_to_four_bits
// CHECK: onnx_ir.Cast
func.func @fraction_to_four_bits() -> !any {
  %a = onnx_ir.Constant dense<0.75> : tensor<f32>
  %0 = onnx_ir.Cast %a to = i4 : (tensor<f32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @negative_exponent_only
// CHECK: onnx_ir.Cast
func.func @negative_exponent_only() -> !any {
  %a = onnx_ir.Constant dense<-2.0> : tensor<f32>
  %0 = onnx_ir.Cast %a to = f8E8M0FNU : (tensor<f32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @float_to_string
// CHECK: onnx_ir.Cast
func.func @float_to_string() -> !any {
  %a = onnx_ir.Constant dense<1.5> : tensor<f32>
  %0 = onnx_ir.Cast %a to = !onnx_ir.string : (tensor<f32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @fraction_to_integer
// CHECK: onnx_ir.Cast
func.func @fraction_to_integer() -> !any {
  %a = onnx_ir.Constant dense<"2.718"> : tensor<!onnx_ir.string>
  %0 = onnx_ir.Cast %a to = i32 : (tensor<!onnx_ir.string>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @words_to_float
// CHECK: onnx_ir.Cast
func.func @words_to_float() -> !any {
  %a = onnx_ir.Constant dense<"1 apple"> : tensor<!onnx_ir.string>
  %0 = onnx_ir.Cast %a to = f32 : (tensor<!onnx_ir.string>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @no_boolean
// CHECK: onnx_ir.BitCast
func.func @no_boolean() -> !any {
  %a = onnx_ir.Constant dense<2> : tensor<ui8>
  %0 = onnx_ir.BitCast %a to = i1 : (tensor<ui8>) -> !any
  onnx_ir.yield %0 : !any
}

// These fold.

// CHECK-LABEL: @remainder_of_lowest
// CHECK-NEXT: onnx_ir.Constant dense<0> : tensor<i64>
// CHECK-NEXT: onnx_ir.yield
func.func @remainder_of_lowest() -> !any {
  %a = onnx_ir.Constant dense<-9223372036854775808> : tensor<i64>
  %b = onnx_ir.Constant dense<-1> : tensor<i64>
  %0 = onnx_ir.Mod %a, %b : (tensor<i64>, tensor<i64>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @floats_at_the_ends_of_ranges
// CHECK-NEXT: onnx_ir.Constant dense<[-128, 127]> : tensor<2xi8>
// CHECK-NEXT: onnx_ir.Constant dense<-9223372036854775808> : tensor<i64>
// CHECK-NEXT: onnx_ir.Constant dense<[0, 9223372036854775808]> : tensor<2xui64>
// CHECK-NEXT: onnx_ir.yield
func.func @floats_at_the_ends_of_ranges() -> (!any, !any, !any) {
  %a = onnx_ir.Constant dense<[-128.75, 127.75]> : tensor<2xf32>
  %0 = onnx_ir.Cast %a to = i8 : (tensor<2xf32>) -> !any
  %b = onnx_ir.Constant dense<-9223372036854775808.0> : tensor<f64>
  %1 = onnx_ir.Cast %b to = i64 : (tensor<f64>) -> !any
  %c = onnx_ir.Constant dense<[-0.75, 9223372036854775808.0]> : tensor<2xf64>
  %2 = onnx_ir.Cast %c to = ui64 : (tensor<2xf64>) -> !any
  onnx_ir.yield %0, %1, %2 : !any, !any, !any
}

// CHECK-LABEL: @wide_power
// CHECK-NEXT: onnx_ir.Constant dense<4052555153018976267> : tensor<i64>
// CHECK-NEXT: onnx_ir.yield
func.func @wide_power() -> !any {
  %a = onnx_ir.Constant dense<3> : tensor<i64>
  %b = onnx_ir.Constant dense<39> : tensor<ui8>
  %0 = onnx_ir.Pow %a, %b : (tensor<i64>, tensor<ui8>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @root_of_integer
// CHECK-NEXT: onnx_ir.Constant dense<3> : tensor<i32>
// CHECK-NEXT: onnx_ir.yield
func.func @root_of_integer() -> !any {
  %a = onnx_ir.Constant dense<10> : tensor<i32>
  %b = onnx_ir.Constant dense<0.5> : tensor<f32>
  %0 = onnx_ir.Pow %a, %b : (tensor<i32>, tensor<f32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @splat
// CHECK-NEXT: onnx_ir.Constant dense<-128> : tensor<1000000x1000000xi8>
// CHECK-NEXT: onnx_ir.yield
func.func @splat() -> !any {
  %a = onnx_ir.Constant dense<1> : tensor<1000000x1xi8>
  %b = onnx_ir.Constant dense<127> : tensor<1000000xi8>
  %0 = onnx_ir.Add %a, %b : (tensor<1000000x1xi8>, tensor<1000000xi8>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @empty
// CHECK-NEXT: onnx_ir.Constant dense<> : tensor<0x2xi8>
// CHECK-NEXT: onnx_ir.yield
func.func @empty() -> !any {
  %a = onnx_ir.Constant dense<> : tensor<0x2xi8>
  %b = onnx_ir.Constant dense<[1, 2]> : tensor<2xi8>
  %0 = onnx_ir.Mul %a, %b : (tensor<0x2xi8>, tensor<2xi8>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @four_bits_wrap
// CHECK-NEXT: onnx_ir.Constant dense<[-3, -7]> : tensor<2xi4>
// CHECK-NEXT: onnx_ir.yield
func.func @four_bits_wrap() -> !any {
  %a = onnx_ir.Constant dense<[-3.0, 9.0]> : tensor<2xf32>
  %0 = onnx_ir.Cast %a to = i4 : (tensor<2xf32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @exponent_saturates
// CHECK-NEXT: onnx_ir.Constant dense<[5.877470e-39, 1.701410e+38]>
// CHECK-NEXT: onnx_ir.yield
func.func @exponent_saturates() -> !any {
  %a = onnx_ir.Constant dense<[0.0, 0x7F800000]> : tensor<2xf32>
  %0 = onnx_ir.Cast %a to = f8E8M0FNU : (tensor<2xf32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @integers_to_strings
// CHECK-NEXT: onnx_ir.Constant dense<["7", "18446744073709551615"]>
// CHECK-NEXT: onnx_ir.yield
func.func @integers_to_strings() -> !any {
  %a = onnx_ir.Constant dense<[7, 18446744073709551615]> : tensor<2xui64>
  %0 = onnx_ir.Cast %a to = !onnx_ir.string : (tensor<2xui64>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @strings_to_integers
// CHECK-NEXT: onnx_ir.Constant dense<[-7, 9007199254740993]>
// CHECK-NEXT: onnx_ir.yield
func.func @strings_to_integers() -> !any {
  %a = onnx_ir.Constant dense<["-7", "9007199254740993"]> : tensor<2x!onnx_ir.string>
  %0 = onnx_ir.Cast %a to = i64 : (tensor<2x!onnx_ir.string>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @strings_to_floats
// CHECK-NEXT: onnx_ir.Constant dense<[1.000000e+02, 0x7F800000, 0xFF800000, 0x7FC00000]>
// CHECK-NEXT: onnx_ir.yield
func.func @strings_to_floats() -> !any {
  %a = onnx_ir.Constant dense<["1E2", "+INF", "-inf", "NaN"]> : tensor<4x!onnx_ir.string>
  %0 = onnx_ir.Cast %a to = f32 : (tensor<4x!onnx_ir.string>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @bits
// CHECK-NEXT: onnx_ir.Constant dense<[1065353216, 3221225472]>
// CHECK-NEXT: onnx_ir.yield
func.func @bits() -> !any {
  %a = onnx_ir.Constant dense<[1.0, -2.0]> : tensor<2xf32>
  %0 = onnx_ir.BitCast %a to = ui32 : (tensor<2xf32>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @packed_bits
// CHECK-NEXT: onnx_ir.Constant dense<[15, 2, 8]>
// CHECK-NEXT: onnx_ir.yield
func.func @packed_bits() -> !any {
  %a = onnx_ir.Constant dense<[-1, 2, -8]> : tensor<3xi4>
  %0 = onnx_ir.BitCast %a to = ui4 : (tensor<3xi4>) -> !any
  onnx_ir.yield %0 : !any
}

// CHECK-LABEL: @like
// CHECK-NEXT: onnx_ir.Constant dense<[1, -2]> : tensor<2xi8>
// CHECK-NEXT: onnx_ir.yield
func.func @like() -> !any {
  %a = onnx_ir.Constant dense<[1.5, -2.5]> : tensor<2xf32>
  %b = onnx_ir.Constant dense<0> : tensor<i8>
  %0 = onnx_ir.CastLike %a, %b : (tensor<2xf32>, tensor<i8>) -> !any
  onnx_ir.yield %0 : !any
}
