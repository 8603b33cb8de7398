//===- Downgrades.h - What signatures do not say ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_EXPORT_DOWNGRADES_DOWNGRADES_H
#define ONNX_IR_LIB_EXPORT_DOWNGRADES_DOWNGRADES_H

#include "Export/DowngradeBuilder.h"
#include "Export/Draft.h"

#include "llvm/ADT/StringMap.h"

namespace mlir::onnx_ir {

/// Adapts an op to a version in which its meaning, its defaults or its allowed
/// values were different. The signature is checked afterwards. What a rewrite
/// builds is downgraded in turn, so it must not be the same case again.
using Downgrade = Verdict (*)(Draft &node);
/// By the op's name in the dialect, since domains share some of ONNX's names.
using DowngradeTable = llvm::StringMap<Downgrade>;

void addControlFlowDowngrades(DowngradeTable &table);
void addElementwiseDowngrades(DowngradeTable &table);
void addIndexingDowngrades(DowngradeTable &table);
void addLayerDowngrades(DowngradeTable &table);
void addMovementDowngrades(DowngradeTable &table);
void addQuantizationDowngrades(DowngradeTable &table);
void addRecomposedDowngrades(DowngradeTable &table);
void addReductionDowngrades(DowngradeTable &table);
void addWindowDowngrades(DowngradeTable &table);

/// Marks a rebuilt op whose operands now keep to an old version's limits.
inline constexpr StringLiteral kOperandsAdapted = "operands_adapted";

/// Applies the operator's downgrade, if it has one.
Verdict downgrade(Draft &node);

/// A rewrite that casts round an op whose version lacks an element type, where
/// that loses nothing. It is null otherwise.
Verdict::Downgrade computeInWiderType(const Draft &node);

/// Before opset 11, makes the axes in the field `name` count from the front of
/// `tensor`.
Verdict countAxesFromFront(Draft &node, StringRef name, Value tensor);

/// Whether the field `name` is omitted or lists `0, ..., rank - 1`.
bool listsAllAxes(const Draft &node, StringRef name, Value tensor);

/// Whether the field `name` is a constant that holds only ones.
bool isAllOnes(const Draft &node, StringRef name);

/// Spreads a list of starts and then ends, for some `axes`, over all axes. The
/// others take their values from the vectors `starts` and `ends`.
Value spreadBounds(DowngradeBuilder &g, Value bounds, Value axes, Value starts,
                   Value ends);

/// A constant of one repeated value.
TensorData getFilled(ArrayRef<int64_t> shape, Type elementType, double value);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_EXPORT_DOWNGRADES_DOWNGRADES_H
