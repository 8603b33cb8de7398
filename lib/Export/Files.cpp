//===- Files.cpp - Puts a model and its weights into files ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/Files.h"

#include "Export/ModelBuilder.h"
#include "Proto/Writer.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;
using llvm::Expected;
using llvm::sys::fs::TempFile;
using proto::EncodedModel;

/// A runtime can map a weight that starts at a page. Smaller ones only start at
/// a cache line, so that padding stays a small part of the file.
static uint64_t getAlignment(size_t size) {
  return size >= (64 << 10) ? 4096 : 64;
}

/// Runs `write`, and gives the error that would abort in the stream's
/// destructor.
static Error writeChecked(llvm::raw_fd_ostream &os, StringRef path,
                          function_ref<Error(raw_ostream &)> write) {
  Error error = write(os);
  os.flush();
  std::error_code code = os.error();
  os.clear_error();
  if (error || !code)
    return error;
  return llvm::createFileError(path, code);
}

/// Writes a file beside `path`, which the caller must keep or discard.
static Expected<TempFile>
writeTemporary(StringRef path, function_ref<Error(raw_ostream &)> write) {
  SmallString<128> pattern = llvm::sys::path::parent_path(path);
  llvm::sys::path::append(pattern, ".onnx-ir-%%%%%%%%.tmp");
  Expected<TempFile> file = TempFile::create(pattern);
  if (!file)
    return llvm::createFileError(path, file.takeError());
  llvm::raw_fd_ostream os(file->FD, /*shouldClose=*/false);
  if (Error error = writeChecked(os, path, write))
    return joinErrors(std::move(error), file->discard());
  return file;
}

static Error keep(TempFile &file, StringRef path) {
  Error error = file.keep(path);
  return error ? llvm::createFileError(path, std::move(error))
               : Error::success();
}

/// Streams the large weights to `os`, and leaves references to them.
static void moveWeights(ModelBuilder &builder, StringRef location,
                        raw_ostream &os) {
  for (proto::TensorProto *tensor : builder.getLargeWeights()) {
    ArrayRef<char> bytes = builder.getModel().getRawData(*tensor);
    uint64_t offset = llvm::alignTo(os.tell(), getAlignment(bytes.size()));
    os.write_zeros(offset - os.tell());
    os.write(bytes.data(), bytes.size());

    auto addEntry = [&](const char *key, const std::string &value) {
      proto::StringStringEntryProto &entry = *tensor->add_external_data();
      entry.set_key(key);
      entry.set_value(value);
    };
    addEntry("location", location.str());
    addEntry("offset", std::to_string(offset));
    addEntry("length", std::to_string(bytes.size()));
    tensor->set_data_location(proto::TensorProto::EXTERNAL);
    tensor->clear_raw_data();
  }
}

static Error checkSize(const EncodedModel &encoded, StringRef condition) {
  if (encoded.getSize() <= proto::kMaxFileSize)
    return Error::success();
  return llvm::createStringError("the model takes " + Twine(encoded.getSize()) +
                                 " bytes " + condition +
                                 ", but an ONNX file has less than 2 GiB");
}

static Error writeWithExternalData(ModelBuilder &builder, StringRef path) {
  std::string dataPath = (path + ".data").str();
  Expected<TempFile> data = writeTemporary(dataPath, [&](raw_ostream &os) {
    moveWeights(builder, llvm::sys::path::filename(dataPath), os);
    return Error::success();
  });
  if (!data)
    return data.takeError();
  Expected<TempFile> model = writeTemporary(path, [&](raw_ostream &os) {
    Expected<EncodedModel> encoded = EncodedModel::encode(builder.getModel());
    if (!encoded)
      return encoded.takeError();
    Error error = checkSize(*encoded, "besides its external data");
    if (!error)
      encoded->write(os);
    return error;
  });
  if (!model)
    return joinErrors(model.takeError(), data->discard());
  if (Error error = keep(*data, dataPath))
    return joinErrors(std::move(error), model->discard());
  return keep(*model, path);
}

/// Whether `path` is something that a rename must not replace, such as a pipe.
static bool isStream(StringRef path) {
  return path == "-" ||
         (llvm::sys::fs::exists(path) && !llvm::sys::fs::is_regular_file(path));
}

Error onnx_ir::writeToFiles(ModelBuilder &builder, StringRef path,
                            bool externalData) {
  if (isStream(path)) {
    std::error_code code;
    llvm::raw_fd_ostream stream(path, code);
    if (code)
      return llvm::createFileError(path, code);
    return writeChecked(stream, path, [&](raw_ostream &os) {
      return writeToStream(builder, os, externalData);
    });
  }
  if (externalData && !builder.getLargeWeights().empty())
    return writeWithExternalData(builder, path);

  Expected<EncodedModel> encoded = EncodedModel::encode(builder.getModel());
  if (!encoded)
    return encoded.takeError();
  if (encoded->getSize() > proto::kMaxFileSize)
    return writeWithExternalData(builder, path);
  Expected<TempFile> file = writeTemporary(path, [&](raw_ostream &os) {
    encoded->write(os);
    return Error::success();
  });
  return file ? keep(*file, path) : file.takeError();
}

Error onnx_ir::writeToStream(ModelBuilder &builder, raw_ostream &os,
                             bool externalData) {
  if (externalData)
    return llvm::createStringError(
        "external data needs an output file to lie beside, not a stream");
  Expected<EncodedModel> encoded = EncodedModel::encode(builder.getModel());
  if (!encoded)
    return encoded.takeError();
  if (Error error = checkSize(*encoded, "in a stream, with no external data"))
    return error;
  encoded->write(os);
  return Error::success();
}
