//===- NodeOrder.h - Sorting the nodes of a graph ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_NODEORDER_H
#define ONNX_IR_LIB_IMPORT_NODEORDER_H

#include "Proto/onnx_ir_model.pb.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace mlir::onnx_ir {

/// Visits each node after those whose outputs it or its subgraphs read, and
/// keeps an order that is already right. A name that `isDefined` can be read at
/// once. `onCycle` gets a name that depends on itself. Unless it fails, that
/// name is read before its node.
llvm::Error
visitInOrder(const google::protobuf::RepeatedPtrField<proto::NodeProto> &nodes,
             llvm::function_ref<bool(llvm::StringRef)> isDefined,
             llvm::function_ref<llvm::Error(llvm::StringRef)> onCycle,
             llvm::function_ref<llvm::Error(const proto::NodeProto &)> visit);

/// Adds the names that `node` and its subgraphs read from outside.
void addReads(const proto::NodeProto &node,
              llvm::SmallVectorImpl<llvm::StringRef> &reads);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_NODEORDER_H
