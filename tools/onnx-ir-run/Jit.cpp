//===- Jit.cpp - Loads compiled code --------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-run/Jit.h"

#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/Support/DynamicLibrary.h"

using namespace mlir;
using namespace mlir::onnx_ir::runner;
namespace orc = llvm::orc;

Jit::Jit() = default;
Jit::~Jit() = default;

llvm::Error Jit::load(StringRef object, const Symbols &symbols) {
  if (llvm::Error error = orc::LLJITBuilder()
                              .setPlatformSetUp(orc::setUpInactivePlatform)
                              .create()
                              .moveInto(linker))
    return error;
  orc::JITDylib &library = linker->getMainJITDylib();
  orc::SymbolMap map;
  for (const auto &symbol : symbols)
    map[linker->mangleAndIntern(symbol.getKey())] = {
        orc::ExecutorAddr::fromPtr(symbol.getValue()),
        llvm::JITSymbolFlags::Exported};
  if (llvm::Error error = library.define(orc::absoluteSymbols(std::move(map))))
    return error;
  return linker->addObjectFile(llvm::MemoryBuffer::getMemBuffer(
      object, "model", /*RequiresNullTerminator=*/false));
}

llvm::Expected<void *> Jit::lookup(const Twine &name) {
  llvm::Expected<orc::ExecutorAddr> address = linker->lookup(name.str());
  if (!address)
    return address.takeError();
  return address->toPtr<void *>();
}

llvm::Error mlir::onnx_ir::runner::loadOpenMp() {
  for (const char *name : {"libomp.so.5", "libomp.so"})
    if (!llvm::sys::DynamicLibrary::LoadLibraryPermanently(name))
      return llvm::Error::success();
  return llvm::createStringError(
      "--threads needs LLVM's OpenMP library, but libomp.so was not found");
}
