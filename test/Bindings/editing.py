# RUN: %python %s

import threading
import unittest

import ml_dtypes
import numpy as np
import onnx
import onnx_ir_mlir as oi
import onnxruntime

HEADER = '<ir_version: 10, opset_import: ["": 21, "com.example": 1]>'
NETWORK = """g (float[n, 4] x, bool c) => (float[?, ?] y, float[?, ?] z) <float[4, 2] w = {1, 2, 3, 4, 5, 6, 7, 8}> {
  [first] a = Relu(x)
  [second] b = MatMul(a, w)
  [third] y = LeakyRelu<alpha = 0.5>(b)
  late = Neg(x)
  z = If(c) <then_branch = t () => (float[?, ?] p) { p = Abs(late) },
             else_branch = e () => (float[?, ?] q) { q = Exp(late) }>
}"""
X = np.array([[1, -2, 3, -4], [-5, 6, -7, 8]], np.float32)
W = np.arange(1, 9, dtype=np.float32).reshape(4, 2)


def load(text):
    return oi.load(onnx.parser.parse_model(HEADER + text))


def evaluate(model, **feeds):
    session = onnxruntime.InferenceSession(model.to_onnx())
    return dict(zip([output.name for output in session.get_outputs()], session.run(None, feeds)))


class Editing(unittest.TestCase):
    def setUp(self):
        self.model = load(NETWORK)
        self.graph = self.model.graph
        self.op = self.graph.build
        self.x, self.a, self.b, self.y, self.late = map(self.graph.value, ["x", "a", "b", "y", "late"])

    def result(self, name="y", **feeds):
        return evaluate(self.model, x=X, c=np.array(True), **feeds)[name]

    def refuses(self, message, edit, *arguments, error=oi.ModelError, **keywords):
        before = str(self.model)
        self.assertRaisesRegex(error, message, edit, *arguments, **keywords)
        self.assertEqual(str(self.model), before)

    def test_new_ops_are_inferred(self):
        self.assertEqual(self.op.Concat(self.a, self.x, axis=0).shape, ("2*n", 4))
        self.assertEqual(self.op.Reshape(self.b, [-1]).shape, ("2*n",))
        self.assertEqual(self.op.Reshape(self.b, self.op.Shape(self.y)).shape, ("n", 2))
        self.assertEqual(self.op.Cast(self.a, to=np.float16).dtype, "float16")
        values, indices = self.op.TopK(self.a, [3])
        self.assertEqual((values.shape, indices.dtype), (("n", 3), "int64"))
        self.assertEqual([v.shape for v in self.op.Split(self.a, axis=1, num_outputs=2)], [("n", 2)] * 2)
        self.assertEqual(self.op.NonZero(self.a).shape, (2, "u0"))

    def test_a_config_builds_its_op_again(self):
        pad = self.op.Pad(self.a, pads=[0, 1, 0, 1], constant_value=2, mode="constant").producer
        self.assertEqual((pad.inputs, pad.config["pads"]), ([self.a], [0, 1, 0, 1]))
        self.assertEqual(self.op.Pad(self.a, **pad.config).producer.config, pad.config)

    def test_numbers_take_the_type_that_is_wanted(self):
        half = self.op.Cast(self.a, to="bfloat16")
        self.assertEqual(self.op.Mul(half, 2).producer.inputs[1].dtype, "bfloat16")
        self.assertEqual(self.op.Resize(self.a, None, [1, 2]).shape, ("n", 8))
        self.assertEqual(self.op.Add(1, 2.5).dtype, "float32")
        self.refuses("i64 cannot hold the number 0.5", self.op.Mul, self.op.Shape(self.a), 0.5)
        self.refuses("element types must agree", self.op.Add, self.a, np.ones(4))

    def test_arrays_of_each_type(self):
        types = [bool, np.uint8, np.int64, ">i4", np.float16, np.complex64, ml_dtypes.bfloat16, ml_dtypes.int4]
        arrays = [(np.arange(size * 2) % 3).astype(dtype).reshape(2, size).T for dtype in types for size in (0, 3, 999)]
        for array in [*arrays, np.float32(3), np.array(["a", "é"])]:
            np.testing.assert_array_equal(self.op.Constant(value=array).constant, array)

    def test_custom_ops(self):
        like = self.op.Foo(self.a, None, 1.5, _domain="com.example", _type=self.b, _name="foo", tags=["a"], n=3)
        self.assertEqual((like.shape, like.producer.name, like.producer.inputs[1]), (("n", 2), "foo", None))
        like.producer.set_config(n=None, alpha=0.5)
        self.assertEqual(like.producer.config, {"alpha": 0.5, "tags": ["a"]})
        one, _ = self.op.Bar(self.a, _domain="com.example", _type=[("int32", ["n + 1"]), self.a])
        self.assertEqual((one.dtype, one.shape), ("int32", ("n + 1",)))

    def test_mistakes_in_an_op(self):
        self.refuses("no operator is called 'Rleu'; nearest: .*'Relu'", self.op.Rleu, self.a)
        self.refuses("no input or config entry is called 'alfa'; nearest: 'alpha'", self.op.Elu, self.a, alfa=1)
        self.refuses("Concat: the required attribute 'axis' is missing", self.op.Concat, self.a)
        self.refuses("'axis' must be an integer, but is a float", self.op.Softmax, self.a, axis=0.5)
        self.refuses("must be one of .*reflect", self.op.Pad, self.a, [0] * 4, mode="mirror")
        self.refuses("expected at most 1 input", self.op.Relu, self.a, 1.0)
        self.refuses("MatMul: .*'b'", self.op.MatMul, self.b, W)
        self.refuses("'condition' cannot hold f32", self.op.Where, self.a, self.a, self.a)
        self.refuses("subgraphs", self.op.If, self.graph.value("c"))
        self.refuses("expected a Value", self.op.Relu, self.a.producer, error=TypeError)
        self.refuses("another model", self.op.Relu, load(NETWORK).graph.inputs[0], error=ValueError)

    def test_replacing_and_erasing(self):
        self.graph.replace(self.a, self.op.Abs(self.x))
        self.graph.erase(self.a)
        self.assertEqual(self.b.producer.inputs[0].name, "a")
        np.testing.assert_array_equal(self.result(), np.abs(X) @ W)
        self.assertRaisesRegex(RuntimeError, "erased", lambda: self.a.shape)
        self.assertEqual(repr(self.a), "<stale Value>")
        self.refuses("'b' is used by LeakyRelu 'third'", self.graph.erase, self.b)
        self.refuses("'y' is an output", self.graph.erase, self.y)

    def test_an_op_goes_in_after_a_value(self):
        self.graph.replace(self.y, self.op.Add(self.y, 1))
        np.testing.assert_array_equal(self.result(), np.maximum(X, 0) @ W + 1)

    def test_a_later_value_moves_up(self):
        self.graph.replace(self.a, self.op.Abs(self.late))
        np.testing.assert_array_equal(self.result(), np.abs(X) @ W)

    def test_types_follow_a_change(self):
        self.graph.replace(self.graph.value("w"), np.ones((4, 7), np.float32))
        self.assertEqual(self.y.shape, ("n", 7))
        self.refuses("Exp that makes 'q'", self.graph.replace, self.late, np.ones(2, np.int32))
        self.graph.replace(self.late, self.op.Transpose(self.x))
        self.assertEqual(self.graph.value("z").shape, (4, "n"))
        self.refuses("MatMul 'second'", self.graph.replace, self.x, np.ones((2, 5), np.float32))

    def test_cycles_and_scopes(self):
        self.refuses("cycle", self.graph.replace, self.a, self.y)
        self.refuses("cycle", self.a.producer.set_input, 0, self.b)
        branch = self.graph.value("z").producer.graphs[0]
        [p] = branch.outputs
        self.refuses("outside its subgraph", self.op.Relu, p)
        self.refuses("outside its subgraph", self.graph.replace, self.a, p)
        self.refuses("cycle", branch.build.Relu, self.graph.value("z"))
        branch.replace(p, branch.build.Add(p, self.a))
        np.testing.assert_array_equal(self.result("z"), np.abs(X) + np.maximum(X, 0))

    def test_configs_and_inputs_change_in_place(self):
        leaky = self.y.producer
        leaky.set_config(alpha=2)
        leaky.set_input(0, self.x)
        np.testing.assert_array_equal(self.result(), np.where(X < 0, 2 * X, X))
        self.refuses("must be a float", leaky.set_config, alpha="steep")
        self.refuses("required input 'X' is missing", leaky.set_input, 0, None)
        self.refuses("has no input 5", leaky.set_input, 5, self.x, error=IndexError)

    def test_what_an_op_has_taught_goes_with_it(self):
        model = load("g (float[n] x) => (float[?, ?] y) <int64[2] s = {2, 2}> { y = Reshape(x, s) }")
        model.graph.outputs[0].producer.set_config(shape=[2, 3])
        self.assertTrue(model.graph.is_equal("n", 6))
        model.graph.outputs[0].producer.set_config(shape=[1, -1])
        model.graph.erase(model.graph.build.Reshape(model.graph.inputs[0], [5]))
        self.assertFalse(model.graph.is_equal("n", 5))
        model.run()
        self.assertEqual(evaluate(model, x=np.ones(9, np.float32))["y"].shape, (1, 9))

    def test_a_loop_forgets_its_number_of_trips(self):
        model = load("""g (int64 m, float[2] x) => (float[?, ?] y) <int64 three = {3}> {
          y = Loop(three, "") <body = b (int64 i, bool go) => (bool next, float[2] s) {
            next = Identity(go)
            s = Neg(x) }> }""")
        model.run("onnx-infer-shapes")
        [y] = model.graph.outputs
        self.assertEqual(y.shape, (3, 2))
        [body] = y.producer.graphs
        body.replace(body.inputs[1], body.build.Less(body.inputs[0], model.graph.value("m")))
        self.assertEqual(y.shape, ("u0", 2))

    def test_a_faulty_model_can_be_mended(self):
        model = load(NETWORK.replace("float[4, 2] w", "float[2, 4] w"))
        self.assertRaisesRegex(oi.ModelError, "MatMul 'second'", model.run)
        model.graph.replace(model.graph.value("w"), W)
        self.assertEqual(model.graph.outputs[0].shape, ("n", 2))

    def test_names(self):
        self.y.name, self.b.name, self.b.producer.name = "logits", "product", "dense"
        self.assertEqual(self.graph.output_names, ["logits", "z"])
        node = next(node for node in onnx.load_from_string(self.model.to_onnx()).graph.node if node.name == "dense")
        self.assertEqual(node.output, ["product"])
        self.refuses("another value is called 'a'", setattr, self.b, "name", "a")
        self.x.name = "pixels"
        self.assertIn("logits", evaluate(self.model, pixels=X, c=np.array(True)))

    def test_inputs_and_outputs(self):
        bias = self.graph.add_input("bias", "float32", ["n", None])
        self.assertEqual(bias.shape, ("n", "bias_1"))
        self.graph.add_output(self.op.Concat(self.a, bias, axis=1), "both")
        self.assertEqual(self.result("both", bias=X).shape, (2, 8))
        self.refuses("'bias' cannot be removed while it is used by Concat", self.graph.remove_input, bias)
        self.refuses("another output is called 'y'", self.graph.add_output, self.y)
        self.refuses("a number or a name", self.graph.add_input, "more", "float32", ["n + 1"])
        branches = self.graph.value("z").producer
        self.graph.remove_output("z")
        self.graph.erase(branches)
        self.graph.remove_input(self.graph.value("c"))
        self.assertEqual(list(evaluate(self.model, x=X, bias=X)), ["y", "both"])

    def test_threads_take_turns(self):
        def work():
            for _ in range(30):
                self.graph.replace(self.graph.outputs[0], self.op.Neg(self.x))
                self.model.to_onnx()

        threads = [threading.Thread(target=work) for _ in range(3)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        self.assertEqual(sum(op.op_type == "Neg" for op in self.graph.ops), 91)
        np.testing.assert_array_equal(self.result(), -X)

    def test_no_edit_starts_inside_another(self):
        class Meddler:
            def __array__(_, *arguments, **keywords):
                self.graph.erase(self.late)

        self.refuses("in the middle of another call", self.op.Add, self.a, Meddler(), error=RuntimeError)


unittest.main()
