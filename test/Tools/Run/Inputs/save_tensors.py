"""Writes a file for each `TENSOR: PATH [NAME] = EXPRESSION` of a test. Expressions see NumPy and earlier names."""

import re
import sys
from pathlib import Path

import numpy as np
import onnx

scope = {"np": np, "f32": np.float32, "i32": np.int32, "i64": np.int64}
for file, name, expression in re.findall(r"TENSOR: (\S+) (?:(\w+) )?= (.*)", Path(sys.argv[1]).read_text()):
    path = Path(file)
    path.parent.mkdir(exist_ok=True)
    scope[name] = value = np.asarray(eval(expression, scope))
    if path.suffix == ".npy":
        np.save(path, value)
    else:
        onnx.save_tensor(onnx.numpy_helper.from_array(value, name), path)
