//===- Outputs.cpp - Which files a job may write --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Outputs.h"
#include "driver/Diagnostics.h"

#include "Dialect/WeightFiles.h"
#include "Support/Content.h"
#include "Support/Paths.h"
#include "onnx-ir/Dialect/Names.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::driver;

static Content getContent(const Job &job) {
  if (job.emitOnnx)
    return job.emitParts ? Content::Json : Content::Model;
  if (job.extractedNode)
    return Content::ModelText;
  if (job.report == ModelReport::JsonSummary ||
      job.report == ModelReport::JsonMemoryPlan)
    return Content::Json;
  if (job.report == ModelReport::Dot)
    return Content::Dot;
  if (job.report != ModelReport::None || job.explainShapes)
    return Content::Report;
  return job.config.shouldEmitBytecode() ? Content::Bytecode : Content::IrText;
}

/// The files that MLIR's own flags name.
static SmallVector<StringRef> getSideOutputs(const Job &job) {
  const tracing::DebugConfig &debugging = job.config.getDebugConfig();
  SmallVector<StringRef> paths = {job.config.getReproducerFilename(),
                                  debugging.getLogActionsTo(),
                                  debugging.getProfileActionsTo()};
  llvm::erase_if(paths,
                 [](StringRef path) { return path.empty() || path == "-"; });
  return paths;
}

/// The flag that makes IR into what the name of the output stands for.
static StringRef getAdvice(const Job &job) {
  StringRef extension = llvm::sys::path::extension(job.output);
  if (getContent(job) != Content::IrText)
    return "";
  if (extension == ".mlirbc")
    return "; add --emit-bytecode";
  return extension == ".onnx" && job.inputKind == InputKind::Any
             ? "; add --emit-onnx"
             : "";
}

LogicalResult driver::checkOutputs(const Job &job, bool inputIsModel) {
  StringRef input = job.input == "-" ? "/dev/stdin" : StringRef(job.input);
  for (StringRef path : getSideOutputs(job))
    // MLIR writes these in place, and so through any link.
    if (llvm::sys::fs::equivalent(path, input))
      return reportError("", "the output would replace " + quoteName(path) +
                                 ", which is the input");
  if (job.consume || job.output == "-")
    return success();

  Content content = getContent(job);
  bool isLikeInput =
      inputIsModel ? content == Content::Model
                   : content == Content::IrText || content == Content::Bytecode;
  if (!isLikeInput && wouldReplace(job.output, input))
    return reportError("", "the output would replace " + quoteName(job.output) +
                               ", which is the input, with " +
                               describe(content) + getAdvice(job));
  if (llvm::Error error = checkExtension(job.output, content))
    return reportError("", toString(std::move(error)) + getAdvice(job));
  return success();
}

LogicalResult driver::reserveOutputs(const Job &job, MLIRContext &context) {
  SmallVector<StringRef> paths = getSideOutputs(job);
  if (!job.consume)
    paths.push_back(job.output);
  for (StringRef path : paths)
    if (llvm::Error error = WeightFiles::get(&context).reserveOutput(path))
      return reportError("", toString(std::move(error)));
  return success();
}
