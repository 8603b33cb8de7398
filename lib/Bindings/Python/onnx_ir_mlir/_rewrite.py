"""Rewrites that are written in Python."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _pattern
from ._core import Builder, Op
from ._pattern import Node, Output, Variable

if TYPE_CHECKING:
    from ._core import _Rewrite, _Size, _Sizes


@dataclass(frozen=True)
class Match:
    """The ops that fit a pattern. `root` gives the pattern's result, and is the first of `ops`."""

    root: Op
    ops: list[Op]

    def is_equal(self, a: _Sizes, b: _Sizes) -> bool:
        """Whether two sizes, or two shapes, are provably equal in every run."""
        return self.root.graph.is_equal(a, b)

    def is_at_most(self, a: _Size, b: _Size) -> bool:
        """Whether `a <= b` provably holds in every run."""
        return self.root.graph.is_at_most(a, b)


def _select_arguments(function: Callable[..., Any], role: str, offered: Collection[str]) -> list[str]:
    """Those of `offered` that `function` asks for, after its first parameter."""
    wanted = []
    for parameter in list(inspect.signature(function).parameters.values())[1:]:
        if parameter.kind is parameter.VAR_KEYWORD:
            return list(offered)
        if parameter.name in offered:
            wanted.append(parameter.name)
        elif parameter.default is parameter.empty and parameter.kind is not parameter.VAR_POSITIONAL:
            raise TypeError(f"the {role} takes {parameter.name!r}, but the pattern has only {', '.join(offered)}")
    return wanted


def _is_private(op: Op, users: list[Op]) -> bool:
    return all(not value.is_output and set(value.users).issubset(users) for value in op.outputs if value)


class Rewrite:
    """Replaces the ops that fit `pattern` by those that `replacement` builds, wherever `condition` holds.

    `pattern(op, x, y)` builds ops on its variables, and returns the last one's output. `condition(match, x, y)` and
    `replacement(op, x, y)` get what those variables stand for, by name, and may leave out any that they do not need.
    """

    def __init__(
        self,
        pattern: Callable[..., Any],
        replacement: Callable[..., Any],
        condition: Callable[..., object] | None = None,
        *,
        name: str | None = None,
    ) -> None:
        self.name: str = name or getattr(pattern, "__name__", None) or "rewrite"
        parameters = list(inspect.signature(pattern).parameters.values())[1:]
        variables = {each.name: Variable(each.name) for each in parameters if each.default is each.empty}
        result = pattern(_pattern.Recorder(), **variables)
        self._outputs: list[Output] = list(result) if isinstance(result, list | tuple) else [result]
        if not all(isinstance(each, Output) for each in self._outputs) or len({o.node for o in self._outputs}) != 1:
            raise TypeError("a pattern must return the output of an op, or several outputs of one op")
        self._root = self._outputs[0].node
        if unused := variables.keys() - {each.name for each in _pattern.variables_of(self._outputs[0])}:
            raise TypeError(f"the pattern does not use its variable {min(unused)!r}")

        self._variables = variables
        self._replacement, self._condition = replacement, condition
        self._replacement_takes = _select_arguments(replacement, "replacement", variables)
        self._condition_takes = _select_arguments(condition, "condition", variables) if condition else []

    def _entry(self) -> _Rewrite:
        return self.name, self._root.domain, self._root.op_type, self._apply

    def _apply(self, root: Op, builder: Builder) -> tuple[list[Any], list[Op]] | None:
        """Gives what replaces each of the root's results, and the matched ops."""
        for bound in _pattern.match(self._root, root, {}):
            ops = [op for key, op in bound.items() if isinstance(key, Node)]
            if not self._can_go(root, ops):
                continue
            values = {name: bound[variable] for name, variable in self._variables.items()}
            if self._condition and not self._condition(
                Match(root, ops), **{name: values[name] for name in self._condition_takes}
            ):
                continue
            built = self._replacement(builder, **{name: values[name] for name in self._replacement_takes})
            built = built if isinstance(built, tuple | list) and len(self._outputs) > 1 else [built]
            if len(built) != len(self._outputs) or any(value is None for value in built):
                raise TypeError(f"the replacement of {self.name!r} must return as many values as its pattern does")
            by_index = {output.index: value for output, value in zip(self._outputs, built)}
            return [by_index.get(index) for index, value in enumerate(root.outputs) if value], ops
        return None

    def _can_go(self, root: Op, ops: list[Op]) -> bool:
        """Whether the rest of the graph needs nothing of `ops` but what the pattern returns."""
        returned = {output.index for output in self._outputs}
        results = {index: value for index, value in enumerate(root.outputs) if value}
        return (
            returned <= results.keys()
            and not any(value.is_output or value.users for index, value in results.items() if index not in returned)
            and all(_is_private(op, ops) for op in ops[1:])
        )
