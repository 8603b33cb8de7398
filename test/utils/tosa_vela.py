"""Takes quantised models into Vela, Arm's compiler for its NPUs, and runs them in Arm's reference model of TOSA.

A model passes if Vela puts all of it on each NPU, and if its outputs lie within a few steps of ONNX Runtime's.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from lowered import Feeds
from quantized_models import count_steps_apart, quantize
from tosa_reference import ROOT, describe_failure, find_case, run, run_reference_model, serialize

sys.path.insert(0, str(Path(__file__).parents[1] / "scoreboard"))
from cases import read_data_sets
from comparison import open_session

FLOAT_MODELS = ["resnet_ts9", "efficientnet_samepad_ts11", "shufflenet_ts11", "mobilenetv3_dynamo19", "unet2d_ts13"]
RECIPES = ["qdq", "qop+uint8", "qdq+uint8+per_channel+prepared"]
CASES = [
    "resnet_qdq_ts13",
    "mobilenetv2_qop_ts13",
    *(f"{model}:{recipe}" for model in FLOAT_MODELS for recipe in RECIPES),
]
NPUS = ["ethos-u85-256", "ethos-u65-256", "ethos-u55-128"]
ALL_ON_NPU = re.compile(r"NPU operators = \d+ \(100.0%\)")


def fits_npu(npu: str, tools: Path, scratch: Path) -> bool:
    report = run(tools / "vela", scratch / "model.tosa", f"--accelerator-config={npu}", f"--output-dir={scratch}")
    return bool(ALL_ON_NPU.search(report))


def judge(name: str, args: argparse.Namespace, scratch: Path) -> tuple[bool, str]:
    name, _, recipe = name.partition(":")
    model = find_case(name) / "model.onnx"
    feeds = read_data_sets(model.parent, onnx.load(model))[args.data_set].feeds
    if recipe:
        quantize(model, recipe, [feeds], scratch / "model.onnx")
        model = scratch / "model.onnx"
    serialize(model, feeds, "--onnx-to-tosa=integer-only", args.tools, scratch)
    expected = open_session(model).run(None, feeds)

    def run_bytes(quantized: Feeds) -> list[Any]:
        inputs = [feed.view(np.int8) for feed in quantized.values()]
        return run_reference_model(inputs, len(expected), args.tools, scratch)

    steps = max(apart.max() for apart in count_steps_apart(scratch / "model.mlir", run_bytes, feeds, expected))
    partly = [npu for npu in args.npu or NPUS if not fits_npu(npu, args.tools, scratch)]
    placement = f"not all on {', '.join(partly)}" if partly else "all on the NPU"
    return steps <= args.max_steps and not partly, f"{placement}, within {steps:.0f} steps"


def follows_manual(tools: Path, scratch: Path) -> bool:
    """Runs the first command line of the manual's page, as it stands there."""
    command = (ROOT / "docs/npu.md").read_text().split("```")[1].partition("\n")[2]
    (scratch / "model.onnx").symlink_to(find_case(CASES[0]) / "model.onnx")
    path = f"PATH={tools.resolve()}{os.pathsep}{os.environ['PATH']}"
    return bool(ALL_ON_NPU.search(run("env", "-C", scratch, path, "bash", "-o", "pipefail", "-c", command)))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", type=Path, help="the folder with the programs of tosa-tools and ethos-u-vela")
    parser.add_argument(
        "cases",
        nargs="*",
        default=CASES,
        help="names in `models`, or folders. With a recipe, as in NAME:qop+uint8, the model is quantised first",
    )
    parser.add_argument("--npu", action="append", help=f"by default {', '.join(NPUS)}")
    # The quantiser rounds EfficientNet's size arithmetic too, and ONNX Runtime then fails at the sizes of set 0.
    parser.add_argument("--data-set", type=int, default=1, help="the one that gives the sizes and the inputs")
    parser.add_argument("--max-steps", type=int, default=3)
    args = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as scratch:
        failures = int(not follows_manual(args.tools, Path(scratch)))
    print(f"the manual's command line: {'FAILED' if failures else 'all on the NPU'}")
    for name in args.cases:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                passed, summary = judge(name, args, Path(scratch))
            except subprocess.CalledProcessError as error:
                passed, summary = False, describe_failure(error)
        print(f"{name}: {'' if passed else 'FAILED: '}{summary}", flush=True)
        failures += not passed
    return failures != 0


if __name__ == "__main__":
    sys.exit(main())
