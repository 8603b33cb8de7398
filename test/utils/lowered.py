"""Runs a model through the lowering to linalg. It needs no ONNX Runtime."""

from __future__ import annotations

import subprocess
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

Feeds = dict[str, np.ndarray]


def run_lowered(command: list[str], feeds: Feeds, num_outputs: int, folder: Path) -> list[np.ndarray]:
    """`command` is onnx-ir-run with the IR. The tensors pass through files in `folder`."""
    flags = [f"--output-dir={folder}"]
    for k, (name, value) in enumerate(feeds.items()):
        onnx.save_tensor(numpy_helper.from_array(value, name), folder / f"input_{k}.pb")
        flags.append(f"--input={folder}/input_{k}.pb")
    subprocess.run(command + flags, check=True, capture_output=True, text=True)
    return [numpy_helper.to_array(onnx.load_tensor(folder / f"output_{k}.pb")) for k in range(num_outputs)]


class Lowered:
    """A model that is lowered once, and run many times."""

    def __init__(self, model: onnx.ModelProto, folder: Path, lowering: str = "linalg") -> None:
        self.folder = folder
        self.path = folder / "lowered.mlir"
        self.num_outputs = len(model.graph.output)
        folder.mkdir(parents=True, exist_ok=True)
        onnx.save(model, folder / "model.onnx")
        passes = "--onnx-pipeline", f"--onnx-to-{lowering}"
        subprocess.run(["onnx-ir-opt", folder / "model.onnx", *passes, "-o", self.path], check=True)

    def run(self, feeds: Feeds) -> list[np.ndarray]:
        return run_lowered(["onnx-ir-run", str(self.path)], feeds, self.num_outputs, self.folder)
