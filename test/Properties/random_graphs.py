# RUN: %python %s --count 200
"""Checks random models against ONNX Runtime.

After inference, and after the pipeline, the outputs are the same and every inner type is true. A second run of the
pipeline changes nothing.
"""

import argparse
import multiprocessing
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import onnx
import onnxruntime as ort

sys.path.insert(0, str(Path(__file__).parent / "Inputs"))
sys.path.insert(0, str(Path(__file__).parents[1] / "scoreboard"))
import steps  # noqa: F401
from generator import make_model

from cases import DataSet
from comparison import difference, open_session
from dims import WrongShape, declared_types, input_sizes, is_determined
from subgraphs import wrong_in_subgraphs

ort.set_default_logger_severity(4)


class Fault(Exception):
    pass


def run_tool(model, *flags):
    done = subprocess.run(["onnx-ir-opt", *flags], input=model.SerializeToString(), capture_output=True, timeout=60)
    if done.returncode:
        raise Fault(f"exit code {done.returncode} for {flags}: {done.stderr.decode()[:500]}")
    return done.stdout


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


def check_result(result, runs, tally):
    types = declared_types(result.graph)
    outputs = [value.name for value in result.graph.output]
    inner = [name for node in result.graph.node for name in node.output if name and name not in outputs]
    probe = onnx.ModelProto()
    probe.CopyFrom(result)
    probe.graph.output.extend(onnx.ValueInfoProto(name=name) for name in inner)
    session = open_session(probe.SerializeToString())
    for data in runs:
        sizes, fresh = input_sizes(result, data.feeds), {}
        values = session.run(None, data.feeds)
        if fault := difference(values[: len(outputs)], data.expected, slack=1):
            raise Fault(f"{fault}, at {sizes}")
        for name, value in zip(outputs + inner, values, strict=True):
            try:
                tally["determined"] += name in types and is_determined(types[name], np.asarray(value), sizes, fresh)
                tally["values"] += 1
            except WrongShape as error:
                raise Fault(f"'{name}': {error}, at {sizes}") from None
    for name, error in wrong_in_subgraphs(result, runs[-1], sizes).items():
        raise Fault(f"'{name}' in a subgraph: {error}, at {sizes}")


def check(seed):
    model, feeds = make_model(seed)
    runs = list(successful_runs(model, feeds))
    tally = Counter(graphs=1, judged=bool(runs), runs=len(runs))
    if not runs:
        return tally, None
    for flag in ("--onnx-infer-shapes", "--onnx-pipeline"):
        try:
            check_result(onnx.load_from_string(run_tool(model, flag, "--emit-onnx")), runs, tally)
            if flag == "--onnx-pipeline" and run_tool(model, flag) != run_tool(model, flag, flag):
                raise Fault("a second run changes the result")
        except Exception as error:
            return tally, f"seed {seed}, {flag}: {error}"
    return tally, None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--save", type=Path, help="only write the first seed's model to this file")
    args = parser.parse_args()
    if args.save:
        return onnx.save(make_model(args.first)[0], args.save)

    total = Counter()
    with multiprocessing.Pool(args.jobs) as pool:
        for tally, fault in pool.imap_unordered(check, range(args.first, args.first + args.count), chunksize=10):
            total.update(tally, faults=bool(fault))
            if fault:
                print(fault, flush=True)
    print(", ".join(f"{count} {name}" for name, count in total.items()))
    # A generator whose models never run would prove nothing.
    return total["faults"] > 0 or total["judged"] < 0.9 * args.count


if __name__ == "__main__":
    sys.exit(main())
