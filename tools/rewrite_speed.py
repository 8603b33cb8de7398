"""Times the rewrite of docs/examples/fuse_residual.py beside the same rule in onnxscript's rewriter.

Run it with .venv-bench/bin/python. The condition needs symbolic sizes, which the file does not hold. Our rewrite infers
them itself. onnxscript matches nothing without ONNX's shape inference, which is timed as a stage of its own. The script
fails unless inferring and rewriting, and the whole job, are at least 5 times as fast here.
"""

from __future__ import annotations

import argparse
import gc
import importlib
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import onnx_ir
from onnx_ir.passes.common import ShapeInferencePass
from onnxscript.rewriter import pattern

ROOT = Path(__file__).resolve().parents[1]
GOAL = 5


def peer_condition(_: Any, x: Any, w: Any, residual: Any) -> bool:
    if x.shape is None or w.shape is None or residual.shape is None or len(w.shape) != 2:
        return False
    return not residual.shape.has_unknown_dim() and list(residual.shape) == [*x.shape[:-1], w.shape[1]]


def measure(
    load: Callable[[], Any], stages: dict[str, Callable[[Any], Any]], runs: int
) -> tuple[int, dict[str, float]]:
    """Gives the number of replacements, and the least CPU time of each stage in milliseconds."""
    times: dict[str, list[float]] = {"load": [], **{name: [] for name in stages}}
    results = {}

    def timed(name: str, stage: Callable[..., Any], *arguments: Any) -> None:
        gc.collect()
        start = time.process_time()
        results[name] = stage(*arguments)
        times[name].append(1e3 * (time.process_time() - start))

    for _ in range(runs):
        results.clear()
        timed("load", load)
        for name, stage in stages.items():
            timed(name, stage, results["load"])
    return results["rewrite"], {name: min(each) for name, each in times.items()}


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path, nargs="?", default=ROOT / "test/corpus/large/llama_deep/model.onnx")
    parser.add_argument("--package", type=Path, default=ROOT / "build/python", help="holds onnx_ir_mlir")
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    sys.path[:0] = [str(args.package), str(ROOT / "docs/examples")]
    ours, example = importlib.import_module("onnx_ir_mlir"), importlib.import_module("fuse_residual")

    rule = pattern.RewriteRule(example.pattern, example.replacement, peer_condition)
    rules = pattern.RewriteRuleSet([rule], commute=True)
    with tempfile.TemporaryDirectory() as folder:
        result = Path(folder, "result.onnx")
        count, times = measure(
            lambda: ours.load(args.model),
            {"rewrite": lambda model: model.rewrite(example.FUSE), "save": lambda model: model.save_onnx(result)},
            args.runs,
        )
        peer_count, peer_times = measure(
            lambda: onnx_ir.load(args.model),
            {"infer": ShapeInferencePass(), "rewrite": rules.apply_to_model, "save": lambda m: onnx_ir.save(m, result)},
            args.runs,
        )

    rows = {
        "infer and rewrite": (times["rewrite"], peer_times["infer"] + peer_times["rewrite"]),
        "with load and save": (sum(times.values()), sum(peer_times.values())),
        "only we infer": (times["rewrite"], peer_times["rewrite"]),
    }
    print(f"{'':18} {'onnx-ir':>10} {'onnxscript':>10} {'ratio':>6}\n{'replacements':18} {count:10} {peer_count:10}")
    for name, (own, peer) in rows.items():
        print(f"{name:18} {own:7.1f} ms {peer:7.1f} ms {peer / own:6.1f}")
    return count == peer_count and all(peer >= GOAL * own for own, peer in list(rows.values())[:2])


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
