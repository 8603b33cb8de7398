//===- Passes.td - The lowerings ---------------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_CONVERSION_PASSES_TD
#define ONNX_IR_CONVERSION_PASSES_TD

include "mlir/Pass/PassBase.td"

defvar keepUnsupported = Option<"keepUnsupported", "keep-unsupported", "bool",
  "false", "Leave an op that cannot be lowered in place, and report no error">;
defvar keep = ListOption<"keep", "keep", "std::string",
  "The ops to leave in place, for a backend with its own kernels">;
defvar fastPaths = Option<"fastPaths", "fast-paths", "bool", "true",
  "Use the rules of operators outside the core, and do not decompose those">;
defvar weightsFile = Option<"weightsFile", "weights-file", "std::string", "",
  "Make the large weights arguments, and write them to this safetensors file">;
defvar minWeightBytes = Option<"minWeightBytes", "min-weight-bytes", "uint64_t",
  "4096", "The size from which a weight goes to that file">;
defvar only = ListOption<"only", "only", "std::string",
  "What to lower of a partitioned model: host, parts, or parts by name">;

def ConvertToLinalg : Pass<"onnx-to-linalg", "::mlir::ModuleOp"> {
  let summary = "Lower to linalg on tensors, and other upstream dialects";
  let description = [{
    Keeps dynamic sizes, and checks at run time what the types assume of them.
    See [Lowering to linalg](../linalg.md).
  }];
  let options = [
    keepUnsupported, keep,
    weightsFile, minWeightBytes, fastPaths,
    Option<"packWeights", "pack-weights", "bool", "true",
      "Gather the large weights of matrix products into panels, for a backend "
      "that folds constants. It is off with weights-file">,
    Option<"direct", "direct", "bool", "false",
      "Leave weights as they lie, copy no windows, and work around nothing, "
      "for a backend that packs and tiles by itself">,
    only
  ];
  let dependentDialects = [
    "::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
    "::mlir::complex::ComplexDialect", "::mlir::linalg::LinalgDialect",
    "::mlir::math::MathDialect", "::mlir::ml_program::MLProgramDialect",
    "::mlir::onnx_ir::OnnxIRDialect", "::mlir::scf::SCFDialect",
    "::mlir::tensor::TensorDialect"
  ];
}

def ConvertToQuant : Pass<"onnx-to-quant", "::mlir::ModuleOp"> {
  let summary = "Bring QDQ pairs and the QLinear ops to one form";
  let description = [{
    Each quantised layer becomes a float op between `quant.dcast` and
    `quant.qcast`, whose `!quant.uniform` types hold the scales and the zero
    points. See [Quantised models](../quantization.md).
  }];
  let dependentDialects = [
    "::mlir::onnx_ir::OnnxIRDialect", "::mlir::quant::QuantDialect"
  ];
}

def ConvertToStablehlo : Pass<"onnx-to-stablehlo", "::mlir::ModuleOp"> {
  let summary = "Lower to StableHLO";
  let description = [{
    Keeps dynamic sizes, in the form of JAX's shape polymorphism. Unless the
    context has the StableHLO dialect, the pass allows unregistered ops there.
    See [Lowering to StableHLO](../stablehlo.md).
  }];
  let options = [
    weightsFile, minWeightBytes, fastPaths,
    Option<"padToBounds", "pad-to-bounds", "bool", "false",
      "Pad a size that depends on data to its bound, and return its true value">,
    keepUnsupported, keep,
    only
  ];
  let dependentDialects = ["::mlir::onnx_ir::OnnxIRDialect"];
}

def ConvertToTosa : Pass<"onnx-to-tosa", "::mlir::ModuleOp"> {
  let summary = "Lower to TOSA";
  let description = [{
    Needs static sizes. The module states the profiles, extensions and level
    that the result uses. See [Lowering to TOSA](../tosa.md).
  }];
  let options = [
    Option<"narrowIntegers", "narrow-integers", "bool", "false",
      "Use 32 bits for all 64-bit integers, inputs and outputs included">,
    keepUnsupported, keep, fastPaths,
    Option<"integerOnly", "integer-only", "bool", "false",
      "Take and give the bytes of a quantised model, and refuse all floats">,
    only
  ];
  let dependentDialects = [
    "::mlir::onnx_ir::OnnxIRDialect", "::mlir::quant::QuantDialect",
    "::mlir::tosa::TosaDialect"
  ];
}

#endif // ONNX_IR_CONVERSION_PASSES_TD
