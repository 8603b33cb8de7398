"""A model, with a method for each thing that the commands do."""

from __future__ import annotations

import contextlib
import json
import os
import pathlib
import tempfile
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Literal, Protocol, TypeAlias

import ml_dtypes
import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._core import ExportOptions, Graph, ImportOptions, ModelError, Op
from ._options import Option, Path, spell_flags, spell_pass
from ._programs import RunError, run_program
from ._rewrite import Rewrite

Target: TypeAlias = str | Callable[[Op], object]

# Graphviz takes minutes for thousands of nodes, and nobody could read the result.
_MAX_DRAWN_OPS = 500


class _ModelProto(Protocol):
    def SerializeToString(self) -> bytes: ...


def _as_list(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(names)


def load(
    source: Path | bytes | bytearray | memoryview | _ModelProto,
    *,
    external_data_dirs: Iterable[Path] = (),
    keep_functions: str | Iterable[str] = (),
    separate_dims: bool = False,
) -> Model:
    """Reads an ONNX model, or IR as text or bytecode, and runs no pass.

    A file's weights stay in the file. External data must lie in its folder, or in one of `external_data_dirs`. The
    local functions in `keep_functions` are not inlined. `separate_dims` tells apart input axes that share a name.
    """
    options = ImportOptions(list(external_data_dirs), _as_list(keep_functions), separate_dims)
    if isinstance(source, str | os.PathLike):
        return Model(_core.load_file(source, options))
    data = bytes(source) if isinstance(source, bytes | bytearray | memoryview) else source.SerializeToString()
    return Model(_core.load_bytes(data, options))


class Model:
    """What `load` gives. `repr` lists the ops, and `str` gives the IR without the weights.

    A call that raises leaves the model as it was. Threads may share a model, and their calls then take turns.
    """

    def __init__(self, module: _core.Module) -> None:
        self._module = module

    @property
    def graph(self) -> Graph:
        return self._module.graph

    # Passes

    def run(self, passes: str = "onnx-pipeline", *, rewrites: Iterable[Rewrite] = ()) -> None:
        """Runs passes in MLIR's syntax, such as `onnx-set-sizes{dim=batch=1},onnx-pipeline`.

        The pipeline also applies `rewrites`, whenever its own steps find nothing left to do.
        """
        entries = [rewrite._entry() for rewrite in rewrites]
        if entries and "onnx-pipeline" not in passes:
            raise ValueError("only onnx-pipeline applies rewrites; Model.rewrite applies them alone")
        self._module.run(passes, entries, None)

    def rewrite(self, *rewrites: Rewrite) -> int:
        """Infers, drops unused ops, and applies `rewrites` until none matches. Gives the number of replacements."""
        return self._module.rewrite([rewrite._entry() for rewrite in rewrites])

    def set_sizes(
        self,
        dims: Mapping[str, int] | None = None,
        *,
        input_shapes: Mapping[str, Sequence[int | str | None]] | None = None,
        assume: str | Iterable[str] = (),
    ) -> None:
        """Fixes symbols, as in `{"batch": 1}`, gives inputs shapes, and records relations such as `"seq <= 512"`."""
        shapes = [
            f"{name}=[{','.join('?' if size is None else str(size) for size in shape)}]"
            for name, shape in (input_shapes or {}).items()
        ]
        sizes = [f"{name}={size}" for name, size in (dims or {}).items()]
        options = {"dim": sizes, "input_shape": shapes, "assume": _as_list(assume)}
        self.run(spell_pass("onnx-set-sizes", options) + ",onnx-infer-shapes")

    def cut(self, *, inputs: str | Iterable[str] = (), outputs: str | Iterable[str] = ()) -> None:
        """Keeps only the part of the graph between the values of these names."""
        options = {"inputs": _as_list(inputs), "outputs": _as_list(outputs)}
        self.run(spell_pass("onnx-cut-graph", options) + ",onnx-infer-shapes")

    def legalize(self, target: Target = "core") -> None:
        """Decomposes each op that `target` does not take. That is a target's text, or a function of an `Op`."""
        self._run_with_target("onnx-legalize", target, {})

    def partition(
        self, target: Target, *, name: str = "part", min_ops: int = 1, max_weight_bytes: int | None = None
    ) -> dict[str, Any]:
        """Moves the ops that `target` takes into parts. Gives the report, with the `parts` and the `host`'s ops."""
        with tempfile.TemporaryDirectory() as folder:
            report = pathlib.Path(folder, "report.json")
            options: dict[str, Option] = {"name": name, "min_ops": min_ops, "max_weight_bytes": max_weight_bytes}
            self._run_with_target("onnx-partition", target, options | {"report": report})
            return dict(json.loads(report.read_bytes()))

    def lower(self, dialect: Literal["linalg", "tosa", "stablehlo", "quant"], **options: Option) -> None:
        """Runs the pass `onnx-to-DIALECT`. Its options are keywords, as in `lower("tosa", integer_only=True)`."""
        self.run(spell_pass(f"onnx-to-{dialect}", options))

    def _run_with_target(self, name: str, target: Target, options: dict[str, Option]) -> None:
        text, function = (target, None) if isinstance(target, str) else ("python", target)
        self._module.run(spell_pass(name, options | {"target": text}), [], function)

    # Reports

    def summary(self) -> dict[str, Any]:
        """The inputs, outputs, op counts, parameters, multiply-adds and peak memory, as `--summary=json` gives them."""
        return dict(json.loads(self._module.summary()))

    def memory_plan(self, *, alignment: int = 16) -> dict[str, Any]:
        """The place of each value in one arena, as `--memory-plan=json` gives it."""
        return dict(json.loads(self._module.memory_plan(alignment)))

    def explain_shapes(self, value: str | None = None) -> str:
        """Says where sizes are lost, or where those of the value of that name come from."""
        return self._module.explain_shapes(value)

    def to_dot(self) -> str:
        """The graph in Graphviz's language."""
        return self._module.dot()

    def __str__(self) -> str:
        return self._module.ir()

    def __repr__(self) -> str:
        try:
            return self._module.listing().rstrip("\n")
        except ModelError:  # It is lowered, or cannot run.
            return str(self)

    def _repr_svg_(self) -> str | None:
        """A notebook shows this, and `repr` where it is `None`."""
        with contextlib.suppress(FileNotFoundError, ModelError, RunError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            if sum(op.op_type != "Constant" for op in self.graph.walk()) <= _MAX_DRAWN_OPS:
                return run_program("dot", "-Tsvg", stdin=self.to_dot())
        return None

    # Saving

    def to_onnx(self, *, opset: int | None = None, standard_ops: bool = False) -> bytes:
        """`standard_ops` writes ONNX Runtime's own operators as standard ones."""
        return self._module.to_onnx(ExportOptions(opset, False, standard_ops))

    def save_onnx(
        self, path: Path, *, opset: int | None = None, external_data: bool = False, standard_ops: bool = False
    ) -> None:
        self._module.save_onnx(path, ExportOptions(opset, external_data, standard_ops), in_parts=False)

    def save_parts(
        self, path: Path, *, opset: int | None = None, external_data: bool = False, standard_ops: bool = False
    ) -> None:
        """Writes each part of a partitioned model beside `path`, a JSON file that says how they connect."""
        self._module.save_onnx(path, ExportOptions(opset, external_data, standard_ops), in_parts=True)

    def save_mlir(self, path: Path, *, bytecode: bool = False) -> None:
        self._module.save_mlir(path, bytecode)

    # Native code

    def execute(self, inputs: Mapping[str, ArrayLike], **flags: Option) -> dict[str, NDArray[Any]]:
        """Compiles the model, runs it once, and gives its outputs by name. `flags` are those of `onnx-ir-run`."""
        with self._stored() as ir:
            arguments = spell_flags(flags | {"output_dir": ir.parent, "output_format": "npy"})
            for index, (name, value) in enumerate(inputs.items()):
                np.save(file := ir.with_name(f"input_{index}.npy"), np.asarray(value, order="C"), allow_pickle=False)
                arguments.append(f"--input={name}={file}")
            run_program("onnx-ir-run", ir, *arguments)

            stored = load(ir)
            names = stored.graph.output_names
            outputs = [np.load(ir.with_name(f"output_{index}.npy")) for index in range(len(names))]
            # The format has no names for the types of `ml_dtypes`.
            if any(output.dtype.kind == "V" for output in outputs):
                stored.run("onnx-infer-shapes")
                outputs = [
                    output.view(getattr(ml_dtypes, value.dtype or "", output.dtype))
                    for output, value in zip(outputs, stored.graph.outputs)
                ]
            return dict(zip(names, outputs))

    def compile(self, path: Path, **flags: Option) -> None:
        """Writes an object file or a shared library, and a C header. `flags` are those of `onnx-ir-compile`."""
        with self._stored() as ir:
            run_program("onnx-ir-compile", ir, f"-o={os.fspath(path)}", *spell_flags(flags))

    @contextlib.contextmanager
    def _stored(self) -> Iterator[pathlib.Path]:
        with tempfile.TemporaryDirectory() as folder:
            ir = pathlib.Path(folder, "model.mlirbc")
            self.save_mlir(ir, bytecode=True)
            yield ir
