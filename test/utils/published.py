"""Takes published models through the export, linalg in IREE, StableHLO in XLA and TOSA, and judges their outputs.
The language models also generate text in IREE.

Models that the folder lacks are downloaded or exported first, by tools/make_real.py in an environment of its own.
"""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
import onnx
import safetensors.numpy

sys.path.insert(0, str(Path(__file__).parents[1] / "scoreboard"))
sys.path.append(str(Path(__file__).parents[2] / "tools"))
# Read when the scoreboard loads. A model of this size takes minutes in onnx-ir-run.
os.environ["ONNX_IR_TOOL_SECONDS"] = "1200"

from make_real import BUILDERS

from cases import PROJECT, DataSet, read_data_sets, read_value, slack_of
from checks import check_serves, check_tosa
from comparison import difference
from iree_backend import compile_ir, read_weights, run_module
from serving import Served, distance, serve
from tools import Fault, Project, Refusal, launch, run
from xla_backend import run_in_xla

# PyPI's build of torch would bring CUDA.
CONDA_PACKAGES = ["python=3.12", "pytorch-cpu", "torchvision", "pip", "libtorch=*=cpu*"]
PIP_PACKAGES = ["transformers", "timm", "onnx==1.22.0", "onnxruntime==1.26.0", "onnxscript"]
# It sums its pitch into a phase, so that ONNX Runtime's own optimiser changes its waveform altogether.
SHAPES_ONLY = {"kokoro"}
GENERATORS = {"smollm", "smollm_dynamo", "smollm_q4"}
PROMPT_TOKENS = 12


def make_models(folder: Path, names: list[str], environment: Path) -> None:
    python = environment / "bin/python"
    if not python.exists():
        conda = shutil.which("micromamba") or shutil.which("conda")
        if not conda:
            raise SystemExit(f"making {', '.join(names)} needs micromamba or conda, or else an --environment")
        subprocess.run([conda, "create", "-y", "-p", environment, "-c", "conda-forge", *CONDA_PACKAGES], check=True)
    subprocess.run([python, "-m", "pip", "install", "-q", *PIP_PACKAGES], check=True)
    subprocess.run([python, PROJECT / "tools/make_real.py", folder, *names], check=True)


def judge_outputs(outputs: list[list[np.ndarray]], case: Path, data_sets: list[DataSet], tally: Counter[str]) -> None:
    expected = [data.expected for data in data_sets]
    fault = difference(outputs, expected, slack_of(case))
    if not fault:
        return
    error = distance(outputs, expected)
    if case.name in SHAPES_ONLY and np.isfinite(error):
        tally["values not compared"] = 1
        return
    # A model that quantises as it runs magnifies the last bit. It may be as far off as the optimiser moves it.
    served = serve(onnx.load(case / "model.onnx"), data_sets)
    if not isinstance(served, Served) or not error <= distance(served.outputs, expected):
        raise Fault(f"{fault}, by {error:.2%} of the largest value")
    tally["unstable"] = 1


def check_iree_with_weights(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """As the scoreboard's `iree`, but the weights are arguments."""
    lowered, weights_file = scratch / "lowered.mlir", scratch / "weights.safetensors"
    passes = "--freeze-defaults", "--onnx-pipeline", f"--onnx-to-linalg=weights-file={weights_file}"
    run(tool.opt, case / "model.onnx", *passes, "-o", lowered)
    data_sets = read_data_sets(case, onnx.load(case / "model.onnx"))
    weights = read_weights(lowered, weights_file)
    outputs, _ = run_module(compile_ir(lowered), [[*data.feeds.values(), *weights] for data in data_sets], scratch)
    judge_outputs(outputs, case, data_sets, tally)


def check_xla_with_weights(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """As the scoreboard's `stablehlo`, but the weights are arguments."""
    lowered, weights_file = scratch / "lowered.mlir", scratch / "weights.safetensors"
    passes = "--freeze-defaults", "--onnx-pipeline", f"--onnx-to-stablehlo=weights-file={weights_file}"
    run(tool.opt, case / "model.onnx", *passes, "-o", lowered)
    data_sets = read_data_sets(case, onnx.load(case / "model.onnx", load_external_data=False))
    weights = safetensors.numpy.load_file(weights_file)
    judge_outputs(run_in_xla(lowered, [weights | data.feeds for data in data_sets]), case, data_sets, tally)


def check_generates(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """The example continues the start of the model's prompt in IREE, with ONNX Runtime's tokens."""
    _, prompt = read_value(case / "test_data_set_1/input_0.pb")
    example = PROJECT / "docs/examples/generate-with-iree.py"
    path = f"PATH={tool.opt.parent}{os.pathsep}{os.environ['PATH']}"
    done = launch("env", path, sys.executable, example, case / "model.onnx", *map(str, prompt[0, :PROMPT_TOKENS]))
    if done.returncode:
        raise Fault(done.stdout + done.stderr)
    tally["tokens"] = len(done.stdout.splitlines()[0].split())


CHECKS = {
    "serves": check_serves,
    "iree": check_iree_with_weights,
    "stablehlo": check_xla_with_weights,
    "tosa": check_tosa,
    "generates": check_generates,
}


def applies(check: str, name: str) -> bool:
    return check != "generates" or name in GENERATORS


def judge(check: str, tool: Project, case: Path) -> bool:
    """Only TOSA may refuse a model, and StableHLO one whose sizes depend on data."""
    tally: Counter[str] = Counter()
    start, outcome, reason = time.monotonic(), "passed", ""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            CHECKS[check](tool, case, Path(scratch), tally)
        except Fault as error:
            outcome, reason = "refused" if isinstance(error, Refusal) else "failed", " ".join(str(error).split())
    details = reason[:400] or ", ".join(f"{count} {name}" for name, count in tally.items() if count)
    print(f"{case.name} {check}: {outcome} in {time.monotonic() - start:.0f} s; {details}".rstrip("; "), flush=True)
    may_refuse = check == "tosa" or (check == "stablehlo" and "depends on data" in reason)
    return outcome == "passed" or (outcome == "refused" and may_refuse)


def main() -> bool:
    parser = argparse.ArgumentParser("tools/dev published", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of {', '.join(BUILDERS)}; all by default")
    parser.add_argument("--check", action="append", choices=CHECKS, help="only this check; may be repeated")
    parser.add_argument("--bin", type=Path, default=PROJECT / "build/bin", help="where the tools are (build/bin)")
    parser.add_argument(
        "--models",
        type=Path,
        default=os.environ.get("ONNX_IR_REAL", PROJECT / ".cache/real"),
        help="the folder of the models ($ONNX_IR_REAL, or else .cache/real)",
    )
    parser.add_argument(
        "--environment", type=Path, default=PROJECT / ".venv-real", help="the one that makes them (.venv-real)"
    )
    args = parser.parse_args()
    if unknown := set(args.names) - BUILDERS.keys():
        parser.error(f"expected some of {', '.join(BUILDERS)}, found {', '.join(sorted(unknown))}")

    names = args.names or list(BUILDERS)
    if missing := [name for name in names if not (args.models / name / "model.onnx").exists()]:
        make_models(args.models, missing, args.environment.resolve())
    tool = Project(args.bin.resolve())
    pairs = [(check, name) for name in names for check in args.check or CHECKS if applies(check, name)]
    verdicts = [judge(check, tool, args.models / name) for check, name in pairs]
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
