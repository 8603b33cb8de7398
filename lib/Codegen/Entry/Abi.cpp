//===- Abi.cpp - The structs that a caller fills --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/Abi.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

Abi::Abi(const Signature &signature, const llvm::DataLayout &layout,
         MLIRContext *mlirContext)
    : pointer(LLVM::LLVMPointerType::get(mlirContext)),
      size(IntegerType::get(mlirContext, layout.getPointerSizeInBits())),
      // A line of the cache, but for machines whose memory may be scarce.
      alignment(size.getWidth() == 64 ? 64 : 16) {
  Type i64 = IntegerType::get(mlirContext, 64);
  auto getStruct = [&](ArrayRef<Type> fields) {
    return LLVM::LLVMStructType::getLiteral(mlirContext, fields);
  };
  auto getTensors = [&](ArrayRef<Port> ports, ArrayRef<Type> firstFields) {
    return getStruct(llvm::map_to_vector(ports, [&](const Port &port) -> Type {
      SmallVector<Type> fields(firstFields);
      if (int64_t rank = port.type.getRank())
        fields.push_back(LLVM::LLVMArrayType::get(i64, rank));
      return getStruct(fields);
    }));
  };
  inputs = getTensors(signature.inputs, pointer);
  outputs = getTensors(signature.outputs, {pointer, size});
  context = getStruct(
      {pointer, size, pointer, size, pointer, pointer, pointer, i64, i64});
}
