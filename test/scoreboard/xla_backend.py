"""XLA as the backend, by way of the manual's example. Each case's process starts its own XLA."""

from __future__ import annotations

import importlib
import os
import re
import sys
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
import onnx

from cases import PROJECT
from iree_backend import Tensors, run_tool
from tools import Refusal

# These only save time and threads.
XLA_FLAGS = "--xla_backend_optimization_level=0 --xla_cpu_parallel_codegen_split_count=1"
TORCH_PIPELINES = {
    "linalg": ["--torch-backend-to-linalg-on-tensors-backend-pipeline"],
    "tosa": ["--torch-backend-to-tosa-backend-pipeline"],
    "stablehlo": ["--torch-backend-to-stablehlo-backend-pipeline", "--canonicalize"],
}


@cache
def load_example() -> ModuleType:
    """Starts no thread, so that the processes of the cases can inherit it."""
    os.environ.setdefault("XLA_FLAGS", XLA_FLAGS)
    os.environ["JAX_PLATFORMS"] = "cpu"
    sys.path.append(str(PROJECT / "docs/examples"))
    example = importlib.import_module("onnx_in_jax")
    example.mlir.make_ir_context()  # The first one imports much.
    return example


def run_in_xla(source: Path, runs: list[dict[str, Any]]) -> list[Tensors]:
    """Gives each run's outputs. An error of XLA counts as a refusal, since it is no wrong result."""
    model = load_example().Model(source.read_text())
    try:
        return [model.trim(model(inputs)) for inputs in runs]
    except Exception as error:
        raise Refusal(f"XLA: {error}") from None


class TorchMlir:
    """The peer: torch-mlir's way from ONNX to linalg, TOSA and StableHLO."""

    def __init__(self) -> None:
        import torch_mlir._mlir_libs
        from torch_mlir.tools.import_onnx import __main__ as importer

        self.importer = importer
        self.opt = Path(torch_mlir._mlir_libs.__file__).with_name("torch-mlir-opt")

    def lower(self, model: Path, target: str, flags: list[str], scratch: Path) -> Path:
        imported, lowered = scratch / "imported.mlir", scratch / "lowered.mlir"
        try:
            arguments = [str(model), *flags, "--temp-dir", str(scratch), "-o", str(imported)]
            self.importer.main(self.importer.parse_arguments(arguments))
        except Exception as error:
            raise Refusal(f"torch-mlir-import-onnx: {error}") from None
        passes = "--mlir-disable-threading", "--torch-onnx-to-torch-backend-pipeline", *TORCH_PIPELINES[target]
        run_tool("torch-mlir-opt", self.opt, imported, *passes, "-o", lowered)
        return lowered

    def run_in_xla(self, source: Path, inputs: Tensors, graph: onnx.GraphProto) -> Tensors:
        """Names the function `main` and spells out its weights, as XLA needs."""
        text, _, resources = source.read_text().partition("{-#")
        # A blob starts with its alignment, in four bytes.
        blobs = dict(re.findall(r'(\S+): "0x\w{8}(\w*)"', resources))
        text = re.sub(r"dense_resource<(\S+?)>", lambda use: f'dense<"0x{blobs[use[1]]}">', text)
        text = re.sub(r'func\.func @("[^"]*"|[^(]*)', "func.func @main", text, count=1)
        dtypes = tuple(onnx.helper.tensor_dtype_to_np_dtype(y.type.tensor_type.elem_type) for y in graph.output)
        example = load_example()
        try:
            results = example.call_module.bind(*inputs, code=example.specialize(text, inputs), dtypes=dtypes)
            return [np.asarray(result) for result in results]
        except Exception as error:
            raise Refusal(f"XLA: {error}") from None
