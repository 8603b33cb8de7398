//===- SharedMap.h - Containers that are cheap to copy ----------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_DIMS_SHAREDMAP_H
#define ONNX_IR_LIB_DIMS_SHAREDMAP_H

#include "llvm/ADT/DenseMapInfo.h"

#include <array>
#include <memory>

namespace mlir::onnx_ir::detail {

/// A map whose copies share all that neither has changed. A copy takes constant
/// time, and an access logarithmic time.
///
/// It is a tree in which the digits of a key's hash spell the path to it.
template <typename Key, typename Value>
class SharedMap {
public:
  bool empty() const { return !root; }

  /// Gives null for a key that is absent.
  const Value *find(Key key) const {
    const Node *node = root.get();
    for (unsigned path = getPath(key); node && node->key != key;
         path /= kDegree)
      node = node->children[path % kDegree].get();
    return node ? &node->value : nullptr;
  }

  /// This map's own value for `key`, which is added if it is absent.
  Value &edit(Key key) {
    std::shared_ptr<Node> *link = &root;
    for (unsigned path = getPath(key);; path /= kDegree) {
      if (link->use_count() != 1)
        *link = std::make_shared<Node>(*link ? **link : Node{key, {}, {}});
      if ((*link)->key == key)
        return (*link)->value;
      link = &(*link)->children[path % kDegree];
    }
  }

private:
  static constexpr unsigned kDegree = 4;

  struct Node {
    Key key;
    Value value;
    std::array<std::shared_ptr<Node>, kDegree> children;
  };

  static unsigned getPath(Key key) {
    return llvm::DenseMapInfo<Key>::getHashValue(key);
  }

  std::shared_ptr<Node> root;
};

/// A list with the costs of a `SharedMap`.
template <typename Value>
class SharedList {
public:
  unsigned size() const { return count; }
  const Value &operator[](unsigned index) const { return *values.find(index); }
  Value &edit(unsigned index) { return values.edit(index); }
  void append(const Value &value) { edit(count++) = value; }

private:
  SharedMap<unsigned, Value> values;
  unsigned count = 0;
};

} // namespace mlir::onnx_ir::detail

#endif // ONNX_IR_LIB_DIMS_SHAREDMAP_H
