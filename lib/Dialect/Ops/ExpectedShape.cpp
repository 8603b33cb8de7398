//===- ExpectedShape.cpp - Operands whose sizes must agree ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/Ops/ExpectedShape.h"

using namespace mlir;
using namespace mlir::onnx_ir;

LogicalResult onnx_ir::unifyShape(Inference &in, Value operand, StringRef role,
                                  MutableArrayRef<Dim> expected) {
  std::optional<Shape> shape = in.shape(operand);
  if (!shape)
    return success();
  Shape unified(expected.begin(), expected.end());
  bool agrees = shape->size() == unified.size();
  for (auto [size, found] : llvm::zip(unified, *shape))
    agrees = agrees && in.unify(size, found);
  if (!agrees)
    return in.error() << role << " must have the shape "
                      << ArrayRef<Dim>(expected) << ", but is " << operand;
  llvm::copy(unified, expected.begin());
  return success();
}

LogicalResult onnx_ir::matchShape(Inference &in, Value operand, StringRef role,
                                  std::initializer_list<Dim *> sizes) {
  Shape expected(llvm::make_pointee_range(sizes));
  if (failed(unifyShape(in, operand, role, expected)))
    return failure();
  for (auto [size, unified] : llvm::zip_equal(sizes, expected))
    *size = unified;
  return success();
}
