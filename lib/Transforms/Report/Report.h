//===- Report.h - Summaries and drawings of a model -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_REPORT_REPORT_H
#define ONNX_IR_LIB_TRANSFORMS_REPORT_REPORT_H

#include "mlir/Support/LLVM.h"

#include <map>
#include <string>

namespace mlir {
class Operation;
} // namespace mlir

namespace mlir::onnx_ir {

/// How many ops there are of each operator, at any depth, constants aside.
using OpCounts = std::map<std::string, int64_t>;
OpCounts countOps(Operation *root);

/// Each writes the ports, opsets, op counts, parameters, multiply-adds and peak
/// of memory of the model in `root`. `before` is what `countOps` gave ahead of
/// the passes.
LogicalResult writeSummary(Operation *root, const OpCounts &before,
                           raw_ostream &os);
LogicalResult writeJsonSummary(Operation *root, const OpCounts &before,
                               raw_ostream &os);

/// Each writes the memory plan of the model in `root`. `alignment` is positive.
LogicalResult writeMemoryPlan(Operation *root, int64_t alignment,
                              raw_ostream &os);
LogicalResult writeJsonMemoryPlan(Operation *root, int64_t alignment,
                                  raw_ostream &os);

/// Writes one short line for each op of the model in `root`, for people.
LogicalResult writeListing(Operation *root, raw_ostream &os);

/// Writes the graph of the model in `root` in Graphviz's language.
LogicalResult writeDot(Operation *root, raw_ostream &os);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_REPORT_REPORT_H
