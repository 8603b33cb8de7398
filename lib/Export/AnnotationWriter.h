//===- AnnotationWriter.h - Writes the notes on a graph's parts -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_EXPORT_ANNOTATIONWRITER_H
#define ONNX_IR_LIB_EXPORT_ANNOTATIONWRITER_H

#include "Export/ModelBuilder.h"
#include "Export/NameTable.h"

#include "mlir/IR/Block.h"

namespace mlir::onnx_ir {

/// Writes a block's `onnx_ir.annotations` on whatever has kept its name.
class AnnotationWriter {
public:
  /// Keeps `names` from making up those of quantisation parameters.
  AnnotationWriter(Block &block, NameTable &names);

  /// Call it once the node has its attributes.
  void annotateNode(Operation *op, proto::NodeProto &node) const;

  /// Writes a constant as an initializer, and gives the name that it gets.
  using WriteConstant =
      function_ref<llvm::Expected<StringRef>(StringRef name, Attribute value)>;
  /// Call it once the graph is complete.
  llvm::Error annotateGraph(proto::GraphProto &graph,
                            WriteConstant writeConstant) const;

  /// Gives the model's names to those axes of a written output whose sizes do
  /// not follow from the inputs'. Values that are written later get them too.
  void nameAxes(Type type, proto::ValueInfoProto &output,
                ModelBuilder &builder);

private:
  template <typename AttrT = DictionaryAttr>
  AttrT lookup(StringRef table, StringRef name) const {
    return dyn_cast_if_present<AttrT>(entries.lookup({table, name}));
  }
  void annotateValues(proto::GraphProto &graph) const;
  llvm::Error writeQuantization(proto::GraphProto &graph,
                                WriteConstant writeConstant) const;

  Block &block;
  DictionaryAttr graphNotes;
  /// By table and name.
  DenseMap<std::pair<StringRef, StringRef>, Attribute> entries;
  SmallVector<StringRef> quantized;
  std::optional<DenseSet<StringRef>> takenDimNames;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_EXPORT_ANNOTATIONWRITER_H
