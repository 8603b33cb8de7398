"""Scores the built tools from outside, on whole corpora. See docs/development.md."""

from __future__ import annotations

import argparse
import gc
import math
import multiprocessing
import os
import re
import sys
import tempfile
import warnings
from collections import Counter
from collections.abc import Iterator
from functools import partial
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

# Read when NumPy loads. The cases run side by side, and each would start a pool of threads.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from cases import find_cases, is_to_be_refused, warm_up
from checks import CHECKS, PEER_CHECKS, REFUSAL_CHECKS, check_torch_mlir
from iree_backend import IreeImporter
from tools import PEERS, Fault, NotJudged, Peer, Project, Refusal
from xla_backend import TORCH_PIPELINES, TorchMlir, load_example

Verdict = tuple[str, str, Counter[str]]


def judge(check: Any, tool: Any, case: Path, pipe: Connection) -> None:
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        try:
            check(tool, case, Path(scratch), tally)
            pipe.send(("passed", "", tally))
        except NotJudged:
            pipe.send(("skipped", "", tally))
        except Refusal as error:
            pipe.send(("refused", str(error), tally))
        except Exception as error:
            pipe.send(("failed", str(error) if isinstance(error, Fault) else repr(error), tally))


def judge_all(check: Any, tool: Any, cases: list[Path], jobs: int) -> Iterator[tuple[Path, Verdict]]:
    """Gives each case a process of its own, since an engine or a peer may crash on it."""
    context = multiprocessing.get_context("fork")
    warm_up()
    gc.freeze()  # Or a collection in each process would copy every page that holds an object.
    pending = cases[::-1]
    running: dict[Connection, tuple[Path, BaseProcess]] = {}
    while pending or running:
        while pending and len(running) < jobs:
            reader, writer = context.Pipe(duplex=False)
            case = pending.pop()
            process: BaseProcess = context.Process(target=judge, args=(check, tool, case, writer))
            process.start()
            writer.close()
            running[reader] = case, process
        ready = wait(list(running))
        for reader in [reader for reader in running if reader in ready]:
            case, process = running.pop(reader)
            try:
                yield case, reader.recv()
            except EOFError:
                yield case, ("failed", "the judging process crashed", Counter())
            process.join()


def parse_arguments() -> argparse.Namespace:
    epilog = "\n".join(f"  {name:10}{check.__doc__}" for name, check in CHECKS.items())
    parser = argparse.ArgumentParser("scoreboard", epilog=epilog, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("check", choices=CHECKS)
    parser.add_argument(
        "corpora", nargs="+", help="node, legacy, a folder of test/corpus or $ONNX_IR_CORPUS, or a path"
    )
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="where the tools are (build/bin)")
    parser.add_argument("--peer", choices=[*PEERS, "iree", "torch-mlir"], help="score a peer instead")
    parser.add_argument("--only", default="", help="only the cases whose name matches this regex")
    parser.add_argument("--if-present", action="store_true", help="pass over a corpus that is not found")
    parser.add_argument("--each", action="store_true", help="print the figures of passing cases too")
    parser.add_argument("--min-passed", type=int, help="allow refusals, given this many passes")
    parser.add_argument("--min-determined", type=float, default=0, help="percentage of values, for `shapes`")
    parser.add_argument("--max-ops", type=int, help="ops left in all, for `pipeline`")
    parser.add_argument("--min-converted", type=int, default=0, help="conversions in all, for `opsets`")
    parser.add_argument("--max-ratio", type=float, default=math.inf, help="of arena to live bytes, for `memory`")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    allowed = {"iree": {"iree"}, "torch-mlir": set(TORCH_PIPELINES)}.get(args.peer, PEER_CHECKS)
    if args.peer and args.check not in allowed:
        parser.error(f"{args.peer} takes part only in {sorted(allowed)}")
    if not args.peer and not (args.bin / "onnx-ir-opt").exists():
        parser.error(f"no onnx-ir-opt in {args.bin}")
    return args


def find_tool(args: argparse.Namespace) -> Project | Peer | IreeImporter | TorchMlir:
    if args.peer == "torch-mlir":
        return TorchMlir()
    if args.peer == "iree":
        return IreeImporter()
    return Peer(args.peer) if args.peer else Project(args.bin.resolve())


def main() -> bool:
    warnings.simplefilter("ignore")
    args = parse_arguments()
    tool = find_tool(args)
    cases = [case for corpus in args.corpora for case in find_cases(corpus, required=not args.if_present)]
    if not cases:
        print(f"{args.check}: not run, for want of {', '.join(args.corpora)}")
        return True
    cases = [case for case in cases if re.search(args.only, case.name)]
    if args.check not in REFUSAL_CHECKS:
        cases = [case for case in cases if not is_to_be_refused(case)]
    if args.check == "stablehlo":
        load_example()
    check = partial(check_torch_mlir, args.check) if args.peer == "torch-mlir" else CHECKS[args.check]
    outcomes: Counter[str] = Counter()
    total: Counter[str] = Counter()
    for case, (outcome, reason, tally) in judge_all(check, tool, cases, args.jobs):
        outcomes[outcome] += 1
        total.update(tally)
        if outcome in ("failed", "refused") or args.each:
            details = f"{' '.join(reason.split())[:240]} {dict(tally) if args.each else ''}"
            print(f"{outcome} {case.name}: {details}", flush=True)

    determined = 100 * total["determined"] / max(total["values"], 1)
    num_ratios = total.pop("ratios", 0)
    ratio = math.exp(total.pop("log of ratios in millionths", 0) / 1e6 / max(num_ratios, 1))
    figures = [f"{count} {name}" for name, count in total.items()]
    figures += [f"the arena is {ratio:.3f} times the live bytes"] if num_ratios else []
    figures += [f"{determined:.1f}% determined"] if total["values"] else []
    summary = ", ".join(f"{outcomes[name]} {name}" for name in ("passed", "failed", "refused", "skipped"))
    print(f"{args.check}: {summary}; {', '.join(figures)}".rstrip("; "))

    needed = max(outcomes["passed"] + outcomes["refused"], 1) if args.min_passed is None else args.min_passed
    enough = outcomes["passed"] >= needed and not outcomes["failed"]
    small_enough = (args.max_ops is None or total["ops after"] <= args.max_ops) and ratio <= args.max_ratio
    return enough and small_enough and determined >= args.min_determined and total["converted"] >= args.min_converted


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
