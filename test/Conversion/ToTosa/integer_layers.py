# REQUIRES: jit
# RUN: env PYTHONPATH=%S/../../utils:%S/../../scoreboard %python %s %S/Inputs/float-layers.onnxtxt %t

"""ONNX Runtime quantises each model in two ways. Without floats, the result must be within a step of its own."""

import sys
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper

from comparison import open_session
from lowered import Lowered
from onnx_text import PART_MARKER, to_binary
from quantized_models import count_steps_apart, quantize

HEADER = '<ir_version: 10, opset_import: ["": 20]>'
RECIPES = sys.argv[3:] or ["qdq+per_channel", "qop+uint8"]


def make_model(text, name):
    """Gives the model with its weights, and its inputs."""
    model = onnx.ModelProto.FromString(to_binary(HEADER + text, name))
    generator = np.random.default_rng(0)
    feeds = {}
    for value in list(model.graph.input):
        noise = generator.standard_normal([dim.dim_value for dim in value.type.tensor_type.shape.dim], np.float32)
        if value.name[0] in "vw":
            weights = np.exp(noise) if value.name[0] == "v" else noise
            model.graph.initializer.append(numpy_helper.from_array(weights, value.name))
            model.graph.input.remove(value)
        else:
            feeds[value.name] = noise
    return model, feeds


def agrees(model, feeds, recipe, folder):
    folder.mkdir(parents=True, exist_ok=True)
    onnx.save(model, folder / "float.onnx")
    quantize(folder / "float.onnx", recipe, [feeds], folder / "model.onnx")
    expected = open_session(folder / "model.onnx").run(None, feeds)
    lowered = Lowered(onnx.load(folder / "model.onnx"), folder, "tosa=integer-only")
    (apart,) = count_steps_apart(lowered.path, lowered.run, feeds, expected)
    print(f"{folder.name}: {np.count_nonzero(apart)} of {apart.size} differ, by at most {apart.max()}")
    # Only what lies near a half may differ, which in a mean of four is each fourth element.
    return apart.max() <= 1 and apart.mean() <= 0.25


_, *pieces = PART_MARKER.split(Path(sys.argv[1]).read_text())
verdicts = [
    agrees(*make_model(text, name), recipe, Path(sys.argv[2]) / f"{name}-{recipe}")
    for name, text in zip(pieces[::2], pieces[1::2])
    for recipe in RECIPES
]
sys.exit(not all(verdicts))
