"""Runs the jobs of speed.py on a deep, a heavy and the published models, and holds the ratios against their goals."""

from __future__ import annotations

import argparse
import math
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from speed import add_models_argument, compare, measure_peer, print_costs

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
# Over onnxsim on the published models: as a geometric mean, and on each.
MEAN_GOAL, EACH_GOAL = 14, 4


def bench_published(models: list[Path], opt: Path, runs: int) -> bool:
    """A copy of the file is the limit, since the result is about as large."""
    table = ["| Model | onnx-ir | A copy | onnxsim | Ratio | Fastest peer | Ratio |", "|---" * 7 + "|"]
    ratios, shares = [], []
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch) / "output"
        for model in models:
            costs = compare("simplify", model, opt, runs, output, always="onnxsim")
            print_costs("simplify", model, costs)
            ours, copies = costs.pop("onnx-ir").seconds, []
            if "onnxsim" not in costs:
                raise SystemExit(f"onnxsim does not simplify {model}; `tools/dev bench` installs it")
            for _ in range(runs):
                output.unlink(missing_ok=True)
                copies.append(measure_peer("copy", "simplify", model, output))
            copy = min(cost.seconds for cost in copies if cost)
            fastest, peer = min((cost.seconds, name) for name, cost in costs.items())
            ratios.append(costs["onnxsim"].seconds / ours)
            shares.append(ours / copy)
            table.append(
                f"| `{model.parent.name}` | {ours:.3f} s | {copy:.3f} s | {costs['onnxsim'].seconds:.2f} s "
                f"| {ratios[-1]:.1f} | {peer} | {fastest / ours:.1f} |"
            )
    mean = statistics.geometric_mean(ratios)
    print("", *table, sep="\n")
    print(f"Over onnxsim: geometric mean {mean:.1f} (goal {MEAN_GOAL}), least {min(ratios):.1f} (goal {EACH_GOAL}).")
    print(f"onnx-ir takes {statistics.geometric_mean(shares):.2f} times as long as a copy.")
    return mean >= MEAN_GOAL and min(ratios) >= EACH_GOAL


def bench_generated(opt: Path, runs: int) -> bool:
    table = ["| Job | Model | onnx-ir | Fastest peer | Its cost | Ratio | Goal |", "|---|---|---|---|---|---|---|"]
    all_met = True
    with tempfile.TemporaryDirectory() as scratch:
        models = {"llama_deep": DEEP_MODEL, "heavy": Path(scratch) / "heavy/model.onnx"}
        subprocess.run([sys.executable, TOOLS / "make_heavy_model.py", models["heavy"], "--megabytes=400"], check=True)
        for job, model, least_ratio, most_megabytes in GOALS:
            print(f"{job}:", flush=True)
            costs = compare(job, models[model], opt, runs, Path(scratch) / "output")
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


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("build/bin"))
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--only", choices=["generated", "published"])
    add_models_argument(parser)
    args = parser.parse_args()
    opt, published = args.bin / "onnx-ir-opt", sorted(args.models.absolute().glob("*/model.onnx"))
    all_met = args.only == "published" or bench_generated(opt, args.runs)
    if args.only == "generated":
        return all_met
    if not published:
        print(f"{args.models} has no published models; `tools/dev published` makes them")
        return all_met and not args.only
    return bench_published(published, opt, args.runs) and all_met


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
