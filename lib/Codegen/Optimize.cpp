//===- Optimize.cpp - LLVM's side of the stages ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Steps.h"

#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

/// The few passes of `-O2` that a nest of loops needs.
static constexpr StringLiteral kKernelPipeline =
    // Keep sums in registers, and unroll short loops.
    "instcombine<no-verify-fixpoint>,loop-mssa(loop-rotate,licm),simplifycfg,"
    "loop(indvars,loop-idiom,loop-deletion,loop-unroll-full),"
    "early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,dse,"
    // Vectorize what is now innermost.
    "loop-mssa(licm),loop-vectorize,"
    "instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(licm),adce";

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
  const llvm::TargetLowering *lowering =
      machine.getSubtargetImpl(*function)->getTargetLowering();
  return {bits, countRegisters(true),
          lowering->isOperationLegalOrCustom(llvm::ISD::FMA, llvm::MVT::v4f32)};
}

void codegen::optimize(llvm::Module &module, llvm::TargetMachine &machine,
                       const CodegenOptions &options) {
  for (llvm::Function &function : module)
    if (function.hasFnAttribute(kKernelAttr))
      preferWidestVectors(function);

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

  auto parse = [&](StringRef pipeline) {
    llvm::FunctionPassManager passes;
    llvm::cantFail(builder.parsePassPipeline(passes, pipeline));
    return passes;
  };
  // Even unoptimised code compiles faster without the memrefs' descriptors.
  llvm::ModulePassManager cleanUp;
  llvm::cantFail(builder.parsePassPipeline(
      cleanUp, "function(early-cse,simplifycfg,adce),globaldce,deadargelim"));
  cleanUp.run(module, modules);
  if (machine.getOptLevel() == llvm::CodeGenOptLevel::None)
    return;

  // Rotating loops takes quadratic time in their number, so only kernels do it.
  llvm::FunctionPassManager forCallers = parse("loop-mssa(licm),adce");
  llvm::FunctionPassManager forKernels = parse(kKernelPipeline);
  for (llvm::Function &function : module) {
    if (function.isDeclaration())
      continue;
    bool isKernel = function.hasFnAttribute(kKernelAttr);
    (isKernel ? forKernels : forCallers).run(function, functions);
  }
}
