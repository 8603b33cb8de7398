"""Sends tensors of every element type through onnx-ir-run, which reverses them, and compares the bytes."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

TYPES = {
    "BOOL": "i1", "INT2": "i2", "UINT2": "ui2", "INT4": "i4", "UINT4": "ui4", "INT8": "i8", "UINT8": "ui8",
    "INT16": "i16", "UINT16": "ui16", "INT32": "i32", "UINT32": "ui32", "INT64": "i64", "UINT64": "ui64",
    "FLOAT4E2M1": "f4E2M1FN", "FLOAT8E4M3FN": "f8E4M3FN", "FLOAT8E4M3FNUZ": "f8E4M3FNUZ", "FLOAT8E5M2": "f8E5M2",
    "FLOAT8E5M2FNUZ": "f8E5M2FNUZ", "FLOAT8E8M0": "f8E8M0FNU", "FLOAT16": "f16", "BFLOAT16": "bf16", "FLOAT": "f32",
    "DOUBLE": "f64", "COMPLEX64": "complex<f32>", "COMPLEX128": "complex<f64>",
}  # fmt: skip
REVERSE = """
  %n{k} = tensor.dim %a{k}, %c0 : {type}
  %r{k} = tensor.generate %n{k} {{
  ^bb0(%i: index):
    %j = affine.apply affine_map<(i)[n] -> (n - 1 - i)>(%i)[%n{k}]
    %x = tensor.extract %a{k}[%j] : {type}
    tensor.yield %x : {element}
  }} : {type}"""


def make_module():
    arguments, results, body, types = [], [], "", []
    for k, element in enumerate(TYPES.values()):
        types.append(f"tensor<?x{element.removeprefix('u')}>")
        results.append(f"{types[k]} {{onnx.element_type = {element}}}")
        arguments.append(f"%a{k}: {results[k]}")
        body += REVERSE.format(k=k, type=types[k], element=element.removeprefix("u"))
    return f"""func.func @main({", ".join(arguments)}) -> ({", ".join(results)}) {{
  %c0 = arith.constant 0 : index {body}
  return {", ".join(f"%r{k}" for k in range(len(TYPES)))} : {", ".join(types)}
}}"""


def save(array, path):
    if path.suffix == ".npy":
        np.save(path, array)
    else:
        onnx.save_tensor(numpy_helper.from_array(array), path)


def load(path, dtype):
    return np.load(path).view(dtype) if path.suffix == ".npy" else numpy_helper.to_array(onnx.load_tensor(path))


folder = Path(sys.argv[1])
dtypes = [helper.tensor_dtype_to_np_dtype(getattr(onnx.TensorProto, name)) for name in TYPES]
for source, target, size in [
    ("pb", "npy", 7),
    ("npy", "pb", 7),
    ("pb", "pb", 2051),
    ("npy", "pb", 0),
    ("pb", "npy", 0),
]:
    values = [np.resize([1, -2, 0, 0, -1, 3, 1, 2], size).astype(dtype) for dtype in dtypes]
    paths = [folder / f"input_{k}.{source}" for k in range(len(values))]
    for value, path in zip(values, paths):
        save(value, path)
    flags = [f"--output-dir={folder}", f"--output-format={target}", *(f"--input={path}" for path in paths)]
    subprocess.run(["onnx-ir-run", *flags], input=make_module(), text=True, check=True)
    for k, value in enumerate(values):
        found = load(folder / f"output_{k}.{target}", value.dtype)
        assert (found.dtype, found.shape) == (value.dtype, value.shape), (found, value)
        assert found.tobytes() == value[::-1].tobytes(), (found, value)
