//===- FieldMutator.cpp - Changes any field, by reflection ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Mutator.h"

#include "llvm/ADT/STLExtras.h"

using namespace mlir::onnx_ir;
using fuzz::Dice;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using google::protobuf::Reflection;

static std::vector<const FieldDescriptor *> getSetFields(Message &message) {
  std::vector<const FieldDescriptor *> fields;
  message.GetReflection()->ListFields(message, &fields);
  return fields;
}

std::vector<Message *> fuzz::getMessages(Message &root) {
  std::vector<Message *> messages = {&root};
  for (size_t next = 0; next < messages.size(); ++next) {
    Message *message = messages[next];
    const Reflection &access = *message->GetReflection();
    for (const FieldDescriptor *field : getSetFields(*message)) {
      if (!field->message_type())
        continue;
      if (!field->is_repeated()) {
        messages.push_back(access.MutableMessage(message, field));
        continue;
      }
      for (int i : llvm::seq(access.FieldSize(*message, field)))
        messages.push_back(access.MutableRepeatedMessage(message, field, i));
    }
  }
  return messages;
}

/// A copy of one of `messages` that fits `field`, or else an empty message.
static Message *copyAny(const std::vector<Message *> &messages,
                        const FieldDescriptor *field, Dice &dice) {
  std::vector<const Message *> fitting;
  llvm::copy_if(messages, std::back_inserter(fitting), [&](Message *message) {
    return message->GetDescriptor() == field->message_type();
  });
  Message *copy = google::protobuf::MessageFactory::generated_factory()
                      ->GetPrototype(field->message_type())
                      ->New();
  if (!fitting.empty())
    copy->CopyFrom(*dice.pick(fitting));
  return copy;
}

/// Sets a single field, or appends to a repeated one.
static void putValue(Message &message, const FieldDescriptor *field,
                     const std::vector<Message *> &messages, Dice &dice) {
  const Reflection &access = *message.GetReflection();
  bool isList = field->is_repeated();
  auto put = [&](auto set, auto add, auto value) {
    (access.*(isList ? add : set))(&message, field, value);
  };
  switch (field->cpp_type()) {
  case FieldDescriptor::CPPTYPE_INT32:
    return put(&Reflection::SetInt32, &Reflection::AddInt32,
               dice.oneIn(2) ? dice.getDataType() : dice.getInteger());
  case FieldDescriptor::CPPTYPE_INT64:
    return put(&Reflection::SetInt64, &Reflection::AddInt64, dice.getInteger());
  case FieldDescriptor::CPPTYPE_UINT64:
    return put(&Reflection::SetUInt64, &Reflection::AddUInt64,
               dice.getInteger());
  case FieldDescriptor::CPPTYPE_FLOAT:
    return put(&Reflection::SetFloat, &Reflection::AddFloat, dice.getReal());
  case FieldDescriptor::CPPTYPE_DOUBLE:
    return put(&Reflection::SetDouble, &Reflection::AddDouble, dice.getReal());
  case FieldDescriptor::CPPTYPE_ENUM:
    return put(&Reflection::SetEnumValue, &Reflection::AddEnumValue,
               dice.below(field->enum_type()->value_count()));
  case FieldDescriptor::CPPTYPE_STRING:
    return isList ? access.AddString(&message, field, dice.getText())
                  : access.SetString(&message, field, dice.getText());
  case FieldDescriptor::CPPTYPE_MESSAGE: {
    Message *copy = copyAny(messages, field, dice);
    return isList ? access.AddAllocatedMessage(&message, field, copy)
                  : access.SetAllocatedMessage(&message, copy, field);
  }
  default:
    llvm_unreachable("the schema has no field of this type");
  }
}

void fuzz::mutateField(Message &root, Dice &dice) {
  std::vector<Message *> messages = getMessages(root);
  Message &message = *dice.pick(messages);
  const Reflection &access = *message.GetReflection();
  const google::protobuf::Descriptor &schema = *message.GetDescriptor();
  std::vector<const FieldDescriptor *> fields = getSetFields(message);
  const FieldDescriptor *field =
      fields.empty() || dice.oneIn(4)
          ? schema.field(dice.below(schema.field_count()))
          : dice.pick(fields);
  if (dice.oneIn(6))
    return access.ClearField(&message, field);
  if (!field->is_repeated())
    return putValue(message, field, messages, dice);

  // Adding, swapping and removing make up insertion, replacement and removal.
  int size = access.FieldSize(message, field);
  if (size == 0 || !dice.oneIn(4)) {
    putValue(message, field, messages, dice);
    ++size;
  }
  access.SwapElements(&message, field, dice.below(size), size - 1);
  if (!dice.oneIn(3))
    access.RemoveLast(&message, field);
}
