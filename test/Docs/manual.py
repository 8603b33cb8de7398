"""Checks each fenced block of README.md and docs/*.md, by the words after its opening fence.

| Block | Check |
|---|---|
| `sh`, `python` | Runs, in a folder of the page's own that holds the models of Inputs/manual.onnxtxt |
| `console` | Each `$ command` prints the lines that follow it |
| `mlir` that starts with `module` | Parses |
| `c`, `c++`, `cmake`, `mlir`, `tablegen` | Is quoted from a file that is built or tested. `...` skips part of a line |
| `sh not-run` | None: it installs or builds, or runs the tests |
| `text` | None |
"""

from __future__ import annotations

import argparse
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^ *```(.*)\n((?:.*\n)*?) *```$", re.MULTILINE)

# All their commands install, build, test or measure the project.
PAGES_NOT_RUN = {"development.md", "install.md", "results.md"}

QUOTED = {
    "c": ["docs/examples/**/*.[ch]"],
    "c++": [
        "docs/examples/**/*.cpp",
        "test/Docs/*.cpp",
        "lib/Dialect/Ops/*.cpp",
        "lib/Transforms/Decompose/*/*.cpp",
        "test/Transforms/Memory/*.cpp",
        "test/Upstream/*.cpp",
    ],
    "cmake": ["docs/examples/**/CMakeLists.txt"],
    "mlir": ["test/Docs/*.mlir", "test/Dialect/Ops/*.mlir", "test/Upstream/*.mlir"],
    "tablegen": ["include/onnx-ir/Dialect/Ops/*.td"],
}

# A command that matches is left out of a build that lacks the feature.
NEEDS = {
    "asserts": "--debug-only",
    "graphviz": r"\bdot -T",
    "jit": r"onnx-ir-(compile|run)|\.o -lm|^\./embed|model\.execute\(",
    "lowerings": "linalg|tosa|stablehlo|jax|iree|to-quant",
    "python": "onnx_ir_mlir",
    "no-sanitizer": "^mlir-opt --load",
}


class SampleError(Exception):
    pass


def add_files(folder: Path, build: Path) -> None:
    """Puts what the commands name beside the models."""
    x = np.random.default_rng(0).standard_normal((1, 3, 8, 8), np.float32)
    (y,) = onnxruntime.InferenceSession(folder / "model.onnx").run(None, {"x": x})
    (folder / "test_data_set_0").mkdir()
    for name, array in {"x": x, "test_data_set_0/input_0": x, "test_data_set_0/output_0": y}.items():
        onnx.save_tensor(onnx.numpy_helper.from_array(array), folder / f"{name}.pb")
    for name, array in {"x": x, "ids": np.array([[2, 0, 1]]), "m": np.ones((1, 3), np.float32)}.items():
        np.save(folder / name, array)

    (folder / "models").mkdir()
    shutil.copy(ROOT / "test/corpus/models/resnet_ts9/model.onnx", folder / "models/resnet.onnx")
    links = {"docs": ROOT / "docs", "test": ROOT / "test", "backend": build / "bin"}
    links |= {plugin: build / "lib" / plugin for plugin in ("Acme.so", "Npu.so")}
    for name, target in links.items():
        (folder / name).symlink_to(target)


def is_possible(code: str, features: set[str]) -> bool:
    lacking = [feature for feature, pattern in NEEDS.items() if feature not in features and re.search(pattern, code)]
    if lacking:
        print(f"  left out, for lack of {lacking[0]}: {code.splitlines()[0]}")
    return not lacking


def run(program: list[str], code: str, folder: Path, expected: str | None = None) -> None:
    done = subprocess.run(
        [*program, code], cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    output = done.stdout.decode(errors="replace")
    if done.returncode if expected is None else output != expected:
        raise SampleError(f"{code}\nexits with {done.returncode}, and prints:\n{output}")


def find_quote(code: str, patterns: list[str]) -> None:
    quote = re.compile(r"\s+".join(re.escape(word).replace(r"\.\.\.", ".*") for word in code.split()))
    if not any(quote.search(path.read_text()) for pattern in patterns for path in ROOT.glob(pattern)):
        raise SampleError(f"this is in none of {patterns}:\n{code}")


def split_commands(kind: str, code: str) -> Iterator[tuple[str, str | None]]:
    """Gives each command, and the output that it must print if the block shows that."""
    code = code.replace("\\\n", "")
    if kind == "sh":
        yield from ((line, None) for line in code.splitlines() if line)
        return
    before, *pieces = re.split(r"^\$ (.*)\n", code, flags=re.MULTILINE)
    if before:
        raise SampleError("expected `$ command` first")
    yield from zip(pieces[::2], pieces[1::2])


def check(kind: str, code: str, folder: Path, features: set[str]) -> None:
    if kind in ("sh", "console"):
        for command, expected in split_commands(kind, code):
            if is_possible(command, features):
                run(["bash", "-euo", "pipefail", "-c"], command, folder, expected)
    elif kind == "python":
        if is_possible(code, features):
            run([sys.executable, "-c"], code, folder)
    elif kind == "mlir" and code.startswith("module"):
        (folder / "sample.mlir").write_text(code)
        run(["onnx-ir-opt"], "sample.mlir", folder)
    elif kind in QUOTED:
        find_quote(code, QUOTED[kind])
    elif kind not in ("sh not-run", "text"):
        raise SampleError(f"expected one of the kinds of block that {__file__} lists, but found '{kind}'")


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scratch", type=Path, help="holds the models in `files`, and programs in `bin`")
    parser.add_argument("build", type=Path)
    parser.add_argument("--features", required=True, help="lit's features, with commas")
    args = parser.parse_args()
    features = set(args.features.split(","))
    if "sanitizer" not in features:
        features.add("no-sanitizer")

    os.environ["PATH"] = f"{args.scratch / 'bin'}:{Path(sys.executable).parent}:{os.environ['PATH']}"
    os.environ["PREFIX"] = str(args.build)
    add_files(args.scratch / "files", args.build)

    failures = 0
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        if page.name in PAGES_NOT_RUN:
            continue
        folder = shutil.copytree(args.scratch / "files", args.scratch / "pages" / page.stem, symlinks=True)
        text = page.read_text()
        for block in BLOCK.finditer(text):
            line = text.count("\n", 0, block.start()) + 1
            print(f"{page.name}:{line}: {block[1]}")
            try:
                check(block[1], block[2], folder, features)
            except SampleError as error:
                print(f"{page}:{line}: error: {error}", file=sys.stderr)
                failures += 1
    return not failures


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
