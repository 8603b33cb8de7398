# REQUIRES: jit
# RUN: env PYTHONPATH=%S/../../utils %python %s %t
# RUN: FileCheck %s --input-file=%t/floats/lowered.mlir --check-prefix=FLOATS
# RUN: FileCheck %s --input-file=%t/fused/lowered.mlir --check-prefix=FUSED
# RUN: onnx-ir-opt %t/floats/model.onnx --onnx-to-linalg=pack-weights=false | FileCheck %s --check-prefix=PLAIN
# RUN: onnx-ir-opt %t/floats/model.onnx --onnx-to-linalg=weights-file=%t.safetensors | FileCheck %s --check-prefix=PLAIN

# PLAIN: linalg.contract {{.*}} : tensor<?x?x704xf32>, tensor<704x96xf32>)

# The weight is the model's own, and an op lays it out.
# FLOATS: %[[W:.*]] = arith.constant dense_resource<{{.*}}> : tensor<704x96xf32>
# FLOATS: tensor.extract %[[W]]
# FLOATS: linalg.contract {{.*}} : tensor<?x704x8xf32>, tensor<6x704x16xf32>) outs(%{{.*}} : tensor<?x8x6x16xf32>)
# FLOATS-NOT: tensor.reshape

# FUSED-NOT: {{linalg.(matmul|contract)}}
# FUSED: "reduction", "reduction"]} ins({{.*}} : tensor<2x3x8x32xi16>, tensor<2x3x32xf32>, tensor<?x3x8x4xf32>,
# FUSED-SAME: outs(%{{.*}} : tensor<?x4x2x32xf32>)
# FUSED-COUNT-3: math.fma
# FUSED-NOT: {{linalg.(matmul|contract)}}

"""Multiplies by weights that the lowering lays out anew, in onnx-ir-run and in IREE, and compares with ONNX Runtime."""

import sys
from pathlib import Path
from typing import Any

import ml_dtypes
import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from lowered import Lowered
from same_lowered import LoweredForIree

sys.path.insert(0, str(Path(__file__).parents[2] / "scoreboard"))
from comparison import difference, open_session

COLUMNS, DEPTH, BLOCK = 40, 96, 32
random = np.random.default_rng(0)
weights: list[TensorProto] = []


def weight(values: np.ndarray) -> str:
    weights.append(numpy_helper.from_array(values, f"w{len(weights)}"))
    return weights[-1].name


def floats(*shape: int) -> str:
    return weight(random.normal(size=shape).astype(np.float32))


def integers(dtype: type, *shape: int) -> str:
    return weight(random.integers(256, size=shape).astype(dtype))


def node(op_type: str, *inputs: str, **config: Any) -> NodeProto:
    return helper.make_node(op_type, inputs, [f"{op_type}{len(weights)}"], **config)


def packed(bits: int, zeros: str = "", has_bias: bool = False, depth: int = DEPTH) -> list[NodeProto]:
    blocks = -(-depth // BLOCK)
    inputs = [integers(np.uint8, COLUMNS, blocks, BLOCK * bits // 8), floats(COLUMNS, blocks), ""]
    if zeros:
        inputs[2] = (
            floats(COLUMNS, blocks) if zeros == "floats" else integers(np.uint8, COLUMNS, -(-blocks * bits // 8))
        )
    inputs += ["", floats(COLUMNS) if has_bias else ""]
    return [node("MatMulNBits", "x", *inputs, domain="com.microsoft", K=depth, N=COLUMNS, bits=bits, block_size=BLOCK)]


def dequantised(dtype: type, axis: int, has_zeros: bool, block: int = BLOCK) -> list[NodeProto]:
    codes, groups = [COLUMNS, COLUMNS], [COLUMNS, COLUMNS]
    codes[axis], groups[axis] = DEPTH, DEPTH // block
    inputs = integers(dtype, *codes), floats(*groups), integers(dtype, *groups) if has_zeros else ""
    nodes = [node("DequantizeLinear", *inputs, axis=axis, block_size=block)]
    if axis == 1:
        nodes.append(node("Transpose", nodes[-1].output[0], perm=[1, 0]))
    return [*nodes, node("MatMul", "x", nodes[-1].output[0])]


def check(
    name: str, depth: int, *products: list[NodeProto], leading: tuple[int | str, ...] = ("batch", "length")
) -> None:
    nodes = [each for product in products for each in product]
    graph = helper.make_graph(
        nodes,
        name,
        [helper.make_tensor_value_info("x", TensorProto.FLOAT, [*leading, depth])],
        [helper.make_tensor_value_info(product[-1].output[0], TensorProto.FLOAT, None) for product in products],
        [each for each in weights if any(each.name in user.input for user in nodes)],
    )
    opsets = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(graph, ir_version=10, opset_imports=opsets)
    session = open_session(model.SerializeToString())
    for runner in Lowered, LoweredForIree:
        lowered = runner(model, Path(sys.argv[1], name), "linalg")
        for given in (1, 1), (2, 4), (3, 7), (2, 0):
            rows = [size if isinstance(axis, str) else axis for axis, size in zip(leading, given)]
            feeds = {"x": random.normal(size=(*rows, depth)).astype(np.float32)}
            for output, got, want in zip(graph.output, lowered.run(feeds), session.run(None, feeds), strict=True):
                fault = difference(got, want, slack=0.01)
                assert not fault, (runner.__name__, name, output.name, rows, fault)


check("floats", 704, [node("MatMul", "x", floats(704, 96))])
check(
    "fused",
    DEPTH,
    packed(4),
    packed(4, "bytes", has_bias=True),
    packed(4, "floats"),
    packed(2, "bytes"),
    packed(8, "bytes"),
    dequantised(ml_dtypes.int4, 0, has_zeros=False),
    dequantised(ml_dtypes.int4, 1, has_zeros=True),
    dequantised(ml_dtypes.uint4, 0, has_zeros=False, block=16),
    dequantised(np.uint8, 0, has_zeros=True),
    dequantised(np.int8, 1, has_zeros=True),
)
for leading in ("batch", 3), (1,), (13,), ():
    check(f"rows_{len(weights)}", 704, [node("MatMul", "x", floats(704, 96))], packed(4, depth=704), leading=leading)
check("odd_blocks", DEPTH, dequantised(ml_dtypes.int4, 0, has_zeros=True, block=24))
check("short_block", 80, packed(4, "bytes", depth=80))
