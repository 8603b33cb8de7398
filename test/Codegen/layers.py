# RUN: env PYTHONPATH=%S/../utils:%S/../scoreboard %python %s %t

"""Runs layers whose sizes leave tiles, blocks and panels partly empty, and compares with ONNX Runtime."""

import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

from comparison import difference, open_session
from lowered import run_lowered

random = np.random.default_rng(0)
nodes, weights = [], []


def noise(*shape, dtype=np.float32):
    return (random.normal(size=shape) * (1 if np.dtype(dtype).kind == "f" else 20)).astype(dtype)


def weight(*shape, dtype=np.float32):
    weights.append(numpy_helper.from_array(noise(*shape, dtype=dtype), f"w{len(weights)}"))
    return weights[-1].name


def op(kind, *inputs, **attributes):
    nodes.append(helper.make_node(kind, inputs, [f"{kind}{len(nodes)}"], **attributes))
    return nodes[-1].output[0]


def linear(x, depth, columns):
    return op("Add", op("MatMul", x, weight(depth, columns)), weight(columns))


def conv(x, channels, filters, *taps, group=1, **attributes):
    return op("Conv", x, weight(filters, channels // group, *taps), weight(filters), group=group, **attributes)


shared, square = weight(24, 70), op("Relu", "x")
scores = op("MatMul", "x", op("Transpose", "keys", perm=[0, 2, 1]))
outputs = [
    # Weights in one, several and partly empty panels, and with epilogues.
    op("Relu", linear("x", 24, 3)),
    op("Transpose", linear("x", 24, 150), perm=[2, 0, 1]),
    op("Mul", op("MatMul", "x", shared), op("MatMul", square, shared)),
    # The epilogue reads the first factor too.
    op("Add", linear(square, 24, 24), square),
    # Factors that are packed at run time, and a reduction of a dynamic length.
    op("MatMul", op("Softmax", scores), "keys"),
    op("LayerNormalization", "x", weight(24), weight(24)),
    op("MatMul", op("Cast", "x", to=onnx.TensorProto.DOUBLE), weight(24, 21, dtype=np.float64)),
    op("MatMulInteger", "bytes", weight(24, 40, dtype=np.int8)),
    op("Relu", conv("image", 6, 20, 3, 3, pads=[1, 1, 1, 1])),
    conv("image", 6, 70, 2, 3, pads=[0, 2, 1, 2], strides=[2, 1], dilations=[1, 2]),
    conv("image", 6, 36, 1, 1, group=2),
    conv("image", 6, 6, 5, 5, group=6, pads=[2, 2, 2, 2]),
    op("ConvTranspose", "image", weight(6, 5, 4, 4), strides=[2, 2]),
    op("GlobalMaxPool", conv("image", 6, 17, 1, 1)),
]


def make_feeds(batch, rows, keys, width):
    return {
        "x": noise(batch, rows, 24),
        "keys": noise(batch, keys, 24),
        "bytes": noise(rows, 24, dtype=np.int8),
        "image": noise(batch, 6, 7, width),
    }


inputs = [
    helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, ["batch", "rows", 24]),
    helper.make_tensor_value_info("keys", onnx.TensorProto.FLOAT, ["batch", "keys", 24]),
    helper.make_tensor_value_info("bytes", onnx.TensorProto.INT8, ["rows", 24]),
    helper.make_tensor_value_info("image", onnx.TensorProto.FLOAT, ["batch", 6, 7, "width"]),
]
graph = helper.make_graph(nodes, "layers", inputs, map(helper.make_empty_tensor_value_info, outputs), weights)
folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
model = folder / "model.onnx"
onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), model)
session = open_session(model)

for sizes, flags in [
    ((1, 1, 1, 1), []),
    ((2, 8, 65, 5), []),
    ((1, 0, 3, 2), []),
    ((3, 331, 130, 57), ["--threads=3"]),
    ((2, 8, 65, 5), ["--plain-loops"]),
]:
    feeds = make_feeds(*sizes)
    found = run_lowered(["onnx-ir-run", str(model), *flags], feeds, len(outputs), folder)
    for name, got, expected in zip(outputs, found, session.run(None, feeds)):
        assert not (fault := difference(got, expected, slack=1)), (name, sizes, flags, fault)
