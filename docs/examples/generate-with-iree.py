"""Generates tokens from a language model in IREE, and checks that ONNX Runtime picks the same ones.

The model takes input_ids, attention_mask, position_ids and its cache, and gives the logits and the new cache, as
Optimum's exports do. One compiled module serves the prompt and each step.

It needs onnx-ir-opt on the PATH, and the packages iree-base-compiler, iree-base-runtime and onnxruntime.
"""

from __future__ import annotations

import argparse
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import iree.compiler
import iree.runtime
import numpy as np
import onnxruntime

TARGET = [
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
]


def compile_model(model: Path) -> Any:
    with tempfile.TemporaryDirectory() as scratch:
        lowered = Path(scratch, "model.mlir")
        passes = "--freeze-defaults", "--onnx-pipeline", "--onnx-to-linalg"
        subprocess.run(["onnx-ir-opt", model, *passes, "-o", lowered], check=True)
        compiled = iree.compiler.compile_file(str(lowered), extra_args=TARGET)
    return iree.runtime.load_vm_flatbuffer(compiled, driver="local-sync").main


def generate(step: Callable[..., Any], cache: Sequence[Any], prompt: list[int], count: int) -> list[int]:
    """Picks the likeliest token each time. The cache goes from step to step as it is, so it stays on the device."""
    tokens, cached = list(prompt), 0
    for _ in range(count):
        ids, positions = np.array([tokens[cached:]], np.int64), np.arange(cached, len(tokens), dtype=np.int64)
        logits, *cache = step(ids, np.ones((1, len(tokens)), np.int64), positions[None], *cache)
        cached = len(tokens)
        tokens.append(int(np.asarray(logits)[0, -1].argmax()))
    return tokens[len(prompt) :]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("prompt", type=int, nargs="+", metavar="TOKEN", help="the numbers of the prompt's tokens")
    parser.add_argument("--count", type=int, default=20, help="how many tokens to generate (20)")
    args = parser.parse_args()

    session = onnxruntime.InferenceSession(args.model)
    names = [value.name for value in session.get_inputs()]
    empty = [np.zeros((1, value.shape[1], 0, value.shape[3]), np.float32) for value in session.get_inputs()[3:]]
    tokens = generate(compile_model(args.model), empty, args.prompt, args.count)
    print(*tokens)

    expected = generate(lambda *inputs: session.run(None, dict(zip(names, inputs))), empty, args.prompt, args.count)
    if tokens != expected:
        raise SystemExit(f"ONNX Runtime generates {expected}")
    print(f"all {len(tokens)} tokens are ONNX Runtime's")


if __name__ == "__main__":
    main()
