"""Loads an ONNX model into JAX as a function that works under `jit`, and compares it with ONNX Runtime.

It needs onnx-ir-opt on the PATH, and the packages jax, onnxruntime and safetensors.
"""

from __future__ import annotations

import argparse
import subprocess
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import jax
import numpy as np
from jax.extend.core import Primitive
from jax.extend.mlir import ir, refine_polymorphic_shapes
from jax.extend.mlir.dialects import func, stablehlo
from jax.extend.mlir.passmanager import PassManager
from jax.interpreters import mlir

# ONNX's indices have 64 bits.
jax.config.update("jax_enable_x64", True)
stablehlo.register_stablehlo_passes()

DTYPES = [
    *("bool", "complex64", "complex128", "bfloat16", "float16", "float32", "float64", "float4_e2m1fn"),
    *(f"float8_{kind}" for kind in ("e4m3fn", "e4m3fnuz", "e5m2", "e5m2fnuz", "e8m0fnu")),
    *(f"{kind}{bits}" for kind in ("int", "uint") for bits in (2, 4, 8, 16, 32, 64)),
]


def find_function(module: ir.Module, name: str = "main") -> Any:
    return ir.SymbolTable(module.operation)[name]


def fix_sizes(module: ir.Module, arguments: Sequence[Any]) -> None:
    """Replaces the call of @main.sizes, if there is one, by its results."""
    call = next((op for op in find_function(module).entry_block if isinstance(op, func.CallOp)), None)
    if call is None:
        return

    def read(operand: Any) -> Any:
        if isinstance(operand.owner, ir.Block):
            return np.asarray(arguments[ir.BlockArgument(operand).arg_number])
        shape = arguments[ir.BlockArgument(operand.owner.operand).arg_number].shape
        return np.asarray(shape[operand.owner.dimension.value], np.int32)

    alone = ir.Module.create()
    alone.body.append(find_function(module, call.callee.value).detach_from_parent())
    values = stablehlo.eval_module(alone, [mlir.ir_attribute(read(operand)) for operand in call.operands])
    with ir.InsertionPoint(call):
        for result, value in zip(call.results, values, strict=True):
            result.replace_all_uses_with(stablehlo.constant(value))
    call.erase()


def refine(module: ir.Module, arguments: Sequence[Any]) -> bytes:
    types = ",".join(str(ir.RankedTensorType.get(x.shape, mlir.dtype_to_ir_type(x.dtype))) for x in arguments)
    copy = module.operation.clone()
    if arguments:
        PassManager.parse(f"builtin.module(stablehlo-refine-arguments{{types='{types}'}})").run(copy)
    return bytes(refine_polymorphic_shapes(mlir.module_to_bytecode(copy)))


def specialize(text: str, arguments: Sequence[Any]) -> bytes:
    """Gives the module with static shapes. Raises an error if the arguments fail its checks."""
    with mlir.make_ir_context(), ir.Location.unknown():
        module = ir.Module.parse(text)
        fix_sizes(module, arguments)
        try:
            return refine(module, arguments)
        except (ir.MLIRError, jax.errors.JaxRuntimeError):
            # Refinement stumbles over wrong sizes before it reads the checks. Without results, only those are left.
            main = find_function(module)
            main.entry_block.operations[-1].erase()
            func.ReturnOp([], ip=ir.InsertionPoint(main.entry_block))
            main.attributes["function_type"] = ir.TypeAttr.get(ir.FunctionType.get(main.type.inputs, []))
            del main.attributes["res_attrs"]
            PassManager.parse("builtin.module(canonicalize)").run(module.operation)
            refine(module, arguments)
            raise


def describe_results(*_: Any, code: bytes, dtypes: tuple[Any, ...]) -> list[Any]:
    with mlir.make_ir_context():
        module = ir.Module.parse(code)
        types = find_function(module).type.results
        return [jax.core.ShapedArray(type_.shape, dtype) for type_, dtype in zip(types, dtypes, strict=True)]


def inline_module(context: Any, *operands: Any, code: bytes, dtypes: tuple[Any, ...]) -> Any:
    module = ir.Module.parse(code)
    types = find_function(module).type.results
    outer = context.module_context
    name = mlir.merge_mlir_modules(outer.module, "onnx", module, dst_symtab=outer.symbol_table)
    return func.CallOp(types, name, list(operands)).results


call_module = Primitive("onnx")
call_module.multiple_results = True
call_module.def_impl(lambda *operands, **params: jax.jit(partial(call_module.bind, **params))(*operands))
call_module.def_abstract_eval(describe_results)
mlir.register_lowering(call_module, inline_module)


class Model:
    """A lowered model. It takes its arguments by name, weights included, and gives its outputs by name.

    The arguments in `static_names` decide sizes, so they must not be traced.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        with mlir.make_ir_context():
            module = ir.Module.parse(text)
            main = find_function(module)
            inputs, outputs = list(main.attributes.get("arg_attrs", [])), list(main.result_attrs)
            self.input_names = [each["onnx.name"].value for each in inputs]
            self.static_names = [each["onnx.name"].value for each in inputs if "onnx.static" in each]
            self.output_names = [each["onnx.name"].value for each in outputs]
            self.lengths = [list(each["onnx.lengths"]) if "onnx.lengths" in each else [] for each in outputs]
            dtypes = {str(mlir.dtype_to_ir_type(dtype)): dtype for dtype in map(np.dtype, DTYPES)}
            self.dtypes = tuple(dtypes[str(type_.element_type)] for type_ in main.type.results)

    def __call__(self, named: dict[str, Any]) -> dict[str, Any]:
        arguments = [named[name] for name in self.input_names]
        results = call_module.bind(*arguments, code=specialize(self.text, arguments), dtypes=self.dtypes)
        return dict(zip(self.output_names, results, strict=True))

    def trim(self, outputs: dict[str, Any]) -> list[Any]:
        """Lists the outputs without what `pad-to-bounds` has added. This cannot be traced."""
        results = [np.asarray(outputs[name]) for name in self.output_names]
        sizes = {place: int(results[place]) for places in self.lengths for place in places if place >= 0}
        return [
            result[(*(slice(sizes.get(place)) for place in places), ...)]
            for index, (result, places) in enumerate(zip(results, self.lengths, strict=True))
            if index not in sizes
        ]


def load(path: Path) -> tuple[Model, dict[str, Any]]:
    """Gives the model and its large weights."""
    import safetensors.numpy

    with tempfile.TemporaryDirectory() as scratch:
        weights = Path(scratch, "weights.safetensors")
        passes = "--freeze-defaults", "--onnx-pipeline", f"--onnx-to-stablehlo=weights-file={{{weights}}}"
        text = subprocess.check_output(["onnx-ir-opt", path, *passes], text=True)
        return Model(text), safetensors.numpy.load_file(weights)


def main() -> None:
    import onnxruntime

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("sizes", nargs="*", default=[1], type=int, help="for each run, the size of all dynamic axes")
    args = parser.parse_args()

    model, weights = load(args.model)
    run = jax.jit(lambda weights, inputs: model(weights | inputs))

    session = onnxruntime.InferenceSession(args.model)
    generator = np.random.default_rng(0)
    for size in args.sizes:
        inputs = {}
        for value in session.get_inputs():
            name = value.type[len("tensor(") : -1]
            noise = generator.uniform(0, 2, [axis if isinstance(axis, int) else size for axis in value.shape])
            inputs[value.name] = noise.astype("float32" if name == "float" else name)
        outputs = run(weights, inputs)
        for name, expected in zip(model.output_names, session.run(None, inputs), strict=True):
            np.testing.assert_allclose(outputs[name], expected, rtol=1e-3, atol=1e-5, strict=True)
            print(f"{name} {expected.shape} matches ONNX Runtime")


if __name__ == "__main__":
    main()
