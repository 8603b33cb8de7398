//===- Passes.td - The passes over the dialect -------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TRANSFORMS_PASSES_TD
#define ONNX_IR_TRANSFORMS_PASSES_TD

include "mlir/Pass/PassBase.td"

// A pass that runs on a function, or on each function of a module.
class GraphPass<string flag> : Pass<flag> {
  let dependentDialects = ["::mlir::onnx_ir::OnnxIRDialect"];
}

defvar trustDeclaredTypes = Option<"trustDeclaredTypes", "trust-declared-types",
  "bool", "false", "Take the sizes that the model declares for its values as true">;
defvar foldCap = Option<"foldCap", "fold-cap", "uint64_t", "65536",
  "The most bytes by which folding one op may grow the model">;
defvar keepWeights = Option<"keepWeights", "keep-weights", "bool", "false",
  "Leave all weights and their names as they are, for further training">;
defvar disable = ListOption<"disable", "disable", "std::string",
  "The names of rewrites to switch off">;

def SetSizesPass : GraphPass<"onnx-set-sizes"> {
  let summary = "Fix the inputs' sizes, and record what is assumed of them";
  let description = [{
    Puts a number in the place of each symbol that the options decide, in all
    types and relations. See [Steering](../steering.md).
  }];
  let options = [
    ListOption<"inputShapes", "input-shape", "std::string",
      "Inputs' shapes, such as ids=1x128 or ids=[batch,128]">,
    ListOption<"dims", "dim", "std::string", "Symbols' sizes, such as batch=1">,
    ListOption<"assumptions", "assume", "std::string",
      "Relations between sizes, such as seq<=4096">
  ];
}

def CutGraphPass : GraphPass<"onnx-cut-graph"> {
  let summary = "Keep only the part of the graph between named values";
  let description = [{
    New inputs take their inferred types, and unused inputs go. All other
    inferred shapes are discarded, with the relations that ops have taught.
  }];
  let options = [
    ListOption<"inputs", "inputs", "std::string", "All of the new inputs">,
    ListOption<"outputs", "outputs", "std::string", "All of the new outputs">,
    trustDeclaredTypes
  ];
}

def FreezeDefaultsPass : GraphPass<"onnx-freeze-defaults"> {
  let summary = "Make a constant of each input that has a default";
}

def TypeCustomOpsPass : GraphPass<"onnx-type-custom-ops"> {
  let summary = "Record that a custom op's result is typed like an operand";
  let options = [
    ListOption<"resultLike", "result-like", "std::string",
      "Rules of the form DOMAIN.OP=INPUT or DOMAIN.OP:OUTPUT=INPUT">
  ];
}

def InferShapesPass : GraphPass<"onnx-infer-shapes"> {
  let summary = "Infer every value's type, with a formula for each dynamic size";
  let description = [{
    Names the inputs' unnamed axes, gives each data-dependent size a symbol,
    updates the function's signature, and records on each `onnx_ir.yield` what
    its region has taught about sizes. It adds and removes no op.

    A contradiction in the main graph is an error. In a branch or a body, which
    may never run, it leaves the results unknown.
  }];
  let options = [trustDeclaredTypes];
}

def LiftConstantsPass : GraphPass<"onnx-lift-constants"> {
  let summary = "Move constant parameters into configs, and complete the configs";
  let description = [{
    Infers types first. Where the rank is known, no default stays unset and no
    constant axis stays negative, and pads are explicit where they are constant.
    Weights stay operands.
  }];
}

def FoldConstantsPass : GraphPass<"onnx-fold-constants"> {
  let summary = "Replace the values that no input decides by constants";
  let description = [{
    Infers types first, and so also folds what follows from static sizes. An op
    is left where its results would take more than `fold-cap` bytes beyond the
    constants that die with it. A splat counts as one element. Random ops and
    `DequantizeLinear` are never folded.
  }];
  let options = [foldCap, keepWeights];
}

def CleanUpPass : GraphPass<"onnx-clean-up"> {
  let summary = "Remove Identity ops and dead code";
}

def SimplifyPass : GraphPass<"onnx-simplify"> {
  let summary = "Remove the exporters' clutter";
  let description = [{
    Applies the rewrites of [Simplification](../simplification.md) until none
    matches. Most need lifted parameters.
  }];
  let options = [disable, keepWeights];
}

def RecomposePass : GraphPass<"onnx-recompose"> {
  let summary = "Turn spelled-out norms, Gelu and attention into single ops";
  let description = [{
    Applies the rewrites of [Recomposition](../recomposition.md). It finds most
    in a graph that is folded and simplified.
  }];
  let options = [disable, keepWeights];
}

def DecomposePass : GraphPass<"onnx-decompose"> {
  let summary = "Write composite ops as simpler ones";
  let description = [{
    Decomposes again what a decomposition builds. An op stays where its rule
    needs a rank, an element type or a parameter that is not known.
  }];
  let options = [
    ListOption<"keep", "keep", "std::string", "The operators to leave whole">
  ];
}

def SinkTransposesPass : GraphPass<"onnx-sink-transposes"> {
  let summary = "Move Transposes down, so that those that undo each other go";
  let description = [{
    It never leaves more of them than it finds. See [Layout](../layout.md).
  }];
}

def ChannelsLastPass : GraphPass<"onnx-channels-last"> {
  let summary = "Run convolutions, pools and Resize with the channels last";
  let description = [{
    It then sinks the Transposes between them. Inputs, outputs and weights keep
    their layout. See [Layout](../layout.md).
  }];
}

def ToHalfPass : GraphPass<"onnx-to-half"> {
  let summary = "Convert from float32 to float16 or bfloat16";
  let description = [{
    Inputs and outputs keep their types, and so do the ops that would overflow
    or lose too much. See [Half precision](../half-precision.md).
  }];
  let options = [
    Option<"type", "type", "std::string", "\"f16\"", "f16 or bf16">,
    ListOption<"keep", "keep", "std::string",
      "More ops to leave in float32, such as Softmax,Conv(depthwise)">
  ];
}

def LegalizePass : GraphPass<"onnx-legalize"> {
  let summary = "Decompose whatever a target does not take";
  let description = [{
    One error lists the ops that are left. See [Targets](../kit.md#a-target).
  }];
  let options = [
    Option<"target", "target", "std::string", "\"core\"",
      "The ops to take, such as core,Softmax,-Conv,Conv(depthwise)">,
    Option<"partial", "partial", "bool", "false",
      "Leave an op whole, with no error, unless the target takes all its parts">
  ];
}

def ToCorePass : GraphPass<"onnx-to-core"> {
  let summary = "Decompose all that is not in the core";
  let description = [{
    It legalises for [the core](core.md), and fails where an op has no
    decomposition.
  }];
}

def VerifyCorePass : GraphPass<"onnx-verify-core"> {
  let summary = "Fail unless the IR keeps to the core";
  let description = [{
    Every op must be in [the core](core.md), and every value a ranked tensor of
    numbers or booleans. It changes nothing.
  }];
}

def PartitionPass : Pass<"onnx-partition", "::mlir::ModuleOp"> {
  let summary = "Move the ops that a target takes into functions of their own";
  let description = [{
    It makes as few parts as it can, and leaves the rest on the host. See
    [Partitioning](../partitioning.md).
  }];
  let dependentDialects = ["::mlir::onnx_ir::OnnxIRDialect"];
  let options = [
    Option<"target", "target", "std::string", "\"core\"",
      "The ops that a part may have, such as tosa or Conv,Relu">,
    Option<"groupName", "name", "std::string", "\"part\"",
      "The name of this group of parts, and the start of their own names">,
    Option<"minOps", "min-ops", "uint64_t", "1",
      "The least number of ops in a part">,
    Option<"maxWeightBytes", "max-weight-bytes", "uint64_t", "UINT64_MAX",
      "The most bytes of constants in a part">,
    Option<"report", "report", "std::string", "",
      "The file in which to list the parts, and why each other op stays">
  ];
}

def PipelinePass : GraphPass<"onnx-pipeline"> {
  let summary = "Make the final IR";
  let description = [{
    Infers, folds, lifts, simplifies, recomposes and cleans up, until nothing
    changes.
  }];
  let options = [disable, foldCap, keepWeights, trustDeclaredTypes];
}

#endif // ONNX_IR_TRANSFORMS_PASSES_TD
