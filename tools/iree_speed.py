"""Times models on one thread: our linalg in IREE, the IR of IREE's own importer, and ONNX Runtime.

A model's time is the CPU time of all its data sets. A language model gets a second row, for one decoding step with a
long cache. The means are geometric, over the models that both sides get right. Set $ONNX_IR_IREE_CACHE to a folder,
and nothing is compiled twice.
"""

from __future__ import annotations

import argparse
import os
import re
import statistics
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import onnx

sys.path.insert(0, str(Path(__file__).parents[1] / "test/scoreboard"))
# Read when the scoreboard loads.
os.environ.setdefault("ONNX_IR_TOOL_SECONDS", "1200")

from cases import DataSet, find_cases, read_data_sets, slack_of
from checks import IREE_OPSET
from comparison import difference, open_default_session, open_session
from iree_backend import IreeImporter, compile_ir, read_weights, run_module
from serving import distance
from tools import Fault, run

CACHED_TOKENS = 1024
# The least time of these runs counts. A first one also pages in the weights.
RUNS = 5

# A compiled module, and the arguments that follow the model's inputs.
Module = tuple[Path, list[np.ndarray]]


@dataclass
class Timing:
    seconds: float = np.nan
    fault: str | None = None

    def __str__(self) -> str:
        figure = "" if np.isnan(self.seconds) else f"{self.seconds * 1e3:.1f} ms"
        return f"{figure} ({self.fault})".strip() if self.fault else figure


def make_decoding_step(model: Path, feeds: dict[str, np.ndarray]) -> DataSet:
    """One new token, and a cache of noise."""
    random, step = np.random.default_rng(0), {}
    for name, value in feeds.items():
        if name.startswith("past_key_values"):
            step[name] = random.normal(size=(1, value.shape[1], CACHED_TOKENS, value.shape[3])).astype(value.dtype)
        elif name == "attention_mask":
            step[name] = np.ones((1, CACHED_TOKENS + 1), value.dtype)
        elif name == "position_ids":
            step[name] = np.full((1, 1), CACHED_TOKENS, value.dtype)
        else:
            step[name] = value[:1, :1]
    return DataSet([], step, open_session(model).run(None, step))


def compile_ours(args: argparse.Namespace, model: Path, scratch: Path) -> Module:
    lowered, weights_file = scratch / "lowered.mlir", scratch / "weights.safetensors"
    lowering = f"--onnx-to-linalg=weights-file={weights_file}" if args.weights_file else "--onnx-to-linalg"
    run(args.bin / "onnx-ir-opt", model, "--freeze-defaults", "--onnx-pipeline", lowering, "-o", lowered)
    return compile_ir(lowered), read_weights(lowered, weights_file) if args.weights_file else []


def compile_peer(model: Path, scratch: Path) -> Module:
    """As on the scoreboard, an old model gets a second try, at a newer opset."""
    try:
        return compile_ir(IreeImporter().convert(model, [], scratch)), []
    except Fault:
        if any(entry.domain == "" and entry.version >= IREE_OPSET for entry in onnx.load(model).opset_import):
            raise
        return compile_ir(IreeImporter().convert(model, [f"--opset-version={IREE_OPSET}"], scratch)), []


def time_module(module: Module, data_sets: list[DataSet], slack: float, scratch: Path, threads: int = 1) -> Timing:
    file, weights = module
    runs = [[*data.feeds.values(), *weights] for data in data_sets]
    try:
        outputs, seconds = run_module(file, runs, scratch, slow_runs=RUNS - 1, threads=threads)
    except Fault as error:
        return Timing(fault=summarize("does not run", error))
    expected = [data.expected for data in data_sets]
    if fault := difference(outputs, expected, slack):
        fault += f" by {distance(outputs, expected):.2%}"
    return Timing(seconds, fault)


def time_iree(build: Callable[[Path], Module], rows: dict[str, list[DataSet]], slack: float) -> list[Timing]:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            module = build(Path(scratch))
        except Fault as fault:
            return [Timing(fault=summarize("does not compile", fault))] * len(rows)
        return [time_module(module, data_sets, slack, Path(scratch)) for data_sets in rows.values()]


def time_runtime(model: Path, rows: dict[str, list[DataSet]]) -> list[Timing]:
    try:
        session = open_default_session(model)
    except Exception:
        # Its optimiser breaks some models in float16.
        session = open_session(model)

    def least(data: DataSet) -> float:
        timer = timeit.Timer(partial(session.run, None, data.feeds), timer=time.process_time)
        return min(timer.repeat(RUNS, number=1))

    return [Timing(sum(map(least, data_sets))) for data_sets in rows.values()]


def summarize(outcome: str, fault: Fault) -> str:
    return f"{outcome}: {' '.join(str(fault).replace('|', ' ').split())[:120]}"


def ratio(first: Timing, second: Timing) -> float:
    return np.nan if first.fault or second.fault else first.seconds / second.seconds


def measure(args: argparse.Namespace, case: Path) -> Iterator[tuple[str, Timing, Timing, Timing]]:
    model, slack = case / "model.onnx", slack_of(case)
    data_sets = read_data_sets(case, onnx.load(model))
    rows = {case.name: data_sets}
    if any(name.startswith("past_key_values") for name in data_sets[0].feeds):
        rows[f"{case.name}, {CACHED_TOKENS:,} cached tokens"] = [make_decoding_step(model, data_sets[0].feeds)]
    ours, peer = [Timing()] * len(rows), [Timing()] * len(rows)
    if args.side != "importer":
        ours = time_iree(partial(compile_ours, args, model), rows, slack)
    if args.side != "ours":
        peer = time_iree(partial(compile_peer, model), rows, slack)
    return zip(rows, ours, peer, time_runtime(model, rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="a corpus of the scoreboard, or a folder of cases")
    parser.add_argument("--only", default="", help="only the cases whose name matches this regex")
    parser.add_argument("--side", choices=["ours", "importer"], help="compile only this one")
    parser.add_argument("--weights-file", action="store_true", help="pass our weights as arguments")
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="where the tools are (build/bin)")
    args = parser.parse_args()

    print("| Model | Ours | IREE's importer | ONNX Runtime | Importer / ours | Ours / ONNX Runtime |")
    print("|---|---|---|---|---|---|")
    columns: tuple[list[float], list[float]] = [], []
    for case in find_cases(args.corpus, required=True):
        if not re.search(args.only, case.name):
            continue
        for name, ours, peer, runtime in measure(args, case):
            ratios = ratio(peer, ours), ratio(ours, runtime)
            cells = " | ".join("" if np.isnan(each) else f"{each:.2f}" for each in ratios)
            print(f"| {name} | {ours} | {peer} | {runtime} | {cells} |", flush=True)
            for column, each in zip(columns, ratios):
                if name == case.name and not np.isnan(each):
                    column.append(each)
    means = " | ".join(f"{statistics.geometric_mean(column):.2f}" if column else "" for column in columns)
    print(f"| Geometric mean | | | | {means} |")


if __name__ == "__main__":
    main()
