"""Runs lowered IR on seeded noise, with 7 for each dynamic size, and compares with the model in ONNX Runtime."""

import sys
from pathlib import Path

import numpy as np
import onnxruntime

sys.path.insert(0, str(Path(__file__).parents[2] / "utils"))
from lowered import run_lowered

model, lowered = map(Path, sys.argv[1:])
session, random = onnxruntime.InferenceSession(model), np.random.default_rng(0)
feeds = {
    port.name: random.standard_normal([size if isinstance(size, int) else 7 for size in port.shape], np.float32)
    for port in session.get_inputs()
}
expected = session.run(None, feeds)
actual = run_lowered(["onnx-ir-run", "--plain-loops", str(lowered)], feeds, len(expected), lowered.parent)
for got, wanted in zip(actual, expected, strict=True):
    np.testing.assert_allclose(got, wanted, rtol=1e-4, atol=1e-5)
