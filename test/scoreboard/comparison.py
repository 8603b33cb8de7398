"""How a model is run in ONNX Runtime, and when two results count as the same."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime as ort

ort.set_default_logger_severity(4)


def open_session(model: Path | bytes) -> ort.InferenceSession:
    """Optimisations are off, so that the model runs as it is written."""
    options = ort.SessionOptions()
    options.graph_optimization_level = ort.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    return ort.InferenceSession(model, options, ["CPUExecutionProvider"])


def open_default_session(model: Path | bytes, optimised: Path | None = None, threads: int = 1) -> ort.InferenceSession:
    """As a user opens it, but for the threads. The graph that the optimiser leaves is written to `optimised`."""
    options = ort.SessionOptions()
    options.intra_op_num_threads = threads
    if optimised:
        options.optimized_model_filepath = str(optimised)
        options.add_session_config_entry("session.optimized_model_external_initializers_file_name", "weights")
    return ort.InferenceSession(model, options, ["CPUExecutionProvider"])


def fails_a_size_check(error: object) -> bool:
    """Whether a run of an export ended at the node that guards what rewrites relied on."""
    return "Name:'check: " in str(error)


def difference(got: Any, want: Any, slack: float) -> str | None:
    """Says how two results differ, or None."""
    if want is None or got is None:
        return None if got is want else "an optional differs"
    if isinstance(want, list):
        if not isinstance(got, list) or len(got) != len(want):
            return "the number of values differs"
        return next(filter(None, (difference(g, w, slack) for g, w in zip(got, want))), None)
    got, want = np.asarray(got), np.asarray(want)
    if got.shape != want.shape:
        return f"shape {got.shape}, expected {want.shape}"
    if want.dtype.kind in "OSU":
        return None if got.astype(str).tolist() == want.astype(str).tolist() else "strings differ"
    if got.dtype != want.dtype:
        return f"element type {got.dtype}, expected {want.dtype}"
    if "float" not in want.dtype.name and want.dtype.kind != "c":
        return None if np.array_equal(got, want) else "integers differ"
    rtol = {"float16": 1e-2, "bfloat16": 2**-6}.get(want.dtype.name, 1e-3)
    got, want = got.astype(np.complex128), want.astype(np.complex128)
    sizes = np.abs(want[np.isfinite(want) & (want != 0)])
    atol = 1e-7 + (rtol * (1e-3 * sizes.max() + slack * np.median(sizes)) if sizes.size else 0)
    return None if np.allclose(got, want, rtol, atol, equal_nan=True) else "values differ"
