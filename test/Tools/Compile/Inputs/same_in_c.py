"""Compiles a model once, runs it from harness.c on seeded inputs, and compares with ONNX Runtime.

Each case gives the symbols' sizes and the values of scalar inputs, as in `n=3,flag=1`. Other flags go to
onnx-ir-compile. For each case it prints how often the allocator was called, and how much of that is an output.
"""

import argparse
import re
import shlex
import subprocess
from pathlib import Path

import numpy as np
import onnx
import onnxruntime


def make_feeds(model, case):
    given = {name: int(value) for name, value in re.findall(r"(\w+)=(-?\d+)", case)}
    stored = {tensor.name for tensor in model.graph.initializer}
    random = np.random.default_rng(0)
    feeds = {}
    for value in model.graph.input:
        if value.name in stored and value.name not in given:
            continue
        tensor = value.type.tensor_type
        dtype = onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type)
        shape = [given[dim.dim_param] if dim.dim_param else dim.dim_value for dim in tensor.shape.dim]
        data = random.standard_normal(shape) if dtype.kind == "f" else random.integers(0, 2, shape)
        feeds[value.name] = np.full(shape, given.get(value.name, data)).astype(dtype)
    return feeds


def write_case(feeds, expected, header):
    inputs, outputs = header.split("} model_inputs;")
    lines, fields = [], []
    for k, (name, field) in enumerate(re.findall(r"/\* input '(.*?)':.*\n.* \} (\w+);", inputs)):
        if (data := feeds.get(name)) is not None:
            bits = "".join(f"{number}u," for number in data.ravel().view(f"u{data.itemsize}"))
            lines.append(f"static const uint{8 * data.itemsize}_t data{k}[] = {{{bits}0}};")
            shape = f", {{{', '.join(map(str, data.shape))}}}" if data.ndim else ""
            fields.append(f".{field} = {{(const void *)data{k}{shape}}}")
    pairs = list(zip(re.findall(r" \} (\w+);", outputs), expected, strict=True))
    lines += [
        f"static const model_inputs inputs = {{{', '.join(fields) or 0}}};",
        "#define OUTPUTS(X) " + " ".join(f"X({field}, uint{8 * data.itemsize}_t)" for field, data in pairs),
        "#define SHAPED_OUTPUTS(X) " + " ".join(f"X({field})" for field, data in pairs if data.ndim),
    ]
    Path("case.h").write_text("\n".join(lines) + "\n")


def main():
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("model")
    parser.add_argument("cases", nargs="+")
    parser.add_argument("--cc", type=shlex.split, required=True)
    parser.add_argument("--firmware", action="store_true", help="run it from firmware.c, without a C library")
    parser.add_argument("--emulator", type=shlex.split, default=[])
    args, flags = parser.parse_known_args()

    subprocess.run(["onnx-ir-compile", args.model, "-o", "model.o", *flags], check=True)
    model = onnx.load(args.model, load_external_data=False)
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(args.model, options)
    harness = Path(__file__).with_name("firmware.c" if args.firmware else "harness.c")
    libraries = ["-ffreestanding", "-nostdlib"] if args.firmware else ["-lm", "-pthread"]
    for case in args.cases:
        feeds = make_feeds(model, case)
        expected = session.run(None, feeds)
        write_case(feeds, expected, Path("model.h").read_text())
        subprocess.run([*args.cc, "-I.", harness, "model.o", *libraries, "-o", "harness"], check=True)
        counts, shapes, *rows = subprocess.check_output([*args.emulator, "./harness"], text=True).splitlines()
        assert shapes.split() == [str(size) for data in expected for size in data.shape], shapes
        for row, data in zip(rows, expected, strict=True):
            found = np.array([int(word) for word in row.split()], f"u{data.itemsize}").view(data.dtype)
            np.testing.assert_allclose(found.reshape(data.shape), data, rtol=1e-3, atol=1e-4)
        print("{} {}: {} allocated, {} kept".format(Path(args.model).stem, case, *counts.split()))


if __name__ == "__main__":
    main()
