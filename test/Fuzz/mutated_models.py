# RUN: %python %s --count 100 --keep %t
# REQUIRES: lowerings
# The sanitizers reserve more address space than the limit allows.
# UNSUPPORTED: sanitizer
"""Checks that onnx-ir-opt accepts or refuses mutated models, each within 10 s of CPU time and 2 GiB.

onnx-ir-opt and mutate-model must be on the path. A model depends on its number alone.
"""

import argparse
import random
import shlex
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from seeds import TESTS, small_models

LIMITS = ["prlimit", "--cpu=10", f"--as={2 << 30}", "--core=0"]
MAX_REAL_MODEL_BYTES = 100_000
REAL_MODEL_SHARE = 0.03


def real_models():
    files = sorted([*TESTS.glob("corpus/models/*/model.onnx"), *TESTS.glob("corpus/ort/*/model.onnx")])
    return [file.read_bytes() for file in files if file.stat().st_size <= MAX_REAL_MODEL_BYTES]


def check(number, small, real, keep):
    """Gives the outcome of each run on one model."""
    dice = random.Random(number)
    original = dice.choice(real if dice.random() < REAL_MODEL_SHARE else small)
    model = subprocess.run(["mutate-model", str(number)], input=original, stdout=subprocess.PIPE, check=True).stdout
    opset = dice.choice([[], [f"--opset={dice.randint(7, 28)}"]])
    outcomes = []
    for name, flags in [("export", ["--emit-onnx", *opset]), ("linalg", ["--onnx-to-linalg"])]:
        command = ["onnx-ir-opt", "--onnx-pipeline", *flags]
        run = subprocess.run([*LIMITS, *command], input=model, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        outcome = {0: "accepted", 1: "refused"}.get(run.returncode, "FAILED")
        outcomes.append(f"{name} {outcome}")
        if outcome == "FAILED":
            keep.mkdir(parents=True, exist_ok=True)
            file = keep / f"{number}.onnx"
            file.write_bytes(model)
            print(f"exit code {run.returncode}: {shlex.join([*command, str(file)])}", flush=True)
    return outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=0, help="the number of the first model")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--keep", type=Path, default=Path("build/mutated"), help="the folder for failing models")
    args = parser.parse_args()

    small, real = small_models(), real_models()
    with ThreadPoolExecutor(args.jobs) as pool:
        results = pool.map(lambda n: check(n, small, real, args.keep), range(args.first, args.first + args.count))
        totals = Counter(outcome for outcomes in results for outcome in outcomes)
    print(", ".join(f"{outcome}: {count}" for outcome, count in sorted(totals.items())))
    # A tool that refuses everything, such as for a wrong flag, would prove nothing.
    accepts_some = totals["export accepted"] and totals["linalg accepted"]
    sys.exit(0 if accepts_some and not any("FAILED" in outcome for outcome in totals) else 1)


if __name__ == "__main__":
    main()
