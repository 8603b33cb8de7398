//===- Nesting.cpp - Limits on the depth of stored IR ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Nesting.h"
#include "driver/Diagnostics.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Above all that import makes, and well within the stack of a thread.
static constexpr unsigned kMaxDepth = 512;

/// The position of the quote that ends the string which opens at `start`.
static size_t findEndOfString(StringRef text, size_t start) {
  // Weights are long strings, and a search for one character is fast.
  size_t end = start;
  do
    end = text.find('"', end + 1);
  while (end != StringRef::npos &&
         (end - 1 - text.find_last_not_of('\\', end)) % 2 != 0);
  return end;
}

LogicalResult driver::checkBrackets(llvm::MemoryBufferRef file) {
  StringRef text = file.getBuffer();
  SmallVector<char> open;
  for (size_t at = 0; at < text.size(); ++at) {
    switch (char c = text[at]) {
    case '"':
      at = std::min(findEndOfString(text, at), text.size());
      break;
    case '/':
      if (text.substr(at).starts_with("//"))
        at = std::min(text.find_first_of("\r\n", at), text.size());
      break;
    case '(':
    case '[':
    case '{':
    case '<':
      open.push_back(c);
      break;
    case ')':
    case ']':
    case '}':
      // A `<` that is still open was a comparison.
      while (!open.empty() && open.back() == '<')
        open.pop_back();
      open.truncate(std::max<size_t>(open.size(), 1) - 1);
      break;
    case '>':
      if (!open.empty() && open.back() == '<' && text[at - 1] != '-')
        open.pop_back();
      break;
    default:
      break;
    }
    if (open.size() > kMaxDepth)
      return reportError(file.getBufferIdentifier(),
                         "line " + Twine(text.take_front(at).count('\n') + 1) +
                             ": brackets are nested more than " +
                             Twine(kMaxDepth) + " deep");
  }
  return success();
}

namespace {
/// Of an op, an attribute or a type, with all that it holds.
struct Extent {
  void add(Extent part) {
    depth = std::max(depth, part.depth + 1);
    numParts = llvm::SaturatingAdd(numParts, part.numParts);
  }

  unsigned depth = 0;
  uint64_t numParts = 1;
};

/// Descends no further than it takes to pass the limit.
class Surveyor {
public:
  Extent measureOp(Operation *op, unsigned level);

private:
  template <typename T>
  Extent measure(T element, unsigned level);

  DenseMap<const void *, Extent> known;
};
} // namespace

template <typename T>
Extent Surveyor::measure(T element, unsigned level) {
  if (auto found = known.find(element.getAsOpaquePointer());
      found != known.end())
    return found->second;
  Extent extent;
  if (level > kMaxDepth)
    return extent;
  element.walkImmediateSubElements(
      [&](Attribute part) { extent.add(measure(part, level + 1)); },
      [&](Type part) { extent.add(measure(part, level + 1)); });
  return known[element.getAsOpaquePointer()] = extent;
}

Extent Surveyor::measureOp(Operation *op, unsigned level) {
  Extent extent;
  if (level > kMaxDepth)
    return extent;
  auto addPart = [&](auto part) { extent.add(measure(part, level + 1)); };
  addPart(LocationAttr(op->getLoc()));
  addPart(op->getRawDictionaryAttrs());
  if (Attribute properties = op->getPropertiesAsAttribute())
    addPart(properties);
  llvm::for_each(op->getOperandTypes(), addPart);
  llvm::for_each(op->getResultTypes(), addPart);
  for (Region &region : op->getRegions()) {
    for (Block &block : region) {
      for (BlockArgument argument : block.getArguments()) {
        addPart(argument.getType());
        addPart(LocationAttr(argument.getLoc()));
      }
      for (Operation &nested : block)
        extent.add(measureOp(&nested, level + 1));
    }
  }
  return extent;
}

LogicalResult driver::checkNesting(Operation *root,
                                   llvm::MemoryBufferRef file) {
  constexpr uint64_t kFreeParts = 1 << 24, kPartsPerByte = 16;
  Extent extent = Surveyor().measureOp(root, 0);
  if (extent.depth > kMaxDepth)
    return reportError(file.getBufferIdentifier(),
                       "regions, attributes and types are nested more than " +
                           Twine(kMaxDepth) + " deep");
  uint64_t limit = kFreeParts + kPartsPerByte * file.getBufferSize();
  if (extent.numParts > limit)
    return reportError(file.getBufferIdentifier(),
                       "with its aliases written out, the IR has more than " +
                           Twine(limit) + " attributes and types");
  return success();
}
