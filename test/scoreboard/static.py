"""Finds the dynamic sizes of a model that no data excuses. It goes by the ops alone, and trusts no symbol."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import onnx

from dims import declared_types

REDUCTIONS = ("L1", "L2", "LogSum", "LogSumExp", "Max", "Mean", "Min", "Prod", "Sum", "SumSquare")
# The inputs whose contents decide the shape of an operator's outputs.
SIZING_INPUTS: dict[str, tuple[int, ...]] = {
    "AffineGrid": (1,), "BlackmanWindow": (0,), "CenterCropPad": (1,), "Col2Im": (1, 2), "Compress": (1,),
    "ConstantOfShape": (0,), "DFT": (1, 2), "Expand": (1,), "HammingWindow": (0,), "HannWindow": (0,),
    "ImageDecoder": (0,), "MaxUnpool": (2,), "MelWeightMatrix": (0, 1), "NonMaxSuppression": (0, 1, 2, 3, 4),
    "NonZero": (0,), "OneHot": (1,), "Pad": (1, 3), "Range": (0, 1, 2), "Reshape": (1,), "Resize": (1, 2, 3),
    "STFT": (1, 3), "Slice": (1, 2, 3, 4), "Split": (1,), "SplitToSequence": (1,), "Squeeze": (1,),
    "StringNormalizer": (0,), "StringSplit": (0,), "Tile": (1,), "TopK": (1,), "Unique": (0,), "Unsqueeze": (1,),
} | {f"Reduce{name}": (1,) for name in REDUCTIONS}  # fmt: skip
SHAPE_READERS = ("Shape", "Size")


def static_shape(type_: onnx.TypeProto.Tensor | None) -> list[int] | None:
    if type_ is None or not type_.HasField("shape") or not all(dim.HasField("dim_value") for dim in type_.shape.dim):
        return None
    return [dim.dim_value for dim in type_.shape.dim]


class Dependence:
    """Follows which values' contents, and which values' shapes, may change with the inputs' contents."""

    def __init__(self, model: onnx.ModelProto) -> None:
        self.contents = {value.name for value in model.graph.input}
        self.shapes: set[str] = set()
        self.types: dict[str, onnx.TypeProto.Tensor] = {}
        self.others: set[str] = set()  # Sequences, optionals and maps.
        self.growing: list[str] = []
        self.nodes: list[onnx.NodeProto] = []
        self.visit_graph(model.graph)

    def visit_graph(self, graph: onnx.GraphProto) -> None:
        self.types |= declared_types(graph)
        values = [*graph.value_info, *graph.output]
        self.others |= {value.name for value in values if value.type.WhichOneof("value") not in (None, "tensor_type")}
        for node in graph.node:
            self.nodes.append(node)
            graphs = [attribute.g for attribute in node.attribute if attribute.HasField("g")]
            if node.op_type == "If":
                self.visit_if(node, graphs)
            elif graphs:
                for body in graphs:
                    self.visit_body(node, body)
            else:
                self.visit_plain(node)

    def vary_shapes(self, names: Iterable[str]) -> None:
        for name in filter(None, names):
            self.shapes.add(name)
            self.contents.add(name)

    def visit_plain(self, node: onnx.NodeProto) -> None:
        sizing = [name for k, name in enumerate(node.input) if k in SIZING_INPUTS.get(node.op_type, ())]
        is_sized_by_data = self.shapes.intersection(node.input) or self.contents.intersection(sizing)
        if node.op_type in SHAPE_READERS:
            self.contents.update(node.output if is_sized_by_data else ())
        elif is_sized_by_data:
            self.vary_shapes(node.output)
        elif self.contents.intersection(node.input) or node.op_type.startswith("Random"):
            self.contents.update(filter(None, node.output))

    def visit_if(self, node: onnx.NodeProto, branches: list[onnx.GraphProto]) -> None:
        for branch in branches:
            self.visit_graph(branch)
        is_chosen_by_data = node.input[0] in self.contents
        for output, *values in zip(node.output, *(branch.output for branch in branches)):
            first, second = (static_shape(value.type.tensor_type) for value in values)
            if any(value.name in self.shapes for value in values) or (is_chosen_by_data and first != second):
                self.vary_shapes([output])
            elif is_chosen_by_data or any(value.name in self.contents for value in values):
                self.contents.add(output)

    def visit_body(self, node: onnx.NodeProto, body: onnx.GraphProto) -> None:
        """What a Loop carries may grow with each trip, so data sizes it where data decides on the trips."""
        is_loop = node.op_type == "Loop"
        self.contents.update(value.name for value in body.input)
        self.contents.update(filter(None, node.output))
        first = len(self.nodes)
        self.visit_graph(body)
        outputs = [value.name for value in body.output]
        deciders = {*node.input[:2], outputs[0]} - {body.input[1].name} if is_loop else set()
        if self.shapes.intersection([*node.input, *outputs]) or self.contents & deciders:
            self.vary_shapes([*node.output, *(value.name for value in body.input[2 if is_loop else 0 :])])
        elif is_loop and (growing := list(self.growing_arguments(node, body))):
            self.growing += growing
            self.vary_shapes(growing)
        else:
            return
        del self.nodes[first:]
        self.visit_graph(body)

    def growing_arguments(self, loop: onnx.NodeProto, body: onnx.GraphProto) -> Iterator[str]:
        """A value that leaves in another static shape than it came in has no one shape inside the body."""
        for initial, argument, final in zip(loop.input[2:], body.input[2:], loop.output):
            before, after = static_shape(self.types.get(initial)), static_shape(self.types.get(final))
            if None not in (before, after) and before != after:
                yield argument.name

    def faults(self) -> Iterator[str]:
        for node in self.nodes:
            if node.op_type in SHAPE_READERS and node.input[0] not in self.shapes:
                yield f"{node.op_type} of '{node.input[0]}' is left"
            for name in filter(None, node.output):
                is_excused = name in self.shapes or name in self.others or node.op_type == "Constant"
                if not is_excused and static_shape(self.types.get(name)) is None:
                    yield f"{node.op_type} gives '{name}' no static shape"
