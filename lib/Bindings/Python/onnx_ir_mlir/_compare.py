"""Runs a model and its rewritten or lowered form on the same inputs, and finds the first value that differs."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from . import load
from ._engines import Engine, Lowered, OnnxRuntime, Values
from ._programs import RunError

DEFAULT_SIZE = 2


def seeded_inputs(path: Path, sizes: dict[str, int], seed: int) -> Values:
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


def output_names(path: Path) -> list[str]:
    return list(dict.fromkeys(value.name for value in onnx.load(path, load_external_data=False).graph.output))


def names_read_by(node: onnx.NodeProto) -> Iterator[str]:
    yield from node.input
    for attribute in node.attribute:
        yield from (value.name for value in attribute.g.output)
        for inner in attribute.g.node:
            yield from names_read_by(inner)


def computed_values(path: Path) -> dict[str, int]:
    """The main graph's values in order. Each has a mask, with a bit for its position and for all that it depends on."""
    masks: dict[str, int] = {}
    for node in onnx.load(path, load_external_data=False).graph.node:
        if node.op_type != "Constant":
            sources = 0
            for name in names_read_by(node):
                sources |= masks.get(name, 0)
            for name in filter(None, node.output):
                masks[name] = sources | 1 << len(masks)
    return masks


def difference(got: Any, expected: Any, tolerance: float) -> str | None:
    """Floats may differ by `tolerance` times the largest expected magnitude, and bytes by that share of their range."""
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
    elif expected.dtype in (np.int8, np.uint8):
        wrong = np.asarray(np.abs(got.astype(int) - expected) > tolerance * 255)
    else:
        wrong = np.asarray(got != expected)
    if not wrong.any():
        return None
    at = tuple(int(index) for index in np.argwhere(wrong)[0])
    return f"{wrong.sum()} of {wrong.size} elements, first at {list(at)}: {got[at]}, not {expected[at]}"


def bisect(masks: dict[str, int], name: str, fault: str, probe: Callable[[str], str | None]) -> tuple[str, str]:
    """Narrows a value that differs down to one whose sources agree."""
    bits = {other: 1 << position for position, other in enumerate(masks)}
    suspects = masks.get(name, 0) & ~bits.get(name, 0)
    while suspects:
        total = suspects.bit_count()
        balance = {k: abs(2 * (masks[k] & suspects).bit_count() - total) for k in masks if bits[k] & suspects}
        middle = min(balance, key=balance.__getitem__)
        suspects &= ~bits[middle]
        try:
            found = probe(middle)
        except RunError:
            continue
        if found:
            name, fault = middle, found
            suspects &= masks[middle]
        else:
            suspects &= ~masks[middle]
    return name, fault


def find_difference(original: Path, reference: Engine, engine: Engine, tolerance: float) -> str | None:
    """An extra output hinders fusion, and can hide a fault. So each run has the model's own outputs, or one value."""

    def probe(name: str) -> str | None:
        return difference(engine([name])[name], reference([name])[name], tolerance)

    names = output_names(original)
    expected, got = reference(names), engine(names)
    for name in names:
        if fault := difference(got[name], expected[name], tolerance):
            first, fault = bisect(computed_values(original), name, fault, probe)
            return f"{first!r} is the first value that differs: {fault}"
    return None


def compare_models(original: Path, result: Path, feeds: Values, tolerance: float) -> tuple[bool, str]:
    """Gives whether all values agree, and a line that says so or names the first that does not."""
    kept, outputs = computed_values(result), output_names(original)
    names = list(dict.fromkeys([name for name in computed_values(original) if name in kept] + outputs))
    expected, got = OnnxRuntime(original, feeds)(names), OnnxRuntime(result, feeds)(names)
    for name in names:
        if fault := difference(got[name], expected[name], tolerance):
            return False, f"{name!r} is the first value that differs: {fault}"
    agreement = f"all {len(names)} values that both models name agree"

    reference, engine = OnnxRuntime(original, feeds, optimizes=True), OnnxRuntime(result, feeds, optimizes=True)
    try:
        reference(outputs)
    except RunError as error:
        return True, f"{agreement} with the optimiser off; {error}"
    if fault := find_difference(original, reference, engine, tolerance):
        return False, f"at ONNX Runtime's default settings, {fault}"
    return True, f"{agreement}, and so do the outputs at ONNX Runtime's default settings"


def compare_lowered(original: Path, lowered: Lowered, tolerance: float) -> tuple[bool, str]:
    where = f"through {lowered.lowering} in {lowered.runner}"
    if fault := find_difference(original, OnnxRuntime(original, lowered.feeds), lowered, tolerance):
        return False, f"{where}, {fault}"
    return True, f"{where}, all outputs agree with ONNX Runtime"


def rewrite(original: Path, result: Path, passes: str, opset: int | None) -> None:
    model = load(original)
    model.run(passes)
    model.save_onnx(result, opset=opset)
