// RUN: onnx-ir-opt %s | FileCheck %s --check-prefixes=CHECK,BLOBS
// RUN: onnx-ir-opt %s | onnx-ir-opt | FileCheck %s --check-prefixes=CHECK,BLOBS
// RUN: onnx-ir-opt %s --mlir-print-local-scope=false | FileCheck %s --check-prefixes=ALIASES,BLOBS
// RUN: onnx-ir-opt %s --mlir-print-debuginfo=false | FileCheck %s --check-prefix=BLOBS --implicit-check-not='loc('
// RUN: onnx-ir-opt %s --mlir-elide-resource-strings-if-larger=16 | FileCheck %s --implicit-check-not=large:

// CHECK: module attributes {onnx_ir.version = 1 : i64}
// CHECK: @main(%first_input: tensor<2xi8> loc("first input"), %arg0: tensor<2xi8> loc(unknown))
func.func @main(%a: tensor<2xi8> loc("first input"), %b: tensor<2xi8> loc(unknown)) -> (tensor<2xi8>, tensor<4xi8>) {
  // CHECK: %w = onnx_ir.Constant {{.*}} loc("node"("w"))
  // ALIASES: %w = onnx_ir.Constant {{.*}} loc(#loc{{[0-9]+}})
  %0 = onnx_ir.Constant dense_resource<"a key"> : tensor<2xi8> loc("node"("w"))
  %1 = onnx_ir.Constant dense_resource<large> : tensor<4xi8>
  onnx_ir.yield %0, %1 : tensor<2xi8>, tensor<4xi8>
}

// BLOBS:      dialect_resources: {
// BLOBS-NEXT:   builtin: {
// CHECK:          "a key": "0x010000000102"
// BLOBS:          large: "0x0100000001020304"
// BLOBS-NEXT:   }
// BLOBS-NEXT: },
// BLOBS-NEXT: external_resources: {
// BLOBS-NEXT:   first: {
// BLOBS-NEXT:     flag: true,
// BLOBS-NEXT:     text: "a\22b"
// BLOBS-NEXT:   },
// BLOBS-NEXT:   second: {
{-#
  dialect_resources: {
    builtin: {"a key": "0x010000000102", large: "0x0100000001020304"}
  },
  external_resources: {first: {flag: true, text: "a\"b"}, second: {flag: false}}
#-}
