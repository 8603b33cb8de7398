# RUN: %python %s %t

"""Holds the inferred types and the decompositions of ONNX Runtime's fused and quantised operators against it."""

import subprocess
import sys
from itertools import product
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

sys.path.insert(0, str(Path(__file__).parents[2] / "scoreboard"))
from comparison import difference, open_session

random = np.random.default_rng(0)
U8, I8, F16, F32 = np.uint8, np.int8, np.float16, np.float32
U4, I4 = (helper.tensor_dtype_to_np_dtype(kind) for kind in (TensorProto.UINT4, TensorProto.INT4))
BOTH = (0, 1)


def f(*shape, dtype=F32):
    return np.asarray(random.standard_normal(shape), dtype)


def q(*shape, dtype=U8):
    low, high = {U8: (0, 256), I8: (-128, 128), U4: (0, 16), I4: (-8, 8)}.get(dtype, (-999, 999))
    return np.asarray(random.integers(low, high, shape)).astype(dtype)


def scale(*shape, dtype=F32, near=0.02):
    return np.asarray(random.uniform(near / 2, near * 2, shape), dtype)


def grid(dtype, near=0.02):
    """A scale, and a zero point near the middle of the type."""
    return scale(near=near), np.asarray(random.integers(-20, 20) + 128 * (dtype == U8), dtype)


def case(operator, *inputs, fed=(0,), **config):
    """The inputs at the positions `fed` are the model's, and all others are constants."""
    return operator, inputs, fed, config


def fused():
    for a, b, batch_a, batch_b in product(BOTH, repeat=4):
        left, right = f(2, 5, *[(3, 4), (4, 3)][a]), f(2, 5, *[(4, 6), (6, 4)][b])
        left, right = np.moveaxis(left, 2, 0) if batch_a else left, np.moveaxis(right, 2, 0) if batch_b else right
        flags = {"transA": a, "transB": b, "transBatchA": batch_a, "transBatchB": batch_b}
        yield case("FusedMatMul", left.copy(), right.copy(), alpha=0.3, fed=BOTH, **flags)
    yield case("FusedMatMul", f(4), f(2, 3, 4), transA=1, transB=1)
    yield case("FusedMatMul", f(2, 3, 4), f(4), transB=1)
    yield case("FusedGemm", f(3, 2), f(4, 3), f(4), transA=1, transB=1, alpha=0.5, beta=2.0, activation="Relu")
    for name in ("Tanh", "Sigmoid", "Softsign", "Softplus"):
        yield case("FusedGemm", f(2, 3), f(3, 4), activation=name)
    for name in ("LeakyRelu", "Elu", "ThresholdedRelu"):
        yield case("FusedGemm", f(2, 3), f(3, 4), activation=name, activation_alpha=0.3)
    for name in ("HardSigmoid", "ScaledTanh"):
        yield case("FusedGemm", f(2, 3), f(3, 4), activation=name, activation_alpha=0.3, activation_beta=0.6)
    yield case("FusedConv", f(2, 4, 7), f(6, 2, 3), group=2, strides=[2], auto_pad="SAME_LOWER")
    yield case("FusedConv", f(1, 2, 5, 4), f(3, 2, 2, 2), f(3), f(1, 3, 4, 3), activation="Relu")
    for name, values in {"LeakyRelu": [0.2], "Clip": [-0.5, 1.0], "HardSigmoid": [0.3, 0.4]}.items():
        window = {"pads": [1, 0, 0, 1], "dilations": [2, 1]}
        yield case("FusedConv", f(1, 2, 5, 4), f(3, 2, 2, 2), f(3), activation=name, activation_params=values, **window)


def products():
    for (a, b), columns in product([(U8, U8), (U8, I8), (I8, I8)], [(), (1,), (4,)]):
        # Some processors saturate the sum of two products of 8 bits.
        x, w, zero = q(2, 3, 5, dtype=a), q(5, 4, dtype=b) // 2, q(*columns, dtype=b) // 2
        yield case("MatMulIntegerToFloat", x, w, scale(), scale(*columns), q(dtype=a), zero, f(4))
        yield case("DynamicQuantizeMatMul", f(2, 3, 5), w, scale(*columns), zero, f(4))
        left, right = (x[0], *grid(a)), (w, scale(*columns), zero)
        yield case("QGemm", *left, *right)
        yield case("QGemm", *left, *right, q(3, 1, dtype=np.int32), *grid(a, near=0.1), alpha=0.7)
        yield case("QGemm", x[0].T, *grid(a), w.T, *right[1:], q(4, dtype=np.int32), transA=1, transB=1)
    yield case("MatMulIntegerToFloat", q(3, 5), q(5, 4), scale(4), scale(), None, None, f(1, 1, 4))
    yield case("MatMulIntegerToFloat", q(3, 5), q(5, 4), scale(3, 1), scale(4))
    yield case("MatMulIntegerToFloat", q(5), q(5), scale(1), scale(1))
    yield case("DynamicQuantizeMatMul", f(2, 3, 5), q(2, 5, 4), scale(2, 1, 4), q(2, 1, 4))


def scaled():
    yield case("QuantizeLinear", f(2, 3), scale())
    yield case("DequantizeLinear", q(2, 3, dtype=np.int32), scale())
    yield case("DequantizeLinear", q(2, 3, dtype=I4), scale(3), q(3, dtype=I4), fed=())
    for t in (I8, np.int16):
        yield case("QuantizeLinear", f(2, 3), scale(3), q(3, dtype=t))
        yield case("DequantizeLinear", q(2, 3, dtype=t), scale(2), q(2, dtype=t), axis=-2)
    for t in (U8, I8):
        x, y = (q(2, 3, 6, 5, dtype=t), *grid(t)), (q(3, 1, 5, dtype=t), *grid(t))
        for name in ("QLinearAdd", "QLinearMul"):
            yield case(name, *x, *y, *grid(t), fed=(0, 3))
            yield case(name, *x, *y, scale())
        yield case("QLinearSigmoid", *x, *grid(t))
        yield case("QLinearLeakyRelu", *x[:2], None, scale(), None, alpha=0.3)
        yield case("QLinearWhere", f(6, 1) > 0, *x, *y, *grid(t), fed=(0, 1))
        yield case("QLinearConcat", *grid(t), *x, q(2, 1, 6, 5, dtype=t), *grid(t), axis=-3, fed=(2,))
        for opset, config in product((11, 13), ({}, {"axis": 1})):
            yield case("QLinearSoftmax", *x, *grid(t), opset=opset, **config)
        windows = [{"strides": [2, 2], "ceil_mode": 1}, {"pads": [1, 0, 1, 1]}, {"auto_pad": "SAME_UPPER"}]
        windows.append({"strides": [3, 2], "pads": [1, 1, 1, 2], "ceil_mode": 1})
        for window in windows:
            yield case("NhwcMaxPool", x[0], kernel_shape=[2, 3], **window)
        for last in BOTH:
            yield case("QLinearGlobalAveragePool", *x, *grid(t), channels_last=last)
            for window, counts in product(windows, BOTH):
                config = {"kernel_shape": [2, 3], "count_include_pad": counts, "channels_last": last}
                yield case("QLinearAveragePool", *x, *grid(t), **config, **window)
            filters = q(4, [3, 5][last], 2, 2, dtype=I8) // 2, scale(4), np.zeros(4, I8)
            bias = q(4, dtype=np.int32)
            yield case("QLinearConv", *x, *filters, *grid(t, near=0.2), bias, channels_last=last, strides=[1, 2])


def packed():
    def n_bits(bits, depth, zeros=None, groups=None, dtype=F32, **config):
        blocks = -(-depth // 32)
        points = {None: None, U8: q(8, -(-blocks * bits // 8)), F32: f(8, blocks) + 8}[zeros]
        weights = q(8, blocks, 4 * bits), scale(8 * blocks, dtype=dtype), points, groups, f(8, dtype=dtype)
        return case(
            "MatMulNBits", f(2, 3, depth, dtype=dtype), *weights, K=depth, N=8, bits=bits, block_size=32, **config
        )

    for bits, depth, zeros in product((2, 4, 8), (128, 72), (None, U8)):
        yield n_bits(bits, depth, zeros)
    yield n_bits(4, 128, F32)
    yield n_bits(4, 72, U8, dtype=F16)
    yield n_bits(4, 72, U8, fed=(0, 1, 2, 3))
    for zeros in (None, F32):
        yield n_bits(4, 128, zeros, groups=random.integers(0, 4, 128, np.int32))
    for kind, (depth, rows) in product(BOTH, [(64, 8), (21, 5)]):
        weights = q(-(-depth * rows // 2)), scale(-(-depth * rows // 16))
        config = {"K": depth, "N": rows, "block_size": 16, "quant_type": kind}
        yield case("MatMulBnb4", f(2, depth), *weights, **config)

    def gather(data, scales, zeros, **config):
        indices = np.array([[0, -1, 2], [1, 1, 0]])
        return case("GatherBlockQuantized", data, indices, scales, zeros, block_size=16, fed=(1,), **config)

    # With an odd number of blocks, ONNX Runtime 1.26 overlooks that each row of zero points is padded.
    for bits, has_zeros in product((4, 8), BOTH):
        yield gather(q(9, 7 * bits), scale(9, 4), q(9, bits // 2) if has_zeros else None, bits=bits)
    for t, has_zeros, gathered, (blocked, width) in product((U4, I4), BOTH, (0, 1), [(-1, 20), (-1, 19), (1, 4)]):
        shape = (3, 2, width) if blocked == 1 else (3, 18, 2)
        zeros = q(*shape, dtype=t) if has_zeros else None
        yield gather(q(3, 18, width, dtype=t), scale(*shape), zeros, gather_axis=gathered, quantize_axis=blocked)
    yield gather(q(9, 32, dtype=I4), scale(9, 2, dtype=F16), None)


def make_model(cases, is_dynamic):
    nodes, inputs, constants, feeds = [], [], [], {}
    for k, (operator, values, fed, config) in enumerate(cases):
        names = ["" if value is None else f"in{k}_{i}" for i, value in enumerate(values)]
        for i, (name, value) in enumerate(zip(names, values)):
            if i in fed:
                shape = [None] * value.ndim if is_dynamic else value.shape
                inputs.append(helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(value.dtype), shape))
                feeds[name] = np.ascontiguousarray(value)
            elif name:
                constants.append(numpy_helper.from_array(value, name))
        nodes.append(helper.make_node(operator, names, [f"out{k}"], domain="com.microsoft", **config))
    outputs = [helper.make_empty_tensor_value_info(node.output[0]) for node in nodes]
    opsets = [helper.make_opsetid("", 13), helper.make_opsetid("com.microsoft", 1)]
    graph = helper.make_graph(nodes, "main", inputs, outputs, constants)
    return helper.make_model(graph, opset_imports=opsets, ir_version=10), feeds


def differs(operator, got, want):
    # ONNX Runtime's own kernels differ in how they round a value between two steps.
    if operator.startswith("QLinear") and (got.shape, got.dtype) == (want.shape, want.dtype):
        steps = np.abs(got.astype(int) - want)
        return (steps.max() > 1 or steps.mean() > 0.02) and f"{np.count_nonzero(steps)} integers differ"
    return difference(got, want, slack=1)


def weight_bytes(model):
    return sum(len(tensor.raw_data) for tensor in model.graph.initializer if tensor.data_type != TensorProto.INT64)


def find_faults(family, is_dynamic, path):
    cases = list(family())
    model, feeds = make_model(cases, is_dynamic)
    onnx.save(model, path)
    expected = open_session(model.SerializeToString()).run(None, feeds)
    for flags in (["--onnx-pipeline"], ["--standard-ops"], ["--onnx-decompose", "--onnx-pipeline", "--standard-ops"]):
        subprocess.run(["onnx-ir-opt", path, *flags, "--emit-onnx", "-o", f"{path}.onnx"], check=True)
        result = onnx.load(f"{path}.onnx")
        if "--standard-ops" in flags:
            onnx.checker.check_model(result, full_check=True)
            assert [entry.domain for entry in result.opset_import] == [""]
        if family is packed and weight_bytes(result) > 1.05 * weight_bytes(model):
            yield f"{flags}: the weights grew from {weight_bytes(model)} to {weight_bytes(result)} bytes"
        found = open_session(result.SerializeToString()).run(None, feeds)
        for (operator, _, _, config), output, got, want in zip(
            cases, result.graph.output, found, expected, strict=True
        ):
            shape = tuple(dim.dim_value for dim in output.type.tensor_type.shape.dim)
            fault = differs(operator, got, want) or (not is_dynamic and shape != want.shape and f"inferred {shape}")
            if fault:
                yield f"{flags} {output.name} = {operator} {config}: {fault}"


FAMILIES = [fused, products, scaled, packed]
faults = [
    fault for family, mode in product(FAMILIES, BOTH) for fault in find_faults(family, mode, f"{sys.argv[1]}.onnx")
]
sys.exit("\n".join(faults) or None)
