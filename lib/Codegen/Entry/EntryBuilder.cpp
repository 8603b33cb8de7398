//===- EntryBuilder.cpp - Builds code that faces C ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/EntryBuilder.h"

#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

func::FuncOp EntryBuilder::beginFunction(ModuleOp module, const Twine &name,
                                         unsigned numArguments,
                                         TypeRange results) {
  setInsertionPointToEnd(module.getBody());
  SmallVector<Type> arguments(numArguments, abi.pointer);
  auto function = func::FuncOp::create(*this, name.str(),
                                       getFunctionType(arguments, results));
  function.setPrivate();
  setInsertionPointToStart(function.addEntryBlock());
  return function;
}

//===----------------------------------------------------------------------===//
// Numbers
//===----------------------------------------------------------------------===//

unsigned EntryBuilder::SameComputation::getHashValue(const Operation *op) {
  return OperationEquivalence::computeHash(
      const_cast<Operation *>(op), OperationEquivalence::directHashValue,
      OperationEquivalence::ignoreHashValue,
      OperationEquivalence::IgnoreLocations);
}

bool EntryBuilder::SameComputation::isEqual(const Operation *lhs,
                                            const Operation *rhs) {
  for (const Operation *op : {lhs, rhs})
    if (op == getEmptyKey() || op == getTombstoneKey())
      return lhs == rhs;
  return OperationEquivalence::isEquivalentTo(
      const_cast<Operation *>(lhs), const_cast<Operation *>(rhs),
      OperationEquivalence::IgnoreLocations);
}

Value EntryBuilder::share(Value value) {
  auto result = dyn_cast<OpResult>(value);
  if (!isSharing || !result || !isMemoryEffectFree(result.getOwner()))
    return value;
  Operation *first = *computations.insert(result.getOwner()).first;
  return first->getResult(result.getResultNumber());
}

void EntryBuilder::require(Value condition, const Twine &message) {
  if (!matchPattern(condition, m_One()) &&
      (!isSharing || required.insert(condition).second))
    cf::AssertOp::create(*this, condition, getStringAttr(message));
}

//===----------------------------------------------------------------------===//
// Memory
//===----------------------------------------------------------------------===//

Place EntryBuilder::followPath(Place whole, ArrayRef<int32_t> path) {
  SmallVector<LLVM::GEPArg> indices = {0};
  Type type = whole.type;
  for (int32_t step : path) {
    indices.push_back(step);
    auto array = dyn_cast<LLVM::LLVMArrayType>(type);
    type = array ? array.getElementType()
                 : cast<LLVM::LLVMStructType>(type).getBody()[step];
  }
  return {LLVM::GEPOp::create(*this, abi.pointer, whole.type, whole.address,
                              indices),
          type};
}

Place EntryBuilder::makeLocal(Type type) {
  Value one = LLVM::ConstantOp::create(*this, getI32Type(), 1);
  return {LLVM::AllocaOp::create(*this, abi.pointer, type, one), type};
}

Value EntryBuilder::load(Place place) {
  Value value = LLVM::LoadOp::create(*this, place.type, place.address);
  if (!place.type.isInteger())
    return value;
  return make<arith::IndexCastUIOp>(getIndexType(), value);
}

void EntryBuilder::store(Value value, Place place) {
  if (place.type.isInteger())
    value = arith::IndexCastOp::create(*this, place.type, value);
  LLVM::StoreOp::create(*this, value, place.address);
}

Value EntryBuilder::getNull() {
  return LLVM::ZeroOp::create(*this, abi.pointer);
}

Value EntryBuilder::isSet(Value pointer) {
  return LLVM::ICmpOp::create(*this, LLVM::ICmpPredicate::ne, pointer,
                              getNull());
}

Value EntryBuilder::getAddressBits(Value pointer) {
  return make<arith::IndexCastOp>(
      getIndexType(), LLVM::PtrToIntOp::create(*this, getI64Type(), pointer));
}

Value EntryBuilder::advance(Value pointer, Value bytes) {
  return LLVM::GEPOp::create(*this, abi.pointer, getI8Type(), pointer,
                             make<arith::IndexCastOp>(getI64Type(), bytes));
}

Value EntryBuilder::getMemory(Value pointer) {
  // A view never asks for the size.
  auto type = MemRefType::get({abi.getMaxBytes()}, getI8Type());
  Value descriptor = MemRefDescriptor::fromStaticShape(
      *this, getLoc(), LLVMTypeConverter(getContext()), type, pointer);
  return UnrealizedConversionCastOp::create(*this, type, descriptor)
      .getResult(0);
}

Value EntryBuilder::view(Value memory, Value offset, MemRefType type,
                         ValueRange dynamicSizes) {
  return memref::ViewOp::create(*this, type, memory, offset, dynamicSizes);
}

//===----------------------------------------------------------------------===//
// Extents
//===----------------------------------------------------------------------===//

int64_t codegen::getElementStride(MemRefType type) {
  return llvm::PowerOf2Ceil(DataLayout().getTypeSize(type.getElementType()));
}

/// A product that is too large for memory stays so, until a factor is 0.
Value EntryBuilder::multiplyBytes(Value bytes, Value factor) {
  // A processor of 32 bits would call a helper for a product of 128.
  if (abi.size.getWidth() <= 32) {
    Value limit = getIndex(UINT32_MAX);
    Value small = make<arith::MinUIOp>(bytes, limit);
    return make<arith::MulIOp>(small, make<arith::MinUIOp>(factor, limit));
  }
  SmallVector<Value, 2> halves;
  createOrFold<arith::MulUIExtendedOp>(halves, factor, bytes);
  Value fits = compare(Predicate::eq, share(halves[1]), 0);
  return select(fits, share(halves[0]), getIndex(-1));
}

Extent EntryBuilder::measure(MemRefType type, ValueRange sizes) {
  uint64_t constant = getElementStride(type);
  Value least = getIndex(0);
  SmallVector<Value> factors;
  for (Value size : sizes) {
    APInt known;
    if (matchPattern(size, m_ConstantInt(&known)) && known.isNonNegative()) {
      constant = llvm::SaturatingMultiply(constant, known.getZExtValue());
      continue;
    }
    factors.push_back(size);
    least = make<arith::MinSIOp>(size, least);
  }

  Value bytes = getIndex(static_cast<int64_t>(constant));
  for (Value factor : factors)
    bytes = multiplyBytes(bytes, factor);
  return {bytes, least};
}

Value EntryBuilder::fitsMemory(Extent extent) {
  Value hasSizes = compare(Predicate::eq, extent.leastSize, 0);
  return make<arith::AndIOp>(
      hasSizes, compare(Predicate::ule, extent.bytes, abi.getMaxBytes()));
}

void EntryBuilder::requireFitsMemory(Extent extent) {
  require(compare(Predicate::eq, extent.leastSize, 0), kNegativeSizeMessage);
  require(compare(Predicate::ule, extent.bytes, abi.getMaxBytes()),
          matchPattern(extent.bytes, m_Constant())
              ? "a tensor is too large for any memory"
              : "the bytes of a tensor cannot be counted in " +
                    llvm::utostr(abi.size.getWidth()) + " bits");
}
