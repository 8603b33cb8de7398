# RUN: %python %s
"""Models that bend the standard, but run in ONNX Runtime, give the same values after the pipeline."""

import subprocess
import sys

import numpy as np
import onnxruntime
from onnx import load_from_string, parser

IMAGE = "(float[2, 2, 4, 5] x) => (float[?, ?, ?, ?] y)"
ROWS = "(float[n, 4] x) => (float[?, ?] y)"
COLUMN = "(float[1, 2] x) => (float[?] y)"
OLD = "has no such operator"
TF = 'coordinate_transformation_mode = "tf_half_pixel_for_nn"'

# The opsets, the graph's signature and nodes, and the warning.
CASES = [
    ('"": 8', IMAGE, "y = ImageScaler<scale = 0.5, bias = [1.0, 2.0]>(x)", OLD),
    ('"": 9', IMAGE, "y = ImageScaler<bias = [1.0, 2.0]>(x)", OLD),
    ('"": 7', IMAGE, "y = Scale<scale = 0.5>(x)", OLD),
    ('"": 8', IMAGE, "y = Affine<alpha = 0.5, beta = 2.0>(x)", OLD),
    ('"": 8', IMAGE, "y = Affine(x)", OLD),
    ('"": 8', IMAGE, "y = Crop<border = [1, 0, 2, 1]>(x)", OLD),
    ('"": 8', IMAGE, "y = Crop<border = [1, 2, 0, 0]>(x)", OLD),
    ('"": 8', IMAGE, "y = Crop<border = [1, 0, 0, 0], scale = [2, 3]>(x)", OLD),
    ('"": 8', IMAGE, "y = ParametricSoftplus<alpha = 0.5, beta = 60.0>(x)", OLD),
    ('"": 8', IMAGE, "y = ScaledTanh<alpha = 0.5, beta = 2.0>(x)", OLD),
    ('"": 8', IMAGE, "y = ThresholdedRelu<alpha = 0.5>(x)", OLD),
    ('"": 9', IMAGE + " <int32[2] s = {0, 1}, int32[2] e = {1, 2}>", "y = DynamicSlice(x, s, e)", OLD),
    ('"": 8', IMAGE, "y = MeanVarianceNormalization(x)", OLD),
    ('"": 8', IMAGE, "y = MeanVarianceNormalization<across_channels = 1>(x)", OLD),
    ('"": 8', IMAGE, "y = MeanVarianceNormalization<normalize_variance = 0>(x)", OLD),
    ('"": 13', ROWS, "t = MemcpyFromHost(x) y = MemcpyToHost(t)", OLD),
    ('"": 12', ROWS + " <float[4] s = {1, 2, 3, 4}>", "y = LayerNormalization(x, s)", OLD),
    ('"": 17', ROWS + " <float[4] s = {1, 2, 3, 4}>", "y = LayerNormalization<k = 1>(x, s)", "no attribute 'k'"),
    ('"": 11', COLUMN, "y = Squeeze<axes = [0, -2]>(x)", ""),
    ('"": 13', COLUMN + " <int64[2] a = {0, 0}>", "y = Squeeze(x, a)", ""),
    ('"": 13', IMAGE, "y = MeanVarianceNormalization<axes = [2, 2, 3]>(x)", ""),
    ('"": 19', IMAGE + " <float[4] s = {1, 1, 2, 1.5}>", f'y = Resize<mode = "linear", {TF}>(x, , s)', ""),
    ('"": 13', IMAGE, "y = MaxPool<kernel_shape = [2, 2], strides = [2, 2], ceil_mode = 2>(x)", ""),
    ('"": 18', ROWS, "y = com.microsoft.Gelu(x)", "no opset of domain 'com.microsoft'"),
    ('"": 18', ROWS, "y = ai.onnx.ml.Scaler<offset = [1.0], scale = [2.0]>(x)", "no opset of domain 'ai.onnx.ml'"),
    ('"ai.onnx.ml": 1', ROWS, "y = Softmax<axis = 0>(x)", "no opset of the default domain"),
    ('"": 13, "ai.onnx": 11', ROWS, "y = Softmax<axis = 0>(x)", "at opset 13 and then at 11"),
    ('"": 13', ROWS, "y = Relu(t) t = Neg(x)", "not in the order"),
    ('"": 13', ROWS + " <float a = {1}, float a = {2}>", "y = Add(x, a)", "defined twice"),
    ('"": 13', ROWS + " <float a = {1}>", "y = Add(x, a) a = Constant<value_float = 5.0>()", "defined twice"),
]
for name in ("None", "unk", "UNKNOWN", "-1", "*", "?", "<dynamic>"):
    signature = f'(float["{name}", "{name}"] x) => (float[?, ?] y) <int64[2] flip = {{1, 0}}>'
    CASES.append(('"": 13', signature, "s = Shape(x) f = Gather(s, flip) y = Reshape(x, f)", ""))


def judge(opsets, signature, nodes, warning):
    model = parser.parse_model(f"<ir_version: 8, opset_import: [{opsets}]> main {signature} {{ {nodes} }}")
    command = ["onnx-ir-opt", "--onnx-pipeline", "--emit-onnx"]
    done = subprocess.run(command, input=model.SerializeToString(), capture_output=True)
    if done.returncode or warning not in done.stderr.decode() or bool(warning) != bool(done.stderr):
        return f"the messages are {done.stderr!r}"
    if load_from_string(done.stdout).graph.input != model.graph.input:
        return "the inputs have changed"
    shape = [dim.dim_value or 2 + axis for axis, dim in enumerate(model.graph.input[0].type.tensor_type.shape.dim)]
    feeds = {"x": np.random.default_rng(0).normal(size=shape).astype(np.float32)}
    expected, found = (
        onnxruntime.InferenceSession(each).run(None, feeds)[0] for each in (model.SerializeToString(), done.stdout)
    )
    if expected.shape != found.shape or not np.allclose(found, expected, rtol=1e-4, atol=1e-5):
        return f"expected {expected}, but found {found}"
    return None


onnxruntime.set_default_logger_severity(4)
sys.exit("\n".join(f"{case}: {fault}" for case in CASES if (fault := judge(*case))) or None)
