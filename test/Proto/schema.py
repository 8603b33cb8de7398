# RUN: protoc --proto_path=%S/../../proto --descriptor_set_out=%t onnx_ir_model.proto
# RUN: %python %s %t
"""Holds our schema against the onnx package's, which may be older."""

import sys
from pathlib import Path

import onnx
from google.protobuf import descriptor_pb2

Field = descriptor_pb2.FieldDescriptorProto


def list_facts(package, messages, enums, scope=""):
    for enum in enums:
        for value in enum.value:
            yield (scope + enum.name, value.name, value.number)
    for message in messages:
        name = scope + message.name
        for field in message.field:
            yield (
                name,
                field.name,
                field.number,
                field.label,
                Field.TYPE_BYTES if field.type == Field.TYPE_STRING else field.type,
                field.type_name.removeprefix(f".{package}."),
                field.options.packed,
                field.HasField("oneof_index"),
            )
        yield from list_facts(package, message.nested_type, message.enum_type, name + ".")


(ours,) = descriptor_pb2.FileDescriptorSet.FromString(Path(sys.argv[1]).read_bytes()).file
theirs = descriptor_pb2.FileDescriptorProto.FromString(onnx.ModelProto.DESCRIPTOR.file.serialized_pb)
assert ours.name != theirs.name
assert ours.package != theirs.package

our_facts = set(list_facts(ours.package, ours.message_type, []))
their_facts = set(list_facts(theirs.package, theirs.message_type, []))
assert their_facts <= our_facts, their_facts - our_facts

our_version = ours.enum_type[0].value[0].number
assert our_version >= onnx.IR_VERSION
if our_version == onnx.IR_VERSION:
    assert our_facts <= their_facts, our_facts - their_facts
