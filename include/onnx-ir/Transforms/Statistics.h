//===- Statistics.h - Counts what passes do ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TRANSFORMS_STATISTICS_H
#define ONNX_IR_TRANSFORMS_STATISTICS_H

// A released LLVM has compiled `Pass::Statistic` and its report out. These work
// with any build, and their names need not be known in advance.

#include "mlir/Pass/PassManager.h"

namespace mlir::onnx_ir {

/// Has `passes` count what each pass does, and write that to `os` when it is
/// destroyed. A list has one entry for all passes of a kind.
void reportStatistics(PassManager &passes, raw_ostream &os,
                      PassDisplayMode mode = PassDisplayMode::Pipeline);

/// Whether a report is being made of the pass that this thread runs.
bool areStatisticsWanted();

/// Adds to a statistic of that pass. Without a report it does nothing.
void addToStatistic(const Twine &name, uint64_t amount = 1);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_TRANSFORMS_STATISTICS_H
