"""Lowers each case of tools/fast-paths with the fast paths on and off, and gives what they gain.

For linalg that is the time in IREE, on one thread. For TOSA it is the number of ops, since an NPU's compiler maps each.
A case is a model in ONNX's text syntax, or a Python file whose `build()` gives one. Its inputs get random values.
A line `# size NAME=N` gives a dynamic size, and `# values INPUT LOW HIGH` an input's range, which is otherwise -1 to 1
for floats and 0 to 1 for integers.
"""

from __future__ import annotations

import argparse
import re
import runpy
import sys
import tempfile
from pathlib import Path

import numpy as np
import onnx
import onnx.parser

sys.path.insert(0, str(Path(__file__).parents[1] / "test/scoreboard"))
from iree_backend import compile_ir, run_module
from tools import Fault, run

CASES = Path(__file__).with_name("fast-paths")


def read_case(case: Path) -> tuple[onnx.ModelProto, dict[str, int], list[np.ndarray]]:
    text = case.read_text()
    model = runpy.run_path(str(case))["build"]() if case.suffix == ".py" else onnx.parser.parse_model(text)
    sizes = {name: int(size) for name, size in re.findall(r"^# size (\w+)=(\d+)", text, re.MULTILINE)}
    lines = re.findall(r"^# values (\w+) (\S+) (\S+)", text, re.MULTILINE)
    ranges = {name: (float(low), float(high)) for name, low, high in lines}
    random, inputs = np.random.default_rng(0), []
    for value in model.graph.input:
        tensor = value.type.tensor_type
        dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        shape = [sizes[dim.dim_param] if dim.dim_param else dim.dim_value for dim in tensor.shape.dim]
        if dtype.kind in "biu":
            low, high = ranges.get(value.name, (0, 1))
            inputs.append(np.asarray(random.integers(int(low), int(high), shape, endpoint=True), dtype))
        else:
            low, high = ranges.get(value.name, (-1, 1))
            inputs.append(np.asarray(random.uniform(low, high, shape), dtype))
    return model, sizes, inputs


def time_linalg(opt: Path, model: Path, option: str, inputs: list[np.ndarray]) -> float:
    lowered = model.with_name("linalg.mlir")
    run(opt, model, "--onnx-pipeline", f"--onnx-to-linalg={option}", "-o", lowered)
    return run_module(compile_ir(lowered), [inputs], model.parent)[1] * 1e3


def count_tosa(opt: Path, model: Path, option: str, sizes: dict[str, int]) -> float:
    lowered, fixed = model.with_name("tosa.mlir"), [f"--dim={name}={size}" for name, size in sizes.items()]
    run(opt, model, *fixed, "--onnx-pipeline", f"--onnx-to-tosa={option}", "-o", lowered)
    return len(re.findall(r'= "?tosa\.(?!const)', lowered.read_text()))


def measure(opt: Path, case: Path, backend: str) -> str:
    model, sizes, inputs = read_case(case)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "model.onnx")
        onnx.save(model, path)
        figures = []
        for option in ("fast-paths=true", "fast-paths=false"):
            try:
                is_timed = backend == "linalg"
                figures.append(
                    time_linalg(opt, path, option, inputs) if is_timed else count_tosa(opt, path, option, sizes)
                )
            except Fault as fault:
                return f"fails with {option}: {' '.join(str(fault).split())[:200]}"
    on, off = figures
    return f"{on:.4g} {'ms' if backend == 'linalg' else 'ops'}, {off:.4g} without: {off / on if on else 1:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", default="", help="only the cases whose name matches this regex")
    parser.add_argument("--backend", choices=["linalg", "tosa"], help="only this one")
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="where the tools are (build/bin)")
    args = parser.parse_args()
    for case in sorted([*CASES.glob("*.onnxtxt"), *CASES.glob("*.py")]):
        if re.search(args.only, case.stem):
            for backend in [args.backend] if args.backend else ["linalg", "tosa"]:
                print(f"{case.stem}, {backend}: {measure(args.bin / 'onnx-ir-opt', case, backend)}", flush=True)


if __name__ == "__main__":
    main()
