//===- Globals.cpp - Where the globals of a model lie ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Globals.h"

#include "onnx-ir/Conversion/Interface.h"
#include "onnx-ir/Dialect/Types.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;
using Predicate = EntryBuilder::Predicate;

static bool isWeight(memref::GlobalOp global) {
  ElementsAttr value = global.getConstantInitValue();
  return isa_and_present<DenseIntOrFPElementsAttr, DenseResourceElementsAttr>(
             value) &&
         getDataType(value.getElementType());
}

static bool isRandomState(memref::GlobalOp global) {
  MemRefType type = global.getType();
  return global.getSymName() == lowered::kRandomState && type.getRank() == 0 &&
         type.getElementType().isInteger(64);
}

static Value referToWeights(EntryBuilder &b, ModuleOp module) {
  auto top = OpBuilder::atBlockBegin(module.getBody());
  auto global = LLVM::GlobalOp::create(
      top, b.getLoc(), LLVM::LLVMArrayType::get(b.getI8Type(), 0),
      /*isConstant=*/true, LLVM::Linkage::External, kWeightsSymbol, Attribute(),
      b.abi.alignment);
  return LLVM::AddressOfOp::create(b, global);
}

static FailureOr<Value> receiveWeights(EntryBuilder &b, Place context,
                                       Weights &weights) {
  llvm::Expected<uint64_t> fingerprint = weights.takeFingerprint();
  if (!fingerprint)
    return b.emitError(toString(fingerprint.takeError()));
  Value start = b.load(b.member(context, ContextField::Weights));
  Value bytes = b.load(b.member(context, ContextField::WeightsBytes));
  b.require(b.isSet(start), "the weights are missing");
  b.require(b.compare(Predicate::uge, bytes, weights.getSize()),
            "the weights are cut short, or are not this model's");
  Value rest = b.make<arith::AndIOp>(b.getAddressBits(start),
                                     b.getIndex(b.abi.alignment - 1));
  b.require(b.compare(Predicate::eq, rest, 0),
            "the weights must be aligned to " + Twine(b.abi.alignment) +
                " bytes");
  Value place = b.advance(start, b.getIndex(Weights::kFingerprintOffset));
  b.require(
      b.compare(Predicate::eq, b.load({place, b.getI64Type()}), *fingerprint),
      "the weights are not those that were written with this code");
  return start;
}

FailureOr<Value> codegen::placeGlobals(EntryBuilder &b, func::FuncOp model,
                                       Place context, WeightsHome home,
                                       Program &program) {
  auto module = model->getParentOfType<ModuleOp>();
  DenseMap<StringRef, SmallVector<memref::GetGlobalOp, 1>> reads;
  module.walk(
      [&](memref::GetGlobalOp read) { reads[read.getName()].push_back(read); });
  auto isInModel = [&](Operation *op) { return model->isAncestor(op); };
  auto replace = [&](memref::GlobalOp global, Value memory, int64_t offset) {
    OpBuilder::InsertionGuard guard(b);
    for (memref::GetGlobalOp read : reads[global.getSymName()]) {
      b.setInsertionPoint(read);
      read.replaceAllUsesWith(
          b.view(memory, b.getIndex(offset), read.getType(), {}));
      read.erase();
    }
    global.erase();
  };

  SmallVector<std::pair<memref::GlobalOp, uint64_t>> placed;
  for (auto global :
       llvm::make_early_inc_range(module.getOps<memref::GlobalOp>())) {
    if (!global.isExternal())
      global.setPrivate();
    if (!reads.contains(global.getSymName())) {
      global.erase();
    } else if (isRandomState(global)) {
      Place state = b.member(context, ContextField::RandomState);
      replace(global, b.getMemory(state.address), 0);
      program.drawsRandom = true;
    } else if (isWeight(global)) {
      auto data = TensorData::get(global.getConstantInitValue());
      if (!data)
        return b.emitError(toString(data.takeError()));
      if (home == WeightsHome::Symbols) {
        program.symbols.emplace_back(global.getSymName(), *data);
        global.removeInitialValueAttr();
        global.setPublic();
      } else if (llvm::all_of(reads[global.getSymName()], isInModel)) {
        placed.emplace_back(global, program.weights.add(*data));
      }
    }
  }

  uint64_t size = program.weights.getSize();
  if (size == 0)
    return b.getNull();
  if (size > static_cast<uint64_t>(b.abi.getMaxBytes()))
    return b.emitError("the weights are too large for the target's memory");
  FailureOr<Value> start = home == WeightsHome::File
                               ? receiveWeights(b, context, program.weights)
                               : referToWeights(b, module);
  if (failed(start))
    return failure();
  Value memory = b.getMemory(*start);
  for (auto [global, offset] : placed)
    replace(global, memory, offset);
  return start;
}
