//===- Writer.h - From an ONNX model to bytes -------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_PROTO_WRITER_H
#define ONNX_IR_LIB_PROTO_WRITER_H

#include "Proto/Model.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"

#include <climits>
#include <string>
#include <vector>

namespace mlir::onnx_ir::proto {

/// The size of the largest file that protobuf reads.
constexpr uint64_t kMaxFileSize = INT_MAX;

/// A model in protobuf's binary format, but for the data that its tensors
/// borrow, which is not read until `write` streams it from where it lies.
///
///     Model model;
///     TensorProto &weights = *model.getProto().mutable_graph()
///                                 ->add_initializer();
///     model.borrowRawData(weights, mappedBytes);
///     Expected<EncodedModel> encoded = EncodedModel::encode(model);
///     if (encoded && encoded->getSize() <= kMaxFileSize)
///       encoded->write(os);
///
/// To move the weights of a larger model out, write each tensor's `getRawData`
/// to the data file, call its `clear_raw_data`, fill in its `external_data`,
/// and encode the model again.
class EncodedModel {
public:
  /// Fails if the model passes `kMaxFileSize` even without its borrowed data.
  /// That data must outlive the result, which does not refer to `model` itself.
  static llvm::Expected<EncodedModel> encode(const Model &model);

  /// The number of bytes that `write` gives, which may pass `kMaxFileSize`.
  uint64_t getSize() const { return size; }

  /// Writes the same bytes as protobuf would if the tensors owned their data.
  void write(llvm::raw_ostream &os) const;

private:
  /// Replaces a length prefix in the skeleton, and inserts data after it.
  struct Patch {
    size_t offset;
    size_t prefixSize;
    uint64_t length;
    llvm::ArrayRef<char> data;
  };

  EncodedModel() = default;

  uint64_t addPatches(const Model &model,
                      const google::protobuf::Message &message,
                      llvm::StringRef bytes);

  /// The encoding in which borrowed data is empty.
  std::string skeleton;
  /// In the order of their offsets.
  std::vector<Patch> patches;
  uint64_t size = 0;
};

} // namespace mlir::onnx_ir::proto

#endif // ONNX_IR_LIB_PROTO_WRITER_H
