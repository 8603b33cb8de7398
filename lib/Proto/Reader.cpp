//===- Reader.cpp - From bytes to an ONNX model ---------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Proto/Reader.h"

#include "Proto/FileKind.h"
#include "Proto/WireField.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/text_format.h>

#include <climits>

using namespace mlir::onnx_ir::proto;
using google::protobuf::FieldDescriptor;
using google::protobuf::Message;
using llvm::Error;
using llvm::StringRef;

/// A message below this size is not worth a walk: its data is copied.
constexpr size_t kMinWalkedSize = 1024;
constexpr size_t kSkippedPerCall = 8 << 20;

template <typename... Args>
static Error makeError(const char *format, Args &&...args) {
  return llvm::createStringError(
      llvm::formatv(format, std::forward<Args>(args)...).str());
}

namespace {
/// Walks the large messages of a binary model, and hands each run of other
/// fields to the generated parser.
class BinaryReader {
public:
  BinaryReader(StringRef file, size_t minWalkedSize,
               llvm::function_ref<void()> afterSkipping = {})
      : file(file), minWalkedSize(minWalkedSize), afterSkipping(afterSkipping) {
  }

  llvm::Expected<Model> read() && {
    if (Error error = walk(model.getProto(), file, /*depth=*/0))
      return error;
    return std::move(model);
  }

private:
  Error walk(Message &message, StringRef bytes, int depth);
  llvm::Expected<bool> takeField(Message &message, const WireField &field,
                                 int depth);
  Error parse(Message &message, StringRef fields, int depth) const;
  Error reportCutOff(const WireField &field) const;
  Error reportDamage(const char *position) const;

  StringRef file;
  size_t minWalkedSize;
  llvm::function_ref<void()> afterSkipping;
  size_t skipped = 0;
  Model model;
};

/// Keeps the first error of the text parser.
struct FirstError : google::protobuf::io::ErrorCollector {
#if GOOGLE_PROTOBUF_VERSION && GOOGLE_PROTOBUF_VERSION < 4022000
  void AddError(int line, int column, const std::string &cause) override {
#else
  void RecordError(int line, int column, absl::string_view cause) override {
#endif
    if (message.empty())
      message = llvm::formatv("line {0}, column {1}: {2}", line + 1, column + 1,
                              std::string(cause));
  }

  std::string message;
};
} // namespace

/// Whether `field` holds all of `tensor`, in the layout of raw data.
static bool isRawData(const TensorProto &tensor, const WireField &field) {
  if (field.number == TensorProto::kRawDataFieldNumber)
    return true;
  bool floats = field.number == TensorProto::kFloatDataFieldNumber &&
                tensor.data_type() == TensorProto::FLOAT;
  bool doubles = field.number == TensorProto::kDoubleDataFieldNumber &&
                 tensor.data_type() == TensorProto::DOUBLE;
  if ((!floats && !doubles) || tensor.has_raw_data())
    return false;
  uint64_t size = floats ? sizeof(float) : sizeof(double);
  for (int64_t dim : tensor.dims())
    size = llvm::SaturatingMultiply<uint64_t>(size, dim);
  return size == field.payload.size();
}

Error BinaryReader::walk(Message &message, StringRef bytes, int depth) {
  if (depth > kMaxMessageDepth)
    return makeError("the model is nested too deeply: the limit is {0} levels "
                     "of messages, or about {1} of subgraphs",
                     kMaxMessageDepth, kMaxMessageDepth / 3);

  size_t parsed = 0;
  for (size_t start = 0, end = 0; start < bytes.size(); start = end) {
    WireField field = WireField::scan(bytes.drop_front(start));
    if (field.status == WireField::Status::CutOff && depth == 0)
      return reportCutOff(field);
    if (field.status != WireField::Status::Valid)
      return reportDamage(bytes.data() + start);
    end = field.payload.end() - bytes.begin();
    if (!field.isLengthDelimited() || field.payload.size() < minWalkedSize)
      continue;

    if (Error error = parse(message, bytes.slice(parsed, start), depth))
      return error;
    llvm::Expected<bool> taken = takeField(message, field, depth);
    if (!taken)
      return taken.takeError();
    parsed = *taken ? end : start;
  }
  return parse(message, bytes.drop_front(parsed), depth);
}

/// Reads `field` if it is a message or a tensor's data, and tells whether it
/// is.
llvm::Expected<bool>
BinaryReader::takeField(Message &message, const WireField &field, int depth) {
  const google::protobuf::Descriptor *type = message.GetDescriptor();
  if (type == TensorProto::descriptor()) {
    auto &tensor = static_cast<TensorProto &>(message);
    if (isRawData(tensor, field)) {
      model.borrowRawData(tensor, {field.payload.begin(), field.payload.end()});
      skipped += field.payload.size();
      if (afterSkipping && skipped >= kSkippedPerCall) {
        afterSkipping();
        skipped = 0;
      }
      return true;
    }
  }

  const FieldDescriptor *declared = type->FindFieldByNumber(field.number);
  if (!declared || !declared->message_type())
    return false;
  const google::protobuf::Reflection *reflection = message.GetReflection();
  Message *child = declared->is_repeated()
                       ? reflection->AddMessage(&message, declared)
                       : reflection->MutableMessage(&message, declared);
  if (Error error = walk(*child, field.payload, depth + 1))
    return error;
  return true;
}

Error BinaryReader::parse(Message &message, StringRef fields, int depth) const {
  google::protobuf::io::CodedInputStream stream(
      fields.bytes_begin(), static_cast<int>(fields.size()));
  stream.SetRecursionLimit(kMaxMessageDepth - depth);
  if (fields.empty() || (message.MergePartialFromCodedStream(&stream) &&
                         stream.ConsumedEntireMessage()))
    return Error::success();
  return reportDamage(fields.data());
}

Error BinaryReader::reportCutOff(const WireField &field) const {
  // Any bytes are likely to end within a field, but not within a known one.
  if (field.number &&
      !ModelProto::descriptor()->FindFieldByNumber(field.number))
    return reportDamage(file.end());
  if (field.declaredSize == 0)
    return makeError("the file is cut off, as by an incomplete download: it "
                     "ends within a field, after {0} bytes",
                     file.size());
  uint64_t start = field.payload.begin() - file.begin();
  return makeError("the file is cut off, as by an incomplete download: "
                   "expected at least {0} bytes, but found {1}",
                   llvm::SaturatingAdd(start, field.declaredSize), file.size());
}

Error BinaryReader::reportDamage(const char *position) const {
  return makeError("the file is damaged, or is not an ONNX model: it is not "
                   "valid protobuf near byte {0}",
                   position - file.begin());
}

static llvm::Expected<Model>
readBinary(StringRef content, llvm::function_ref<void()> afterSkipping) {
  llvm::Expected<Model> model =
      BinaryReader(content, kMinWalkedSize, afterSkipping).read();
  if (model)
    return model;
  // The generated parser gives no cause, so walk every message to find it.
  llvm::consumeError(model.takeError());
  return BinaryReader(content, /*minWalkedSize=*/0).read();
}

static llvm::Expected<Model> readText(StringRef content) {
  // Protobuf ends a comment only at a line feed.
  std::string converted;
  if (!content.contains('\n')) {
    converted = content;
    llvm::replace(converted, '\r', '\n');
    content = converted;
  }
  FirstError error;
  google::protobuf::TextFormat::Parser parser;
  parser.RecordErrorsTo(&error);
  parser.SetRecursionLimit(kMaxMessageDepth);
  google::protobuf::io::ArrayInputStream stream(
      content.data(), static_cast<int>(content.size()));
  Model model;
  if (parser.Parse(&stream, &model.getProto()))
    return model;

  // The user knows the messages by their short names.
  std::string package =
      std::string(ModelProto::descriptor()->file()->package()) + ".";
  auto [before, after] = StringRef(error.message).split(package);
  return llvm::createStringError(before + after);
}

llvm::Expected<Model>
mlir::onnx_ir::proto::readModel(llvm::MemoryBufferRef file,
                                llvm::function_ref<void()> afterSkipping) {
  StringRef content = file.getBuffer();
  if (content.empty())
    return makeError("the file is empty");
  if (std::optional<StringRef> kind = describeWrongFile(content))
    return makeError("expected an ONNX model, but found {0}", *kind);
  if (content.size() > INT_MAX)
    return makeError("the file has {0} bytes, but an ONNX model has less than "
                     "2 GiB, and keeps larger weights as external data",
                     content.size());
  if (isTextFormat(file))
    return readText(dropByteOrderMark(content));
  if (isText(content)) {
    constexpr size_t kMaxQuoted = 60;
    StringRef line =
        content.take_front(kMaxQuoted).ltrim().take_while(llvm::isPrint);
    return makeError("expected an ONNX model, but found text that is not in "
                     "protobuf's text format: it starts with '{0}'",
                     line);
  }
  return readBinary(content, afterSkipping);
}
