// RUN: onnx-ir-opt %s --verify-roundtrip --onnx-infer-shapes | FileCheck %s

!u = !onnx_ir.unknown

// CHECK-LABEL: @numbers
func.func @numbers(%x: tensor<?x3xf64, #onnx_ir.dims<n>>, %row: tensor<3xi64>) {
  // CHECK-NEXT: -> tensor<?x3xf64, #onnx_ir.dims<n>>
  %0 = onnx_ir.ArrayFeatureExtractor %x, %row : (tensor<?x3xf64, #onnx_ir.dims<n>>, tensor<3xi64>) -> !u
  // CHECK-NEXT: -> tensor<1x3xi64>
  %1 = onnx_ir.ArrayFeatureExtractor %row, %row : (tensor<3xi64>, tensor<3xi64>) -> !u
  // CHECK-NEXT: -> tensor<?x7xf32, #onnx_ir.dims<n>>
  %2 = onnx_ir.FeatureVectorizer %x, %x inputdimensions = [3, 4] : (tensor<?x3xf64, #onnx_ir.dims<n>>, tensor<?x3xf64, #onnx_ir.dims<n>>) -> !u
  // CHECK-NEXT: -> tensor<1x2xf32>
  %3 = onnx_ir.FeatureVectorizer %row inputdimensions = [2] : (tensor<3xi64>) -> !u
  // CHECK-NEXT: -> tensor<?x3xf64, #onnx_ir.dims<n>>
  %4 = onnx_ir.Binarizer %x threshold = 0.5 : (tensor<?x3xf64, #onnx_ir.dims<n>>) -> !u
  // CHECK-NEXT: -> tensor<3xi64>
  %5 = onnx_ir.Imputer %row imputed_value_int64s = [7] : (tensor<3xi64>) -> !u
  // CHECK-NEXT: -> tensor<?x3xf32, #onnx_ir.dims<n>>
  %6 = onnx_ir.Normalizer %x norm = L2 : (tensor<?x3xf64, #onnx_ir.dims<n>>) -> !u
  // CHECK-NEXT: -> tensor<3xf32>
  %7 = onnx_ir.Scaler %row offset = [1.0] scale = [2.0] : (tensor<3xi64>) -> !u
  onnx_ir.yield
}

// CHECK-LABEL: @categories
func.func @categories(%ids: tensor<3xi64>, %words: tensor<2x!onnx_ir.string>) {
  // CHECK-NEXT: -> tensor<3x!onnx_ir.string>
  %0 = onnx_ir.CategoryMapper %ids cats_int64s = [1] cats_strings = ["a"] : (tensor<3xi64>) -> !u
  // CHECK-NEXT: -> tensor<2xi64>
  %1 = onnx_ir.CategoryMapper %words cats_int64s = [1] cats_strings = ["a"] : (tensor<2x!onnx_ir.string>) -> !u
  // CHECK-NEXT: -> tensor<2xf32>
  %2 = onnx_ir.LabelEncoder %words keys_strings = ["a"] values_floats = [0.5] : (tensor<2x!onnx_ir.string>) -> !u
  // CHECK-NEXT: -> tensor<3xi16>
  %3 = onnx_ir.LabelEncoder %ids keys_int64s = [1] values_tensor = dense<4> : tensor<1xi16> : (tensor<3xi64>) -> !u
  // CHECK-NEXT: -> tensor<3x2xf32>
  %4 = onnx_ir.OneHotEncoder %ids cats_int64s = [1, 2] cats_strings = [] : (tensor<3xi64>) -> !u
  onnx_ir.yield
}

// CHECK-LABEL: @maps
func.func @maps(%map: !onnx_ir.map<i64, tensor<f32>>, %x: tensor<?x2xf32, #onnx_ir.dims<n>>) {
  // CHECK-NEXT: -> tensor<1x?xf32, #onnx_ir.dims<u0>>
  %0 = onnx_ir.CastMap %map : (!onnx_ir.map<i64, tensor<f32>>) -> !u
  // CHECK-NEXT: -> tensor<1x4x!onnx_ir.string>
  %1 = onnx_ir.CastMap %map cast_to = TO_STRING map_form = SPARSE max_map = 4 : (!onnx_ir.map<i64, tensor<f32>>) -> !u
  // CHECK-NEXT: -> tensor<1x3xf32>
  %2 = onnx_ir.DictVectorizer %map int64_vocabulary = [4, 5, 6] : (!onnx_ir.map<i64, tensor<f32>>) -> !u
  // CHECK-NEXT: -> !onnx_ir.sequence<!onnx_ir.map<!onnx_ir.string, tensor<f32>>>
  %3 = onnx_ir.ZipMap %x classlabels_strings = ["no", "yes"] : (tensor<?x2xf32, #onnx_ir.dims<n>>) -> !u
  onnx_ir.yield
}
