"""Quantises float models with ONNX Runtime's own quantiser, and judges what `integer-only` makes of them."""

from __future__ import annotations

import logging
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnxruntime.quantization import QuantFormat, QuantType, quant_pre_process, quantize_static

from lowered import Feeds

# What each word of a recipe such as "qop+uint8" changes of the quantiser's defaults.
OPTIONS: dict[str, dict[str, Any]] = {
    "qdq": {},
    "qop": {"quant_format": QuantFormat.QOperator},
    "uint8": {"activation_type": QuantType.QUInt8},
    "uint8_weights": {"weight_type": QuantType.QUInt8},
    "per_channel": {"per_channel": True},
    "symmetric": {"extra_options": {"ActivationSymmetric": True}},
    "prepared": {},
}


class Samples:
    """What the quantiser calibrates with."""

    def __init__(self, feeds: Iterable[Feeds]) -> None:
        self.feeds = iter(feeds)

    def get_next(self) -> Feeds | None:
        return next(self.feeds, None)


def quantize(model: Path, recipe: str, feeds: Iterable[Feeds], result: Path) -> None:
    """The word `prepared` runs the quantiser's pre-processing first."""
    logging.disable(logging.WARNING)
    words = recipe.split("+")
    if "per_channel" in words:
        # DequantizeLinear has had an axis only since opset 13, and the quantiser does not see to that.
        proto = onnx.load(model)
        is_old = any(opset.version < 13 for opset in proto.opset_import if not opset.domain)
        onnx.save(onnx.version_converter.convert_version(proto, 13) if is_old else proto, result)
        model = result
    if "prepared" in words:
        quant_pre_process(model, result, skip_symbolic_shape=True)
        model = result
    options = {name: value for word in words for name, value in OPTIONS[word].items()}
    quantize_static(model, result, Samples(feeds), **options)


END = re.compile(r"onnx.element_type = (\w+)[^{}]*onnx.scale = (\S+) : f32, onnx.zero_point = (-?\d+)")


class End:
    """An input or an output, as the lowered function's signature states it."""

    def __init__(self, element_type: str, scale: str, zero_point: str) -> None:
        self.dtype = np.dtype({"i8": np.int8, "ui8": np.uint8}[element_type])
        self.scale, self.zero_point = np.float32(scale), int(zero_point)

    def count_steps(self, reals: Any) -> Any:
        return np.rint(reals / self.scale) + self.zero_point

    def quantize(self, reals: Any) -> Any:
        limits = np.iinfo(self.dtype)
        return self.count_steps(reals).clip(limits.min, limits.max).astype(self.dtype)


def count_steps_apart(lowered: Path, run: Callable[[Feeds], list[Any]], feeds: Feeds, expected: list[Any]) -> list[Any]:
    """Runs what `integer-only` has made of a model, and gives each output's distances from `expected`."""
    ends = [End(*match) for match in END.findall(lowered.read_text())]
    outputs = run({name: end.quantize(feed) for end, (name, feed) in zip(ends, feeds.items())})
    return [
        np.abs(got.astype(end.dtype).reshape(want.shape) - end.count_steps(want))
        for end, got, want in zip(ends[len(feeds) :], outputs, expected, strict=True)
    ]
