"""The ways to run a model. Each gives the values of the names that it is asked for."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime as ort
from onnx import numpy_helper

from . import ModelError, load
from ._programs import RunError, run_program

Values = dict[str, Any]
Engine = Callable[[list[str]], Values]

IREE_FLAGS = [
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
    "--iree-input-demote-f64-to-f32=false",
]


def with_outputs(path: Path, names: list[str]) -> onnx.ModelProto:
    model = onnx.load(path)
    declared = {value.name: value for value in model.graph.output}
    outputs = [declared.get(name, onnx.ValueInfoProto(name=name)) for name in names]
    model.graph.ClearField("output")
    model.graph.output.extend(outputs)
    return model


def save_in(folder: str, model: onnx.ModelProto) -> Path:
    path = Path(folder, "model.onnx")
    onnx.save(model, path, save_as_external_data=True)
    return path


@dataclass
class OnnxRuntime:
    path: Path
    feeds: Values
    optimizes: bool = False

    def __call__(self, names: list[str]) -> Values:
        options = ort.SessionOptions()
        options.log_severity_level = 4
        if not self.optimizes:
            options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
        with tempfile.TemporaryDirectory() as folder:
            probe = save_in(folder, with_outputs(self.path, names))
            try:
                session = ort.InferenceSession(probe, options, providers=["CPUExecutionProvider"])
                taken = {value.name for value in session.get_inputs()}
                return dict(zip(names, session.run(names, {k: v for k, v in self.feeds.items() if k in taken})))
            except Exception as error:  # ONNX Runtime's errors share no narrower class.
                settings = " at its default settings" if self.optimizes else "; --dim may help"
                raise RunError(f"ONNX Runtime cannot run {self.path.name}{settings}: {error}") from error


def run_in_jit(ir: Path, inputs: list[Any], num_outputs: int) -> list[Any]:
    files = [ir.with_name(f"input_{k}.pb") for k in range(len(inputs))]
    for file, value in zip(files, inputs):
        onnx.save_tensor(numpy_helper.from_array(value), file)
    run_program("onnx-ir-run", ir, *(f"--input={file}" for file in files), f"--output-dir={ir.parent}")
    return [numpy_helper.to_array(onnx.load_tensor(ir.with_name(f"output_{k}.pb"))) for k in range(num_outputs)]


def run_in_iree(ir: Path, inputs: list[Any], num_outputs: int) -> list[Any]:
    module = ir.with_suffix(".vmfb")
    run_program("iree-compile", ir, *IREE_FLAGS, "-o", module)
    sources = [ir.with_name(f"input_{k}.npy") for k in range(len(inputs))]
    results = [ir.with_name(f"output_{k}.npy") for k in range(num_outputs)]
    for file, value in zip(sources, inputs):
        np.save(file, value.view(f"i{value.itemsize}") if value.dtype.kind == "u" else value)
    flags = [f"--input=@{file}" for file in sources] + [f"--output=@{file}" for file in results]
    run_program("iree-run-module", f"--module={module}", "--function=main", *flags)
    return [np.load(file) for file in results]


RUNNERS = {"onnx-ir-run": run_in_jit, "iree": run_in_iree}


@dataclass
class Lowered:
    path: Path
    feeds: Values
    passes: str
    lowering: str
    runner: str

    def __call__(self, names: list[str]) -> Values:
        source = with_outputs(self.path, names)
        fed = [value for value in source.graph.input if value.name in self.feeds]
        inputs = [self.feeds[value.name] for value in fed]
        if self.lowering == "tosa":
            for value, feed in zip(fed, inputs):
                for dim, size in zip(value.type.tensor_type.shape.dim, feed.shape):
                    dim.dim_value = size
        with tempfile.TemporaryDirectory() as folder:
            ir = Path(folder, "model.mlir")
            try:
                model = load(save_in(folder, source))
                model.run(",".join(filter(None, ["onnx-freeze-defaults", self.passes])))
                types = [value.dtype or "" for value in model.graph.outputs]
                model.run(f"onnx-to-{self.lowering}")
                model.save_mlir(ir)
            except ModelError as error:
                raise RunError(str(error).replace(str(Path(folder, "model.onnx")), str(self.path))) from error
            if (self.lowering, self.runner) == ("tosa", "iree"):
                # IREE has a newer MLIR, with another custom syntax for TOSA. It reads the generic one.
                custom, ir = ir, ir.with_name("generic.mlir")
                run_program("onnx-ir-opt", custom, "--mlir-print-op-generic", "-o", ir)
            outputs = RUNNERS[self.runner](ir, inputs, len(names))
        # Lowered integers have no sign.
        return {name: y.view(kind) if kind.startswith("uint") else y for name, y, kind in zip(names, outputs, types)}
