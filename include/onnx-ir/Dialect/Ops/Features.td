//===- Features.td - Features for classical models ---------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPS_FEATURES_TD
#define ONNX_IR_DIALECT_OPS_FEATURES_TD

include "onnx-ir/Dialect/OpBase.td"

class FeatureOp<string name, list<int> opsets = [1]> : OnnxOp<name, opsets> {
  let domain = "ai.onnx.ml";
}

def FeatureNumbers : TypeSet<[Float32, Float64, Int32, Int64]>;
def FeatureValue : TypeVar<"T", [FeatureNumbers]>;
def FeatureOrTextValue : TypeVar<"T", [FeatureNumbers, String]>;
def UnmappedText : Default<Text, "\"_Unused\"">;

def ArrayFeatureExtractorOp : FeatureOp<"ArrayFeatureExtractor"> {
  let summary = "Picks the positions `Y` of the last axis";
  let inputs = (ins FeatureOrTextValue:$X, Int64Value:$Y);
  let outputs = (outs FeatureOrTextValue:$Z);
}

def BinarizerOp : FeatureOp<"Binarizer"> {
  let summary = "1 where the input is above `threshold`, and 0 elsewhere";
  let inputs = (ins FeatureValue:$X);
  let config = (ins Default<Float, "0.0f">:$threshold);
  let outputs = (outs FeatureValue:$Y);
}

def CastMapOp : FeatureOp<"CastMap"> {
  let summary = "A row of a map's values, in the order of their keys";
  let inputs = (ins OneOf<[Int64MapsTo<[Float32, String]>]>:$X);
  let config = (ins Default<Mode<CastTarget>, "CastTarget::ToFloat">:$cast_to,
                    Default<Mode<MapForm>, "MapForm::Dense">:$map_form,
                    Default<Int, "1">:$max_map);
  let outputs = (outs OneOf<[Float32, Int64, String]>:$Y);
}

def CategoryMapperOp : FeatureOp<"CategoryMapper"> {
  let summary = "Turns strings into integers by a table, or the reverse";
  let inputs = (ins OneOf<[Int64, String]>:$X);
  let config = (ins Opt<Ints>:$cats_int64s, Opt<Texts>:$cats_strings,
                    Default<Int, "-1">:$default_int64,
                    UnmappedText:$default_string);
  let outputs = (outs OneOf<[Int64, String]>:$Y);
  let hasVerifier = 1;
}

def DictVectorizerOp : FeatureOp<"DictVectorizer"> {
  let summary = "A row of a map's values, in the order of a vocabulary";
  let inputs = (ins OneOf<[Int64MapsTo<[Float32, Float64, String]>,
                           StringMapsTo<[Float32, Float64, Int64]>]>:$X);
  let config = (ins Opt<Ints>:$int64_vocabulary, Opt<Texts>:$string_vocabulary);
  let outputs = (outs OneOf<[Float32, Float64, Int64, String]>:$Y);
  let hasVerifier = 1;
}

def FeatureVectorizerOp : FeatureOp<"FeatureVectorizer"> {
  let summary = "Joins its inputs' rows, each cut or padded to a given width";
  let inputs = (ins Many<FeatureValue>:$X);
  let config = (ins Opt<Ints>:$inputdimensions);
  let outputs = (outs Float32Value:$Y);
  let hasVerifier = 1;
}

def ImputerOp : FeatureOp<"Imputer"> {
  let summary = "Replaces the value that marks a missing feature";
  let inputs = (ins FeatureValue:$X);
  let config = (ins Opt<Floats>:$imputed_value_floats,
                    Opt<Ints>:$imputed_value_int64s,
                    Default<Float, "0.0f">:$replaced_value_float,
                    Default<Int, "0">:$replaced_value_int64);
  let outputs = (outs FeatureValue:$Y);
  let hasVerifier = 1;
}

def LabelEncoderOp : FeatureOp<"LabelEncoder", [1, 2, 4]> {
  let summary = "Looks each element up among keys, and gives its value";
  defvar Label = OneOf<[Int64, String, From<2, [Float32]>,
                        From<4, [Float64, Int16, Int32]>]>;
  let inputs = (ins Label:$X);
  let config = (ins
    Since<2, Opt<Floats>>:$keys_floats, Since<2, Opt<Ints>>:$keys_int64s,
    Since<2, Opt<Texts>>:$keys_strings, Since<4, Opt<Tensor>>:$keys_tensor,
    Since<2, Opt<Floats>>:$values_floats, Since<2, Opt<Ints>>:$values_int64s,
    Since<2, Opt<Texts>>:$values_strings, Since<4, Opt<Tensor>>:$values_tensor,
    Since<2, Default<Float, "-0.0f">>:$default_float,
    Default<Int, "-1">:$default_int64, UnmappedText:$default_string,
    Since<4, Opt<Tensor>>:$default_tensor);
  let outputs = (outs Label:$Y);
  let hasVerifier = 1;
}

def NormalizerOp : FeatureOp<"Normalizer"> {
  let summary = "Divides each row by its norm";
  let inputs = (ins FeatureValue:$X);
  let config = (ins Default<Mode<Norm>, "Norm::Max">:$norm);
  let outputs = (outs Float32Value:$Y);
}

def OneHotEncoderOp : FeatureOp<"OneHotEncoder"> {
  let summary = "Marks each element's category with a 1, along a new last axis";
  let inputs = (ins FeatureOrTextValue:$X);
  let config = (ins Opt<Ints>:$cats_int64s, Opt<Texts>:$cats_strings,
                    Default<Flag, "true">:$zeros);
  let outputs = (outs Float32Value:$Y);
  let hasVerifier = 1;
}

def ScalerOp : FeatureOp<"Scaler"> {
  let summary = "Subtracts `offset` from each feature, and multiplies by `scale`";
  let inputs = (ins FeatureValue:$X);
  let config = (ins Opt<Floats>:$offset, Opt<Floats>:$scale);
  let outputs = (outs Float32Value:$Y);
}

def ZipMapOp : FeatureOp<"ZipMap"> {
  let summary = "A map from labels to scores for each row";
  let inputs = (ins Float32Value:$X);
  let config = (ins Opt<Ints>:$classlabels_int64s,
                    Opt<Texts>:$classlabels_strings);
  let outputs = (outs OneOf<[SequencesOf<[Int64MapsTo<[Float32]>,
                                          StringMapsTo<[Float32]>]>]>:$Z);
  let hasVerifier = 1;
}

#endif // ONNX_IR_DIALECT_OPS_FEATURES_TD
