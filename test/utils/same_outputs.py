"""Runs two models in ONNX Runtime on the same seeded inputs, and fails with the first difference."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime as ort

sys.path.insert(0, str(Path(__file__).parents[1] / "scoreboard"))
from comparison import difference, open_session

DEFAULT_SIZE = 3
NUMPY_NAMES = {"float": "float32", "double": "float64", "string": "str"}


def random_input(value: ort.NodeArg, sizes: dict[str, int], generator: np.random.Generator) -> np.ndarray:
    """Integers are from 0 to 2, so that most serve as indices too."""
    if not value.type.startswith("tensor("):
        raise SystemExit(f"input '{value.name}': expected a tensor, found {value.type}")
    element = value.type.removeprefix("tensor(").removesuffix(")")
    dtype = np.dtype(NUMPY_NAMES.get(element, element))
    shape = [dim if isinstance(dim, int) else sizes.get(dim, DEFAULT_SIZE) for dim in value.shape]
    if dtype.kind == "f":
        return generator.standard_normal(shape).astype(dtype)
    return generator.integers(2 if dtype.kind == "b" else 3, size=shape).astype(dtype)


def outputs_of(session: ort.InferenceSession, feeds: dict[str, Any]) -> dict[str, Any]:
    return dict(zip((value.name for value in session.get_outputs()), session.run(None, feeds)))


def first_difference(outputs: dict[str, Any], expected: dict[str, Any]) -> str | None:
    if list(outputs) != list(expected):
        return f"outputs {list(outputs)}, expected {list(expected)}"
    for (name, got), want in zip(outputs.items(), expected.values()):
        if fault := difference(got, want, slack=1):
            return f"output '{name}': {fault}\ngot:\n{got}\nexpected:\n{want}"
    return None


def named_size(text: str) -> tuple[str, int]:
    name, size = text.rsplit("=", 1)
    return name, int(size)


def main() -> str | None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("original", type=Path)
    parser.add_argument("result", type=Path)
    parser.add_argument(
        "--dim",
        type=named_size,
        nargs="+",
        action="extend",
        default=[],
        metavar="NAME=SIZE",
        help=f"the size of a dynamic axis ({DEFAULT_SIZE} by default)",
    )
    args = parser.parse_args()

    original, result = open_session(args.original), open_session(args.result)
    sizes, inputs = dict(args.dim), original.get_inputs()
    if unknown := sizes.keys() - {dim for value in inputs for dim in value.shape}:
        parser.error(f"no input has an axis named {', '.join(sorted(unknown))}")
    generator = np.random.default_rng(0)
    feeds = {value.name: random_input(value, sizes, generator) for value in inputs}
    return first_difference(outputs_of(result, feeds), outputs_of(original, feeds))


if __name__ == "__main__":
    sys.exit(main())
