"""Exports each model `NAME@OPSET,...` of a text file at those opsets, and prints its operators or the refusal.

Each result must pass ONNX's full check, and compute in ONNX Runtime what the original does.
"""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx.reference import ReferenceEvaluator

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "utils"))
from onnx_text import PART_MARKER, to_binary
from same_outputs import difference, open_session

# Every other dynamic axis has the size 5.
SIZES = {"zero": 0}


def make_feeds(graph: onnx.GraphProto) -> dict[str, Any]:
    """Few distinct values, so that there are ties. An input with a default keeps it."""
    generator = np.random.default_rng(0)
    defaults = {tensor.name for tensor in graph.initializer}
    feeds = {}
    for value in graph.input:
        tensor = value.type.tensor_type
        shape = [SIZES.get(dim.dim_param, 5) if dim.dim_param else dim.dim_value for dim in tensor.shape.dim]
        dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        if value.name not in defaults:
            feeds[value.name] = np.asarray(generator.integers(-3, 3, shape) * (0.7 if dtype.kind == "f" else 1)).astype(
                dtype
            )
    return feeds


def run_original(path: Path, feeds: dict[str, Any]) -> Any:
    try:
        return open_session(path).run(None, feeds)
    except Exception:  # ONNX Runtime lacks some types and settings.
        return ReferenceEvaluator(str(path)).run(None, feeds)


def convert(original: Path, opset: str) -> str:
    result = original.with_suffix(f".{opset}.onnx")
    flags = [] if opset == "default" else [f"--opset={opset}"]
    command = ["onnx-ir-opt", str(original), "--onnx-lift-constants", "--emit-onnx", *flags, "-o", str(result)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode == 1:
        return done.stderr.partition("error: ")[2].splitlines()[0]
    done.check_returncode()

    model = onnx.load(result)
    onnx.checker.check_model(model, full_check=True)
    feeds = make_feeds(onnx.load(original).graph)
    if fault := difference(open_session(result).run(None, feeds), run_original(original, feeds), 1):
        raise ValueError(fault)
    written = "" if flags else f"opset {model.opset_import[0].version}: "
    return written + " ".join(node.op_type for node in model.graph.node)


def main(source: Path, folder: Path) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    _, *pieces = PART_MARKER.split(source.read_text())
    status = 0
    for title, text in zip(pieces[::2], pieces[1::2]):
        name, opsets = title.split("@")
        original = folder / f"{name}.onnx"
        original.write_bytes(to_binary(text, title))
        for opset in opsets.split(","):
            try:
                print(f"{name}@{opset}: {convert(original, opset)}")
            except Exception as error:
                print(f"{name}@{opset} failed: {error}", file=sys.stderr)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(*map(Path, sys.argv[1:])))
