# RUN: %python %s
"""Imports a node of every old version of every operator, with all of its inputs, outputs and former attributes."""

import subprocess
from collections import defaultdict

import onnx
from onnx import defs, helper

Kind = defs.OpSchema.AttrType
BY_KIND = {
    Kind.INT: 1,
    Kind.INTS: [1, 1],
    Kind.FLOAT: 1.0,
    Kind.FLOATS: [1.0, 1.0],
    Kind.STRING: "FLOAT",
    Kind.STRINGS: ["a"],
    Kind.TENSOR: helper.make_tensor("", onnx.TensorProto.FLOAT, [1], [1]),
}
BY_NAME = {"direction": "LEFT", "equation": "i"}
# What a valid node needs, or must lack, beyond what its schema tells.
BY_OPERATOR = {
    ("LabelEncoder", 2): {"keys_int64s": [1], "values_int64s": [1]},
    ("LpPool", 1): {"kernel_shape": [1]},
    ("Split", 1): {"split": None},
}
# These need values, bodies or tables that fit together, and have tests of their own.
SKIPPED = {"Constant", "If", "Loop", "Scan", "TreeEnsembleClassifier", "TreeEnsembleRegressor"}


def make_node(schema):
    newest = defs.get_schema(schema.name, schema.domain)
    attributes = {}
    for name, attribute in schema.attributes.items():
        if attribute.required or name not in newest.attributes:
            attributes[name] = BY_NAME.get(name, BY_KIND[attribute.type])
        elif attribute.default_value.type:
            attributes[name] = helper.get_attribute_value(attribute.default_value)
    attributes |= BY_OPERATOR.get((schema.name, schema.since_version), {})
    outputs = [f"{schema.name}.{output.name}" for output in schema.outputs]
    return helper.make_node(schema.name, ["x"] * len(schema.inputs), outputs, domain=schema.domain, **attributes)


by_opset = defaultdict(list)
for schema in defs.get_all_schemas_with_history():
    newest = defs.get_schema(schema.name, schema.domain)
    if schema.name not in SKIPPED and (schema.since_version < newest.since_version or schema.deprecated):
        by_opset[schema.domain, schema.since_version].append(make_node(schema))
assert by_opset

for (domain, opset), nodes in sorted(by_opset.items()):
    graph = helper.make_graph(nodes, "main", [onnx.ValueInfoProto(name="x")], [])
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid(domain, opset)])
    command = ["onnx-ir-translate", "--import-onnx", "-"]
    run = subprocess.run(command, input=model.SerializeToString(), capture_output=True, check=False)
    assert run.returncode == 0, f"opset {opset}: {run.stderr.decode()}"
