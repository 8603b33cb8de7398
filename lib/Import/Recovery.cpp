//===- Recovery.cpp - Going on after an error -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Recovery.h"

#include "Dialect/Signature.h"
#include "onnx-ir/Dialect/Ops/Core.h"

using namespace mlir;
using namespace mlir::onnx_ir;

llvm::Error Recovery::tolerate(llvm::Error error) {
  if (!keepGoing || !error)
    return error;
  std::string cause = toString(std::move(error));
  const void *source = subjects.empty() ? nullptr : subjects.back().first;
  if (!reported.emplace(source, cause).second)
    return llvm::Error::success();
  emitError(fileLoc, describeSubjects() + cause);
  return llvm::Error::success();
}

void Recovery::warn(const Twine &cause, const Twine &detail) {
  if (warned.insert(cause.str()).second)
    emitWarning(fileLoc, describeSubjects() + cause + detail);
}

std::string Recovery::describeSubjects() const {
  std::string text;
  for (auto describe : llvm::make_second_range(subjects))
    text += describe() + ": ";
  return text;
}

Operation *onnx_ir::buildStandIn(OpBuilder &builder, Location loc,
                                 StringRef opType, ValueRange inputs,
                                 size_t numResults) {
  SmallVector<Type> types(numResults, builder.getType<UnknownType>());
  // No runtime has this domain, so none takes the op for the real one.
  return CustomOp::create(builder, loc, types, inputs, "onnx_ir.invalid",
                          opType, nullptr, nullptr, nullptr, nullptr, nullptr,
                          0);
}

void onnx_ir::replaceInvalidOps(Operation *root) {
  root->walk([](Operation *op) {
    const OpSignature *signature = OpSignature::get(op);
    if (!signature || (succeeded(op->getName().verifyInvariants(op)) &&
                       succeeded(op->getName().verifyRegionInvariants(op))))
      return;
    OpBuilder builder(op);
    op->replaceAllUsesWith(buildStandIn(builder, op->getLoc(),
                                        signature->onnxName, op->getOperands(),
                                        op->getNumResults()));
    op->erase();
  });
}
