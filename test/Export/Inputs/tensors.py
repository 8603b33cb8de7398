"""Checks a model, and prints its versions, its operators and its initializers as ONNX's own package reads them."""

import sys

import onnx

onnx.checker.check_model(sys.argv[1])
model = onnx.load(sys.argv[1], load_external_data=False)
print("ir_version", model.ir_version)
print(f"opset {model.opset_import[0].version}:", *(node.op_type for node in model.graph.node))
for tensor in model.graph.initializer:
    if tensor.external_data:
        print(tensor.name, *(f"{entry.key}={entry.value}" for entry in tensor.external_data))
    else:
        array = onnx.numpy_helper.to_array(tensor)
        print(tensor.name, array.dtype, array.shape, array.ravel()[:4].tolist(), tensor.raw_data[:8].hex())
