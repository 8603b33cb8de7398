"""The package's commands."""

from __future__ import annotations

import argparse
import sys
import tempfile
from pathlib import Path

from . import ModelError, RunError


def named_size(text: str) -> tuple[str, int]:
    name, size = text.rsplit("=", 1)
    return name, int(size)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m onnx_ir_mlir")
    about = "Holds a rewritten or lowered model against the original in ONNX Runtime, and names the first difference."
    command = parser.add_subparsers(required=True, metavar="COMMAND").add_parser(
        "compare", help=about, description=about
    )
    command.add_argument("model", type=Path)
    command.add_argument("result", type=Path, nargs="?", help="a model to compare with; by default the passes make it")
    command.add_argument("--passes", default="onnx-pipeline", help="default: %(default)s")
    command.add_argument("--opset", type=int, help="the opset to export at")
    command.add_argument("--lowering", choices=["linalg", "tosa"], help="judge this lowering, and not the export")
    command.add_argument(
        "--runner", choices=["onnx-ir-run", "iree"], help="what runs the lowering; default: onnx-ir-run"
    )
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
        from ._compare import compare_lowered, compare_models, rewrite, seeded_inputs
        from ._engines import Lowered
    except ModuleNotFoundError as error:
        return f"error: compare needs {error.name}: pip install 'onnx-ir-mlir[compare]'"

    model, result = arguments.model, arguments.result
    try:
        feeds = seeded_inputs(model, dict(arguments.dim), arguments.seed)
        if arguments.lowering or arguments.runner:
            if arguments.opset:
                return "error: --opset is for the export, and a lowering has none"
            lowering, runner = arguments.lowering or "linalg", arguments.runner or "onnx-ir-run"
            lowered = Lowered(result or model, feeds, arguments.passes, lowering, runner)
            agree, line = compare_lowered(model, lowered, arguments.tolerance)
        else:
            with tempfile.TemporaryDirectory() as folder:
                if not result:
                    result = Path(folder, "result.onnx")
                    rewrite(model, result, arguments.passes, arguments.opset)
                agree, line = compare_models(model, result, feeds, arguments.tolerance)
    except (ModelError, OSError, RunError, ValueError) as error:
        return f"error: {error}"
    print(line)
    return 0 if agree else 1


if __name__ == "__main__":
    sys.exit(main())
