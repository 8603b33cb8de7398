"""Patterns of ops, and the search for their matches."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from ._core import ModelError, Op, Value, get_fields

_COMMUTATIVE = {"Add", "And", "BitwiseAnd", "BitwiseOr", "BitwiseXor", "Equal", "Max", "Min", "Mul", "Or", "Sum", "Xor"}


@dataclass(eq=False)
class Variable:
    name: str


@dataclass(eq=False)
class Node:
    """Each input and config entry is a `Variable`, an `Output`, or what it must equal."""

    op_type: str
    domain: str
    input_names: list[str]
    inputs: dict[int, Any]
    config: dict[str, Any]


@dataclass(eq=False)
class Output:
    node: Node
    index: int


# What each variable stands for, and the op of each node.
Bindings: TypeAlias = dict[Variable | Node, Any]


class Recorder:
    """Takes the place of a `Builder` while a pattern's function runs."""

    def __getattr__(self, op_type: str) -> Callable[..., Output | tuple[Output, ...]]:
        if op_type.startswith("_"):
            raise AttributeError(op_type)
        return functools.partial(self, op_type)

    def __call__(
        self, op_type: str, /, *inputs: Any, _domain: str = "", _outputs: int = 1, **keywords: Any
    ) -> Output | tuple[Output, ...]:
        domain = "" if _domain == "ai.onnx" else _domain
        input_names, config_names = get_fields(domain, op_type) or ([], list(keywords))
        node = Node(op_type, domain, input_names, dict(enumerate(inputs)), {})
        for name, value in keywords.items():
            if name in config_names:
                node.config[name] = value
            elif name in input_names:
                node.inputs[input_names.index(name)] = value
            else:
                raise ModelError(f"{op_type} has no {name!r}, only {', '.join(input_names + config_names)}")
        outputs = tuple(Output(node, index) for index in range(_outputs))
        return outputs[0] if _outputs == 1 else outputs


def variables_of(pattern: Any) -> Iterator[Variable]:
    if isinstance(pattern, Variable):
        yield pattern
    elif isinstance(pattern, Output):
        for part in *pattern.node.inputs.values(), *pattern.node.config.values():
            yield from variables_of(part)


def _is_equal(expected: Any, actual: Any) -> bool:
    """Floats are compared in the precision that the model holds them in."""
    if isinstance(expected, Value) or expected is None:
        return bool(isinstance(actual, type(expected)) and expected == actual)
    held = actual.constant if isinstance(actual, Value) else actual
    if held is None or np.shape(expected) != np.shape(held):
        return False
    wanted, found = np.asarray(expected), np.asarray(held)
    if wanted.dtype.kind in "iuf" and "float" in found.dtype.name:
        return bool(np.allclose(wanted.astype(found.dtype).astype(float), found.astype(float), rtol=1e-6, atol=0))
    return bool(np.array_equal(wanted, found))


def _is_same_axis(expected: Any, actual: Any, op: Op) -> bool:
    """The pipeline counts each axis from the front."""
    tensor = (op.outputs if op.op_type == "Unsqueeze" else op.inputs)[0]
    held = actual.constant if isinstance(actual, Value) else actual
    if tensor is None or not tensor.shape or held is None:
        return False
    return bool(np.array_equal(np.mod(expected, len(tensor.shape)), np.mod(held, len(tensor.shape))))


def _match_part(pattern: Any, actual: Any, bound: Bindings) -> Iterator[Bindings]:
    if isinstance(pattern, Output):
        op = actual.producer if isinstance(actual, Value) else None
        if op and op.outputs[pattern.index : pattern.index + 1] == [actual]:
            yield from match(pattern.node, op, bound)
    elif isinstance(pattern, Variable) and pattern not in bound:
        if actual is not None:
            yield bound | {pattern: actual}
    elif _is_equal(bound[pattern] if isinstance(pattern, Variable) else pattern, actual):
        yield bound


def _match_all(pairs: Sequence[tuple[Any, Any]], bound: Bindings) -> Iterator[Bindings]:
    if not pairs:
        yield bound
        return
    for extended in _match_part(*pairs[0], bound):
        yield from _match_all(pairs[1:], extended)


def _pair_up(node: Node, op: Op, inputs: list[Value | None]) -> list[tuple[Any, Any]]:
    """Sets each part of `node` beside what the op has there. A lifted input is found in the config."""
    names, operands = dict(enumerate(node.input_names)), dict(enumerate(inputs))
    config = op.config if node.config or any(operands.get(position) is None for position in node.inputs) else {}
    parts = [(name, pattern, config.get(name)) for name, pattern in node.config.items()]
    for position, pattern in node.inputs.items():
        name = names.get(position, "")
        parts.append((name, pattern, operands.get(position) or config.get(name)))
    return [
        (pattern, actual)
        for name, pattern, actual in parts
        if name not in ("axis", "axes")
        or op.domain
        or not isinstance(pattern, int | list | tuple)
        or not _is_same_axis(pattern, actual, op)
    ]


def _may_fit(node: Node, inputs: list[Value | None]) -> bool:
    """Turns down an input that the pattern lacks, and at little cost one that comes from another operator."""
    for position, value in enumerate(inputs):
        pattern = node.inputs.get(position)
        if value and pattern is None:
            return False
        if isinstance(pattern, Output) and not (
            value and (op := value.producer) and op.op_type == pattern.node.op_type
        ):
            return False
    return True


def match(node: Node, op: Op, bound: Bindings) -> Iterator[Bindings]:
    """Gives each way in which `op` and its sources fit `node`."""
    if node in bound:
        if bound[node] == op:
            yield bound
        return
    if op.op_type != node.op_type or op.domain != node.domain:
        return
    inputs = op.inputs
    commutes = node.op_type in _COMMUTATIVE and not node.domain and len(inputs) == 2
    for ordered in (inputs, inputs[::-1]) if commutes else (inputs,):
        if _may_fit(node, ordered):
            yield from _match_all(_pair_up(node, op, ordered), bound | {node: op})
