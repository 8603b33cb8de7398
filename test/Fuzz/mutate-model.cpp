//===- mutate-model.cpp - Writes one mutated model ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Mutator.h"

#include "llvm/ADT/StringRef.h"

#include <iostream>

using namespace mlir::onnx_ir;

int main(int argc, char **argv) {
  uint64_t seed = 0;
  proto::ModelProto model;
  if (argc != 2 || llvm::StringRef(argv[1]).getAsInteger(10, seed) ||
      !model.ParseFromIstream(&std::cin)) {
    std::cerr << "usage: mutate-model SEED <model.onnx >mutated.onnx\n";
    return 1;
  }
  fuzz::mutateModel(model, seed);
  return model.SerializeToOstream(&std::cout) ? 0 : 1;
}
