# RUN: %python %s %generated/signatures.json
"""Holds the records of ONNX Runtime's operators against its own schemas."""

import json
import sys
from pathlib import Path
from types import SimpleNamespace

import onnx
from onnxruntime.capi._pybind_state import get_all_operator_schema
from signatures import check_attributes, check_type_variables, check_values


def as_onnx_schema(schema):
    """The same facts, under the names that onnx.defs gives them."""

    def parameter(p):
        return SimpleNamespace(name=p.name, type_str=p.typeStr, option=p.option, is_homogeneous=p.isHomogeneous)

    def attribute(a):
        default = onnx.AttributeProto.FromString(a._default_value)
        return SimpleNamespace(type=a.type, required=a.required, default_value=default)

    return SimpleNamespace(
        name=schema.name,
        since_version=schema.since_version,
        type_constraints=schema.type_constraints,
        inputs=[parameter(p) for p in schema.inputs],
        outputs=[parameter(p) for p in schema.outputs],
        attributes={name: attribute(a) for name, a in schema.attributes.items()},
    )


def check_operator(schema, op):
    if op["versions"] != [schema.since_version]:
        yield f"has the versions {op['versions']}, expected {schema.since_version}"
    yield from check_attributes(schema, op, is_newest=True)
    yield from check_values(schema, schema.inputs, op["inputs"], is_newest=True)
    yield from check_values(schema, schema.outputs, op["outputs"], is_newest=True)
    yield from check_type_variables(schema, op)


def main():
    schemas = {(schema.domain, schema.name): schema for schema in get_all_operator_schema()}
    ops = [
        op
        for op in json.loads(Path(sys.argv[1]).read_text())
        if op["domain"] == "com.microsoft" or op["name"] == "SimplifiedLayerNormalization"
    ]
    faults = [
        f"{op['name']}: {fault}"
        for op in ops
        for fault in check_operator(as_onnx_schema(schemas[op["domain"], op["name"]]), op)
    ]
    print(*faults, f"{len(ops)} operators", sep="\n")
    sys.exit(bool(faults) or not ops)


main()
