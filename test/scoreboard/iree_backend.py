"""IREE as the backend: compiles IR for this machine, and runs it."""

from __future__ import annotations

import hashlib
import os
import pickle
import re
import shutil
import sys
import time
import timeit
from functools import partial
from importlib.metadata import version
from pathlib import Path

import numpy as np

from tools import Fault, Refusal, launch

Tensors = list[np.ndarray]
COMPILE_FLAGS = [
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=host",
    # These two only save the compiler's time.
    "--mlir-disable-threading",
    "--verify=false",
]
# IR that computes in float64 fails without this flag, and names it in its message.
KEEP_DOUBLES = "--iree-input-demote-f64-to-f32=false"
COMPILE_SECONDS = 1200
RUN_SECONDS = 600
TIMED_RUNS = 10
# A run that takes longer is repeated only `slow_runs` times.
SLOW_SECONDS = 0.1


def run_tool(name: str, *command: str | Path) -> None:
    """Even a crash counts as a refusal, since it gives no wrong result, and is not this project's."""
    try:
        done = launch(*command, seconds=COMPILE_SECONDS)
    except Fault as timeout:
        raise Refusal(str(timeout)) from None
    if done.returncode:
        raise Refusal(f"{name} exited with {done.returncode}: {done.stderr.strip()}")


class IreeImporter:
    """The peer: IREE's own way from ONNX to MLIR."""

    def convert(self, model: Path, flags: list[str], scratch: Path) -> Path:
        importer = sys.executable, "-m", "iree.compiler.tools.import_onnx"
        run_tool("iree-import-onnx", *importer, model, *flags, "-o", scratch / "imported.mlir")
        return scratch / "imported.mlir"


def read_weights(source: Path, weights_file: Path) -> Tensors:
    """The arguments that follow the model's inputs in IR that was lowered with `weights-file`."""
    import safetensors.numpy

    stored = safetensors.numpy.load_file(weights_file)
    return [stored[name] for name in re.findall(r'onnx.name = "([^"]*)", onnx.weight', source.read_text())]


def compile_ir(source: Path) -> Path:
    """Compiles nothing twice where $ONNX_IR_IREE_CACHE names a folder."""
    from iree.compiler.tools.binaries import find_tool

    text = source.read_bytes()
    flags = [*COMPILE_FLAGS, KEEP_DOUBLES] if KEEP_DOUBLES.encode() in text else COMPILE_FLAGS
    digest = hashlib.sha256(text + repr([flags, version("iree-base-compiler")]).encode())
    kept = Path(os.environ.get("ONNX_IR_IREE_CACHE", source.parent), f"{digest.hexdigest()}.vmfb")
    if not kept.exists():
        run_tool("iree-compile", find_tool("iree-compile"), source, *flags, "-o", source.with_suffix(".vmfb"))
        shutil.move(source.with_suffix(".vmfb"), kept)
    return kept


def run_here(
    module_file: Path, runs: list[Tensors], slow_runs: int = 0, threads: int = 1
) -> tuple[list[Tensors], float]:
    import iree.runtime

    if threads > 1:
        iree.runtime.flags.parse_flags(f"--task_topology_group_count={threads}")
    config = iree.runtime.Config("local-task" if threads > 1 else "local-sync")
    clock = time.perf_counter if threads > 1 else time.process_time
    module = iree.runtime.load_vm_module(iree.runtime.VmModule.mmap(config.vm_instance, str(module_file)), config)
    (name,) = (name for name in module.vm_module.function_names if name != "__init" and "$async" not in name)
    function, outputs, seconds = module[name], [], 0.0
    for inputs in runs:
        arguments = [iree.runtime.asdevicearray(config.device, value) for value in inputs]
        start = clock()
        results = function(*arguments)
        first = clock() - start
        outputs.append([np.array(each.to_host()) for each in (results if isinstance(results, tuple) else [results])])
        timer = timeit.Timer(partial(function, *arguments), timer=clock)
        seconds += min([first, *timer.repeat(slow_runs if first > SLOW_SECONDS else TIMED_RUNS, number=1)])
    return outputs, seconds


def run_module(
    module_file: Path, runs: list[Tensors], scratch: Path, slow_runs: int = 0, threads: int = 1
) -> tuple[list[Tensors], float]:
    """Gives each run's outputs, and the sum of each run's least time, which on one thread is CPU time.

    The compiled code may crash or hang.
    """
    job = scratch / "job.pickle"
    job.write_bytes(pickle.dumps((module_file, runs, slow_runs, threads)))
    done = launch(sys.executable, __file__, job, seconds=RUN_SECONDS)
    if done.returncode:
        # A failed assert gives a message and no value, as exit code 1 of onnx-ir-run does.
        kind = Refusal if "<vm>:0: FAILED_PRECONDITION" in done.stderr else Fault
        raise kind(f"IREE's runtime exited with {done.returncode}: {done.stderr.split('Error: ', 1)[-1]}")
    outputs, seconds = pickle.loads(job.read_bytes())
    return outputs, seconds


if __name__ == "__main__":
    job = Path(sys.argv[1])
    job.write_bytes(pickle.dumps(run_here(*pickle.loads(job.read_bytes()))))
