//===- Config.cpp - The base of the typed configs -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Config.h"

using namespace mlir;
using namespace mlir::onnx_ir;

void ConfigBase::set(Setting setting) {
  llvm::erase_if(settings, [&](const Setting &earlier) {
    return earlier.getName() == setting.getName();
  });
  settings.push_back(std::move(setting));
}

void ConfigBase::setNumber(StringRef name, Number number) {
  std::visit([&](auto value) { set({name, value}); }, number.value);
}
