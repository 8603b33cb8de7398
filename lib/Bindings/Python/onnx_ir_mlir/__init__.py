"""Loads ONNX models into MLIR, and edits, rewrites, lowers, runs and saves them."""

from ._core import Builder, Graph, ModelError, Op, Value
from ._model import Model, load
from ._programs import RunError
from ._rewrite import Match, Rewrite

__all__ = ["Builder", "Graph", "Match", "Model", "ModelError", "Op", "Rewrite", "RunError", "Value", "load"]
