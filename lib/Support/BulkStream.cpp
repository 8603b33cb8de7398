//===- BulkStream.cpp - A stream for outputs with weights -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/BulkStream.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Process.h"

#include <sys/mman.h>

using namespace llvm;
using mlir::onnx_ir::BulkStream;

/// Linux writes a file at half the speed if it meets page faults in the source.
/// This is only advice: where it fails, the write still works or says why not.
static void pageIn([[maybe_unused]] StringRef bytes) {
#ifdef MADV_POPULATE_READ
  size_t offset = reinterpret_cast<uintptr_t>(bytes.data()) %
                  sys::Process::getPageSizeEstimate();
  madvise(const_cast<char *>(bytes.data()) - offset, offset + bytes.size(),
          MADV_POPULATE_READ);
#endif
}

void BulkStream::write_impl(const char *bytes, size_t size) {
  // One weight may have gigabytes.
  constexpr size_t kMaxPiece = 16 << 20;
  for (size_t start = 0; start < size; start += kMaxPiece) {
    StringRef piece = StringRef(bytes, size).substr(start, kMaxPiece);
    // A smaller piece is copied to the other stream's buffer.
    if (piece.size() > os.GetBufferSize())
      pageIn(piece);
    os << piece;
    if (observe)
      observe(piece.size());
  }
}
