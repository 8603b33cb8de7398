//===- Optimize.cpp - LLVM's side of the stages ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Stages.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

/// On some processors LLVM would otherwise leave the widest registers unused.
static void preferWidestVectors(llvm::Function &function) {
  function.addFnAttr("prefer-vector-width", "512");
}

Cpu Cpu::describe(const llvm::TargetMachine &machine) {
  // LLVM describes the processor only for a function.
  llvm::LLVMContext context;
  llvm::Module module("", context);
  module.setDataLayout(machine.createDataLayout());
  llvm::Function *function = llvm::Function::Create(
      llvm::FunctionType::get(llvm::Type::getVoidTy(context), false),
      llvm::Function::ExternalLinkage, "", module);
  preferWidestVectors(*function);
  llvm::TargetTransformInfo info = machine.getTargetTransformInfo(*function);

  auto countRegisters = [&](bool ofVectors) {
    return info.getNumberOfRegisters(info.getRegisterClassForType(
        ofVectors, llvm::Type::getFloatTy(context)));
  };
  unsigned bits =
      info.getRegisterBitWidth(llvm::TargetTransformInfo::RGK_FixedWidthVector)
          .getFixedValue();
  if (bits < 128 || countRegisters(true) == 0)
    return {0, countRegisters(false)};
  return {bits, countRegisters(true)};
}

void codegen::optimize(llvm::Module &module, llvm::TargetMachine &machine,
                       const CodegenOptions &options) {
  llvm::LoopAnalysisManager loops;
  llvm::FunctionAnalysisManager functions;
  llvm::CGSCCAnalysisManager components;
  llvm::ModuleAnalysisManager modules;
  llvm::PassBuilder builder(&machine);
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);

  // Even unoptimised code compiles faster without the memrefs' descriptors.
  // Loops are not rotated, which takes quadratic time in their number.
  llvm::ModulePassManager passes;
  llvm::cantFail(builder.parsePassPipeline(
      passes, machine.getOptLevel() == llvm::CodeGenOptLevel::None
                  ? "function(early-cse,simplifycfg,adce)"
                  : "function(early-cse,simplifycfg,loop-mssa(licm),adce)"));
  passes.run(module, modules);
}
