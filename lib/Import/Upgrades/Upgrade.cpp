//===- Upgrade.cpp - From old operators to their newest form --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Upgrades/Upgrade.h"

using namespace mlir;
using namespace mlir::onnx_ir;

llvm::Error Upgrade::build(Node &node) const {
  GraphBuilder g(node.builder, node.getLoc(node.outputNames));
  if (llvm::Error error = apply(node, g))
    return error;
  return node.outputs.empty() ? node.build() : llvm::Error::success();
}

llvm::Error onnx_ir::defaultAxisToOne(Node &node, GraphBuilder &g) {
  node.setDefault({"axis", 1});
  return llvm::Error::success();
}

llvm::Error onnx_ir::ignoreUnknownAttributes(Node &node, GraphBuilder &g) {
  NamedAttrList known;
  for (NamedAttribute attribute : node.attributes) {
    if (node.signature->findStored(attribute.getName()))
      known.push_back(attribute);
    else
      node.warning = "the operator has no attribute " +
                     quoteName(attribute.getName()) +
                     "; as in ONNX Runtime, it is ignored";
  }
  node.attributes = std::move(known);
  return llvm::Error::success();
}

const Upgrade *onnx_ir::findUpgrade(StringRef domain, StringRef opType,
                                    int64_t opset) {
  for (ArrayRef<Upgrade> family :
       {getConstantUpgrades(), getExperimentalUpgrades(),
        getMachineLearningUpgrades(), getSignalUpgrades(), getLayerUpgrades(),
        getControlFlowUpgrades(), getElementwiseUpgrades(), getImageUpgrades(),
        getMovementUpgrades()})
    for (const Upgrade &upgrade : family)
      if (opset < upgrade.before && upgrade.opType == opType &&
          upgrade.domain == domain)
        return &upgrade;
  return nullptr;
}
