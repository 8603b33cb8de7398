# REQUIRES: jit
# RUN: env PYTHONPATH=%S/../../utils %python %s %t linalg
# RUN: env PYTHONPATH=%S/../../utils %python %s %t tosa
# RUN: %if newest-onnx %{ env PYTHONPATH=%S/../../utils %newest-python %s %t linalg %}

"""Casts from every code of each small float, and to it from both sides of every rounding boundary."""

import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper

from lowered import Lowered

folder, lowering = sys.argv[1:]
WIDTHS = {"FLOAT8E4M3FN": 8, "FLOAT8E4M3FNUZ": 8, "FLOAT8E5M2": 8, "FLOAT8E5M2FNUZ": 8, "FLOAT4E2M1": 4}
WIDTHS |= {name: 6 for name in ("FLOAT6E2M3", "FLOAT6E3M2") if hasattr(TensorProto, name) and lowering != "tosa"}
cases = []


def add(values, to, expected, **config):
    cases.append((values, to, expected.astype(np.float64), config))


def all_codes(name, width):
    return np.arange(2**width, dtype=np.uint8).view(helper.tensor_dtype_to_np_dtype(getattr(TensorProto, name)))


def around_boundaries(levels, dtype):
    points = np.concatenate([levels, (levels[1:] + levels[:-1]) / 2, [np.inf]]).astype(dtype)
    return np.concatenate([points, np.nextafter(points, dtype(0)), np.nextafter(points, dtype(np.inf))])


def check_signed(name, width, dtype, saturate):
    codes = all_codes(name, width)
    levels = np.unique(np.abs(codes.astype(np.float64)))
    levels = levels[np.isfinite(levels)]
    largest = levels[-1]
    # Rounding goes on as if there were one more level, which overflows.
    levels = np.append(levels, 2 * largest - levels[-2])
    x = around_boundaries(levels, dtype)
    distances = np.abs(np.minimum(x, levels[-1])[:, None] - levels)
    is_nearest = distances == distances.min(axis=1, keepdims=True)
    rounded = levels[np.argmax(is_nearest * (2 - np.arange(len(levels)) % 2), axis=1)]
    overflow = largest if saturate or width < 8 else np.inf if name == "FLOAT8E5M2" else np.nan
    rounded = np.where(rounded > largest, overflow, rounded)
    nan = [np.nan] * (width == 8)
    add(np.array([*x, *-x, *nan], dtype), name, np.array([*rounded, *-rounded, *nan]), saturate=saturate)


def check_powers(dtype, saturate, mode):
    levels = 2.0 ** np.arange(-127, 128)
    x = np.append(around_boundaries(levels, dtype), np.array([0, np.nan], dtype))
    clamped = np.clip(x.astype(np.float64), levels[0], levels[-1])
    below = np.ldexp(0.5, np.frexp(clamped)[1])
    goes_up = {"up": clamped > below, "down": False, "nearest": clamped >= 1.5 * below}[mode]
    is_nan = np.isnan(x) if saturate else clamped != x
    add(x, "FLOAT8E8M0", np.where(is_nan, np.nan, below * (1 + goes_up)), saturate=saturate, round_mode=mode)


for name, width in (WIDTHS | {"FLOAT8E8M0": 8}).items():
    add(all_codes(name, width), "FLOAT", all_codes(name, width))
for dtype in (np.float32,) if lowering == "tosa" else (np.float32, np.float64):
    for saturate in (0, 1):
        for name, width in WIDTHS.items():
            check_signed(name, width, dtype, saturate)
        for mode in ("up", "down", "nearest"):
            check_powers(dtype, saturate, mode)

feeds = {f"x{k}": values for k, (values, *_) in enumerate(cases)}
graph = helper.make_graph(
    [
        helper.make_node("Cast", [f"x{k}"], [f"y{k}"], to=getattr(TensorProto, to), **config)
        for k, (_, to, _, config) in enumerate(cases)
    ],
    "casts",
    [helper.make_tensor_value_info(x, helper.np_dtype_to_tensor_dtype(v.dtype), v.shape) for x, v in feeds.items()],
    [helper.make_empty_tensor_value_info(f"y{k}") for k in range(len(cases))],
)
model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", onnx.defs.onnx_opset_version())])
for (values, to, expected, config), got in zip(cases, Lowered(model, Path(folder), lowering).run(feeds), strict=True):
    np.testing.assert_array_equal(got.astype(np.float64), expected, f"{values.dtype} to {to}, {config}")
