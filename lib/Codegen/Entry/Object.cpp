//===- Object.cpp - From the LLVM dialect to an object --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Object.h"

#include "Codegen/Entry/Libm.h"
#include "Import/Errors.h"

#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Module.h"
#include "llvm/Target/TargetMachine.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

/// Code reaches its data by offsets of 32 bits.
static constexpr uint64_t kMaxEmbeddedBytes = 1900 << 20;

namespace {
/// Holds an object file, but for the room that it leaves for the weights. That
/// starts with their magic bytes and goes on with zeros, which take LLVM no
/// memory. So no format of object file needs code of its own.
class ObjectWithGap : public llvm::raw_pwrite_stream {
public:
  explicit ObjectWithGap(uint64_t gapSize) : gapSize(gapSize) {
    SetBufferSize(1 << 16);
  }
  ~ObjectWithGap() override { flush(); }

  llvm::Error writeTo(raw_ostream &os, const Weights &weights);

private:
  void write_impl(const char *data, size_t size) override;
  void pwrite_impl(const char *data, size_t size, uint64_t offset) override;
  uint64_t current_pos() const override { return bytes.size() + numSkipped; }

  std::string bytes;
  uint64_t gapSize, numSkipped = 0;
  size_t gapStart = std::string::npos;
};
} // namespace

void ObjectWithGap::write_impl(const char *data, size_t size) {
  StringRef piece(data, size);
  if (gapSize != 0 && gapStart == std::string::npos) {
    size_t searched =
        bytes.size() - std::min(bytes.size(), Weights::kMagic.size());
    bytes.append(piece);
    gapStart = StringRef(bytes).find(Weights::kMagic, searched);
    if (gapStart != std::string::npos) {
      numSkipped = std::min<uint64_t>(gapSize, bytes.size() - gapStart);
      bytes.erase(gapStart, numSkipped);
    }
    return;
  }
  size_t skipped = std::min<uint64_t>(gapSize - numSkipped, size);
  numSkipped += skipped;
  bytes.append(piece.drop_front(skipped));
}

void ObjectWithGap::pwrite_impl(const char *data, size_t size,
                                uint64_t offset) {
  flush();
  bytes.replace(offset > gapStart ? offset - numSkipped : offset, size, data,
                size);
}

llvm::Error ObjectWithGap::writeTo(raw_ostream &os, const Weights &weights) {
  flush();
  if (numSkipped != gapSize)
    return makeError("this target's objects cannot hold the weights; put them "
                     "in a file of their own");
  os << StringRef(bytes).substr(0, gapStart);
  if (gapSize != 0)
    if (llvm::Error error = weights.write(os))
      return error;
  os << StringRef(bytes).substr(gapStart);
  return llvm::Error::success();
}

static void defineGap(llvm::GlobalVariable &declaration, uint64_t size) {
  llvm::LLVMContext &context = declaration.getContext();
  llvm::Constant *content = llvm::ConstantStruct::getAnon(
      {llvm::ConstantDataArray::getString(context, Weights::kMagic,
                                          /*AddNull=*/false),
       llvm::ConstantAggregateZero::get(llvm::ArrayType::get(
           llvm::Type::getInt8Ty(context), size - Weights::kMagic.size()))});
  declaration.replaceInitializer(content);
  declaration.setLinkage(llvm::GlobalValue::InternalLinkage);
  // Otherwise LLVM would take the zeros for the weights.
  declaration.setExternallyInitialized(true);
}

/// By default, LLVM prints an error and ends the process.
static void collectErrors(llvm::LLVMContext &context, std::string &errors) {
  context.setDiagnosticHandlerCallBack(
      [](const llvm::DiagnosticInfo *diagnostic, void *text) {
        llvm::raw_string_ostream os(*static_cast<std::string *>(text));
        llvm::DiagnosticPrinterRawOStream printer(os);
        if (diagnostic->getSeverity() == llvm::DS_Error && os.str().empty())
          diagnostic->print(printer);
      },
      &errors);
}

static llvm::Error emit(llvm::Module &code, const Weights &weights,
                        llvm::TargetMachine &machine, raw_ostream &os) {
  llvm::GlobalVariable *gap = code.getNamedGlobal(kWeightsSymbol);
  if (gap)
    defineGap(*gap, weights.getSize());
  avoidRareFunctions(code, machine);

  std::string errors;
  collectErrors(code.getContext(), errors);
  ObjectWithGap object(gap ? weights.getSize() : 0);
  llvm::legacy::PassManager passes;
  passes.add(new llvm::TargetLibraryInfoWrapperPass(machine.getTargetTriple()));
  if (machine.addPassesToEmitFile(passes, object, nullptr,
                                  llvm::CodeGenFileType::ObjectFile))
    return makeError("LLVM writes no object files for this target");
  passes.run(code);
  if (!errors.empty())
    return makeError("LLVM cannot compile for this target: {0}",
                     StringRef(errors).trim());
  return object.writeTo(os, weights);
}

LogicalResult codegen::writeObject(ModuleOp module, const Weights &weights,
                                   llvm::TargetMachine &machine,
                                   const CodegenOptions &options,
                                   raw_ostream &os, TimingScope &timing) {
  Location loc = UnknownLoc::get(module.getContext());
  if (weights.getSize() > kMaxEmbeddedBytes &&
      module.lookupSymbol(kWeightsSymbol))
    return emitError(loc) << "the weights have " << weights.getSize()
                          << " bytes, which is too many for an object; put "
                             "them in a file of their own";
  TimingScope scope = timing.nest("Translate to LLVM IR");
  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> code =
      translateModuleToLLVMIR(module, context, "onnx-ir");
  if (!code)
    return failure();
  if (machine.isPositionIndependent())
    code->setPICLevel(llvm::PICLevel::BigPIC);
  scope.stop();

  TimingScope optimizing = timing.nest("Optimise LLVM IR");
  optimize(*code, machine, options);
  optimizing.stop();

  TimingScope emitting = timing.nest("Generate machine code");
  if (llvm::Error error = emit(*code, weights, machine, os))
    return emitError(loc, toString(std::move(error)));
  return success();
}
