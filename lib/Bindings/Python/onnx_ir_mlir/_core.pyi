import os
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeAlias

from numpy.typing import ArrayLike, DTypeLike, NDArray

_Path: TypeAlias = str | os.PathLike[str]
_Size: TypeAlias = int | str | None
_Sizes: TypeAlias = _Size | tuple[_Size, ...] | list[_Size]
_Input: TypeAlias = Value | ArrayLike
_Type: TypeAlias = Value | tuple[DTypeLike | int, Sequence[_Size] | None]
_Rewrite: TypeAlias = tuple[str, str, str, Callable[[Op, Builder], tuple[list[Any], list[Op]] | None]]

class ModelError(Exception):
    """A model is malformed, an edit would make it so, or a pass or the export has failed on it."""

class Value:
    """An input, or an output of an op. Like `Op` and `Graph`, it raises `RuntimeError` once it has been erased, or
    passes have run."""

    @property
    def name(self) -> str:
        """Setting it also renames the graph's input or output."""

    @name.setter
    def name(self, name: str, /) -> None: ...
    @property
    def type(self) -> str:
        """The type in MLIR's syntax."""

    @property
    def dtype(self) -> str | None:
        """The name of the element type in NumPy, or in `ml_dtypes`."""

    @property
    def shape(self) -> tuple[_Size, ...] | None:
        """Each size as a number or a formula, such as `(width + 1) // 2`. `None` is an unknown size or rank."""

    @property
    def constant(self) -> NDArray[Any] | None:
        """A constant's contents, as a read-only view that stays valid. Strings and types below 8 bits are copied."""

    @property
    def producer(self) -> Op | None: ...
    @property
    def users(self) -> list[Op]:
        """The ops that take it, in no particular order."""

    @property
    def is_output(self) -> bool:
        """Whether the main graph or a subgraph gives it as an output."""

class Op:
    @property
    def op_type(self) -> str: ...
    @property
    def domain(self) -> str: ...
    @property
    def name(self) -> str: ...
    @name.setter
    def name(self, name: str, /) -> None: ...
    @property
    def config(self) -> dict[str, Any]:
        """A copy of the attributes and the lifted parameters, under ONNX's names."""

    @property
    def inputs(self) -> list[Value | None]:
        """In ONNX's order, with `None` in the place of an omitted or a lifted one."""

    @property
    def outputs(self) -> list[Value | None]: ...
    @property
    def graph(self) -> Graph:
        """The graph that holds the op."""

    @property
    def graphs(self) -> list[Graph]:
        """The op's own subgraphs."""

    def set_config(self, /, **entries: Any) -> None:
        """Changes the entries that are given, all at once. `None` unsets one."""

    def set_input(self, position: int, value: _Input | None) -> None: ...

class _Operator(Protocol):
    def __call__(
        self,
        *inputs: _Input | None,
        _domain: str = "",
        _name: str = "",
        _outputs: int = ...,
        _type: _Type | list[_Type] = ...,
        **config: Any,
    ) -> Any: ...

class Builder:
    """`builder.Conv(x, w, strides=[2, 2])` builds and infers an op. It gives a `Value`, or a tuple of several."""

    def __getattr__(self, op_type: str, /) -> _Operator: ...
    def __call__(self, op_type: str, /, *inputs: _Input | None, **config: Any) -> Any: ...

class Graph:
    @property
    def inputs(self) -> list[Value]: ...
    @property
    def outputs(self) -> list[Value]: ...
    @property
    def output_names(self) -> list[str]:
        """An output keeps its name when another value takes its place."""

    @property
    def ops(self) -> list[Op]: ...
    def walk(self) -> list[Op]:
        """The ops, each followed by those of its subgraphs."""

    def value(self, name: str) -> Value:
        """Searches this graph, but not its subgraphs. Raises `KeyError`."""

    def is_equal(self, a: _Sizes, b: _Sizes) -> bool:
        """Whether two sizes, or two shapes, are provably equal in every run."""

    def is_at_most(self, a: _Size, b: _Size) -> bool:
        """Whether `a <= b` provably holds in every run."""

    @property
    def build(self) -> Builder: ...
    def replace(self, old: Value, new: _Input) -> None:
        """Has the users of `old` take `new`, except those that `new` is computed from. It erases nothing."""

    def erase(self, *ops: Op | Value) -> None:
        """Erases ops that no other op uses. A value stands for its producer."""

    def add_input(self, name: str, dtype: DTypeLike | int, shape: Sequence[_Size] | None) -> Value: ...
    def remove_input(self, value: Value) -> None: ...
    def add_output(self, value: Value, name: str | None = None) -> None: ...
    def remove_output(self, output: Value | str) -> None: ...

class ImportOptions:
    def __new__(
        cls, external_data_dirs: Sequence[_Path], keep_functions: Sequence[str], separate_dims: bool
    ) -> ImportOptions: ...

class ExportOptions:
    def __new__(cls, opset: int | None, external_data: bool, standard_ops: bool) -> ExportOptions: ...

class Module:
    """The native half of `Model`."""

    @property
    def graph(self) -> Graph: ...
    def run(self, passes: str, rewrites: Sequence[_Rewrite], target: Callable[[Op], object] | None) -> None: ...
    def rewrite(self, rewrites: Sequence[_Rewrite]) -> int: ...
    def to_onnx(self, options: ExportOptions) -> bytes: ...
    def save_onnx(self, path: _Path, options: ExportOptions, in_parts: bool) -> None: ...
    def save_mlir(self, path: _Path, bytecode: bool) -> None: ...
    def ir(self) -> str: ...
    def listing(self) -> str: ...
    def dot(self) -> str: ...
    def summary(self) -> str: ...
    def memory_plan(self, alignment: int) -> str: ...
    def explain_shapes(self, value: str | None) -> str: ...

def get_fields(domain: str, op_type: str) -> tuple[list[str], list[str]] | None:
    """The names of an operator's inputs and config entries, or `None` for a custom one."""

def load_file(path: _Path, options: ImportOptions, /) -> Module: ...
def load_bytes(data: bytes, options: ImportOptions, /) -> Module: ...
