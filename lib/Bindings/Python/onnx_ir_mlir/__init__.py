"""Loads ONNX models into MLIR, runs passes on them, and shows or saves the result."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Protocol

from ._core import Graph, Model, ModelError, Op, Value, load_bytes, load_file

__all__ = ["Graph", "Model", "ModelError", "Op", "Value", "load"]


class _ModelProto(Protocol):
    def SerializeToString(self) -> bytes: ...


def load(
    source: str | os.PathLike[str] | bytes | bytearray | memoryview | _ModelProto,
    *,
    external_data_dirs: Iterable[str | os.PathLike[str]] = (),
) -> Model:
    """Reads an ONNX model, or IR as text or bytecode, and runs no pass.

    A file's weights stay in the file. External data must lie in its folder, or in one of `external_data_dirs`.
    """
    folders = list(external_data_dirs)
    if isinstance(source, str | os.PathLike):
        return load_file(source, folders)
    if isinstance(source, bytes | bytearray | memoryview):
        return load_bytes(bytes(source), folders)
    return load_bytes(source.SerializeToString(), folders)
