# RUN: %python %s --count 60 --lower %if jit %{ 8 %} %else %{ 0 %}
"""Partitions random models for random targets, and checks them against ONNX Runtime.

The exported parts, run in turn, give the model's outputs. So does the whole export after more passes, and its inner
types are true. The lowerings give the same outputs too: linalg for all, and TOSA parts with a linalg host.
"""

import random
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import onnx
from random_graphs import check_result, read_premises, successful_runs

# isort: split
from generator import make_model
from harness import Fault, main, run_tool

from comparison import difference, fails_a_size_check
from lowered import run_lowered
from partition import Chain, choose_operators


def choose_passes(model, seed, report):
    """Every other model is partitioned as it was imported."""
    dice = random.Random(seed)
    before = ["--onnx-pipeline"] if seed % 2 else []
    run_tool(model, *before, f"--onnx-partition=target=Constant report={report}")
    operators = {*choose_operators(report, seed), *(choose_operators(report, -seed) if dice.random() < 0.5 else [])}
    limits = dice.choice(["", "", "min-ops=2", "max-weight-bytes=64"])
    return [*before, f"--onnx-partition=target={','.join(['Constant', *sorted(operators)])} {limits}"]


def check_chain(model, passes, runs, folder, tally):
    run_tool(model, *passes, "--emit-parts", "-o", folder / "parts.json")
    chain = Chain(folder / "parts.json")
    tally["parts"] += sum(step["group"] != "host" for step in chain.plan["steps"])
    tally["parts in subgraphs"] += sum(len(step.get("parts", [])) for step in chain.plan["steps"])
    for data in runs:
        try:
            outputs = chain.run(data.feeds)
        except Exception as error:
            if not fails_a_size_check(error):
                raise
            tally["failed checks"] += 1
            continue
        if fault := difference(outputs, data.expected, slack=1):
            raise Fault(f"chained: {fault}")


def check_lowered(model, passes, data, folder):
    run_tool(model, *passes, "-o", folder / "model.mlir")
    try:
        outputs = run_lowered(["onnx-ir-run", str(folder / "model.mlir")], data.feeds, len(data.expected), folder)
    except subprocess.CalledProcessError as error:
        raise Fault(f"{passes[-2:]}: onnx-ir-run exited with {error.returncode}: {error.stderr[:500]}") from None
    if fault := difference(outputs, data.expected, slack=1):
        raise Fault(f"{passes[-2:]}: {fault}")


def check_model(model, passes, runs, lowers, folder, tally):
    check_chain(model, passes, runs, folder, tally)
    for later in (["--onnx-infer-shapes", "--inline"], ["--onnx-pipeline"]):
        premises = read_premises(run_tool(model, *passes, *later, "--verify-each"))
        result = onnx.load_from_string(run_tool(model, *passes, *later, "--emit-onnx"))
        runs = check_result(result, premises, runs, tally)
    if not lowers or not runs:
        return
    # The first run has no size below 2, and the last often has.
    for data in (runs[0], runs[-1]):
        check_lowered(model, [*passes, "--onnx-pipeline", "--onnx-to-linalg"], data, folder)
    data = random.Random(str(passes)).choice(runs)
    sizes = [f"--input-shape={name}={list(feed.shape)}" for name, feed in data.feeds.items()]
    mixed = "--onnx-partition=target=tosa", "--onnx-to-tosa", "--onnx-to-linalg"
    check_lowered(model, [*sizes, "--onnx-pipeline", *mixed], data, folder)
    tally["lowered"] += 1


def check(seed, lowers):
    model, feeds = make_model(seed)
    runs = list(successful_runs(model, feeds))
    tally = Counter(graphs=1, judged=bool(runs))
    if not runs:
        return tally, None
    with tempfile.TemporaryDirectory() as name:
        passes = choose_passes(model, seed, Path(name) / "report.json")
        try:
            check_model(model, passes, runs, lowers, Path(name), tally)
        except Exception as error:
            return tally, f"seed {seed}, {passes}: {error}"
    return tally, None


if __name__ == "__main__":
    sys.exit(main(__doc__, make_model, check))
