#!/usr/bin/env bash
# Runs in a root that has only Python, for `tools/dev installs manylinux`.
set -euo pipefail
cd /work

python3 -m venv venv
venv/bin/pip install -q --no-index --find-links wheels onnx-ir-mlir
PATH=$PWD/venv/bin:$PATH

onnx-ir-opt case/model.onnx --onnx-pipeline --emit-onnx -o tool.onnx
onnx-ir-opt case/model.onnx --onnx-pipeline --onnx-to-linalg -o lowered.mlir
onnx-ir-run lowered.mlir --check=case/test_data_set_0 --atol=1e-5 >/dev/null
onnx-ir-compile case/model.onnx -o model.o

python - <<'END'
import numpy, onnx_ir_mlir

model = onnx_ir_mlir.load("case/model.onnx")
model.run()
model.save_onnx("module.onnx")
inputs = {x.name: numpy.ones([n if isinstance(n, int) else 16 for n in x.shape], x.dtype) for x in model.graph.inputs}
assert all(numpy.isfinite(y).all() for y in model.execute(inputs).values())
END
