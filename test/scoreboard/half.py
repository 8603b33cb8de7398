"""Judges the conversion to float16 in ONNX Runtime, against the outputs in float32."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

import numpy as np
import onnx

from cases import DataSet, read_data_sets
from comparison import open_default_session, open_session
from tools import Fault, Project, run

# The largest error of an output, as a share of its largest value.
MAX_ERROR = 0.02


def check_is_finite(model: onnx.ModelProto, data_sets: list[DataSet]) -> None:
    """ONNX Runtime computes many ops in float32, and rounds a value only where it is an output."""
    names = [
        value.name for value in model.graph.value_info if value.type.tensor_type.elem_type == onnx.TensorProto.FLOAT16
    ]
    if not names:
        return
    probe = onnx.ModelProto()
    probe.CopyFrom(model)
    probe.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    session = open_session(probe.SerializeToString())
    for data in data_sets:
        for name, value in zip(names, session.run(names, data.feeds)):
            if not np.isfinite(value).all():
                raise Fault(f"'{name}' is not finite")


def check_is_near(name: str, got: np.ndarray, want: np.ndarray) -> None:
    if (got.dtype, got.shape) != (want.dtype, want.shape):
        raise Fault(f"'{name}' is {got.dtype}{list(got.shape)}, expected {want.dtype}{list(want.shape)}")
    if want.dtype.kind != "f":
        if not np.array_equal(got, want):
            raise Fault(f"'{name}' differs")
    elif not (error := np.abs(got - want).max(initial=0)) <= MAX_ERROR * np.abs(want).max(initial=0):
        raise Fault(f"'{name}' is off by {error / np.abs(want).max():.1%}")


def check_half(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """In float16, each value is finite and the outputs are near. Reports the bytes of the models before and after."""
    source, exported = case / "model.onnx", scratch / "half.onnx"
    run(tool.opt, source, "--freeze-defaults", "--onnx-pipeline", "--onnx-to-half", "--emit-onnx", "-o", exported)
    tally["bytes before"], tally["bytes after"] = source.stat().st_size, exported.stat().st_size
    data_sets = read_data_sets(case, onnx.load(source))
    check_is_finite(onnx.load(exported), data_sets)
    session = open_default_session(exported)
    for data in data_sets:
        for output, got, want in zip(session.get_outputs(), session.run(None, data.feeds), data.expected):
            if isinstance(want, np.ndarray):
                check_is_near(output.name, got, want)
