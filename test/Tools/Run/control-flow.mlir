// RUN: %tensors
// TENSOR: d/input_0.pb x = i32([1, 2, 3])
// TENSOR: d/output_0.pb = np.tile(x, 4)
// TENSOR: d/output_1.pb = np.tile(x, 8)
// TENSOR: d/output_2.pb = x[::2]
// TENSOR: d/output_3.pb = i32([1, 2 + 200000, 3])
// RUN: onnx-ir-run %s --check=d
// RUN: onnx-ir-run %s --check=d --optimize

!v = tensor<?xi32>
func.func @main(%x: !v) -> (!v, !v, !v, !v) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c20 = arith.constant 20 : index
  %size = tensor.dim %x, %c0 : !v

  %grown = scf.for %i = %c0 to %size step %c1 iter_args(%v = %x) -> !v {
    %longer = tensor.concat dim(0) %v, %x : (!v, !v) -> !v
    scf.yield %longer : !v
  }
  %doubled = scf.while (%v = %x) : (!v) -> !v {
    %n = tensor.dim %v, %c0 : !v
    %short = arith.cmpi ult, %n, %c20 : index
    scf.condition(%short) %v : !v
  } do {
  ^bb0(%v: !v):
    %longer = tensor.concat dim(0) %v, %v : (!v, !v) -> !v
    scf.yield %longer : !v
  }
  %long = arith.cmpi ugt, %size, %c2 : index
  %chosen = scf.if %long -> !v {
    %ends = tensor.extract_slice %x[0] [%c2] [2] : !v to !v
    scf.yield %ends : !v
  } else {
    scf.yield %grown : !v
  }

  // Each trip makes a strided copy, whose descriptors would fill the stack if they stayed there.
  %trips = arith.constant 200000 : index
  %one = arith.constant 1 : i32
  %counted = scf.for %i = %c0 to %trips step %c1 iter_args(%v = %x) -> !v {
    %count = tensor.extract %v[%c1] : !v
    %next = arith.addi %count, %one : i32
    %filled = tensor.splat %next[%size] : !v
    %result = tensor.insert_slice %chosen into %filled[0] [%c2] [2] : !v into !v
    scf.yield %result : !v
  }
  return %grown, %doubled, %chosen, %counted : !v, !v, !v, !v
}
