# RUN: %python %s %t
# RUN: %if newest-onnx %{ %newest-python %s %t %}

"""Decomposes each operator, with static and with dynamic sizes, and compares both forms in onnx.reference."""

import subprocess
import sys

import numpy as np
import onnx
from onnx import helper
from onnx.reference import ReferenceEvaluator

OPSET = onnx.defs.onnx_opset_version()
random = np.random.default_rng(0)


def f(*shape):
    return random.standard_normal(shape).astype(np.float32)


def ints(values, dtype=np.int64):
    return np.array(values, dtype)


def case(operator, *inputs, outputs=1, since=0, **config):
    return operator, inputs, outputs, since, config


WIDE = np.array([-200, -20, -1, -0.3, -1e-10, 0, 1e-10, 1e-4, 0.3, 1, 20, 200, np.nan], np.float32)
INFINITE = np.array([[1000, 1001, 999], [-np.inf, 0, 1], [-np.inf] * 3], np.float32)
CODES = random.integers(0, 3, (2, 11), np.uint8)
SEEN = np.array([[1, 0, 1], [0, 0, 0]], bool)
GROUPED = f(2, 4, 2, 4), f(2, 2, 5, 4), f(2, 2, 5, 3)
JOINED = f(2, 3, 8), f(2, 3, 4), f(2, 3, 6)
HEADS = {"q_num_heads": 4, "kv_num_heads": 2}
CASES = [
    *(case(name, WIDE) for name in ["Elu", "Gelu", "HardSigmoid", "HardSwish", "LeakyRelu", "Selu", "Softsign"]),
    *(case(name, WIDE) for name in ["Tan", "Asin", "Acos", "Sinh", "Cosh", "Asinh", "Acosh", "Atanh", "Sign", "IsNaN"]),
    case("IsInf", INFINITE, detect_positive=0),
    case("EyeLike", f(3, 4), k=-1),
    case("OneHot", ints([[0, -1], [2, 1]]), ints(3), f(2), axis=1),
    case("ReverseSequence", f(3, 2, 2), ints([2, 3])),
    case("Celu", WIDE[1:-2], alpha=2.0),
    case("Gelu", WIDE, approximate="tanh"),
    case("Mish", WIDE[1:-2]),
    case("Softplus", WIDE[1:-2]),
    case("Swish", WIDE, alpha=2.0),
    case("Shrink", WIDE, bias=1.5, lambd=0.5),
    case("Shrink", ints([-9, -1, 0, 2, 9], np.int32), bias=1.5, lambd=1.5),
    case("ThresholdedRelu", WIDE, alpha=0.5),
    case("PRelu", f(2, 3), f(3)),
    case("GeGLU", f(5), f(5), approximate="tanh"),
    case("SwiGLU", f(5), f(5), alpha=2.0),
    case("Log1p", np.append(WIDE, np.float32(np.inf))),
    case("Expm1", WIDE),
    case("LessOrEqual", WIDE, WIDE[:, None]),
    case("GreaterOrEqual", ints([1, 2, 3]), ints(2)),
    case("Mean", f(2, 3), f(3), f(2, 1)),
    case("Sum", f(2, 3), f(3), f(2, 1)),
    case("CastLike", f(3), ints([0], np.int32)),
    case("DynamicQuantizeLinear", f(3, 4), outputs=3),
    case("LayerNormalization", f(2, 3, 4), f(3, 4), f(4), axis=1, outputs=3),
    case("RMSNormalization", f(2, 3, 4), f(4)),
    case("GroupNormalization", f(2, 6, 3), f(6), f(6), num_groups=2),
    case("InstanceNormalization", f(2, 3, 4, 2), f(3), f(3)),
    case("BatchNormalization", f(2, 3, 4), f(3), f(3), f(3), f(3) ** 2),
    case("BatchNormalization", f(2, 3, 4), f(3), f(3), f(3), f(3) ** 2, training_mode=1, outputs=3),
    case("MeanVarianceNormalization", f(2, 3, 4, 2)),
    case("LpNormalization", f(2, 3) * ints([[0], [1]], np.float32), p=2),
    case("LRN", f(5, 5, 2, 3), size=4, alpha=0.5),
    case("Hardmax", np.round(f(2, 3, 4)), axis=1),
    case("Softmax", INFINITE[:2]),
    case("LogSoftmax", INFINITE[:2]),
    *(case(name, f(2, 3, 4), ints([-1, 0]), keepdims=0) for name in ("ReduceL1", "ReduceL2", "ReduceSumSquare")),
    case("ReduceLogSum", f(2, 3) ** 2),
    case("ReduceLogSumExp", INFINITE[:2], ints([1]), keepdims=0),
    case("GlobalAveragePool", f(2, 3, 4, 2)),
    case("GlobalMaxPool", f(2, 3, 4, 2)),
    case("LogCumSumExp", INFINITE, axis=-1),
    case("NegativeLogLikelihoodLoss", f(3, 4), ints([0, 9, 3]), f(4), ignore_index=9),
    case("SoftmaxCrossEntropyLoss", f(2, 3, 2), ints([[0, 1], [2, 1]]), ignore_index=1, outputs=2),
    case("Attention", *GROUPED, SEEN, since=29),
    case("Attention", *GROUPED, None, None, None, ints([1, 4]), is_causal=1, since=29),
    case("Attention", *GROUPED, left_window_size=0, right_window_size=2, softcap=2.0, since=29),
    case("Attention", *JOINED, f(3, 4), f(2, 2, 1, 2), f(2, 2, 1, 3), is_causal=1, outputs=4, **HEADS),
    case("LinearAttention", *JOINED, None, -(f(2, 3, 4) ** 2), f(2, 3, 1), outputs=2, **HEADS),
    case(
        "LinearAttention",
        *(f(2, 3, 4), f(2, 3, 4), f(2, 3, 12), f(2, 4, 2, 3)),
        **{"q_num_heads": 2, "kv_num_heads": 2, "v_num_heads": 4, "update_rule": "linear"},
        outputs=3,
        since=29,
    ),
    case("RotaryEmbedding", f(2, 3, 2, 6), f(5, 2), f(5, 2), ints([[0, 4], [2, 1]]), rotary_embedding_dim=4),
    case("RotaryEmbedding", f(2, 3, 8), f(2, 3, 2), f(2, 3, 2), num_heads=2, interleaved=1),
    case("RotaryEmbedding", f(2, 0, 8), f(2, 0, 2), f(2, 0, 2), num_heads=2),
    case("Trilu", f(2, 3, 4), ints(-1)),
    case("Trilu", f(0, 4), upper=0),
    case("CenterCropPad", f(2, 7, 3), ints([6, 4]), axes=[-1, 1]),
    case("DepthToSpace", f(2, 8, 1, 3), blocksize=2, mode="CRD"),
    case("DepthToSpace", f(2, 8, 0, 3), blocksize=2),
    case("SpaceToDepth", f(2, 3, 4, 2), blocksize=2),
    case("SpaceToDepth", f(2, 3, 4, 2), blocksize=2, mode="CRD", since=28),
    case("TensorScatter", f(2, 4, 3), f(2, 2, 3), ints([3, 1]), mode="circular"),
    case("CumProd", f(2, 3, 4), ints(-2), exclusive=1, reverse=1),
    case("Einsum", f(2, 3, 4), f(2, 4, 5), equation="bij,bjk->kbi"),
    case("Einsum", f(3, 2, 3, 4), equation="ijik->ki"),
    case("Einsum", f(2, 1, 3, 4), f(5, 4), f(3, 2, 6), equation="...ij,...j,ikl->l...k"),
    case("Einsum", f(3), f(3), equation="i,i"),
    case("Einsum", f(2, 1), f(4, 3), equation="ij,jk"),
    case("Einsum", f(2, 0), f(0, 3, 2), equation="ij,jkl"),
    case("Pack", CODES, bits=3, axis=0),
    case("Pack", CODES, radix=3, group_size=5, output_type=onnx.TensorProto.UINT32),
    case("Unpack", ints([[201, 7], [99, 1]], np.uint8), ints(3), bits=3),
    case("Unpack", ints([[201, 7], [99, 1]], np.uint8), ints(9), radix=3, group_size=5, axis=0),
    case("Gemm", f(3, 2), f(4, 3), f(4), transA=1, transB=1, alpha=0.5, beta=2.0),
    case("GroupedMatMul", f(2, 3), f(4, 5, 3), ints([[0, 3], [1, 1]]), f(4, 5), transB=1),
    case("CausalConvWithState", f(2, 3, 4), f(3, 1, 3), f(3), activation="silu", outputs=2),
    case("CausalConvWithState", f(2, 3, 0), f(3, 1, 2), None, f(2, 3, 2), dilation=2, outputs=2, since=29),
    case("AffineGrid", f(2, 2, 3), ints([2, 1, 3, 4]), align_corners=1),
    case("AffineGrid", f(2, 3, 4), ints([2, 1, 2, 3, 4])),
    case("HammingWindow", ints(7), periodic=0),
    case("HannWindow", ints(7)),
    case("BlackmanWindow", ints(7)),
]
# Their rules need a size of this input.
FIXED = {("CausalConvWithState", 1), ("AffineGrid", 0)}


def make_model(cases, is_dynamic):
    nodes, inputs, feeds = [], [], {}
    for k, (operator, values, outputs, _, config) in enumerate(cases):
        names = ["" if value is None else f"in{k}_{i}" for i, value in enumerate(values)]
        for i, (name, value) in enumerate(zip(names, values)):
            if name:
                shape = [None] * value.ndim if is_dynamic and (operator, i) not in FIXED else value.shape
                inputs.append(helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(value.dtype), shape))
                feeds[name] = value
        nodes.append(helper.make_node(operator, names, [f"{operator}{k}_{i}" for i in range(outputs)], **config))
    results = [helper.make_empty_tensor_value_info(name) for node in nodes for name in node.output]
    graph = helper.make_graph(nodes, "main", inputs, results)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)]), feeds


def check(cases, is_dynamic, path):
    model, feeds = make_model(cases, is_dynamic)
    onnx.save(model, path)
    subprocess.run(["onnx-ir-opt", path, "--onnx-decompose", "--emit-onnx", "-o", f"{path}.out"], check=True)
    result = onnx.load(f"{path}.out", format="protobuf")
    left = {node.op_type for node in result.graph.node} & {node.op_type for node in model.graph.node}
    assert not left, f"not decomposed: {left}"

    with np.errstate(all="ignore"):
        expected, found = (ReferenceEvaluator(each).run(None, feeds) for each in (model, result))
    for output, want, got in zip(model.graph.output, expected, found, strict=True):
        # These two exist for their precision near zero.
        atol = 0 if output.name.startswith(("Log1p", "Expm1")) else 1e-5
        assert (want.shape, want.dtype) == (got.shape, got.dtype), output.name
        np.testing.assert_allclose(got, want, rtol=1e-5, atol=atol, err_msg=output.name)


known = [each for each in CASES if onnx.defs.has(each[0]) and each[3] <= OPSET]
for dynamic in (False, True):
    check(known, dynamic, f"{sys.argv[1]}.onnx")
