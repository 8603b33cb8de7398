//===- Decompose.h - Composite ops as simpler ones --------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_DECOMPOSE_H
#define ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_DECOMPOSE_H

#include "Transforms/Patterns.h"

namespace mlir::onnx_ir {

/// Whether a rule exists for this kind of op.
bool hasDecomposition(Operation *op);

/// Replaces `op` by simpler, inferred ops that keep its results' names, and
/// erases what only it used. Or it fails, and leaves the IR as it was. It is
/// for export, and so takes the spellings that runtimes fuse again.
LogicalResult decompose(Operation *op, ShapeAnalysis &analysis);

/// Decomposes each op that is not `kept`, and what that builds.
void decomposeAll(GraphRewriter &rewriter, const Disabled &kept);

/// Fails, with an error, at a name that is no operator's.
LogicalResult verifyKept(Location loc, ArrayRef<std::string> names);

/// For whom a rule spells its op. A backend wants the cheapest arithmetic, in
/// at least 32 bits. A runtime looks for the spelling of PyTorch's exporter.
enum class Reader : uint8_t { Backend, Runtime };

void addActivationDecompositions(Patterns &patterns, Reader reader);
void addAttentionDecompositions(Patterns &patterns);
void addEinsumDecompositions(Patterns &patterns);
void addElementwiseDecompositions(Patterns &patterns);
void addFeatureDecompositions(Patterns &patterns);
void addLinearDecompositions(Patterns &patterns);
void addLossDecompositions(Patterns &patterns);
void addMathDecompositions(Patterns &patterns);
void addMovementDecompositions(Patterns &patterns);
void addNormalizationDecompositions(Patterns &patterns, Reader reader);
void addOrtAttentionDecompositions(Patterns &patterns);
void addOrtLayerDecompositions(Patterns &patterns);
void addPackingDecompositions(Patterns &patterns);
void addOrtFusedDecompositions(Patterns &patterns);
void addOrtPackedDecompositions(Patterns &patterns);
void addOrtQuantizedDecompositions(Patterns &patterns);
void addReduceDecompositions(Patterns &patterns);
void addSamplingDecompositions(Patterns &patterns);
void addSequenceDecompositions(Patterns &patterns);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_TRANSFORMS_DECOMPOSE_DECOMPOSE_H
