"""ONNX Runtime at its default settings, where its optimiser rewrites the model before it runs."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from cases import DataSet, count_ops
from comparison import difference, fails_a_size_check, open_default_session
from tools import Fault, Refusal

# How many more nodes the optimiser may leave of a result than of its original: a share, and a number.
NODE_SHARE, NODE_SLACK = 0.02, 2


@dataclass
class Served:
    outputs: list[list[Any]]
    nodes: int


def serve(model: onnx.ModelProto, data_sets: list[DataSet], scratch: Path | None = None) -> Served | Exception:
    """Counts the nodes only if it is given a folder."""
    optimised = scratch / "optimised.onnx" if scratch else None
    try:
        session = open_default_session(model.SerializeToString(), optimised)
        outputs = [session.run(None, data.feeds) for data in data_sets]
    except Exception as error:
        return error
    return Served(outputs, count_ops(onnx.load(optimised, load_external_data=False)) if optimised else 0)


def lacks_kernel_for_new_opset(error: object, model: onnx.ModelProto, result: onnx.ModelProto) -> bool:
    """At the original's own opset there is no excuse, since the original found its kernels."""

    def opset(of: onnx.ModelProto) -> int:
        return max((entry.version for entry in of.opset_import if entry.domain in ("", "ai.onnx")), default=0)

    return "NOT_IMPLEMENTED" in str(error) and opset(model) not in (0, opset(result))


def distance(got: list[list[Any]], want: list[list[Any]]) -> float:
    """The largest error of any output, as a share of that output's largest value."""
    pairs = [pair for outputs in zip(got, want) for pair in zip(*outputs)]
    if any(not isinstance(w, np.ndarray) or w.dtype.kind != "f" or np.shape(g) != w.shape for g, w in pairs):
        return np.nan
    return max((float(np.abs(g - w).max() / np.abs(w).max()) for g, w in pairs if w.any()), default=0)


def compare_served(before: Served, after: Served | Exception, data_sets: list[DataSet], slack: float) -> bool:
    """Raises unless `after` has the values of `before`, or the true ones. False where neither is to be had."""
    if isinstance(after, Exception):
        raise (Refusal if fails_a_size_check(after) else Fault)(f"at ONNX Runtime's default settings: {after}")
    expected = [data.expected for data in data_sets]
    fault = difference(after.outputs, before.outputs, slack)
    if not fault or not difference(after.outputs, expected, slack):
        return True
    # Some models magnify the last bit, so that the optimiser alone moves the original as far.
    if difference(before.outputs, expected, slack) and distance(after.outputs, before.outputs) <= distance(
        before.outputs, expected
    ):
        return False
    raise Fault(f"at ONNX Runtime's default settings: {fault}")


def check_default_settings(
    model: onnx.ModelProto, result: onnx.ModelProto, data_sets: list[DataSet], slack: float
) -> None:
    """Where the original is right at default settings, so is the result."""
    expected = [data.expected for data in data_sets]
    after = serve(result, data_sets)
    if isinstance(after, Exception):
        if lacks_kernel_for_new_opset(after, model, result):
            return
    elif not difference(after.outputs, expected, slack):
        return
    before = serve(model, data_sets)
    if isinstance(before, Served) and not difference(before.outputs, expected, slack):
        compare_served(before, after, data_sets, slack)


def check_nodes_left(before: Served, after: Served, tally: Counter[str]) -> None:
    tally["nodes before"] += before.nodes
    tally["nodes after"] += after.nodes
    if after.nodes > before.nodes * (1 + NODE_SHARE) + NODE_SLACK:
        raise Fault(f"ONNX Runtime's optimiser leaves {after.nodes} nodes, and {before.nodes} of the original")
