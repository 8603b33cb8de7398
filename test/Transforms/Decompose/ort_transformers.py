# RUN: %python %s
"""Decomposes ONNX Runtime's transformer operators, and compares both forms in ONNX Runtime.

All cases are nodes of one model, whose inputs have dynamic sizes.
"""

import subprocess
import sys
from itertools import product
from pathlib import Path

import numpy as np
import onnx
from onnx import helper

sys.path.insert(0, str(Path(__file__).parents[2] / "scoreboard"))
from comparison import open_session

rng = np.random.default_rng(0)
cases = []


def real(*shape):
    return rng.standard_normal(shape).astype(np.float32)


def ints(values):
    return np.array(values, np.int32)


def add(op, inputs, outputs=(1,), like=None, **config):
    """`like` are other inputs with the same meaning, for a form that ONNX Runtime runs only on a GPU."""
    cases.append((op, inputs, like or inputs, outputs, config))


def masks(queries, keys):
    bits = rng.integers(2, size=(2, queries, keys), dtype=np.int32)
    return [None, ints([keys - 1, 0]), ints([keys, 2, 0, 3, 6, 0, keys, 2 * keys]), bits[:, 0], bits]


def attention_cases():
    for past, causal in product((0, 2), (0, 1)):
        for i, mask in enumerate([*masks(3, past + 3), ints([3, 2, 1, 0]), ints([[0], [1]])]):
            cache = real(2, 2, 2, past, 4) if past else None
            inputs = [
                real(2, 3, 6),
                real(6, 24),
                real(24),
                mask,
                cache,
                real(1, 2, 3, 3) if i % 2 and not past else None,
            ]
            add("Attention", inputs, (1, 1), num_heads=2, unidirectional=causal, mask_filter_value=-2.0)
    add("Attention", [real(2, 3, 6), real(6, 20), real(20)], num_heads=2, qkv_hidden_sizes=[8, 8, 4], scale=0.3)


def multi_head_cases():
    for (past, keys), causal in product([(0, 3), (0, 5), (2, 3)], (0, 1)):
        for i, mask in enumerate(masks(3, past + keys)):
            inputs = [real(2, 3, 8), real(2, keys, 8), real(2, keys, 8), real(24) if i % 2 else None, mask]
            inputs += [real(2, 1, 3, past + keys) if i > 2 else None]
            inputs += [real(2, 2, past, 4), real(2, 2, past, 4)] if past else []
            add("MultiHeadAttention", inputs, (1, 1, 1), num_heads=2, unidirectional=causal, mask_filter_value=-2.0)
    add("MultiHeadAttention", [real(2, 3, 8), real(2, 5, 8), real(2, 5, 4), real(20)], num_heads=2, scale=0.3)
    add("MultiHeadAttention", [real(2, 3, 8), real(2, 2, 5, 4), real(2, 2, 5, 4), real(24)], num_heads=2)
    add(
        "MultiHeadAttention", [real(2, 3, 8), real(2, 5, 8), real(2, 5, 8), None, masks(3, 5)[3]], (1,) * 4, num_heads=2
    )
    packed, bias = real(2, 3, 2, 3, 4), real(24)
    q, k, v = (packed[:, :, :, i].reshape(2, 3, 8) for i in range(3))
    add("MultiHeadAttention", [packed, None, None, bias], like=[q, k, v, bias], num_heads=2)
    add("MultiHeadAttention", [q, packed[:, :, :, 1:]], like=[q, k, v], num_heads=2)


def group_query_cases():
    # The new tokens, the cache's length, and each sample's total.
    steps = [
        (3, None, [3, 3]),
        (3, 0, [3, 3]),
        (3, 8, [3, 3]),
        (1, 4, [5, 3]),
        (1, 8, [5, 3]),
        (3, 2, [5]),
        (2, 8, [5]),
    ]
    options = [
        ("", {}),
        ("packed", {"scale": 0.3, "local_window_size": 2}),
        ("rotary", {"do_rotary": 1, "smooth_softmax": 1}),
        ("packed half-rotary positions", {"do_rotary": 1, "rotary_interleaved": 1}),
        ("bias sink", {"softcap": 1.5, "qk_output": 2}),
        ("bias", {"qk_output": 1, "local_window_size": 3}),
    ]
    for (new, capacity, totals), (extras, config) in product(steps, options):
        batch, total, pairs = len(totals), max(totals), 8 if "half" in extras else 16
        inputs = [real(batch, new, 128), real(batch, new, 64), real(batch, new, 64)]
        if "packed" in extras:
            inputs = [np.concatenate(inputs, -1), None, None]
        inputs += [None if capacity is None else real(batch, 2, capacity, 32) for _ in "kv"]
        inputs += [ints(totals) - 1, ints(total)]
        inputs += [real(16, pairs) if "rotary" in extras else None for _ in "cs"]
        inputs += [rng.integers(8, size=(batch, new)) if "positions" in extras else None]
        inputs += [real(batch, 1, new, total) if "bias" in extras else None, real(4) if "sink" in extras else None]
        # ONNX Runtime leaves the scores beyond a short sample's end unwritten.
        outputs = (1,) * (4 if "qk_output" in config and min(totals) == total else 3)
        if len(outputs) == 3:
            config = {name: value for name, value in config.items() if name != "qk_output"}
        add("GroupQueryAttention", inputs, outputs, num_heads=4, kv_num_heads=2, **config)


def rotary_cases():
    starts = [rng.integers(9, size=(2, 3)), np.array([2])]
    for x, positions, interleaved in product([real(2, 3, 16), real(2, 2, 3, 8)], starts, (0, 1)):
        add("RotaryEmbedding", [x, positions, real(9, 4), real(9, 4)], interleaved=interleaved, scale=2.0)
        inputs = [x, positions, real(9, 2), real(9, 2)]
        add("RotaryEmbedding", inputs, interleaved=interleaved, num_heads=2, rotary_embedding_dim=4)


def layer_cases():
    x, ids, mask = real(2, 3, 8), ints([[0, 4, 2], [1, 1, 3]]), ints([[1, 1, 0], [1, 0, 0]])
    words, places, segments, gamma, beta = real(5, 8), real(5, 8), real(2, 8), real(8), real(8)
    add("EmbedLayerNormalization", [ids, None, words, places, None, gamma, beta], (1, 1, 1))
    for positions in (None, ids, ids[:1]):
        inputs = [ids, mask, words, places, segments, gamma, beta, mask, positions]
        add("EmbedLayerNormalization", inputs, (1, 1, 1), epsilon=0.1)
    for skip, bias in product([real(2, 3, 8), real(1, 3, 8), real(3, 8)], [None, real(8)]):
        add("SkipLayerNormalization", [x, skip, gamma, None if bias is None else beta, bias], (1, 0, 0, 1), epsilon=0.1)
        add("SkipSimplifiedLayerNormalization", [x, skip, gamma, bias], (1, 0, 0, 1), epsilon=0.1)
    add("SimplifiedLayerNormalization", [x, gamma])
    add("SimplifiedLayerNormalization", [x, real(3, 8)], (1, 1), axis=1, epsilon=0.1)
    add("Gelu", [x])
    add("BiasGelu", [x, beta])
    add("FastGelu", [x])
    add("FastGelu", [x, beta])
    add("QuickGelu", [x])
    add("QuickGelu", [x], alpha=1.0)


def describe_input(name, data):
    shape = [f"{name}_{axis}" for axis in range(data.ndim)]
    if data.dtype.kind == "f":
        shape[-1] = data.shape[-1]
    if data.ndim >= 4:
        shape[1] = data.shape[1]
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(data.dtype), shape)


def describe_output(node, name):
    is_count = node.op_type == "EmbedLayerNormalization" and name == node.output[1]
    return helper.make_tensor_value_info(name, onnx.TensorProto.INT32 if is_count else onnx.TensorProto.FLOAT, None)


def make_model(is_reference):
    nodes, feeds = [], {}
    for index, (op, inputs, like, outputs, config) in enumerate(cases):
        inputs = like if is_reference else inputs
        names = ["" if data is None else f"in{index}_{i}" for i, data in enumerate(inputs)]
        feeds |= {name: np.array(data, order="C") for name, data in zip(names, inputs) if name}
        results = [f"{op}{index}_{i}" if wanted else "" for i, wanted in enumerate(outputs)]
        domain = "" if op == "SimplifiedLayerNormalization" else "com.microsoft"
        nodes.append(helper.make_node(op, names, results, f"{op}{index}", domain=domain, **config))
    results = [describe_output(node, name) for node in nodes for name in node.output if name]
    graph = helper.make_graph(nodes, "cases", [describe_input(*feed) for feed in feeds.items()], results)
    opsets = [helper.make_opsetid("", 14), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=10), feeds


def find_differences(expected, model, feeds, *flags):
    command = ["onnx-ir-opt", "--emit-onnx", *flags]
    written = subprocess.run(command, input=model.SerializeToString(), stdout=subprocess.PIPE, check=True).stdout
    if "--onnx-decompose" in flags:
        nodes = onnx.load_from_string(written).graph.node
        yield from (f"{node.name} is left" for node in nodes if not onnx.defs.has(node.op_type, node.domain))
    for output, got, want in zip(model.graph.output, open_session(written).run(None, feeds), expected, strict=True):
        if got.shape != want.shape or got.dtype != want.dtype or not np.allclose(got, want, rtol=1e-4, atol=1e-4):
            yield f"{output.name} differs with {flags}"


def main():
    for add_cases in (attention_cases, multi_head_cases, group_query_cases, rotary_cases, layer_cases):
        add_cases()
    reference, feeds = make_model(is_reference=True)
    expected = open_session(reference.SerializeToString()).run(None, feeds)
    faults = [
        *find_differences(expected, reference, feeds, "--onnx-pipeline"),
        *find_differences(expected, *make_model(is_reference=False), "--onnx-decompose"),
    ]
    print(*faults, f"{len(cases)} cases", sep="\n")
    sys.exit(bool(faults))


main()
