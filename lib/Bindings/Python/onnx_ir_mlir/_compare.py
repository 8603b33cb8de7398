"""Runs two models in ONNX Runtime on the same inputs, and finds the first value of one name that differs."""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime as ort

from . import load

DEFAULT_SIZE = 2


def seeded_inputs(path: Path, sizes: dict[str, int], seed: int) -> dict[str, Any]:
    """Integers are 0 or 1, so that they serve as indices and as masks."""
    graph = onnx.load(path, load_external_data=False).graph
    names = {dim.dim_param for value in graph.input for dim in value.type.tensor_type.shape.dim} - {""}
    if unknown := sizes.keys() - names:
        raise ValueError(f"no input has an axis called {min(unknown)!r}; there are {sorted(names)}")

    generator = np.random.default_rng(seed)
    defaults = {tensor.name for tensor in graph.initializer}
    feeds = {}
    for value in graph.input:
        tensor = value.type.tensor_type
        if value.name in defaults:
            continue
        if not tensor.HasField("shape") or tensor.elem_type == onnx.TensorProto.STRING:
            raise ValueError(f"cannot make up the input {value.name!r}: it is no tensor of numbers with a known rank")
        dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        shape = [
            dim.dim_value
            if dim.HasField("dim_value") and dim.dim_value >= 0
            else sizes.get(dim.dim_param, DEFAULT_SIZE)
            for dim in tensor.shape.dim
        ]
        numbers = generator.standard_normal(shape) if dtype.kind == "f" else generator.integers(2, size=shape)
        feeds[value.name] = np.asarray(numbers).astype(dtype)
    return feeds


def computed_names(path: Path) -> list[str]:
    graph = onnx.load(path, load_external_data=False).graph
    return [name for node in graph.node if node.op_type != "Constant" for name in node.output if name]


def values_of(path: Path, names: list[str], feeds: dict[str, Any]) -> dict[str, Any]:
    model = onnx.load(path)
    outputs = {value.name for value in model.graph.output}
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names if name not in outputs)
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4
    with tempfile.TemporaryDirectory() as folder:
        exposed = Path(folder, "model.onnx")
        onnx.save(model, exposed, save_as_external_data=True)
        try:
            session = ort.InferenceSession(exposed, options, providers=["CPUExecutionProvider"])
            taken = {value.name: feeds[value.name] for value in session.get_inputs() if value.name in feeds}
            return dict(zip(names, session.run(names, taken)))
        except Exception as error:  # ONNX Runtime's errors share no narrower class.
            raise ValueError(f"ONNX Runtime cannot run {path.name}; --dim may help: {error}") from error


def difference(got: Any, expected: Any, tolerance: float) -> str | None:
    """Floats may differ by `tolerance` times the largest expected magnitude."""
    if isinstance(expected, list) and isinstance(got, list) and len(got) == len(expected):
        return next(filter(None, (difference(one, other, tolerance) for one, other in zip(got, expected))), None)
    if not isinstance(expected, np.ndarray) or not isinstance(got, np.ndarray):
        return None if type(got) is type(expected) and str(got) == str(expected) else "its contents differ"
    if (got.dtype, got.shape) != (expected.dtype, expected.shape):
        return f"it is {got.dtype}{list(got.shape)}, not {expected.dtype}{list(expected.shape)}"
    if expected.dtype.kind == "f":
        scale = float(np.abs(expected[np.isfinite(expected)]).max(initial=0))
        slack = max(tolerance, 4 * float(np.finfo(expected.dtype).eps)) * scale
        wrong = ~np.isclose(got, expected, rtol=0, atol=slack, equal_nan=True)
    else:
        wrong = np.asarray(got != expected)
    if not wrong.any():
        return None
    at = tuple(int(index) for index in np.argwhere(wrong)[0])
    return f"{wrong.sum()} of {wrong.size} elements, first at {list(at)}: {got[at]}, not {expected[at]}"


def compare(original: Path, result: Path, sizes: dict[str, int], seed: int, tolerance: float) -> tuple[bool, str]:
    """Gives whether all values agree, and a line that says so or names the first that does not."""
    outputs = [value.name for value in onnx.load(original, load_external_data=False).graph.output]
    kept = set(computed_names(result))
    names = list(dict.fromkeys([name for name in computed_names(original) if name in kept] + outputs))
    feeds = seeded_inputs(original, sizes, seed)
    expected, got = values_of(original, names, feeds), values_of(result, names, feeds)
    for name in names:
        if fault := difference(got[name], expected[name], tolerance):
            return False, f"{name!r} is the first value that differs: {fault}"
    return True, f"all {len(names)} values that both models name agree"


def rewrite(original: Path, result: Path, passes: str, opset: int | None) -> None:
    model = load(original)
    model.run(passes)
    model.save_onnx(result, opset=opset)
