"""Judges the memory plan by the exported graph and ONNX Runtime alone. It believes no claim of the plan but offsets."""

from __future__ import annotations

import itertools
import json
import math
import multiprocessing
import os
import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from cases import DataSet, read_data_sets
from comparison import open_session
from dims import declared_types, erase_inferred_types, evaluate, input_sizes
from tools import Fault, Project, run

NUM_SIZES = 20
MAX_TRIES = 120
RESHAPES = {"Reshape", "Flatten", "Squeeze", "Unsqueeze", "Identity"}
ELEMENTWISE = {
    "Abs", "Acos", "Acosh", "Add", "And", "Asin", "Asinh", "Atan", "Atanh", "BitCast", "BitShift", "BitwiseAnd",
    "BitwiseNot", "BitwiseOr", "BitwiseXor", "Cast", "Ceil", "Celu", "Clip", "Cos", "Cosh", "Div", "Elu", "Equal",
    "Erf", "Exp", "Floor", "Gelu", "Greater", "GreaterOrEqual", "HardSigmoid", "HardSwish", "IsInf", "IsNaN",
    "LeakyRelu", "Less", "LessOrEqual", "Log", "Max", "Mean", "Min", "Mish", "Mod", "Mul", "Neg", "Not", "Or", "PRelu",
    "Pow", "Reciprocal", "Relu", "Round", "Selu", "Shrink", "Sigmoid", "Sign", "Sin", "Sinh", "Softplus", "Softsign",
    "Sqrt", "Sub", "Sum", "Swish", "Tan", "Tanh", "ThresholdedRelu", "Where", "Xor",
}  # fmt: skip

Sizes = dict[str, int]
Shapes = dict[str, tuple[int, ...]]


@dataclass
class Measured:
    """What one run in ONNX Runtime shows of the main graph's tensors."""

    shapes: Shapes
    lengths: dict[str, int]
    conditions: dict[str, bool]


def subgraphs(node: onnx.NodeProto) -> list[onnx.GraphProto]:
    return [attribute.g for attribute in node.attribute if attribute.HasField("g")]


def all_graphs(graph: onnx.GraphProto) -> Iterator[onnx.GraphProto]:
    yield graph
    for node in graph.node:
        for inner in subgraphs(node):
            yield from all_graphs(inner)


def reads(node: onnx.NodeProto) -> set[str]:
    """The node's inputs, and all that its subgraphs read."""
    inner = [{value.name for value in graph.output}.union(*map(reads, graph.node)) for graph in subgraphs(node)]
    return set(node.input).union(*inner)


def keeps_order(node: onnx.NodeProto, shapes: Shapes) -> bool:
    """Whether the result holds the elements of the first input, in their order."""
    if node.op_type != "Transpose":
        return node.op_type in RESHAPES and not node.domain
    shape = shapes.get(node.input[0])
    if shape is None:
        return False
    perm = next((list(attribute.ints) for attribute in node.attribute), None)
    moved = np.empty(shape, np.bool_).transpose(perm)
    return bool(moved.flags.c_contiguous)


@dataclass
class Layout:
    """The plan at one set of sizes. Values that are empty or have no place are not in `spans`."""

    spans: dict[str, range]
    shapes: Shapes
    conditions: dict[str, bool]
    peak: int = 0

    def overlap(self, one: str, other: str) -> bool:
        a, b = self.spans.get(one), self.spans.get(other)
        return a is not None and b is not None and a.start < b.stop and b.start < a.stop

    def coincide(self, one: str, other: str) -> bool:
        return one in self.spans and self.spans[one] == self.spans.get(other)

    def require_apart(self, name: str, others: set[str]) -> None:
        for other in others:
            if other != name and self.overlap(name, other):
                raise Fault(f"'{name}' at {self.spans[name]} overlaps '{other}' at {self.spans[other]}")

    def note_live(self, names: set[str]) -> None:
        total = end = 0
        for start, stop in sorted((self.spans[n].start, self.spans[n].stop) for n in names if n in self.spans):
            total += max(stop - max(start, end), 0)
            end = max(end, stop)
        self.peak = max(self.peak, total)

    def may_overwrite(self, node: onnx.NodeProto, operand: str) -> bool:
        result = node.output[0]
        if node.op_type not in ELEMENTWISE or node.domain or not self.coincide(result, operand):
            return False
        return math.prod(self.shapes[result]) == math.prod(self.shapes[operand])

    def judge_graph(self, graph: onnx.GraphProto, held: set[str]) -> None:
        """`held` must outlive the graph."""
        last_read = {name: step for step, node in enumerate(graph.node) for name in reads(node)}
        last_read |= {value.name: len(graph.node) for value in graph.output}
        live = {value.name for value in graph.input}
        for name in live:
            self.require_apart(name, live | held)
        for step, node in enumerate(graph.node):
            live = {name for name in live if last_read.get(name, -1) >= step}
            dying = {name for name in live - held if last_read[name] == step}
            results = set(node.output)
            if not (keeps_order(node, self.shapes) and self.coincide(node.output[0], node.input[0])):
                overwritten = {name for name in dying if self.may_overwrite(node, name)}
                for name in results:
                    self.require_apart(name, (live | held | results) - overwritten)
            for inner in subgraphs(node):
                self.judge_subgraph(node, inner, live | held)
            live |= results
            self.note_live(live | held)

    def judge_subgraph(self, node: onnx.NodeProto, graph: onnx.GraphProto, held: set[str]) -> None:
        if node.op_type != "If":  # Each trip may add to the results, and passes its values on.
            for value in graph.input:
                self.require_apart(value.name, set(node.output))
            return self.judge_graph(graph, held | {*node.output, *(value.name for value in graph.input)})
        if node.input[0] in self.conditions:  # The sizes may not suit the other branch.
            taken = "then_branch" if self.conditions[node.input[0]] else "else_branch"
            if graph != onnx.helper.get_node_attr_value(node, taken):
                return
        self.judge_graph(graph, held)
        yielded = [value.name for value in graph.output]
        for result, source in zip(node.output, yielded):
            if not self.coincide(result, source):  # It is copied.
                self.require_apart(result, set(yielded))


def propose_sizes(stored: list[Sizes]) -> Iterator[tuple[Sizes, bool]]:
    """Gives sizes that must be judged, with 0 and 1, and then random ones, which keep the stored sums and multiples."""
    names = list(stored[0])
    sums = {
        total: pair
        for total in names
        for pair in itertools.combinations(set(names) - {total}, 2)
        if all(sizes[total] == sizes[pair[0]] + sizes[pair[1]] for sizes in stored)
    }

    def complete(sizes: Sizes) -> Sizes:
        return sizes | {total: sizes[a] + sizes[b] for total, (a, b) in sums.items()}

    yield from ((sizes, True) for sizes in stored)
    for size in (0, 1):
        yield complete(dict.fromkeys(names, size)), True
        yield from ((complete(stored[0] | {name: size}), True) for name in names)
    steps = {name: math.gcd(*(sizes[name] for sizes in stored)) or 1 for name in names}
    most = {name: max(2 * max(sizes[name] for sizes in stored) // steps[name], 6) for name in names}
    generator = random.Random(0)
    for tried in range(MAX_TRIES):
        reach = 4 if len(names) == 1 and tried % 2 else 1  # One small symbol has too few sizes.
        yield complete({name: steps[name] * generator.randint(1, reach * most[name]) for name in names}), False


class Runtime:
    """Runs a model at any sizes, on inputs made from a stored data set."""

    def __init__(self, model: onnx.ModelProto, data: DataSet) -> None:
        probe = onnx.ModelProto()
        probe.CopyFrom(model)
        erase_inferred_types(probe)
        known = {"", *(value.name for value in probe.graph.output)}
        names = [name for node in probe.graph.node for name in node.output if name not in known]
        probe.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
        self.session = open_session(probe.SerializeToString())
        self.axes = {value.name: value.type.tensor_type.shape.dim for value in model.graph.input}
        self.feeds = data.feeds

    def measure(self, sizes: Sizes) -> Measured | None:
        """In a process of its own, since an empty tensor may crash a kernel."""
        reader, writer = multiprocessing.Pipe(duplex=False)

        def run_quietly() -> None:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            writer.send(self.try_feeds(sizes))

        process = multiprocessing.get_context("fork").Process(target=run_quietly)
        process.start()
        writer.close()
        try:
            return reader.recv()  # type: ignore[no-any-return]
        except EOFError:
            return None
        finally:
            process.join()

    def try_feeds(self, sizes: Sizes) -> Measured | None:
        """Stored indices and lengths may not suit other sizes, so smaller ones are tried too."""
        for most in (None, 1, 0):
            feeds = {}
            for name, stored in self.feeds.items():
                shape = [sizes.get(axis.dim_param, size) for axis, size in zip(self.axes[name], stored.shape)]
                feeds[name] = np.resize(stored, shape) if shape else stored
                if most is not None and stored.dtype.kind == "i":
                    feeds[name] = np.asarray(np.minimum(feeds[name], most))
            try:
                values = feeds | dict(zip((o.name for o in self.session.get_outputs()), self.session.run(None, feeds)))
            except Exception:
                continue
            tensors = {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
            return Measured(
                {name: tensor.shape for name, tensor in tensors.items()},
                {name: tensor.nbytes for name, tensor in tensors.items()},
                {name: tensor.item() for name, tensor in tensors.items() if tensor.size == 1 and tensor.dtype == bool},
            )
        return None


def find_values(model: onnx.ModelProto, plan: dict[str, Any]) -> dict[str, Any]:
    """The plan's entry for each value that has a place. Only weights and their views may lack an entry."""
    entries = {entry["name"]: entry for entry in plan["values"]}
    weights = {""}
    for graph in all_graphs(model.graph):
        weights |= {tensor.name for tensor in graph.initializer}
        for node in graph.node:
            if node.op_type == "Constant" or (node.op_type in {*RESHAPES, "Transpose"} and node.input[0] in weights):
                weights |= set(node.output)
        names = {value.name for value in graph.input}.union(*(node.output for node in graph.node))
        if missing := names - weights - entries.keys():
            raise Fault(f"the plan does not mention {sorted(missing)}")
    return {name: entry for name, entry in entries.items() if name and "offset" in entry}


def stack_up(plan: dict[str, Any], compute: Callable[[Any], int]) -> tuple[list[int], int]:
    """Evaluates the plan's other form, in which each block lies on some others."""
    blocks, alignment = plan["blocks"], int(plan["alignment"])

    def start(block: int) -> int:
        return max(map(end, blocks[block]["below"]), default=0)

    @cache
    def end(block: int) -> int:
        size = max(compute(blocks[block]["bytes"]), 0)
        return start(block) + size + -size % alignment

    return [start(block) for block in range(len(blocks))], max(map(end, plan["top"]), default=0)


def judge_sizes(
    model: onnx.ModelProto, plan: dict[str, Any], sizes: Sizes, measured: Measured | None
) -> tuple[int, int] | None:
    """Gives the arena's size and the live bytes at the peak; nothing if the sizes make no sense for the model."""
    entries = find_values(model, plan)
    types = {name: type_ for graph in all_graphs(model.graph) for name, type_ in declared_types(graph).items()}
    sizes = dict(sizes)
    seen = measured or Measured({}, {}, {})
    shapes, lengths = dict(seen.shapes), dict(seen.lengths)
    for name in entries.keys() & shapes.keys():  # These symbols depend on data.
        for axis, size in zip(entries[name].get("shape", []), shapes[name]):
            if str(axis).isidentifier():
                sizes.setdefault(axis, size)

    @cache
    def compute(formula: int | str) -> int:
        if (value := evaluate(str(formula), sizes)) is None:
            raise LookupError(formula)
        return int(value)

    try:
        for name in entries.keys() - shapes.keys():  # ONNX Runtime does not show the values of a subgraph.
            axes = [axis.dim_param or axis.dim_value for axis in types[name].shape.dim]
            shapes[name] = (0,) * len(axes) if 0 in axes else tuple(map(compute, axes))
            itemsize = onnx.helper.tensor_dtype_to_np_dtype(types[name].elem_type).itemsize
            lengths[name] = math.prod(max(size, 0) for size in shapes[name]) * itemsize
        by_formula = {name: compute(entry["offset"]) for name, entry in entries.items()}
        arena = compute(plan["arena_bytes"])
        starts, height = stack_up(plan, compute)
    except LookupError as error:
        if measured is None:
            return None
        raise Fault(f"cannot evaluate {error}") from None
    if measured is None and any(size < 0 for shape in shapes.values() for size in shape):
        return None

    for offsets, end in (({name: starts[e["block"]] for name, e in entries.items()}, height), (by_formula, arena)):
        spans = {name: range(offset, offset + lengths[name]) for name, offset in offsets.items() if lengths[name]}
        for name, span in spans.items():
            if span.start < 0 or span.stop > end or span.start % plan["alignment"]:
                raise Fault(f"'{name}' at {span} is not aligned, or not in an arena of {end} bytes")
        layout = Layout(spans, shapes, seen.conditions)
        layout.judge_graph(model.graph, set())
    if layout.peak > compute(plan["peak"]["counted"]):
        raise Fault(f"{layout.peak} bytes are live, but the peak is said to be {compute(plan['peak']['counted'])}")
    return arena, layout.peak


def check_memory(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """No two live values overlap in the memory plan, by formulas or by bounds, at 20 sizes that run and at 0 and 1."""
    model = tool.simplify(case / "model.onnx", scratch)
    data_sets = read_data_sets(case, onnx.load(case / "model.onnx"))
    stored = [input_sizes(model, data.feeds) for data in data_sets]
    runtime = Runtime(model, data_sets[0])

    def make_plan(*flags: str) -> dict[str, Any]:
        run(tool.opt, scratch / "exported.onnx", *flags, "--memory-plan=json", "-o", scratch / "plan.json")
        return json.loads((scratch / "plan.json").read_text())  # type: ignore[no-any-return]

    def judge(plan: dict[str, Any], sizes: Sizes, measured: Measured | None) -> tuple[int, int] | None:
        try:
            return judge_sizes(model, plan, sizes, measured)
        except Fault as fault:
            raise Fault(f"at {sizes}: {fault}") from None

    plan = make_plan()
    tally["values left out"] += len(plan["peak"]["omitted"])
    seen: list[Sizes] = []
    runs: list[tuple[Sizes, Measured]] = []
    for sizes, is_required in propose_sizes(stored):
        if sizes in seen or (len(runs) >= NUM_SIZES and not is_required):
            continue
        seen.append(sizes)
        if measured := runtime.measure(sizes):
            runs.append((sizes, measured))
        elif not is_required:
            continue
        if outcome := judge(plan, sizes, measured):
            arena, live = outcome
            tally["sizes that run" if measured else "sizes by formula"] += 1
            tally["ratios"] += 1
            tally["log of ratios in millionths"] += round(1e6 * math.log(max(arena, 1) / max(live, 1)))
    if len(runs) < (NUM_SIZES if stored[0] else 1):
        raise Fault(f"only {len(runs)} sizes run")

    bounded = make_plan(*(f"--assume={name} <= {max(sizes[name] for sizes, _ in runs)}" for name in stored[0]))
    tally["arenas that are numbers"] += isinstance(bounded["arena_bytes"], int)
    for sizes, measured in runs:
        judge(bounded, sizes, measured)
