//===- Weights.cpp - Weights in the IR or in files ------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Weights.h"

#include "Dialect/Signature.h"
#include "Dialect/WeightFiles.h"
#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/TensorData.h"
#include "onnx-ir/Dialect/Types.h"

#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/BuiltinDialect.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;
using namespace mlir::onnx_ir;
namespace path = llvm::sys::path;

/// A file's size, and a hash of all of a small file or of samples of a large
/// one. A time would not survive copying, and hashing gigabytes takes too long.
static uint64_t computeStamp(const WeightFiles &files, StringRef contents) {
  constexpr size_t kSmallFile = 1 << 20, kSamples = 16, kSampleSize = 4096;
  std::string sampled = std::to_string(contents.size());
  if (contents.size() <= kSmallFile) {
    sampled += contents;
  } else {
    for (size_t i = 0; i < kSamples; ++i) {
      sampled += contents.substr(
          (contents.size() - kSampleSize) * i / (kSamples - 1), kSampleSize);
      files.dropPages(contents);
    }
  }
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
      if (llvm::sys::fs::equivalent(position->path, irPath))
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
    auto [stamp, isNew] = stamps.try_emplace(reference.getPath());
    if (isNew) {
      llvm::Expected<ArrayRef<char>> all =
          external.open(reference.getPath(), 0, std::nullopt);
      if (!all)
        return all.takeError();
      stamp->second = computeStamp(files, {all->data(), all->size()});
    }
    if (stamp->second == reference.getStamp())
      return llvm::Error::success();
    return llvm::createStringError(
        "the file " + quoteName(reference.getPath()) +
        " has changed since this IR was written; import the model again");
  }

  WeightFiles &files;
  ExternalData external;
  DenseMap<StringAttr, uint64_t> stamps;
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
