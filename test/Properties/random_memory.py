# RUN: %python %s --count 60
"""Judges the memory plans of random models with the scoreboard's checker, which must also catch a spoilt plan."""

import json
import sys
from collections import Counter
from pathlib import Path

import onnx

sys.path.insert(0, str(Path(__file__).parent / "Inputs"))
sys.path.insert(0, str(Path(__file__).parents[1] / "scoreboard"))
sys.path.insert(0, str(Path(__file__).parents[1] / "utils"))
import steps  # noqa: F401
from generator import make_model
from harness import main, run_tool
from random_graphs import breaks_a_premise, read_premises, successful_runs

from dims import input_sizes
from memory import Runtime, judge_sizes
from tools import Fault


def is_caught(model, plan, sizes, measured):
    """Whether the checker objects when every value lies at offset 0."""
    spoilt = plan | {"values": [entry | {"offset": 0} if "offset" in entry else entry for entry in plan["values"]]}
    try:
        judge_sizes(model, spoilt, sizes, measured)
    except Fault:
        return True
    return False


def check(seed, _lowers):
    original, feeds = make_model(seed)
    tally = Counter(graphs=1)
    if not list(successful_runs(original, feeds)):
        return tally, None
    model = onnx.load_from_string(run_tool(original, "--onnx-infer-shapes", "--emit-onnx"))
    premises = read_premises(run_tool(model, "--onnx-infer-shapes"))
    plan = json.loads(run_tool(model, "--memory-plan=json", "--arena-alignment=4"))
    for data in successful_runs(model, feeds):
        sizes = input_sizes(model, data.feeds)
        measured = Runtime(model, data).try_feeds(sizes)
        if breaks_a_premise(premises, sizes) or not measured:
            continue
        try:
            _, live = judge_sizes(model, plan, sizes, measured)
        except Fault as error:
            return tally, f"seed {seed}, at {sizes}: {error}"
        if live > max(measured.lengths.values()) and not is_caught(model, plan, sizes, measured):
            return tally, f"seed {seed}, at {sizes}: the checker accepts a spoilt plan"
        tally["runs"] += 1
    tally["judged"] = bool(tally["runs"])
    return tally, None


if __name__ == "__main__":
    sys.exit(main(__doc__, make_model, check))
