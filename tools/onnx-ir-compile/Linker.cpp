//===- Linker.cpp - Makes a shared library --------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-compile/Linker.h"

#include "Import/Errors.h"
#include "Support/Paths.h"
#include "onnx-ir/Dialect/Names.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/StringSaver.h"

using namespace mlir;
using namespace mlir::onnx_ir;
namespace fs = llvm::sys::fs;

static llvm::Error cannotWrite(StringRef file, std::error_code code) {
  return makeError("cannot write {0}: {1}", quoteName(file), code.message());
}

Linker::~Linker() {
  if (!folder.empty())
    (void)fs::remove_directories(folder);
}

llvm::Error Linker::prepare(StringRef command) {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  SmallVector<const char *> parts;
  llvm::cl::TokenizeGNUCommandLine(command, saver, parts);
  words.assign(parts.begin(), parts.end());
  if (words.empty())
    return makeError("--linker expects a command");
  llvm::ErrorOr<std::string> program = llvm::sys::findProgramByName(words[0]);
  if (!program)
    return makeError("a shared library needs a C compiler, but {0} was not "
                     "found; name one with --linker",
                     quoteName(words[0]));
  words[0] = *program;

  // A relative path might look like a flag.
  SmallString<128> prefix(getFolder(library)), made;
  llvm::sys::path::append(prefix, ".onnx-ir");
  std::error_code code = fs::make_absolute(prefix);
  if (code || (code = fs::createUniqueDirectory(prefix, made)))
    return cannotWrite(library, code);
  folder = made.str();
  llvm::sys::RemoveFileOnSignal(getObjectPath());
  return llvm::Error::success();
}

llvm::Error Linker::link(bool usesOpenMp, fs::perms permissions) {
  std::string object = getObjectPath(), linked = folder + "/model.so";
  llvm::sys::RemoveFileOnSignal(linked);
  SmallVector<StringRef> arguments(words.begin(), words.end());
  arguments.append({"-shared", "-o", linked, object, "-lm"});
  if (usesOpenMp)
    arguments.push_back("-l:libomp.so.5");
  std::string reason;
  if (llvm::sys::ExecuteAndWait(words[0], arguments, std::nullopt, {}, 0, 0,
                                &reason) != 0)
    return makeError("the linker {0} has failed{1}{2}", quoteName(words[0]),
                     reason.empty() ? "" : ": ", reason);

  llvm::ErrorOr<fs::perms> given = fs::getPermissions(linked);
  std::error_code code = given.getError();
  if (code || (code = fs::setPermissions(linked, *given & permissions)) ||
      (code = fs::rename(linked, library)))
    return cannotWrite(library, code);
  return llvm::Error::success();
}
