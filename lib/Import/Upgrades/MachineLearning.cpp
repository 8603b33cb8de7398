//===- MachineLearning.cpp - Old operators of ai.onnx.ml ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/Upgrades/Upgrade.h"
#include "onnx-ir/Dialect/Ops/Features.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// It mapped between labels and their positions, in the direction that the
/// input's type asks for. CategoryMapper does that, with the same defaults.
static llvm::Error becomeCategoryMapper(Node &node, GraphBuilder &g) {
  llvm::Expected<Attribute> labels =
      node.takeRequired("classes_strings", AttrKind::Texts);
  if (!labels)
    return labels.takeError();
  auto count = static_cast<int64_t>(cast<ArrayAttr>(*labels).size());
  SmallVector<int64_t> positions = llvm::to_vector(llvm::seq(count));
  node.become<CategoryMapperOp>();
  node.set({"cats_strings", *labels});
  node.set({"cats_int64s", ArrayRef(positions)});
  return llvm::Error::success();
}

ArrayRef<Upgrade> onnx_ir::getMachineLearningUpgrades() {
  static constexpr Upgrade upgrades[] = {
      {"LabelEncoder", 2, becomeCategoryMapper, "ai.onnx.ml"}};
  return upgrades;
}
