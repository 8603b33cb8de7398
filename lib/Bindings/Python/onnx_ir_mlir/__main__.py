"""The package's commands."""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

from . import ModelError


def named_size(text: str) -> tuple[str, int]:
    name, size = text.rsplit("=", 1)
    return name, int(size)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m onnx_ir_mlir")
    about = "Runs a model and its rewritten form in ONNX Runtime, and names the first value that differs."
    command = parser.add_subparsers(required=True, metavar="COMMAND").add_parser(
        "compare", help=about, description=about
    )
    command.add_argument("model", type=Path)
    command.add_argument("result", type=Path, nargs="?", help="a model to compare with; by default the passes make it")
    command.add_argument("--passes", default="onnx-pipeline", help="default: %(default)s")
    command.add_argument("--opset", type=int, help="the opset to export at")
    command.add_argument(
        "--dim",
        type=named_size,
        action="append",
        default=[],
        metavar="NAME=SIZE",
        help="a named input size; default: 2",
    )
    command.add_argument("--seed", type=int, default=0)
    command.add_argument(
        "--tolerance", type=float, default=1e-3, help="as a share of a value's largest element; default: %(default)s"
    )
    return parser.parse_args()


def main() -> int | str:
    arguments = parse_arguments()
    try:
        from ._compare import compare, rewrite
    except ModuleNotFoundError as error:
        return f"error: compare needs {error.name}: pip install 'onnx-ir-mlir[compare]'"

    with tempfile.TemporaryDirectory() as folder:
        result = arguments.result or Path(folder, "result.onnx")
        try:
            if not arguments.result:
                rewrite(arguments.model, result, arguments.passes, arguments.opset)
            agree, line = compare(arguments.model, result, dict(arguments.dim), arguments.seed, arguments.tolerance)
        except (ModelError, OSError, ValueError) as error:
            return f"error: {error}"
    print(line)
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())
