"""Takes published models through the pipeline, and compares their outputs in ONNX Runtime at two input sizes.

Some are also lowered to linalg, and run in onnx-ir-run and in IREE.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import safetensors.numpy
from huggingface_hub import hf_hub_download

from lowered import run_lowered
from same_outputs import first_difference, outputs_of

sys.path.insert(0, str(Path(__file__).parents[1] / "scoreboard"))
from comparison import difference, open_session
from iree_backend import compile_ir, run_module

Feeds = dict[str, np.ndarray]
BATCHES_AND_LENGTHS = [(1, 9), (2, 23)]
KOKORO_CUTS = ("/encoder/F0_proj/Conv_output_0", "/decoder/decoder/generator/STFT_output_0")


def minilm_inputs(generator: np.random.Generator, batch: int, length: int) -> Feeds:
    mask = np.ones((batch, length), np.int64)
    mask[1:, length // 2 :] = 0
    return {
        "input_ids": generator.integers(1000, 30000, mask.shape),
        "attention_mask": mask,
        "token_type_ids": generator.integers(0, 2, mask.shape),
    }


def piper_inputs(generator: np.random.Generator, batch: int, length: int) -> Feeds:
    """The first and last scales multiply the model's two random draws."""
    return {
        "input": generator.integers(1, 130, (batch, length)),
        "input_lengths": length - np.arange(batch),
        "scales": np.array([0, 1, 0], np.float32),
    }


def kokoro_inputs(generator: np.random.Generator, batch: int, length: int) -> Feeds:
    """The batch is always 1. A small random style stands in for a voice."""
    return {
        "input_ids": np.pad(generator.integers(1, 157, (1, length - 2)), [(0, 0), (1, 1)]),
        "style": generator.normal(0, 0.1, (1, 256)).astype(np.float32),
        "speed": np.ones(1, np.float32),
    }


@dataclass
class Model:
    repository: str
    file: str
    inputs: Callable[[np.random.Generator, int, int], Feeds]
    # Where the model magnifies rounding errors beyond any tolerance. See `cut_at`.
    cuts: tuple[str, ...] = ()
    is_lowered: bool = False


MODELS = {
    "minilm": Model("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx", minilm_inputs, is_lowered=True),
    "minilm-quantized": Model("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx", minilm_inputs),
    "piper": Model("rhasspy/piper-voices", "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx", piper_inputs),
    # It draws no random numbers, but sums its pitch into a phase, and takes the angles of a spectrum's near-zeros.
    "kokoro": Model("onnx-community/Kokoro-82M-v1.0-ONNX", "onnx/model.onnx", kokoro_inputs, KOKORO_CUTS),
}


def expose(model: onnx.ModelProto, names: tuple[str, ...]) -> onnx.ModelProto:
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    return model


def cut_at(model: onnx.ModelProto, names: tuple[str, ...]) -> onnx.ModelProto:
    """Makes each value an output, and has its users read a new input instead.

    Fed with the original's values, every node is still compared, but an error goes no further than the next cut.
    """
    for name in names:
        model.graph.input.append(onnx.helper.make_tensor_value_info(f"given {name}", onnx.TensorProto.FLOAT, None))
    for node in model.graph.node:
        node.input[:] = [f"given {name}" if name in names else name for name in node.input]
    return expose(model, names)


def fault_in(model: Model, opt: Path, output: Path) -> str | None:
    source = Path(hf_hub_download(model.repository, model.file))
    if code := subprocess.run([opt, source, "--onnx-pipeline", "--emit-onnx", "-o", output]).returncode:
        return f"{opt.name} exited with {code}"
    report = subprocess.run([opt, source, "--explain-shapes"], capture_output=True, text=True, check=True).stdout
    if lost := [line for line in report.splitlines()[1:] if "data-dependent" not in line]:
        return f"sizes are lost that do not depend on data:{lost[0]}"
    original = open_session(expose(onnx.load(source), model.cuts).SerializeToString())
    result = open_session(cut_at(onnx.load(output), model.cuts).SerializeToString())
    generator = np.random.default_rng(0)
    for batch, length in BATCHES_AND_LENGTHS:
        feeds = model.inputs(generator, batch, length)
        expected = outputs_of(original, feeds)
        given = {f"given {name}": expected[name] for name in model.cuts}
        if fault := first_difference(outputs_of(result, feeds | given), expected):
            return f"at length {length}, {fault}"
    return None


def fault_in_lowering(model: Model, tools: Path, scratch: Path) -> str | None:
    source = Path(hf_hub_download(model.repository, model.file))
    lowered, weights_file = scratch / "lowered.mlir", scratch / "weights.safetensors"
    passes = "--onnx-pipeline", f"--onnx-to-linalg=weights-file={weights_file}"
    subprocess.run([tools / "onnx-ir-opt", source, *passes, "-o", lowered], check=True)
    session, generator = open_session(source), np.random.default_rng(0)
    runs = [model.inputs(generator, batch, length) for batch, length in BATCHES_AND_LENGTHS]
    expected = [session.run(None, feeds) for feeds in runs]

    command = [str(tools / "onnx-ir-run"), str(lowered), f"--weights-file={weights_file}"]
    outputs = [run_lowered(command, feeds, len(session.get_outputs()), scratch) for feeds in runs]
    if fault := difference(outputs, expected, slack=1):
        return f"in onnx-ir-run, {fault}"

    stored = safetensors.numpy.load_file(weights_file)
    weights = [stored[name] for name in re.findall(r'onnx.name = "([^"]*)", onnx.weight', lowered.read_text())]
    arguments = [[feeds[value.name] for value in session.get_inputs()] + weights for feeds in runs]
    outputs, _ = run_module(compile_ir(lowered), arguments, scratch)
    fault = difference(outputs, expected, slack=1)
    return fault and f"in IREE, {fault}"


def main() -> bool:
    parser = argparse.ArgumentParser("tools/dev published", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"some of {', '.join(MODELS)}; all by default")
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="where the tools are (build/bin)")
    args = parser.parse_args()
    if unknown := set(args.names) - MODELS.keys():
        parser.error(f"expected some of {', '.join(MODELS)}, found {', '.join(sorted(unknown))}")

    passed = True
    for name in args.names or MODELS:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                fault = fault_in(MODELS[name], args.bin / "onnx-ir-opt", Path(scratch, "result.onnx"))
                if not fault and MODELS[name].is_lowered:
                    fault = fault_in_lowering(MODELS[name], args.bin, Path(scratch))
            except Exception as error:  # The errors of ONNX Runtime and of a download share no narrower base.
                fault = repr(error)
        print(f"{name}: {f'FAILED: {fault}' if fault else 'same outputs'}", flush=True)
        passed &= not fault
    return passed


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
