"""Times published models as native code, beside ONNX Runtime and our linalg in IREE, on one thread and on all.

Each model is compiled with its dynamic sizes, and its outputs are checked. A time is the least of several runs on the
clock, so the machine should be idle. Set $ONNX_IR_IREE_CACHE to a folder, and IREE compiles nothing twice.
"""

from __future__ import annotations

import argparse
import os
import re
import statistics
import sys
import tempfile
import timeit
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import onnx

# This one puts the scoreboard on the path.
from iree_speed import CACHED_TOKENS, RUNS, Module, compile_ours, make_decoding_step, time_module
from speed import add_models_argument, measure_command

# isort: split
from cases import DataSet, numbered_files, read_data_sets, read_value
from comparison import difference, open_default_session, open_session
from tools import run

# Our speed as a share of ONNX Runtime's, on one thread: as a geometric mean, and on each.
MEAN_GOAL, EACH_GOAL = 0.5, 0.25
MOST_SECONDS, MOST_MEGABYTES = 30, 2048
CASES = ["resnet50", "minilm", "whisper", "smollm"]


@dataclass
class Workload:
    model: Path
    rows: dict[str, DataSet]


def extract_encoder(case: Path, data: DataSet, scratch: Path) -> tuple[Path, DataSet]:
    """The encoder ends with the last norm that does not depend on the decoder's tokens."""
    model = onnx.shape_inference.infer_shapes(onnx.load(case / "model.onnx"))
    features, tokens = data.feeds
    of_decoder, last_norm = {tokens}, ""
    for node in model.graph.node:
        if of_decoder.intersection(node.input):
            of_decoder.update(node.output)
        elif node.op_type == "LayerNormalization":
            last_norm = node.output[0]
    encoder, feeds = scratch / "encoder.onnx", {features: data.feeds[features]}
    onnx.save(onnx.utils.Extractor(model).extract_model([features], [last_norm]), encoder)
    return encoder, DataSet([], feeds, open_session(encoder).run(None, feeds))


def make_workload(case: Path, scratch: Path) -> Workload:
    model = case / "model.onnx"
    first, second = read_data_sets(case, onnx.load(model))
    if case.name == "resnet50":
        return Workload(model, {"ResNet-50, one image": first})
    if case.name == "minilm":
        batch, length = second.feeds["input_ids"].shape
        return Workload(model, {f"MiniLM, {batch} texts of {length} tokens": second})
    if case.name == "whisper":
        encoder, data = extract_encoder(case, first, scratch)
        return Workload(encoder, {"Whisper-tiny's encoder, 30 s of sound": data})
    prefill = f"SmolLM2, a prefill of {second.feeds['input_ids'].size} tokens"
    step = f"SmolLM2, a step after {CACHED_TOKENS:,} tokens"
    return Workload(model, {prefill: second, step: make_decoding_step(model, first.feeds)})


def time_ours(runner: Path, model: Path, data: DataSet, threads: int, scratch: Path) -> float:
    flags = ["--benchmark", f"--threads={threads}", f"--output-dir={scratch}"]
    for k, (name, value) in enumerate(data.feeds.items()):
        onnx.save_tensor(onnx.numpy_helper.from_array(value, name), scratch / f"input_{k}.pb")
        flags.append(f"--input={scratch}/input_{k}.pb")
    (latency,) = re.findall(r"^latency: (\S+) ms", run(runner, model, *flags), re.MULTILINE)
    outputs = [read_value(path)[1] for path in numbered_files(scratch, "output")]
    if fault := difference(outputs, data.expected, slack=1):
        raise SystemExit(f"{model} on {threads} threads: {fault}")
    return float(latency) / 1e3


def time_runtime(model: Path, data: DataSet, threads: int) -> float:
    call = partial(open_default_session(model, threads=threads).run, None, data.feeds)
    return min(timeit.repeat(call, repeat=4 * RUNS, number=1))


def measure(args: argparse.Namespace, work: Workload, scratch: Path) -> Iterator[tuple[str, int, float]]:
    """Gives the rows of the table, each with its threads and our share of ONNX Runtime's speed."""
    module: Module | None = None if args.no_iree else compile_ours(args, work.model, scratch)
    for name, data in work.rows.items():
        for threads in sorted({1, len(os.sched_getaffinity(0))}):
            ours = time_ours(args.bin / "onnx-ir-run", work.model, data, threads, scratch)
            runtime = time_runtime(work.model, data, threads)
            iree = time_module(module, [data], 1, scratch, threads) if module else ""
            cells = f"{ours * 1e3:.1f} ms | {runtime * 1e3:.1f} ms | {iree} | {runtime / ours:.2f}"
            yield f"| {name} | {threads} | {cells} |", threads, runtime / ours


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="where the tools are (build/bin)")
    parser.add_argument("--only", choices=CASES, nargs="+", default=CASES)
    parser.add_argument("--no-iree", action="store_true", help="leave out IREE, whose compiler takes most of the time")
    parser.add_argument("--weights-file", action="store_true", help="pass IREE its weights as arguments")
    add_models_argument(parser)
    args = parser.parse_args()
    if missing := [name for name in args.only if not (args.models / name / "model.onnx").exists()]:
        print(f"{args.models} lacks {', '.join(missing)}; `tools/dev published` makes them")
        return True

    print(
        "| Model | Threads | Ours | ONNX Runtime | Our linalg in IREE | ONNX Runtime / ours |",
        "|---" * 6 + "|",
        sep="\n",
    )
    shares: dict[int, list[float]] = {}
    costs = {}
    for name in args.only:
        with tempfile.TemporaryDirectory() as folder:
            scratch = Path(folder)
            work = make_workload(args.models / name, scratch)
            costs[name] = measure_command(args.bin / "onnx-ir-compile", work.model, "-o", scratch / "model.o")
            for row, threads, share in measure(args, work, scratch):
                print(row, flush=True)
                shares.setdefault(threads, []).append(share)
    for threads, each in shares.items():
        print(f"| Geometric mean | {threads} | | | | {statistics.geometric_mean(each):.2f} |")
    print(f"The goal on one thread is a mean of {MEAN_GOAL}, and {EACH_GOAL} for each.")
    for name, cost in costs.items():
        print(f"onnx-ir-compile, {name}: {cost} (goal: under {MOST_SECONDS} s and {MOST_MEGABYTES} MB)")
    compiles_in_time = all(cost.seconds < MOST_SECONDS and cost.megabytes < MOST_MEGABYTES for cost in costs.values())
    return compiles_in_time and statistics.geometric_mean(shares[1]) >= MEAN_GOAL and min(shares[1]) >= EACH_GOAL


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
