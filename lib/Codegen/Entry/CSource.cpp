//===- CSource.cpp - Any text as C source ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Codegen/Entry/CSource.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;
using namespace mlir::onnx_ir;

std::string codegen::makeIdentifier(StringRef name, StringRef fallback) {
  std::string identifier;
  for (name = name.drop_until(llvm::isAlnum); !name.empty();) {
    StringRef word = name.take_while(llvm::isAlnum);
    if (identifier.empty() && !llvm::isAlpha(word.front()))
      identifier = fallback;
    identifier += (identifier.empty() ? "" : "_") + word.str();
    name = name.drop_front(word.size()).drop_until(llvm::isAlnum);
  }
  return identifier.empty() ? fallback.str() : identifier;
}

/// Keywords, and the macros that compilers and common headers define.
static bool isReserved(StringRef name) {
  constexpr StringLiteral kWords =
      "alignas alignof and and_eq asm auto bitand bitor bool break case catch "
      "char class co_await co_return co_yield compl complex concept const "
      "const_cast consteval constexpr constinit continue decltype default "
      "delete do double dynamic_cast else enum errno explicit export extern "
      "false float for friend goto i386 if imaginary inline int linux long "
      "mips mutable namespace new noexcept noreturn not not_eq nullptr "
      "operator or or_eq private protected public register reinterpret_cast "
      "requires restrict return short signed sizeof sparc static "
      "static_assert static_cast stderr stdin stdout struct sun switch "
      "template this thread_local throw true try typedef typeid typename "
      "typeof typeof_unqual union unix unsigned using virtual void volatile "
      "while xor xor_eq BUFSIZ EOF I INFINITY NAN NULL";
  constexpr StringLiteral kEndings[] = {"_t", "_BYTES", "_MAX", "_MIN",
                                        "_WIDTH"};
  return llvm::is_contained(llvm::split(kWords, ' '), name) ||
         name.starts_with("ONNX_IR_") ||
         llvm::any_of(kEndings,
                      [&](StringRef end) { return name.ends_with(end); });
}

SmallVector<std::string> codegen::makeFieldNames(ArrayRef<StringRef> names,
                                                 StringRef fallback) {
  SmallVector<std::string> fields(names.size());
  llvm::StringSet<> taken;
  for (bool takesChanged : {false, true})
    for (auto [position, name, field] : llvm::enumerate(names, fields)) {
      std::string stem = makeIdentifier(name, fallback);
      if (name.empty())
        stem += "_" + std::to_string(position);
      if (isReserved(stem))
        stem += "_";
      if ((stem != name) != takesChanged)
        continue;
      field = stem;
      while (!taken.insert(field).second)
        field += (field.back() == '_' ? "" : "_") + std::to_string(position);
    }
  return fields;
}

std::string codegen::escapeComment(StringRef text) {
  std::string escaped;
  for (char c : text) {
    char previous = escaped.empty() ? '\0' : escaped.back();
    // Two question marks start a trigraph.
    bool endsPair = (previous == '*' && c == '/') ||
                    (previous == '/' && c == '*') ||
                    (previous == '?' && c == '?');
    if (llvm::isPrint(c) && !endsPair)
      escaped += c;
    else
      escaped += "\\" + llvm::toHex(StringRef(&c, 1));
  }
  return escaped;
}
