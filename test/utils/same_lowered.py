"""Lowers each text model of a file once, runs it on several inputs, and compares with ONNX Runtime.

A model follows a line `#--- name`, and is of opset 23 unless it has a header. Comments say how to run it:

    # with: n=2, axes=[0, -1]     One run. A keyword gives the size of a named axis, or an input (`np` is at hand).
    # fails: "out of range", k=9  A run that must end with exit code 1 and this message.
    # engine: reference           Compares with onnx.reference, as is also done where ONNX Runtime rejects the model.
    # exact                       Allows no rounding error.
    # grows                       A loop changes a tensor's size. All other linalg IR must bufferise with no option.

Other sizes are 3, and other inputs are seeded noise, with integers from 0 to 2. Without a run, there is one of those.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import helper
from onnx.reference import ReferenceEvaluator

from lowered import Feeds, Lowered
from onnx_text import PART_MARKER, to_binary

sys.path.insert(0, str(Path(__file__).parents[1] / "scoreboard"))
from comparison import difference, open_session
from iree_backend import compile_ir, run_here
from tools import Refusal
from xla_backend import run_in_xla

DEFAULT_SIZE = 3
HEADER = '<ir_version: 11, opset_import: ["": 23, "ai.onnx.ml": 5, "com.microsoft": 1]>'
RUN = re.compile(r"^# *(?:with|fails):(.*)$", re.MULTILINE)


def make_feeds(model: onnx.ModelProto, given: dict[str, Any]) -> Feeds:
    generator = np.random.default_rng(0)
    feeds, known = {}, set()
    for value in model.graph.input:
        tensor = value.type.tensor_type
        dtype = helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        dims = tensor.shape.dim
        shape = [dim.dim_value if dim.HasField("dim_value") else given.get(dim.dim_param, DEFAULT_SIZE) for dim in dims]
        known |= {value.name, *(dim.dim_param for dim in dims)}
        if value.name in given:
            feeds[value.name] = np.array(given[value.name], dtype)
        elif "float" in dtype.name or dtype.kind == "c":
            feeds[value.name] = generator.standard_normal(shape).astype(dtype)
        else:
            feeds[value.name] = generator.integers(2 if dtype.kind == "b" else 3, size=shape).astype(dtype)
    if unknown := given.keys() - known:
        raise SystemExit(f"no input or axis is named {', '.join(sorted(unknown))}")
    return feeds


def open_engine(model: onnx.ModelProto, text: str) -> Any:
    if "# engine: reference" not in text:
        try:
            return open_session(model.SerializeToString())
        except Exception as error:
            print(f"{model.graph.name}: using onnx.reference, since ONNX Runtime says: {error}")
    return ReferenceEvaluator(model)


def is_identical(got: np.ndarray, want: np.ndarray) -> bool:
    return bool(np.all((got == want) | ((got != got) & (want != want))))


class LoweredForIree(Lowered):
    def __init__(self, model: onnx.ModelProto, folder: Path, lowering: str) -> None:
        super().__init__(model, folder, lowering)
        self.module = compile_ir(self.path)
        results = re.findall(r"func\.func .*? -> (.*)", self.path.read_text())[0]
        self.is_unsigned = [name.startswith("ui") for name in re.findall(r"onnx.element_type = (\w+)", results)]

    def run(self, feeds: Feeds) -> list[np.ndarray]:
        """IREE's integers have no sign."""
        arguments = [x.view(f"i{x.itemsize}") if x.dtype.kind == "u" else x for x in feeds.values()]
        try:
            (outputs,), _ = run_here(self.module, [arguments])
        except (IndexError, RuntimeError, ValueError) as error:
            raise subprocess.CalledProcessError(1, "IREE", stderr=str(error)) from None
        return [y.view(f"u{y.itemsize}") if is_unsigned else y for y, is_unsigned in zip(outputs, self.is_unsigned)]


class LoweredForXla(Lowered):
    def run(self, feeds: Feeds) -> list[np.ndarray]:
        try:
            return run_in_xla(self.path, [feeds])[0]
        except Refusal as error:
            raise subprocess.CalledProcessError(1, "XLA", stderr=str(error)) from None


class ExportedCore:
    """In place of a lowering, the model in the core's operators, which ONNX Runtime runs."""

    def __init__(self, model: onnx.ModelProto, folder: Path, lowering: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        onnx.save(model, folder / "model.onnx")
        passes = "--onnx-pipeline", "--onnx-to-core", "--onnx-verify-core", "--emit-onnx"
        subprocess.run(["onnx-ir-opt", folder / "model.onnx", *passes, "-o", folder / "core.onnx"], check=True)
        self.session = open_session(folder / "core.onnx")

    def run(self, feeds: Feeds) -> list[np.ndarray]:
        try:
            return list(self.session.run(None, feeds))
        except Exception as error:
            raise subprocess.CalledProcessError(1, "ONNX Runtime", stderr=str(error)) from None


RUNNERS: dict[str, Any] = {"onnx-ir-run": Lowered, "iree": LoweredForIree, "xla": LoweredForXla, "core": ExportedCore}


def check_bufferization(path: Path, grows: bool) -> list[str]:
    option = "=allow-return-allocs-from-loops" if grows else ""
    command = "mlir-opt", path, f"--one-shot-bufferize{option}", "-o", os.devnull
    done = subprocess.run(command, capture_output=True, text=True)
    return [f"{path.parent.name}: does not bufferise: {done.stderr}"] if done.returncode else []


def find_faults(text: str, folder: Path, lowering: str, runner: str) -> list[str]:
    has_header = re.search(r"^ *<\s*(ir_version|opset_import)", text, re.MULTILINE)
    model = onnx.load_model_from_string(to_binary(text if has_header else HEADER + text, folder.name))
    lowered, engine, faults = RUNNERS[runner](model, folder, lowering), open_engine(model, text), []
    if lowering.startswith("linalg") and runner != "core":
        faults += check_bufferization(lowered.path, grows="# grows" in text)
    for line in RUN.findall(text) or [""]:
        message, given = eval(f"(lambda message=None, /, **given: (message, given))({line})", {"np": np})
        feeds, where = make_feeds(model, given), f"{folder.name}({line.strip()})"
        try:
            outputs = lowered.run(feeds)
        except subprocess.CalledProcessError as error:
            if not (message and error.returncode == 1 and message in error.stderr):
                faults.append(f"{where}: exit code {error.returncode}: {error.stderr}")
            continue
        if message:
            faults.append(f"{where}: the run did not fail")
            continue
        with np.errstate(all="ignore"):
            expected = engine.run(None, feeds)
        for value, got, want in zip(model.graph.output, outputs, expected, strict=True):
            fault = difference(got, want, slack=0)
            if fault or ("# exact" in text and not is_identical(got, want)):
                faults.append(f"{where}: output '{value.name}': {fault or 'not exact'}\n{got}\nexpected:\n{want}")
    return faults


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("scratch", type=Path, help="a folder for the models and tensors")
    parser.add_argument("--only", default="", metavar="REGEX", help="the models to run")
    parser.add_argument("--lowering", default="linalg", help="a target, with any options: tosa=fast-paths=false")
    parser.add_argument("--runner", choices=RUNNERS, default="onnx-ir-run")
    args = parser.parse_args()

    _, *pieces = PART_MARKER.split(args.file.read_text())
    parts = [(name, text) for name, text in zip(pieces[::2], pieces[1::2]) if re.search(args.only, name)]
    if not parts:
        parser.error("found no model after a `#--- name` marker")
    faults = []
    for name, text in parts:
        faults += find_faults(text, args.scratch / name, args.lowering, args.runner)
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(main())
