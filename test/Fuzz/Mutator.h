//===- Mutator.h - Changes a model field by field ---------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TEST_FUZZ_MUTATOR_H
#define ONNX_IR_TEST_FUZZ_MUTATOR_H

#include "Dice.h"

namespace mlir::onnx_ir::fuzz {

/// `root` and all messages within it.
std::vector<google::protobuf::Message *>
getMessages(google::protobuf::Message &root);

/// Changes one field of one message within `root`, knowing nothing of ONNX.
void mutateField(google::protobuf::Message &root, Dice &dice);

/// Makes a few changes, most of which leave the model well-formed, so that it
/// gets past the importer.
void mutateModel(proto::ModelProto &model, uint64_t seed);

} // namespace mlir::onnx_ir::fuzz

#endif // ONNX_IR_TEST_FUZZ_MUTATOR_H
