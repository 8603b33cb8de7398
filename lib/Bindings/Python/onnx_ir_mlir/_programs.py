"""Starts the command-line tools, which hold LLVM's code generators so that the extension module need not."""

from __future__ import annotations

import os
import shutil
import subprocess
import sysconfig
from pathlib import Path


class RunError(Exception):
    """A program has refused a model, or has failed to run it."""


def run_program(name: str, *arguments: str | Path, stdin: str = "") -> str:
    """Gives the standard output. A virtual environment's programs are found even where it is not activated."""
    program = shutil.which(name, path=os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()]))
    if not program:
        raise FileNotFoundError(f"{name} is not on the PATH")
    done = subprocess.run([program, *arguments], input=stdin, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        raise RunError(f"{name} exited with {done.returncode}: {done.stderr.strip()}")
    return done.stdout
