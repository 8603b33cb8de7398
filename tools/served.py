"""Times models in ONNX Runtime at its default settings, before and after the pipeline, on one thread."""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import onnx

sys.path.insert(0, str(Path(__file__).parents[1] / "test/scoreboard"))
from cases import find_cases, read_data_sets
from comparison import open_default_session


def measure(case: Path, export: Path, runs: int) -> tuple[float, float]:
    """Takes both models in turn. Each gets the sum, over the data sets, of its least CPU time."""
    sessions = [open_default_session(model) for model in (case / "model.onnx", export)]
    totals = [0.0, 0.0]
    for data in read_data_sets(case, onnx.load(case / "model.onnx", load_external_data=False)):
        times: list[list[float]] = [[], []]
        for _ in range(runs):
            for session, seconds in zip(sessions, times):
                start = time.process_time()
                session.run(None, data.feeds)
                seconds.append(time.process_time() - start)
        totals = [total + min(seconds) for total, seconds in zip(totals, times)]
    return totals[0], totals[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", help="as for the scoreboard")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--bin", type=Path, default=Path("build/bin"), help="where the tools are (build/bin)")
    args = parser.parse_args()
    for case in find_cases(args.corpus, required=True):
        with tempfile.TemporaryDirectory() as scratch:
            export = Path(scratch, "export.onnx")
            command = args.bin / "onnx-ir-opt", case / "model.onnx", "--onnx-pipeline", "--emit-onnx", "-o", export
            subprocess.run(command, check=True)
            try:
                before, after = measure(case, export, args.runs)
            except Exception as error:  # ONNX Runtime's errors share no narrower base.
                print(f"{case.name}: not timed: {str(error)[:100]}", flush=True)
                continue
        print(f"{case.name}: {before * 1e3:.1f} ms, exported {after * 1e3:.1f} ms: {after / before:.2f}", flush=True)


if __name__ == "__main__":
    main()
