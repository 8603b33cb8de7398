"""Shows how time and memory grow with a graph's nodes, for four kinds of graph. See docs/results.md."""

from __future__ import annotations

import argparse
import itertools
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from speed import Cost, measure_command

WIDTH = 8
# The flags of onnx-ir-opt. Each job starts from the model.
JOBS = {
    "pipeline": ["--onnx-pipeline", "--emit-bytecode"],
    "export": ["--onnx-pipeline", "--emit-onnx"],
    "lowering": ["--onnx-pipeline", "--onnx-to-linalg", "--emit-bytecode"],
    "partition": ["--onnx-partition=target=Add,Compress,MatMul,Reshape,Softmax,Tanh", "--emit-bytecode"],
    "memory": ["--memory-plan=json"],
}
# Ten times the nodes may cost 13 times as much.
MOST_GROWTH_PER_NODE = 1.3
COST_COLUMNS = ["Seconds", "Growth", "Of the mean", "MB", "Growth"]
INSTRUCTION_COLUMNS = ["Billions of instructions", "Growth"]


class Builder:
    """Adds nodes to a model's graph or to the subgraph being built, and counts them all."""

    def __init__(self) -> None:
        self.model = helper.make_model(
            onnx.GraphProto(name="main"), ir_version=9, opset_imports=[helper.make_opsetid("", 20)]
        )
        self.graph = self.model.graph
        self.nodes = 0
        self.numbers = itertools.count()

    def name(self, stem: str) -> str:
        return f"{stem}_{next(self.numbers)}"

    def op(self, op_type: str, *inputs: str, **attributes: Any) -> str:
        self.nodes += 1
        name = self.name(f"/{op_type}")
        self.graph.node.append(helper.make_node(op_type, inputs, [f"{name}_output"], name, **attributes))
        return f"{name}_output"

    def constant(self, value: Any, dtype: type = np.int64) -> str:
        return self.op("Constant", value=numpy_helper.from_array(np.array(value, dtype)))

    def distinct_floats(self) -> str:
        return self.constant(np.arange(WIDTH) + self.nodes, np.float32)

    def input(self, shape: Sequence[int | str], element_type: int = TensorProto.FLOAT) -> str:
        name = self.name("input")
        self.graph.input.append(helper.make_tensor_value_info(name, element_type, shape))
        return name

    def output(self, *names: str) -> None:
        self.graph.output.extend(helper.make_empty_tensor_value_info(name) for name in names)

    def subgraph(self, fill: Callable[..., None], *arguments: str) -> onnx.GraphProto:
        outer, self.graph = self.graph, onnx.GraphProto(name=self.name("body"))
        fill(self, *arguments)
        inner, self.graph = self.graph, outer
        return inner


def chain(g: Builder, nodes: int) -> None:
    """Each link adds a row, and computes a shape from the new size, so that no two links have the same formulas."""
    x, row = g.input(["batch", "seq", WIDTH]), g.input(["batch", 1, WIDTH])
    while g.nodes < nodes:
        shape = g.op("Shape", x)
        batch, seq = (g.op("Gather", shape, g.constant([axis])) for axis in (0, 1))
        longer = g.op("Add", seq, g.constant([1]))
        flat = g.op("Concat", g.op("Mul", batch, longer), g.constant([WIDTH]), axis=0)
        x = g.op("Softmax", g.op("Reshape", g.op("Concat", x, row, axis=1), flat))
        x = g.op("Reshape", x, g.op("Concat", batch, longer, g.constant([WIDTH]), axis=0))
    g.output(x)


def wide(g: Builder, nodes: int) -> None:
    """Each branch has an input and an output of its own, reads a shared value, and ends in one Concat."""
    shared = g.input([WIDTH, WIDTH])
    branches = []
    while g.nodes < nodes:
        x = g.op("MatMul", g.input([g.name("rows"), WIDTH]), shared)
        x = g.op("Tanh", g.op("Add", x, g.distinct_floats()))
        g.output(x)
        branches.append(g.op("Sigmoid", x))
    g.output(g.op("Concat", *branches, axis=1))


def constants(g: Builder, nodes: int) -> None:
    """Some constants are all different and fold in pairs, and the others are all the same."""
    x = g.input(["batch", WIDTH])
    while g.nodes < nodes:
        x = g.op("Add", x, g.op("Mul", g.distinct_floats(), g.distinct_floats()))
        x = g.op("Min", x, g.constant(6, np.float32))
    g.output(x)


def subgraphs(g: Builder, nodes: int) -> None:
    """Ifs and Loops in turn, which read outer values. A branch of each If has a size that depends on data."""

    def then_branch(g: Builder, x: str) -> None:
        rows = g.op("Greater", g.op("Gather", x, g.constant(0), axis=1), g.constant(0, np.float32))
        g.output(g.op("Compress", x, rows, axis=0))

    def else_branch(g: Builder, x: str) -> None:
        g.output(g.op("Mul", x, g.distinct_floats()))

    def body(g: Builder, step: str) -> None:
        _, going_on, carried = g.input([], TensorProto.INT64), g.input([], TensorProto.BOOL), g.input(["n", WIDTH])
        g.output(g.op("Identity", going_on), g.op("Tanh", g.op("Add", carried, step)))

    x, condition, trips = g.input(["batch", WIDTH]), g.input([], TensorProto.BOOL), g.input([], TensorProto.INT64)
    while g.nodes < nodes:
        x = g.op("If", condition, then_branch=g.subgraph(then_branch, x), else_branch=g.subgraph(else_branch, x))
        x = g.op("Loop", trips, "", x, body=g.subgraph(body, x))
    g.output(x)


GRAPHS = {fill.__name__: fill for fill in (chain, wide, constants, subgraphs)}


def make_model(kind: str, nodes: int, folder: Path) -> Path:
    builder = Builder()
    GRAPHS[kind](builder, nodes)
    path = folder / f"{kind}_{nodes}.onnx"
    path.write_bytes(builder.model.SerializeToString())
    return path


def measure_costs(opt: Path, job: str, models: list[Path], runs: int, output: Path) -> tuple[float, str]:
    """Takes the models in turn. Gives the worse growth of their fastest runs, and the cells of a row."""

    def run(model: Path) -> Cost:
        output.unlink(missing_ok=True)
        return measure_command(opt, model, *JOBS[job], "-o", output)

    small, large = zip(*([run(model) for model in models] for _ in range(runs)))
    few, many = min(small), min(large)
    time, memory = many.seconds / few.seconds, many.megabytes / few.megabytes
    mean_time = sum(cost.seconds for cost in large) / sum(cost.seconds for cost in small)
    return max(time, memory), (
        f"{few.seconds:.2f} to {many.seconds:.2f} | {time:.1f} | {mean_time:.1f} "
        f"| {few.megabytes:.0f} to {many.megabytes:.0f} | {memory:.1f}"
    )


def count_instructions(opt: Path, job: str, models: list[Path], output: Path) -> tuple[float, str]:
    """Gives the growth of a cost that neither caches nor load affect, and the cells of a row."""

    def count(model: Path) -> int:
        report = output.with_name("report")
        valgrind = ["valgrind", "--tool=cachegrind", "--cache-sim=no", f"--cachegrind-out-file={report}"]
        subprocess.run([*valgrind, opt, model, *JOBS[job], "-o", output], check=True, capture_output=True)
        return int(report.read_text().rpartition("summary:")[2])

    few, many = map(count, models)
    return many / few, f"{few / 1e9:.2f} to {many / 1e9:.2f} | {many / few:.1f}"


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--graphs", nargs="+", choices=GRAPHS, default=list(GRAPHS))
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--nodes", nargs=2, type=int, default=[20_000, 200_000], metavar=("FEW", "MANY"))
    parser.add_argument("--bin", type=Path, default=Path("build/bin"))
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--instructions", action="store_true", help="count those with valgrind, and time nothing")
    args = parser.parse_args()
    limit: float = MOST_GROWTH_PER_NODE * args.nodes[1] / args.nodes[0]
    worst = 0.0
    columns = ["Graph", "Job", *(INSTRUCTION_COLUMNS if args.instructions else COST_COLUMNS)]
    print(f"| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    with tempfile.TemporaryDirectory() as scratch:
        opt, output = args.bin / "onnx-ir-opt", Path(scratch) / "output"
        for kind in args.graphs:
            models = [make_model(kind, nodes, Path(scratch)) for nodes in args.nodes]
            for job in args.jobs:
                if args.instructions:
                    growth, cells = count_instructions(opt, job, models, output)
                else:
                    growth, cells = measure_costs(opt, job, models, args.runs, output)
                worst = max(worst, growth)
                print(f"| `{kind}` | `{job}` | {cells} |", flush=True)
    print(f"scaling: at most {worst:.1f}x from {args.nodes[0]} to {args.nodes[1]} nodes; the limit is {limit:.1f}x")
    return worst <= limit


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
