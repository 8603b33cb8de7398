# REQUIRES: jit, newest-onnx
# RUN: env PYTHONPATH=%S/../../utils %newest-python %s %t

"""Decodes random bytes in each block format, packs and unpacks codes, and compares with onnx.reference."""

import sys
from pathlib import Path

import numpy as np
from onnx import TensorProto, helper
from onnx.reference import ReferenceEvaluator
from onnx.reference.ops.op_dequantize_packed import GGUF_BLOCK_SIZES, GGUF_FORMATS

from lowered import Lowered

ROWS = 256
random = np.random.default_rng(0)
nodes, feeds = [], {}
for name, kind in GGUF_FORMATS.items():
    if not name.startswith(("gguf:iq1", "gguf:iq2", "gguf:iq3")):
        elements, size = GGUF_BLOCK_SIZES[kind]
        feeds[name] = random.integers(256, size=ROWS * 2 * size, dtype=np.uint8)
        nodes.append(
            helper.make_node("DequantizePacked", [name], [f"{name}.y"], format=name, shape=[ROWS, 2 * elements])
        )

feeds |= {"codes": random.integers(3, size=(2, 11), dtype=np.uint8), "count": np.array(11)}
for name, config in {"bits": {"bits": 3}, "digits": {"radix": 3, "group_size": 5}}.items():
    nodes.append(helper.make_node("Pack", ["codes"], [name], output_type=TensorProto.UINT32, **config))
    nodes.append(helper.make_node("Unpack", [name, "count"], [f"{name}.y"], **config))

inputs = [
    helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(value.dtype), [None] * value.ndim)
    for name, value in feeds.items()
]
names = [node.output[0] for node in nodes]
model = helper.make_model(helper.make_graph(nodes, "blocks", inputs, map(helper.make_empty_tensor_value_info, names)))
with np.errstate(all="ignore"):
    expected = ReferenceEvaluator(model).run(None, feeds)
for name, got, want in zip(names, Lowered(model, Path(sys.argv[1])).run(feeds), expected, strict=True):
    np.testing.assert_array_equal(got, want, name)
