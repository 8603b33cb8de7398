func.func @main(%x: tensor<2048xi8> {onnx_ir.default = dense_resource<table> : tensor<2048xi8>}) -> tensor<i8> {
  %y = onnx_ir.custom "com.acme" "Look"(%x) config {tables = [dense_resource<table> : tensor<2x1024xi8>]}
      : (tensor<2048xi8>) -> tensor<i8>
  onnx_ir.yield %y : tensor<i8>
}

{-# dialect_resources: {builtin: {table: "0x01000000HEX"}} #-}
