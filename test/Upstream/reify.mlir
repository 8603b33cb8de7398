// REQUIRES: lowerings
// RUN: onnx-ir-opt %s --split-input-file --resolve-ranked-shaped-type-result-dims --cse --mlir-print-debuginfo=false \
// RUN:   | FileCheck %s

!New = tensor<?x?xf32, #onnx_ir.dims<batch, seq>>
!Cache = tensor<?x?xf32, #onnx_ir.dims<batch, past>>
!All = tensor<?x?xf32, #onnx_ir.dims<batch, past + seq>>

// Only the arguments are needed, so the ops go.
// CHECK-LABEL: @from_arguments
// CHECK-SAME:    (%[[NEW:[^:]*]]: {{.*}}, %[[CACHE:[^:]*]]: tensor
// CHECK-NOT:     onnx_ir.Concat
// CHECK-DAG:     %[[C1:.*]] = arith.constant 1 : index
// CHECK-DAG:     %[[PAST:.*]] = tensor.dim %[[CACHE]], %[[C1]]
// CHECK-DAG:     %[[SEQ:.*]] = tensor.dim %[[NEW]], %[[C1]]
// CHECK:         %[[SUM:.*]] = arith.addi %[[PAST]], %[[SEQ]]
// CHECK-NEXT:    return %[[SUM]]
func.func @from_arguments(%new: !New, %cache: !Cache) -> index {
  %c1 = arith.constant 1 : index
  %all = onnx_ir.Concat %cache, %new axis = 1 : (!Cache, !New) -> !All
  %y = onnx_ir.Relu %all : (!All) -> !All
  %size = tensor.dim %y, %c1 : !All
  return %size : index
}

// -----

!X = tensor<?x?xf32, #onnx_ir.dims<m, n>>
!Y = tensor<?x?x?x?x?xf32, #onnx_ir.dims<m*n, (n + 1) floordiv 2, n mod 3, min(m, n), broadcast(m, n)>>

// CHECK-LABEL: @operators
// CHECK:         %[[M:.*]] = tensor.dim %arg0, %c0
// CHECK:         %[[N:.*]] = tensor.dim %arg0, %c1
// CHECK:         %[[PRODUCT:.*]] = arith.muli %[[M]], %[[N]]
// CHECK:         %[[NEXT:.*]] = arith.addi %[[N]], %c1
// CHECK:         %[[HALF:.*]] = arith.floordivsi %[[NEXT]], %c2
// CHECK:         %[[THIRD:.*]] = arith.floordivsi %[[N]], %c3
// CHECK:         %[[WHOLE:.*]] = arith.muli %[[THIRD]], %c3
// CHECK:         %[[REST:.*]] = arith.subi %[[N]], %[[WHOLE]]
// CHECK:         %[[LEAST:.*]] = arith.minsi %[[M]], %[[N]]
// CHECK:         %[[ONE:.*]] = arith.cmpi eq, %[[M]], %c1
// CHECK:         %[[BOTH:.*]] = arith.select %[[ONE]], %[[N]], %[[M]]
// CHECK:         return %[[PRODUCT]], %[[HALF]], %[[REST]], %[[LEAST]], %[[BOTH]]
func.func @operators(%x: !X) -> (index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %y = onnx_ir.custom "com.acme" "Mystery"(%x) : (!X) -> !Y
  %0 = tensor.dim %y, %c0 : !Y
  %1 = tensor.dim %y, %c1 : !Y
  %2 = tensor.dim %y, %c2 : !Y
  %3 = tensor.dim %y, %c3 : !Y
  %4 = tensor.dim %y, %c4 : !Y
  return %0, %1, %2, %3, %4 : index, index, index, index, index
}

// -----

!X = tensor<?xf32, #onnx_ir.dims<n>>
!Found = tensor<1x?xi64, #onnx_ir.dims<u0>>
!Twice = tensor<1x?xi64, #onnx_ir.dims<2*u0>>
!Thrice = tensor<1x?xi64, #onnx_ir.dims<3*u0>>

// A data-dependent size is read from the value that has it, also from inside a region.
// CHECK-LABEL: @data_dependent
// CHECK:         %[[FOUND:.*]] = onnx_ir.NonZero
// CHECK:         onnx_ir.custom
// CHECK-NEXT:      %[[COUNT:.*]] = tensor.dim %[[FOUND]], %c1
// CHECK-NEXT:      %[[SIZE:.*]] = arith.muli %[[COUNT]], %c3
// CHECK-NEXT:      scf.yield %[[SIZE]]
func.func @data_dependent(%x: !X, %c: i1) -> index {
  %c1 = arith.constant 1 : index
  %found = onnx_ir.NonZero %x : (!X) -> !Found
  %twice = onnx_ir.Tile %found repeats = [1, 2] : (!Found) -> !Twice
  %r = scf.if %c -> index {
    %thrice = onnx_ir.custom "com.acme" "Grow"(%twice) : (!Twice) -> !Thrice
    %size = tensor.dim %thrice, %c1 : !Thrice
    scf.yield %size : index
  } else {
    scf.yield %c1 : index
  }
  return %r : index
}

// -----

!X = tensor<?xf32, #onnx_ir.dims<n>>
!Y = tensor<?x?x?xf32, #onnx_ir.dims<n, n + u0, ?>>

// What cannot be computed stays, with no op beside it, and does not hinder the other axes.
// CHECK-LABEL: @not_computable
// CHECK:         %[[Y:.*]] = onnx_ir.custom
// CHECK-NEXT:    tensor.dim %arg0, %c0
// CHECK-NEXT:    tensor.dim %[[Y]], %c1
// CHECK-NEXT:    tensor.dim %[[Y]], %c2
// CHECK-NEXT:    tensor.dim %[[Y]], %c7
// CHECK-NEXT:    return
func.func @not_computable(%x: !X) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %y = onnx_ir.custom "com.acme" "Mystery"(%x) : (!X) -> !Y
  %0 = tensor.dim %y, %c0 : !Y
  %1 = tensor.dim %y, %c1 : !Y
  %2 = tensor.dim %y, %c2 : !Y
  %3 = tensor.dim %y, %c7 : !Y
  return %0, %1, %2, %3 : index, index, index, index
}

// -----

!Flat = tensor<?xf32, #onnx_ir.dims<batch*seq>>

// CHECK-LABEL: @partly_lowered
// CHECK:         %[[BATCH:.*]] = tensor.dim %arg0, %c0
// CHECK:         %[[SEQ:.*]] = tensor.dim %arg0, %c1
// CHECK:         %[[SIZE:.*]] = arith.muli %[[BATCH]], %[[SEQ]]
// CHECK-NEXT:    return %[[SIZE]]
func.func @partly_lowered(%x: tensor<?x?xf32> {onnx.dims = #onnx_ir.dims<batch, seq>}) -> index {
  %c0 = arith.constant 0 : index
  %flat = tensor.collapse_shape %x [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %raised = builtin.unrealized_conversion_cast %flat : tensor<?xf32> to !Flat
  %y = onnx_ir.Softmax %raised axis = 0 : (!Flat) -> !Flat
  %size = tensor.dim %y, %c0 : !Flat
  return %size : index
}
