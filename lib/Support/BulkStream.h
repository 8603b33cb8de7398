//===- BulkStream.h - A stream for outputs with weights ---------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_SUPPORT_BULKSTREAM_H
#define ONNX_IR_LIB_SUPPORT_BULKSTREAM_H

#include "llvm/Support/raw_ostream.h"

#include <functional>

namespace mlir::onnx_ir {

/// Writes to another stream in pieces, and is fast where they lie in a mapped
/// file. Tells `observe`, if that is set, the size of each piece. The other
/// stream has all bytes once this one is flushed or destroyed.
class BulkStream : public llvm::raw_ostream {
public:
  explicit BulkStream(llvm::raw_ostream &os,
                      std::function<void(uint64_t)> observe = nullptr)
      : os(os), observe(std::move(observe)) {}
  ~BulkStream() override { flush(); }

private:
  void write_impl(const char *bytes, size_t size) override;
  uint64_t current_pos() const override { return os.tell(); }

  llvm::raw_ostream &os;
  std::function<void(uint64_t)> observe;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_SUPPORT_BULKSTREAM_H
