"""Takes each text model of a file through the pipeline, and holds the export against it in ONNX Runtime.

Both run with the optimiser on and off. A part starts with `#--- name`, and may have these comments:

  # same: x=normal(2, 3), y=[1, 2]   inputs on which the export must give the original's outputs
  # fails: x=normal(2, 0)            inputs on which the original runs, and the export's size check must fail
  # opsets: 13 23                    further opsets to export at

For FileCheck, it prints the export's operators, and those that the optimiser leaves.
"""

from __future__ import annotations

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from onnx_text import PART_MARKER, to_binary

sys.path.insert(0, str(Path(__file__).parents[1] / "scoreboard"))
from comparison import difference, fails_a_size_check, open_default_session, open_session


def read_feeds(text: str, model: onnx.ModelProto) -> dict[str, Any]:
    generator = np.random.default_rng(0)
    names = {"np": np, "nan": np.nan, "inf": np.inf, "normal": lambda *shape: generator.standard_normal(shape)}
    types = {value.name: value.type.tensor_type.elem_type for value in model.graph.input}
    values = eval(f"dict({text})", names)
    return {name: np.asarray(each, onnx.helper.tensor_dtype_to_np_dtype(types[name])) for name, each in values.items()}


def find_fault(original: Path, export: Path, demand: str, feeds: dict[str, Any]) -> str | None:
    for opener in open_session, open_default_session:
        expected = opener(original).run(None, feeds)
        session = opener(export)
        try:
            outputs = session.run(None, feeds)
        except Exception as error:
            if demand == "fails" and fails_a_size_check(error):
                continue
            return str(error)
        if fault := "the run does not fail" if demand == "fails" else difference(outputs, expected, slack=1):
            return f"{fault}\ngot:\n{outputs}\nexpected:\n{expected}"
    return None


def describe(path: Path) -> str:
    def describe_node(node: onnx.NodeProto) -> str:
        return node.op_type + (f"<{','.join(each.name for each in node.attribute)}>" if node.attribute else "")

    return " ".join(map(describe_node, onnx.load(path, load_external_data=False).graph.node))


def judge(name: str, text: str, scratch: Path) -> bool:
    original, export, optimised = (scratch / f"{stem}.onnx" for stem in ("original", "export", "optimised"))
    original.write_bytes(to_binary(text, name))
    model, passed = onnx.load(original), True
    for opset in ["", *" ".join(re.findall(r"(?m)^# opsets: (.*)", text)).split()]:
        title, flags = (f"{name}@{opset}", [f"--opset={opset}"]) if opset else (name, [])
        subprocess.run(["onnx-ir-opt", original, "--onnx-pipeline", "--emit-onnx", *flags, "-o", export], check=True)
        open_default_session(export, optimised)
        left = " ".join(node.op_type for node in onnx.load(optimised, load_external_data=False).graph.node)
        print(f"{title}: {describe(export)} => {left}")
        for demand, inputs in re.findall(r"(?m)^# (same|fails): (.*)", text):
            if fault := find_fault(original, export, demand, read_feeds(inputs, model)):
                print(f"{title}, with {inputs}: {fault}", file=sys.stderr)
                passed = False
    return passed


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path)
    _, *pieces = PART_MARKER.split(parser.parse_args().file.read_text())
    with tempfile.TemporaryDirectory() as scratch:
        verdicts = [judge(name, text, Path(scratch)) for name, text in zip(pieces[::2], pieces[1::2])]
    return all(verdicts)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
