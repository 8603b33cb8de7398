//===- OutputFile.cpp - An output that appears whole or not ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/OutputFile.h"

#include "Support/Paths.h"

#include <fcntl.h>

using namespace llvm;
using mlir::onnx_ir::OutputFile;
namespace fs = sys::fs;

static Error cannotWrite(StringRef path, std::error_code code) {
  std::string name =
      path == "-" ? "the standard output" : "'" + path.str() + "'";
  return createStringError("cannot write " + name + ": " + code.message());
}

bool OutputFile::isStream(StringRef path) {
  return path == "-" || namesDescriptor(path) ||
         (fs::exists(path) && !fs::is_regular_file(path));
}

Expected<std::unique_ptr<OutputFile>>
OutputFile::create(StringRef path, fs::perms permissions, fs::perms limit) {
  auto file = std::make_unique<OutputFile>();
  file->path = path;
  if (isStream(path)) {
    std::error_code code;
    file->stream.emplace(path, code);
    if (code)
      return cannotWrite(path, code);
    return file;
  }

  SmallString<128> pattern = sys::path::parent_path(path);
  sys::path::append(pattern, ".onnx-ir-%%%%%%%%.tmp");
  ErrorOr<fs::perms> earlier = fs::getPermissions(path);
  Expected<fs::TempFile> temporary =
      fs::TempFile::create(pattern, (earlier ? *earlier : permissions) & limit);
  if (!temporary)
    return cannotWrite(path, errorToErrorCode(temporary.takeError()));
  file->stream.emplace(temporary->FD, /*shouldClose=*/false);
  file->stream->SetBufferSize(1 << 16);
  file->temporary.emplace(std::move(*temporary));
  return file;
}

OutputFile::~OutputFile() {
  // A stream aborts where it is destroyed with an error.
  if (stream)
    consumeError(flush());
  if (temporary)
    consumeError(temporary->discard());
}

void OutputFile::reserve([[maybe_unused]] uint64_t size) {
#ifdef FALLOC_FL_KEEP_SIZE
  // ext4 flushes a file that replaces another only if its blocks are not yet
  // allocated. Without that, a power cut could lose both.
  if (temporary && !fs::exists(path))
    fallocate(temporary->FD, FALLOC_FL_KEEP_SIZE, 0, static_cast<off_t>(size));
#endif
}

Error OutputFile::flush() {
  stream->flush();
  std::error_code code = stream->error();
  stream->clear_error();
  return code ? cannotWrite(path, code) : Error::success();
}

Error OutputFile::commit() {
  if (Error error = flush())
    return error;
  if (!temporary)
    return Error::success();
  Error error = temporary->keep(path);
  temporary.reset();
  return error ? cannotWrite(path, errorToErrorCode(std::move(error)))
               : Error::success();
}
