"""Fuses each MatMul with its residual Add: python fuse_residual.py model.onnx fused.onnx"""

import sys

import onnx_ir_mlir


def pattern(op, x, w, residual):
    return op.Add(op.MatMul(x, w), residual)


def condition(match, x, w, residual):
    # The kernel cannot broadcast, so the shapes must be equal in every run, whatever the batch and the length.
    return x.shape and len(w.shape or ()) == 2 and match.is_equal(residual.shape, (*x.shape[:-1], w.shape[1]))


def replacement(op, x, w, residual):
    return op.MatMulAdd(x, w, residual, _domain="com.acme")


FUSE = onnx_ir_mlir.Rewrite(pattern, replacement, condition)

if __name__ == "__main__":
    model = onnx_ir_mlir.load(sys.argv[1])
    print("fused", model.rewrite(FUSE))
    model.save_onnx(sys.argv[2])
