//===- ExternalData.cpp - Which files a model may refer to ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/WeightFiles.h"
#include "Support/Paths.h"
#include "onnx-ir/Dialect/Names.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::onnx_ir;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

std::error_code onnx_ir::getRealFolder(StringRef file,
                                       SmallVectorImpl<char> &folder) {
  return fs::real_path(getFolder(file), folder);
}

ExternalData::ExternalData(WeightFiles &files, StringRef modelPath,
                           ArrayRef<std::string> extraFolders)
    : files(files) {
  SmallString<256> real;
  // A pipe such as /dev/fd/63 has no folder to speak of.
  if (isFileInFolder(modelPath) && !getRealFolder(modelPath, real)) {
    folders.emplace_back(real);
    hasOwnFolder = true;
    if (!fs::real_path(modelPath, real))
      blobFolder = path::parent_path(real).str();
  }
  for (const std::string &folder : extraFolders)
    if (!fs::real_path(folder, real))
      folders.emplace_back(real);
}

static bool isInside(StringRef file, StringRef folder) {
  return std::mismatch(path::begin(folder), path::end(folder),
                       path::begin(file), path::end(file))
             .first == path::end(folder);
}

bool ExternalData::isAllowed(StringRef file, bool isAbsoluteLocation) const {
  // Only the user's own word allows an absolute location.
  return llvm::any_of(
      ArrayRef(folders).drop_front(isAbsoluteLocation && hasOwnFolder),
      [&](StringRef folder) { return isInside(file, folder); });
}

static llvm::Error refuse(StringRef location, const Twine &cause) {
  return llvm::createStringError("the external data file " +
                                 quoteName(location) + " " + cause);
}

llvm::Expected<std::string> ExternalData::findFile(StringRef location) const {
  if (location.empty() || location.contains('\0'))
    return refuse(location, "has no valid name");
  if (folders.empty())
    return refuse(location, "cannot be found, since the input is in no "
                            "folder; name one with --external-data-dir");

  bool isAbsolute = path::is_absolute(location);
  std::error_code missing;
  bool leadsOutside = false;
  for (StringRef folder : folders) {
    SmallString<256> file(isAbsolute ? "" : folder), real;
    path::append(file, location);
    std::error_code error = fs::real_path(file, real);
    SmallString<256> spelled(file);
    path::remove_dots(spelled, /*remove_dot_dot=*/true);
    bool isSpelledInside = isAllowed(spelled, isAbsolute);
    if (error && isSpelledInside) {
      missing = error;
      continue;
    }
    if (!error && (isAllowed(real, isAbsolute) ||
                   (isSpelledInside && path::parent_path(real) == blobFolder)))
      return std::string(file);
    // The answer does not tell whether a file outside exists.
    leadsOutside = true;
  }
  if (!leadsOutside)
    return refuse(location, "cannot be opened: " + missing.message());
  return refuse(
      location,
      Twine(isAbsolute ? "has an absolute path, which may lead" : "is") +
          " outside the model's folder; to allow that, name its "
          "folder with --external-data-dir");
}

llvm::Expected<StringRef> ExternalData::getContents(StringRef location) {
  if (auto found = opened.find(location); found != opened.end())
    return found->second;
  llvm::Expected<std::string> file = findFile(location);
  if (!file && location.contains('\\'))
    return llvm::createStringError(toString(file.takeError()) +
                                   "; a backslash separates folders only on "
                                   "Windows, so write '/' in the location");
  if (!file)
    return file.takeError();
  // Opening a pipe or reading a device might never end.
  if (!fs::is_regular_file(*file))
    return refuse(location, "is not a regular file");
  llvm::Expected<llvm::MemoryBufferRef> buffer =
      files.mapFile(*file, WeightFiles::Role::Data);
  if (!buffer)
    return refuse(location,
                  "cannot be opened: " + llvm::toString(buffer.takeError()));
  // Its bytes might be enough for a small tensor.
  if (buffer->getBuffer().starts_with("version https://git-lfs"))
    return refuse(location,
                  "is a Git LFS pointer; fetch it with 'git lfs pull'");
  return opened[location] = buffer->getBuffer();
}

llvm::Expected<ArrayRef<char>>
ExternalData::open(StringRef location, uint64_t offset,
                   std::optional<uint64_t> length) {
  llvm::Expected<StringRef> contents = getContents(location);
  if (!contents)
    return contents.takeError();
  uint64_t size = contents->size();
  if (offset > size || length.value_or(0) > size - offset) {
    if (contents->ltrim().starts_with_insensitive("<!doctype html") ||
        contents->ltrim().starts_with_insensitive("<html"))
      return refuse(location, "is a web page (HTML); download the raw file");
    std::string wanted = length ? std::to_string(*length) + " bytes" : "data";
    return refuse(location, "is too short: expected " + wanted + " at offset " +
                                Twine(offset) + ", but it has " + Twine(size) +
                                " bytes in all");
  }
  return ArrayRef(contents->data() + offset, length.value_or(size - offset));
}
