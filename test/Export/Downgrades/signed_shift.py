# RUN: %python %s %t.onnx
"""Some exporters shift signed integers at opsets that lack that. NumPy shifts as opset 28 says."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx.parser
import onnxruntime as ort

for dtype in ("int8", "int32", "int64"):
    model = onnx.parser.parse_model(f"""
        <ir_version: 8, opset_import: ["": 18]>
        main ({dtype}[n, 1] x, {dtype}[m] y) => ({dtype}[n, m] left, {dtype}[n, m] right) {{
          left = BitShift<direction = "LEFT">(x, y)
          right = BitShift<direction = "RIGHT">(x, y)
        }}""")
    subprocess.run(["onnx-ir-opt", "--emit-onnx", "-o", sys.argv[1]], input=model.SerializeToString(), check=True)
    result = onnx.load(Path(sys.argv[1]))
    assert result.opset_import[0].version == 18
    onnx.checker.check_model(result, full_check=True)

    limits = np.iinfo(dtype)
    x = np.array([[limits.min], [-5], [-1], [0], [5], [limits.max]], dtype)
    y = np.array([-1, 0, 1, limits.bits - 1, limits.bits, 100], dtype)
    left, right = ort.InferenceSession(sys.argv[1]).run(None, {"x": x, "y": y})
    np.testing.assert_array_equal(left, x << y)
    np.testing.assert_array_equal(right, x >> y)
