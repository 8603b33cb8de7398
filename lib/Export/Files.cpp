//===- Files.cpp - Puts a model and its weights into files ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/Files.h"

#include "Dialect/WeightFiles.h"
#include "Export/ModelBuilder.h"
#include "Proto/Writer.h"
#include "Support/BulkStream.h"
#include "Support/Content.h"
#include "Support/OutputFile.h"
#include "Support/Paths.h"
#include "onnx-ir/Export/Export.h"

#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::Error;
using llvm::Expected;
using proto::EncodedModel;
namespace fs = llvm::sys::fs;

/// A runtime can map a weight that starts at a page. Smaller ones only start at
/// a cache line, so that padding stays a small part of the file.
static uint64_t getAlignment(size_t size) {
  return size >= (64 << 10) ? 4096 : 64;
}

/// Streams the large weights to `file`, and leaves references to them.
static void moveWeights(ModelBuilder &builder, StringRef location,
                        raw_ostream &file, const ExportOptions &options) {
  BulkStream os(file, options.onWritten);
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

static void write(const EncodedModel &encoded, raw_ostream &file,
                  const ExportOptions &options) {
  BulkStream os(file, options.onWritten);
  encoded.write(os);
}

/// Commits `data` too, if there is any, but only once both are complete.
static Error writeModel(const EncodedModel &encoded, StringRef path,
                        const WeightFiles &inputs, const ExportOptions &options,
                        OutputFile *data = nullptr) {
  Expected<std::unique_ptr<OutputFile>> file =
      OutputFile::create(path, inputs.getOutputPermissions());
  if (!file)
    return file.takeError();
  (*file)->reserve(encoded.getSize());
  write(encoded, (*file)->getStream(), options);
  if (Error error = (*file)->flush())
    return error;
  if (Error error = data ? data->commit() : Error::success())
    return error;
  return (*file)->commit();
}

/// Whether the folder of `path` lists the same file under another name too.
static bool hasHardLinkBeside(StringRef path) {
  fs::file_status status;
  if (fs::status(path, status) || status.getLinkCount() < 2)
    return false;
  std::error_code error;
  for (fs::directory_iterator entry(getFolder(path), error), end;
       !error && entry != end; entry.increment(error))
    if (!wouldReplace(path, entry->path()) &&
        fs::equivalent(path, entry->path()))
      return true;
  return false;
}

/// `path.data`, unless a hard link to the earlier model goes on using that. The
/// model then gets `path.1.data` or the like, and keeps it from there on.
static std::string chooseDataPath(StringRef path) {
  auto getCandidate = [&](unsigned number) {
    return (path + (number ? "." + Twine(number) : Twine()) + ".data").str();
  };
  unsigned numTaken = 0;
  while (fs::is_regular_file(getCandidate(numTaken)))
    ++numTaken;
  bool isShared = hasHardLinkBeside(path);
  if (numTaken > (isShared ? 0 : 1))
    if (auto earlier = llvm::MemoryBuffer::getFile(
            path, /*IsText=*/false, /*RequiresNullTerminator=*/false))
      for (unsigned number : llvm::seq(numTaken))
        if ((*earlier)->getBuffer().contains(
                llvm::sys::path::filename(getCandidate(number))))
          return getCandidate(isShared ? numTaken : number);
  return getCandidate(0);
}

static Error writeWithExternalData(ModelBuilder &builder, StringRef path,
                                   const WeightFiles &inputs,
                                   const ExportOptions &options) {
  std::string dataPath = chooseDataPath(path);
  if (inputs.holds(dataPath, WeightFiles::Role::Input))
    return llvm::createStringError("the data file would replace the input '" +
                                   dataPath + "'; choose another output");
  // A model that is replaced along with its data loses nothing.
  if (!inputs.holds(path, WeightFiles::Role::Input))
    if (Error error = inputs.checkIsNoData(dataPath))
      return error;
  Expected<std::unique_ptr<OutputFile>> data = OutputFile::create(
      dataPath, inputs.getOutputPermissions(), getPermissionsOfCopy(path));
  if (!data)
    return data.takeError();
  moveWeights(builder, llvm::sys::path::filename(dataPath),
              (*data)->getStream(), options);
  Expected<EncodedModel> encoded = EncodedModel::encode(builder.getModel());
  if (!encoded)
    return encoded.takeError();
  if (Error error = checkSize(*encoded, "besides its external data"))
    return error;
  return writeModel(*encoded, path, inputs, options, data->get());
}

Error onnx_ir::writeToFiles(ModelBuilder &builder, StringRef path,
                            const WeightFiles &inputs,
                            const ExportOptions &options) {
  if (Error error = checkExtension(path, Content::Model))
    return error;
  if (Error error = inputs.checkIsNoData(path))
    return error;
  if (OutputFile::isStream(path)) {
    Expected<std::unique_ptr<OutputFile>> file = OutputFile::create(path);
    if (!file)
      return file.takeError();
    if (Error error = writeToStream(builder, (*file)->getStream(), options))
      return error;
    return (*file)->commit();
  }
  if (options.externalData && !builder.getLargeWeights().empty())
    return writeWithExternalData(builder, path, inputs, options);

  Expected<EncodedModel> encoded = EncodedModel::encode(builder.getModel());
  if (!encoded)
    return encoded.takeError();
  if (encoded->getSize() > proto::kMaxFileSize)
    return writeWithExternalData(builder, path, inputs, options);
  return writeModel(*encoded, path, inputs, options);
}

Error onnx_ir::writeToStream(ModelBuilder &builder, raw_ostream &os,
                             const ExportOptions &options) {
  if (options.externalData)
    return llvm::createStringError(
        "external data needs an output file to lie beside, not a stream");
  Expected<EncodedModel> encoded = EncodedModel::encode(builder.getModel());
  if (!encoded)
    return encoded.takeError();
  if (Error error = checkSize(*encoded, "in a stream, with no external data"))
    return error;
  write(*encoded, os, options);
  return Error::success();
}
