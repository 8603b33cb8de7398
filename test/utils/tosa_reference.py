"""Lowers models of the corpus to TOSA, runs them in Arm's reference model, and compares with the expected outputs."""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnx

sys.path.insert(0, str(Path(__file__).parents[1] / "scoreboard"))
from cases import read_data_sets, slack_of
from comparison import difference

ROOT = Path(__file__).parents[2]
MODELS = ["resnet_ts9", "resnet_qdq_ts13", "mobilenetv2_qop_ts13", "unet2d_ts13", "segformer_ts13"]
FAULTS = ["quantized_conv_of_257_channels", "quantized_bias_near_int32_limit", "quotient_floored_later"]


def run(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def describe_failure(error: subprocess.CalledProcessError) -> str:
    return f"{Path(error.cmd[0]).name} failed:\n{error.stdout}{error.stderr}"


def find_case(name: str) -> Path:
    folders = [ROOT / "test/corpus" / corpus / name for corpus in ("models", "faults")]
    return next(filter(Path.is_dir, folders), Path(name))


def serialize(model: Path, feeds: dict[str, Any], lowering: str, tools: Path, scratch: Path) -> None:
    """Writes model.mlir and model.tosa, with the sizes of `feeds`."""
    shapes = [f"--input-shape={name}={'x'.join(map(str, feed.shape))}" for name, feed in feeds.items() if feed.shape]
    # Arm's tools have a newer MLIR, with another custom syntax. They read the generic one.
    passes = "--freeze-defaults", "--onnx-pipeline", lowering, "--mlir-print-op-generic"
    run("onnx-ir-opt", model, *shapes, *passes, "-o", scratch / "model.mlir")
    run(tools / "tosa-translate", "--serialize", scratch / "model.mlir", "-o", scratch / "model.tosa")


def run_reference_model(feeds: list[Any], output_count: int, tools: Path, scratch: Path) -> list[Any]:
    inputs = [f"TosaInput_{k}" for k in range(len(feeds))]
    outputs = [f"TosaOutput_{k}" for k in range(output_count)]
    for name, feed in zip(inputs, feeds):
        np.save(scratch / f"{name}.npy", feed)
    description = {
        "tosa_file": "model.tosa",
        "ifm_name": inputs,
        "ifm_file": [f"{name}.npy" for name in inputs],
        "ofm_name": outputs,
        "ofm_file": [f"{name}.npy" for name in outputs],
    }
    (scratch / "test.json").write_text(json.dumps(description))
    run(tools / "tosa_reference_model", "--test_desc", scratch / "test.json")
    return [np.load(scratch / f"{name}.npy") for name in outputs]


def find_fault(case: Path, tools: Path, scratch: Path) -> str | None:
    model = onnx.load(case / "model.onnx")
    data = read_data_sets(case, model)[0]
    feeds = {value.name: data.feeds[value.name] for value in model.graph.input if value.name in data.feeds}
    serialize(case / "model.onnx", feeds, "--onnx-to-tosa", tools, scratch)
    outputs = run_reference_model(list(feeds.values()), len(data.expected), tools, scratch)
    return difference(outputs, data.expected, slack_of(case))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tools", type=Path, help="the folder with the programs of the package tosa-tools")
    parser.add_argument("models", nargs="*", default=MODELS + FAULTS, help="names in `models` or `faults`, or folders")
    args = parser.parse_args()
    faults = []
    for name in args.models:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                faults.append(find_fault(find_case(name), args.tools, Path(scratch)))
            except subprocess.CalledProcessError as error:
                faults.append(describe_failure(error))
        print(f"{name}: {faults[-1] or 'agrees'}")
    return any(faults)


if __name__ == "__main__":
    sys.exit(main())
