"""What the checks of random models share: the tools, and the loop over seeds."""

import argparse
import multiprocessing
import subprocess
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import onnx

from lowered import run_lowered

# The passes of each way to run a model in onnx-ir-run. Stock passes may follow --onnx-to-quant.
LOWERINGS = {
    "linalg": ["--onnx-pipeline", "--onnx-to-linalg"],
    "tosa": ["--onnx-pipeline", "--onnx-to-tosa"],
    "quant": ["--onnx-pipeline", "--onnx-to-quant", "--canonicalize", "--cse", "--onnx-to-tosa"],
}


class Fault(Exception):
    pass


class Refusal(Fault):
    pass


def run_tool(model, *flags):
    done = subprocess.run(["onnx-ir-opt", *flags], input=model.SerializeToString(), capture_output=True, timeout=60)
    if done.returncode:
        kind = Refusal if done.returncode == 1 and b"cannot lower to" in done.stderr else Fault
        raise kind(f"exit code {done.returncode} for {flags}: {done.stderr.decode()[:500]}")
    return done.stdout


def run_lowering(model, lowering, feeds):
    """Only linalg takes dynamic sizes."""
    sizes = [f"--input-shape={name}={'x'.join(map(str, feed.shape))}" for name, feed in feeds.items()]
    ir = run_tool(model, *([] if lowering == "linalg" else sizes), *LOWERINGS[lowering])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "model.mlir").write_bytes(ir)
        try:
            return run_lowered(["onnx-ir-run", str(folder / "model.mlir")], feeds, len(model.graph.output), folder)
        except subprocess.CalledProcessError as error:
            raise Fault(f"onnx-ir-run exited with {error.returncode}: {error.stderr[:500]}") from None


def main(description, make_model, check):
    """`check` takes a seed and whether to lower, and gives counts and a fault or None."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--lower", type=int, metavar="N", help="take only the first N through the lowerings")
    parser.add_argument("--save", type=Path, help="only write the first seed's model to this file")
    args = parser.parse_args()
    if args.save:
        return onnx.save(make_model(args.first)[0], args.save)

    total = Counter()
    end = args.first + (args.count if args.lower is None else args.lower)
    with multiprocessing.Pool(args.jobs) as pool:
        seeds = range(args.first, args.first + args.count)
        for tally, fault in pool.imap_unordered(partial(check_seed, check, end), seeds):
            total.update(tally, faults=bool(fault))
            if fault:
                print(fault, flush=True)
    print(", ".join(f"{count} {name}" for name, count in total.items()))
    # A generator whose models never run would prove nothing.
    return total["faults"] > 0 or total["judged"] < 0.9 * args.count


def check_seed(check, end, seed):
    return check(seed, seed < end)
