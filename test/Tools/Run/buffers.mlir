// Buffers that outlive a trip or a call keep their elements.
// RUN: %tensors
// TENSOR: d/input_0.pb x = np.arange(100, dtype=i32)
// TENSOR: d/output_0.pb = x + 4
// TENSOR: d/output_1.pb = x[::-1] + 3
// TENSOR: d/output_2.pb = x + 4
// TENSOR: d/output_3.pb = x[::2]
// RUN: onnx-ir-run %s --check=d
// RUN: onnx-ir-run %s --check=d --plain-loops

// Their sizes follow from the input's, so they lie in the workspace.
// RUN: onnx-ir-compile %s -o model.o && not grep malloc model.h

// RUN: sed "s/return %%next/%%again = call @flip(%%next) : (!v) -> !v return %%again/" %s \
// RUN:   | not onnx-ir-run --check=d 2>&1 | FileCheck %s
// CHECK: error: the function @flip calls itself

!v = tensor<?xi32>
func.func private @flip(%v: !v) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %size = tensor.dim %v, %c0 : !v
  %last = arith.subi %size, %c1 : index
  %next = tensor.generate %size {
  ^bb0(%i: index):
    %j = arith.subi %last, %i : index
    %element = tensor.extract %v[%j] : !v
    %sum = arith.addi %element, %one : i32
    tensor.yield %sum : i32
  } : !v
  return %next : !v
}

func.func @main(%x: !v) -> (!v, !v, !v, !v) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %first = call @flip(%x) : (!v) -> !v
  // Each trip reads what the trip before the last has made.
  %loop:2 = scf.for %i = %c0 to %c4 step %c1 iter_args(%older = %x, %newer = %first) -> (!v, !v) {
    %next = func.call @flip(%older) : (!v) -> !v
    scf.yield %newer, %next : !v, !v
  }
  %turned = call @flip(%loop#0) : (!v) -> !v
  %back = call @flip(%turned) : (!v) -> !v
  %size = tensor.dim %x, %c0 : !v
  %half = arith.divui %size, %c2 : index
  %even = tensor.extract_slice %x[0] [%half] [2] : !v to !v
  return %back, %loop#1, %back, %even : !v, !v, !v, !v
}
