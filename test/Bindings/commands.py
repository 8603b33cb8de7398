# REQUIRES: jit
# RUN: %python %s

import ctypes
import json
import shutil
import tempfile
import unittest
from pathlib import Path

import ml_dtypes
import numpy as np
import onnx
import onnx_ir_mlir as oi

NETWORK = """<ir_version: 10, opset_import: ["": 21, "local": 1]>
g (float[n, 4] x, float[n, 2] bias) => (float[?, ?] y) <float[4, 2] w = {1, 2, 3, 4, 5, 6, 7, 8}> {
  product = MatMul(x, w)
  sum = Add(product, bias)
  y = local.Act(sum)
}
<domain: "local", opset_import: ["": 21]>
Act (a) => (b) { b = Relu(a) }"""
FEEDS = {"x": np.arange(-6, 6, dtype=np.float32).reshape(3, 4), "bias": np.ones((2, 3), np.float32).T}
EXPECTED = np.maximum(FEEDS["x"] @ np.arange(1, 9, dtype=np.float32).reshape(4, 2) + 1, 0)


class Commands(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.proto = onnx.parser.parse_model(NETWORK)
        self.model = oi.load(self.proto)

    def test_import_options(self):
        self.assertEqual(oi.load(self.proto, keep_functions="Act").graph.ops[-1].op_type, "Act")
        x, bias = oi.load(self.proto, separate_dims=True).graph.inputs
        self.assertNotEqual(x.shape[0], bias.shape[0])

    def test_steering(self):
        self.model.set_sizes(input_shapes={"x": ["rows", 4]}, assume="rows <= 8")
        self.assertTrue(self.model.graph.is_at_most(self.model.graph.outputs[0].shape[0], 8))
        self.model.set_sizes({"rows": 5})
        self.model.cut(outputs=["product", "sum"])
        self.assertEqual([value.shape for value in self.model.graph.outputs], [(5, 2), (5, 2)])

    def test_reports(self):
        self.assertEqual(self.model.summary()["multiply_adds"]["total"], "8*n")
        self.assertIn("product", json.dumps(self.model.memory_plan(alignment=64)))
        self.assertRaises(ValueError, self.model.memory_plan, alignment=0)
        self.assertIn("n comes from input 'x'", self.model.explain_shapes("product"))
        self.assertIn("product = MatMul(x, w) : f32[n, 2]", repr(self.model))
        self.assertIn("digraph", self.model.to_dot())
        if shutil.which("dot"):
            self.assertIn("<svg", self.model._repr_svg_())

    def test_executing(self):
        np.testing.assert_array_equal(self.model.execute(FEEDS)["y"], EXPECTED, strict=True)
        self.assertRaisesRegex(oi.RunError, "input 'x' takes", self.model.execute, FEEDS | {"x": np.ones(3)})

    def test_executing_other_types(self):
        graph = self.model.graph
        graph.add_output(graph.build.Cast(graph.outputs[0], to="bfloat16"), "narrow")
        narrow = self.model.execute(FEEDS, plain_loops=True)["narrow"]
        np.testing.assert_array_equal(narrow, EXPECTED.astype(ml_dtypes.bfloat16), strict=True)

    def test_parts_and_lowerings(self):
        self.model.set_sizes({"n": 3})
        self.model.partition("MatMul")
        self.assertEqual(self.model.summary()["multiply_adds"]["total"], 24)
        self.model.save_parts(self.folder / "parts.json")
        self.assertEqual(len(list(self.folder.glob("*.onnx"))), 2)
        self.model.lower("tosa", only=["parts"])
        self.model.lower("linalg", fast_paths=False)
        self.assertRegex(repr(self.model), r"(?s)linalg\..*tosa\.matmul|tosa\.matmul.*linalg\.")
        self.assertIsNone(self.model._repr_svg_())
        np.testing.assert_array_equal(self.model.execute(FEEDS)["y"], EXPECTED)
        self.assertRaisesRegex(oi.ModelError, "cannot be edited", self.model.graph.build.Neg, 1.0)
        self.assertRaisesRegex(ValueError, "no-such", self.model.lower, "linalg", no_such=True)

    def test_compiling(self):
        self.model.compile(self.folder / "net.so")
        self.assertIn("net_run", (self.folder / "net.h").read_text())
        self.assertTrue(ctypes.CDLL(self.folder / "net.so").net_run)


unittest.main()
