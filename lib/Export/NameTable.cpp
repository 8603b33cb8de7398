//===- NameTable.cpp - Makes names unique where they must be --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Export/NameTable.h"

#include "llvm/ADT/Twine.h"

using namespace mlir;
using namespace mlir::onnx_ir;

StringRef NameTable::claim(StringRef wanted, StringRef fallback) {
  llvm::StringMapEntry<State> &stem =
      *names.try_emplace(wanted.empty() ? fallback : wanted).first;
  llvm::StringMapEntry<State> *entry = &stem;
  for (bool isFree = !wanted.empty() && !stem.second.isTaken; !isFree;) {
    auto [position, isNew] = names.try_emplace(
        (stem.first() + "_" + Twine(++stem.second.numDerived)).str());
    entry = &*position;
    isFree = isNew;
  }
  entry->second.isTaken = true;
  claimed.push_back(&entry->second);
  return entry->first();
}

NameTable::Scope::~Scope() {
  while (table.claimed.size() > outerSize)
    table.claimed.pop_back_val()->isTaken = false;
}
