"""Runs the math dialect's ops, and those of arith that need help, on each float type, and compares with NumPy."""

import math
import subprocess
import sys
from pathlib import Path

import ml_dtypes
import numpy as np
import onnx
from onnx import numpy_helper

UNARY = {
    "absf": np.abs, "acos": np.arccos, "acosh": np.arccosh, "asin": np.arcsin, "asinh": np.arcsinh, "atan": np.arctan,
    "atanh": np.arctanh, "cbrt": np.cbrt, "ceil": np.ceil, "cos": np.cos, "cosh": np.cosh, "exp": np.exp,
    "erf": np.vectorize(math.erf), "erfc": np.vectorize(math.erfc), "exp2": np.exp2, "expm1": np.expm1,
    "floor": np.floor, "log": np.log, "log10": np.log10, "log1p": np.log1p, "log2": np.log2, "roundeven": np.rint,
    "round": lambda x: np.trunc(x + np.copysign(0.5, x)), "rsqrt": lambda x: 1 / np.sqrt(x), "sin": np.sin,
    "sinh": np.sinh, "sqrt": np.sqrt, "tan": np.tan, "tanh": np.tanh, "trunc": np.trunc,
}  # fmt: skip
BINARY = {
    "math.atan2": np.arctan2, "math.copysign": np.copysign, "math.powf": np.power, "arith.remf": np.fmod,
    "arith.maximumf": np.maximum, "arith.minimumf": np.minimum, "arith.maxnumf": np.fmax, "arith.divf": np.divide,
}  # fmt: skip
FLOATS = {
    "f16": (np.float16, 2e-3),
    "bf16": (ml_dtypes.bfloat16, 2e-2),
    "f32": (np.float32, 1e-6),
    "f64": (float, 1e-12),
}
folder = Path(sys.argv[1])


def check(element, inputs, cases, rtol=0):
    """`cases` maps the text of an op on %x, %y and %n to its element type and its values."""
    size = len(inputs[0])
    tensor, counts = f"tensor<{size}x{element}>", f"tensor<{size}xi64>"
    results = ", ".join(f"tensor<{size}x{result}>" for result, _ in cases.values())
    body = "\n".join(f"%r{k} = {op.format(T=tensor, N=counts, size=size)}" for k, op in enumerate(cases))
    module = f"""func.func @main(%x: {tensor}, %y: {tensor}, %n: {counts}) -> ({results}) {{
      {body}
      return {", ".join(f"%r{k}" for k in range(len(cases)))} : {results}
    }}"""
    data = folder / element
    data.mkdir()
    for stem, values in ("input", inputs), ("output", [values for _, values in cases.values()]):
        for k, value in enumerate(values):
            onnx.save_tensor(numpy_helper.from_array(value), data / f"{stem}_{k}.pb")
    for optimize in "false", "true":
        flags = [f"--check={data}", f"--rtol={rtol}", "--atol=0", f"--optimize={optimize}"]
        subprocess.run(["onnx-ir-run", *flags], input=module, text=True, check=True)


def check_floats(element, dtype, rtol):
    given = np.array([[-2.5, -0.5, 1e-4, 0.75, 1.5, 3, np.inf, np.nan], [2, 3, 0.5, -1, 1.25, 2, 1, 1]]).astype(dtype)
    x, y = given.astype(float)
    n = np.array([3, -2, 1, 0, 5, -1, 2, 1])
    same = {f"math.{name} %x : {{T}}": function(x) for name, function in UNARY.items()}
    same |= {f"{name} %x, %y : {{T}}": function(x, y) for name, function in BINARY.items()}
    same["math.fma %x, %y, %y : {T}"] = x * y + y
    same["math.clampf %x to [%y, %y] : {T}"] = np.clip(x, y, y)
    same["math.fpowi %x, %n : {T}, {N}"] = x**n
    same["arith.sitofp %n : {N} to {T}"] = n
    cases = {op: (element, values.astype(dtype)) for op, values in same.items()}
    for name in "isfinite", "isinf", "isnan":
        cases[f"math.{name} %x : {{T}}"] = "i1", getattr(np, name)(x)
    cases["math.isnormal %x : {T}"] = "i1", np.isfinite(x)
    for other, (narrow, _) in FLOATS.items():
        if np.dtype(narrow).itemsize < np.dtype(dtype).itemsize:
            cases[f"arith.truncf %y : {{T}} to tensor<{{size}}x{other}>"] = other, y.astype(narrow)
    check(element, [*given, n], cases, rtol)


def check_integers():
    x, y, n = np.array([[7, -7, 7, -7, -(2**63)], [2, 2, -2, -2, -1], [0, 1, 2, 3, 1]])
    cases = {
        "arith.floordivsi %x, %y : {T}": x // y,
        "arith.ceildivsi %x, %y : {T}": np.array([4, -3, -3, 4, -(2**63)]),
        "arith.remsi %x, %y : {T}": np.array([1, -1, 1, -1, 0]),
        "math.ipowi %x, %n : {T}": x**n,
        "math.absi %y : {T}": np.abs(y),
        "math.ctpop %n : {T}": np.array([0, 1, 1, 2, 1]),
    }
    check("i64", [x, y, n], {op: ("i64", values) for op, values in cases.items()})


with np.errstate(all="ignore"):
    for name, (dtype, rtol) in FLOATS.items():
        check_floats(name, dtype, rtol)
    check_integers()
