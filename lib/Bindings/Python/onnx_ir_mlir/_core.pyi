import os
from collections.abc import Sequence
from typing import Any, TypeAlias

from numpy.typing import NDArray

_Path: TypeAlias = str | os.PathLike[str]

class ModelError(Exception):
    """A model is malformed, or a pass or the export has failed on it."""

class Value:
    """An input, or an output of an op. Like `Op` and `Graph`, it raises `RuntimeError` once passes have run again."""

    @property
    def name(self) -> str: ...
    @property
    def type(self) -> str:
        """The type in MLIR's syntax."""

    @property
    def dtype(self) -> str | None:
        """The name of the element type in NumPy, or in `ml_dtypes`."""

    @property
    def shape(self) -> tuple[int | str | None, ...] | None:
        """Each size as a number or a formula, such as `(width + 1) // 2`. `None` is an unknown size or rank."""

    @property
    def constant(self) -> NDArray[Any] | None:
        """A constant's contents, as a read-only view that stays valid. Strings and types below 8 bits are copied."""

    @property
    def producer(self) -> Op | None: ...

class Op:
    @property
    def op_type(self) -> str: ...
    @property
    def domain(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def config(self) -> dict[str, Any]:
        """The attributes and the lifted parameters, under ONNX's names."""

    @property
    def inputs(self) -> list[Value | None]:
        """In ONNX's order, with `None` in the place of an omitted or a lifted one."""

    @property
    def outputs(self) -> list[Value | None]: ...
    @property
    def graphs(self) -> list[Graph]: ...

class Graph:
    @property
    def inputs(self) -> list[Value]: ...
    @property
    def outputs(self) -> list[Value]: ...
    @property
    def ops(self) -> list[Op]: ...
    def walk(self) -> list[Op]:
        """The ops, each followed by those of its subgraphs."""

class Model:
    """`str` gives the IR, without the weights."""

    @property
    def graph(self) -> Graph: ...
    def run(self, passes: str = "onnx-pipeline") -> None:
        """Runs passes in MLIR's syntax, such as `onnx-set-sizes{dim=batch=1},onnx-pipeline`."""

    def to_onnx(self, *, opset: int | None = None) -> bytes: ...
    def save_onnx(self, path: _Path, *, opset: int | None = None, external_data: bool = False) -> None: ...
    def save_mlir(self, path: _Path, *, bytecode: bool = False) -> None: ...

def load_file(path: _Path, external_data_dirs: Sequence[_Path], /) -> Model: ...
def load_bytes(data: bytes, external_data_dirs: Sequence[_Path], /) -> Model: ...
