# RUN: %python %s --count 12 %if !jit %{ --lower 0 %}
"""Checks random chains of wide, extreme and quantised layers against ONNX Runtime.

They go through the export, which is judged with ONNX Runtime's optimiser off and on, and through every lowering. Each
layer is judged on the input that it really got, so that rounding errors do not add up.
"""

import sys
from collections import Counter
from pathlib import Path

import numpy as np
import onnx
import onnxruntime as ort
from onnx import numpy_helper
from onnx.reference import ReferenceEvaluator

sys.path.insert(0, str(Path(__file__).parent / "Inputs"))
sys.path.insert(0, str(Path(__file__).parents[1] / "scoreboard"))
sys.path.insert(0, str(Path(__file__).parents[1] / "utils"))
from harness import LOWERINGS, Fault, main, run_lowering, run_tool
from layers import make_chain

from comparison import difference


def run_in_ort(model, x, optimizes):
    options = ort.SessionOptions()
    options.intra_op_num_threads = 1
    if not optimizes:
        options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    return ort.InferenceSession(model.SerializeToString(), options).run(None, {model.graph.input[0].name: x})


def run_in_doubles(model, x):
    wide = onnx.ModelProto()
    wide.CopyFrom(model)
    for tensor in wide.graph.initializer:
        if tensor.data_type == onnx.TensorProto.FLOAT:
            tensor.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(tensor).astype("d"), tensor.name))
    with np.errstate(all="ignore"):
        return ReferenceEvaluator(wide).run(None, {model.graph.input[0].name: x.astype("d")})[0]


def find_fault(layer, x, got, optimizes):
    (want,) = run_in_ort(layer.model, x, optimizes)
    if got.shape != want.shape:
        return f"shape {got.shape}, expected {want.shape}"
    if layer.step is not None:
        # A quantised result that is close to a half may round either way.
        wrong, error = np.count_nonzero(got != want), np.abs(got - want).max()
        is_right = wrong == 0 or (error < 1.5 * layer.step and wrong <= 2 + want.size // 100)
        return None if is_right else f"{wrong} of {want.size} elements differ, by up to {error}; a step is {layer.step}"
    if not difference(got, want, slack=1):
        return None
    # Where floats cannot do better, it is enough to be about as accurate as ONNX Runtime.
    truth = run_in_doubles(layer.model, x)
    ours, theirs = np.abs(got - truth).max(), np.abs(want - truth).max()
    return None if ours <= 4 * theirs else f"the error is {ours}, and ONNX Runtime's is {theirs}"


def run(model, x, way):
    if way in LOWERINGS:
        return run_lowering(model, way, {"x": x})
    return run_in_ort(onnx.load_from_string(run_tool(model, "--onnx-pipeline", "--emit-onnx")), x, way == "optimised")


def check(seed, lowers):
    model, x, layers = make_chain(seed)
    tally, faults = Counter(judged=1, layers=len(layers)), []
    is_quantized = any(layer.step for layer in layers)
    for way in ["export", "optimised", *(name for name in LOWERINGS if lowers and (is_quantized or name != "quant"))]:
        try:
            values = run(model, x, way)
            # The optimiser itself changes values, where it merges the roundings between two layers.
            originals = run_in_ort(model, x, optimizes=True) if way == "optimised" else None
            for index, (layer, source, got) in enumerate(zip(layers, [x, *values], values)):
                if originals and not difference(got, originals[index], slack=1):
                    continue
                if fault := find_fault(layer, source, got, optimizes=way == "optimised"):
                    ops = " ".join(node.op_type for node in layer.model.graph.node)
                    raise Fault(f"{layer.kind} ({ops}) of {source.shape}: {fault}")
            tally[way] += 1
        except Exception as error:
            faults.append(f"seed {seed}, {way}: {error}")
    return tally, "\n".join(faults)


if __name__ == "__main__":
    sys.exit(main(__doc__, make_chain, check))
