//===- Upgrade.h - From old operators to their newest form ------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_UPGRADES_UPGRADE_H
#define ONNX_IR_LIB_IMPORT_UPGRADES_UPGRADE_H

#include "Import/Errors.h"
#include "Import/Node.h"

namespace mlir::onnx_ir {

/// What the versions of an operator need that mean something else than its
/// newest. New fields, and attributes that became inputs, need nothing.
struct Upgrade {
  /// Upgrades the node, and builds it unless that has given it its outputs.
  llvm::Error build(Node &node) const;

  StringLiteral opType;
  /// The first opset that does not need the upgrade.
  int before;
  /// Few types are known yet, so what depends on a rank is written with Shape
  /// arithmetic, which the passes fold.
  llvm::Error (*apply)(Node &node, GraphBuilder &g);
  StringLiteral domain = "";
};

/// For `Upgrade::before`.
inline constexpr int kEveryOpset = INT_MAX;

/// Gives null where the node needs none.
const Upgrade *findUpgrade(StringRef domain, StringRef opType, int64_t opset);

/// Upgrades that several families need.
llvm::Error defaultAxisToOne(Node &node, GraphBuilder &g);
/// For an operator whose schema leaves its attributes unchecked.
llvm::Error ignoreUnknownAttributes(Node &node, GraphBuilder &g);

/// The upgrades of each family. Those of one operator are oldest first.
ArrayRef<Upgrade> getConstantUpgrades();
ArrayRef<Upgrade> getExperimentalUpgrades();
ArrayRef<Upgrade> getMachineLearningUpgrades();
ArrayRef<Upgrade> getSignalUpgrades();
ArrayRef<Upgrade> getLayerUpgrades();
ArrayRef<Upgrade> getControlFlowUpgrades();
ArrayRef<Upgrade> getElementwiseUpgrades();
ArrayRef<Upgrade> getImageUpgrades();
ArrayRef<Upgrade> getMovementUpgrades();

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_UPGRADES_UPGRADE_H
