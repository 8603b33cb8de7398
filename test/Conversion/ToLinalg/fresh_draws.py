# REQUIRES: jit
# RUN: env PYTHONPATH=%S/../../utils:%S/../../scoreboard %python %s %t %corpus/faults/unseeded_draw

"""Draws differ from trip to trip, and those without a seed from run to run."""

import sys
from pathlib import Path

import numpy as np
import onnx.parser

from iree_backend import compile_ir, run_here
from lowered import Lowered

TEXT = """
<ir_version: 10, opset_import: ["": 22]>
g (float[n] x) => (float[n, 2] fresh, float[n, 2] seeded) {
  fresh, seeded = Scan<num_scan_inputs = 1, body = step (float item) => (float[2] a, float[2] b) {
    a = RandomUniform<shape = [2]>()
    b = RandomUniform<shape = [2], seed = 1.0>()
  }>(x)
}
"""

scratch, case = map(Path, sys.argv[1:])
x = np.zeros(3, np.float32)
lowered = Lowered(onnx.parser.parse_model(TEXT), scratch / "scan")
in_iree, _ = run_here(compile_ir(lowered.path), [[x], [x]])
for (fresh, seeded), (fresh_again, seeded_again) in [lowered.run({"x": x}) for _ in range(2)], in_iree:
    assert len(np.unique(fresh)) > 2 and len(np.unique(seeded)) == 6
    assert not np.array_equal(fresh, fresh_again) and np.array_equal(seeded, seeded_again)

sampler = Lowered(onnx.load(case / "model.onnx"), scratch / "sampler")
assert len({sampler.run({"logits": np.zeros((1, 1000), np.float32)})[0].item() for _ in range(4)}) > 1
