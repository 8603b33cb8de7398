# RUN: env PYTHONPATH=%S/../utils %python %s %t

"""Holds the approximations of exp, erf and tanh against the functions in doubles, over the whole range of floats."""

import math
import sys
from pathlib import Path

import numpy as np
import onnx

from lowered import run_lowered

folder = Path(sys.argv[1])
folder.mkdir(exist_ok=True)
text = """<ir_version: 8, opset_import: ["": 17]>
main (float[n] x) => (float[n] a, float[n] b, float[n] c) { a = Exp(x) b = Erf(x) c = Tanh(x) }"""
onnx.save(onnx.parser.parse_model(text), folder / "model.onnx")

limits = np.finfo(np.float32)
sizes = np.concatenate(
    [[0, np.inf, np.nan], np.geomspace(limits.tiny, limits.max / 2, 5000), np.linspace(0, 110, 50001)]
)
x = np.concatenate([sizes, -sizes]).astype(np.float32)
found = run_lowered(["onnx-ir-run", str(folder / "model.onnx")], {"x": x}, 3, folder)
for got, function in zip(found, [np.exp, np.vectorize(math.erf), np.tanh]):
    with np.errstate(all="ignore"):
        expected = function(x.astype(np.float64)).astype(np.float32)
    # A result below the least normal float may be 0.
    np.testing.assert_allclose(got, expected, rtol=4 * limits.eps, atol=limits.tiny)
    np.testing.assert_array_equal(got[np.isinf(x)], expected[np.isinf(x)])
