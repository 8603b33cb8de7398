"""Runs each job of speed.py on a deep and on a heavy model, and holds the ratios against their goals."""

from __future__ import annotations

import argparse
import math
import subprocess
import sys
import tempfile
from pathlib import Path

from speed import compare, print_costs

TOOLS = Path(__file__).resolve().parent
DEEP_MODEL = TOOLS.parent / "test/corpus/large/llama_deep/model.onnx"
# The job, the model, the least ratio over the fastest peer, and the memory to stay under.
GOALS = [
    ("types", "llama_deep", 2, math.inf),
    ("symbolic", "llama_deep", 15, math.inf),
    ("simplify", "llama_deep", 20, math.inf),
    ("types", "heavy", 30, 100),
    ("symbolic", "heavy", 30, math.inf),
    ("simplify", "heavy", 5, math.inf),
    ("embed", "heavy", 0.5, math.inf),
]


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("build/bin"))
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    table = ["| Job | Model | onnx-ir | Fastest peer | Its cost | Ratio | Goal |", "|---|---|---|---|---|---|---|"]
    all_met = True
    with tempfile.TemporaryDirectory() as scratch:
        models = {"llama_deep": DEEP_MODEL, "heavy": Path(scratch) / "heavy/model.onnx"}
        subprocess.run([sys.executable, TOOLS / "make_heavy_model.py", models["heavy"], "--megabytes=400"], check=True)
        for job, model, least_ratio, most_megabytes in GOALS:
            print(f"{job}:", flush=True)
            costs = compare(job, models[model], args.bin / "onnx-ir-opt", args.runs, Path(scratch) / "output")
            print_costs(job, models[model], costs)
            ours = costs.pop("onnx-ir")
            if not costs:
                raise SystemExit(f"no peer does `{job}` on {model}; `tools/dev bench` installs them")
            theirs, peer = min((cost, name) for name, cost in costs.items())
            ratio = theirs.seconds / ours.seconds
            met = ratio >= least_ratio and ours.megabytes < most_megabytes
            all_met &= met
            goal = f"{least_ratio}" + (f", under {most_megabytes} MB" if most_megabytes < math.inf else "")
            table.append(
                f"| `{job}` | {model} | {ours} | {peer} | {theirs} | {ratio:.2f} | {goal}{'' if met else ': MISSED'} |"
            )
    print("", *table, sep="\n")
    return all_met


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
