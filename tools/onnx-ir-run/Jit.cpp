//===- Jit.cpp - From the LLVM dialect to machine code --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-run/Jit.h"

#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::runner;
namespace orc = llvm::orc;
using llvm::Expected;

Expected<std::unique_ptr<llvm::TargetMachine>> runner::createHostMachine() {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  Expected<orc::JITTargetMachineBuilder> host =
      orc::JITTargetMachineBuilder::detectHost();
  if (!host)
    return host.takeError();
  return host->createTargetMachine();
}

static llvm::Error loadOpenMp() {
  for (const char *name : {"libomp.so.5", "libomp.so"})
    if (!llvm::sys::DynamicLibrary::LoadLibraryPermanently(name))
      return llvm::Error::success();
  return llvm::createStringError(
      "--threads needs LLVM's OpenMP library, but libomp.so was not found");
}

Expected<PackedFunction>
runner::compile(ModuleOp module, StringRef name, const Symbols &symbols,
                std::unique_ptr<llvm::TargetMachine> machine,
                const codegen::CodegenOptions &codegenOptions) {
  if (codegenOptions.threads > 1)
    if (llvm::Error error = loadOpenMp())
      return error;
  auto transform = [&, host = machine.get()](llvm::Module *code) {
    codegen::optimize(*code, *host, codegenOptions);
    return llvm::Error::success();
  };
  ExecutionEngineOptions options;
  options.transformer = transform;
  options.enableGDBNotificationListener = false;
  options.enablePerfNotificationListener = false;
  std::shared_ptr<ExecutionEngine> engine;
  if (llvm::Error error =
          ExecutionEngine::create(module, options, std::move(machine))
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
