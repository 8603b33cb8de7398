//===- SizeBuilder.h - Builds ops that compute formulas ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_SIMPLIFY_SIZEBUILDER_H
#define ONNX_IR_LIB_TRANSFORMS_SIMPLIFY_SIZEBUILDER_H

#include "onnx-ir/Dialect/GraphBuilder.h"
#include "onnx-ir/Dialect/ShapeAnalysis.h"
#include "onnx-ir/Dims/DimTree.h"

namespace mlir::onnx_ir {

/// The values from which sizes can be had at some point of a graph.
class SizeSources {
public:
  virtual ~SizeSources() = default;

  /// A value of `type` that holds `sizes`, or null.
  virtual Value findValue(Type type, ArrayRef<Dim> sizes) const = 0;
  /// A tensor and its axis whose size is `symbol`; a null tensor for none.
  virtual std::pair<Value, int64_t> findAxis(Dim symbol) const = 0;
};

/// Computes a tensor of formulas with as few new ops as it can. The arithmetic
/// is on vectors of one `i64`, which Concat takes as they are.
class SizeBuilder {
public:
  /// What to do where the facts do not show that a plain Div rounds down, and
  /// meets no 0.
  enum class Division : uint8_t { GiveUp, SpellOut };

  SizeBuilder(GraphBuilder &builder, const SizeSources &sources,
              const DimFacts &facts, Division division = Division::GiveUp)
      : builder(builder), sources(sources), facts(facts), division(division) {}

  /// Gives null where it gives up on a division, or a symbol has no source. It
  /// may have built ops by then.
  Value build(RankedTensorType type, ArrayRef<Dim> sizes);

private:
  Value buildVector(ArrayRef<Dim> sizes);
  Value buildRunOfAxes(ArrayRef<Dim> &sizes);
  Value buildTree(const DimTree &tree);
  Value combine(const DimTree &tree, Value lhs, Value rhs);
  Value divide(const DimTree &tree, Value lhs, Value rhs);
  Value findVector(ArrayRef<Dim> sizes) const;

  GraphBuilder &builder;
  const SizeSources &sources;
  const DimFacts &facts;
  Division division;
  DenseMap<Dim, Value> built;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_SIMPLIFY_SIZEBUILDER_H
