//===- WeightFiles.cpp - The files in which weights lie -------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/WeightFiles.h"

#include "Dialect/TensorData/Layout.h"
#include "Support/Paths.h"
#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/TensorData.h"

#include "mlir/IR/BuiltinDialect.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

#include <sys/mman.h>

using namespace mlir;
using namespace mlir::onnx_ir;

WeightFiles &WeightFiles::get(MLIRContext *context) {
  return context->getOrLoadDialect<OnnxIRDialect>()->getWeightFiles();
}

llvm::Expected<llvm::MemoryBufferRef> WeightFiles::mapFile(StringRef path,
                                                           Role role) {
  auto buffer = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!buffer)
    return llvm::errorCodeToError(buffer.getError());
  return adopt(std::move(*buffer), path, role);
}

/// The absolute path of a regular file, and otherwise nothing. A link keeps its
/// name, which says more than that of the blob in a cache that it leads to.
static std::string getLastingPath(StringRef path) {
  SmallString<256> result;
  if (!isFileInFolder(path) || getRealFolder(path, result))
    return "";
  llvm::sys::path::append(result, llvm::sys::path::filename(path));
  return std::string(result);
}

llvm::MemoryBufferRef
WeightFiles::adopt(std::unique_ptr<llvm::MemoryBuffer> buffer, StringRef path,
                   Role role) {
  llvm::MemoryBufferRef contents = *buffer;
  File file{std::move(buffer), getLastingPath(path), role};
  std::scoped_lock lock(mutex);
  files.emplace(contents.getBufferStart(), std::move(file));
  return contents;
}

bool WeightFiles::holds(StringRef path, Role role) const {
  std::scoped_lock lock(mutex);
  return llvm::any_of(llvm::make_second_range(files), [&](const File &file) {
    return file.role == role && wouldReplace(path, file.path);
  });
}

llvm::Error WeightFiles::checkIsNoData(StringRef path) const {
  if (!holds(path, Role::Data))
    return llvm::Error::success();
  return llvm::createStringError(
      "the output would replace " + quoteName(path) +
      ", which the model needs; choose another output");
}

llvm::Error WeightFiles::checkIsFree(StringRef path) const {
  std::scoped_lock lock(mutex);
  for (StringRef other : outputs)
    if (isSameOutput(path, other))
      return llvm::createStringError(
          "two outputs would be written to " +
          (path == "-" ? "the standard output" : quoteName(path)) +
          "; give each a file of its own");
  return llvm::Error::success();
}

llvm::Error WeightFiles::reserveOutput(StringRef path) {
  if (llvm::Error error = checkIsFree(path))
    return error;
  std::scoped_lock lock(mutex);
  outputs.emplace_back(path);
  return llvm::Error::success();
}

llvm::sys::fs::perms WeightFiles::getOutputPermissions() const {
  std::scoped_lock lock(mutex);
  llvm::sys::fs::perms allowed =
      llvm::sys::fs::all_read | llvm::sys::fs::all_write;
  for (const File &file : llvm::make_second_range(files))
    allowed &= getPermissionsOfCopy(file.path);
  for (StringRef output : outputs)
    allowed &= getPermissionsOfCopy(output);
  return allowed;
}

const WeightFiles::File *WeightFiles::findBuffer(ArrayRef<char> bytes) const {
  std::scoped_lock lock(mutex);
  auto next = files.upper_bound(bytes.begin());
  if (next == files.begin())
    return nullptr;
  const File &file = std::prev(next)->second;
  return std::less_equal<>()(bytes.end(), file.buffer->getBufferEnd())
             ? &file
             : nullptr;
}

void WeightFiles::dropPages(StringRef bytes) const {
  const File *file = findBuffer({bytes.data(), bytes.size()});
  if (!file || file->path.empty() ||
      file->buffer->getBufferKind() != llvm::MemoryBuffer::MemoryBuffer_MMap)
    return;
  size_t offset = reinterpret_cast<uintptr_t>(bytes.data()) %
                  llvm::sys::Process::getPageSizeEstimate();
  // `dontNeedIfMmap` does nothing with glibc, which ignores POSIX's advice.
  madvise(const_cast<char *>(bytes.data()) - offset, offset + bytes.size(),
          MADV_DONTNEED);
}

std::optional<WeightFiles::Position>
WeightFiles::findInFile(ArrayRef<char> bytes) const {
  const File *file = findBuffer(bytes);
  if (!file || file->path.empty())
    return std::nullopt;
  StringRef contents = file->buffer->getBuffer();
  return Position{file->path, contents,
                  static_cast<uint64_t>(bytes.data() - contents.data())};
}

TypedAttr WeightFiles::getAttribute(RankedTensorType type, ArrayRef<char> bytes,
                                    StringRef name) {
  if (bytes.size() <= kMaxDenseBytes)
    return getDenseAttribute(type, bytes, type.getNumElements());
  if (findBuffer(bytes))
    return getResource(type, bytes, name, /*owner=*/nullptr);
  return TensorData::fromBytes(type, bytes).toAttribute(name);
}

/// MLIR would rename equal names itself, but in quadratic time.
std::string WeightFiles::getUniqueName(StringRef name) {
  constexpr size_t kMaxLength = 96;
  std::string result = name.take_back(kMaxLength).ltrim('/').str();
  for (char &c : result)
    if (!llvm::isAlnum(c) && c != '.')
      c = '_';
  if (result.empty() || !llvm::isAlpha(result.front()))
    result.insert(0, "blob");

  // No other name has a `$`, so that a numbered one is new.
  std::scoped_lock lock(mutex);
  if (unsigned count = nameCounts[result]++)
    result += "$" + std::to_string(count);
  return result;
}

DenseResourceElementsAttr
WeightFiles::getResource(RankedTensorType type, ArrayRef<char> bytes,
                         StringRef name, std::shared_ptr<const void> owner) {
  // The bytes may be unaligned here. What is declared is how they get written.
  size_t alignment = Layout::of(type.getElementType()).getAlignment();
  auto resource = DenseResourceElementsAttr::get(
      type, getUniqueName(name),
      UnmanagedAsmResourceBlob::allocateWithAlign(bytes, alignment));
  if (owner) {
    std::scoped_lock lock(mutex);
    owners[resource.getRawHandle().getResource()] = std::move(owner);
  }
  return resource;
}

std::shared_ptr<const void>
WeightFiles::getOwner(DenseResourceElementsHandle blob) const {
  std::scoped_lock lock(mutex);
  return owners.lookup(blob.getResource());
}

void WeightFiles::release(DenseResourceElementsHandle blob) {
  std::scoped_lock lock(mutex);
  if (owners.erase(blob.getResource()))
    blob.getResource()->setBlob(
        UnmanagedAsmResourceBlob::allocateWithAlign({}, /*align=*/1));
}

void WeightFiles::bind(Attribute reference, ArrayRef<char> bytes) {
  std::scoped_lock lock(mutex);
  references[reference] = bytes;
}

std::optional<ArrayRef<char>> WeightFiles::lookup(Attribute reference) const {
  std::scoped_lock lock(mutex);
  auto found = references.find(reference);
  if (found == references.end())
    return std::nullopt;
  return found->second;
}
