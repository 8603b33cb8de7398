# RUN: %python %s %generated/signatures.json
# RUN: %if newest-onnx %{ %newest-python %s %generated/signatures.json %}
"""Holds the ops' records against every version of every operator in onnx.defs.

Operator names after the first argument narrow the check.
"""

import json
import re
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import onnx

# These import to another op.
REPLACED = {"Scatter", "Upsample"}

# These came after the release of their opset, so an older package lacks them.
LATE_VERSIONS = {("Attention", 25)}

# What an old version has that the newest lacks, or has otherwise. Each needs an upgrade on import.
OLD_ATTRIBUTES = {
    "BatchNormalization": {"is_test", "spatial"},
    "Cast": {"to"},
    "Constant": {"sparse_value", "value"}
    | {f"value_{kind}{s}" for kind in ("float", "int", "string") for s in ("", "s")},
    "Dropout": {"is_test"},
    "GRU": {"output_sequence"},
    "Gemm": {"broadcast"},
    "GlobalLpPool": {"p"},
    "LSTM": {"output_sequence"},
    "LabelEncoder": {"classes_strings"},
    "LpPool": {"p"},
    "Pad": {"paddings", "pads"},
    "RNN": {"output_sequence"},
    "Scan": {"directions"},
} | dict.fromkeys(
    ["Add", "And", "Div", "Equal", "Greater", "Less", "Mul", "Or", "Pow", "Sub", "Xor"],
    frozenset({"axis", "broadcast"}),
)
OLD_DEFAULTS = {
    ("GRU", 1): {"direction"},  # ONNX misspells it.
    ("GridSample", 16): {"mode"},
    ("Selu", 1): {"alpha", "gamma"},
    **{(name, version): {"axis"} for name in ("Hardmax", "LogSoftmax", "Softmax") for version in (1, 11)},
}
OLD_INPUTS = {("Resize", 10), ("Scan", 8), ("Split", 1), ("Tile", 1)}
OLD_OUTPUTS = {("BatchNormalization", version) for version in (1, 6, 7, 9)} | {("Dropout", v) for v in (1, 6, 7)}

# ODS makes no usable getter of a parameter in capitals, so this one keeps the name of its old attribute.
INPUT_NAMES = {("TopK", "K"): "k"}

KINDS = {
    "INT": {"Int", "Flag", "DType", "NumberedMode"},
    "INTS": {"Ints"},
    "FLOAT": {"Float", "Scalar"},
    "FLOATS": {"Floats"},
    "STRING": {"Text", "Mode"},
    "STRINGS": {"Texts", "Modes"},
    "TENSOR": {"Tensor"},
    "TYPE_PROTO": {"Type"},
}


def our_types(field, version):
    """The types that a field allows, as ONNX spells them."""
    types = set()
    for group in field["types"]:
        if not group["since"] <= version < group["before"]:
            continue
        for number in group["dataTypes"]:
            if number not in onnx.TensorProto.DataType.values():
                continue
            element = onnx.TensorProto.DataType.Name(number).lower()
            text = element if any("Map" in c for c in group["containers"]) else f"tensor({element})"
            for container in reversed(group["containers"]):
                prefix = {
                    "Sequence": "seq(",
                    "Optional": "optional(",
                    "Int64Map": "map(int64,",
                    "StringMap": "map(string,",
                }
                text = f"{prefix[container]}{text})"
            types.add(text)
    return types


def their_types(schema, parameter):
    constraints = {c.type_param_str: c.allowed_type_strs for c in schema.type_constraints}
    return {text.replace(" ", "") for text in constraints.get(parameter.type_str, [parameter.type_str])}


def their_arity(parameter):
    if parameter.option.name == "Variadic":
        return "Variadic" if parameter.is_homogeneous else "Mixed"
    return "Required" if parameter.option.name == "Single" else "Optional"


def check_values(schema, parameters, fields, is_newest):
    version = schema.since_version
    fields = [f for f in fields if version >= max(f["since"], f["attributeBefore"])]
    if len(fields) != len(parameters):
        yield f"has {[f['name'] for f in fields]}, expected {[p.name for p in parameters]}"
        return
    for field, parameter in zip(fields, parameters, strict=True):
        ours, theirs = our_types(field, version), their_types(schema, parameter)
        if ours != theirs:
            yield f"{field['name']} lacks {sorted(theirs - ours)}, and has {sorted(ours - theirs)} too many"
        name = INPUT_NAMES.get((schema.name, parameter.name), parameter.name)
        if is_newest and (field["name"], field["arity"]) != (name, their_arity(parameter)):
            yield f"{field['name']} ({field['arity']}) should be {parameter.name} ({their_arity(parameter)})"


def check_type_variables(schema, op):
    """Values share a type variable exactly where ONNX's do."""
    pairs = list(zip(op["inputs"] + op["outputs"], [*schema.inputs, *schema.outputs], strict=False))
    for i, (field, parameter) in enumerate(pairs):
        for other_field, other in pairs[:i]:
            ours = field["typeVariable"] != "" and field["typeVariable"] == other_field["typeVariable"]
            if ours != (parameter.type_str == other.type_str) and len(their_types(schema, parameter)) > 1:
                yield f"{field['name']} and {other_field['name']} should {'not ' * ours}share a type variable"


def has_default(field, attribute):
    """Compares a default in C++ with ONNX's."""
    text, value = field["defaultValue"], onnx.helper.get_attribute_value(attribute.default_value)
    if not text:
        return False
    if field["cases"]:
        case = field["cases"][value] if isinstance(value, int) else value.decode()
        return text.split("::")[-1].lower() == case.replace("_", "").lower()
    if field["kind"] == "DType":
        spellings = {"FLOAT": "F32", "INT32": "I32", "UINT8": "(8, false)"}
        return spellings[onnx.TensorProto.DataType.Name(value)] in text
    if isinstance(value, bytes):
        return json.loads(text) == value.decode()
    numbers = re.findall(r"(?<!\w)-?\d[\d.e+-]*", text.replace("true", "1").replace("false", "0"))
    return np.array_equal(np.float32(numbers), np.float32(value).ravel())


def check_attributes(schema, op, is_newest):
    version = schema.since_version
    fields = {f["name"]: f for f in op["config"] if f["since"] <= version}
    fields |= {f["attributeName"] or f["name"]: f for f in op["inputs"] if f["since"] <= version < f["attributeBefore"]}
    old = OLD_ATTRIBUTES.get(schema.name, set()) if not is_newest or schema.name == "Constant" else set()
    if extra := fields.keys() - schema.attributes.keys() - old:
        yield f"has no attribute {sorted(extra)}"
    for name, attribute in schema.attributes.items():
        if name in old or name == "consumed_inputs" or name in op["regions"]:
            continue
        if name not in fields:
            yield f"lacks the attribute {name}"
            continue
        field = fields[name]
        if field["kind"] not in KINDS[attribute.type.name]:
            yield f"{name} is {field['kind']}, expected {attribute.type.name}"
        elif field["types"]:
            continue
        elif field["kind"] == "DType" and attribute.default_value.name and not attribute.default_value.i:
            if field["arity"] != "Optional":
                yield f"{name} should be optional, since its default is no type"
        elif attribute.default_value.name and field["kind"] != "Modes":
            if not has_default(field, attribute) and name not in OLD_DEFAULTS.get((schema.name, version), ()):
                yield f"{name} should default to {onnx.helper.get_attribute_value(attribute.default_value)}"
        elif is_newest and (field["arity"] == "Required" and not field["defaultValue"]) != attribute.required:
            yield f"{name} should be {'required' if attribute.required else 'optional'}"


def check_operator(schemas, op, newest_opset):
    missing = LATE_VERSIONS - {(s.name, s.since_version) for s in schemas}
    versions = [v for v in op["versions"] if v <= newest_opset and (op["name"], v) not in missing]
    if versions != [s.since_version for s in schemas]:
        yield f"has the versions {versions}, expected {[s.since_version for s in schemas]}"
    deprecated = schemas[-1].since_version if schemas[-1].deprecated else 0
    if op["deprecatedSince"] != deprecated:
        yield f"deprecatedSince should be {deprecated}"
    for schema in schemas:
        key, is_newest = (schema.name, schema.since_version), schema.since_version == op["versions"][-1]
        faults = [*check_attributes(schema, op, is_newest)]
        if key not in OLD_INPUTS:
            faults += check_values(schema, schema.inputs, op["inputs"], is_newest)
        if key not in OLD_OUTPUTS:
            faults += check_values(schema, schema.outputs, op["outputs"], is_newest)
        if is_newest:
            faults += check_type_variables(schema, op)
        yield from (f"version {schema.since_version}: {fault}" for fault in faults)


def main():
    ops = {(op["domain"], op["name"]): op for op in json.loads(Path(sys.argv[1]).read_text())}
    history, newest_opsets = defaultdict(list), {}
    for schema in sorted(onnx.defs.get_all_schemas_with_history(), key=lambda schema: schema.since_version):
        history[schema.domain, schema.name].append(schema)
        newest_opsets[schema.domain] = schema.since_version

    faults = []
    for (domain, name), schemas in sorted(history.items()):
        if name in REPLACED or (sys.argv[2:] and name not in sys.argv[2:]):
            continue
        op = ops.get((domain, name))
        faults += [
            f"{name}: {f}" for f in (check_operator(schemas, op, newest_opsets[domain]) if op else ["has no op"])
        ]
    print(*faults, f"{len(history)} operators in {sum(map(len, history.values()))} versions", sep="\n")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
