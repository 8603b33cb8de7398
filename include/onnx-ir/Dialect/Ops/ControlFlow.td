//===- ControlFlow.td - Operators with regions -------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_CONTROLFLOW_TD
#define ONNX_IR_DIALECT_OPS_CONTROLFLOW_TD

include "mlir/Interfaces/ControlFlowInterfaces.td"
include "onnx-ir/Dialect/OpBase.td"

// What If and Loop pass on.
def ControlFlowValue : TypeVar<"V", [FirstTypes, SmallTypes,
  From<13, [SequencesOf<[FirstTypes]>]>,
  From<16, [BFloat16, SequencesOf<[BFloat16, SmallTypes]>,
            OptionalsOf<[CommonTypes, SmallTypes,
                         SequencesOf<[CommonTypes]>]>]>]>;

class Branches<list<string> methods>
    : DeclareOpInterfaceMethods<RegionBranchOpInterface,
                                methods # ["areTypesCompatible"]>;

class BodyOp<string name, list<int> opsets, list<Trait> extraTraits = []>
    : OnnxOp<name, opsets, extraTraits # [
    DeclareOpInterfaceMethods<OpAsmOpInterface, ["getAsmBlockArgumentNames"]>]> {
  let regions = (region SizedRegion<1>:$body);
  let hasVerifier = 1;
}

def IfOp : OnnxOp<"If", [1, 11, 13, 16, 19, 21, 23, 24, 25],
    [Branches<["getEntrySuccessorRegions", "getRegionInvocationBounds"]>]> {
  let summary = "Runs one of two branches, and gives what that yields";
  let inputs = (ins BoolValue:$cond);
  let outputs = (outs Mixed<ControlFlowValue>:$outputs);
  let regions = (region SizedRegion<1>:$then_branch,
                        SizedRegion<1>:$else_branch);
  let hasCanonicalizeMethod = 1;
  let hasVerifier = 1;
}

def LoopOp : BodyOp<"Loop", [1, 11, 13, 16, 19, 21, 23, 24, 25],
    [Branches<["getEntrySuccessorOperands"]>]> {
  let summary = "Runs a body up to `M` times, while its condition holds";
  let description = [{
    The body takes the trip's number, the condition and the carried values. It
    yields the next condition, the next carried values, and values to stack.
  }];
  let inputs = (ins Opt<Int64Value>:$M, Opt<BoolValue>:$cond,
                    Mixed<ControlFlowValue>:$v_initial);
  let outputs = (outs Mixed<ControlFlowValue>:$v_final_and_scan_outputs);
  let hasCanonicalizeMethod = 1;
}

// It is no `RegionBranchOpInterface`, since upstream's liveness would then take
// values that it stacks for dead. See lib/Dialect/Ops/Branching.cpp.
def ScanOp : BodyOp<"Scan", [8, 9, 11, 16, 19, 21, 23, 24, 25]> {
  let summary = "Runs a body over slices of its inputs, carrying a state";
  let description = [{
    The body takes the state and one slice of each scanned input. It yields the
    next state, and values to stack.
  }];
  defvar V = TypeVar<"V", [FirstTypes, From<16, [BFloat16]>, SmallTypes]>;
  let inputs = (ins Mixed<V>:$initial_state_and_scan_inputs);
  let config = (ins Int:$num_scan_inputs,
                    Since<9, Opt<Ints>>:$scan_input_axes,
                    Since<9, Opt<Ints>>:$scan_input_directions,
                    Since<9, Opt<Ints>>:$scan_output_axes,
                    Since<9, Opt<Ints>>:$scan_output_directions);
  let outputs = (outs Mixed<V>:$final_state_and_scan_outputs);
  let declarations = [{
    int64_t getNumStates() { return getNumOperands() - getNumScanInputs(); }
  }];
  let hasCompleter = 1;
}

def SequenceMapOp : BodyOp<"SequenceMap", [17]> {
  let summary = "Runs a body on each position of its sequences";
  defvar S = TypeVar<"S", [SequencesOf<[FirstTypes]>]>;
  defvar V = TypeVar<"V", [FirstTypes, SequencesOf<[FirstTypes]>]>;
  let inputs = (ins S:$input_sequence, Mixed<V>:$additional_inputs);
  let outputs = (outs Mixed<S>:$out_sequence);
}

#endif // ONNX_IR_DIALECT_OPS_CONTROLFLOW_TD
