"""Runs clang-tidy on the project's files in a finished build, save those unchanged since they last passed."""

from __future__ import annotations

import argparse
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RULES = ROOT / ".clang-tidy"
SOURCES = [ROOT / folder for folder in ("docs", "lib", "test", "tools")]


def tidy(build: Path, entry: dict[str, str]) -> bool:
    # The build rewrites the object whenever its source, a header or a flag changes.
    words = shlex.split(entry["command"])
    object_file = Path(entry["directory"], words[words.index("-o") + 1])
    stamp = object_file.with_suffix(".tidy")
    if stamp.exists() and stamp.stat().st_mtime > max(object_file.stat().st_mtime, RULES.stat().st_mtime):
        return True
    done = subprocess.run(["clang-tidy-22", "--quiet", "-p", build, entry["file"]], capture_output=True, text=True)
    if done.returncode:
        print(done.stdout + done.stderr, flush=True)
    elif object_file.exists():
        stamp.touch()
    return not done.returncode


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    build = parser.parse_args().build.resolve()
    entries = json.loads((build / "compile_commands.json").read_text())
    written_here = [
        entry for entry in entries if any(Path(entry["file"]).resolve().is_relative_to(top) for top in SOURCES)
    ]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = list(pool.map(partial(tidy, build), written_here))
    print(f"clang-tidy: {sum(passed)} of {len(passed)} files pass")
    return all(passed)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
