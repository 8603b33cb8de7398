//===- Writer.cpp - From an ONNX model to bytes ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Proto/Writer.h"

#include "Proto/WireField.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/LEB128.h"

using namespace mlir::onnx_ir::proto;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using llvm::StringRef;

llvm::Expected<EncodedModel> EncodedModel::encode(const Model &model) {
  size_t skeletonSize = model.getProto().ByteSizeLong();
  if (skeletonSize > kMaxFileSize)
    return llvm::createStringError(
        "the model takes " + llvm::Twine(skeletonSize) +
        " bytes without its weights, but an ONNX file has less than 2 GiB");

  EncodedModel encoded;
  encoded.skeleton.resize(skeletonSize);
  (void)model.getProto().SerializeWithCachedSizesToArray(
      reinterpret_cast<uint8_t *>(encoded.skeleton.data()));
  encoded.size = encoded.addPatches(model, model.getProto(), encoded.skeleton);
  return encoded;
}

/// Rules out the bulk of a graph, which is then not scanned.
static bool mayHoldTensor(const Message &message) {
  const google::protobuf::Descriptor *type = message.GetDescriptor();
  if (type != NodeProto::descriptor())
    return type != ValueInfoProto::descriptor();
  return llvm::any_of(static_cast<const NodeProto &>(message).attribute(),
                      [](const AttributeProto &attribute) {
                        return attribute.has_t() ||
                               attribute.has_sparse_tensor() ||
                               attribute.has_g() ||
                               !attribute.tensors().empty() ||
                               !attribute.sparse_tensors().empty() ||
                               !attribute.graphs().empty();
                      });
}

/// The message that is the `index`th occurrence of field `number` in `parent`,
/// or null if that is no message.
static const Message *getChild(const Message &parent, int number, int index) {
  const FieldDescriptor *field =
      parent.GetDescriptor()->FindFieldByNumber(number);
  if (!field || !field->message_type())
    return nullptr;
  const google::protobuf::Reflection *reflection = parent.GetReflection();
  return field->is_repeated()
             ? &reflection->GetRepeatedMessage(parent, field, index)
             : &reflection->GetMessage(parent, field);
}

/// Patches `bytes`, the skeleton of `message`, and gives its full size.
uint64_t EncodedModel::addPatches(const Model &model, const Message &message,
                                  StringRef bytes) {
  bool isTensor = message.GetDescriptor() == TensorProto::descriptor();
  uint64_t fullSize = bytes.size();
  int number = 0;
  int index = 0;
  while (!bytes.empty()) {
    WireField field = WireField::scan(bytes);
    // Only a group among a parsed model's unknown fields, which come last.
    if (field.status != WireField::Status::Valid)
      break;
    bytes = bytes.drop_front(field.payload.end() - bytes.begin());
    index = field.number == number ? index + 1 : 0;
    number = field.number;
    if (!field.isLengthDelimited())
      continue;

    size_t slot = patches.size();
    size_t offset = field.lengthPrefix.data() - skeleton.data();
    Patch patch{offset, field.lengthPrefix.size(), field.payload.size(), {}};
    patches.emplace_back();
    if (isTensor && number == TensorProto::kRawDataFieldNumber) {
      patch.data =
          model.getBorrowedData(static_cast<const TensorProto &>(message));
      patch.length += patch.data.size();
    } else if (const Message *child = getChild(message, number, index);
               child && mayHoldTensor(*child)) {
      patch.length = addPatches(model, *child, field.payload);
    }

    if (patch.length == field.payload.size()) {
      patches.pop_back();
      continue;
    }
    patches[slot] = patch;
    fullSize += llvm::getULEB128Size(patch.length) - patch.prefixSize +
                patch.length - field.payload.size();
  }
  return fullSize;
}

void EncodedModel::write(llvm::raw_ostream &os) const {
  size_t written = 0;
  for (const Patch &patch : patches) {
    os << StringRef(skeleton).slice(written, patch.offset);
    llvm::encodeULEB128(patch.length, os);
    os.write(patch.data.data(), patch.data.size());
    written = patch.offset + patch.prefixSize;
  }
  os << StringRef(skeleton).drop_front(written);
}
