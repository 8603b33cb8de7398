"""The pieces of which random models are made."""

import numpy as np
from generator import INT64_MAX, RUNS, Graph, Size, Tensor, always, product, step
from onnx import TensorProto, helper


def like(x, name, shape=None, *sizes):
    return Tensor(name, x.shape if shape is None else list(shape), x.exact and all(size.exact for size in sizes))


def with_size(x, axis, size):
    shape = list(x.shape)
    shape[axis] = size
    return shape


def is_static(size):
    return (size == size[0]).all()


def broadcast(lhs, rhs):
    """Gives nothing where most runs would fail."""
    rank = max(len(lhs), len(rhs))
    pairs = list(zip(*([always(1)] * (rank - len(shape)) + shape for shape in (lhs, rhs)), strict=True))
    fits = np.all([always(True), *((a == b) | (a == 1) | (b == 1) for a, b in pairs)], axis=0)
    return [np.where(a == 1, b, a) for a, b in pairs] if fits.sum() >= RUNS - 1 else None


# Sizes


@step(5, min_rank=1)
def read_size(g, x):
    if g.pick(0, 1, 1, 1):
        return g.size_of(x, g.axis(x))
    count = g.pick(
        lambda: g.op("ReduceProd", g.op("Shape", x)), lambda: g.op("Unsqueeze", g.op("Size", x), g.constant([0]))
    )
    return Size(count(), product(x.shape), x.exact)


@step(6)
def integer_arithmetic(g, _):
    a, b = g.any_size(), g.any_size()
    op = g.pick("Add", "Sub", "Sub", "Mul", "Min", "Max", "Div", "Mod")
    if op in ("Div", "Mod") and not (b.exact and b.value.all()):
        b = g.literal(g.pick(2, 3, 4, -2))
    compute = {
        "Add": np.add,
        "Sub": np.subtract,
        "Mul": np.multiply,
        "Min": np.minimum,
        "Max": np.maximum,
        "Mod": np.mod,
    }
    value = compute.get(op, lambda a, b: np.trunc(a / b).astype(int))(a.value, b.value)
    return Size(g.op(op, a, b), value, a.exact and b.exact)


@step(2)
def float_arithmetic(g, _):
    a, factor = g.any_size(), np.float32(g.pick(0.5, 0.25, 2, 1.5, 3, 0.7, -0.5))
    op, compute = g.pick(("Mul", np.multiply), ("Div", np.divide), ("Add", np.add))
    rounding, rounded = g.pick(("Ceil", np.ceil), ("Floor", np.floor), ("Round", np.round), ("Identity", np.trunc))
    real = g.op(rounding, g.op(op, g.op("Cast", a, to=TensorProto.FLOAT), g.constant(factor, "f")))
    return Size(
        g.op("Cast", real, to=TensorProto.INT64), rounded(compute(np.float32(a.value), factor)).astype(int), a.exact
    )


def compare(g):
    a, b = g.any_size(), g.any_size()
    op, compute = g.pick(("Less", np.less), ("Equal", np.equal), ("GreaterOrEqual", np.greater_equal))
    return Size(g.op(op, a, b), compute(a.value, b.value), a.exact and b.exact)


@step(1)
def choose_size(g, _):
    test, a, b = compare(g), g.any_size(), g.any_size()
    return Size(g.op("Where", test, a, b), np.where(test.value, a.value, b.value), test.exact and a.exact and b.exact)


@step(1)
def fill(g, x):
    sizes = [g.count() for _ in range(g.pick(1, 2))]
    value = helper.make_tensor("", TensorProto.FLOAT, [1], [g.pick(0, 1, 2)])
    return like(x, g.op("ConstantOfShape", g.vector(sizes), value=value), [size.value for size in sizes], *sizes)


@step(1)
def count_up(g, x):
    start, limit, delta = g.any_size(), g.any_size(), g.pick(1, 1, 2, -1, -3)
    numbers = g.op("Range", g.op("Squeeze", start), g.op("Squeeze", limit), g.constant(delta))
    length = np.maximum(-((start.value - limit.value) // delta), 0)
    return like(x, g.op("Cast", numbers, to=TensorProto.FLOAT), [length], start, limit)


# Arithmetic


@step(2)
def unary(g, x):
    return like(x, g.op(g.pick("Neg", "Abs", "Relu", "Identity", "Dropout", "Sum"), x))


@step(2)
def casts(g, x):
    # Sign keeps the values in every type's range.
    name = g.op("Mul", g.op("Sign", x), g.constant(1.5, "f"))
    for _ in range(g.pick(1, 2)):
        name = g.op(
            "Cast",
            name,
            to=g.pick(*(getattr(TensorProto, t) for t in ["DOUBLE", "FLOAT", "INT64", "INT32", "INT8", "BOOL"])),
        )
    return like(x, g.op("Cast", name, to=TensorProto.FLOAT))


@step(5)
def binary(g, x):
    y = g.random.choice(g.tensors)
    if g.pick(0, 0, 1):
        shape = g.pick([], [1], [1, 1], [g.pick(2, 3)])
        y = Tensor(g.constant(np.full(shape, g.pick(0, 1, 2)), "f"), [always(size) for size in shape])
    if (shape := broadcast(x.shape, y.shape)) is None:
        return None
    op = g.pick("Add", "Sub", "Mul", "Max", "Where")
    operands = [g.op("Less", x, y), x, y] if op == "Where" else g.pick([x, y], [y, x])
    return like(x, g.op(op, *operands), shape, y)


@step(2, min_rank=1)
def reduce(g, x):
    axis, keep = g.axis(x), g.pick(0, 1)
    shape = with_size(x, axis, always(1))
    if not keep:
        del shape[axis]
    return like(x, g.op("ReduceSum", x, g.constant([axis % x.rank]), keepdims=keep), shape)


@step(2, min_rank=2)
def matmul(g, x):
    if is_static(x.shape[-1]) and x.exact:
        name = g.op("Add", g.op("MatMul", x, g.weights(x.shape[-1][0], 2)), g.weights(*g.pick([2], [1, 2], [])))
        return like(x, name, with_size(x, -1, always(2)))
    y = g.random.choice(g.tensors)
    if y.rank != 2 or (x.shape[-1] != y.shape[1]).sum() > 1:
        return None
    return like(x, g.op("MatMul", x, g.op("Transpose", y)), with_size(x, -1, y.shape[0]), y)


@step(3, min_rank=3)
def window(g, x):
    spatial, kernel, stride, pad = x.rank - 2, g.pick(1, 2, 3), g.pick(1, 2, 3), g.pick(0, 1, 2)
    # Runtimes disagree on a window that is larger than its input.
    if not x.exact or spatial > 2 or min(size.min() for size in x.shape[1:]) < 1 or not is_static(x.shape[1]):
        return None
    if min(size.min() for size in x.shape[2:]) + 2 * pad < kernel:
        return None
    shape = [*x.shape[:2], *((size + 2 * pad - kernel) // stride + 1 for size in x.shape[2:])]
    config = {"kernel_shape": [kernel] * spatial, "strides": [stride] * spatial}
    if pad < kernel and g.pick(0, 1):
        return like(x, g.op("MaxPool", x, pads=[pad] * 2 * spatial, **config), shape)
    padded = g.op("Pad", x, g.constant(([0, 0] + [pad] * spatial) * 2), g.constant(g.pick(0, 0, 1), "f"))
    name = g.op("Conv", padded, g.weights(2, x.shape[1][0], *config["kernel_shape"]), **config)
    if g.pick(0, 1):
        name = g.op("BatchNormalization", name, *(g.weights(2) for _ in range(3)), g.constant([1, 4], "f"), epsilon=0.0)
    shape[1] = always(2)
    return like(x, g.op(g.pick("Add", "Mul"), name, g.weights(*g.pick([], [2] + [1] * spatial))), shape)


# Movement


@step(3, min_rank=1)
def transpose(g, x):
    perm = g.random.sample(range(x.rank), x.rank)
    return like(x, g.op("Transpose", x, perm=perm), [x.shape[axis] for axis in perm])


@step(3)
def unit_axes(g, x):
    units = [axis for axis, size in enumerate(x.shape) if (size == 1).sum() >= RUNS - 1]
    if units and g.pick(0, 1, 1):
        axis = g.random.choice(units)
        return like(x, g.op("Squeeze", x, g.constant([axis])), x.shape[:axis] + x.shape[axis + 1 :])
    axis = g.random.randint(0, x.rank)
    if g.pick(0, 0, 1) and x.rank:
        return like(x, g.op("Flatten", x, axis=axis), [product(x.shape[:axis]), product(x.shape[axis:])])
    return like(x, g.op("Unsqueeze", x, g.constant([axis])), [*x.shape[:axis], always(1), *x.shape[axis:]])


@step(6, min_rank=1)
def reshape(g, x):
    twins = [y for y in g.tensors if y.rank and y.exact and (product(y.shape) == product(x.shape)).all()]
    source = g.random.choice(twins) if twins and x.exact else x
    sizes = [g.size_of(source, axis) for axis in range(source.rank)]
    if len(sizes) > 1 and g.pick(0, 1):
        i = g.random.randrange(len(sizes) - 1)
        sizes[i : i + 2] = [Size(g.op("Mul", *sizes[i : i + 2]), sizes[i].value * sizes[i + 1].value)]
    if g.pick(0, 0, 1):
        g.random.shuffle(sizes)
    shape = [size.value for size in sizes]

    # A computed 0 copies another size. Most such runs fail, and the shape of the others is only a guess.
    copies = [axis < x.rank and (x.shape[axis][size == 0] == 0).all() for axis, size in enumerate(shape)]
    if not x.exact or any(not size.all() and not copied for size, copied in zip(shape, copies, strict=True)):
        allows_zero = g.pick(0, 1, 1)
        name = g.op("Reshape", x, g.vector(sizes), allowzero=allows_zero)
        return Tensor(name, shape, x.exact and bool(allows_zero))
    for axis, size in enumerate(shape):
        if axis < x.rank and (size == x.shape[axis]).all() and g.pick(0, 1):
            sizes[axis] = g.literal(0)
    if g.pick(0, 1):
        sizes[g.random.randrange(len(sizes))] = g.literal(-1)
    return like(x, g.op("Reshape", x, g.vector(sizes)), shape)


@step(3)
def expand(g, x):
    y = g.random.choice(g.tensors)
    sizes = [g.size_of(y, axis) if g.pick(0, 1, 1) else g.literal(1) for axis in range(y.rank)]
    sizes = [g.count()] * g.pick(0, 0, 1) + sizes
    shape = broadcast(x.shape, [size.value for size in sizes])
    return None if shape is None else like(x, g.op("Expand", x, g.vector(sizes)), shape, *sizes)


@step(1, min_rank=1)
def tile(g, x):
    counts = [g.pick(g.count, lambda: g.literal(1))() for _ in x.shape]
    return like(
        x, g.op("Tile", x, g.vector(counts)), [s * c.value for s, c in zip(x.shape, counts, strict=True)], *counts
    )


@step(6, min_rank=1)
def cut(g, x):
    axis, stride = g.axis(x), g.pick(1, 1, 1, 2, 3, -1, -2)

    def bound(*literals):
        return g.pick(g.any_size, lambda: g.size_of(x, axis), *[lambda: g.literal(g.pick(*literals))] * 2)()

    start = bound(0, 0, 1, 2, -1, -2, -5, 9)
    # ONNX Runtime takes an end of INT64_MAX with a negative step as the start of the axis.
    end = bound(1, 3, -1, -3, INT64_MAX if stride > 0 else -INT64_MAX, -INT64_MAX - 1)
    lengths = [
        len(range(n)[int(a) : int(b) : stride]) for n, a, b in zip(x.shape[axis], start.value, end.value, strict=True)
    ]
    name = g.op("Slice", x, start, end, g.constant([axis]), g.constant([stride]))
    result = like(x, name, with_size(x, axis, np.array(lengths)), start, end)
    # Going backwards, ONNX clamps a start before the axis to 0, and Python does not.
    result.exact &= stride > 0 or (start.value + x.shape[axis] >= 0).all()
    return result


@step(2, min_rank=1)
def pad(g, x):
    axis, before, after = g.axis(x), g.count(), g.count()
    name = g.op("Pad", x, g.vector([before, after]), g.constant(g.pick(0, 5), "f"), g.constant([axis]))
    return like(x, name, with_size(x, axis, x.shape[axis] + before.value + after.value), before, after)


@step(3, min_rank=1)
def concat(g, x):
    axis = g.axis(x)

    # ONNX Runtime lets an empty part have any sizes, so all runs must fit.
    def fits(y):
        return y is x or (
            x.exact and y.exact and y.rank == x.rank and np.array_equal(with_size(y, axis, x.shape[axis]), x.shape)
        )

    parts = [x, *g.random.choices([y for y in g.tensors if fits(y)], k=g.pick(0, 1, 1, 2))]
    g.random.shuffle(parts)
    return like(x, g.op("Concat", *parts, axis=axis), with_size(x, axis, sum(part.shape[axis] for part in parts)))


@step(1, min_rank=1)
def split(g, x):
    axis = g.axis(x)
    first, second = g.op("Split", x, outputs=2, axis=axis, num_outputs=2)
    if g.pick(0, 1):
        return like(x, g.op("Concat", *g.pick([first, second], [second, first]), axis=axis))
    return like(x, second, with_size(x, axis, x.shape[axis] // 2))


@step(2, min_rank=1)
def filter_by_data(g, x):
    flat = g.op("Reshape", x, g.constant([-1]))
    kept = g.pick(
        lambda: g.op("Gather", flat, g.op("Squeeze", g.op("NonZero", flat), g.constant([0]))),
        lambda: g.op("Compress", flat, g.op("Cast", flat, to=TensorProto.BOOL)),
    )()
    return Tensor(kept, [product(x.shape)], exact=False)


# Subgraphs


@step(3)
def branch(g, x):
    if g.depth > 1:
        return None
    test, results, graphs = compare(g), [], []
    for _ in range(2):
        inner = Graph(None, g)
        inner.tensors.append(x)
        inner.grow(g.pick(0, 1, 3))
        results.append(inner.tensors[-1] if inner.tensors[-1].rank == x.rank else x)
        graphs.append(inner.finish([], [(results[-1], TensorProto.FLOAT), (inner.any_size(), TensorProto.INT64)]))
    name, _ = g.op("If", test, outputs=2, then_branch=graphs[0], else_branch=graphs[1])
    shape = [np.where(test.value, a, b) for a, b in zip(*(result.shape for result in results), strict=True)]
    return like(x, name, shape, test, *results)


@step(3, min_rank=1)
def loop(g, x):
    if g.depth > 1:
        return None
    trips, inner = g.count(), Graph(None, g)
    number, going, carried, fixed = (next(g.names) for _ in range(4))
    axis, growth = g.axis(x), g.pick(0, 0, 1, 2)
    inner.sizes.append(Size(inner.op("Unsqueeze", number, inner.constant([0])), always(0), exact=False))
    inner.tensors += [Tensor(carried, x.shape, x.exact and not growth), like(x, fixed)]
    inner.grow(g.pick(0, 2, 4))
    total = inner.op("Sign", inner.op("ReduceSum", inner.tensors[-1], keepdims=0))
    # The reference evaluator stacks only vectors as the spec says.
    total = inner.op("Reshape", total, inner.constant([1]))
    grown = inner.op("Pad", inner.op("Add", carried, total), inner.constant([0, growth]), "", inner.constant([axis]))

    declare = helper.make_tensor_value_info
    inputs = [declare(number, TensorProto.INT64, []), declare(going, TensorProto.BOOL, [])]
    inputs += [declare(name, TensorProto.FLOAT, [None] * x.rank) for name in (carried, fixed)]
    body = inner.finish(
        inputs, [(going, TensorProto.BOOL), *((name, TensorProto.FLOAT) for name in (grown, fixed, total))]
    )
    last, same, totals = g.op("Loop", g.op("Squeeze", trips), g.constant(True, bool), x, x, outputs=3, body=body)
    grown_shape = with_size(x, axis, x.shape[axis] + growth * trips.value)
    return g.pick(
        *[like(x, last, grown_shape, trips)] * 2, like(x, same), like(x, totals, [trips.value, always(1)], trips)
    )
