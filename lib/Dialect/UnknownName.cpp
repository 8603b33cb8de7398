//===- UnknownName.cpp - A name that the model lacks ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dialect/UnknownName.h"

#include "onnx-ir/Dialect/Names.h"

using namespace mlir;

std::string onnx_ir::describeUnknownName(StringRef kind, StringRef name,
                                         ArrayRef<StringRef> known) {
  constexpr size_t kMaxShown = 3;
  // Exporters' names are long, and users often give only a part of one.
  constexpr size_t kMaxCompared = 256;
  SmallVector<std::tuple<bool, unsigned, StringRef>> ranked;
  for (StringRef other : known)
    if (!other.empty())
      ranked.emplace_back(
          !other.contains_insensitive(name),
          name.take_back(kMaxCompared)
              .edit_distance_insensitive(other.take_back(kMaxCompared)),
          other);
  llvm::sort(ranked);
  ranked.erase(llvm::unique(ranked), ranked.end());

  std::string text = "no " + kind.str() + " is called " + quoteName(name);
  if (ranked.empty())
    text += "; the model has none";
  for (auto [index, entry] :
       llvm::enumerate(ArrayRef(ranked).take_front(kMaxShown)))
    text += (index == 0 ? "; nearest: " : ", ") +
            quoteName(std::get<StringRef>(entry));
  return text;
}
