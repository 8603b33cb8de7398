# RUN: %python %s %t

"""Builds seeded random arithmetic on two sizes, and holds each inferred formula against ONNX Runtime."""

import itertools
import random
import re
import subprocess
import sys

import numpy as np
import onnx
import onnxruntime as ort
from onnx import TensorProto, helper, numpy_helper

COUNT = 300
SIZES = [0, 1, 2, 3, 7, 10, 30, 257]
CONSTANTS = {
    np.int64: [-7, -2, -1, 1, 2, 3, 8, 100],
    np.float32: [-2, -0.5, 0.1, 0.25, 0.7, 1, 1.5, 2, 3, 7],
}
COMPARISONS = ["Equal", "Less", "Greater", "LessOrEqual", "GreaterOrEqual"]


class Graph:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.nodes = [helper.make_node("Shape", ["x"], [name], start=k, end=k + 1) for k, name in enumerate("ab")]
        self.weights = []

    def node(self, op, *inputs, **config):
        self.nodes.append(helper.make_node(op, inputs, [f"v{len(self.nodes)}"], **config))
        return self.nodes[-1].output[0]

    def constant(self, value, dtype):
        self.weights.append(numpy_helper.from_array(np.array([value], dtype), f"c{len(self.weights)}"))
        return self.weights[-1].name

    def cast(self, value, dtype):
        return self.node("Cast", value, to=helper.np_dtype_to_tensor_dtype(np.dtype(dtype)))

    def condition(self, depth):
        if self.random.random() < 0.2:
            op = self.random.choice(["And", "Or", "Xor", "Not"])
            return self.node(op, *(self.condition(depth - 1) for _ in range(1 if op == "Not" else 2)))
        dtype = self.random.choice(list(CONSTANTS))
        return self.node(self.random.choice(COMPARISONS), self.number(dtype, depth), self.operand(dtype, depth))

    def operand(self, dtype, depth):
        if self.random.random() < 0.6:
            return self.constant(self.random.choice(CONSTANTS[dtype]), dtype)
        return self.number(dtype, depth)

    def number(self, dtype, depth):
        if depth <= 0:
            return self.cast(self.random.choice("ab"), dtype)
        unary = ["Neg", "Abs", "Sign"] + (["Floor", "Ceil", "Round", "Relu"] if dtype is np.float32 else [])
        op = self.random.choice([*unary, *["Add", "Sub", "Mul", "Div", "Mod", "Cast"] * 2, "Min", "Max", "Where"])
        if op == "Cast":
            other = self.number(np.float32 if dtype is np.int64 else np.int64, depth - 1)
            if dtype is np.float32:
                other = self.cast(other, self.random.choice([np.int32, np.int64, np.uint8, np.bool_]))
            return self.cast(other, dtype)
        x = self.number(dtype, depth - 1)
        if op in unary:
            return self.node(op, x)
        if op == "Where":
            return self.node(op, self.condition(depth - 2), x, self.operand(dtype, depth - 1))
        if op not in ("Div", "Mod"):
            return self.node(op, x, self.operand(dtype, depth - 1))
        if self.random.random() < 0.2:
            divisor = self.node("Add", self.number(dtype, 0), self.constant(1, dtype))
        else:
            divisor = self.constant(self.random.choice(CONSTANTS[dtype]), dtype)
        config = {"fmod": int(dtype is np.float32 or self.random.random() < 0.5)} if op == "Mod" else {}
        return self.node(op, x, divisor, **config)

    def model(self, outputs):
        x = helper.make_tensor_value_info("x", TensorProto.FLOAT, ["h", "w"])
        outputs = [helper.make_empty_tensor_value_info(name) for name in outputs]
        graph = helper.make_graph(self.nodes, "main", [x], outputs, self.weights)
        return helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 18)])


def main(path, seed="0"):
    graph = Graph(int(seed))
    dtypes = graph.random.choices(list(CONSTANTS), k=COUNT)
    values = [graph.cast(graph.number(dtype, graph.random.randint(1, 4)), np.int64) for dtype in dtypes]
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    session = ort.InferenceSession(graph.model(values).SerializeToString(), options)

    # A formula shows as the size of a tensor. The offset keeps that from being negative.
    offset = 2**40
    shift = graph.constant(offset, np.int64)
    tensors = [graph.node("ConstantOfShape", graph.node("Add", value, shift)) for value in values]
    onnx.save(graph.model(tensors), path, format="protobuf")
    subprocess.run(["onnx-ir-opt", path, "--onnx-infer-shapes", "--emit-onnx", "-o", f"{path}.onnx"], check=True)
    dims = [output.type.tensor_type.shape.dim[0] for output in onnx.load(f"{path}.onnx").graph.output]
    texts = [dim.dim_param or str(dim.dim_value or "u0") for dim in dims]
    known = {k: compile(text, "formula", "eval") for k, text in enumerate(texts) if not re.search(r"\bu\d", text)}
    assert len(known) > 0.7 * COUNT, f"only {len(known)} of {COUNT} values have a formula"

    for h, w in itertools.product(SIZES, SIZES):
        results = session.run(None, {"x": np.zeros((h, w), np.float32)})
        for k, formula in known.items():
            claimed, [actual] = eval(formula, {"h": h, "w": w}) - offset, results[k]
            assert claimed == actual, f"{values[k]} is {actual} at {h} x {w}, but {texts[k]} - {offset} is {claimed}"


main(*sys.argv[1:])
