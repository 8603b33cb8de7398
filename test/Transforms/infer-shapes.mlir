// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-infer-shapes | FileCheck %s
// RUN: onnx-ir-opt %s --split-input-file --verify-diagnostics --onnx-infer-shapes | onnx-ir-opt --split-input-file --onnx-infer-shapes | FileCheck %s

// Unnamed axes get names, and a data-dependent size a symbol that a rerun keeps.
// CHECK-LABEL: @symbols
// CHECK-SAME: tensor<?x?xf32, #onnx_ir.dims<u0, pixels_1>>
// CHECK-SAME: -> tensor<2x?xi64, #onnx_ir.dims<u1>>
func.func @symbols(%x: tensor<?x?xf32, #onnx_ir.dims<u0, ?>> {onnx_ir.name = "pixels"}) -> !onnx_ir.unknown {
  %found = onnx_ir.NonZero %x : (tensor<?x?xf32, #onnx_ir.dims<u0, ?>>) -> !onnx_ir.unknown
  onnx_ir.yield %found : !onnx_ir.unknown
}

// -----

!a = tensor<2x?xf32, #onnx_ir.dims<a>>
!b = tensor<?x2xf32, #onnx_ir.dims<b>>

// What an op teaches reaches the ops before it, and is recorded.
// CHECK-LABEL: @teaching
// CHECK: onnx_ir.Neg {{.*}} -> tensor<?x2xf32, #onnx_ir.dims<a>>
// CHECK: onnx_ir.yield {{.*}} where #onnx_ir.relations<a == b>
func.func @teaching(%x: !a, %y: !b) -> !onnx_ir.unknown {
  %n = onnx_ir.Neg %y : (!b) -> !onnx_ir.unknown
  %p = onnx_ir.MatMul %x, %n : (!a, !onnx_ir.unknown) -> !onnx_ir.unknown
  onnx_ir.yield %p : !onnx_ir.unknown
}

// -----

// A declared type is no claim, and is a warning where it is wrong. A rank that no rule gives is kept aside.
// CHECK-LABEL: @declared
// CHECK-SAME: onnx_ir.unproven_types = {open = tensor<?x?xf32{{.*}}>}
// CHECK-NOT: declared_types
// CHECK: onnx_ir.Neg {{.*}} -> tensor<2xf32>
// CHECK: onnx_ir.Reshape {{.*}} -> tensor<*xf32>
func.func @declared(%x: tensor<2xf32>, %shape: tensor<?xi64>) attributes {
    onnx_ir.declared_types = {stale = tensor<3xf32>, open = tensor<1x2xf32>}} {
  // expected-warning @unknown {{Neg 'negate': the model declares 'stale' as tensor<3xf32>, but it is tensor<2xf32>}}
  %stale = onnx_ir.Neg %x : (tensor<2xf32>) -> !onnx_ir.unknown loc("negate"("stale"))
  %open = onnx_ir.Reshape %x shape = %shape : (tensor<2xf32>, tensor<?xi64>) -> !onnx_ir.unknown loc(""("open"))
  onnx_ir.yield
}

// -----

// CHECK-LABEL: @unlisted_element_type
// CHECK: onnx_ir.Sum {{.*}} -> tensor<2xi64>
func.func @unlisted_element_type(%x: tensor<2xi64>) {
  // expected-warning @+1 {{Sum: ONNX does not list i64 for 'data_0'}}
  %sum = onnx_ir.Sum %x, %x : (tensor<2xi64>, tensor<2xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @element_types_differ(%x: tensor<2xf32>, %y: tensor<2xi64>) {
  // expected-error @+1 {{Mul: the element types must agree, but operand 0 (2) holds f32 and operand 1 (2) holds i64}}
  %p = onnx_ir.Mul %x, %y : (tensor<2xf32>, tensor<2xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

func.func @no_tensor(%x: !onnx_ir.sequence<tensor<2xf32>>) {
  // expected-error @+1 {{Relu: 'X' cannot be !onnx_ir.sequence<tensor<2xf32>>}}
  %y = onnx_ir.Relu %x : (!onnx_ir.sequence<tensor<2xf32>>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

!seq = tensor<?xf32, #onnx_ir.dims<seq>>
!rows = tensor<?xf32, #onnx_ir.dims<min(seq, 512)>>
!other = tensor<?xf32, #onnx_ir.dims<other>>

// Sizes that are 1 only together must be equal to broadcast. Others need not be.
// CHECK-LABEL: @broadcasting
// CHECK: onnx_ir.Add {{.*}} -> tensor<?xf32, #onnx_ir.dims<seq>>
// CHECK: onnx_ir.Mul {{.*}} -> tensor<?xf32, #onnx_ir.dims<broadcast(other, seq)>>
// CHECK: where #onnx_ir.relations<seq le 512>
func.func @broadcasting(%x: !seq, %table: !rows, %y: !other) {
  %sum = onnx_ir.Add %x, %table : (!seq, !rows) -> !onnx_ir.unknown
  %product = onnx_ir.Mul %x, %y : (!seq, !other) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

!n = tensor<?xf32, #onnx_ir.dims<n>>

// A size is never negative, which here puts a bound past a table's end.
// CHECK-LABEL: @least_sizes
// CHECK: onnx_ir.Pad {{.*}} -> tensor<?xf32, #onnx_ir.dims<n - 3>>
// CHECK: onnx_ir.NonZero {{.*}} -> tensor<1x2xi64>
// CHECK: where #onnx_ir.relations<3 le n>
func.func @least_sizes(%x: !n) {
  %cropped = onnx_ir.Pad %x pads = [-1, -2] : (!n) -> !onnx_ir.unknown
  %table = onnx_ir.Constant dense<[1.0, 0.0, 2.0]> : tensor<3xf32>
  %n = onnx_ir.Shape %x : (!n) -> !onnx_ir.unknown
  %head = onnx_ir.Slice %table starts = [0] ends = %n : (tensor<3xf32>, !onnx_ir.unknown) -> !onnx_ir.unknown
  %found = onnx_ir.NonZero %head : (!onnx_ir.unknown) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

!u = !onnx_ir.unknown
!ids = tensor<2x?xi64, #onnx_ir.dims<n>>

// The Reshape fixes a size that the input's type leaves open.
// CHECK-LABEL: @learned_sizes_of_integers
// CHECK: onnx_ir.Pad {{.*}} -> tensor<2x4xi64>
// CHECK: onnx_ir.Add {{.*}} -> tensor<2x2xi64>
// CHECK: onnx_ir.ScatterElements {{.*}} -> tensor<2x2xi64>
// CHECK: onnx_ir.ConstantOfShape {{.*}} -> tensor<?x?x?x?xf32,
func.func @learned_sizes_of_integers(%x: !ids, %y: tensor<?xf32>, %v: tensor<1x1xi64>, %list: tensor<?xi64, #onnx_ir.dims<2 * n>>) {
  %flat = onnx_ir.Reshape %x shape = [4] : (!ids) -> !u
  %padded = onnx_ir.Pad %x pads = [0, 1, 0, 1] : (!ids) -> !u
  %size = onnx_ir.Shape %y : (tensor<?xf32>) -> !u
  %sum = onnx_ir.Add %x, %size : (!ids, !u) -> !u
  %one = onnx_ir.Constant dense<1> : tensor<1x1xi64>
  %set = onnx_ir.ScatterElements %x, %one, %v : (!ids, tensor<1x1xi64>, tensor<1x1xi64>) -> !u
  %zeros = onnx_ir.ConstantOfShape input = %list : (tensor<?xi64, #onnx_ir.dims<2 * n>>) -> !u
  onnx_ir.yield
}

// -----

func.func @rank_of_a_constant() {
  %ones = onnx_ir.Constant dense<1> : tensor<300xi64>
  // expected-error @+1 {{the result would have rank 300, but the limit is 256}}
  %y = onnx_ir.ConstantOfShape input = %ones : (tensor<300xi64>) -> !onnx_ir.unknown
  onnx_ir.yield
}

// -----

!a = tensor<?xf32, #onnx_ir.dims<a>>
!one = tensor<1xi64>
!u = !onnx_ir.unknown

// Ops that look alike differ by their config, their constants and their own symbols.
// CHECK-LABEL: @alike
// CHECK: onnx_ir.Unsqueeze {{.*}} -> tensor<1x?xf32, #onnx_ir.dims<a>>
// CHECK: onnx_ir.Unsqueeze {{.*}} -> tensor<?x1xf32, #onnx_ir.dims<a>>
// CHECK: onnx_ir.Unsqueeze {{.*}} -> tensor<1x?xf32, #onnx_ir.dims<a>>
// CHECK: onnx_ir.Unsqueeze {{.*}} -> tensor<?x1xf32, #onnx_ir.dims<a>>
// CHECK: onnx_ir.Reshape {{.*}} -> tensor<?x?xf32, #onnx_ir.dims<u0, u1>>
// CHECK: onnx_ir.Reshape {{.*}} -> tensor<?x?xf32, #onnx_ir.dims<u2, u3>>
func.func @alike(%x: !a, %s: tensor<2xi64>, %t: tensor<2xi64>) {
  %zero = onnx_ir.Constant dense<0> : !one
  %one = onnx_ir.Constant dense<1> : !one
  %0 = onnx_ir.Unsqueeze %x axes = [0] : (!a) -> !u
  %1 = onnx_ir.Unsqueeze %x axes = [1] : (!a) -> !u
  %2 = onnx_ir.Unsqueeze %x axes = %zero : (!a, !one) -> !u
  %3 = onnx_ir.Unsqueeze %x axes = %one : (!a, !one) -> !u
  %4 = onnx_ir.Reshape %x shape = %s : (!a, tensor<2xi64>) -> !u
  %5 = onnx_ir.Reshape %x shape = %t : (!a, tensor<2xi64>) -> !u
  onnx_ir.yield
}

// -----

!a = tensor<?xf32, #onnx_ir.dims<a>>
!b = tensor<?xf32, #onnx_ir.dims<b>>
!u = !onnx_ir.unknown

// What a branch teaches holds neither beside nor after it.
// CHECK-LABEL: @taught_in_a_branch
// CHECK: onnx_ir.Neg {{.*}} -> tensor<?xf32, #onnx_ir.dims<a>>
// CHECK: onnx_ir.Neg {{.*}} -> tensor<?xf32, #onnx_ir.dims<b>>
// CHECK: onnx_ir.Neg {{.*}} -> tensor<?xf32, #onnx_ir.dims<b>>
func.func @taught_in_a_branch(%c: tensor<i1>, %x: !a, %y: !b) {
  %chosen = "onnx_ir.If"(%c) ({
    %0 = onnx_ir.MatMul %x, %y : (!a, !b) -> !u
    %1 = onnx_ir.Neg %y : (!b) -> !u
    onnx_ir.yield %1 : !u
  }, {
    %1 = onnx_ir.Neg %y : (!b) -> !u
    onnx_ir.yield %1 : !u
  }) : (tensor<i1>) -> !u
  %after = onnx_ir.Neg %y : (!b) -> !u
  onnx_ir.yield
}
