# RUN: %python %s --count 200 --lower %if jit %{ 20 %} %else %{ 0 %}
"""Checks random models against ONNX Runtime.

After inference, and after the pipeline, the outputs are the same and every inner type is true. A second run of the
pipeline changes nothing. The lowerings give the same outputs too, though TOSA may refuse. A run may fail
only at a check of what a rewrite has assumed, and the types are judged on the runs that keep the recorded premises.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import onnx
import onnxruntime as ort

sys.path.insert(0, str(Path(__file__).parent / "Inputs"))
sys.path.insert(0, str(Path(__file__).parents[1] / "scoreboard"))
sys.path.insert(0, str(Path(__file__).parents[1] / "utils"))
import steps  # noqa: F401
from generator import make_model
from harness import Fault, Refusal, main, run_lowering, run_tool

from cases import DataSet
from comparison import difference, fails_a_size_check, open_session
from dims import WrongShape, declared_types, evaluate, input_sizes, is_determined
from subgraphs import wrong_in_subgraphs

ort.set_default_logger_severity(4)


def successful_runs(model, all_feeds):
    try:
        session = open_session(model.SerializeToString())
    except Exception:
        return
    for feeds in all_feeds:
        try:
            yield DataSet([], feeds, session.run(None, feeds))
        except Exception:
            continue


def read_premises(ir):
    """Each as the two sides of `<=`, in Python's syntax."""
    found = re.search(r"onnx_ir.premises = #onnx_ir.relations<([^>]*)>", ir.decode())
    text = found[1].replace("floordiv", "//").replace(" mod ", " % ") if found else ""
    premises, start, depth = [], 0, 0
    for end, character in enumerate(text + "," if text else ""):
        depth += (character == "(") - (character == ")")
        if character == "," and depth == 0:
            premises.append([side.strip() for side in text[start:end].split(" le ")])
            start = end + 1
    return premises


def breaks_a_premise(premises, sizes):
    values = [[evaluate(side, sizes) for side in premise] for premise in premises]
    return any(None not in sides and sides[0] > sides[1] for sides in values)


def check_result(result, premises, runs, tally):
    """Gives the runs that pass the model's checks, and keep its premises."""
    types = declared_types(result.graph)
    outputs = [value.name for value in result.graph.output]
    inner = [name for node in result.graph.node for name in node.output if name and name not in outputs]
    probe = onnx.ModelProto()
    probe.CopyFrom(result)
    probe.graph.output.extend(onnx.ValueInfoProto(name=name) for name in inner)
    session = open_session(probe.SerializeToString())
    passing = []
    for data in runs:
        sizes, fresh = input_sizes(result, data.feeds), {}
        try:
            values = session.run(None, data.feeds)
        except Exception as error:
            if not fails_a_size_check(error):
                raise
            tally["failed checks"] += 1
            continue
        if fault := difference(values[: len(outputs)], data.expected, slack=1):
            raise Fault(f"{fault}, at {sizes}")
        if breaks_a_premise(premises, sizes):
            tally["broken premises"] += 1
            continue
        passing.append(data)
        for name, value in zip(outputs + inner, values, strict=True):
            try:
                tally["determined"] += name in types and is_determined(types[name], np.asarray(value), sizes, fresh)
                tally["values"] += 1
            except WrongShape as error:
                raise Fault(f"'{name}': {error}, at {sizes}") from None
    for data in passing[-1:]:
        sizes = input_sizes(result, data.feeds)
        for name, error in wrong_in_subgraphs(result, data, sizes).items():
            raise Fault(f"'{name}' in a subgraph: {error}, at {sizes}")
    return passing


def check_lowering(model, lowering, data, tally):
    try:
        outputs = run_lowering(model, lowering, data.feeds)
    except Refusal:
        if lowering == "linalg":
            raise
        return
    if fault := difference(outputs, data.expected, slack=1):
        raise Fault(f"{fault}, at {input_sizes(model, data.feeds)}")
    tally[lowering] += 1


def check(seed, lowers):
    model, feeds = make_model(seed)
    runs = list(successful_runs(model, feeds))
    tally = Counter(graphs=1, judged=bool(runs), runs=len(runs))
    if not runs:
        return tally, None
    for flag in ("--onnx-infer-shapes", "--onnx-pipeline"):
        try:
            ir, result = run_tool(model, flag), onnx.load_from_string(run_tool(model, flag, "--emit-onnx"))
            passing = check_result(result, read_premises(ir), runs, tally)
            if flag == "--onnx-pipeline" and ir != run_tool(model, flag, flag):
                raise Fault("a second run changes the result")
        except Exception as error:
            return tally, f"seed {seed}, {flag}: {error}"
    runs = passing
    # The first run has no size below 2, and the last often has.
    for lowering, data in [("linalg", runs[0]), ("linalg", runs[-1]), ("tosa", runs[0])] if lowers and runs else []:
        try:
            check_lowering(model, lowering, data, tally)
        except Fault as error:
            return tally, f"seed {seed}, {lowering}: {error}"
    return tally, None


if __name__ == "__main__":
    sys.exit(main(__doc__, make_model, check))
