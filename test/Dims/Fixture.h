//===- Fixture.h - What the tests of sizes share ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TEST_DIMS_FIXTURE_H
#define ONNX_IR_TEST_DIMS_FIXTURE_H

#include "onnx-ir/Dims/DimFacts.h"

#include "gtest/gtest.h"

namespace mlir::onnx_ir {

class DimFixture : public testing::Test {
protected:
  Dim parse(llvm::StringRef text, DimSyntax syntax = DimSyntax::Python) {
    llvm::Expected<Dim> dim = context.parse(text, syntax);
    if (dim)
      return *dim;
    ADD_FAILURE() << text.str() << ": " << llvm::toString(dim.takeError());
    return {};
  }

  /// Writes bounds as `0..3`, or `0..` with no upper end.
  static std::string str(DimBounds bounds) {
    auto write = [](std::optional<int64_t> end) {
      return end ? std::to_string(*end) : "";
    };
    return write(bounds.lower) + ".." + write(bounds.upper);
  }

  DimContext context;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TEST_DIMS_FIXTURE_H
