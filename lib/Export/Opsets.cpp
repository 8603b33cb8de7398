//===- Opsets.cpp - The versions that a model imports ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/Opsets.h"

using namespace mlir;
using namespace mlir::onnx_ir;

char Obstacle::ID;

TargetOpsets::TargetOpsets(DictionaryAttr model) {
  auto opsets = model ? model.getAs<DictionaryAttr>("opsets") : nullptr;
  if (!opsets)
    return;
  for (NamedAttribute entry : opsets) {
    StringRef domain = entry.getName();
    if (auto opset = dyn_cast<IntegerAttr>(entry.getValue()))
      set(domain == "ai.onnx" ? "" : domain,
          opset.getValue().trySExtValue().value_or(1));
  }
  originals = versions;
}

int64_t TargetOpsets::get(StringRef domain) const {
  return std::max<int64_t>(versions.lookup(domain), 1);
}

int TargetOpsets::getVersion(const OpSignature &signature) const {
  const int *next =
      llvm::upper_bound(signature.versions, get(signature.domain));
  return next == signature.versions.begin() ? 0 : *std::prev(next);
}

bool TargetOpsets::canProduce(StringRef onnxName, Type type) const {
  const OpSignature *signature = OpSignature::get("", onnxName);
  int version = signature ? getVersion(*signature) : 0;
  return version && signature->outputs.front().allows(type, version);
}

int onnx_ir::getNewestOpset(StringRef domain) {
  int newest = 0;
  for (const OpSignature &signature : OpSignature::getAll())
    if (signature.domain == domain)
      newest = std::max(newest, signature.versions.back());
  return newest;
}

int64_t onnx_ir::getFirstIrVersion(StringRef domain, int64_t opset) {
  // The first opset of each version of the format, from 4 on.
  static constexpr int kDefault[] = {9, 10, 11, 12, 15, 19, 21, 23, 24, 25, 28};
  static constexpr int kMl[] = {2, 2, 2, 3, 3, 4, 5};
  ArrayRef<int> firstOpsets;
  if (domain.empty())
    firstOpsets = kDefault;
  else if (domain == "ai.onnx.ml")
    firstOpsets = kMl;
  return 3 + (llvm::upper_bound(firstOpsets, opset) - firstOpsets.begin());
}

int64_t onnx_ir::getFirstIrVersion(DataType dataType) {
  // Element types are numbered in the order of their arrival.
  static constexpr std::pair<DataType, int64_t> kArrivals[] = {
      {DataType::Float6E2M3, 14}, {DataType::UInt2, 13},
      {DataType::Float8E8M0, 12}, {DataType::Float4E2M1, 11},
      {DataType::UInt4, 10},      {DataType::Float8E4M3FN, 9},
      {DataType::BFloat16, 4}};
  for (auto [first, irVersion] : kArrivals)
    if (dataType >= first)
      return irVersion;
  return 3;
}
