"""The check of partitioned models: lowered and run whole, and exported in parts that ONNX Runtime runs in turn."""

from __future__ import annotations

import json
import random
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from cases import DataSet, all_nodes, engine_faults, numbered_files, read_data_sets, read_value, slack_of
from comparison import difference, open_session
from tools import Fault, NotJudged, Project, run

Feeds = dict[str, Any]


class Chain:
    """Runs the steps that --emit-parts has written."""

    def __init__(self, path: Path) -> None:
        self.plan = json.loads(path.read_text())
        self.sessions = [open_session(path.parent / step["file"]) for step in self.plan["steps"]]
        for step in self.plan["steps"]:
            for nested in step.get("parts", []):
                open_session(path.parent / nested["file"])

    def run(self, feeds: Feeds) -> list[Any]:
        values = dict(feeds)
        for step, session in zip(self.plan["steps"], self.sessions):
            given = [name for name in step["inputs"] if name in values or name not in self.plan["optional_inputs"]]
            values.update(zip(step["outputs"], session.run(step["outputs"], {name: values[name] for name in given})))
        return [values[name] for name in self.plan["outputs"]]


def choose_operators(report: Path, seed: str | int) -> list[str]:
    """Half of the operators that the report of a partition has on the host."""
    names = {entry["operator"].rpartition(".")[2] for entry in json.loads(report.read_text())["host"]}
    standard = sorted(name for name in names if onnx.defs.has(name) or onnx.defs.has(name, "ai.onnx.ml"))
    return random.Random(seed).sample(standard, (len(standard) + 1) // 2)


def check_parts_keep_to(target: list[str], folder: Path, plan: dict[str, Any]) -> None:
    """A part whose operators keep their forms in an export has no others than those and Q and DQ."""
    allowed = {*target, "Constant", "QuantizeLinear", "DequantizeLinear"}
    for step in plan["steps"]:
        nodes = all_nodes(onnx.load(folder / step["file"], load_external_data=False).graph.node)
        if step["group"] != "host" and (strays := {node.op_type for node in nodes} - allowed):
            raise Fault(f"{step['name']} holds {strays}")


def judge(tool: Project, source: Path, lowerings: list[str], data_sets: list[DataSet], slack: float) -> Chain:
    """`source` holds partitioned IR, and the other files go beside it."""
    lowered, plan = source.with_name("lowered.mlirbc"), source.with_name("parts.json")
    run(tool.opt, source, *lowerings, "--emit-bytecode", "-o", lowered)
    run(tool.opt, source, "--emit-parts", "-o", plan)
    chain = Chain(plan)
    for k, data in enumerate(data_sets):
        folder = source.with_name(f"outputs{k}")
        run(tool.runner, lowered, *(f"--input={path}" for path in data.input_files), f"--output-dir={folder}")
        results = {
            "lowered": [read_value(path)[1] for path in numbered_files(folder, "output")],
            "chained": chain.run(data.feeds),
        }
        for way, outputs in results.items():
            if fault := difference(outputs, data.expected, slack):
                raise Fault(f"{source.parent.name}, {way}: {fault}")
    return chain


def check_partition(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """For TOSA, convolutions and a random target, the lowered model and the chain of its parts give the outputs."""
    model, report = case / "model.onnx", scratch / "report.json"
    data_sets = read_data_sets(case, onnx.load(model))
    if not data_sets or next(engine_faults(onnx.load(model), data_sets, slack_of(case))):
        raise NotJudged  # ONNX Runtime misses the outputs of the model itself.
    run(tool.opt, model, "--onnx-pipeline", f"--onnx-partition=target=Constant report={report}", "--summary")
    convolutions = ["Conv", "ConvInteger", "ConvTranspose", "QLinearConv"]
    targets = {"tosa": ["tosa"], "convolution": convolutions, "random": choose_operators(report, case.name)}
    # Only TOSA needs static sizes.
    feeds = data_sets[0].feeds.items()
    sizes = [f"--input-shape={name}={list(feed.shape)}" for name, feed in feeds if isinstance(feed, np.ndarray)]

    for kind, target in targets.items():
        is_tosa, source = kind == "tosa", scratch / kind / "partitioned.mlirbc"
        source.parent.mkdir()
        passes = "--onnx-pipeline", f"--onnx-partition=target={','.join(target or ['Constant'])} report={report}"
        run(tool.opt, model, *(sizes if is_tosa else []), *passes, "--emit-bytecode", "-o", source)
        lowerings = ["--onnx-to-tosa", "--onnx-to-linalg"] if is_tosa else ["--onnx-to-linalg"]
        chain = judge(tool, source, lowerings, data_sets[:1] if is_tosa else data_sets, slack_of(case))

        outcome = json.loads(report.read_text())
        tally[f"{kind} parts"] = len(outcome["parts"])
        if kind == "convolution":
            check_parts_keep_to(target, source.parent, chain.plan)
        if is_tosa:
            tally["ops in TOSA"] = sum(part["ops"] for part in outcome["parts"])
            tally["ops beside TOSA"] = len(outcome["host"])
            tally["with TOSA parts"] = bool(outcome["parts"])
