//===- Steps.h - The steps to a reproducer ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_EXTRACT_STEPS_H
#define ONNX_IR_LIB_IMPORT_EXTRACT_STEPS_H

#include "Import/Tensors.h"

#include "llvm/ADT/StringMap.h"

namespace mlir::onnx_ir {

/// The part of the main graph that a name stands for.
struct ExtractedPart {
  /// The position of the node that is, holds or calls what has the name.
  std::optional<int> node;
  /// That node's outputs, or else the initializer or input of that name.
  SmallVector<std::string> values;
};

/// Fails with the nearest names.
llvm::Expected<ExtractedPart> findPart(const proto::ModelProto &model,
                                       StringRef name);

using TensorTypes = llvm::StringMap<proto::TypeProto>;

/// Removes all that does not feed `part`. A node's output that is in `cuts`
/// becomes an input.
void keepOnly(proto::ModelProto &model, const ExtractedPart &part,
              const TensorTypes &cuts);

/// Removes doc strings, metadata and weights. Afterwards no tensor borrows its
/// data, and only one whose file cannot be read is external.
void anonymize(proto::Model &model, ExternalData &externalData,
               MLIRContext *context);

/// Erases from a list of messages. Those that stay keep their addresses, to
/// which borrowed data is tied.
template <typename List, typename Predicate>
void eraseMessages(List &list, Predicate isErased) {
  int numKept = 0;
  for (int index = 0; index < list.size(); ++index)
    if (!isErased(list[index]))
      list.SwapElements(index, numKept++);
  list.DeleteSubrange(numKept, list.size() - numKept);
}

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_EXTRACT_STEPS_H
