//===- Model.cpp - An ONNX model as messages ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Proto/Model.h"

using namespace mlir::onnx_ir::proto;

static google::protobuf::ArenaOptions getArenaOptions() {
  // The default blocks of 8 KiB cost a large graph thousands of allocations.
  google::protobuf::ArenaOptions options;
  options.max_block_size = 1 << 20;
  return options;
}

Model::Model()
    : arena(std::make_unique<google::protobuf::Arena>(getArenaOptions())),
      root(ModelProto::default_instance().New(arena.get())) {}

void Model::borrowRawData(TensorProto &tensor, llvm::ArrayRef<char> bytes) {
  tensor.mutable_raw_data()->clear();
  borrowed[&tensor] = bytes;
}

llvm::ArrayRef<char> Model::getBorrowedData(const TensorProto &tensor) const {
  if (!tensor.has_raw_data() || !tensor.raw_data().empty())
    return {};
  return borrowed.lookup(&tensor);
}

llvm::ArrayRef<char> Model::getRawData(const TensorProto &tensor) const {
  const std::string &own = tensor.raw_data();
  if (own.empty())
    return getBorrowedData(tensor);
  return {own.data(), own.size()};
}
