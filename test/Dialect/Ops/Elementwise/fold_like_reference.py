# RUN: %python %s %t
# RUN: %if newest-onnx %{ %newest-python %s %t %}

"""Folds each elementwise operator at each of its element types, and compares with onnx.reference."""

import itertools
import subprocess
import sys

import ml_dtypes
import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from onnx.reference import ReferenceEvaluator

OPERATORS = """
    Abs Acos Acosh Asin Asinh Atan Atanh Ceil Cos Cosh Erf Exp Expm1 Floor Log Log1p Neg Reciprocal Round Sign Sin Sinh
    Sqrt Tan Tanh Add Sub Mul Div Mod Pow Max Min Mean Sum Clip And Or Xor Not Equal Greater GreaterOrEqual Less
    LessOrEqual IsInf IsNaN Where BitShift BitwiseAnd BitwiseOr BitwiseXor BitwiseNot Celu Elu Gelu GeGLU SwiGLU
    HardSigmoid HardSwish LeakyRelu Mish PRelu Relu Selu Shrink Sigmoid Softplus Softsign Swish ThresholdedRelu
""".split()  # noqa: SIM905
CONFIGS = {
    "BitShift": [{"direction": "LEFT"}, {"direction": "RIGHT"}],
    "Celu": [{}, {"alpha": 2.0}, {"alpha": -2.0}],
    "Elu": [{}, {"alpha": 2.0}],
    "GeGLU": [{}, {"approximate": "tanh"}],
    "Gelu": [{}, {"approximate": "tanh"}],
    "HardSigmoid": [{}, {"alpha": 0.5, "beta": 0.25}],
    "IsInf": [{}, {"detect_negative": 0}, {"detect_positive": 0}],
    "LeakyRelu": [{}, {"alpha": 2.0}],
    "Mod": [{}, {"fmod": 1}],
    "Selu": [{}, {"alpha": 2.0, "gamma": 3.0}],
    "Shrink": [{}, {"bias": 1.5, "lambd": 2.0}],
    "SwiGLU": [{}, {"alpha": 2.0}],
    "Swish": [{"alpha": 2.0}],
    "ThresholdedRelu": [{}, {"alpha": 2.5}],
}
# These must agree in every bit, on infinities and NaNs too.
EXACT = """
    Abs Ceil Floor Neg Round Sign Sqrt Add Sub Mul Div Max Min Sum Clip Equal Greater GreaterOrEqual Less LessOrEqual
    IsInf IsNaN Where Relu Cast
""".split()  # noqa: SIM905
OPSET = onnx.defs.onnx_opset_version()


def dtypes_of(schema, parameter):
    [allowed] = [c.allowed_type_strs for c in schema.type_constraints if c.type_param_str == parameter.type_str]
    numbers = [getattr(TensorProto, name[len("tensor(") : -1].upper()) for name in sorted(allowed)]
    return [np.dtype(helper.tensor_dtype_to_np_dtype(number)) for number in numbers]


def is_float(dtype):
    return "float" in dtype.name


def samples(dtype, extreme):
    if dtype.kind == "O":
        return np.array(["", "a", "ab"], dtype)
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        values = [0, 1, 2, 7, 65, -1, -2, -7]
        values += [limits.min, limits.max, limits.max - 1, 2**53 + 1, 2**60 + 2**36 + 1] if extreme else []
        return np.array([value for value in values if limits.min <= value <= limits.max], dtype)
    values = [0, 0.1, 0.5, 1, 1.5, 2.5, 3, -0.5, -0.75, -2.5, -3]
    values += [-0.0, 1e-3, 1e-7, 465, 6e4, -1e6, np.inf, -np.inf, np.nan] if extreme and is_float(dtype) else []
    return np.array(values).astype(dtype)


def operands_of(name, count, dtype):
    """A column and a row, so that each value meets each other one."""
    x = samples(dtype, extreme=name in EXACT or (dtype.kind in "iu" and name not in ("Pow", "Shrink")))
    y = x
    if name == "Mod" or (name == "Div" and dtype.kind in "iu"):
        y = x[(x != 0) & (x != -1)]
    if dtype.kind == "i" and name == "Pow":
        y = np.arange(6, dtype=dtype)
    if name == "Clip":
        return [x, x[1], x[3]]
    if name == "Where":
        return [np.array([True, False]).reshape(2, 1, 1), x[:, None], y]
    if name in ("PRelu", "Mean"):
        return [np.tile(x[:, None], len(y)), y]
    if name.endswith("GLU"):
        return [x, x[::-1]]
    return [x[:, None], y, y[:2, None, None]][:count]


def elementwise_cases():
    for name in filter(onnx.defs.has, OPERATORS):
        schema = onnx.defs.get_schema(name)
        for dtype, config in itertools.product(dtypes_of(schema, schema.inputs[-1]), CONFIGS.get(name, [{}])):
            # Before opset 28, a Mod of floats must set `fmod`.
            is_defined = name != "Mod" or config or not is_float(dtype) or OPSET >= 28
            if is_defined and dtype in dtypes_of(schema, schema.inputs[name == "Where"]):
                yield name, config, operands_of(name, min(schema.max_input, 3), dtype)


def defined_casts(x, target):
    """The values whose conversion ONNX defines."""
    wide = x.astype(np.float64)
    if target.name == "float8_e8m0fnu":
        # The reference would round a larger integer twice.
        return x[(wide > 1e-30) & (wide < 2**24)]
    if target.name.startswith(("float4", "float6")):
        return x[~np.isnan(wide)]
    if is_float(x.dtype) and "int" in target.name:
        limits = ml_dtypes.iinfo(target)
        whole = np.trunc(wide)
        return x[(whole >= limits.min) & (whole <= limits.max) & ((whole == wide) | (limits.bits >= 8))]
    return x


def cast_cases():
    schema = onnx.defs.get_schema("Cast")
    dtypes = [dtype for dtype in dtypes_of(schema, schema.inputs[0]) if dtype.kind != "O"]
    # NumPy cannot convert between two of the small types.
    for source, target in itertools.product(dtypes, dtypes):
        if source.isbuiltin != 1 and target.isbuiltin != 1:
            continue
        configs = [{}]
        if target.name.startswith("float8") and is_float(source):
            configs += [{"saturate": 0}]
        if target.name == "float8_e8m0fnu":
            configs += [{"round_mode": "down"}, {"round_mode": "nearest"}]
        for config in configs:
            x = defined_casts(samples(source, extreme=True), target)
            yield "Cast", {"to": helper.np_dtype_to_tensor_dtype(target), **config}, [x]


def large_cases():
    """These are computed in several pieces."""
    x = (np.arange(40_001) % 7).astype(np.float32)
    yield "Cast", {"to": TensorProto.INT4}, [x]
    yield "Cast", {"to": TensorProto.FLOAT16}, [x / 3]
    yield "Sub", {}, [x.reshape(181, 221), x[:221]]
    yield "Where", {}, [x > 2, x, -x]


def model_of(cases):
    nodes, weights = [], []
    for index, (name, config, operands) in enumerate(cases):
        inputs = [numpy_helper.from_array(np.asarray(x), f"x{index}_{k}") for k, x in enumerate(operands)]
        weights += inputs
        nodes.append(helper.make_node(name, [x.name for x in inputs], [f"y{index}"], **config))
    outputs = [helper.make_empty_tensor_value_info(node.output[0]) for node in nodes]
    # The reference needs these to expand an operator that is a function.
    types = [helper.make_tensor_value_info(x.name, x.data_type, x.dims) for x in weights]
    graph = helper.make_graph(nodes, "main", types, outputs, weights)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", OPSET)])


def agrees(name, got, expected):
    if (got.dtype, got.shape) != (expected.dtype, expected.shape):
        return False
    if not is_float(got.dtype):
        return np.array_equal(got, expected)
    tolerance = 0 if name in EXACT else {2: 2e-2, 4: 1e-5, 8: 1e-6}[got.dtype.itemsize]
    return np.allclose(got.astype(np.float64), expected.astype(np.float64), tolerance, tolerance, equal_nan=True)


def main(path):
    cases = [*elementwise_cases(), *cast_cases(), *large_cases()]
    model = model_of(cases)
    onnx.save(model, path, format="protobuf")
    flags = ["--freeze-defaults", "--onnx-pipeline", "--emit-onnx"]
    subprocess.run(["onnx-ir-opt", path, *flags, "-o", f"{path}.onnx"], check=True)
    folded = onnx.load(f"{path}.onnx")
    left = [node for node in folded.graph.node if node.op_type not in ("Constant", "Identity")]
    faults = [f"not folded: {helper.printable_node(node)}" for node in left]
    results = [ReferenceEvaluator(each).run(None, {}) for each in (folded, model)]
    for (name, config, operands), got, expected in zip(cases, *results, strict=True):
        if not agrees(name, got, expected):
            faults.append(f"{name} {config} of {operands[-1].dtype}:\ngot {got!r}\nexpected {expected!r}")
    return "\n".join(faults) or None


with np.errstate(all="ignore"):
    sys.exit(main(sys.argv[1]))
