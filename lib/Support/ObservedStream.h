//===- ObservedStream.h - A stream that reports its progress ----*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_SUPPORT_OBSERVEDSTREAM_H
#define ONNX_IR_LIB_SUPPORT_OBSERVEDSTREAM_H

#include "llvm/Support/raw_ostream.h"

#include <functional>

namespace mlir::onnx_ir {

/// Writes to another stream, and tells `observe`, if that is set, the size of
/// each piece. The other stream has all bytes once this one is destroyed.
class ObservedStream : public llvm::raw_ostream {
public:
  ObservedStream(llvm::raw_ostream &os, std::function<void(uint64_t)> observe)
      : os(os), observe(std::move(observe)) {}
  ~ObservedStream() override { flush(); }

private:
  void write_impl(const char *bytes, size_t size) override {
    // One weight may have gigabytes.
    constexpr size_t kMaxPiece = 16 << 20;
    for (size_t start = 0; start < size; start += kMaxPiece) {
      size_t piece = std::min(kMaxPiece, size - start);
      os.write(bytes + start, piece);
      if (observe)
        observe(piece);
    }
  }
  uint64_t current_pos() const override { return os.tell(); }

  llvm::raw_ostream &os;
  std::function<void(uint64_t)> observe;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_SUPPORT_OBSERVEDSTREAM_H
