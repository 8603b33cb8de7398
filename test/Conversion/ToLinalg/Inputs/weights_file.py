"""Writes a model with weights of several kinds, and a data set for it; or lists a safetensors file."""

from __future__ import annotations

import sys
from pathlib import Path

import ml_dtypes
import numpy as np
import onnx
import safetensors
from onnx import numpy_helper
from onnx.reference import ReferenceEvaluator

GRAPH = """
<ir_version: 10, opset_import: ["": 21]>
g (int64[n] at, bool c) => (uint8[n] y0, float[n] y1, bool[n] y2, float[n] y3, float[n] y4, float[n] y5) {
  y0 = Gather(bytes, at)
  y1 = If(c) <then_branch = t () => (float[n] a) { a = Gather(floats, at) },
              else_branch = e () => (float[n] b) { b = Gather(small, at) }>
  y2 = Gather(flags, at)
  one = Constant <value_float = 1.0> ()
  wide = DequantizeLinear(nibbles, one)
  y3 = Gather(wide, at)
  y4 = Gather(floats, at)
  y5 = Gather(__metadata__, at)
}
"""


def write_case(folder: Path) -> None:
    noise = np.random.default_rng(0).integers(0, 256, 9001)
    weights = {
        "bytes": noise.astype(np.uint8),
        "floats": noise[:1024].astype(np.float32),
        "small": noise[:1023].astype(np.float32),
        "flags": noise > 127,
        "nibbles": (noise % 16).astype(ml_dtypes.uint4),
        "__metadata__": noise[:2000].astype(np.float32),
    }
    model = onnx.parser.parse_model(GRAPH)
    model.graph.initializer.extend(numpy_helper.from_array(value, name) for name, value in weights.items())
    onnx.save(model, folder / "model.onnx")
    feeds = {"at": np.array([0, 7, 1000, -1]), "c": np.array(True)}
    for stem, values in ("input", feeds.values()), ("output", ReferenceEvaluator(model).run(None, feeds)):
        for k, value in enumerate(values):
            onnx.save_tensor(numpy_helper.from_array(value), folder / f"{stem}_{k}.pb")


def write_broken_files(folder: Path) -> None:
    headers = {
        "deep": "[" * 100000,
        "text": "weights",
        "list": "[]",
        "empty": "{}",
        "type": '{"w": {"dtype": "F16", "shape": [2], "data_offsets": [0, 4]}}',
        "place": '{"w": {"dtype": "F32", "shape": [2], "data_offsets": [4, 12]}}',
    }
    for name, header in headers.items():
        (folder / name).write_bytes(len(header).to_bytes(8, "little") + header.encode() + bytes(8))


if (path := Path(sys.argv[1])).is_dir():
    write_case(path)
    write_broken_files(path)
else:
    for name, tensor in sorted(safetensors.deserialize(path.read_bytes())):
        print(name, tensor["dtype"], tensor["shape"])
