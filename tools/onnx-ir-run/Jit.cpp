//===- Jit.cpp - From the LLVM dialect to machine code --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-run/Jit.h"

#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "llvm-c/Transforms/PassBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::runner;
namespace orc = llvm::orc;
using llvm::Expected;

static llvm::Error runLlvmPasses(llvm::Module *module, const char *passes) {
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMErrorRef error =
      LLVMRunPasses(llvm::wrap(module), passes, /*TM=*/nullptr, options);
  LLVMDisposePassBuilderOptions(options);
  return llvm::unwrap(error);
}

static Expected<std::unique_ptr<llvm::TargetMachine>>
createTargetMachine(bool optimize) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  Expected<orc::JITTargetMachineBuilder> host =
      orc::JITTargetMachineBuilder::detectHost();
  if (!host)
    return host.takeError();
  host->setCodeGenOptLevel(optimize ? llvm::CodeGenOptLevel::Less
                                    : llvm::CodeGenOptLevel::None);
  return host->createTargetMachine();
}

Expected<PackedFunction> runner::compile(ModuleOp module, StringRef name,
                                         const Symbols &symbols,
                                         bool optimize) {
  auto machine = createTargetMachine(optimize);
  if (!machine)
    return machine.takeError();
  // Even unoptimised code compiles faster without the memrefs' descriptors.
  // Loops are not rotated, which takes quadratic time in their number.
  auto transform = [&](llvm::Module *code) {
    return runLlvmPasses(
        code, optimize ? "function(early-cse,simplifycfg,loop-mssa(licm),adce)"
                       : "function(early-cse,simplifycfg,adce)");
  };
  ExecutionEngineOptions options;
  options.transformer = transform;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  std::shared_ptr<ExecutionEngine> engine;
  if (llvm::Error error =
          ExecutionEngine::create(module, options, std::move(*machine))
              .moveInto(engine))
    return error;

  engine->registerSymbols([&](orc::MangleAndInterner mangle) {
    orc::SymbolMap map;
    for (const auto &symbol : symbols)
      map[mangle(symbol.getKey())] = {
          orc::ExecutorAddr::fromPtr(symbol.getValue()),
          llvm::JITSymbolFlags::Exported};
    return map;
  });
  auto function = engine->lookupPacked(name);
  if (!function)
    return function.takeError();
  return [engine, call = *function](void **arguments) { call(arguments); };
}
