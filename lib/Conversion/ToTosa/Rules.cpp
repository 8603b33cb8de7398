//===- Rules.cpp - The table of rules -------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Conversion/ToTosa/Lowering.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::to_tosa;

namespace mlir::onnx_ir::to_tosa {
#define FAMILY(Name) void add##Name##Rules(Rules &rules);
#include "Conversion/ToTosa/Families.inc"
} // namespace mlir::onnx_ir::to_tosa

const Rules &Rules::get() {
  static const Rules all = [] {
    Rules rules;
#define FAMILY(Name) add##Name##Rules(rules);
#include "Conversion/ToTosa/Families.inc"
    return rules;
  }();
  return all;
}
