"""Judges inferred shapes, symbolic ones included, against the shapes seen at run time."""

from __future__ import annotations

import ast
import keyword
import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np
import onnx

BINARY: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod, ast.Pow: operator.pow,
}  # fmt: skip
# The capitalised names, floor and ceiling are how SymPy-based peers spell these.
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "min": min, "max": max, "Min": min, "Max": max, "Mod": operator.mod, "Abs": abs,
    "floor": math.floor, "ceiling": math.ceil,
    "broadcast": lambda *sizes: next((size for size in sizes if size != 1), 1),
}  # fmt: skip


class WrongShape(Exception):
    """An inferred type contradicts a real run."""


def evaluate(text: str, sizes: dict[str, int]) -> Fraction | None:
    """Evaluates a dim_param such as `(height + 1) // 2`; None if it needs an unknown symbol."""

    def visit(node: ast.expr) -> Fraction:
        match node:
            case ast.Constant(value=int() | float() as value):
                return Fraction(value)
            case ast.Name(id=name):
                return Fraction(sizes[name])
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return -visit(operand)
            case ast.BinOp(left=left, op=op, right=right):
                return Fraction(BINARY[type(op)](visit(left), visit(right)))
            case ast.Call(func=ast.Name(id=name), args=args):
                return Fraction(FUNCTIONS[name](*map(visit, args)))
        raise KeyError(text)

    try:
        return visit(ast.parse(text, mode="eval").body)
    except (KeyError, SyntaxError, ZeroDivisionError):
        return None


def erase_inferred_types(model: onnx.ModelProto) -> None:
    """Leaves only the inputs' shapes, with a plain identifier on every dynamic axis."""
    del model.graph.value_info[:]
    inputs = {value.name for value in model.graph.input}
    for value in model.graph.output:
        if value.type.HasField("tensor_type") and value.name not in inputs:
            value.type.tensor_type.ClearField("shape")
    for i, value in enumerate(model.graph.input):
        for axis, dim in enumerate(value.type.tensor_type.shape.dim):
            is_static = dim.HasField("dim_value") and dim.dim_value >= 0
            if not is_static and (not dim.dim_param.isidentifier() or keyword.iskeyword(dim.dim_param)):
                dim.dim_param = f"input{i}_axis{axis}"


def input_sizes(model: onnx.ModelProto, feeds: dict[str, Any]) -> dict[str, int]:
    return {
        dim.dim_param: size
        for value in model.graph.input
        if value.name in feeds and value.type.HasField("tensor_type")
        for dim, size in zip(value.type.tensor_type.shape.dim, np.shape(feeds[value.name]))
        if dim.dim_param
    }


def declared_types(graph: onnx.GraphProto) -> dict[str, onnx.TypeProto.Tensor]:
    types = {v.name: v.type.tensor_type for v in [*graph.input, *graph.value_info, *graph.output]}
    inputs = {value.name for value in graph.input}
    for tensor in graph.initializer:
        if tensor.name not in inputs:
            types[tensor.name] = onnx.helper.make_tensor_type_proto(tensor.data_type, tensor.dims).tensor_type
    return types


def is_determined(
    inferred: onnx.TypeProto.Tensor, actual: np.ndarray, sizes: dict[str, int], fresh: dict[str, int]
) -> bool:
    """Whether the input sizes fix the whole type. `fresh` holds the other symbols met in this run."""
    has_dtype = inferred.elem_type and actual.dtype.kind not in "OSU"
    if has_dtype and onnx.helper.tensor_dtype_to_np_dtype(inferred.elem_type) != actual.dtype:
        raise WrongShape(f"element type is really {actual.dtype}")
    if not inferred.HasField("shape"):
        return False
    if len(inferred.shape.dim) != actual.ndim:
        raise WrongShape(f"rank {len(inferred.shape.dim)}, really {actual.shape}")
    determined = bool(inferred.elem_type)
    for dim, size in zip(inferred.shape.dim, actual.shape):
        claim = dim.dim_value if dim.HasField("dim_value") else evaluate(dim.dim_param, sizes)
        if claim is None:
            determined = False
            claim = fresh.setdefault(dim.dim_param, size) if dim.dim_param else size
        if claim != size:
            raise WrongShape(f"dim '{dim.dim_param or dim.dim_value}' is {claim}, really {size} in {actual.shape}")
    return determined
