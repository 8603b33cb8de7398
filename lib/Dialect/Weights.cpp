//===- Weights.cpp - Weights in the IR or in files ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Weights.h"

#include "Dialect/Signature.h"
#include "Dialect/WeightFiles.h"
#include "Support/Paths.h"
#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/TensorData.h"
#include "onnx-ir/Dialect/Types.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/BuiltinDialect.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::onnx_ir;
namespace path = llvm::sys::path;

/// Stamps below this are of the first kind, `computeSampledStamp`.
static constexpr uint64_t kFirstWholeStamp = uint64_t(1) << 62;

/// A hash of all of a file. A time would not survive copying.
static uint64_t computeStamp(const WeightFiles &files, StringRef contents) {
  // Pieces are hashed side by side, and only those in hand stay in memory.
  constexpr size_t kPieceSize = 4 << 20;
  SmallVector<llvm::support::ulittle64_t> hashes(
      llvm::divideCeil(contents.size(), kPieceSize));
  llvm::parallelFor(0, hashes.size(), [&](size_t index) {
    StringRef piece = contents.substr(index * kPieceSize, kPieceSize);
    hashes[index] = llvm::xxh3_64bits(piece);
    files.dropPages(piece);
  });
  StringRef bytes(reinterpret_cast<const char *>(hashes.data()),
                  hashes.size_in_bytes());
  return kFirstWholeStamp + llvm::xxh3_64bits(bytes) % kFirstWholeStamp;
}

/// What the first release stored: a hash of only samples of a large file.
static uint64_t computeSampledStamp(StringRef contents) {
  constexpr size_t kSmallFile = 1 << 20, kSamples = 16, kSampleSize = 4096;
  std::string sampled = std::to_string(contents.size());
  if (contents.size() <= kSmallFile)
    sampled += contents;
  else
    for (size_t i = 0; i < kSamples; ++i)
      sampled += contents.substr(
          (contents.size() - kSampleSize) * i / (kSamples - 1), kSampleSize);
  return llvm::Lo_32(llvm::xxh3_64bits(sampled));
}

/// Both paths are absolute and have no dots. The result has forward slashes.
static std::string getRelativePath(StringRef file, StringRef folder) {
  auto [up, down] = std::mismatch(path::begin(folder), path::end(folder),
                                  path::begin(file), path::end(file));
  SmallVector<StringRef> steps;
  for (; up != path::end(folder); ++up)
    steps.push_back("..");
  steps.append(down, path::end(file));
  return llvm::join(steps, "/");
}

/// Rules out most ops without making a dictionary of their properties.
template <typename AttrT>
static bool mayHold(Operation *op) {
  return !OpSignature::get(op) || !op->getRawDictionaryAttrs().empty() ||
         llvm::any_of(op->getName().getAttributeNames(), [&](StringAttr name) {
           return isa_and_present<AttrT>(
               op->getInherentAttr(name).value_or(Attribute()));
         });
}

/// Replaces each `AttrT` in the ops' attributes, at any depth, and reports the
/// first error at its op.
template <typename AttrT>
static LogicalResult replaceAll(
    Operation *root,
    function_ref<llvm::Expected<Attribute>(AttrT, Operation *)> replace) {
  Operation *user = nullptr;
  std::optional<std::string> error;
  AttrTypeReplacer replacer;
  replacer.addReplacement([&](AttrT attribute) {
    llvm::Expected<Attribute> replacement = replace(attribute, user);
    if (replacement)
      return std::pair(*replacement, WalkResult::skip());
    error = toString(replacement.takeError());
    return std::pair(Attribute(attribute), WalkResult::interrupt());
  });
  root->walk([&](Operation *op) {
    user = op;
    if (mayHold<AttrT>(op))
      replacer.replaceElementsIn(op);
    return error ? WalkResult::interrupt() : WalkResult::advance();
  });
  if (error)
    return emitNodeError(user) << *error;
  return success();
}

namespace {
/// Makes the references for one file of IR.
class Referencer {
public:
  Referencer(MLIRContext *context, StringRef irPath, StringRef folder)
      : files(WeightFiles::get(context)), irPath(irPath), folder(folder) {}

  llvm::Expected<Attribute> refer(DenseResourceElementsAttr resource) {
    ArrayRef<char> bytes = resource.getData();
    std::optional<WeightFiles::Position> position = files.findInFile(bytes);
    if (!position)
      return resource;

    MLIRContext *context = resource.getContext();
    auto &[path, stamp] = known[position->contents.data()];
    if (!path) {
      if (wouldReplace(irPath, position->path))
        return llvm::createStringError(
            "the output would replace " + quoteName(irPath) +
            ", which holds the weights that it refers to; choose another "
            "output, or embed the weights");
      path = StringAttr::get(context, getRelativePath(position->path, folder));
      stamp = computeStamp(files, position->contents);
    }
    auto reference = FileDataAttr::get(context, resource.getType(), path,
                                       position->offset, bytes.size(), stamp);
    files.bind(reference, bytes);
    return reference;
  }

private:
  WeightFiles &files;
  StringRef irPath, folder;
  /// The path and the stamp of each file, by its first byte.
  DenseMap<const char *, std::pair<StringAttr, uint64_t>> known;
};

/// Opens the references of one file of IR.
class Embedder {
public:
  Embedder(MLIRContext *context, StringRef irPath, ArrayRef<std::string> dirs)
      : files(WeightFiles::get(context)), external(files, irPath, dirs) {}

  llvm::Expected<Attribute> embed(FileDataAttr reference, StringRef name) {
    if (llvm::Error error = checkStamp(reference))
      return error;
    llvm::Expected<ArrayRef<char>> bytes = external.open(
        reference.getPath(), reference.getOffset(), reference.getLength());
    if (!bytes)
      return bytes.takeError();
    files.bind(reference, *bytes);
    llvm::Expected<TensorData> data = TensorData::get(reference);
    if (!data)
      return data.takeError();

    // Weights that shared a blob under several shapes do so again.
    DenseResourceElementsAttr &first = blobs[{bytes->data(), bytes->size()}];
    if (first && first.getElementType() == data->getElementType())
      return DenseResourceElementsAttr::get(data->getType(),
                                            first.getRawHandle());
    Attribute embedded = data->toAttribute(name);
    first = dyn_cast<DenseResourceElementsAttr>(embedded);
    return embedded;
  }

private:
  llvm::Error checkStamp(FileDataAttr reference) {
    bool isWhole = reference.getStamp() >= kFirstWholeStamp;
    auto [stamp, isNew] = stamps[isWhole].try_emplace(reference.getPath());
    if (isNew) {
      llvm::Expected<ArrayRef<char>> all =
          external.open(reference.getPath(), 0, std::nullopt);
      if (!all)
        return all.takeError();
      StringRef contents(all->data(), all->size());
      stamp->second = isWhole ? computeStamp(files, contents)
                              : computeSampledStamp(contents);
    }
    if (stamp->second == reference.getStamp())
      return llvm::Error::success();
    return llvm::createStringError(
        "the file " + quoteName(reference.getPath()) +
        " has changed since this IR was written; import the model again");
  }

  WeightFiles &files;
  ExternalData external;
  /// Of each kind, by path.
  DenseMap<StringAttr, uint64_t> stamps[2];
  DenseMap<std::pair<const char *, size_t>, DenseResourceElementsAttr> blobs;
};
} // namespace

LogicalResult onnx_ir::referenceWeights(Operation *root, StringRef irPath) {
  SmallString<256> folder;
  if (std::error_code error = getRealFolder(irPath, folder))
    return emitError(root->getLoc())
           << "cannot find the folder of " << quoteName(irPath) << ": "
           << error.message();
  Referencer referencer(root->getContext(), irPath, folder);
  return replaceAll<DenseResourceElementsAttr>(
      root, [&](DenseResourceElementsAttr resource, Operation *) {
        return referencer.refer(resource);
      });
}

LogicalResult onnx_ir::embedWeights(Operation *root, StringRef irPath,
                                    ArrayRef<std::string> externalDataDirs) {
  Embedder embedder(root->getContext(), irPath, externalDataDirs);
  return replaceAll<FileDataAttr>(root, [&](FileDataAttr reference,
                                            Operation *user) {
    bool hasResult = user->getNumResults() != 0;
    return embedder.embed(reference,
                          hasResult ? getValueName(user->getResult(0)) : "");
  });
}
