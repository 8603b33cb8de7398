//===- GraphImporter.h - From ONNX's graphs to blocks -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_GRAPHIMPORTER_H
#define ONNX_IR_LIB_IMPORT_GRAPHIMPORTER_H

#include "Import/Metadata.h"
#include "Import/Node.h"
#include "Import/Operators.h"
#include "Import/Scope.h"
#include "Import/Tensors.h"

#include "llvm/Support/StringSaver.h"

namespace mlir::onnx_ir {

/// Imports the contents of graphs, and inlines the functions that they call.
class GraphImporter {
public:
  GraphImporter(MLIRContext *context, const OperatorTable &operators,
                TypeImporter &types, TensorImporter &tensors,
                Recovery &recovery, int64_t irVersion)
      : builder(context), operators(operators), types(types), tensors(tensors),
        recovery(recovery), irVersion(irVersion),
        opsets(operators.getModelOpsets()) {}

  /// Leaves the calls of the functions of these names as calls.
  llvm::Error keepFunctions(const proto::ModelProto &model,
                            ArrayRef<std::string> names);

  /// A graph's initializers by name, in their order. A faulty one is null.
  using Initializers = llvm::MapVector<StringRef, TypedAttr>;
  llvm::Expected<Initializers>
  importInitializers(const proto::GraphProto &graph);

  /// Adds an input of the scope's graph to `block`.
  llvm::Error addArgument(Scope &scope, Block &block, StringRef name,
                          Type type);

  /// Fills `block` with the scope's graph, up to its yield. An initializer that
  /// has become an argument is left out.
  llvm::Error importBody(Scope &scope, const Initializers &initializers,
                         Block &block);

  /// Before version 4 of the format, initializers had to be listed as inputs.
  bool allowsDefaults() const { return irVersion >= 4; }

  /// The model's opsets, and those that only inlined functions import.
  const Opsets &getOpsets() const { return opsets; }

private:
  using Attributes = SmallVector<std::pair<StringRef, BoundAttribute>>;
  using ValueList = google::protobuf::RepeatedPtrField<proto::ValueInfoProto>;

  llvm::Error importNodes(const NodeList &nodes, Scope &scope);
  llvm::Error importNode(const proto::NodeProto &proto, Scope &scope);
  /// `op` is null for a node that does not resolve.
  llvm::Error buildNode(const proto::NodeProto &proto, const Operator *op,
                        Node &node, Scope &scope);
  llvm::Error lookupInputs(const proto::NodeProto &proto, Scope &scope,
                           Node &node);
  llvm::Expected<Value> lookupOutput(Scope &scope, StringRef name);
  llvm::Error importOp(const proto::NodeProto &proto, const Operator &op,
                       Node &node, Scope &scope);
  llvm::Error importAttributes(const Attributes &attributes, bool isCustom,
                               Node &node);
  /// The first `numShaped` inputs keep the shapes that the graph declares.
  llvm::Expected<std::unique_ptr<Region>> importSubgraph(BoundAttribute graph,
                                                         size_t numShaped);
  void buildCustomOp(const proto::NodeProto &proto, StringRef domain,
                     Node &node, Scope &scope);
  llvm::Error inlineCall(const proto::FunctionProto &function,
                         const Attributes &attributes, Node &node);
  llvm::Error keepCall(const Operator &op, const Attributes &attributes,
                       Node &node);
  llvm::Error importCallConfig(const proto::FunctionProto &function,
                               Attributes attributes, Node &node);
  llvm::Error fillCallBody(const proto::FunctionProto &function,
                           const Attributes &attributes, const Node &call,
                           Block &body);
  llvm::Error addInlinedSize(uint64_t size);

  /// Each adds to `annotations`, which `annotateGraph` then puts on the yield.
  void annotateNode(const proto::NodeProto &proto, const Node &node);
  void annotateValues(const ValueList &values, const Scope &scope);
  void annotateGraph(const Scope &scope, Operation *yield);
  Attribute importQuantization(const proto::TensorAnnotation &annotation,
                               const Scope &scope);
  Attribute getSharedNotes(const void *part, function_ref<Metadata()> read);

  /// Where the import keeps going, lets a stand-in take the place of `name`.
  llvm::Error tolerateMissing(Scope &scope, StringRef name, llvm::Error error);
  Value buildMissing(const Scope &scope, StringRef name);
  /// Replaces the ops after `previous` by a stand-in for the node.
  void abandon(StringRef opType, Node &node, Operation *previous);

  /// The name that a node or a value of `scope` has in the IR.
  StringRef qualify(const Scope &scope, StringRef name);
  StringRef qualifyValue(const Scope &scope, StringRef name);

  static llvm::Expected<Attributes>
  bindAttributes(const proto::NodeProto &proto, const Scope &scope);

  OpBuilder builder;
  const OperatorTable &operators;
  TypeImporter &types;
  TensorImporter &tensors;
  Recovery &recovery;
  int64_t irVersion;
  Opsets opsets;
  DenseSet<const proto::FunctionProto *> keptFunctions;

  int depth = 0;
  int callDepth = 0;
  uint64_t inlinedSize = 0;
  /// So that all copies of a function share its weights.
  DenseMap<const void *, Attribute> imported;
  DenseMap<const void *, Attribute> sharedNotes;
  /// Those of the block that is being filled.
  AnnotationTables *annotations = nullptr;
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver inlinedNames{allocator};
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_GRAPHIMPORTER_H
