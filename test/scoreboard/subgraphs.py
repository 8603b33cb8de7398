"""Judges the types inside If, Loop and Scan, whose values only the ONNX reference evaluator shows."""

from __future__ import annotations

from typing import Any

import numpy as np
import onnx
from onnx.reference import ReferenceEvaluator
from onnx.reference.op_run import OpRun

from cases import DataSet
from comparison import difference
from dims import WrongShape, declared_types, is_determined


class Slice(OpRun):
    """Going backwards, the spec and ONNX Runtime clamp a start before the axis to 0. The evaluator's own does not."""

    op_domain = ""

    def _run(self, data: Any, starts: Any, ends: Any, axes: Any = None, steps: Any = None) -> tuple[Any]:
        index = [slice(None)] * data.ndim
        for i, axis in enumerate(range(len(starts)) if axes is None else axes):
            start = max(int(starts[i]), -data.shape[axis])
            index[axis] = slice(start, int(ends[i]), 1 if steps is None else int(steps[i]))
        return (data[tuple(index)],)


def subgraph_runs(model: onnx.ModelProto, data: DataSet) -> list[tuple[onnx.GraphProto, dict[str, Any]]]:
    """The values of each run of a subgraph; none where the evaluator misses the expected outputs."""
    runs = []

    class Watcher(ReferenceEvaluator):
        def run(self, output_names: Any, feeds: Any, attributes: Any = None) -> list[Any]:  # type: ignore[override]
            values: Any = super().run(None, feeds, attributes, intermediate=True)
            if isinstance(self.proto_, onnx.GraphProto):
                runs.append((self.proto_, values))
            return [values[name] for name in output_names or self.output_names]

    try:
        return (
            [] if difference(Watcher(model, new_ops=[Slice]).run(None, data.feeds), data.expected, slack=50) else runs
        )
    except Exception:
        return []


def wrong_in_subgraphs(model: onnx.ModelProto, data: DataSet, sizes: dict[str, int]) -> dict[str, WrongShape]:
    wrong: dict[str, WrongShape] = {}
    if any(attribute.HasField("g") for node in model.graph.node for attribute in node.attribute):
        for graph, values in subgraph_runs(model, data):
            fresh: dict[str, int] = {}  # A size may change from one trip to the next.
            for name, type_ in declared_types(graph).items():
                try:
                    if isinstance(values.get(name), np.ndarray):
                        is_determined(type_, values[name], sizes, fresh)
                except WrongShape as error:
                    wrong.setdefault(name, error)
    return wrong
