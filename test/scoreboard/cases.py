"""Test cases in the ONNX backend-test layout, and the engines that give their true results."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnx.parser
from onnx import numpy_helper
from onnx.reference import ReferenceEvaluator

from comparison import difference, open_session

ONNX_DATA = Path(onnx.__file__).parent / "backend/test/data"
PROJECT = Path(__file__).resolve().parents[2]
CORPUS_FOLDERS = [PROJECT / "test/corpus", Path(os.environ.get("ONNX_IR_CORPUS", PROJECT.parent / "shared/corpus"))]
ONNX_SUITES = {"node": ["node"], "legacy": ["simple", "pytorch-converted", "pytorch-operator"]}
VALUE_READERS: dict[str, tuple[Any, Callable[[Any], Any]]] = {
    "tensor_type": (onnx.TensorProto, numpy_helper.to_array),
    "sequence_type": (onnx.SequenceProto, numpy_helper.to_list),
    "optional_type": (onnx.OptionalProto, numpy_helper.to_optional),
}
DOES_NOT_RUN = "does not run"


@dataclass
class DataSet:
    input_files: list[Path]
    feeds: dict[str, Any]
    expected: list[Any]


def find_cases(corpus: str, required: bool) -> list[Path]:
    """Returns the case folders of an ONNX suite, a corpus, or any other folder."""
    if corpus in ONNX_SUITES:
        roots = [ONNX_DATA / name for name in ONNX_SUITES[corpus]]
    else:
        roots = [next((folder / corpus for folder in CORPUS_FOLDERS if (folder / corpus).is_dir()), Path(corpus))]
    cases = sorted(model.parent.resolve() for root in roots for model in root.glob("*/model.onnx"))
    if required and not cases:
        raise SystemExit(f"no cases in '{corpus}' (the ONNX suites need onnx==1.22.0, which ships them)")
    return cases


def all_nodes(nodes: Any) -> Iterator[onnx.NodeProto]:
    for node in nodes:
        yield node
        for attribute in node.attribute:
            yield from all_nodes(attribute.g.node)


def count_ops(model: onnx.ModelProto) -> int:
    bodies = [model.graph, *model.functions]
    return sum(node.op_type != "Constant" for body in bodies for node in all_nodes(body.node))


def read_value(path: Path, kind: str = "tensor_type") -> tuple[str, Any]:
    proto_class, convert = VALUE_READERS[kind]
    proto = proto_class.FromString(path.read_bytes())
    return proto.name, convert(proto)


def numbered_files(folder: Path, stem: str) -> list[Path]:
    return [folder / f"{stem}_{k}.pb" for k in range(len(list(folder.glob(f"{stem}_*.pb"))))]


def read_data_sets(case: Path, model: onnx.ModelProto) -> list[DataSet]:
    """Binds each input file by its name, or else by its place among the required inputs."""
    graph = model.graph
    kinds = {v.name: v.type.WhichOneof("value") or "tensor_type" for v in [*graph.output, *graph.input]}
    defaults = {tensor.name for tensor in graph.initializer}
    names = sorted((value.name for value in graph.input), key=lambda name: name in defaults)
    data_sets = []
    for folder in sorted(case.glob("test_data_set_*")):
        input_files = numbered_files(folder, "input")
        feeds = {}
        for path, positional in zip(input_files, names):
            name, value = read_value(path, kinds[positional])
            feeds[name if name in names else positional] = value
        outputs = zip(numbered_files(folder, "output"), graph.output)
        expected = [read_value(path, kinds[output.name])[1] for path, output in outputs]
        data_sets.append(DataSet(input_files, feeds, expected))
    return data_sets


def engine_results(model: onnx.ModelProto, data_sets: list[DataSet]) -> Iterator[list[list[Any]] | Exception]:
    """Yields what ONNX Runtime, then the ONNX reference evaluator, make of every data set."""
    for load in (lambda: open_session(model.SerializeToString()), lambda: ReferenceEvaluator(model)):
        try:
            engine: Any = load()
            yield [engine.run(None, data.feeds) for data in data_sets]
        except Exception as error:
            yield error


def warm_up() -> None:
    """The checker, the engines and NumPy load much on first use, which a forked process then inherits."""
    model = onnx.parser.parse_model('<ir_version: 8, opset_import: ["": 17]> g (float x) => (float y) { y = Abs(x) }')
    onnx.checker.check_model(model)
    one = np.ones((), np.float32)
    list(engine_faults(model, [DataSet([], {"x": one}, [one])], slack=1))


def is_to_be_refused(case: Path) -> bool:
    return (case / "expect.txt").exists()


def slack_of(case: Path) -> float:
    """0 keeps the ONNX suite's own tolerance. A quantized or half-precision model has a slack.txt."""
    if (case / "slack.txt").exists():
        return float((case / "slack.txt").read_text())
    return 0 if case.is_relative_to(ONNX_DATA.resolve()) else 1


def engine_faults(model: onnx.ModelProto, data_sets: list[DataSet], slack: float) -> Iterator[str | None]:
    """Yields, for each engine in turn, how it misses the expected outputs, or None."""
    for results in engine_results(model, data_sets):
        if isinstance(results, Exception):
            yield f"{DOES_NOT_RUN}: {results}"
        else:
            yield difference(results, [data.expected for data in data_sets], slack)
