// RUN: onnx-ir-opt %s --onnx-infer-shapes --split-input-file --verify-diagnostics

func.func @main(%c: tensor<i1>) {
  // expected-error @below {{the else branch must yield 1 values, but yields 0}}
  %0 = onnx_ir.If %c : (tensor<i1>) -> !onnx_ir.unknown then_branch {
    onnx_ir.yield %c : tensor<i1>
  } else_branch {
    onnx_ir.yield
  }
  onnx_ir.yield
}

// -----

func.func @main(%c: tensor<2xi1>) {
  // expected-error @below {{operand 0 (2) must have one element}}
  %0 = onnx_ir.If %c : (tensor<2xi1>) -> !onnx_ir.unknown then_branch {
    onnx_ir.yield %c : tensor<2xi1>
  } else_branch {
    onnx_ir.yield %c : tensor<2xi1>
  }
  onnx_ir.yield
}

// -----

func.func @main(%m: tensor<i64>) {
  // expected-error @below {{the body must take 2 values, but takes 1}}
  %0 = onnx_ir.Loop %m : (tensor<i64>) -> !onnx_ir.unknown body(%v: !onnx_ir.unknown) {
    onnx_ir.yield %v : !onnx_ir.unknown
  }
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{2 values are carried, but there are 1 outputs}}
  %0 = onnx_ir.Loop none, none, %x, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> !onnx_ir.unknown body(%v: !onnx_ir.unknown) {
    onnx_ir.yield %v : !onnx_ir.unknown
  }
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{num_scan_inputs is 2, with 1 inputs and 1 outputs}}
  %0 = onnx_ir.Scan %x num_scan_inputs = 2 : (tensor<2x3xf32>) -> !onnx_ir.unknown body(%v: !onnx_ir.unknown) {
    onnx_ir.yield %v : !onnx_ir.unknown
  }
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{scan_input_axes must have 1 entries, but has 2}}
  %0 = onnx_ir.Scan %x num_scan_inputs = 1 scan_input_axes = [0, 0] : (tensor<2x3xf32>) -> !onnx_ir.unknown body(%v: !onnx_ir.unknown) {
    onnx_ir.yield %v : !onnx_ir.unknown
  }
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{a direction must be 0 or 1, but is -1}}
  %0 = onnx_ir.Scan %x num_scan_inputs = 1 scan_output_directions = [-1] : (tensor<2x3xf32>) -> !onnx_ir.unknown body(%v: !onnx_ir.unknown) {
    onnx_ir.yield %v : !onnx_ir.unknown
  }
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{axis 2 is out of range for rank 2}}
  %0 = onnx_ir.Scan %x num_scan_inputs = 1 scan_output_axes = [2] : (tensor<2x3xf32>) -> !onnx_ir.unknown body(%v: !onnx_ir.unknown) {
    onnx_ir.yield %v : !onnx_ir.unknown
  }
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  // expected-error @below {{the scanned inputs must all have 2 slices, but operand 0 (2 x 3) has 3}}
  %0 = onnx_ir.Scan %x, %x num_scan_inputs = 2 scan_input_axes = [0, 1] : (tensor<2x3xf32>, tensor<2x3xf32>) -> !onnx_ir.unknown body(%v: !onnx_ir.unknown, %w: !onnx_ir.unknown) {
    onnx_ir.yield %v : !onnx_ir.unknown
  }
  onnx_ir.yield
}

// -----

func.func @main(%x: tensor<2x3xf32>) {
  %0 = onnx_ir.SplitToSequence %x : (tensor<2x3xf32>) -> !onnx_ir.unknown
  %1 = onnx_ir.SplitToSequence %x axis = 1 : (tensor<2x3xf32>) -> !onnx_ir.unknown
  // expected-error @below {{the sequences must all hold 2 values, but operand 1 holds 3}}
  %2 = onnx_ir.SequenceMap %0, %1 : (!onnx_ir.unknown, !onnx_ir.unknown) -> !onnx_ir.unknown body(%v: !onnx_ir.unknown, %w: !onnx_ir.unknown) {
    onnx_ir.yield %v : !onnx_ir.unknown
  }
  onnx_ir.yield
}
