# RUN: %python %s

import unittest

import numpy as np
import onnx
import onnx_ir_mlir as oi
import onnxruntime

HEADER = '<ir_version: 10, opset_import: ["": 21, "com.example": 1]>'
SUMS = """g (float[n, 4] a, float[n, 4] b, float[m, 4] c) => (float[?, ?] y, float[?, ?] z) {
  s = Add(a, b)
  [act] y = Relu(s)
  t = Add(a, c)
  z = Relu(t)
}"""


def load(text):
    return oi.load(onnx.parser.parse_model(HEADER + text))


def op_types(model):
    return [op.op_type for op in model.graph.walk() if op.op_type != "Constant"]


def add_relu(op, a, b):
    return op.Relu(op.Add(a, b))


def fused(op, a, b):
    return op.AddRelu(a, b, _domain="com.example")


def same_shapes(match, a, b):
    return match.is_equal(a.shape, b.shape)


class Rewrites(unittest.TestCase):
    def refuses(self, error, message, replacement, condition=None):
        model = self.model = load(SUMS)
        before, value = str(model), model.graph.outputs[0]
        self.assertRaisesRegex(error, message, model.rewrite, oi.Rewrite(add_relu, replacement, condition))
        self.assertEqual((str(model), value.name), (before, "y"))

    def test_only_equal_sizes_are_fused(self):
        model = load(SUMS)
        model.run(rewrites=[oi.Rewrite(add_relu, fused, same_shapes)])
        self.assertEqual(op_types(model), ["AddRelu", "Add", "Relu"])
        y = model.graph.outputs[0]
        self.assertEqual((y.name, y.shape, y.producer.name), ("y", ("n", 4), "act"))

    def test_assumptions_count(self):
        model = load(SUMS)
        model.set_sizes(assume=["m == n", "n <= 8"])
        small = oi.Rewrite(add_relu, fused, lambda m, a, b: same_shapes(m, a, b) and m.is_at_most(b.shape[0], 8))
        self.assertEqual(model.rewrite(small), 2)

    def test_a_shared_value_stays(self):
        model = load(SUMS)
        model.graph.add_output(model.graph.value("s"))
        self.assertEqual(model.rewrite(oi.Rewrite(add_relu, fused)), 1)

    def test_a_rewrite_keeps_the_values(self):
        model = load("g (float[n] x) => (float[?] y) <float two = {2}> { d = Mul(two, x)\n y = Relu(d) }")
        self.assertEqual(model.rewrite(oi.Rewrite(lambda op, x: op.Mul(x, 3), lambda op, x: x)), 0)
        self.assertEqual(model.rewrite(oi.Rewrite(lambda op, x: op.Mul(x, 2), lambda op, x: op.Add(x, x))), 1)
        [y] = onnxruntime.InferenceSession(model.to_onnx()).run(None, {"x": np.float32([-1, 3])})
        self.assertEqual((op_types(model), y.tolist()), (["Add", "Relu"], [0, 6]))

    def test_a_variable_stands_for_one_value(self):
        self.assertEqual(load(SUMS).rewrite(oi.Rewrite(lambda op, a: op.Add(a, a), lambda op, a: a)), 0)

    def test_configs_match_before_and_after_lifting(self):
        text = """g (float[n, 4] x) => (float[?, ?] y) <int64[1] last = {-1}> {
          e = LeakyRelu<alpha = 0.1>(x)
          y = ReduceSum(e, last) }"""

        def pattern(op, x, alpha):
            return op.ReduceSum(op.LeakyRelu(x, alpha=alpha), [-1], keepdims=1)

        rewrite = oi.Rewrite(pattern, lambda op, x, alpha: op.Foo(x, slope=alpha, _domain="com.example"))
        for passes in "onnx-infer-shapes", "onnx-pipeline":
            model = load(text)
            model.run(passes)
            self.assertEqual(model.rewrite(oi.Rewrite(lambda op, x: op.LeakyRelu(x, alpha=0.2), lambda op, x: x)), 0)
            self.assertEqual(model.rewrite(rewrite), 1)
            self.assertAlmostEqual(model.graph.outputs[0].producer.config["slope"], 0.1)

    def test_several_outputs_and_custom_ops(self):
        model = load("""g (float[n, 4] x) => (float[?, ?] v, int64[?, ?] i) <int64[1] k = {2}> {
          f = com.example.Foo(x)
          v, i = TopK(f, k) }""")
        one = oi.Rewrite(lambda op, x, k: op.TopK(x, k, _outputs=2)[0], lambda op, x: x)
        both = oi.Rewrite(
            lambda op, x, k: op.TopK(op.Foo(x, _domain="com.example"), k, _outputs=2), lambda op, x, k: op.TopK(x, k)
        )
        self.assertEqual((model.rewrite(one, both), op_types(model)), (1, ["TopK"]))

    def test_subgraphs_are_rewritten(self):
        model = load("""g (float[n] x, bool c) => (float[?] y) {
          y = If(c) <then_branch = t () => (float[?] p) { s = Add(x, x)\n p = Relu(s) },
                     else_branch = e () => (float[?] q) { q = Exp(x) }> }""")
        model.run(rewrites=[oi.Rewrite(add_relu, fused, same_shapes)])
        self.assertEqual(op_types(model), ["If", "AddRelu", "Exp"])

    def test_an_endless_rewrite_is_stopped(self):
        endless = oi.Rewrite(lambda op, x: op.Relu(x), lambda op, x: op.Relu(op.Abs(x)))
        self.assertWarnsRegex(UserWarning, "rewriting stops", load(SUMS).rewrite, endless)

    def test_parts_are_rewritten(self):
        model = load(SUMS)
        model.partition("Add,Relu")
        self.assertEqual(model.rewrite(oi.Rewrite(add_relu, fused, same_shapes)), 1)
        self.assertIn("AddRelu", repr(model))

    def test_mistakes_in_a_rewrite(self):
        self.assertRaisesRegex(oi.ModelError, "'Rleu'", oi.Rewrite, lambda op, a: op.Rleu(a), fused)
        self.assertRaisesRegex(oi.ModelError, "'alfa'", oi.Rewrite, lambda op, a: op.Elu(a, alfa=1), fused)
        self.assertRaisesRegex(TypeError, "takes 'b'", oi.Rewrite, lambda op, a: op.Relu(a), fused)
        self.assertRaisesRegex(
            TypeError, "does not use its variable 'b'", oi.Rewrite, lambda op, a, b: op.Abs(a), fused
        )
        self.assertRaisesRegex(TypeError, "must return", oi.Rewrite, lambda op, a: a, fused)
        self.assertRaises(ValueError, load(SUMS).run, "onnx-simplify", rewrites=[oi.Rewrite(add_relu, fused)])

    def test_a_failure_leaves_the_model(self):
        def fails_late(_, b):
            return 1 / (b.name != "c")

        self.refuses(ZeroDivisionError, "division", fused, fails_late)
        self.refuses(oi.ModelError, "MatMul 'act'", lambda op, a: op.MatMul(a, np.ones((3, 3), np.float32)))
        self.refuses(oi.ModelError, "but its replacement is", lambda op, a: op.Cast(a, to="int32"))
        self.refuses(oi.ModelError, "but its replacement is", lambda op, a: op.Pad(a, [1, 0, 0, 0]))
        self.refuses(TypeError, "must return", lambda op: None)

    def test_a_rewrite_changes_only_its_match(self):
        self.refuses(oi.ModelError, "not computed before", lambda op, b: b.users[0].outputs[0].users[0].outputs[0])
        self.refuses(RuntimeError, "middle of another call", fused, lambda match: match.root.set_input(0, 1.0))
        self.refuses(RuntimeError, "middle of another call", fused, lambda match: self.model.run())

    def test_what_a_rewrite_is_given_ends_with_it(self):
        kept = []
        load(SUMS).rewrite(oi.Rewrite(add_relu, lambda op, a, b: kept.extend([op, a]) or fused(op, a, b)))
        self.assertRaises(RuntimeError, lambda: kept[1].shape)
        self.assertRaises(RuntimeError, kept[0].Relu, 1.0)


class Targets(unittest.TestCase):
    TEXT = """g (float[n, 4] x) => (float[?, ?] y) {
      a = Softmax<axis = 0>(x)
      y = Softmax(a) }"""

    def test_legalizing(self):
        model = load(self.TEXT)
        model.legalize(lambda op: op.op_type != "Softmax" or op.config["axis"] in (1, -1))
        self.assertEqual(op_types(model).count("Softmax"), 1)
        self.assertIn("Exp", op_types(model))
        self.assertRaisesRegex(oi.ModelError, "cannot legalise", model.legalize, lambda op: op.op_type != "Exp")
        model.legalize("core,Conv(kernel_shape=[3,3], strides<=2)")
        self.assertNotIn("Softmax", op_types(model))

    def test_partitioning(self):
        model = load(SUMS)
        report = model.partition(lambda op: op.op_type == "Add", name="npu")
        self.assertEqual([(part["name"], part["ops"]) for part in report["parts"]], [("npu_0", 2)])
        self.assertEqual([op["operator"] for op in report["host"]], ["Relu", "Relu"])
        call = model.graph.ops[0]
        self.assertIn("npu_0(a, b, c)", repr(model))
        self.assertEqual(len(call.outputs), 2)
        self.assertRaisesRegex(oi.ModelError, "partitioned", model.graph.build.Relu, call.outputs[0])

    def test_a_failure_leaves_the_model(self):
        model = load(self.TEXT)
        before = str(model)
        for use in model.legalize, model.partition:
            self.assertRaises(KeyError, use, lambda op: op.config["absent"])
            self.assertEqual(str(model), before)


unittest.main()
