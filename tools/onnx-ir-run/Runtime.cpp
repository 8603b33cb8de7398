//===- Runtime.cpp - The functions that compiled code calls ---------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-run/Runtime.h"

#include "Dialect/TensorData/NarrowFloat.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::runner;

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
  return {{"__truncsfbf2", addressOf(truncate<APFloat::BFloat, float>)},
          {"__truncdfbf2", addressOf(truncate<APFloat::BFloat, double>)},
          {"__truncsfhf2", addressOf(truncate<APFloat::IEEEhalf, float>)},
          {"__truncdfhf2", addressOf(truncate<APFloat::IEEEhalf, double>)},
          {"__extendhfsf2", addressOf(extendHalf<float>)},
          {"__extendhfdf2", addressOf(extendHalf<double>)}};
}
