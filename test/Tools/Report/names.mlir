// Names stay text in every report.

// RUN: onnx-ir-opt %s --summary | FileCheck %s --check-prefix=TEXT
// TEXT: 'a"b\N<i>&lt;{c|d}é': f32[
// TEXT: 'two\nlines\xFF':
// TEXT: 1 1 x\n.</b>

// RUN: onnx-ir-opt %s --summary=json | %python -m json.tool | FileCheck %s --check-prefix=JSON
// JSON: "name": "a\"b\\N<i>&lt;{c|d}\u00e9"
// JSON: "name": "two\nlines\ufffd"
// JSON: "op": "x\n.</b>"

// RUN: onnx-ir-opt %s --emit-dot | FileCheck %s --check-prefix=DOT
// DOT: n0 [label=<<b>&apos;a&quot;b\\N&lt;i&gt;&amp;lt;{c|d}é&apos;</b>>
// DOT: n1 [label=<<b>x\\n.&lt;/b&gt;</b><br/>&apos;&gt;]; n9 [\\&apos;<br/>&lt;k&gt; = &apos;\\G&amp;&apos;>];
// DOT: n2 [label=<<b>&apos;two\\nlines\\xFF&apos;</b>>
// DOT: n0 -> n1 [label=< f32[&quot;&lt;n&gt;{{[^<>]*}}&quot;]>];

!input = tensor<?xf32, #onnx_ir.dims<"<n>\0A\FF">>
func.func @main(%x: !input {onnx_ir.name = "a\"b\\N<i>&lt;{c|d}é"}) -> (tensor<2xf32> {onnx_ir.name = "two\0Alines\FF"}) {
  %y = onnx_ir.custom "x\0A" "</b>"(%x) config {"<k>" = "\\G&"} : (!input) -> tensor<2xf32> loc(">]; n9 [\\")
  onnx_ir.yield %y : tensor<2xf32>
}
