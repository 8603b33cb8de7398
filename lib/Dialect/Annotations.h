//===- Annotations.h - What a model notes on its parts ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_ANNOTATIONS_H
#define ONNX_IR_LIB_DIALECT_ANNOTATIONS_H

#include "mlir/IR/Operation.h"

namespace mlir::onnx_ir {

namespace attr {
/// On a yield: the doc strings, metadata and the like of its graph's parts, as
/// tables by name. So they last as long as the names do, and no rewrite has to
/// carry them along. An attribute on each op would also block CSE.
inline constexpr StringLiteral kAnnotations = "onnx_ir.annotations";
} // namespace attr

/// The keys of `attr::kAnnotations`.
namespace annotation {
/// The notes on a subgraph or a function itself.
inline constexpr StringLiteral kGraph = "graph";
/// Tables of notes. A node without a name goes by its first output.
inline constexpr StringLiteral kNodes = "nodes";
inline constexpr StringLiteral kUnnamedNodes = "unnamed_nodes";
inline constexpr StringLiteral kValues = "values";
inline constexpr StringLiteral kInitializers = "initializers";
/// For a value, a list of `[key, name]`, each with the tensor of that name if
/// it is a constant.
inline constexpr StringLiteral kQuantization = "quantization";
/// For an output, the name of each axis.
inline constexpr StringLiteral kAxisNames = "axis_names";
/// A list of the annotations of the graphs that have been inlined.
inline constexpr StringLiteral kInlined = "inlined";
} // namespace annotation

/// The terminator's own annotations, and then the inlined ones.
SmallVector<DictionaryAttr> getAnnotations(Operation *terminator);

/// For a graph that is inlined into another. Both ops are terminators.
void passOnAnnotations(Operation *from, Operation *to);

/// Keeps the annotations out of `root` while it exists. That is for text that
/// is only looked at, since some exporters note megabytes of stack traces.
class HiddenAnnotations {
public:
  explicit HiddenAnnotations(Operation *root);
  HiddenAnnotations(const HiddenAnnotations &) = delete;
  ~HiddenAnnotations();

private:
  SmallVector<std::pair<Operation *, Attribute>> hidden;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_ANNOTATIONS_H
