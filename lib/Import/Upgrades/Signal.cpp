//===- Signal.cpp - Old operators on signals ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Upgrades/Upgrade.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static llvm::Error keepHammingCoefficients(Node &node, GraphBuilder &g) {
  node.set({"alpha", 25.0 / 46});
  node.set({"beta", 21.0 / 46});
  return llvm::Error::success();
}

ArrayRef<Upgrade> onnx_ir::getSignalUpgrades() {
  static constexpr Upgrade upgrades[] = {
      {"DFT", 20, defaultAxisToOne},
      {"HammingWindow", 29, keepHammingCoefficients},
  };
  return upgrades;
}
