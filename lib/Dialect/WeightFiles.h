//===- WeightFiles.h - The files in which weights lie -----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIALECT_WEIGHTFILES_H
#define ONNX_IR_LIB_DIALECT_WEIGHTFILES_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <map>
#include <memory>
#include <mutex>

namespace mlir::onnx_ir {

/// A tensor of more bytes than this is a resource, and not a dense attribute.
inline constexpr size_t kMaxDenseBytes = 1024;

/// Keeps a context's files mapped for as long as the context lives, so that
/// attributes can point into them. It is thread-safe.
class WeightFiles {
public:
  static WeightFiles &get(MLIRContext *context);

  /// Whether the user has named a file, or another file refers to it.
  enum class Role : uint8_t { Input, Data };

  /// Maps a file, or reads a pipe to its end. The buffer's identifier is
  /// `path`, and it has no terminating null. The error does not name the file.
  llvm::Expected<llvm::MemoryBufferRef> mapFile(StringRef path,
                                                Role role = Role::Input);

  /// Keeps a buffer alive. Unless `path` names the file that holds the same
  /// bytes, its weights cannot be referred to by file.
  llvm::MemoryBufferRef adopt(std::unique_ptr<llvm::MemoryBuffer> buffer,
                              StringRef path = "", Role role = Role::Input);

  /// Whether an output at `path` would replace one of those files.
  bool holds(StringRef path, Role role) const;

  /// Fails if an output at `path` would replace a file that an input refers to.
  llvm::Error checkIsNoData(StringRef path) const;

  /// Fails if another output of this context has reserved the same place.
  llvm::Error checkIsFree(StringRef path) const;
  llvm::Error reserveOutput(StringRef path);

  /// What a new output may allow, to be as private as the files that are read
  /// and the outputs that go with it.
  llvm::sys::fs::perms getOutputPermissions() const;

  /// Gives back the memory that reading `bytes` of a mapped file has taken. The
  /// kernel may map megabytes around each byte that is read, and they count as
  /// resident.
  void dropPages(StringRef bytes) const;

  /// The attribute for `bytes` in ONNX's layout, of which there must be
  /// `TensorData::getByteSize(type)`. A large tensor is a resource named after
  /// `name`, which may be any text. Where its bytes lie in one of the buffers
  /// above, they are neither copied nor read.
  TypedAttr getAttribute(RankedTensorType type, ArrayRef<char> bytes,
                         StringRef name);

  /// A resource that points to `bytes`, and keeps their `owner` alive.
  DenseResourceElementsAttr getResource(RankedTensorType type,
                                        ArrayRef<char> bytes, StringRef name,
                                        std::shared_ptr<const void> owner);

  /// The owner that a blob was made with, if any.
  std::shared_ptr<const void> getOwner(DenseResourceElementsHandle blob) const;

  /// Empties a blob that has an owner, and leaves any other alone. No op may
  /// use it any more, under any type. A `TensorData` of it stays valid.
  void release(DenseResourceElementsHandle blob);

  /// A place in a file.
  struct Position {
    /// Absolute, but with its last link not followed.
    StringRef path;
    /// The whole file.
    StringRef contents;
    uint64_t offset;
  };
  /// Where `bytes` lie, if that is in a file.
  std::optional<Position> findInFile(ArrayRef<char> bytes) const;

  /// Records the bytes that a `FileDataAttr` stands for. Only its user knows
  /// the folder that its path is relative to.
  void bind(Attribute reference, ArrayRef<char> bytes);
  std::optional<ArrayRef<char>> lookup(Attribute reference) const;

private:
  struct File {
    std::unique_ptr<llvm::MemoryBuffer> buffer;
    std::string path;
    Role role;
  };
  const File *findBuffer(ArrayRef<char> bytes) const;
  std::string getUniqueName(StringRef name);

  mutable std::mutex mutex;
  /// By the address of the first byte.
  std::multimap<const char *, File> files;
  SmallVector<std::string> outputs;
  llvm::StringMap<unsigned> nameCounts;
  DenseMap<const void *, std::shared_ptr<const void>> owners;
  DenseMap<Attribute, ArrayRef<char>> references;
};

/// Finds the absolute path, free of links, of the folder that lists `file`.
std::error_code getRealFolder(StringRef file, SmallVectorImpl<char> &folder);

/// Opens the files that one model, or one file of IR, refers to. They must be
/// regular files inside its folder, or inside one of `extraFolders`.
class ExternalData {
public:
  /// `modelPath` is empty for a model that is no file, and so has no folder.
  ExternalData(WeightFiles &files, StringRef modelPath,
               ArrayRef<std::string> extraFolders);

  /// The bytes from `offset` on, to the end of the file if there is no
  /// `length`. The error names the location, but not the tensor.
  llvm::Expected<ArrayRef<char>> open(StringRef location, uint64_t offset,
                                      std::optional<uint64_t> length);

private:
  bool isAllowed(StringRef path, bool isAbsoluteLocation) const;
  llvm::Expected<std::string> findFile(StringRef location) const;
  llvm::Expected<StringRef> getContents(StringRef location);

  WeightFiles &files;
  /// Where locations are looked up, in order. None has a link in its path.
  SmallVector<std::string> folders;
  /// Whether the first of them is the model's own.
  bool hasOwnFolder = false;
  /// Where else a link may lead: the blobs of Hugging Face's cache.
  std::string blobFolder;
  llvm::StringMap<StringRef> opened;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_DIALECT_WEIGHTFILES_H
