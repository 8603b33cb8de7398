//===- Text.td - Operators on strings ----------------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_TEXT_TD
#define ONNX_IR_DIALECT_OPS_TEXT_TD

include "onnx-ir/Dialect/OpBase.td"

def RegexFullMatchOp : OnnxOp<"RegexFullMatch", [20]> {
  let summary = "Whether the whole of each string matches an RE2 pattern";
  let inputs = (ins StringValue:$X);
  let config = (ins Opt<Text>:$pattern);
  let outputs = (outs BoolValue:$Y);
}

def StringConcatOp : OnnxOp<"StringConcat", [20]> {
  let summary = "Joins strings in pairs, with broadcasting";
  defvar T = TypeVar<"T", [String]>;
  let inputs = (ins T:$X, T:$Y);
  let outputs = (outs T:$Z);
}

def StringNormalizerOp : OnnxOp<"StringNormalizer", [10]> {
  let summary = "Drops stop words from a row of strings, and changes case";
  let inputs = (ins StringValue:$X);
  let config = (ins
    Default<Mode<CaseChange>, "CaseChange::None">:$case_change_action,
    Default<Flag, "false">:$is_case_sensitive, Opt<Text>:$locale,
    Opt<Texts>:$stopwords);
  let outputs = (outs StringValue:$Y);
}

def StringSplitOp : OnnxOp<"StringSplit", [20]> {
  let summary = "Cuts each string at a delimiter, and counts the pieces";
  let inputs = (ins StringValue:$X);
  let config = (ins Opt<Text>:$delimiter, Opt<Int>:$maxsplit);
  let outputs = (outs StringValue:$Y, Int64Value:$Z);
}

def TfIdfVectorizerOp : OnnxOp<"TfIdfVectorizer", [9]> {
  let summary = "Counts and weighs the known n-grams in each row of tokens";
  let inputs = (ins OneOf<[Int32, Int64, String]>:$X);
  let config = (ins Mode<TermWeighting>:$mode, Int:$min_gram_length,
    Int:$max_gram_length, Int:$max_skip_count, Ints:$ngram_counts,
    Ints:$ngram_indexes, Opt<Ints>:$pool_int64s, Opt<Texts>:$pool_strings,
    Opt<Floats>:$weights);
  let outputs = (outs Float32Value:$Y);
  let hasVerifier = 1;
}

#endif // ONNX_IR_DIALECT_OPS_TEXT_TD
