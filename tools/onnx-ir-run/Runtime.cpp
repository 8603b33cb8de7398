//===- Runtime.cpp - The functions that compiled code calls ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-run/Runtime.h"
#include "driver/Diagnostics.h"

#include "Dialect/TensorData/NarrowFloat.h"
#include "onnx-ir/Dialect/Names.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/Support/Process.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::runner;

/// Compiled code cannot be unwound, and no output is open while it runs.
[[noreturn]] static void stop() {
  llvm::sys::Process::Exit(EXIT_FAILURE, /*NoCleanup=*/true);
}

[[noreturn]] static void stop(const void *location, const Twine &message) {
  Location loc = Location::getFromOpaquePointer(location);
  std::string text = message.str();
  StringRef node = getNodeName(loc);
  if (!node.empty() && !StringRef(text).contains(quoteName(node)))
    text = quoteName(node) + ": " + text;
  emitError(loc, text);
  stop();
}

static void check(int32_t holds, const void *location, const void *message) {
  if (!holds)
    stop(location,
         cast<StringAttr>(Attribute::getFromOpaquePointer(message)).getValue());
}

static int64_t scale(int64_t bytes, int64_t size, const void *location) {
  if (size < 0)
    stop(location, "a tensor would have the negative size " + Twine(size));
  if (llvm::MulOverflow(bytes, size, bytes))
    stop(location, "the bytes of a tensor cannot be counted in 64 bits");
  return bytes;
}

static void *allocate(size_t bytes) {
  // The deallocation tells buffers apart by address, also empty ones.
  if (void *memory = std::malloc(std::max<size_t>(bytes, 1)))
    return memory;
  (void)driver::reportError("", "there is not enough memory for a tensor of " +
                                    Twine(bytes) + " bytes");
  stop();
}

//===----------------------------------------------------------------------===//
// Strided copies
//===----------------------------------------------------------------------===//

namespace {
struct UnrankedMemRef {
  /// Sizes and strides follow it.
  struct Descriptor {
    char *allocated, *aligned;
    int64_t offset;
  };

  const int64_t *getSizes() const {
    return reinterpret_cast<const int64_t *>(descriptor + 1);
  }
  int64_t getStride(int64_t axis) const { return getSizes()[rank + axis]; }

  int64_t rank;
  Descriptor *descriptor;
};

struct StridedCopy {
  void run(int64_t axis, int64_t fromOffset, int64_t toOffset) const {
    if (axis == from.rank) {
      std::memcpy(to.descriptor->aligned + toOffset * elementSize,
                  from.descriptor->aligned + fromOffset * elementSize,
                  elementSize);
      return;
    }
    for (int64_t i = 0, e = from.getSizes()[axis]; i < e; ++i)
      run(axis + 1, fromOffset + i * from.getStride(axis),
          toOffset + i * to.getStride(axis));
  }

  int64_t elementSize;
  UnrankedMemRef from, to;
};
} // namespace

/// Upstream has it only in a shared library, which would have to be found.
static void copyMemRef(int64_t elementSize, const UnrankedMemRef *from,
                       const UnrankedMemRef *to) {
  if (!llvm::is_contained(ArrayRef(from->getSizes(), from->rank), 0))
    StridedCopy{elementSize, *from, *to}.run(0, from->descriptor->offset,
                                             to->descriptor->offset);
}

//===----------------------------------------------------------------------===//
// 16-bit floats, which not every compiler's library converts
//===----------------------------------------------------------------------===//

using Semantics = const llvm::fltSemantics &();

/// A 16-bit float travels in the low bits of a float's register.
template <Semantics semantics, typename Wide>
static float truncate(Wide value) {
  static const NarrowFloat format(semantics());
  return llvm::bit_cast<float>(static_cast<uint32_t>(format.encode(value)));
}

template <typename Wide>
static Wide extendHalf(float half) {
  static const NarrowFloat format(APFloat::IEEEhalf());
  return format.decode(llvm::bit_cast<uint32_t>(half) & 0xffff);
}

template <typename Function>
static const void *addressOf(Function *function) {
  return reinterpret_cast<const void *>(function);
}

Symbols runner::getRuntimeSymbols() {
  return {{kCheckFunction, addressOf(check)},
          {kScaleFunction, addressOf(scale)},
          {"malloc", addressOf(allocate)},
          {"memrefCopy", addressOf(copyMemRef)},
          {"__truncsfbf2", addressOf(truncate<APFloat::BFloat, float>)},
          {"__truncdfbf2", addressOf(truncate<APFloat::BFloat, double>)},
          {"__truncsfhf2", addressOf(truncate<APFloat::IEEEhalf, float>)},
          {"__truncdfhf2", addressOf(truncate<APFloat::IEEEhalf, double>)},
          {"__extendhfsf2", addressOf(extendHalf<float>)},
          {"__extendhfdf2", addressOf(extendHalf<double>)}};
}
