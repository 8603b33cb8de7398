//===- Messages.cpp - The text of each error code -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Checks.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::onnx_ir;

void codegen::addMessageFunction(ModuleOp module, StringRef name,
                                 ArrayRef<Failure> failures) {
  // Unlike pointers, offsets need no relocation.
  std::string text;
  SmallVector<int32_t> offsets;
  llvm::StringMap<int32_t> known;
  auto add = [&](StringRef message) {
    auto [entry, isNew] = known.try_emplace(message, text.size());
    if (isNew)
      text.append(message).push_back('\0');
    offsets.push_back(entry->second);
  };
  add("no error");
  for (const Failure &failure : failures)
    add(failure.message);
  add("an unknown error code");

  auto b = ImplicitLocOpBuilder::atBlockEnd(module.getLoc(), module.getBody());
  Type i8 = b.getI8Type(), i32 = b.getI32Type();
  auto pointer = b.getType<LLVM::LLVMPointerType>();
  auto addArray = [&](StringRef symbol, Type element, size_t size,
                      Attribute value) {
    return LLVM::GlobalOp::create(b, LLVM::LLVMArrayType::get(element, size),
                                  /*isConstant=*/true, LLVM::Linkage::Private,
                                  symbol, value);
  };
  LLVM::GlobalOp texts =
      addArray("onnx_ir.messages", i8, text.size(), b.getStringAttr(text));
  LLVM::GlobalOp starts = addArray("onnx_ir.message_starts", i32,
                                   offsets.size(), b.getI32TensorAttr(offsets));

  auto function = LLVM::LLVMFuncOp::create(
      b, name, LLVM::LLVMFunctionType::get(pointer, i32));
  function.setNoUnwind(true);
  b.setInsertionPointToStart(function.addEntryBlock(b));
  auto getElement = [&](LLVM::GlobalOp array, Type element, Value index) {
    return LLVM::GEPOp::create(b, pointer, element,
                               LLVM::AddressOfOp::create(b, array), index);
  };
  Value index = LLVM::UMinOp::create(
      b, function.getArgument(0),
      LLVM::ConstantOp::create(b, i32,
                               static_cast<int64_t>(offsets.size()) - 1));
  Value start = LLVM::LoadOp::create(b, i32, getElement(starts, i32, index));
  LLVM::ReturnOp::create(b, ValueRange(getElement(texts, i8, start)));
}
