//===- Machine.cpp - The processor that code is for -----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Machine.h"

#include "Import/Errors.h"
#include "onnx-ir/Dialect/Names.h"

#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/SubtargetFeature.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;
using llvm::Triple;

/// What a C compiler assumes of a target beyond LLVM's generic processor.
static StringRef getBaseline(const Triple &triple) {
  if (triple.isRISCV() && triple.isOSLinux())
    return "+m,+a,+f,+d,+c";
  if (triple.isLoongArch64())
    return "+d";
  bool passesFloatsInRegisters = triple.getEnvironment() == Triple::EABIHF ||
                                 triple.getEnvironment() == Triple::GNUEABIHF ||
                                 triple.getEnvironment() == Triple::MuslEABIHF;
  if (!passesFloatsInRegisters)
    return "";
  return triple.isArmMClass() ? "+vfp4d16sp" : "+vfp2";
}

/// LLVM would print a warning and go on without these, or end the process.
static llvm::Error checkProcessor(const llvm::Target &target,
                                  const Triple &triple, StringRef cpu,
                                  ArrayRef<std::string> features) {
  std::unique_ptr<llvm::MCSubtargetInfo> generic(
      target.createMCSubtargetInfo(triple, "", ""));
  if (!cpu.empty() && !generic->isCPUStringValid(cpu))
    return makeError("the target {0} has no processor {1}; 'llc -mtriple={0} "
                     "-mcpu=help' lists them",
                     triple.str(), quoteName(cpu));
  for (StringRef feature : features) {
    auto isNamed = [&](const llvm::SubtargetFeatureKV &known) {
      return feature.drop_front() == known.Key;
    };
    if (!llvm::SubtargetFeatures::hasFlag(feature))
      return makeError("the feature {0} must start with + or -",
                       quoteName(feature));
    if (llvm::none_of(generic->getAllProcessorFeatures(), isNamed))
      return makeError("the target {0} has no feature {1}; 'llc -mtriple={0} "
                       "-mattr=help' lists them",
                       triple.str(), quoteName(feature.drop_front()));
  }
  if (cpu.empty() || !(triple.isRISCV() || triple.getArch() == Triple::x86_64))
    return llvm::Error::success();
  std::unique_ptr<llvm::MCSubtargetInfo> chosen(
      target.createMCSubtargetInfo(triple, cpu, ""));
  if (chosen->checkFeatures("+64bit") != triple.isArch64Bit())
    return makeError(
        "the processor {0} is not of {1} bits, as the target {2} is",
        quoteName(cpu), triple.getArchPointerBitWidth(), triple.str());
  return llvm::Error::success();
}

llvm::Expected<std::unique_ptr<llvm::TargetMachine>>
codegen::createMachine(StringRef name, StringRef cpu, StringRef features) {
  Triple host(llvm::sys::getProcessTriple());
  Triple triple = name.empty() ? host : Triple(Triple::normalize(name));
  std::string reason;
  const llvm::Target *target =
      llvm::TargetRegistry::lookupTarget(triple, reason);
  if (!target || !target->hasMCAsmBackend() || triple.isArch16Bit())
    return makeError(
        "there is no code generator for the target {0}; expected a "
        "triple such as aarch64-linux-gnu or thumbv7em-none-eabihf",
        quoteName(name));

  bool isHost = cpu == "native" || (cpu.empty() && name.empty());
  if (isHost && triple.getArch() != host.getArch())
    return makeError("this machine's processor is none of the target {0}",
                     triple.str());
  llvm::SubtargetFeatures given(features);
  if (llvm::Error error = checkProcessor(*target, triple, isHost ? "" : cpu,
                                         given.getFeatures()))
    return error;
  llvm::SubtargetFeatures all(cpu.empty() ? getBaseline(triple) : "");
  if (isHost) {
    cpu = llvm::sys::getHostCPUName();
    for (const auto &feature : llvm::sys::getHostCPUFeatures())
      all.AddFeature(feature.getKey(), feature.getValue());
  }
  all.addFeaturesVector(given.getFeatures());

  // A linker can then leave out what is not called, such as the messages.
  llvm::TargetOptions options;
  options.FunctionSections = options.DataSections = true;
  bool hasLoader = triple.getOS() != Triple::UnknownOS && !triple.isWasm();
  return std::unique_ptr<llvm::TargetMachine>(target->createTargetMachine(
      triple, cpu, all.getString(), options,
      hasLoader ? llvm::Reloc::PIC_ : llvm::Reloc::Static, std::nullopt,
      llvm::CodeGenOptLevel::Less));
}
