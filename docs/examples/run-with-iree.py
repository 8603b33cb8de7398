"""Compiles an ONNX model with IREE once, runs it at several sizes, and compares with ONNX Runtime.

It needs onnx-ir-opt on the PATH, and the packages iree-base-compiler, iree-base-runtime, onnxruntime and safetensors.
"""

from __future__ import annotations

import argparse
import subprocess
import tempfile
from pathlib import Path

import iree.compiler
import iree.compiler.ir
import iree.runtime
import numpy as np
import onnxruntime
import safetensors.numpy

DTYPES = {"tensor(float)": "float32", "tensor(double)": "float64"}
TARGET = [
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
]


def lower(model: Path, output: Path, weights_file: Path | None) -> None:
    """Writes text, since IREE does not read this MLIR's bytecode."""
    lowering = f"--onnx-to-linalg=weights-file={{{weights_file}}}" if weights_file else "--onnx-to-linalg"
    subprocess.run(["onnx-ir-opt", model, "--freeze-defaults", "--onnx-pipeline", lowering, "-o", output], check=True)


def read_argument_names(lowered: Path) -> list[str]:
    module = iree.compiler.ir.Module.parseFile(str(lowered), iree.compiler.ir.Context())
    return [argument["onnx.name"].value for argument in module.body.operations[0].attributes["arg_attrs"]]


def make_inputs(session: onnxruntime.InferenceSession, sizes: dict[str, str]) -> dict[str, np.ndarray]:
    """Noise, which is 0 or 1 for integers. A dynamic axis that `sizes` does not name has the size 1."""
    generator, inputs = np.random.default_rng(0), {}
    for value in session.get_inputs():
        shape = [size if isinstance(size, int) else int(sizes.get(size, 1)) for size in value.shape]
        dtype = DTYPES.get(value.type, value.type.removeprefix("tensor(").removesuffix(")"))
        inputs[value.name] = np.asarray(generator.uniform(0, 2, shape)).astype(dtype)
    return inputs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("runs", nargs="*", default=[""], metavar="AXIS=SIZE,...", help="the sizes of each run")
    parser.add_argument("--weights-file", type=Path, help="keep the large weights out of the compiled module, here")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        lowered = Path(scratch, "model.mlir")
        lower(args.model, lowered, args.weights_file)
        names = read_argument_names(lowered)
        compiled = iree.compiler.compile_file(str(lowered), extra_args=TARGET)
    module = iree.runtime.load_vm_flatbuffer(compiled, driver="local-sync")
    weights = safetensors.numpy.load_file(args.weights_file) if args.weights_file else {}

    session = onnxruntime.InferenceSession(args.model)
    for run in args.runs:
        inputs = make_inputs(session, dict(size.split("=") for size in run.split(",") if size))
        results = module.main(*((inputs | weights)[name] for name in names))
        results = results if isinstance(results, tuple) else [results]
        for output, result, expected in zip(session.get_outputs(), results, session.run(None, inputs), strict=True):
            # IREE's integers are signless.
            found = result.to_host().view(expected.dtype)
            np.testing.assert_allclose(found, expected, rtol=1e-3, atol=1e-5, strict=True)
            print(f"{output.name} {found.shape} matches ONNX Runtime")


if __name__ == "__main__":
    main()
