"""Runs a model's generated code, built as a shared library, and compares with ONNX Runtime."""

from __future__ import annotations

import argparse
import ctypes
from pathlib import Path

import numpy as np
import onnxruntime

Floats = ctypes.POINTER(ctypes.c_float)


class Tensor(ctypes.Structure):
    _fields_ = (("size", ctypes.c_int64 * 4), ("data", Floats))


def four_sizes(array: np.ndarray) -> tuple[int, ...]:
    return (1,) * (4 - array.ndim) + array.shape


def compare(session: onnxruntime.InferenceSession, library: ctypes.CDLL, sizes: dict[str, str]) -> None:
    generator, arrays = np.random.default_rng(0), {}
    for value in session.get_inputs():
        arrays[value.name] = generator.standard_normal([int(sizes.get(size, size)) for size in value.shape], np.float32)

    inputs = (Tensor * len(arrays))(*(Tensor(four_sizes(a), a.ctypes.data_as(Floats)) for a in arrays.values()))
    outputs = (Tensor * len(session.get_outputs()))()
    library.run.restype = ctypes.c_bool
    if not library.run(inputs, outputs):
        raise SystemExit("the generated code rejects these sizes")

    for value, output, expected in zip(session.get_outputs(), outputs, session.run(None, arrays), strict=True):
        found = np.ctypeslib.as_array(output.data, tuple(output.size))
        np.testing.assert_allclose(found, expected.reshape(four_sizes(expected)), rtol=1e-4, atol=1e-5, strict=True)
        print(f"{value.name} {expected.shape} matches ONNX Runtime")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("library", type=Path)
    parser.add_argument("runs", nargs="*", default=[""], metavar="AXIS=SIZE,...", help="the sizes of each run")
    args = parser.parse_args()

    onnxruntime.set_default_logger_severity(3)  # Errors only.
    session, library = onnxruntime.InferenceSession(args.model), ctypes.CDLL(args.library.resolve())
    for run in args.runs:
        compare(session, library, dict(size.split("=") for size in run.split(",") if size))


if __name__ == "__main__":
    main()
