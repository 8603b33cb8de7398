# RUN: %python %s %corpus/faults/annotations_everywhere/model.onnx
"""Doc strings, metadata, denotations and quantisation annotations stay on what survives."""

import re
import subprocess
import sys

import onnx
import onnxruntime
from onnx import parser

MODEL = """
<ir_version: 10, opset_import: ["": 18, "local": 1]>
main (float[n, 4] x, bool c, seq(float[2]) list) => (float[n, 4] y, int64[2, KEEP_axis] hits, seq(float[2]) same)
    <float[4] w = {1, 2, 3, 4}, float scale = {0.5}, bool always = {1}, float[n, 4] a, float[n, 4] b, float[4] w> {
  [first] a = Mul(x, w)
  b = LeakyRelu<alpha = 0.5>(a)
  twin = LeakyRelu<alpha = 0.5>(a)
  k = Constant<value = float[4] {4, 3, 2, 1}>()
  d = Sum(b, twin, k)
  e = If(c) <then_branch = p () => (float[n, 4] t) <float[4] v = {5, 6, 7, 8}> { [step] t = Add(d, v) },
             else_branch = q () => (float[n, 4] t) { [step] t = Neg(d) }>
  f = If(always) <then_branch = p () => (float[n, 4] u) { [taken] u = Sin(e) },
                  else_branch = q () => (float[n, 4] u) { u = Cos(e) }>
  [call] y = local.F(f)
  hits = NonZero(y)
  same = SequenceErase(list)
}
<domain: "local", opset_import: ["": 18]>
F (p) => (r) {
  [inner] q = Tanh(p)
  r = Erf(q)
}
"""


def note(part, label):
    part.doc_string = f"KEEP_{label}_doc"
    part.metadata_props.add(key="note", value=f"KEEP_{label}_metadata")


def build():
    model = parser.parse_model(MODEL)
    graph = model.graph
    first, leaky, twin, constant, _, choice, settled, call, *_ = graph.node
    then, otherwise = (attribute.g for attribute in choice.attribute)
    parts = [first, leaky, choice, constant.attribute[0].t, settled.attribute[0].g.node[0]]
    parts += [*graph.initializer[:2], graph.input[0], graph.output[0], graph.value_info[0], graph.value_info[2]]
    parts += [then, then.initializer[0], then.output[0], model.functions[0].node[0]]
    for index, part in enumerate(parts):
        note(part, f"part{index}")
    note(call, "call")
    note(model.functions[0], "function")
    note(then.node[0], "add")
    note(otherwise.node[0], "neg")
    twin.doc_string = "Another doc string does not keep two nodes apart."
    leaky.attribute[0].doc_string = "KEEP_attribute"
    graph.value_info[0].type.denotation = "KEEP_type"
    graph.value_info[0].type.tensor_type.shape.dim[1].denotation = "KEEP_dim"
    graph.input[2].type.sequence_type.elem_type.tensor_type.shape.dim[0].denotation = "KEEP_element_dim"
    graph.quantization_annotation.add(tensor_name="a").quant_parameter_tensor_names.add(key="KEEP_scale", value="scale")
    return model


def convert(model, *steps):
    content = model.SerializeToString()
    for flags in steps:
        content = subprocess.run(["onnx-ir-opt", *flags.split()], input=content, capture_output=True, check=True).stdout
    result = onnx.load_from_string(content)
    onnx.checker.check_model(result, full_check=True)
    onnxruntime.InferenceSession(content)
    return result


def texts(message):
    return sorted(re.findall(r"KEEP_\w+", str(message)))


def check(model, result, gone=()):
    expected = [text for text in texts(model) if not text.startswith(gone)]
    assert texts(result) == expected, sorted(set(texts(result)) ^ set(expected)) or texts(result)
    initializers = {tensor.name for tensor in result.graph.initializer}
    assert result.graph.quantization_annotation[0].quant_parameter_tensor_names[0].value in initializers


onnxruntime.set_default_logger_severity(4)
fault = onnx.load(sys.argv[1])
check(fault, convert(fault, "--emit-onnx"))
check(fault, convert(fault, "", "--onnx-pipeline --emit-bytecode", "--emit-onnx"))

model = build()
check(model, convert(model, "--emit-onnx"), gone=("KEEP_call", "KEEP_function"))
result = convert(model, "--keep-functions=F", "--onnx-pipeline --emit-bytecode", "--emit-onnx --opset=21")
check(model, result)
operators = [node.op_type for node in result.graph.node]
assert operators.count("LeakyRelu") == 1 and operators.count("If") == 1, operators
for branch in result.graph.node[operators.index("If")].attribute:
    assert branch.g.node[0].doc_string == f"KEEP_{branch.g.node[0].op_type.lower()}_doc", branch
