//===- Random.td - Operators that draw numbers -------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_RANDOM_TD
#define ONNX_IR_DIALECT_OPS_RANDOM_TD

include "onnx-ir/Dialect/OpBase.td"

def RandomFloats : OneOf<[FloatsWithBFloat16From<22>]>;

// Each run is a new draw, so two such ops are never merged, even with one seed.
class DrawOp<string name, list<int> opsets, dag settings>
    : OnnxOp<name, opsets> {
  let config = !con(settings, (ins Opt<Float>:$seed));
  let mayBeRandom = 1;
  let definitions = "bool $cppClass::isRandom() { return true; }\n";
}

class DrawOfShapeOp<string name, dag distribution>
    : DrawOp<name, [1, 22], !con(
        (ins Ints:$shape, Default<DType, "$_builder.getF32Type()">:$dtype),
        distribution)> {
  let outputs = (outs RandomFloats:$output);
}

class DrawLikeOp<string name, dag distribution>
    : DrawOp<name, [1, 22], !con((ins Opt<DType>:$dtype), distribution)> {
  let inputs = (ins OneOf<[FirstTypes, From<22, [BFloat16]>]>:$input);
  let outputs = (outs RandomFloats:$output);
  let hasCompleter = 1;
}

defvar NormalDistribution = (ins Default<Float, "0.0f">:$mean,
                                 Default<Float, "1.0f">:$scale);
defvar UniformDistribution = (ins Default<Float, "0.0f">:$low,
                                  Default<Float, "1.0f">:$high);

def RandomNormalOp : DrawOfShapeOp<"RandomNormal", NormalDistribution> {
  let summary = "Normal draws, in a given shape";
}

def RandomNormalLikeOp : DrawLikeOp<"RandomNormalLike", NormalDistribution> {
  let summary = "Normal draws, in the input's shape";
}

def RandomUniformOp : DrawOfShapeOp<"RandomUniform", UniformDistribution> {
  let summary = "Uniform draws, in a given shape";
}

def RandomUniformLikeOp : DrawLikeOp<"RandomUniformLike", UniformDistribution> {
  let summary = "Uniform draws, in the input's shape";
}

def BernoulliOp : DrawOp<"Bernoulli", [15, 22], (ins Opt<DType>:$dtype)> {
  let summary = "1 with each element's probability, and otherwise 0";
  let inputs = (ins RandomFloats:$input);
  let outputs = (outs OneOf<[Numbers, BFloat16, Bool]>:$output);
  let hasCompleter = 1;
}

def MultinomialOp : DrawOp<"Multinomial", [7, 22],
    (ins Default<Int, "1">:$sample_size,
         Default<DType, "$_builder.getI32Type()">:$dtype)> {
  let summary = "Draws classes by each row of log probabilities";
  let inputs = (ins RandomFloats:$input);
  let outputs = (outs IndexValue:$output);
}

def DropoutOp : OnnxOp<"Dropout", [1, 6, 7, 10, 12, 13, 22]> {
  let summary = "Zeroes a share of the elements in training, and else copies";
  let description = [{
    `ratio` keeps its own type, since the data's may be too coarse for it.
  }];
  defvar T = TypeVar<"T", [FloatsWithBFloat16From<13>, From<22, [Float8s]>]>;
  defvar Ratio = OneOf<[IeeeFloats, From<22, [BFloat16, Float8s]>]>;
  let inputs = (ins T:$data,
                    AttributeBefore<12, Opt<Param<Scalar, Ratio>>>:$ratio,
                    Since<12, Opt<Param<Flag, BoolValue>>>:$training_mode);
  let config = (ins Since<12, Opt<Int>>:$seed);
  let outputs = (outs T:$output, Opt<BoolValue>:$mask);
  let mayBeRandom = 1;
  let hasCompleter = 1;
}

#endif // ONNX_IR_DIALECT_OPS_RANDOM_TD
