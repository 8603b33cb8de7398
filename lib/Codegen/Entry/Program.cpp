//===- Program.cpp - A model behind its C functions -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Program.h"

#include "Codegen/Entry/EntryPoint.h"
#include "Codegen/Steps.h"
#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Transforms/Passes.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

LogicalResult codegen::lowerIfOnnx(ModuleOp module,
                                   const CodegenOptions &options,
                                   TimingScope &timing,
                                   function_ref<void()> inspect) {
  WalkResult found = module.walk([](Operation *op) {
    return isa_and_present<OnnxIRDialect>(op->getDialect())
               ? WalkResult::interrupt()
               : WalkResult::advance();
  });
  if (!found.wasInterrupted())
    return success();
  if (failed(runPasses(module, timing, createPipelinePass())))
    return failure();
  if (inspect)
    inspect();
  return failure(
      failed(runPasses(module, timing, createLinalgLowering(options))) ||
      failed(verify(module)));
}

/// Inlines what `root` calls, and all that this calls. `active` holds the
/// functions that are being inlined.
static LogicalResult inlineCalls(Operation *root, const SymbolTable &symbols,
                                 SmallVectorImpl<Operation *> &active) {
  WalkResult result = root->walk([&](func::CallOp call) -> WalkResult {
    auto callee = symbols.lookup<func::FuncOp>(call.getCallee());
    if (!callee.getBody().hasOneBlock())
      return success();
    if (llvm::is_contained(active, callee))
      return call.emitError()
             << "the function @" << callee.getName()
             << " calls itself, so no workspace would be large enough";
    active.push_back(callee);
    if (failed(inlineCalls(callee, symbols, active)))
      return failure();
    active.pop_back();

    OpBuilder b(call);
    IRMapping values;
    values.map(callee.getArguments(), call.getOperands());
    for (Operation &op : callee.front().without_terminator())
      b.clone(op, values);
    call->replaceAllUsesWith(
        llvm::map_to_vector(callee.front().back().getOperands(),
                            [&](Value value) { return values.lookup(value); }));
    call.erase();
    return success();
  });
  return failure(result.wasInterrupted());
}

/// Leaves one function, so that one plan holds all buffers.
static LogicalResult inlineFunctions(ModuleOp module) {
  SymbolTable symbols(module);
  Operation *entry = symbols.lookup(kEntryName);
  SmallVector<Operation *> active = {entry};
  if (failed(inlineCalls(entry, symbols, active)))
    return failure();
  for (auto function :
       llvm::make_early_inc_range(module.getOps<func::FuncOp>()))
    if (function != entry && function.getBody().hasOneBlock())
      function.erase();
  return success();
}

static void setLinkage(ModuleOp module, StringRef name) {
  for (auto function : module.getOps<LLVM::LLVMFuncOp>()) {
    if (function.isExternal())
      continue;
    function.setNoUnwind(true);
    StringRef suffix = function.getName();
    if (!suffix.consume_front(name) ||
        !llvm::is_contained(
            {kRunSuffix, kOutputSizesSuffix, kWorkspaceSizeSuffix}, suffix)) {
      function.setLinkage(LLVM::Linkage::Internal);
      continue;
    }
    // Some processors hold an `int32_t` in a wider register.
    function.setResultAttr(0, LLVM::LLVMDialect::getSExtAttrName(),
                           UnitAttr::get(module.getContext()));
  }
}

FailureOr<Program> codegen::buildProgram(ModuleOp module,
                                         const llvm::TargetMachine &machine,
                                         const ProgramOptions &options,
                                         TimingScope &timing) {
  FailureOr<Signature> signature = Signature::read(module);
  if (failed(signature) || failed(inlineFunctions(module)) ||
      failed(lowerToBuffers(module, options.codegen, timing)))
    return failure();

  llvm::DataLayout layout = machine.createDataLayout();
  Abi abi(*signature, layout, module.getContext());
  Program program(std::move(*signature),
                  Weights(abi.alignment, layout.isBigEndian()
                                             ? llvm::endianness::big
                                             : llvm::endianness::little));
  TimingScope scope = timing.nest("Build the entry point");
  if (failed(buildEntryPoint(module, abi, options, program)))
    return failure();
  scope.stop();
  if (failed(lowerBuffersToLlvm(module, options.codegen, timing)))
    return failure();

  setLinkage(module, options.name);
  program.failures = returnFailures(module);
  addMessageFunction(module, (options.name + kMessageSuffix).str(),
                     program.failures);
  Builder b(module.getContext());
  module->setAttr(LLVM::LLVMDialect::getDataLayoutAttrName(),
                  b.getStringAttr(layout.getStringRepresentation()));
  module->setAttr(LLVM::LLVMDialect::getTargetTripleAttrName(),
                  b.getStringAttr(machine.getTargetTriple().str()));
  return program;
}
