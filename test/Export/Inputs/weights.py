"""Writes a model with random weights of several sizes, each of which bears on an output."""

import sys

import numpy as np
import onnx
from onnx import helper

SIZES = {"small": 3, "first": 301, "second": 301, "large": 20_000}

generator = np.random.default_rng(0)
graph = helper.make_graph(
    [helper.make_node("Mul", ["x", name], [f"{name}_y"]) for name in SIZES],
    "weights",
    [helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, [1])],
    [helper.make_tensor_value_info(f"{name}_y", onnx.TensorProto.FLOAT, [size]) for name, size in SIZES.items()],
    [onnx.numpy_helper.from_array(generator.random(size, np.float32), name) for name, size in SIZES.items()],
)
onnx.save(helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)]), sys.argv[1])
