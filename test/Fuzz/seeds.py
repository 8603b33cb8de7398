"""Writes the inputs that a fuzzer starts from into a folder."""

import argparse
import contextlib
import re
from collections import Counter
from pathlib import Path

import onnx
import onnx.parser
from google.protobuf import text_format

TESTS = Path(__file__).resolve().parents[1]
ONNX_CASES = Path(onnx.__file__).parent / "backend/test/data"
MAX_BYTES = 4096
CASES_PER_KIND = 2

FORMULAS = [
    "batch, 2*n + 1, ?",
    "(h + 1) // 2 - w % 3 * -w",
    'min(n, 512) * max(a, b - 1, "x\\0A y")',
    "broadcast(n, m // k) + int(start)",
    "9223372036854775807*n - 9223372036854775808",
    "total == past + seq, seq <= 4096, n > 2*m, n % 4 == 0, min(n, m) >= total",
    "#(h + 1) floordiv 2 + h mod 2",
    "#n le m, 2*n == k",
]


def freeze(model, case):
    """Makes a constant of each input, from the case's data, so that evaluators run."""
    files = sorted(case.glob("test_data_set_0/input_*.pb"))
    if len(files) != len(model.graph.input) or model.graph.initializer:
        return
    for value, file in zip(list(model.graph.input), files):
        if value.type.HasField("tensor_type") and file.stat().st_size < MAX_BYTES // 2:
            model.graph.initializer.append(onnx.load_tensor(file))
            model.graph.initializer[-1].name = value.name
            model.graph.input.remove(value)


def backend_cases():
    """A few of ONNX's cases for each combination of operators and attributes, every other one frozen."""
    seen = Counter()
    for file in sorted(ONNX_CASES.glob("*/*/model.onnx")):
        if file.stat().st_size > MAX_BYTES or "_expanded" in file.parent.name:
            continue
        model = onnx.load(file)
        kind = tuple((n.op_type, len(n.input), *(a.name for a in n.attribute)) for n in model.graph.node)
        seen[kind] += 1
        if seen[kind] % 2:
            freeze(model, file.parent)
        if seen[kind] <= CASES_PER_KIND:
            yield model.SerializeToString()


def lit_models():
    """The lit tests hold the old versions, the vendors' operators and the patterns of the rewrites."""
    for file in sorted(TESTS.rglob("*.onnxtxt")):
        for part in re.split(r"^#---.*$", file.read_text(), flags=re.MULTILINE):
            with contextlib.suppress(onnx.parser.ParseError):
                yield onnx.parser.parse_model(part).SerializeToString()


def small_models():
    tricky = [file.read_bytes() for file in sorted(TESTS.glob("corpus/tricky/*/model.onnx"))]
    return [model for model in [*backend_cases(), *lit_models(), *tricky] if len(model) <= MAX_BYTES]


def reader_inputs():
    models = small_models()
    texts = [text_format.MessageToString(onnx.load_from_string(model)).encode() for model in models[::40]]
    broken = [file.read_bytes() for file in sorted(TESTS.glob("corpus/broken/*/model.onnx"))]
    return [content for content in models[::3] + texts + broken if len(content) <= MAX_BYTES]


SEEDS = {"dims": lambda: [text.encode() for text in FORMULAS], "reader": reader_inputs, "pipeline": small_models}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fuzzer", choices=SEEDS)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="write only every Nth input")
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for index, content in enumerate(SEEDS[args.fuzzer]()[:: args.every]):
        (args.folder / f"seed-{index}").write_bytes(content)


if __name__ == "__main__":
    main()
