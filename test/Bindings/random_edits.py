# RUN: %python %s
"""Makes seeded edits, valid and not.

One that raises must leave the model as it was. After any other the model must verify, and pass inference. In the end
ONNX Runtime must find every shape true, and give the same outputs with and without the pipeline.
"""

import argparse
import collections
import random
import tempfile
import warnings
from pathlib import Path

import numpy as np
import onnx
import onnx_ir_mlir as oi
import onnxruntime

NETWORK = onnx.parser.parse_model("""<ir_version: 10, opset_import: ["": 21]>
g (float[n, 4] x, float[n, k] v, float[m, 4] w, bool c) => (float[?, ?] y, float[?, ?] z, float[?, ?] last)
    <int64 two = {2}, float[4] bias = {1, 2, 3, 4}> {
  a = Relu(x)
  b = MatMul(v, w)
  sum = Add(a, b)
  sizes = Shape(sum)
  same = Reshape(b, sizes)
  y = Softmax(same)
  z = If(c) <then_branch = t () => (float[?, ?] p) { h = Neg(a)  p = Mul(h, bias) },
             else_branch = e () => (float[?, ?] q) { q = Transpose(sum) }>
  last = Loop(two, "", x) <body = l (int64 i, bool go, float[?, ?] s) => (bool more, float[?, ?] next) {
    more = Identity(go)
    next = Add(s, bias) }>
}""")
SIZES = [(3, 2), (4, 4), (1, 1)]
MISTAKES = (oi.ModelError, RuntimeError, TypeError, ValueError, IndexError)

# The number of inputs of each operator, and the config entries to choose from.
OPERATORS = {
    **{name: (1, []) for name in ("Relu", "Neg", "Identity", "Shape", "NonZero", "Transpose", "Rleu", "If")},
    **{name: (2, []) for name in ("Add", "Mul", "MatMul", "Reshape", "Expand", "Less", "Unsqueeze", "TopK")},
    "Cast": (1, ["to"]),
    "Concat": (2, ["axis"]),
    "Flatten": (1, ["axis"]),
    "Pad": (1, ["pads", "mode"]),
    "ReduceSum": (1, ["axes", "keepdims"]),
    "Split": (1, ["axis", "num_outputs"]),
    "Where": (3, []),
}
SETTINGS = {
    "axes": [[0], [-1], [7]],
    "axis": [0, 1, -1, 9, 0.5, None],
    "keepdims": [0, 1],
    "mode": ["constant", "constant", "mirror"],
    "num_outputs": [2, 2, 0],
    "pads": [[0, 1, 0, 1], [1, 0, 0, 0], [1]],
    "perm": [[0, 1], [1, 0], [1, 1], None],
    "shape": [[-1], [-1, 4], [3, 4], [0, 2, 2], [5]],
    "to": ["float32", "float32", "int64", "float7"],
}
CONSTANTS = [2, 0.5, [1], [-1], [-1, 2], [3, 4], np.ones(4, np.float32), np.ones((4, 4), np.float32), None, "text", {}]
NAMES = ["", "x", "y", "sum", *(f"name{index}" for index in range(20))]


class Session:
    """It keeps every handle that it has seen, so some are stale, and some lie in another graph or model."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.model = oi.load(NETWORK)
        self.graphs, self.ops, self.values = [], [], oi.load(NETWORK).graph.inputs[:1]
        if self.random.random() < 0.3:
            self.model.run()

    def look(self):
        ops = self.model.graph.walk()
        graphs = [graph for op in ops for graph in op.graphs] + [self.model.graph] * 8
        values = [value for graph in graphs[:-7] for value in graph.inputs] + [v for op in ops for v in op.outputs]
        self.graphs, self.ops, self.values = (
            self.random.sample(old, min(1, len(old))) + new
            for old, new in [(self.graphs, graphs), (self.ops, ops), (self.values, values)]
        )

    def value(self):
        return self.random.choice(self.values)

    def operand(self):
        return self.value() if self.random.random() < 0.8 else self.random.choice(CONSTANTS)

    def config(self, names):
        return {name: self.random.choice(SETTINGS[name]) for name in names}

    def choose_edit(self):
        choice = self.random.choice
        graph, op = choice(self.graphs), choice(self.ops or [None])
        op_type, (arity, entries) = choice(list(OPERATORS.items()))
        shape = choice([["n", 4], ["fresh", 4], [None], [], [-1], ["n + 1"]])
        edits = {
            "build": lambda: graph.build(op_type, *(self.operand() for _ in range(arity)), **self.config(entries)),
            "replace": lambda: graph.replace(self.value(), self.operand()),
            "erase": lambda: graph.erase(*self.random.sample(self.ops, min(len(self.ops), choice([1, 1, 2])))),
            "rename": lambda: setattr(self.value(), "name", choice(NAMES)),
            "add_input": lambda: graph.add_input(choice(NAMES), "float32", shape),
            "remove_input": lambda: graph.remove_input(choice([self.value(), *graph.inputs])),
            "add_output": lambda: graph.add_output(self.value(), choice([None, *NAMES])),
            "remove_output": lambda: graph.remove_output(choice([self.value(), *graph.output_names[1:]])),
        }
        if op:
            edits["set_input"] = lambda: op.set_input(choice([0, 0, 1, 2, -1]), self.operand())
            edits["set_config"] = lambda: op.set_config(
                **self.config([choice([name for name in op.config if name in SETTINGS] or list(SETTINGS))])
            )
        kind = choice([*edits, "build", "build", "build", "replace", "replace", "erase"])
        return kind, edits[kind]


def stored(model, folder):
    model.save_mlir(folder / "model.mlir")
    return (folder / "model.mlir").read_bytes()


def evaluate(model, feeds):
    """Gives nothing where ONNX Runtime refuses the model or the inputs."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level, options.intra_op_num_threads = 4, 1
    proto = model.to_onnx()
    try:
        return onnxruntime.InferenceSession(proto, options).run(None, feeds)
    except Exception:
        return None


def make_feeds(graph, sizes):
    generator = np.random.default_rng(0)
    shapes = [[sizes[size] if isinstance(size, str) else size for size in value.shape] for value in graph.inputs]
    return {v.name: generator.integers(-2, 3, shape).astype(v.dtype) for v, shape in zip(graph.inputs, shapes)}


def check_types(values, arrays, sizes):
    # A symbol for a size that depends on data has the size of the first axis that it stands for.
    for value, array in zip(values, arrays):
        for size, actual in zip(value.shape or (), array.shape):
            if isinstance(size, str) and size.isidentifier():
                sizes.setdefault(size, actual)
    names = {"broadcast": lambda *each: 0 if 0 in each else max(each), **sizes}
    for value, array in zip(values, arrays):
        assert value.dtype in (None, array.dtype.name), (value, array.dtype)
        assert value.shape is None or tuple(eval(str(s), names) for s in value.shape) == array.shape, (value, array)


def check_runs(model):
    """Gives whether ONNX Runtime could judge the model, at any of the sizes."""
    graph, runs = model.graph, []
    for index, value in enumerate(value for op in graph.ops for value in op.outputs):
        graph.add_output(value, f"probe{index}")
    for n, k in SIZES:
        sizes = collections.defaultdict(lambda n=n: n, k=k, m=k)
        feeds = make_feeds(graph, sizes)
        if expected := evaluate(model, feeds):
            check_types(graph.outputs, expected, sizes)
            runs.append((feeds, expected))
    model.run()
    for feeds, expected in runs:
        for got, array in zip(evaluate(model, feeds), expected, strict=True):
            if array.dtype != object:
                np.testing.assert_allclose(got, array, rtol=1e-4, atol=1e-5)
    return bool(runs)


def check(seed, num_edits, folder, counts):
    session = Session(seed)
    before = stored(session.model, folder)
    for _ in range(num_edits):
        session.look()
        kind, edit = session.choose_edit()
        try:
            edit()
        except MISTAKES:
            counts[kind, "refused"] += 1
            assert stored(session.model, folder) == before, f"a refused {kind} has changed the model"
        else:
            counts[kind, "made"] += 1
            before = stored(session.model, folder)
            oi.load(before).run("onnx-infer-shapes")
    counts["run", "made" if check_runs(session.model) else "refused"] += 1


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=60, help="the number of seeds")
    parser.add_argument("--edits", type=int, default=50, help="the number of edits for each")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    counts = collections.Counter()
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(args.first, args.first + args.count):
            try:
                check(seed, args.edits, Path(folder), counts)
            except Exception as error:
                raise AssertionError(f"seed {seed} fails") from error
    for kind in sorted({kind for kind, _ in counts}):
        print(f"{kind}: {counts[kind, 'made']} made, {counts[kind, 'refused']} refused")
        assert args.count < 60 or counts[kind, "made"], "the test has stopped trying this"


main()
