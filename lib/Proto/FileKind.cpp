//===- FileKind.cpp - What a file holds, by its first bytes ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Proto/FileKind.h"

#include "Proto/onnx_ir_model.pb.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace mlir::onnx_ir;
using llvm::StringLiteral;
using llvm::StringRef;

namespace {
struct Signature {
  size_t offset;
  StringLiteral magic;
  StringLiteral description;
};
} // namespace

/// How much of a file tells its kind.
constexpr size_t kSampleSize = 256;

constexpr StringLiteral kMlirBytecodeMagic = "ML\xefR";
constexpr StringLiteral kPickle =
    "a Python pickle, such as an old PyTorch checkpoint; export it to ONNX";

constexpr Signature kSignatures[] = {
    {0, "version https://git-lfs",
     "a Git LFS pointer; fetch the model with 'git lfs pull'"},
    {0, "PK\x03\x04",
     "a zip archive, such as a PyTorch checkpoint; unpack it, or export it to "
     "ONNX"},
    {0, "\x80\x02", kPickle},
    {0, "\x80\x03", kPickle},
    {0, "\x80\x04", kPickle},
    {0, "\x80\x05", kPickle},
    {0, "\x1f\x8b", "a gzip archive; unpack it"},
    {0, "BZh", "a bzip2 archive; unpack it"},
    {0, "\3757zXZ", "an xz archive; unpack it"},
    {0, "\x28\xb5\x2f\xfd", "a Zstandard archive; unpack it"},
    {0, "7z\xbc\xaf", "a 7-Zip archive; unpack it"},
    {0, "Rar!", "a RAR archive; unpack it"},
    {257, StringLiteral::withInnerNUL("ustar\0"), "a tar archive; unpack it"},
    {257, StringLiteral::withInnerNUL("ustar  \0"), "a tar archive; unpack it"},
    {0, "\x89HDF", "an HDF5 file, such as a Keras model; export it to ONNX"},
    {0, "\x93NUMPY", "a NumPy array"},
    {0, "GGUF", "a GGUF model"},
    {4, "TFL3", "a TensorFlow Lite model; convert it to ONNX"},
    {4, "ORTM", "a model in ONNX Runtime's own format"},
    {0, "\xff\xfe", "UTF-16 text; save it as UTF-8"},
    {0, kMlirBytecodeMagic, "MLIR bytecode"},
};

/// A safetensors file starts with the 64-bit size of its header, which is JSON.
static bool isSafetensors(StringRef content) {
  return content.substr(4).starts_with(
      StringLiteral::withInnerNUL("\0\0\0\0{"));
}

static std::optional<StringRef> describeWrongText(StringRef text) {
  text = proto::dropByteOrderMark(text).ltrim();
  if (text.consume_front("<"))
    return text.ltrim().starts_with("ir_version")
               ? "ONNX's compact text; convert it with onnx.parser in Python"
               : "a web page (HTML or XML); download the raw file";
  if (text.consume_front("{") && text.ltrim().starts_with("\""))
    return "JSON text";
  return std::nullopt;
}

std::optional<StringRef> proto::describeWrongFile(StringRef content) {
  if (isSafetensors(content))
    return "a safetensors checkpoint, which holds weights but no graph";
  if (content.take_front(kSampleSize).find_first_not_of('\0') ==
          StringRef::npos &&
      !content.empty())
    return "zeros, as in a download that has not finished";
  // The tag of `ir_version`. What follows may match a signature by chance.
  if (content.starts_with("\x08"))
    return std::nullopt;
  for (const Signature &signature : kSignatures)
    if (content.substr(signature.offset).starts_with(signature.magic))
      return signature.description;
  return isText(content) ? describeWrongText(content) : std::nullopt;
}

bool proto::isText(StringRef content) {
  // A binary model has tags and lengths among its first bytes.
  return llvm::all_of(
      content.take_front(kSampleSize).bytes(), [](unsigned char byte) {
        return byte >= ' ' || llvm::isSpace(static_cast<char>(byte));
      });
}

StringRef proto::dropByteOrderMark(StringRef content) {
  content.consume_front("\xef\xbb\xbf");
  return content;
}

bool proto::isTextFormat(llvm::MemoryBufferRef file) {
  if (!isText(file.getBuffer()))
    return false;
  StringRef extension = llvm::sys::path::extension(file.getBufferIdentifier());
  if (llvm::is_contained({".textproto", ".txtpb", ".pbtxt", ".prototxt"},
                         extension))
    return true;

  StringRef text = dropByteOrderMark(file.getBuffer()).ltrim();
  while (text.starts_with("#"))
    text = text.substr(text.find_first_of("\r\n")).ltrim();
  StringRef word =
      text.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
  return ModelProto::descriptor()->FindFieldByName(word.str()) != nullptr;
}

/// Whether `file` is named like a model, and starts with a word that cannot
/// start IR, as a server's "Entry not found" does.
static bool isProse(llvm::MemoryBufferRef file) {
  StringRef word =
      proto::dropByteOrderMark(file.getBuffer()).ltrim().take_while([](char c) {
        return llvm::isAlnum(c) || c == '_' || c == '.';
      });
  return file.getBufferIdentifier().ends_with(".onnx") && !word.empty() &&
         word != "module" && !word.contains('.');
}

bool proto::isForModelReader(llvm::MemoryBufferRef file) {
  StringRef content = file.getBuffer();
  if (content.starts_with(kMlirBytecodeMagic))
    return false;
  return content.empty() || !isText(content) || describeWrongFile(content) ||
         isTextFormat(file) || isProse(file);
}
