"""Configures lit. docs/development.md lists the substitutions."""

import os
import shlex
import sys
from pathlib import Path

import lit.formats

source = Path(config.project_source_dir)
build = Path(config.project_binary_dir)

config.name = "onnx-ir"
config.test_format = lit.formats.ShTest()
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")
config.suffixes = {".mlir", ".onnxtxt", ".test", ".textproto"}
config.excludes = {"Inputs", "corpus"}

config.environment["PATH"] = os.pathsep.join([str(build / "bin"), *config.llvm_tool_dirs, config.environment["PATH"]])
# Starting a pool of threads takes longer than a test's arithmetic.
config.environment["OPENBLAS_NUM_THREADS"] = "1"
config.environment["PYTHONPATH"] = str(build / "python")


def substitute(name, *words):
    config.substitutions.append((name, shlex.join(map(str, words))))


python = source / ".venv/bin/python"
if not python.exists():
    python = sys.executable

# A name comes before any name that is a prefix of it.
substitute("%onnx-print", python, source / "test/utils/onnx_text.py", "--print")
substitute("%onnx", python, source / "test/utils/onnx_text.py")
substitute("%same-lowered", python, source / "test/utils/same_lowered.py")
substitute("%same-outputs", python, source / "test/utils/same_outputs.py")
substitute("%serves-alike", python, source / "test/utils/serves_alike.py")
substitute("%scoreboard", python, source / "test/scoreboard", "--bin", build / "bin", "--jobs", 1)
substitute("%python", python)
substitute("%corpus", source / "test/corpus")
substitute("%generated", build / "lib/Dialect")
substitute("%reference", build / "docs/reference")
substitute("%build", build)
substitute("%lib", build / "lib")
substitute("%cmake", config.cmake)
substitute("%same-toolchain", *config.toolchain)

newest_python = source / ".venv-newest/bin/python"
if newest_python.exists():
    config.available_features.add("newest-onnx")
    substitute("%newest-python", newest_python)
