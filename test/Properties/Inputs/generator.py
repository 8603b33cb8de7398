"""Makes random models with dynamic sizes, size arithmetic and subgraphs.

Each size is followed as an array with one entry per run, which only steers the choice of ops. A run in which the model
fails is not judged.
"""

import itertools
import random
from dataclasses import dataclass

import numpy as np
from onnx import TensorProto, helper, numpy_helper

RUNS = 5
MAX_ELEMENTS = 2000
MAX_RANK = 5
INT64_MAX = 2**63 - 1
STEPS = []


@dataclass
class Tensor:
    """A float tensor. A size that depends on data has a guess, and `exact` is then false."""

    name: str
    shape: list
    exact: bool = True

    @property
    def rank(self):
        return len(self.shape)


@dataclass
class Size:
    """An int64 vector of one element."""

    name: str
    value: np.ndarray
    exact: bool = True


def always(size):
    return np.full(RUNS, size)


def product(sizes):
    return np.prod([always(1), *sizes], axis=0)


def step(weight, min_rank=0):
    """Registers a function that builds something from a tensor, and gives a tensor, a size or nothing."""

    def register(function):
        STEPS.extend([(function, min_rank)] * weight)
        return function

    return register


class Graph:
    def __init__(self, seed, parent=None):
        self.random = parent.random if parent else random.Random(seed)
        self.names = parent.names if parent else (f"v{i}" for i in itertools.count())
        self.tensors = list(parent.tensors) if parent else []
        self.sizes = list(parent.sizes) if parent else []
        self.depth = parent.depth + 1 if parent else 0
        self.nodes, self.initializers = [], []

    def pick(self, *choices):
        return self.random.choice(choices)

    def recent(self, pool):
        """Favours the newest, so that chains form."""
        return pool[-1] if self.random.random() < 0.55 else self.random.choice(pool)

    def op(self, op_type, *inputs, outputs=1, **attributes):
        names = [next(self.names) for _ in range(outputs)]
        self.nodes.append(helper.make_node(op_type, [getattr(i, "name", i) for i in inputs], names, **attributes))
        return names[0] if outputs == 1 else names

    def constant(self, value, dtype=np.int64):
        self.initializers.append(numpy_helper.from_array(np.array(value, dtype), next(self.names)))
        return self.initializers[-1].name

    def weights(self, *shape):
        return self.constant(
            np.reshape([self.random.randint(-2, 2) for _ in range(np.prod(shape, dtype=int))], shape), "f"
        )

    def axis(self, x):
        return self.random.randrange(-x.rank, x.rank)

    def literal(self, value):
        return Size(self.constant([value]), always(value))

    def size_of(self, x, axis):
        if self.pick(True, False):
            name = self.op("Shape", x, start=axis, end=axis % x.rank + 1)
        else:
            name = self.op("Unsqueeze", self.op("Gather", self.op("Shape", x), self.constant(axis)), self.constant([0]))
        return Size(name, x.shape[axis], x.exact)

    def any_size(self):
        return self.recent(self.sizes) if self.sizes and self.pick(0, 1, 1) else self.literal(self.pick(0, 1, 2, 3))

    def count(self):
        """A size that is seldom negative or large."""
        size = self.any_size()
        if size.value.min() >= 0 and size.value.max() <= 9:
            return size
        return Size(self.op("Mod", size, self.constant([4])), size.value % 4, size.exact)

    def vector(self, sizes):
        return self.op("Concat", *sizes, axis=0) if sizes else self.constant(np.zeros(0))

    def grow(self, steps):
        for _ in range(steps):
            x, (build, min_rank) = self.recent(self.tensors), self.random.choice(STEPS)
            marks = len(self.nodes), len(self.initializers)
            made = build(self, x) if x.rank >= min_rank else None
            if isinstance(made, Size) and np.abs(made.value).max() < 10_000:
                self.sizes.append(made)
            elif isinstance(made, Tensor) and made.rank <= MAX_RANK and product(made.shape).max() <= MAX_ELEMENTS:
                self.tensors.append(made)
            else:
                del self.nodes[marks[0] :], self.initializers[marks[1] :]

    def finish(self, inputs, outputs):
        """Takes pairs of a value and its element type, and declares no output's shape."""
        declared = [helper.make_tensor_value_info(self.op("Identity", value), kind, None) for value, kind in outputs]
        return helper.make_graph(self.nodes, next(self.names), inputs, declared, self.initializers)


def make_model(seed):
    """Gives a model, and the inputs of each run."""
    g = Graph(seed)
    symbols = {
        name: np.array([g.pick(2, 3, 5), *(g.pick(0, 1, 1, 2, 3, 4, 7) for _ in range(RUNS - 1))]) for name in "abc"
    }
    inputs = []
    for name in ("x", "y", "z")[: g.pick(1, 2, 3)]:
        dims = [g.pick("a", "a", "b", "b", "c", 1, 2, 3, 4) for _ in range(g.pick(1, 2, 2, 3, 3, 4))]
        inputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, dims))
        g.tensors.append(Tensor(name, [symbols[dim] if dim in symbols else always(dim) for dim in dims]))
    values = np.random.default_rng(seed)
    feeds = [
        {x.name: values.integers(-3, 4, [size[run] for size in x.shape]).astype("f") for x in g.tensors}
        for run in range(RUNS)
    ]

    g.grow(g.random.randint(4, 18))
    outputs = [(x, TensorProto.FLOAT) for x in [g.tensors[-1], *g.random.choices(g.tensors, k=2)]]
    outputs += [(size, TensorProto.INT64) for size in g.sizes[-2:]]
    graph = g.finish(inputs, outputs)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)], ir_version=10), feeds
