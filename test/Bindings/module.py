# RUN: %python %s

import gc
import tempfile
import unittest
from pathlib import Path

import ml_dtypes
import numpy as np
import onnx
import onnx_ir_mlir as oi
from onnx import helper, numpy_helper

NETWORK = """
<ir_version: 10, opset_import: ["": 21, "com.example": 1]>
network (float[batch, 1, width] x, bool c) => (float[?, ?] y, float[?, ?, ?] z, float[?] k)
    <float[2, 1, 3] w = {1, 2, 3, 4, 5, 6}, int64[2] flat = {0, -1}, int64[6] pads = {0, 0, 1, 0, 0, 1}> {
  [stem] t = Conv<strides = [2], pads = [1, 1]>(x, w)
  y = Reshape(t, flat)
  z = If(c) <then_branch = a () => (float[?, ?, ?] p) { p = Pad<mode = "reflect">(x, pads) },
             else_branch = b () => (float[?, ?, ?] q) { q = Relu(x) }>
  k = com.example.Foo<alpha = 0.5, tags = ["a", "b"]>(x)
}"""


def network():
    return onnx.parser.parse_model(NETWORK)


def holder(array):
    output = helper.make_empty_tensor_value_info("w")
    return helper.make_model(helper.make_graph([], "g", [], [output], [numpy_helper.from_array(array, "w")]))


class Module(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.model = oi.load(network())
        self.model.run()

    def op(self, op_type):
        return next(op for op in self.model.graph.walk() if op.op_type == op_type)

    def test_each_source_gives_the_same(self):
        path = self.folder / "modèle 1.onnx"
        onnx.save(network(), path)
        for source in path, str(path), path.read_bytes(), memoryview(path.read_bytes()):
            self.assertEqual(str(oi.load(source)), str(oi.load(network())))

    def test_configs_are_typed(self):
        conv = self.op("Conv")
        self.assertEqual((conv.name, conv.domain, conv.config["strides"], conv.config["group"]), ("stem", "", [2], 1))
        self.assertEqual(self.op("Pad").config["mode"], "reflect")
        self.assertEqual(self.op("Foo").config, {"alpha": 0.5, "tags": ["a", "b"]})
        self.assertEqual(self.op("Foo").domain, "com.example")

    def test_values_have_formulas(self):
        [t] = self.op("Conv").outputs
        self.assertEqual((t.name, t.dtype, t.shape), ("t", "float32", ("batch", 2, "(width + 1) // 2")))
        self.assertEqual(t.producer, self.op("Conv"))
        self.assertIn(self.op("Conv").inputs[0], set(self.model.graph.inputs))
        self.assertIsNone(t.constant)

    def test_subgraphs(self):
        self.assertEqual([[op.op_type for op in graph.ops] for graph in self.op("If").graphs], [["Pad"], ["Relu"]])
        self.assertNotIn(self.op("Pad"), self.model.graph.ops)

    def test_weights_of_each_type(self):
        types = [bool, np.uint8, np.int64, np.float16, np.complex64, ml_dtypes.bfloat16, ml_dtypes.float8_e4m3fn]
        arrays = [(np.arange(size) % 3).astype(dtype) for dtype in [*types, ml_dtypes.int4] for size in (0, 1, 5, 5000)]
        for array in [*arrays, np.ones((2, 3), np.float32), np.array(["a", "é"], object)]:
            constant = oi.load(holder(array)).graph.outputs[0].constant
            np.testing.assert_array_equal(constant, array, strict=True)

    def test_weights_are_views_that_outlive_the_model(self):
        array = np.arange(100_000, dtype=np.float32)
        onnx.save(holder(array), self.folder / "w.onnx")
        [value] = oi.load(self.folder / "w.onnx").graph.outputs
        first, second = value.constant, value.constant
        del value
        gc.collect()
        self.assertTrue(np.shares_memory(first, second))
        self.assertFalse(first.flags.writeable)
        np.testing.assert_array_equal(first, array)

    def test_saved_files_load(self):
        for bytecode in False, True:
            self.model.save_mlir(self.folder / "ir", bytecode=bytecode)
            self.assertEqual(str(oi.load(self.folder / "ir")), str(self.model))
        self.model.save_onnx(self.folder / "new.onnx", opset=18)
        self.assertEqual((self.folder / "new.onnx").read_bytes(), self.model.to_onnx(opset=18))
        self.assertEqual(onnx.load(self.folder / "new.onnx").opset_import[0].version, 18)

    def test_passes_take_options(self):
        model = oi.load(network())
        model.run("onnx-set-sizes{dim=batch=1,width=9},onnx-pipeline")
        self.assertEqual(model.graph.outputs[0].shape, (1, 10))

    def test_a_check_shows_its_message(self):
        header = '<ir_version: 10, opset_import: ["": 21]>'
        model = oi.load(onnx.parser.parse_model(header + "g (float[n] x, int64[2] s) => (a, b) { a, b = Split(x, s) }"))
        model.run("onnx-to-core")
        messages = [op.config["message"] for op in model.graph.walk() if op.op_type == "onnx_ir.check"]
        self.assertIn("the parts must add up to the axis", messages)
        self.assertIn(b"the parts must add up to the axis", model.to_onnx())

    def test_failures_are_exceptions(self):
        self.assertRaises(FileNotFoundError, oi.load, self.folder / "absent.onnx")
        self.assertRaisesRegex(oi.ModelError, "web page", oi.load, b"<!DOCTYPE html>")
        self.assertRaisesRegex(ValueError, "no-such-pass", self.model.run, "no-such-pass")
        self.assertRaises(oi.ModelError, self.model.save_mlir, self.folder / "absent" / "ir")
        wrong = oi.load(onnx.parser.parse_model(NETWORK.replace("batch, 1, width", "batch, 4, width")))
        self.assertRaisesRegex(oi.ModelError, "Conv 'stem'", wrong.run)

    def test_warnings(self):
        stale = oi.load(onnx.parser.parse_model(NETWORK.replace("float[?, ?] y", "float[?] y")))
        self.assertWarnsRegex(UserWarning, "declares 'y'", stale.run)

    def test_views_end_with_a_run(self):
        conv = self.op("Conv")
        self.model.run()
        self.assertRaises(RuntimeError, lambda: conv.name)


unittest.main()
