"""Converts models between ONNX's compact text syntax and its binary form."""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path

import onnx
import onnx.parser
import onnx.printer

PART_MARKER = re.compile(r"^#--- *(\S+) *$", re.MULTILINE)


def to_binary(text: str, origin: str) -> bytes:
    """The model is not checked, so that tests can hold invalid ones."""
    try:
        return bytes(onnx.parser.parse_model(text).SerializeToString())
    except onnx.parser.ParseError as error:
        reason = error.args[0]
        raise SystemExit(f"{origin}: {reason.decode() if isinstance(reason, bytes) else reason}") from None


def write_parts(text: str, origin: str, folder: Path) -> None:
    _, *pieces = PART_MARKER.split(text)
    names, bodies = pieces[::2], pieces[1::2]
    if not names or len(set(names)) != len(names):
        raise SystemExit(f"{origin}: expected `#--- name` markers with distinct names, found {names}")
    folder.mkdir(parents=True, exist_ok=True)
    # A part that was renamed must not leave a model behind for the test to find.
    for stale in folder.glob("*.onnx"):
        stale.unlink()
    for name, body in zip(names, bodies):
        (folder / f"{name}.onnx").write_bytes(to_binary(body, f"{origin}, part '{name}'"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", default="-", help="standard input by default")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--print", action="store_true", help="print a binary model as text")
    mode.add_argument("--split", type=Path, metavar="DIR", help="write each part `#--- name` to DIR/name.onnx")
    args = parser.parse_args()

    content = sys.stdin.buffer.read() if args.file == "-" else Path(args.file).read_bytes()
    if args.print:
        print(onnx.printer.to_text(onnx.load_model_from_string(content)))
    elif args.split:
        write_parts(content.decode(), args.file, args.split)
    else:
        sys.stdout.buffer.write(to_binary(content.decode(), args.file))


if __name__ == "__main__":
    main()
