# size rows=1

"""A decoding step through a layer of 4-bit weights."""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

DEPTH, COLUMNS, BLOCK = 2048, 2048, 32


def build() -> onnx.ModelProto:
    random = np.random.default_rng(0)
    codes = random.integers(256, size=(COLUMNS, DEPTH // BLOCK, BLOCK // 2), dtype=np.uint8)
    scales = random.random((COLUMNS, DEPTH // BLOCK), np.float32)
    node = helper.make_node(
        "MatMulNBits", ["x", "codes", "scales"], ["y"], domain="com.microsoft", K=DEPTH, N=COLUMNS, block_size=BLOCK
    )
    graph = helper.make_graph(
        [node],
        "layer",
        [helper.make_tensor_value_info("x", TensorProto.FLOAT, ["rows", DEPTH])],
        [helper.make_tensor_value_info("y", TensorProto.FLOAT, ["rows", COLUMNS])],
        [numpy_helper.from_array(codes, "codes"), numpy_helper.from_array(scales, "scales")],
    )
    return helper.make_model(
        graph, opset_imports=[helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    )
