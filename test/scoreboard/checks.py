"""The checks. Each judges one case, raises Fault when it fails, and may add to `tally`."""

from __future__ import annotations

import os
import re
import shutil
import tempfile
from collections import Counter
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import onnx

from cases import (
    DOES_NOT_RUN,
    DataSet,
    all_nodes,
    count_ops,
    engine_faults,
    engine_results,
    is_to_be_refused,
    numbered_files,
    read_data_sets,
    read_value,
    slack_of,
)
from comparison import difference, fails_a_size_check
from dims import WrongShape, declared_types, erase_inferred_types, input_sizes, is_determined
from half import check_half
from iree_backend import IreeImporter, compile_ir, run_module
from memory import check_memory
from partition import check_partition
from serving import Served, check_default_settings, check_nodes_left, compare_served, lacks_kernel_for_new_opset, serve
from static import Dependence, static_shape
from subgraphs import wrong_in_subgraphs
from tools import Decomposer, Fault, NotJudged, Peer, Project, Refusal, launch, run
from xla_backend import TorchMlir, run_in_xla

STANDARD_DOMAINS = {"", "ai.onnx", "ai.onnx.ml", "ai.onnx.preview", "ai.onnx.preview.training"}
TARGET_OPSETS = (11, 13, 17, 21, 24)
RANDOM_CASES = re.compile(r"test_(bernoulli|random|training_dropout(?!_zero_ratio))")
# Their stored outputs follow the reference evaluator, where ONNX Runtime reads the spec another way.
DISPUTED_CASES = re.compile(r"test_(maxunpool_export_with_output_shape|resize_downsample_scales_\w+_align_corners)")
# Backends have the three functions that are left out.
COMPOSITE_OPS = {
    schema.name
    for schema in onnx.defs.get_all_schemas()
    if schema.has_function or schema.has_context_dependent_function  # type: ignore[attr-defined]
} - {"Clip", "Range", "Relu"}
NAMED_SUBJECT = re.compile(r"(?:\w+|\w+ that makes|local function|unsupported operators:|.* cycle:) '([^']+)'")
# The opset that IREE's guide has its importer upgrade to.
IREE_OPSET = 17
MLIR_OPT = os.environ.get("MLIR_OPT", "mlir-opt-22")


def checker_fault(model: onnx.ModelProto) -> str | None:
    try:
        onnx.checker.check_model(model)
    except Exception as error:
        return str(error)
    return None


def check_import(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """The model imports to typed ops, and survives text and bytecode unchanged."""
    first, second, third, bytecode = (scratch / name for name in ("a.mlir", "b.mlir", "c.mlir", "d.mlirbc"))
    run(tool.translate, "--import-onnx", case / "model.onnx", "-o", first)
    run(tool.opt, first, "-o", second)
    run(tool.opt, second, "--emit-bytecode", "-o", bytecode)
    run(tool.opt, bytecode, "-o", third)
    if second.read_bytes() != third.read_bytes():
        raise Fault("the IR changes on its way through bytecode")
    model = onnx.load(case / "model.onnx", load_external_data=False)
    local = {function.domain for function in model.functions}
    domains = {node.domain for body in [model.graph, *model.functions] for node in all_nodes(body.node)}
    if domains <= STANDARD_DOMAINS | local and b"onnx_ir.custom" in first.read_bytes():
        raise Fault("a standard op was imported as onnx_ir.custom")


def observed_values(model: onnx.ModelProto, data_sets: list[DataSet]) -> list[dict[str, Any]]:
    """Every computed value of the main graph in each run; the outputs alone where no engine runs it."""
    outputs = [value.name for value in model.graph.output]
    inner = [name for node in model.graph.node if node.op_type != "Constant" for name in node.output]
    inner = [name for name in inner if name and name not in outputs]
    probe = onnx.ModelProto()
    probe.CopyFrom(model)
    probe.graph.output.extend(onnx.ValueInfoProto(name=name) for name in inner)
    results = next(engine_results(probe, data_sets)) if inner else None
    expected = [data.expected for data in data_sets]
    if not isinstance(results, list) or difference([run[: len(outputs)] for run in results], expected, slack=50):
        return [dict(zip(outputs, data.expected)) for data in data_sets]
    # ONNX Runtime hands 8-bit floats back as uint8, so their element type cannot be observed.
    runs = [dict(zip(inner, values[len(outputs) :])) for values in results]
    types = declared_types(onnx.shape_inference.infer_shapes(model).graph)
    hidden = {name for name, type_ in types.items() if type_.elem_type > onnx.TensorProto.BFLOAT16}
    return [
        {name: value for name, value in values.items() if name not in hidden} | dict(zip(outputs, data.expected))
        for values, data in zip(runs, data_sets)
    ]


def check_shapes(tool: Project | Peer, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """From the inputs' shapes alone, no inferred type contradicts a real run."""
    model = onnx.load(case / "model.onnx")
    data_sets = read_data_sets(case, model)
    if not data_sets:
        raise NotJudged
    erase_inferred_types(model)
    runs = observed_values(model, data_sets)
    tensors = [name for name, value in runs[0].items() if isinstance(value, np.ndarray)]
    tally["values"] += len(tensors)
    onnx.save(model, scratch / "bare.onnx")
    result = tool.infer(scratch / "bare.onnx", scratch)
    types = declared_types(result.graph)
    determined = {name for name in tensors if name in types}
    wrong: dict[str, WrongShape] = {}
    for data, values in zip(data_sets, runs):
        sizes = input_sizes(model, data.feeds)
        fresh: dict[str, int] = {}
        for name in filter(types.__contains__, tensors):
            try:
                if not is_determined(types[name], values[name], sizes, fresh):
                    determined.discard(name)
            except WrongShape as error:
                determined.discard(name)
                wrong.setdefault(name, error)
        if isinstance(tool, Project):  # The peers keep what a subgraph declares.
            wrong |= wrong_in_subgraphs(result, data, sizes)
    tally["determined"] += len(determined)
    tally["wrong"] += len(wrong)
    tally["complete"] += len(determined) == len(tensors)
    if wrong:
        name = next(iter(wrong))
        raise Fault(f"{len(wrong)} wrong, first '{name}': {wrong[name]}")


def computes_the_same(model: onnx.ModelProto, result: onnx.ModelProto, data_sets: list[DataSet], slack: float) -> bool:
    """Raises Fault if an engine gets `result` wrong, unless it is as bad at `model`. False if none can tell."""
    check_default_settings(model, result, data_sets, slack)
    suspicion = None
    for before, after in zip(engine_faults(model, data_sets, slack), engine_faults(result, data_sets, slack)):
        if not after:
            return True
        if not before and not lacks_kernel_for_new_opset(after, model, result):
            raise (Refusal if fails_a_size_check(after) else Fault)(after)
        if before and before.startswith(DOES_NOT_RUN) and not after.startswith(DOES_NOT_RUN):
            suspicion = after
    if suspicion:
        raise Fault(suspicion)
    return False


def check_interface(model: onnx.ModelProto, result: onnx.ModelProto, data_sets: list[DataSet]) -> None:
    """The inputs are as before, though an unnamed dynamic axis may gain a name, and the outputs' types are true."""

    def required_inputs(graph: onnx.GraphProto) -> dict[str, Any]:
        defaults = {tensor.name for tensor in graph.initializer}
        return {value.name: value.type.tensor_type.shape.dim for value in graph.input if value.name not in defaults}

    before, after = required_inputs(model.graph), required_inputs(result.graph)
    if list(before) != list(after):
        raise Fault("the inputs' names or order changed")
    for name, dims in before.items():
        if len(dims) != len(after[name]) or any(
            max(old.dim_value, 0) != max(new.dim_value, 0) or old.dim_param not in ("", new.dim_param)
            for old, new in zip(dims, after[name])
        ):
            raise Fault(f"the dims of input '{name}' changed")
    if result.ByteSize() > 2 * model.ByteSize() + 2**21:
        raise Fault(f"the model grew from {model.ByteSize()} to {result.ByteSize()} bytes")
    for data in data_sets:
        for output, value in zip(result.graph.output, data.expected):
            try:
                if isinstance(value, np.ndarray) and output.type.tensor_type.shape.dim:
                    is_determined(output.type.tensor_type, value, {}, {})
            except WrongShape as error:
                raise Fault(f"output '{output.name}': {error}") from None


def judge_simplified(
    tool: Project | Peer, source: Path, data_sets: list[DataSet], slack: float, scratch: Path, tally: Counter[str]
) -> onnx.ModelProto:
    model = onnx.load(source)
    tally["ops before"] += count_ops(model)
    tally["ops after"] += count_ops(model)  # A failed case counts as not simplified.
    result = tool.simplify(source, scratch)
    if [value.name for value in result.graph.output] != [value.name for value in model.graph.output]:
        raise Fault("the outputs' names or order changed")
    if isinstance(tool, Project):  # The peers promise less.
        check_interface(model, result, data_sets)
    if (fault := checker_fault(result)) and not checker_fault(model):
        raise Fault(f"onnx.checker: {fault}")
    judged = bool(data_sets) and computes_the_same(model, result, data_sets, slack)
    if data_sets and not judged and not all(engine_faults(model, data_sets, slack)):
        raise Fault("an engine runs the model, but none runs the result")
    tally["not run"] += not judged
    tally["ops after"] += count_ops(result) - count_ops(model)
    return result


def check_pipeline(tool: Project | Peer, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """The final IR, exported, is a valid model that computes the same outputs."""
    data_sets = read_data_sets(case, onnx.load(case / "model.onnx"))
    judge_simplified(tool, case / "model.onnx", data_sets, slack_of(case), scratch, tally)


def check_serves(tool: Project | Peer, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """At ONNX Runtime's default settings, the result gives the original's values, from no more nodes."""
    model = onnx.load(case / "model.onnx")
    data_sets, slack = read_data_sets(case, model), slack_of(case)
    if not data_sets:
        raise NotJudged
    result = tool.simplify(case / "model.onnx", scratch)
    before = serve(model, data_sets, scratch)
    if isinstance(before, Exception):
        tally["not optimised"] += 1
        if not computes_the_same(model, result, data_sets, slack):
            raise NotJudged
        return
    after = serve(result, data_sets, scratch)
    tally["unstable"] += not compare_served(before, after, data_sets, slack)
    assert isinstance(after, Served)
    check_nodes_left(before, after, tally)


def check_decompose(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """As `pipeline`, for --onnx-decompose. Counts the ops left that ONNX defines as functions."""
    data_sets = read_data_sets(case, onnx.load(case / "model.onnx"))
    decomposer = Decomposer(tool.opt.parent)
    result = judge_simplified(decomposer, case / "model.onnx", data_sets, slack_of(case), scratch, tally)
    tally["composite ops left"] += sum(node.op_type in COMPOSITE_OPS for node in all_nodes(result.graph.node))


def check_layout(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """With the channels last, the export gives the same outputs. Reports the Transposes before and after, in the IR."""
    flags = "--pass-pipeline=builtin.module(onnx-pipeline{})"
    for when, passes in (("before", ""), ("after", ",onnx-channels-last")):
        run(tool.opt, case / "model.onnx", flags.format(passes), "-o", scratch / "ir.mlir")
        tally[f"transposes {when}"] = (scratch / "ir.mlir").read_text().count("onnx_ir.Transpose ")
    run(tool.translate, "--export-onnx", scratch / "ir.mlir", "-o", scratch / "exported.onnx")
    model, result = onnx.load(case / "model.onnx"), onnx.load(scratch / "exported.onnx")
    if not computes_the_same(model, result, read_data_sets(case, model), slack_of(case)):
        raise NotJudged


def check_stable(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """A second run of the pipeline changes nothing."""
    first, second = scratch / "first.mlir", scratch / "second.mlir"
    run(tool.opt, case / "model.onnx", "--onnx-pipeline", "-o", first)
    run(tool.opt, first, "--onnx-pipeline", "-o", second)
    for before, after in zip_longest(first.read_bytes().splitlines(), second.read_bytes().splitlines()):
        if before != after:
            raise Fault(f"{before!r} becomes {after!r}")


def check_frozen(tool: Project | Peer, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """As `pipeline`, with every tensor input made a constant, so that folding and lifting act."""
    model = onnx.load(case / "model.onnx")
    data_sets = read_data_sets(case, model)[:1]
    if not data_sets:
        raise NotJudged
    graph, feeds = model.graph, data_sets[0].feeds
    defaults = {tensor.name for tensor in graph.initializer}
    for value in list(graph.input):
        if value.type.HasField("tensor_type") and value.name in feeds and value.name not in defaults:
            graph.initializer.append(onnx.numpy_helper.from_array(feeds.pop(value.name), value.name))
            if model.ir_version >= 4:
                graph.input.remove(value)
    onnx.save(model, scratch / "frozen.onnx")
    judge_simplified(tool, scratch / "frozen.onnx", data_sets, slack_of(case), scratch, tally)


def check_static(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """At the first data set's sizes, no Shape op or dynamic dim is left, except after a data-dependent size."""
    model = onnx.load(case / "model.onnx")
    data_sets = read_data_sets(case, model)[:1]
    if not data_sets:
        raise NotJudged
    defaults = {tensor.name for tensor in model.graph.initializer}
    data_sets[0].feeds = feeds = {name: value for name, value in data_sets[0].feeds.items() if name not in defaults}
    shapes = {name: list(value.shape) for name, value in feeds.items() if isinstance(value, np.ndarray)}
    flags = [f"--input-shape={name}={shape}" for name, shape in shapes.items()]
    output = scratch / "static.onnx"
    run(tool.opt, case / "model.onnx", *flags, "--freeze-defaults", "--onnx-pipeline", "--emit-onnx", "-o", output)
    result = onnx.load(output)
    dependence = Dependence(result)
    if any(static_shape(dependence.types.get(name)) != shape for name, shape in shapes.items()):
        raise Fault("the inputs do not have the given shapes")
    if faults := list(dependence.faults()):
        raise Fault(f"{len(faults)} faults, first: {faults[0]}")
    if not computes_the_same(model, result, data_sets, slack_of(case)):
        raise Fault("no engine runs the result")
    tally["ops"] += count_ops(result)
    tally["values excused"] += len(dependence.shapes)
    tally["growing in a loop"] += len(dependence.growing)


def check_opsets(tool: Project | Peer, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """Written at each of five opsets, the model computes the same outputs, or is refused."""
    model = onnx.load(case / "model.onnx")
    data_sets = read_data_sets(case, model)
    if not data_sets or checker_fault(model) or all(engine_faults(model, data_sets, slack_of(case))):
        raise NotJudged
    faults = []
    for opset in TARGET_OPSETS:
        tally["tried"] += 1
        try:
            result = tool.convert(case / "model.onnx", opset, scratch)
            if any(entry.version != opset for entry in result.opset_import if entry.domain in ("", "ai.onnx")):
                raise Fault("written at another opset")
            if fault := checker_fault(result):
                raise Fault(f"onnx.checker: {fault}")
            tally["converted"] += computes_the_same(model, result, data_sets, slack_of(case))
        except Refusal:
            continue
        except Fault as error:
            faults.append(f"opset {opset}: {error}")
    if faults:
        raise Fault(faults[0])


def check_standard(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """With --standard-ops, simplified or not, the model is plain ONNX and computes the same outputs."""
    model = onnx.load(case / "model.onnx")
    data_sets = read_data_sets(case, model)
    if not data_sets:
        raise NotJudged
    for passes in ([], ["--onnx-pipeline"]):
        result = tool.standardize(case / "model.onnx", passes, scratch)
        domains = {entry.domain for entry in [*result.opset_import, *all_nodes(result.graph.node)]}
        if others := domains - STANDARD_DOMAINS:
            raise Fault(f"the model still has the domains {sorted(others)}")
        if fault := checker_fault(result):
            raise Fault(f"onnx.checker: {fault}")
        check_interface(model, result, data_sets)
        if not computes_the_same(model, result, data_sets, slack_of(case)):
            raise Fault("no engine runs the result")


def data_sets_to_lower(case: Path) -> list[DataSet]:
    data_sets = read_data_sets(case, onnx.load(case / "model.onnx"))
    if not data_sets or RANDOM_CASES.match(case.name) or DISPUTED_CASES.match(case.name):
        raise NotJudged
    return data_sets


def check_runs(command: list[str | Path], data_sets: list[DataSet], slack: float, scratch: Path) -> None:
    for data in data_sets:
        folder = Path(tempfile.mkdtemp(dir=scratch))
        run(*command, *(f"--input={path}" for path in data.input_files), f"--output-dir={folder}")
        outputs = [read_value(path)[1] for path in numbered_files(folder, "output")]
        if fault := difference(outputs, data.expected, slack):
            raise Fault(fault)


def check_lowering(
    tool: Project, passes: list[str], source: Path, data_sets: list[DataSet], slack: float, scratch: Path
) -> Path:
    lowered = scratch / "lowered.mlir"
    run(tool.opt, source, *passes, "-o", lowered)
    if (stock := launch(MLIR_OPT, lowered, "-o", os.devnull)).returncode:
        raise Fault(f"stock mlir-opt rejects the lowering: {stock.stderr}")
    check_runs([tool.runner, lowered], data_sets, slack, scratch)
    return lowered


def check_linalg(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """Stock mlir-opt accepts the lowering, and that one file computes every data set's outputs."""
    passes = ["--onnx-pipeline", "--onnx-to-linalg"]
    check_lowering(tool, passes, case / "model.onnx", data_sets_to_lower(case), slack_of(case), scratch)


def check_native(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """onnx-ir-run computes the outputs from the model itself: tuned on two threads, and in plain loops."""
    data_sets, command = data_sets_to_lower(case), (tool.runner, case / "model.onnx")
    check_runs([*command, "--threads=2"], data_sets[-1:], slack_of(case), scratch)
    check_runs([*command, "--plain-loops"], data_sets[:1], slack_of(case), scratch)


def check_core(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """The model reaches the core, and gives the right outputs from there with no fast path."""
    data_sets, core = data_sets_to_lower(case), scratch / "core.mlirbc"
    passes = "--onnx-pipeline", "--onnx-to-core", "--onnx-verify-core"
    run(tool.opt, case / "model.onnx", *passes, "--emit-bytecode", "-o", core)
    check_lowering(tool, ["--onnx-to-linalg=fast-paths=false"], core, data_sets, slack_of(case), scratch)


def check_in_iree(source: Path, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """`source` holds IR whose arguments are the inputs without defaults."""
    graph, data_sets = onnx.load(case / "model.onnx").graph, data_sets_to_lower(case)
    defaults = {tensor.name for tensor in graph.initializer}
    if any(defaults & data.feeds.keys() for data in data_sets):
        raise NotJudged
    runs = [[data.feeds[value.name] for value in graph.input if value.name not in defaults] for data in data_sets]
    outputs, seconds = run_module(compile_ir(source), runs, scratch)
    if fault := difference(outputs, [data.expected for data in data_sets], slack_of(case)):
        raise Fault(fault)
    tally["microseconds"] = round(seconds * 1e6)


def check_iree(tool: Project | IreeImporter, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """IREE compiles the lowering once, and that module computes every data set's outputs. Reports its run time."""
    model, lowered = case / "model.onnx", scratch / "lowered.mlir"
    if isinstance(tool, Project):
        # IREE's importer makes defaults constants too.
        run(tool.opt, model, "--freeze-defaults", "--onnx-pipeline", "--onnx-to-linalg", "-o", lowered)
        return check_in_iree(lowered, case, scratch, tally)
    try:
        check_in_iree(tool.convert(model, [], scratch), case, scratch, tally)
    except Fault:
        if any(entry.domain == "" and entry.version >= IREE_OPSET for entry in onnx.load(model).opset_import):
            raise
        check_in_iree(tool.convert(model, [f"--opset-version={IREE_OPSET}"], scratch), case, scratch, tally)


def save_with_sizes(case: Path, data: DataSet, path: Path) -> None:
    model = onnx.load(case / "model.onnx")
    for value in model.graph.input:
        if isinstance(feed := data.feeds.get(value.name), np.ndarray):
            for dim, size in zip(value.type.tensor_type.shape.dim, feed.shape):
                dim.dim_value = size
    onnx.save(model, path)


def check_tosa(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """As `linalg`, at the first data set's sizes, in tosa and func ops that tosa-validate accepts."""
    data_sets = data_sets_to_lower(case)[:1]
    save_with_sizes(case, data_sets[0], scratch / "static.onnx")
    passes = ["--onnx-pipeline", "--onnx-to-tosa"]
    lowered = check_lowering(tool, passes, scratch / "static.onnx", data_sets, slack_of(case), scratch)
    valid = launch(MLIR_OPT, lowered, "--tosa-validate", "--mlir-print-op-generic")
    if valid.returncode:
        raise Fault(f"tosa-validate rejects the lowering: {valid.stderr}")
    for op in re.findall(r'"(\w+\.[\w.]+)"\(', valid.stdout):
        if op == "tosa.custom" or not op.startswith(("tosa.", "func.", "builtin.module")):
            raise Fault(f"{op} in the TOSA lowering")


def check_stablehlo(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """The model is lowered once, and XLA computes every data set's outputs from that file."""
    data_sets, lowered = data_sets_to_lower(case), scratch / "lowered.mlir"
    run(tool.opt, case / "model.onnx", "--onnx-pipeline", "--onnx-to-stablehlo", "-o", lowered)
    tally["with static arguments"] += b"onnx.static" in lowered.read_bytes()
    graph = onnx.load(case / "model.onnx").graph
    defaults = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    outputs = run_in_xla(lowered, [defaults | data.feeds for data in data_sets])
    if fault := difference(outputs, [data.expected for data in data_sets], slack_of(case)):
        raise Fault(fault)


def check_torch_mlir(target: str, tool: TorchMlir, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """The peer gets the first data set's sizes. Its StableHLO runs in XLA. Its linalg and TOSA are not run."""
    data, source = data_sets_to_lower(case)[0], scratch / "static.onnx"
    save_with_sizes(case, data, source)
    model = onnx.load(source)
    try:
        lowered = tool.lower(source, target, [], scratch)
    except Refusal:
        if any(entry.domain == "" and entry.version >= IREE_OPSET for entry in model.opset_import):
            raise
        lowered = tool.lower(source, target, [f"--opset-version={IREE_OPSET}"], scratch)
    tally["lowered"] += 1
    if target == "stablehlo":
        defaults = {tensor.name for tensor in model.graph.initializer}
        inputs = [data.feeds[value.name] for value in model.graph.input if value.name not in defaults]
        if fault := difference(tool.run_in_xla(lowered, inputs, model.graph), data.expected, slack_of(case)):
            tally["wrong"] += 1
            raise Fault(fault)


def check_refuse(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """A broken file gets exit code 1, its name and its cause, in 10 s and 2 GiB, and the old output is kept."""
    if not is_to_be_refused(case):
        raise NotJudged
    output = scratch / "kept.mlir"
    output.write_text("earlier result")
    done = launch(tool.opt, case / "model.onnx", "--onnx-pipeline", "-o", output, seconds=10, memory=2 << 30)
    message = done.stderr.replace(str(case), "").split("see current operation")[0]
    message = re.sub(r"(?m)^.*(\0.*|\n *\^)$", "", message)  # MLIR's echo of the file's own text names no cause.
    if done.returncode != 1:
        raise Fault(f"exit code {done.returncode}: {message}")
    if "model.onnx" not in message:
        raise Fault(f"the message does not name the file: {message}")
    if not re.search((case / "expect.txt").read_text().strip(), message, re.IGNORECASE | re.DOTALL):
        raise Fault(f"the message does not name the cause: {message}")
    if not output.exists() or output.read_text() != "earlier result":
        raise Fault("a failed run destroyed the earlier output file")


def errors_of(tool: Project, model: Path) -> list[str]:
    done = launch(tool.opt, model, "--onnx-pipeline", "-o", os.devnull)
    if done.returncode not in (0, 1):
        raise Fault(f"exit code {done.returncode}: {done.stderr}")
    return re.findall(r"(?m): error: (.*)$", done.stderr)


def check_extract(tool: Project, case: Path, scratch: Path, tally: Counter[str]) -> None:
    """Where a broken file's message names a node, a tensor or an operator, its reproducer gives the same message."""
    errors = errors_of(tool, case / "model.onnx")
    subject = NAMED_SUBJECT.match(errors[0]) if errors else None
    if not subject:
        raise NotJudged
    # External data is looked for beside the model.
    folder = shutil.copytree(case, scratch / "corpus" / case.name)
    reproducer = folder / "reproducer.textproto"
    run(tool.opt, case / "model.onnx", f"--extract-node={subject[1]}", "-o", reproducer)
    if (found := errors_of(tool, reproducer)) != errors:
        raise Fault(f"the reproducer gives {found}, and the model {errors}")


CHECKS: dict[str, Any] = {
    "import": check_import,
    "shapes": check_shapes,
    "pipeline": check_pipeline,
    "serves": check_serves,
    "stable": check_stable,
    "frozen": check_frozen,
    "decompose": check_decompose,
    "layout": check_layout,
    "half": check_half,
    "static": check_static,
    "opsets": check_opsets,
    "standard": check_standard,
    "linalg": check_linalg,
    "native": check_native,
    "core": check_core,
    "iree": check_iree,
    "tosa": check_tosa,
    "stablehlo": check_stablehlo,
    "memory": check_memory,
    "partition": check_partition,
    "refuse": check_refuse,
    "extract": check_extract,
}
PEER_CHECKS = {"shapes", "pipeline", "serves", "frozen", "opsets"}
REFUSAL_CHECKS = {"refuse", "extract"}
