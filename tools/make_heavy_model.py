"""Writes a BERT-like encoder with a given amount of random weights, for measuring time and memory."""

from __future__ import annotations

import argparse
from contextlib import nullcontext
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

MEGABYTE = 2**20
MOST_EMBEDDED_MEGABYTES = 2000  # A protobuf message ends at 2 GiB.
HEADS, HEAD_WIDTH = 12, 64
WIDTH = HEADS * HEAD_WIDTH
ROW_BYTES = 4 * WIDTH
LAYER_ROWS = 12 * WIDTH + 13
USUAL_VOCABULARY = 30522


class Encoder:
    """Adds nodes to a graph. Given a data file, it writes each weight there as soon as it is made."""

    def __init__(self, graph: onnx.GraphProto, data_file: BinaryIO | None) -> None:
        self.graph = graph
        self.data_file = data_file
        self.generator = np.random.default_rng(0)

    def op(self, op_type: str, *inputs: str, **attributes: Any) -> str:
        name = f"/{op_type}_{len(self.graph.node)}"
        self.graph.node.append(helper.make_node(op_type, inputs, [f"{name}_output"], name, **attributes))
        return f"{name}_output"

    def constant(self, value: Any, dtype: type = np.int64) -> str:
        return self.op("Constant", value=numpy_helper.from_array(np.array(value, dtype)))

    def weight(self, *shape: int, mean: float = 0) -> str:
        values = self.generator.random(shape, np.float32)
        values *= 0.1
        values += mean - 0.05
        name = f"weight_{len(self.graph.initializer)}"
        tensor = self.graph.initializer.add(name=name, data_type=TensorProto.FLOAT, dims=shape)
        if not self.data_file:
            tensor.raw_data = values.tobytes()
            return name
        tensor.data_location = TensorProto.EXTERNAL
        place = {"location": Path(self.data_file.name).name, "offset": self.data_file.tell(), "length": values.nbytes}
        for key, value in place.items():
            tensor.external_data.add(key=key, value=str(value))
        values.tofile(self.data_file)
        return name

    def linear(self, x: str, inputs: int = WIDTH, outputs: int = WIDTH) -> str:
        return self.op("Add", self.op("MatMul", x, self.weight(inputs, outputs)), self.weight(outputs))

    def reshape_features(self, x: str, *features: int) -> str:
        """Reads the batch and the length from the tensor, the way that exporters do."""
        sizes = [self.op("Gather", self.op("Shape", x), self.constant(axis)) for axis in (0, 1)]
        sizes = [self.op("Unsqueeze", size, self.constant([0])) for size in sizes]
        return self.op("Reshape", x, self.op("Concat", *sizes, self.constant(features), axis=0))

    def attention(self, x: str) -> str:
        query, key, value = (
            self.op("Transpose", self.reshape_features(self.linear(x), HEADS, HEAD_WIDTH), perm=perm)
            for perm in ([0, 2, 1, 3], [0, 2, 3, 1], [0, 2, 1, 3])
        )
        scores = self.op("Mul", self.op("MatMul", query, key), self.constant(HEAD_WIDTH**-0.5, np.float32))
        mixed = self.op("MatMul", self.op("Softmax", scores), value)
        return self.linear(self.reshape_features(self.op("Transpose", mixed, perm=[0, 2, 1, 3]), WIDTH))

    def feed_forward(self, x: str) -> str:
        return self.linear(self.op("Gelu", self.linear(x, outputs=4 * WIDTH)), inputs=4 * WIDTH)

    def layer(self, x: str) -> str:
        for block in (self.attention, self.feed_forward):
            x = self.op("Add", x, block(x))
            x = self.op("LayerNormalization", x, self.weight(WIDTH, mean=1), self.weight(WIDTH))
        return x


def make_model(rows: int, data_file: BinaryIO | None) -> onnx.ModelProto:
    """The weights fill `rows` rows. The embedding takes those that the layers leave."""
    layers = max(1, (rows - USUAL_VOCABULARY) // LAYER_ROWS)
    model = helper.make_model(
        onnx.GraphProto(name="encoder"), ir_version=9, opset_imports=[helper.make_opsetid("", 20)]
    )
    encoder = Encoder(model.graph, data_file)
    x = encoder.op("Gather", encoder.weight(rows - layers * LAYER_ROWS, WIDTH), "ids")
    for _ in range(layers):
        x = encoder.layer(x)
    model.graph.node[-1].output[0] = "hidden"
    model.graph.input.append(helper.make_tensor_value_info("ids", TensorProto.INT64, ["batch", "seq"]))
    model.graph.output.append(helper.make_tensor_value_info("hidden", TensorProto.FLOAT, ["batch", "seq", WIDTH]))
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--megabytes", type=int, default=400, help="the weights' size (400)")
    parser.add_argument(
        "--external-data",
        action="store_true",
        help=f"write the weights to OUTPUT.data; implied above {MOST_EMBEDDED_MEGABYTES} MB",
    )
    args = parser.parse_args()
    rows = args.megabytes * MEGABYTE // ROW_BYTES
    if rows <= LAYER_ROWS:
        parser.error(f"expected more than the {LAYER_ROWS * ROW_BYTES // MEGABYTE} MB of one layer")

    is_external = args.external_data or args.megabytes > MOST_EMBEDDED_MEGABYTES
    args.output.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{args.output}.data", "wb") if is_external else nullcontext() as data_file:
        args.output.write_bytes(make_model(rows, data_file).SerializeToString())


if __name__ == "__main__":
    main()
