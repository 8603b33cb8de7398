"""Times the tools beside their peers on the same files, in one run. See docs/results.md.

The tools are timed as whole processes. A peer is timed inside its process, after its imports, and its
memory is what it adds to them, so Python's start-up does not count against it.
"""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

INFER = ["--onnx-infer-shapes", "--weights=reference", "--emit-bytecode"]
# Per job: the flags of onnx-ir-opt, and the peers that do the same work.
JOBS = {
    "types": (INFER, ["onnx", "iree-import-onnx"]),
    "symbolic": (INFER, ["ort-symbolic", "onnx-shape-inference"]),
    "simplify": (["--onnx-pipeline", "--emit-onnx"], ["onnxslim", "onnxscript", "onnxsim"]),
    "embed": (["--onnx-pipeline", "--emit-bytecode"], ["copy"]),
}
SLOW_SECONDS = 3


@dataclass(order=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.megabytes:.0f} MB"


def measure_command(*command: str | Path) -> Cost:
    """GNU time reads the peak memory, since a child of Python inherits Python's own peak."""
    start = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", *command], capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode:
        raise SystemExit(f"{Path(command[0]).name} failed: {done.stderr.strip()[-300:]}")
    return Cost(seconds, int(done.stderr.split()[-1]) / 1024)


def add_models_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--models",
        type=Path,
        default=Path(os.environ.get("ONNX_IR_REAL", ".cache/real")),
        help="where `tools/dev published` has put its models ($ONNX_IR_REAL, or else .cache/real)",
    )


def peak_megabytes() -> float:
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def load_peer(name: str, job: str, model: str, output: str) -> Callable[[], object]:
    """Imports a peer, and returns the work to time."""
    if name == "iree-import-onnx":
        from iree.compiler.tools.import_onnx import __main__ as importer

        return lambda: importer.main(importer.parse_arguments([model, "-o", output]))

    sys.path.insert(0, str(Path(__file__).parents[1] / "test/scoreboard"))
    import onnx

    from tools import PEERS

    rewrite = PEERS[name]()

    def work() -> onnx.ModelProto:
        result = rewrite(onnx.load(model))
        if job == "simplify":
            onnx.save(result, output)
        return result

    return work


def act_as_peer(name: str, job: str, model: str, output: str) -> None:
    work = load_peer(name, job, model, output)
    before, start = peak_megabytes(), time.perf_counter()
    # Freeing the result does not count against the peer.
    _result = work()
    print(json.dumps([time.perf_counter() - start, peak_megabytes() - before]))


def measure_peer(name: str, job: str, model: Path, output: Path) -> Cost | None:
    """Returns None where the peer is not installed or fails on the model."""
    if name == "copy":
        return measure_command("dd", f"if={model}", f"of={output}", "bs=1M", "status=none")
    command = [sys.executable, __file__, "--as-peer", name, job, str(model), str(output)]
    done = subprocess.run(command, capture_output=True, text=True, cwd=output.parent)
    return None if done.returncode else Cost(*json.loads(done.stdout.splitlines()[-1]))


def compare(job: str, model: Path, opt: Path | None, runs: int, output: Path, always: str = "") -> dict[str, Cost]:
    """Keeps each contestant's fastest run, taken in turn. A slow peer but `always` runs only once."""
    flags, peers = JOBS[job]
    best: dict[str, Cost] = {}

    def is_outrun(name: str) -> bool:
        fastest = min(best[peer].seconds for peer in peers if peer in best)
        return name != always and best[name].seconds > max(SLOW_SECONDS, 2 * fastest)

    for round_ in range(runs):
        for name in ["onnx-ir"] * bool(opt) + peers:
            if round_ and (name not in best or (name in peers and is_outrun(name))):
                continue
            output.unlink(missing_ok=True)
            if opt and name == "onnx-ir":
                cost: Cost | None = measure_command(opt, model, *flags, "-o", output)
            else:
                cost = measure_peer(name, job, model, output)
            if cost:
                best[name] = min(cost, best.get(name, cost))
    return best


def print_costs(job: str, model: Path, costs: dict[str, Cost]) -> None:
    for name in ["onnx-ir"] * ("onnx-ir" in costs) + JOBS[job][1]:
        cost = costs.get(name)
        figure = f"{cost.seconds:9.3f} s {cost.megabytes:7.0f} MB" if cost else "  missing or failed"
        print(f"{model.parent.name}/{model.name:16} {name:22}{figure}", flush=True)


def main() -> bool:
    parser = argparse.ArgumentParser("speed.py", description=__doc__)
    parser.add_argument("job", choices=JOBS)
    parser.add_argument("models", nargs="+", type=Path)
    parser.add_argument("--bin", type=Path, default=Path("build/bin"))
    parser.add_argument("--peers-only", action="store_true")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--min-ratio", type=float, default=0, help="over the fastest peer, on every model")
    parser.add_argument("--max-megabytes", type=float, default=float("inf"))
    args = parser.parse_args()
    opt = None if args.peers_only else args.bin / "onnx-ir-opt"
    ratios, peaks = [], []
    with tempfile.TemporaryDirectory() as scratch:
        for model in args.models:
            costs = compare(args.job, model.absolute(), opt, args.runs, Path(scratch) / "output")
            print_costs(args.job, model, costs)
            if ours := costs.pop("onnx-ir", None):
                ratios.append(min(costs.values()).seconds / ours.seconds if costs else 0)
                peaks.append(ours.megabytes)
    if ratios:
        print(
            f"{args.job}: {', '.join(f'{r:.2f}x' for r in ratios)} the fastest peer's speed; peak {max(peaks):.0f} MB"
        )
    return all(ratio >= args.min_ratio for ratio in ratios) and all(peak <= args.max_megabytes for peak in peaks)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--as-peer"]:
        act_as_peer(*sys.argv[2:])
    else:
        sys.exit(0 if main() else 1)
