//===- PipelineFuzzer.cpp - Takes mutated models through all steps --------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Harness.h"
#include "Mutator.h"

#include "onnx-ir/Export/Export.h"
#include "onnx-ir/Transforms/Explain.h"
#include "onnx-ir/Transforms/Passes.h"

#include "mlir/IR/Verifier.h"
#include "mlir/Pass/PassManager.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// A pass may refuse a model, but may not leave invalid IR.
static LogicalResult runPass(ModuleOp module, std::unique_ptr<Pass> pass) {
  StringRef name = pass->getArgument();
  PassManager passes(module.getContext());
  passes.enableVerifier(false);
  passes.addPass(std::move(pass));
  if (failed(fuzz::runStep(name, [&] { return passes.run(module); })))
    return failure();
  if (failed(verify(module)))
    fuzz::reportFinding(name + " left invalid IR");
  return success();
}

static void runExport(ModuleOp module, const ExportOptions &options) {
  (void)fuzz::runStep("the export", [&] {
    return exportModel(module, llvm::nulls(), options);
  });
}

/// `choices` picks the options, and the steps besides the pipeline.
static void runAll(ArrayRef<uint8_t> bytes, uint64_t choices) {
  auto oneIn = [&](unsigned count) {
    return std::exchange(choices, choices / count) % count == count - 1;
  };
  ExportOptions exportOptions;
  if (!oneIn(4))
    exportOptions.opset = 7 + choices % 23;
  exportOptions.standardOps = oneIn(2);
  ImportOptions importOptions;
  importOptions.keepGoing = oneIn(8);
  PipelinePassOptions pipelineOptions;
  pipelineOptions.trustDeclaredTypes = oneIn(8);

  OwningOpRef<ModuleOp> module = fuzz::import(bytes, importOptions);
  if (!module)
    return;
  if (oneIn(8))
    runExport(*module, exportOptions);
  if (oneIn(8) && failed(runPass(*module, createDecomposePass())))
    return;
  if (failed(runPass(*module, createPipelinePass(pipelineOptions))))
    return;
  if (oneIn(8))
    (void)explainShapes(*module, llvm::nulls());
  runExport(*module, exportOptions);

  // The way to a backend.
  if (oneIn(4) && failed(runPass(*module, createChannelsLastPass())))
    return;
  (void)runPass(*module, createToCorePass());
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  proto::ModelProto model;
  if (!model.ParseFromArray(data, static_cast<int>(size)))
    return -1;
  runAll({data, size}, model.model_version());
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  proto::ModelProto model;
  if (!model.ParseFromArray(data, static_cast<int>(size)))
    model.Clear();
  fuzz::mutateModel(model, seed);
  if (!model.SerializeToArray(data, static_cast<int>(maxSize)))
    return size;
  return model.ByteSizeLong();
}

/// The mutator has no use for the operands of comparisons, and recording them
/// takes a third of the time. The linker puts this in the recorder's place.
extern "C" [[clang::no_sanitize("coverage")]] void
__wrap___sanitizer_cov_trace_const_cmp8(uint64_t, uint64_t) {}
