"""Makes random chains of layers with real widths, extreme values and quantised weights.

Each layer takes and gives floats of the shape batch x channels x length, and is a model of its own too.
"""

import math
from dataclasses import dataclass

import numpy as np
import onnx
from generator import Graph
from onnx import TensorProto, helper

from comparison import open_session

# Backends change their ways at powers of two.
WIDTHS = 1, 3, 32, 255, 257, 384, 768, 1025, 2048
MAX_PRODUCTS = 2**23
LAYERS = []


@dataclass
class Layer:
    """`step` is that of a quantised result. It is 0 where the result must be exact, and None for other floats."""

    kind: str
    model: onnx.ModelProto
    step: float | None


def layer(weight):
    """Registers a function of a graph, a name and its value, which gives the result's name and its step."""

    def register(function):
        LAYERS.extend([function] * weight)
        return function

    return register


def noise(g, *shape):
    return np.random.default_rng(g.random.getrandbits(32)).standard_normal(shape)


def width(g, cost):
    return g.pick(*(size for size in WIDTHS if size == 1 or size * cost <= MAX_PRODUCTS))


def magnitude(x):
    return max(float(np.abs(x).max()), 1e-20)


def flip(g, name):
    return g.op("Transpose", name, perm=[0, 2, 1])


# Floats


@layer(2)
def convolution(g, name, x):
    channels, taps = x.shape[1], g.pick(1, 3, 7)
    groups = g.pick(1, 1, channels)
    filters = width(g, x.size * taps) if groups == 1 else channels
    weights = noise(g, filters, channels // groups, taps) / math.sqrt(channels // groups * taps)
    config = {"pads": [taps // 2] * 2, "strides": [g.pick(1, 2)], "group": groups}
    return g.op("Conv", name, g.constant(weights, "f"), g.constant(noise(g, filters), "f"), **config), None


@layer(1)
def long_product(g, name, x):
    weights = np.abs(noise(g, x.shape[2], min(width(g, x.size), 32))) / x.shape[2]
    return g.op("MatMul", name, g.constant(weights, "f")), None


@layer(2)
def reduction(g, name, x):
    op = g.pick("ReduceMean", "ReduceSum", "ReduceL1", "ReduceL2", "ReduceMax", "GlobalAveragePool", "CumSum")
    axes = {"GlobalAveragePool": [], "CumSum": [g.constant(2)]}.get(op, [g.constant(g.pick([1], [2], [1, 2]))])
    return g.op(op, name, *axes), None


@layer(2)
def normalization(g, name, x):
    op, axis = g.pick(("LayerNormalization", 2), ("InstanceNormalization", 1))
    return g.op(op, name, *(g.constant(noise(g, x.shape[axis]), "f") for _ in range(2))), None


@layer(2)
def activation(g, name, x):
    op = g.pick("Sigmoid", "Tanh", "Erf", "Gelu", "Softplus", "Softsign", "HardSwish", "Elu", "Softmax", "LogSoftmax")
    return g.op(op, name), None


@layer(1)
def ratio(g, name, x):
    return g.op("Div", name, g.op("ReduceMax", g.op("Abs", name), g.constant([g.pick(1, 2)]))), None


@layer(2)
def rounded_quotient(g, name, x):
    whole = g.op("Floor", g.op("Mul", name, g.constant(g.pick(100, 5000) / magnitude(x), "f")))
    one = g.constant(1, "f")
    name = g.pick(
        lambda: g.op("Div", whole, g.constant(g.pick(3, 7, 10, 41, 49), "f")),
        lambda: g.op("Div", whole, g.op("Add", g.op("Mod", g.op("Abs", whole), g.constant(60, "f"), fmod=1), one)),
        lambda: g.op("Sqrt", g.op("Abs", whole)),
    )()
    for _ in range(g.pick(0, 1, 3)):
        name = flip(g, g.op("Add", flip(g, name), one))
    return g.op(g.pick("Floor", "Ceil", "Round"), name), 0


@layer(1)
def lookup(g, name, x):
    rows = g.pick(2, 257, 3000)
    scaled = g.op("Mul", name, g.constant((rows - 1) / magnitude(x), "f"))
    return g.op("Gather", g.constant(noise(g, rows), "f"), g.op("Cast", scaled, to=TensorProto.INT64)), 0


# Quantised layers


class Quantizer:
    def __init__(self, g, reach, dtype):
        self.g, self.scale = g, np.float32(reach / 127)
        if g.pick(0, 0, 1):
            self.scale = np.float32(2.0 ** round(math.log2(self.scale)))
        limits = np.iinfo(dtype)
        zero = g.pick(limits.min, limits.max, *[limits.min + 128] * 3, limits.min + g.random.randrange(256))
        self.operands = g.constant(self.scale, "f"), g.constant(zero, dtype)

    def quantize(self, name):
        return self.g.op("QuantizeLinear", name, *self.operands)

    def dequantize(self, name):
        return self.g.op("DequantizeLinear", name, *self.operands)

    def round(self, name):
        return self.dequantize(self.quantize(name))


@layer(5)
def quantized_product(g, name, x):
    dtype, form = g.pick(np.int8, np.uint8), g.pick("Conv", "Conv", "MatMul", "QLinearConv")
    taps = 1 if form == "MatMul" else g.pick(1, 3)
    filters, depth = width(g, x.size * taps), x.shape[1] * taps
    source = Quantizer(g, magnitude(x), dtype)
    # Too fine a scale makes most results saturate.
    result = Quantizer(g, magnitude(x) * g.pick(1, 1, 1, 0.1, 1e-3), dtype)
    # On some processors, ONNX Runtime's products saturate with weights of more than 7 bits.
    weights = np.clip(noise(g, filters, x.shape[1], taps) * 20, -63, 63)
    scales = np.exp(noise(g, *g.pick([], [filters], [filters]))) / (20 * math.sqrt(depth))
    bias = noise(g, filters) * 1000
    if scales.ndim and form != "QLinearConv" and g.pick(0, 1):
        # This is how ONNX Runtime's quantiser writes a dead channel.
        scales[0], bias[0] = 2e-8, g.pick(-1, 1) * (2**31 - 50)
    scales = scales.astype("f")
    parameters = g.constant(scales, "f"), g.constant(np.zeros(scales.shape), np.int8)
    bias, pads = g.constant(bias, np.int32), [taps // 2] * 2

    if form == "QLinearConv":
        operands = *source.operands, g.constant(weights, np.int8), *parameters, *result.operands, bias
        return result.dequantize(g.op(form, source.quantize(name), *operands, pads=pads)), result.scale
    bias = g.op("DequantizeLinear", bias, g.constant(scales * source.scale, "f"), axis=0)
    if form == "Conv":
        weights = g.op("DequantizeLinear", g.constant(weights, np.int8), *parameters, axis=0)
        sums = g.op("Conv", source.round(name), weights, bias, pads=pads)
        return result.round(g.op(g.pick("Relu", "Identity"), sums)), result.scale
    weights = g.op("DequantizeLinear", g.constant(weights[:, :, 0].T, np.int8), *parameters, axis=1)
    sums = g.op("Add", g.op("MatMul", source.round(flip(g, name)), weights), bias)
    return flip(g, result.round(sums)), result.scale


@layer(3)
def quantized_arithmetic(g, name, x):
    dtype, reach = g.pick(np.int8, np.uint8), magnitude(x)
    op = g.pick("Add", "Sub", "Mul", "Concat", "GlobalAveragePool", "Sigmoid", "Neg")
    operands = [Quantizer(g, reach, dtype).round(name)]
    if op in ("Add", "Sub", "Mul", "Concat"):
        factor = 1 / reach if op == "Mul" else g.pick(1, 1e-3, 1e-7) / math.e
        operands.append(Quantizer(g, reach * factor, dtype).round(g.op("Mul", name, g.constant(-factor, "f"))))
    result = Quantizer(g, 1 if op == "Sigmoid" else reach * g.pick(1, math.e, math.e**-4), dtype)
    return result.round(g.op(op, *operands, **({"axis": 1} if op == "Concat" else {}))), result.scale


def make_input(g):
    channels = g.pick(*WIDTHS)
    x = noise(g, g.pick(1, 2), channels, g.pick(*(n for n in (1, 7, 300, 20_000, 200_000) if n * channels <= 2**18)))
    spread, centre = g.pick(*[(1, 0)] * 4, (30, 0), (1e-15, 0), (1e12, 0), (1, 1000), (1e-3, 0.7))
    return (x * spread + centre).astype("f")


def assemble(nodes, initializers, source, shape, results):
    inputs = [helper.make_tensor_value_info(source, TensorProto.FLOAT, ["batch", *shape[1:]])]
    outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, [None] * 3) for name in results]
    graph = helper.make_graph(nodes, "layers", inputs, outputs, initializers)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)], ir_version=10)


def make_chain(seed):
    """Gives a model with an output for each layer, its input, and the layers."""
    g = Graph(seed)
    first = x = make_input(g)
    names, layers = ["x"], []
    for build in g.random.choices(LAYERS, k=4):
        marks = len(g.nodes), len(g.initializers)
        name, step = build(g, names[-1], x)
        model = assemble(g.nodes[marks[0] :], g.initializers[marks[1] :], names[-1], x.shape, [name])
        (x,) = open_session(model.SerializeToString()).run(None, {names[-1]: x})
        names.append(name)
        layers.append(Layer(build.__name__, model, step))
        if not magnitude(x) < 1e18:
            break
    return assemble(g.nodes, g.initializers, "x", first.shape, names[1:]), first, layers
