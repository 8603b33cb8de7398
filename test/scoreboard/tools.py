"""The tools under test: this project's commands, and the peers that do part of the same job."""

from __future__ import annotations

import os
import resource
import subprocess
from collections.abc import Callable
from functools import partial
from pathlib import Path

import onnx

Rewrite = Callable[[onnx.ModelProto], onnx.ModelProto]
TOOL_SECONDS = int(os.environ.get("ONNX_IR_TOOL_SECONDS", 120))


class Fault(Exception):
    """The tool under test got a case wrong."""


class Refusal(Fault):
    """The tool under test declined a case with an error message."""


class NotJudged(Exception):
    """The case has nothing for this check to compare with."""


def launch(
    *command: str | Path, seconds: int = TOOL_SECONDS, memory: int | None = None
) -> subprocess.CompletedProcess[str]:
    # Without a function to call first, Python starts the command without copying this process.
    cap_memory = partial(resource.setrlimit, resource.RLIMIT_DATA, (memory, memory)) if memory else None
    try:
        return subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=seconds, preexec_fn=cap_memory
        )
    except subprocess.TimeoutExpired:
        raise Fault(f"{Path(command[0]).name} gave no answer in {seconds} s") from None


def run(*command: str | Path) -> str:
    """Gives the standard output."""
    done = launch(*command)
    if done.returncode:
        kind = Refusal if done.returncode == 1 else Fault
        raise kind(f"{Path(command[0]).name} exited with {done.returncode}: {done.stderr.strip()}")
    return done.stdout


class Project:
    def __init__(self, bin_dir: Path) -> None:
        self.opt = bin_dir / "onnx-ir-opt"
        self.translate = bin_dir / "onnx-ir-translate"
        self.runner = bin_dir / "onnx-ir-run"

    def rewrite(self, flag: str, model: Path, scratch: Path) -> onnx.ModelProto:
        run(self.opt, model, flag, "--emit-bytecode", "-o", scratch / "ir.mlirbc")
        run(self.translate, "--export-onnx", scratch / "ir.mlirbc", "-o", scratch / "exported.onnx")
        return onnx.load(scratch / "exported.onnx")

    def infer(self, model: Path, scratch: Path) -> onnx.ModelProto:
        return self.rewrite("--onnx-infer-shapes", model, scratch)

    def simplify(self, model: Path, scratch: Path) -> onnx.ModelProto:
        return self.rewrite("--onnx-pipeline", model, scratch)

    def convert(self, model: Path, opset: int, scratch: Path) -> onnx.ModelProto:
        run(self.opt, model, "--onnx-pipeline", "--emit-onnx", f"--opset={opset}", "-o", scratch / "converted.onnx")
        return onnx.load(scratch / "converted.onnx")

    def standardize(self, model: Path, passes: list[str], scratch: Path) -> onnx.ModelProto:
        run(self.opt, model, *passes, "--emit-onnx", "--standard-ops", "-o", scratch / "standard.onnx")
        return onnx.load(scratch / "standard.onnx")


class Decomposer(Project):
    def simplify(self, model: Path, scratch: Path) -> onnx.ModelProto:
        return self.rewrite("--onnx-decompose", model, scratch)


class Peer:
    def __init__(self, name: str) -> None:
        self.rewrite = PEERS[name]()

    def infer(self, model: Path, scratch: Path) -> onnx.ModelProto:
        try:
            return self.rewrite(onnx.load(model))
        except Exception as error:
            raise Refusal(f"{type(error).__name__}: {error}") from None

    simplify = infer

    def convert(self, model: Path, opset: int, scratch: Path) -> onnx.ModelProto:
        """Every peer leaves this to onnx.version_converter."""
        try:
            return onnx.version_converter.convert_version(onnx.load(model), opset)
        except Exception as error:
            raise Refusal(str(error)) from None


def _onnx() -> Rewrite:
    return lambda model: onnx.shape_inference.infer_shapes(model, data_prop=True)


def _ort_symbolic() -> Rewrite:
    from onnxruntime.tools.symbolic_shape_infer import SymbolicShapeInference

    return lambda model: SymbolicShapeInference.infer_shapes(model, auto_merge=True)


def _onnx_shape_inference() -> Rewrite:
    import onnx_ir
    from onnx_shape_inference import infer_symbolic_shapes

    return lambda model: onnx_ir.to_proto(infer_symbolic_shapes(onnx_ir.from_proto(model)))


def _onnxslim() -> Rewrite:
    import onnxslim

    return lambda model: onnxslim.slim(model)


def _onnxscript() -> Rewrite:
    import onnxscript.optimizer

    return lambda model: onnxscript.optimizer.optimize(model)


def _onnxsim() -> Rewrite:
    import onnxsim

    return lambda model: onnxsim.simplify(model)[0]


PEERS: dict[str, Callable[[], Rewrite]] = {
    "onnx": _onnx,
    "ort-symbolic": _ort_symbolic,
    "onnx-shape-inference": _onnx_shape_inference,
    "onnxslim": _onnxslim,
    "onnxscript": _onnxscript,
    "onnxsim": _onnxsim,
}
