module attributes {onnx_ir.model = {opsets = {ai.onnx = 21 : i64}, producer_name = "samples"}, onnx_ir.version = 1 : i64} {
  func.func @own_forms(%x: tensor<?x4xf32, #onnx_ir.dims<"batch size">> {onnx_ir.name = "x"} loc(unknown), %arg0: tensor<?xf32, #onnx_ir.dims<n mod 3 + min(2*n, 7)>> loc(unknown), %w: tensor<4xf32> {onnx_ir.default = dense_resource<weight> : tensor<4xf32>, onnx_ir.name = "w"} loc(unknown)) -> (!onnx_ir.unknown {onnx_ir.name = "out"}) attributes {onnx_ir.assumptions = #onnx_ir.relations<n le 4096>, onnx_ir.declared_types = {out = tensor<?xf32>}} {
    %weight = onnx_ir.Constant dense_resource<weight> : tensor<4xf32> loc(""("weight"))
    %a = onnx_ir.Pad %x pads = [0, 1, 0, 1] constant_value = 5.000000e-01 : f32 : (tensor<?x4xf32, #onnx_ir.dims<"batch size">>) -> tensor<*xf32> loc("pad"("a"))
    %0 = onnx_ir.Resize %a scales = [1.000000e+00, 7.500000e-01] mode = linear : (tensor<*xf32>) -> tensor<*xf32> loc(unknown)
    %1 = onnx_ir.ort.BiasGelu %0, %weight : (tensor<*xf32>, tensor<4xf32>) -> tensor<*xf32> loc(unknown)
    %k, %l = onnx_ir.custom "com.example" "Foo"(%1) config {alpha = 1.000000e+00 : f32} {omitted_inputs = array<i64: 0>} : (tensor<*xf32>) -> (!onnx_ir.unknown, tensor<?x4xf32, #onnx_ir.dims<"batch size">>) loc(fused<["k", "l"]>["foo"])
    %2 = onnx_ir.call "local" "Twice"(%weight) : (tensor<4xf32>) -> tensor<4xf32> body {
    ^bb0(%arg1: tensor<4xf32> loc(unknown)):
      %3 = onnx_ir.Add %arg1, %arg1 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> loc(unknown)
      onnx_ir.yield %3 : tensor<4xf32> loc(unknown)
    } loc(unknown)
    onnx_ir.yield %k : !onnx_ir.unknown where #onnx_ir.relations<n == 2*"batch size"> loc(unknown)
  } loc(unknown)
  func.func @abs(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Abs %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @acos(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Acos %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @acosh(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Acosh %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @adagrad_multiple(%R: tensor<f32> {onnx_ir.name = "R"} loc("R"), %T: tensor<i64> {onnx_ir.name = "T"} loc("T"), %X1: tensor<1xf32> {onnx_ir.name = "X1"} loc("X1"), %X2: tensor<2xf32> {onnx_ir.name = "X2"} loc("X2"), %G1: tensor<1xf32> {onnx_ir.name = "G1"} loc("G1"), %G2: tensor<2xf32> {onnx_ir.name = "G2"} loc("G2"), %H1: tensor<1xf32> {onnx_ir.name = "H1"} loc("H1"), %H2: tensor<2xf32> {onnx_ir.name = "H2"} loc("H2")) -> (tensor<1xf32> {onnx_ir.name = "X1_new"}, tensor<2xf32> {onnx_ir.name = "X2_new"}, tensor<1xf32> {onnx_ir.name = "H1_new"}, tensor<2xf32> {onnx_ir.name = "H2_new"}) {
    %X1_new, %X2_new, %H1_new, %H2_new = onnx_ir.Adagrad %R, %T, %X1, %X2, %G1, %G2, %H1, %H2 decay_factor = 1.000000e-01 epsilon = 9.99999974E-6 norm_coefficient = 1.000000e-03 : (tensor<f32>, tensor<i64>, tensor<1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<2xf32>) -> (tensor<1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<2xf32>) loc(fused<["X1_new", "X2_new", "H1_new", "H2_new"]>[""])
    onnx_ir.yield %X1_new, %X2_new, %H1_new, %H2_new : tensor<1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<2xf32> loc(unknown)
  } loc(unknown)
  func.func @adam_multiple(%R: tensor<f32> {onnx_ir.name = "R"} loc("R"), %T: tensor<i64> {onnx_ir.name = "T"} loc("T"), %X1: tensor<1xf32> {onnx_ir.name = "X1"} loc("X1"), %X2: tensor<2xf32> {onnx_ir.name = "X2"} loc("X2"), %G1: tensor<1xf32> {onnx_ir.name = "G1"} loc("G1"), %G2: tensor<2xf32> {onnx_ir.name = "G2"} loc("G2"), %V1: tensor<1xf32> {onnx_ir.name = "V1"} loc("V1"), %V2: tensor<2xf32> {onnx_ir.name = "V2"} loc("V2"), %H1: tensor<1xf32> {onnx_ir.name = "H1"} loc("H1"), %H2: tensor<2xf32> {onnx_ir.name = "H2"} loc("H2")) -> (tensor<1xf32> {onnx_ir.name = "X1_new"}, tensor<2xf32> {onnx_ir.name = "X2_new"}, tensor<1xf32> {onnx_ir.name = "V1_new"}, tensor<2xf32> {onnx_ir.name = "V2_new"}, tensor<1xf32> {onnx_ir.name = "H1_new"}, tensor<2xf32> {onnx_ir.name = "H2_new"}) {
    %X1_new, %X2_new, %V1_new, %V2_new, %H1_new, %H2_new = onnx_ir.Adam %R, %T, %X1, %X2, %G1, %G2, %V1, %V2, %H1, %H2 alpha = 0.949999988 beta = 8.500000e-01 epsilon = 0.00999999977 norm_coefficient = 1.000000e-03 : (tensor<f32>, tensor<i64>, tensor<1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<2xf32>) -> (tensor<1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<2xf32>) loc(fused<["X1_new", "X2_new", "V1_new", "V2_new", "H1_new", "H2_new"]>[""])
    onnx_ir.yield %X1_new, %X2_new, %V1_new, %V2_new, %H1_new, %H2_new : tensor<1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<2xf32> loc(unknown)
  } loc(unknown)
  func.func @add(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %y: tensor<3x4x5xf32> {onnx_ir.name = "y"} loc("y")) -> (tensor<3x4x5xf32> {onnx_ir.name = "sum"}) {
    %sum = onnx_ir.Add %x, %y : (tensor<3x4x5xf32>, tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("sum"))
    onnx_ir.yield %sum : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @affine_grid_2d(%theta: tensor<2x2x3xf32> {onnx_ir.name = "theta"} loc("theta"), %size: tensor<4xi64> {onnx_ir.name = "size"} loc("size")) -> (tensor<2x?x?x2xf32, #onnx_ir.dims<u0, u1>> {onnx_ir.name = "grid"}) {
    %grid = onnx_ir.AffineGrid %theta size = %size : (tensor<2x2x3xf32>, tensor<4xi64>) -> tensor<2x?x?x2xf32, #onnx_ir.dims<u0, u1>> loc(""("grid"))
    onnx_ir.yield %grid : tensor<2x?x?x2xf32, #onnx_ir.dims<u0, u1>> loc(unknown)
  } loc(unknown)
  func.func @ai_onnx_ml_array_feature_extractor(%x: tensor<3x4xf32> {onnx_ir.name = "x"} loc("x"), %y: tensor<2xi64> {onnx_ir.name = "y"} loc("y")) -> (tensor<3x2xf32> {onnx_ir.name = "z"}) {
    %z = onnx_ir.ArrayFeatureExtractor %x, %y : (tensor<3x4xf32>, tensor<2xi64>) -> tensor<3x2xf32> loc(""("z"))
    onnx_ir.yield %z : tensor<3x2xf32> loc(unknown)
  } loc(unknown)
  func.func @ai_onnx_ml_binarizer(%X: tensor<3x4x5xf32> {onnx_ir.name = "X"} loc("X")) -> (tensor<3x4x5xf32> {onnx_ir.name = "Y"}) {
    %Y = onnx_ir.Binarizer %X threshold = 1.000000e+00 : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("Y"))
    onnx_ir.yield %Y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @ai_onnx_ml_label_encoder_string_int(%X: tensor<5x!onnx_ir.string> {onnx_ir.name = "X"} loc("X")) -> (tensor<5xi64> {onnx_ir.name = "Y"}) {
    %Y = onnx_ir.LabelEncoder %X keys_strings = ["a", "b", "c"] values_int64s = [0, 1, 2] default_int64 = 42 : (tensor<5x!onnx_ir.string>) -> tensor<5xi64> loc(""("Y"))
    onnx_ir.yield %Y : tensor<5xi64> loc(unknown)
  } loc(unknown)
  func.func @ai_onnx_ml_tree_ensemble_set_membership(%X: tensor<6x1xf32> {onnx_ir.name = "X"} loc("X")) -> (tensor<6x4xf32> {onnx_ir.name = "Y"}) {
    %Y = onnx_ir.TreeEnsemble %X n_targets = 4 tree_roots = [0] nodes_featureids = [0, 0, 0] nodes_modes = dense<[0, 6, 6]> : tensor<3xui8> nodes_splits = dense<[1.100000e+01, 2.323440e+05, 0x7FC00000]> : tensor<3xf32> nodes_truenodeids = [1, 0, 1] nodes_trueleafs = [0, 1, 1] nodes_falsenodeids = [2, 2, 3] nodes_falseleafs = [1, 0, 1] membership_values = dense<[1.200000e+00, 3.700000e+00, 8.000000e+00, 9.000000e+00, 0x7FC00000, 1.200000e+01, 7.000000e+00, 0x7FC00000]> : tensor<8xf32> leaf_targetids = [0, 1, 2, 3] leaf_weights = dense<[1.000000e+00, 1.000000e+01, 1.000000e+03, 1.000000e+02]> : tensor<4xf32> : (tensor<6x1xf32>) -> tensor<6x4xf32> loc(""("Y"))
    onnx_ir.yield %Y : tensor<6x4xf32> loc(unknown)
  } loc(unknown)
  func.func @and2d(%x: tensor<3x4xi1> {onnx_ir.name = "x"} loc("x"), %y: tensor<3x4xi1> {onnx_ir.name = "y"} loc("y")) -> (tensor<3x4xi1> {onnx_ir.name = "and"}) {
    %and = onnx_ir.And %x, %y : (tensor<3x4xi1>, tensor<3x4xi1>) -> tensor<3x4xi1> loc(""("and"))
    onnx_ir.yield %and : tensor<3x4xi1> loc(unknown)
  } loc(unknown)
  func.func @argmax_keepdims_example_select_last_index(%data: tensor<2x2xf32> {onnx_ir.name = "data"} loc("data")) -> (tensor<2x1xi64> {onnx_ir.name = "result"}) {
    %result = onnx_ir.ArgMax %data axis = 1 select_last_index = true : (tensor<2x2xf32>) -> tensor<2x1xi64> loc(""("result"))
    onnx_ir.yield %result : tensor<2x1xi64> loc(unknown)
  } loc(unknown)
  func.func @argmin_keepdims_example_select_last_index(%data: tensor<2x2xf32> {onnx_ir.name = "data"} loc("data")) -> (tensor<2x1xi64> {onnx_ir.name = "result"}) {
    %result = onnx_ir.ArgMin %data axis = 1 select_last_index = true : (tensor<2x2xf32>) -> tensor<2x1xi64> loc(""("result"))
    onnx_ir.yield %result : tensor<2x1xi64> loc(unknown)
  } loc(unknown)
  func.func @asin(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Asin %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @asinh(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Asinh %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @atan(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Atan %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @atanh(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Atanh %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @attention_3d_with_past_and_present_qk_matmul_softcap(%Q: tensor<2x4x24xf32> {onnx_ir.name = "Q"} loc("Q"), %K: tensor<2x6x24xf32> {onnx_ir.name = "K"} loc("K"), %V: tensor<2x6x24xf32> {onnx_ir.name = "V"} loc("V"), %attn_mask: tensor<4x18xf32> {onnx_ir.name = "attn_mask"} loc("attn_mask"), %past_key: tensor<2x3x12x8xf32> {onnx_ir.name = "past_key"} loc("past_key"), %past_value: tensor<2x3x12x8xf32> {onnx_ir.name = "past_value"} loc("past_value")) -> (tensor<2x4x24xf32> {onnx_ir.name = "Y"}, tensor<2x3x18x8xf32> {onnx_ir.name = "present_key"}, tensor<2x3x18x8xf32> {onnx_ir.name = "present_value"}, tensor<2x3x4x18xf32> {onnx_ir.name = "qk_matmul_output"}) attributes {onnx_ir.rewritten} {
    %Y, %present_key, %present_value, %qk_matmul_output = onnx_ir.Attention %Q, %K, %V, %attn_mask, %past_key, %past_value q_num_heads = 3 kv_num_heads = 3 scale = 0.353553385 softcap = 2.000000e+00 softmax_precision = f32 qk_matmul_output_mode = softcap : (tensor<2x4x24xf32>, tensor<2x6x24xf32>, tensor<2x6x24xf32>, tensor<4x18xf32>, tensor<2x3x12x8xf32>, tensor<2x3x12x8xf32>) -> (tensor<2x4x24xf32>, tensor<2x3x18x8xf32>, tensor<2x3x18x8xf32>, tensor<2x3x4x18xf32>) loc(fused<["Y", "present_key", "present_value", "qk_matmul_output"]>[""])
    onnx_ir.yield %Y, %present_key, %present_value, %qk_matmul_output : tensor<2x4x24xf32>, tensor<2x3x18x8xf32>, tensor<2x3x18x8xf32>, tensor<2x3x4x18xf32> loc(unknown)
  } loc(unknown)
  func.func @averagepool_2d_ceil_last_window_starts_on_pad(%x: tensor<1x3x2x2xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<1x3x1x1xf32> {onnx_ir.name = "y"}) attributes {onnx_ir.rewritten} {
    %y = onnx_ir.AveragePool %x kernel_shape = [3, 3] strides = [3, 3] pads = [1, 1, 1, 1] dilations = [1, 1] ceil_mode = true count_include_pad = true : (tensor<1x3x2x2xf32>) -> tensor<1x3x1x1xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<1x3x1x1xf32> loc(unknown)
  } loc(unknown)
  func.func @batchnorm_epsilon_training_mode(%x: tensor<2x3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %s: tensor<3xf32> {onnx_ir.name = "s"} loc("s"), %bias: tensor<3xf32> {onnx_ir.name = "bias"} loc("bias"), %mean: tensor<3xf32> {onnx_ir.name = "mean"} loc("mean"), %var: tensor<3xf32> {onnx_ir.name = "var"} loc("var")) -> (tensor<2x3x4x5xf32> {onnx_ir.name = "y"}, tensor<3xf32> {onnx_ir.name = "output_mean"}, tensor<3xf32> {onnx_ir.name = "output_var"}) {
    %y, %output_mean, %output_var = onnx_ir.BatchNormalization %x, %s, %bias, %mean, %var epsilon = 0.00999999977 training_mode = true : (tensor<2x3x4x5xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3x4x5xf32>, tensor<3xf32>, tensor<3xf32>) loc(fused<["y", "output_mean", "output_var"]>[""])
    onnx_ir.yield %y, %output_mean, %output_var : tensor<2x3x4x5xf32>, tensor<3xf32>, tensor<3xf32> loc(unknown)
  } loc(unknown)
  func.func @bernoulli_double(%x: tensor<10xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<10xf64> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Bernoulli %x dtype = f64 : (tensor<10xf32>) -> tensor<10xf64> loc(""("y"))
    onnx_ir.yield %y : tensor<10xf64> loc(unknown)
  } loc(unknown)
  func.func @bitcast_2d_float32_to_int32(%x: tensor<2x3xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<2x3xi32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.BitCast %x to = i32 : (tensor<2x3xf32>) -> tensor<2x3xi32> loc(""("y"))
    onnx_ir.yield %y : tensor<2x3xi32> loc(unknown)
  } loc(unknown)
  func.func @bitshift_left_uint16(%x: tensor<3xui16> {onnx_ir.name = "x"} loc("x"), %y: tensor<3xui16> {onnx_ir.name = "y"} loc("y")) -> (tensor<3xui16> {onnx_ir.name = "z"}) {
    %z = onnx_ir.BitShift %x, %y direction = LEFT : (tensor<3xui16>, tensor<3xui16>) -> tensor<3xui16> loc(""("z"))
    onnx_ir.yield %z : tensor<3xui16> loc(unknown)
  } loc(unknown)
  func.func @bitwise_and_i16_3d(%x: tensor<3x4x5xi16> {onnx_ir.name = "x"} loc("x"), %y: tensor<3x4x5xi16> {onnx_ir.name = "y"} loc("y")) -> (tensor<3x4x5xi16> {onnx_ir.name = "bitwiseand"}) {
    %bitwiseand = onnx_ir.BitwiseAnd %x, %y : (tensor<3x4x5xi16>, tensor<3x4x5xi16>) -> tensor<3x4x5xi16> loc(""("bitwiseand"))
    onnx_ir.yield %bitwiseand : tensor<3x4x5xi16> loc(unknown)
  } loc(unknown)
  func.func @bitwise_not_2d(%x: tensor<3x4xi32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4xi32> {onnx_ir.name = "bitwise_not"}) {
    %bitwise_not = onnx_ir.BitwiseNot %x : (tensor<3x4xi32>) -> tensor<3x4xi32> loc(""("bitwise_not"))
    onnx_ir.yield %bitwise_not : tensor<3x4xi32> loc(unknown)
  } loc(unknown)
  func.func @bitwise_or_i16_4d(%x: tensor<3x4x5x6xi8> {onnx_ir.name = "x"} loc("x"), %y: tensor<3x4x5x6xi8> {onnx_ir.name = "y"} loc("y")) -> (tensor<3x4x5x6xi8> {onnx_ir.name = "bitwiseor"}) {
    %bitwiseor = onnx_ir.BitwiseOr %x, %y : (tensor<3x4x5x6xi8>, tensor<3x4x5x6xi8>) -> tensor<3x4x5x6xi8> loc(""("bitwiseor"))
    onnx_ir.yield %bitwiseor : tensor<3x4x5x6xi8> loc(unknown)
  } loc(unknown)
  func.func @bitwise_xor_i16_3d(%x: tensor<3x4x5xi16> {onnx_ir.name = "x"} loc("x"), %y: tensor<3x4x5xi16> {onnx_ir.name = "y"} loc("y")) -> (tensor<3x4x5xi16> {onnx_ir.name = "bitwisexor"}) {
    %bitwisexor = onnx_ir.BitwiseXor %x, %y : (tensor<3x4x5xi16>, tensor<3x4x5xi16>) -> tensor<3x4x5xi16> loc(""("bitwisexor"))
    onnx_ir.yield %bitwisexor : tensor<3x4x5xi16> loc(unknown)
  } loc(unknown)
  func.func @blackmanwindow_symmetric(%x: tensor<i32> {onnx_ir.name = "x"} loc("x")) -> (tensor<?xf32, #onnx_ir.dims<u0>> {onnx_ir.name = "y"}) {
    %y = onnx_ir.BlackmanWindow size = %x periodic = false : (tensor<i32>) -> tensor<?xf32, #onnx_ir.dims<u0>> loc(""("y"))
    onnx_ir.yield %y : tensor<?xf32, #onnx_ir.dims<u0>> loc(unknown)
  } loc(unknown)
  func.func @cast_e8m0_FLOAT16_to_FLOAT8E8M0(%input: tensor<2x4xf16> {onnx_ir.name = "input"} loc("input")) -> (tensor<2x4xf8E8M0FNU> {onnx_ir.name = "output"}) {
    %output = onnx_ir.Cast %input to = f8E8M0FNU : (tensor<2x4xf16>) -> tensor<2x4xf8E8M0FNU> loc(""("output"))
    onnx_ir.yield %output : tensor<2x4xf8E8M0FNU> loc(unknown)
  } loc(unknown)
  func.func @castlike_no_saturate_FLOAT16_to_FLOAT8E4M3FN(%input: tensor<3x5xf16> {onnx_ir.name = "input"} loc("input"), %like: tensor<0xf8E4M3FN> {onnx_ir.name = "like"} loc("like")) -> (tensor<3x5xf8E4M3FN> {onnx_ir.name = "output"}) {
    %output = onnx_ir.CastLike %input, %like saturate = false : (tensor<3x5xf16>, tensor<0xf8E4M3FN>) -> tensor<3x5xf8E4M3FN> loc(""("output"))
    onnx_ir.yield %output : tensor<3x5xf8E4M3FN> loc(unknown)
  } loc(unknown)
  func.func @causal_conv_with_state_silu_with_past_state(%input: tensor<2x4x8xf32> {onnx_ir.name = "input"} loc("input"), %weight: tensor<4x1x4xf32> {onnx_ir.name = "weight"} loc("weight"), %past_state: tensor<2x4x3xf32> {onnx_ir.name = "past_state"} loc("past_state")) -> (tensor<2x4x8xf32> {onnx_ir.name = "output"}, tensor<2x4x3xf32> {onnx_ir.name = "present_state"}) {
    %output, %present_state = onnx_ir.CausalConvWithState %input, %weight, none, %past_state activation = silu : (tensor<2x4x8xf32>, tensor<4x1x4xf32>, tensor<2x4x3xf32>) -> (tensor<2x4x8xf32>, tensor<2x4x3xf32>) loc(fused<["output", "present_state"]>[""])
    onnx_ir.yield %output, %present_state : tensor<2x4x8xf32>, tensor<2x4x3xf32> loc(unknown)
  } loc(unknown)
  func.func @ceil(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Ceil %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @celu(%X: tensor<3x3x3x1xf32> {onnx_ir.name = "X"} loc("X")) -> (tensor<3x3x3x1xf32> {onnx_ir.name = "Y"}) {
    %Y = onnx_ir.Celu %X alpha = 2.000000e+00 : (tensor<3x3x3x1xf32>) -> tensor<3x3x3x1xf32> loc(""("Y"))
    onnx_ir.yield %Y : tensor<3x3x3x1xf32> loc(unknown)
  } loc(unknown)
  func.func @center_crop_pad_crop_axes_chw(%x: tensor<3x20x8xf32> {onnx_ir.name = "x"} loc("x"), %shape: tensor<2xi64> {onnx_ir.name = "shape"} loc("shape")) -> (tensor<3x?x?xf32, #onnx_ir.dims<u0, u1>> {onnx_ir.name = "y"}) {
    %y = onnx_ir.CenterCropPad %x shape = %shape axes = [1, 2] : (tensor<3x20x8xf32>, tensor<2xi64>) -> tensor<3x?x?xf32, #onnx_ir.dims<u0, u1>> loc(""("y"))
    onnx_ir.yield %y : tensor<3x?x?xf32, #onnx_ir.dims<u0, u1>> loc(unknown)
  } loc(unknown)
  func.func @clip(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %min: tensor<f32> {onnx_ir.name = "min"} loc("min"), %max: tensor<f32> {onnx_ir.name = "max"} loc("max")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Clip %x min = %min max = %max : (tensor<3x4x5xf32>, tensor<f32>, tensor<f32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @col2im_dilations(%input: tensor<1x4x5xf32> {onnx_ir.name = "input"} loc("input"), %image_shape: tensor<2xi64> {onnx_ir.name = "image_shape"} loc("image_shape"), %block_shape: tensor<2xi64> {onnx_ir.name = "block_shape"} loc("block_shape")) -> (tensor<1x?x?x?xf32, #onnx_ir.dims<u0, u1, u2>> {onnx_ir.name = "output"}) attributes {onnx_ir.rewritten} {
    %output = onnx_ir.Col2Im %input image_shape = %image_shape block_shape = %block_shape strides = [1, 1] pads = [0, 0, 0, 0] dilations = [1, 5] : (tensor<1x4x5xf32>, tensor<2xi64>, tensor<2xi64>) -> tensor<1x?x?x?xf32, #onnx_ir.dims<u0, u1, u2>> loc(""("output"))
    onnx_ir.yield %output : tensor<1x?x?x?xf32, #onnx_ir.dims<u0, u1, u2>> loc(unknown)
  } loc(unknown)
  func.func @compress_0(%input: tensor<3x2xf32> {onnx_ir.name = "input"} loc("input"), %condition: tensor<3xi1> {onnx_ir.name = "condition"} loc("condition")) -> (tensor<?x2xf32, #onnx_ir.dims<u0>> {onnx_ir.name = "output"}) {
    %output = onnx_ir.Compress %input, %condition axis = 0 : (tensor<3x2xf32>, tensor<3xi1>) -> tensor<?x2xf32, #onnx_ir.dims<u0>> loc(""("output"))
    onnx_ir.yield %output : tensor<?x2xf32, #onnx_ir.dims<u0>> loc(unknown)
  } loc(unknown)
  func.func @concat_1d_axis_0(%value0: tensor<2xf32> {onnx_ir.name = "value0"} loc("value0"), %value1: tensor<2xf32> {onnx_ir.name = "value1"} loc("value1")) -> (tensor<4xf32> {onnx_ir.name = "output"}) {
    %output = onnx_ir.Concat %value0, %value1 axis = 0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32> loc(""("output"))
    onnx_ir.yield %output : tensor<4xf32> loc(unknown)
  } loc(unknown)
  func.func @constant() -> (tensor<5x5xf32> {onnx_ir.name = "values"}) {
    %values = onnx_ir.Constant dense<[[1.76405239, 0.400157213, 9.787380e-01, 2.24089313, 1.867558], [-0.977277874, 0.950088441, -0.151357204, -0.103218853, 0.410598516], [0.144043565, 1.45427346, 0.761037707, 0.121675014, 0.443863243], [0.333674341, 1.49407911, -0.205158263, 0.313067704, -0.854095757], [-2.55298972, 0.653618574, 0.864436209, -7.421650e-01, 2.26975465]]> : tensor<5x5xf32> loc(""("values"))
    onnx_ir.yield %values : tensor<5x5xf32> loc(unknown)
  } loc(unknown)
  func.func @constant_pad_axes(%x: tensor<1x3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %pads: tensor<4xi64> {onnx_ir.name = "pads"} loc("pads"), %value: tensor<f32> {onnx_ir.name = "value"} loc("value"), %axes: tensor<2xi64> {onnx_ir.name = "axes"} loc("axes")) -> (tensor<?x?x?x?xf32, #onnx_ir.dims<u0, u1, u2, u3>> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Pad %x pads = %pads constant_value = %value axes = %axes : (tensor<1x3x4x5xf32>, tensor<4xi64>, tensor<f32>, tensor<2xi64>) -> tensor<?x?x?x?xf32, #onnx_ir.dims<u0, u1, u2, u3>> loc(""("y"))
    onnx_ir.yield %y : tensor<?x?x?x?xf32, #onnx_ir.dims<u0, u1, u2, u3>> loc(unknown)
  } loc(unknown)
  func.func @constantofshape_float_ones(%x: tensor<3xi64> {onnx_ir.name = "x"} loc("x")) -> (tensor<?x?x?xf32, #onnx_ir.dims<u0, u1, u2>> {onnx_ir.name = "y"}) {
    %y = onnx_ir.ConstantOfShape input = %x value = dense<1.000000e+00> : tensor<1xf32> : (tensor<3xi64>) -> tensor<?x?x?xf32, #onnx_ir.dims<u0, u1, u2>> loc(""("y"))
    onnx_ir.yield %y : tensor<?x?x?xf32, #onnx_ir.dims<u0, u1, u2>> loc(unknown)
  } loc(unknown)
  func.func @conv_with_autopad_same(%x: tensor<1x1x5x5xf32> {onnx_ir.name = "x"} loc("x"), %W: tensor<1x1x3x3xf32> {onnx_ir.name = "W"} loc("W")) -> (tensor<1x1x3x3xf32> {onnx_ir.name = "y"}) attributes {onnx_ir.rewritten} {
    %y = onnx_ir.Conv %x, %W kernel_shape = [3, 3] strides = [2, 2] pads = [1, 1, 1, 1] dilations = [1, 1] : (tensor<1x1x5x5xf32>, tensor<1x1x3x3xf32>) -> tensor<1x1x3x3xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<1x1x3x3xf32> loc(unknown)
  } loc(unknown)
  func.func @convinteger_with_padding(%x: tensor<1x1x3x3xui8> {onnx_ir.name = "x"} loc("x"), %w: tensor<2x1x2x2xui8> {onnx_ir.name = "w"} loc("w"), %x_zero_point: tensor<ui8> {onnx_ir.name = "x_zero_point"} loc("x_zero_point"), %w_zero_points: tensor<2xui8> {onnx_ir.name = "w_zero_points"} loc("w_zero_points")) -> (tensor<1x2x4x4xi32> {onnx_ir.name = "y"}) attributes {onnx_ir.rewritten} {
    %y = onnx_ir.ConvInteger %x, %w, %x_zero_point, %w_zero_points kernel_shape = [2, 2] strides = [1, 1] pads = [1, 1, 1, 1] dilations = [1, 1] : (tensor<1x1x3x3xui8>, tensor<2x1x2x2xui8>, tensor<ui8>, tensor<2xui8>) -> tensor<1x2x4x4xi32> loc(""("y"))
    onnx_ir.yield %y : tensor<1x2x4x4xi32> loc(unknown)
  } loc(unknown)
  func.func @convtranspose_kernel_shape(%X: tensor<1x1x3x3xf32> {onnx_ir.name = "X"} loc("X"), %W: tensor<1x2x3x3xf32> {onnx_ir.name = "W"} loc("W")) -> (tensor<1x2x10x8xf32> {onnx_ir.name = "Y"}) attributes {onnx_ir.rewritten} {
    %Y = onnx_ir.ConvTranspose %X, %W kernel_shape = [3, 3] strides = [3, 2] pads = [0, 0, 0, 0] dilations = [1, 1] output_padding = [1, 1] : (tensor<1x1x3x3xf32>, tensor<1x2x3x3xf32>) -> tensor<1x2x10x8xf32> loc("test"("Y"))
    onnx_ir.yield %Y : tensor<1x2x10x8xf32> loc(unknown)
  } loc(unknown)
  func.func @cos(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Cos %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @cosh(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Cosh %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @cumprod_1d_reverse_exclusive(%x: tensor<5xf64> {onnx_ir.name = "x"} loc("x"), %axis: tensor<i32> {onnx_ir.name = "axis"} loc("axis")) -> (tensor<5xf64> {onnx_ir.name = "y"}) {
    %y = onnx_ir.CumProd %x axis = %axis exclusive = true reverse = true : (tensor<5xf64>, tensor<i32>) -> tensor<5xf64> loc(""("y"))
    onnx_ir.yield %y : tensor<5xf64> loc(unknown)
  } loc(unknown)
  func.func @cumsum_1d_reverse_exclusive(%x: tensor<5xf64> {onnx_ir.name = "x"} loc("x"), %axis: tensor<i32> {onnx_ir.name = "axis"} loc("axis")) -> (tensor<5xf64> {onnx_ir.name = "y"}) {
    %y = onnx_ir.CumSum %x axis = %axis exclusive = true reverse = true : (tensor<5xf64>, tensor<i32>) -> tensor<5xf64> loc(""("y"))
    onnx_ir.yield %y : tensor<5xf64> loc(unknown)
  } loc(unknown)
  func.func @deform_conv_with_mask_bias(%X: tensor<1x1x3x3xf32> {onnx_ir.name = "X"} loc("X"), %W: tensor<1x1x2x2xf32> {onnx_ir.name = "W"} loc("W"), %offset: tensor<1x8x2x2xf32> {onnx_ir.name = "offset"} loc("offset"), %B: tensor<1xf32> {onnx_ir.name = "B"} loc("B"), %mask: tensor<1x4x2x2xf32> {onnx_ir.name = "mask"} loc("mask")) -> (tensor<1x1x2x2xf32> {onnx_ir.name = "Y"}) attributes {onnx_ir.rewritten} {
    %Y = onnx_ir.DeformConv %X, %W, %offset, %B, %mask kernel_shape = [2, 2] strides = [1, 1] pads = [0, 0, 0, 0] dilations = [1, 1] : (tensor<1x1x3x3xf32>, tensor<1x1x2x2xf32>, tensor<1x8x2x2xf32>, tensor<1xf32>, tensor<1x4x2x2xf32>) -> tensor<1x1x2x2xf32> loc(""("Y"))
    onnx_ir.yield %Y : tensor<1x1x2x2xf32> loc(unknown)
  } loc(unknown)
  func.func @depthtospace_crd_mode_example(%x: tensor<1x8x2x3xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<1x2x4x6xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.DepthToSpace %x blocksize = 2 mode = CRD : (tensor<1x8x2x3xf32>) -> tensor<1x2x4x6xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<1x2x4x6xf32> loc(unknown)
  } loc(unknown)
  func.func @dequantizelinear_blocked(%x: tensor<1x4x3x2xui8> {onnx_ir.name = "x"} loc("x"), %x_scale: tensor<1x2x3x2xf32> {onnx_ir.name = "x_scale"} loc("x_scale"), %x_zero_point: tensor<1x2x3x2xui8> {onnx_ir.name = "x_zero_point"} loc("x_zero_point")) -> (tensor<1x4x3x2xf32> {onnx_ir.name = "y"}) attributes {onnx_ir.rewritten} {
    %y = onnx_ir.DequantizeLinear %x, %x_scale, %x_zero_point block_size = 2 output_dtype = f32 : (tensor<1x4x3x2xui8>, tensor<1x2x3x2xf32>, tensor<1x2x3x2xui8>) -> tensor<1x4x3x2xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<1x4x3x2xf32> loc(unknown)
  } loc(unknown)
  func.func @det_2d(%x: tensor<2x2xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<f32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Det %x : (tensor<2x2xf32>) -> tensor<f32> loc(""("y"))
    onnx_ir.yield %y : tensor<f32> loc(unknown)
  } loc(unknown)
  func.func @dft_irfft(%x: tensor<1x6x10x2xf32> {onnx_ir.name = "x"} loc("x"), %axis: tensor<i64> {onnx_ir.name = "axis"} loc("axis")) -> (tensor<?x?x?x1xf32, #onnx_ir.dims<u0, u1, u2>> {onnx_ir.name = "y"}) {
    %y = onnx_ir.DFT %x axis = %axis inverse = true onesided = true : (tensor<1x6x10x2xf32>, tensor<i64>) -> tensor<?x?x?x1xf32, #onnx_ir.dims<u0, u1, u2>> loc(""("y"))
    onnx_ir.yield %y : tensor<?x?x?x1xf32, #onnx_ir.dims<u0, u1, u2>> loc(unknown)
  } loc(unknown)
  func.func @div(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %y: tensor<3x4x5xf32> {onnx_ir.name = "y"} loc("y")) -> (tensor<3x4x5xf32> {onnx_ir.name = "z"}) {
    %z = onnx_ir.Div %x, %y : (tensor<3x4x5xf32>, tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("z"))
    onnx_ir.yield %z : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @dynamicquantizelinear(%x: tensor<6xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<6xui8> {onnx_ir.name = "y"}, tensor<f32> {onnx_ir.name = "y_scale"}, tensor<ui8> {onnx_ir.name = "y_zero_point"}) {
    %y, %y_scale, %y_zero_point = onnx_ir.DynamicQuantizeLinear %x : (tensor<6xf32>) -> (tensor<6xui8>, tensor<f32>, tensor<ui8>) loc(fused<["y", "y_scale", "y_zero_point"]>[""])
    onnx_ir.yield %y, %y_scale, %y_zero_point : tensor<6xui8>, tensor<f32>, tensor<ui8> loc(unknown)
  } loc(unknown)
  func.func @einsum_batch_matmul(%x: tensor<5x2x3xf64> {onnx_ir.name = "x"} loc("x"), %y: tensor<5x3x4xf64> {onnx_ir.name = "y"} loc("y")) -> (tensor<5x2x4xf64> {onnx_ir.name = "z"}) attributes {onnx_ir.rewritten} {
    %z = onnx_ir.Einsum %x, %y equation = "bij,bjk->bik" : (tensor<5x2x3xf64>, tensor<5x3x4xf64>) -> tensor<5x2x4xf64> loc(""("z"))
    onnx_ir.yield %z : tensor<5x2x4xf64> loc(unknown)
  } loc(unknown)
  func.func @elu(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Elu %x alpha = 2.000000e+00 : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @equal(%x: tensor<3x4x5xi32> {onnx_ir.name = "x"} loc("x"), %y: tensor<3x4x5xi32> {onnx_ir.name = "y"} loc("y")) -> (tensor<3x4x5xi1> {onnx_ir.name = "z"}) {
    %z = onnx_ir.Equal %x, %y : (tensor<3x4x5xi32>, tensor<3x4x5xi32>) -> tensor<3x4x5xi1> loc(""("z"))
    onnx_ir.yield %z : tensor<3x4x5xi1> loc(unknown)
  } loc(unknown)
  func.func @erf(%x: tensor<1x3x32x32xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<1x3x32x32xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Erf %x : (tensor<1x3x32x32xf32>) -> tensor<1x3x32x32xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<1x3x32x32xf32> loc(unknown)
  } loc(unknown)
  func.func @exp(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Exp %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @expand_dim_changed(%data: tensor<3x1xf32> {onnx_ir.name = "data"} loc("data"), %new_shape: tensor<3xi64> {onnx_ir.name = "new_shape"} loc("new_shape")) -> (tensor<?x3x?xf32, #onnx_ir.dims<u0, u1>> {onnx_ir.name = "expanded"}) {
    %expanded = onnx_ir.Expand %data shape = %new_shape : (tensor<3x1xf32>, tensor<3xi64>) -> tensor<?x3x?xf32, #onnx_ir.dims<u0, u1>> loc(""("expanded"))
    onnx_ir.yield %expanded : tensor<?x3x?xf32, #onnx_ir.dims<u0, u1>> loc(unknown)
  } loc(unknown)
  func.func @eyelike_populate_off_main_diagonal(%x: tensor<4x5xi32> {onnx_ir.name = "x"} loc("x")) -> (tensor<4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.EyeLike %x k = 1 dtype = f32 : (tensor<4x5xi32>) -> tensor<4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @flatten_axis0(%a: tensor<2x3x4x5xf32> {onnx_ir.name = "a"} loc("a")) -> (tensor<1x120xf32> {onnx_ir.name = "b"}) {
    %b = onnx_ir.Flatten %a axis = 0 : (tensor<2x3x4x5xf32>) -> tensor<1x120xf32> loc(""("b"))
    onnx_ir.yield %b : tensor<1x120xf32> loc(unknown)
  } loc(unknown)
  func.func @flexattention_causal_mask(%Q: tensor<1x2x4x8xf32> {onnx_ir.name = "Q"} loc("Q"), %K: tensor<1x2x4x8xf32> {onnx_ir.name = "K"} loc("K"), %V: tensor<1x2x4x8xf32> {onnx_ir.name = "V"} loc("V")) -> (tensor<1x2x4x8xf32> {onnx_ir.name = "Y"}) attributes {onnx_ir.rewritten} {
    %Y = onnx_ir.FlexAttention %Q, %K, %V scale = 0.353553385 softmax_precision = f32 : (tensor<1x2x4x8xf32>, tensor<1x2x4x8xf32>, tensor<1x2x4x8xf32>) -> tensor<1x2x4x8xf32> score_mod(%arg0: tensor<1x2x4x4xf32> loc("scores")) {
      %neg_inf = onnx_ir.Constant dense<0xFF800000> : tensor<f32> loc(""("neg_inf"))
      %q_range = onnx_ir.Range start = 0 : i64 limit = 4 : i64 delta = 1 : i64 : () -> tensor<4xi64> loc(""("q_range"))
      %q_idx = onnx_ir.Reshape %q_range shape = [1, 1, -1, 1] : (tensor<4xi64>) -> tensor<1x1x4x1xi64> loc(""("q_idx"))
      %k_range = onnx_ir.Range start = 0 : i64 limit = 4 : i64 delta = 1 : i64 : () -> tensor<4xi64> loc(""("k_range"))
      %k_idx = onnx_ir.Reshape %k_range shape = [1, 1, 1, -1] : (tensor<4xi64>) -> tensor<1x1x1x4xi64> loc(""("k_idx"))
      %mask = onnx_ir.GreaterOrEqual %q_idx, %k_idx : (tensor<1x1x4x1xi64>, tensor<1x1x1x4xi64>) -> tensor<1x1x4x4xi1> loc(""("mask"))
      %scores_out = onnx_ir.Where %mask, %arg0, %neg_inf : (tensor<1x1x4x4xi1>, tensor<1x2x4x4xf32>, tensor<f32>) -> tensor<1x2x4x4xf32> loc(""("scores_out"))
      onnx_ir.yield %scores_out : tensor<1x2x4x4xf32> loc(unknown)
    } loc(""("Y"))
    onnx_ir.yield %Y : tensor<1x2x4x8xf32> loc(unknown)
  } loc(unknown)
  func.func @floor(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Floor %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @gather_0(%data: tensor<5x4x3x2xf32> {onnx_ir.name = "data"} loc("data"), %indices: tensor<3xi64> {onnx_ir.name = "indices"} loc("indices")) -> (tensor<3x4x3x2xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Gather %data, %indices : (tensor<5x4x3x2xf32>, tensor<3xi64>) -> tensor<3x4x3x2xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x3x2xf32> loc(unknown)
  } loc(unknown)
  func.func @gather_elements_0(%data: tensor<2x2xf32> {onnx_ir.name = "data"} loc("data"), %indices: tensor<2x2xi64> {onnx_ir.name = "indices"} loc("indices")) -> (tensor<2x2xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.GatherElements %data, %indices axis = 1 : (tensor<2x2xf32>, tensor<2x2xi64>) -> tensor<2x2xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<2x2xf32> loc(unknown)
  } loc(unknown)
  func.func @gathernd_example_int32_batch_dim1(%data: tensor<2x2x2xi32> {onnx_ir.name = "data"} loc("data"), %indices: tensor<2x1xi64> {onnx_ir.name = "indices"} loc("indices")) -> (tensor<2x2xi32> {onnx_ir.name = "output"}) {
    %output = onnx_ir.GatherND %data, %indices batch_dims = 1 : (tensor<2x2x2xi32>, tensor<2x1xi64>) -> tensor<2x2xi32> loc(""("output"))
    onnx_ir.yield %output : tensor<2x2xi32> loc(unknown)
  } loc(unknown)
  func.func @gelu_tanh_1(%x: tensor<3xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Gelu %x approximate = tanh : (tensor<3xf32>) -> tensor<3xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3xf32> loc(unknown)
  } loc(unknown)
  func.func @gemm_all_attributes(%a: tensor<4x3xf32> {onnx_ir.name = "a"} loc("a"), %b: tensor<5x4xf32> {onnx_ir.name = "b"} loc("b"), %c: tensor<1x5xf32> {onnx_ir.name = "c"} loc("c")) -> (tensor<3x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Gemm %a, %b, %c alpha = 2.500000e-01 beta = 3.500000e-01 transA = true transB = true : (tensor<4x3xf32>, tensor<5x4xf32>, tensor<1x5xf32>) -> tensor<3x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x5xf32> loc(unknown)
  } loc(unknown)
  func.func @globalaveragepool(%x: tensor<1x3x5x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<1x3x1x1xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.GlobalAveragePool %x : (tensor<1x3x5x5xf32>) -> tensor<1x3x1x1xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<1x3x1x1xf32> loc(unknown)
  } loc(unknown)
  func.func @globalmaxpool(%x: tensor<1x3x5x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<1x3x1x1xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.GlobalMaxPool %x : (tensor<1x3x5x5xf32>) -> tensor<1x3x1x1xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<1x3x1x1xf32> loc(unknown)
  } loc(unknown)
  func.func @greater(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %y: tensor<3x4x5xf32> {onnx_ir.name = "y"} loc("y")) -> (tensor<3x4x5xi1> {onnx_ir.name = "greater"}) {
    %greater = onnx_ir.Greater %x, %y : (tensor<3x4x5xf32>, tensor<3x4x5xf32>) -> tensor<3x4x5xi1> loc(""("greater"))
    onnx_ir.yield %greater : tensor<3x4x5xi1> loc(unknown)
  } loc(unknown)
  func.func @greater_equal(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %y: tensor<3x4x5xf32> {onnx_ir.name = "y"} loc("y")) -> (tensor<3x4x5xi1> {onnx_ir.name = "greater_equal"}) {
    %greater_equal = onnx_ir.GreaterOrEqual %x, %y : (tensor<3x4x5xf32>, tensor<3x4x5xf32>) -> tensor<3x4x5xi1> loc(""("greater_equal"))
    onnx_ir.yield %greater_equal : tensor<3x4x5xi1> loc(unknown)
  } loc(unknown)
  func.func @gridsample(%X: tensor<1x1x4x4xf32> {onnx_ir.name = "X"} loc("X"), %Grid: tensor<1x6x6x2xf32> {onnx_ir.name = "Grid"} loc("Grid")) -> (tensor<1x1x6x6xf32> {onnx_ir.name = "Y"}) {
    %Y = onnx_ir.GridSample %X, %Grid : (tensor<1x1x4x4xf32>, tensor<1x6x6x2xf32>) -> tensor<1x1x6x6xf32> loc(""("Y"))
    onnx_ir.yield %Y : tensor<1x1x6x6xf32> loc(unknown)
  } loc(unknown)
  func.func @group_normalization_epsilon(%x: tensor<3x4x2x2xf32> {onnx_ir.name = "x"} loc("x"), %scale: tensor<4xf32> {onnx_ir.name = "scale"} loc("scale"), %bias: tensor<4xf32> {onnx_ir.name = "bias"} loc("bias")) -> (tensor<3x4x2x2xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.GroupNormalization %x, %scale, %bias num_groups = 2 epsilon = 0.00999999977 : (tensor<3x4x2x2xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<3x4x2x2xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x2x2xf32> loc(unknown)
  } loc(unknown)
  func.func @gru_batchwise(%X: tensor<3x1x2xf32> {onnx_ir.name = "X"} loc("X"), %W: tensor<1x18x2xf32> {onnx_ir.name = "W"} loc("W"), %R: tensor<1x18x6xf32> {onnx_ir.name = "R"} loc("R")) -> (tensor<3x1x1x6xf32> {onnx_ir.name = "Y"}, tensor<3x1x6xf32> {onnx_ir.name = "Y_h"}) attributes {onnx_ir.rewritten} {
    %Y, %Y_h = onnx_ir.GRU %X, %W, %R hidden_size = 6 activations = [Sigmoid, Tanh] layout = true : (tensor<3x1x2xf32>, tensor<1x18x2xf32>, tensor<1x18x6xf32>) -> (tensor<3x1x1x6xf32>, tensor<3x1x6xf32>) loc(fused<["Y", "Y_h"]>[""])
    onnx_ir.yield %Y, %Y_h : tensor<3x1x1x6xf32>, tensor<3x1x6xf32> loc(unknown)
  } loc(unknown)
  func.func @hammingwindow_symmetric(%x: tensor<i32> {onnx_ir.name = "x"} loc("x")) -> (tensor<?xf32, #onnx_ir.dims<u0>> {onnx_ir.name = "y"}) {
    %y = onnx_ir.HammingWindow size = %x periodic = false alpha = 0.543478251 beta = 0.456521749 : (tensor<i32>) -> tensor<?xf32, #onnx_ir.dims<u0>> loc(""("y"))
    onnx_ir.yield %y : tensor<?xf32, #onnx_ir.dims<u0>> loc(unknown)
  } loc(unknown)
  func.func @hannwindow_symmetric(%x: tensor<i32> {onnx_ir.name = "x"} loc("x")) -> (tensor<?xf32, #onnx_ir.dims<u0>> {onnx_ir.name = "y"}) {
    %y = onnx_ir.HannWindow size = %x periodic = false : (tensor<i32>) -> tensor<?xf32, #onnx_ir.dims<u0>> loc(""("y"))
    onnx_ir.yield %y : tensor<?xf32, #onnx_ir.dims<u0>> loc(unknown)
  } loc(unknown)
  func.func @hardmax_axis_0(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Hardmax %x axis = 0 : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @hardsigmoid(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.HardSigmoid %x alpha = 5.000000e-01 beta = 6.000000e-01 : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @hardswish(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.HardSwish %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @identity(%x: tensor<1x1x2x2xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<1x1x2x2xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Identity %x : (tensor<1x1x2x2xf32>) -> tensor<1x1x2x2xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<1x1x2x2xf32> loc(unknown)
  } loc(unknown)
  func.func @if(%cond: tensor<i1> {onnx_ir.name = "cond"} loc("cond")) -> (tensor<5xf32> {onnx_ir.name = "res"}) {
    %res = onnx_ir.If %cond : (tensor<i1>) -> tensor<5xf32> then_branch {
      %then_out = onnx_ir.Constant dense<[1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00, 5.000000e+00]> : tensor<5xf32> loc(""("then_out"))
      onnx_ir.yield %then_out : tensor<5xf32> loc(unknown)
    } else_branch {
      %else_out = onnx_ir.Constant dense<[5.000000e+00, 4.000000e+00, 3.000000e+00, 2.000000e+00, 1.000000e+00]> : tensor<5xf32> loc(""("else_out"))
      onnx_ir.yield %else_out : tensor<5xf32> loc(unknown)
    } loc(""("res"))
    onnx_ir.yield %res : tensor<5xf32> loc(unknown)
  } loc(unknown)
  func.func @image_decoder_decode_bmp_rgb(%data: tensor<3126xui8> {onnx_ir.name = "data"} loc("data")) -> (tensor<?x?x3xui8, #onnx_ir.dims<u0, u1>> {onnx_ir.name = "output"}) {
    %output = onnx_ir.ImageDecoder %data : (tensor<3126xui8>) -> tensor<?x?x3xui8, #onnx_ir.dims<u0, u1>> loc(""("output"))
    onnx_ir.yield %output : tensor<?x?x3xui8, #onnx_ir.dims<u0, u1>> loc(unknown)
  } loc(unknown)
  func.func @instancenorm_epsilon(%x: tensor<2x3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %s: tensor<3xf32> {onnx_ir.name = "s"} loc("s"), %bias: tensor<3xf32> {onnx_ir.name = "bias"} loc("bias")) -> (tensor<2x3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.InstanceNormalization %x, %s, %bias epsilon = 0.00999999977 : (tensor<2x3x4x5xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<2x3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<2x3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @isinf_negative(%x: tensor<6xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<6xi1> {onnx_ir.name = "y"}) {
    %y = onnx_ir.IsInf %x detect_positive = false : (tensor<6xf32>) -> tensor<6xi1> loc(""("y"))
    onnx_ir.yield %y : tensor<6xi1> loc(unknown)
  } loc(unknown)
  func.func @isnan(%x: tensor<6xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<6xi1> {onnx_ir.name = "y"}) {
    %y = onnx_ir.IsNaN %x : (tensor<6xf32>) -> tensor<6xi1> loc(""("y"))
    onnx_ir.yield %y : tensor<6xi1> loc(unknown)
  } loc(unknown)
  func.func @l1normalization_axis_0(%x: tensor<2xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<2xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.LpNormalization %x axis = 0 p = 1 : (tensor<2xf32>) -> tensor<2xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<2xf32> loc(unknown)
  } loc(unknown)
  func.func @layer_normalization_3d_axis0_epsilon(%X: tensor<2x3x5xf32> {onnx_ir.name = "X"} loc("X"), %W: tensor<2x3x5xf32> {onnx_ir.name = "W"} loc("W"), %B: tensor<2x3x5xf32> {onnx_ir.name = "B"} loc("B")) -> (tensor<2x3x5xf32> {onnx_ir.name = "Y"}, tensor<1x1x1xf32> {onnx_ir.name = "Mean"}, tensor<1x1x1xf32> {onnx_ir.name = "InvStdDev"}) {
    %Y, %Mean, %InvStdDev = onnx_ir.LayerNormalization %X, %W, %B axis = 0 epsilon = 1.000000e-01 : (tensor<2x3x5xf32>, tensor<2x3x5xf32>, tensor<2x3x5xf32>) -> (tensor<2x3x5xf32>, tensor<1x1x1xf32>, tensor<1x1x1xf32>) loc(fused<["Y", "Mean", "InvStdDev"]>[""])
    onnx_ir.yield %Y, %Mean, %InvStdDev : tensor<2x3x5xf32>, tensor<1x1x1xf32>, tensor<1x1x1xf32> loc(unknown)
  } loc(unknown)
  func.func @leakyrelu(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.LeakyRelu %x alpha = 1.000000e-01 : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @less(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %y: tensor<3x4x5xf32> {onnx_ir.name = "y"} loc("y")) -> (tensor<3x4x5xi1> {onnx_ir.name = "less"}) {
    %less = onnx_ir.Less %x, %y : (tensor<3x4x5xf32>, tensor<3x4x5xf32>) -> tensor<3x4x5xi1> loc(""("less"))
    onnx_ir.yield %less : tensor<3x4x5xi1> loc(unknown)
  } loc(unknown)
  func.func @less_equal(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %y: tensor<3x4x5xf32> {onnx_ir.name = "y"} loc("y")) -> (tensor<3x4x5xi1> {onnx_ir.name = "less_equal"}) {
    %less_equal = onnx_ir.LessOrEqual %x, %y : (tensor<3x4x5xf32>, tensor<3x4x5xf32>) -> tensor<3x4x5xi1> loc(""("less_equal"))
    onnx_ir.yield %less_equal : tensor<3x4x5xi1> loc(unknown)
  } loc(unknown)
  func.func @linear_attention_delta(%query: tensor<2x4x32xf32> {onnx_ir.name = "query"} loc("query"), %key: tensor<2x4x32xf32> {onnx_ir.name = "key"} loc("key"), %value: tensor<2x4x32xf32> {onnx_ir.name = "value"} loc("value"), %beta: tensor<2x4x4xf32> {onnx_ir.name = "beta"} loc("beta")) -> (tensor<2x4x32xf32> {onnx_ir.name = "output"}, tensor<2x4x8x8xf32> {onnx_ir.name = "present_state"}) attributes {onnx_ir.rewritten} {
    %output, %present_state = onnx_ir.LinearAttention %query, %key, %value, none, none, %beta q_num_heads = 4 kv_num_heads = 4 update_rule = delta scale = 0.353553385 : (tensor<2x4x32xf32>, tensor<2x4x32xf32>, tensor<2x4x32xf32>, tensor<2x4x4xf32>) -> (tensor<2x4x32xf32>, tensor<2x4x8x8xf32>) loc(fused<["output", "present_state"]>[""])
    onnx_ir.yield %output, %present_state : tensor<2x4x32xf32>, tensor<2x4x8x8xf32> loc(unknown)
  } loc(unknown)
  func.func @log(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Log %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @logsoftmax_axis_0(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.LogSoftmax %x axis = 0 : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @loop11(%trip_count: tensor<i64> {onnx_ir.name = "trip_count"} loc("trip_count"), %cond: tensor<i1> {onnx_ir.name = "cond"} loc("cond"), %y: tensor<1xf32> {onnx_ir.name = "y"} loc("y")) -> (tensor<?xf32, #onnx_ir.dims<u3>> {onnx_ir.name = "res_y"}, tensor<?x?xf32, #onnx_ir.dims<u2, u4>> {onnx_ir.name = "res_scan"}) attributes {onnx_ir.rewritten} {
    %res_y, %res_scan = onnx_ir.Loop %trip_count, %cond, %y : (tensor<i64>, tensor<i1>, tensor<1xf32>) -> (tensor<?xf32, #onnx_ir.dims<u3>>, tensor<?x?xf32, #onnx_ir.dims<u2, u4>>) body(%iter_count: tensor<i64> loc("iter_count"), %cond_in: tensor<i1> loc("cond_in"), %y_in: tensor<?xf32, #onnx_ir.dims<u1>> loc("y_in")) {
      %cond_out = onnx_ir.Identity %cond_in : (tensor<i1>) -> tensor<i1> loc(""("cond_out"))
      %x = onnx_ir.Constant dense<[1.000000e+00, 2.000000e+00, 3.000000e+00, 4.000000e+00, 5.000000e+00]> : tensor<5xf32> loc(""("x"))
      %one = onnx_ir.Constant dense<1> : tensor<i64> loc(""("one"))
      %end = onnx_ir.Add %iter_count, %one : (tensor<i64>, tensor<i64>) -> tensor<i64> loc(""("end"))
      %slice_start = onnx_ir.Unsqueeze %iter_count axes = [0] : (tensor<i64>) -> tensor<1xi64> loc(""("slice_start"))
      %slice_end = onnx_ir.Unsqueeze %end axes = [0] : (tensor<i64>) -> tensor<1xi64> loc(""("slice_end"))
      %slice_out = onnx_ir.Slice %x starts = %slice_start ends = %slice_end axes = [0] steps = [1] : (tensor<5xf32>, tensor<1xi64>, tensor<1xi64>) -> tensor<?xf32, #onnx_ir.dims<u0>> loc(""("slice_out"))
      %y_out = onnx_ir.Add %y_in, %slice_out : (tensor<?xf32, #onnx_ir.dims<u1>>, tensor<?xf32, #onnx_ir.dims<u0>>) -> tensor<?xf32, #onnx_ir.dims<broadcast(u0, u1)>> loc(""("y_out"))
      %scan_out = onnx_ir.Identity %y_out : (tensor<?xf32, #onnx_ir.dims<broadcast(u0, u1)>>) -> tensor<?xf32, #onnx_ir.dims<broadcast(u0, u1)>> loc(""("scan_out"))
      onnx_ir.yield %cond_out, %y_out, %scan_out : tensor<i1>, tensor<?xf32, #onnx_ir.dims<broadcast(u0, u1)>>, tensor<?xf32, #onnx_ir.dims<broadcast(u0, u1)>> loc(unknown)
    } loc(fused<["res_y", "res_scan"]>[""])
    onnx_ir.yield %res_y, %res_scan : tensor<?xf32, #onnx_ir.dims<u3>>, tensor<?x?xf32, #onnx_ir.dims<u2, u4>> loc(unknown)
  } loc(unknown)
  func.func @lppool_2d_dilations(%x: tensor<1x1x4x4xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<1x1x2x2xf32> {onnx_ir.name = "y"}) attributes {onnx_ir.rewritten} {
    %y = onnx_ir.LpPool %x kernel_shape = [2, 2] strides = [1, 1] pads = [0, 0, 0, 0] dilations = [2, 2] : (tensor<1x1x4x4xf32>) -> tensor<1x1x2x2xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<1x1x2x2xf32> loc(unknown)
  } loc(unknown)
  func.func @lrn(%x: tensor<5x5x5x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<5x5x5x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.LRN %x size = 3 alpha = 2.000000e-04 beta = 5.000000e-01 bias = 2.000000e+00 : (tensor<5x5x5x5xf32>) -> tensor<5x5x5x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<5x5x5x5xf32> loc(unknown)
  } loc(unknown)
  func.func @lstm_with_peepholes(%X: tensor<1x2x4xf32> {onnx_ir.name = "X"} loc("X"), %W: tensor<1x12x4xf32> {onnx_ir.name = "W"} loc("W"), %R: tensor<1x12x3xf32> {onnx_ir.name = "R"} loc("R"), %B: tensor<1x24xf32> {onnx_ir.name = "B"} loc("B"), %sequence_lens: tensor<2xi32> {onnx_ir.name = "sequence_lens"} loc("sequence_lens"), %initial_h: tensor<1x2x3xf32> {onnx_ir.name = "initial_h"} loc("initial_h"), %initial_c: tensor<1x2x3xf32> {onnx_ir.name = "initial_c"} loc("initial_c"), %P: tensor<1x9xf32> {onnx_ir.name = "P"} loc("P")) -> (tensor<1x2x3xf32> {onnx_ir.name = "Y_h"}) attributes {onnx_ir.rewritten} {
    %Y_h = onnx_ir.LSTM %X, %W, %R, %B, %sequence_lens, %initial_h, %initial_c, %P hidden_size = 3 activations = [Sigmoid, Tanh, Tanh] : (tensor<1x2x4xf32>, tensor<1x12x4xf32>, tensor<1x12x3xf32>, tensor<1x24xf32>, tensor<2xi32>, tensor<1x2x3xf32>, tensor<1x2x3xf32>, tensor<1x9xf32>) -> (none, tensor<1x2x3xf32>) loc(""("Y_h"))
    onnx_ir.yield %Y_h : tensor<1x2x3xf32> loc(unknown)
  } loc(unknown)
  func.func @matmul_1d_1d(%a: tensor<3xf32> {onnx_ir.name = "a"} loc("a"), %b: tensor<3xf32> {onnx_ir.name = "b"} loc("b")) -> (tensor<f32> {onnx_ir.name = "c"}) {
    %c = onnx_ir.MatMul %a, %b : (tensor<3xf32>, tensor<3xf32>) -> tensor<f32> loc(""("c"))
    onnx_ir.yield %c : tensor<f32> loc(unknown)
  } loc(unknown)
  func.func @matmulinteger(%A: tensor<4x3xui8> {onnx_ir.name = "A"} loc("A"), %B: tensor<3x2xui8> {onnx_ir.name = "B"} loc("B"), %a_zero_point: tensor<1xui8> {onnx_ir.name = "a_zero_point"} loc("a_zero_point"), %b_zero_point: tensor<1xui8> {onnx_ir.name = "b_zero_point"} loc("b_zero_point")) -> (tensor<4x2xi32> {onnx_ir.name = "Y"}) {
    %Y = onnx_ir.MatMulInteger %A, %B, %a_zero_point, %b_zero_point : (tensor<4x3xui8>, tensor<3x2xui8>, tensor<1xui8>, tensor<1xui8>) -> tensor<4x2xi32> loc(""("Y"))
    onnx_ir.yield %Y : tensor<4x2xi32> loc(unknown)
  } loc(unknown)
  func.func @max_example(%data_0: tensor<3xf32> {onnx_ir.name = "data_0"} loc("data_0"), %data_1: tensor<3xf32> {onnx_ir.name = "data_1"} loc("data_1"), %data_2: tensor<3xf32> {onnx_ir.name = "data_2"} loc("data_2")) -> (tensor<3xf32> {onnx_ir.name = "result"}) {
    %result = onnx_ir.Max %data_0, %data_1, %data_2 : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32> loc(""("result"))
    onnx_ir.yield %result : tensor<3xf32> loc(unknown)
  } loc(unknown)
  func.func @maxpool_3d_dilations_use_ref_impl_large(%x: tensor<1x1x32x32x32xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<1x1x9x9x9xf32> {onnx_ir.name = "y"}) attributes {onnx_ir.rewritten} {
    %y = onnx_ir.MaxPool %x kernel_shape = [5, 5, 5] strides = [3, 3, 3] pads = [0, 0, 0, 0, 0, 0] dilations = [2, 2, 2] ceil_mode = true : (tensor<1x1x32x32x32xf32>) -> tensor<1x1x9x9x9xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<1x1x9x9x9xf32> loc(unknown)
  } loc(unknown)
  func.func @maxunpool_export_with_output_shape(%xT: tensor<1x1x2x2xf32> {onnx_ir.name = "xT"} loc("xT"), %xI: tensor<1x1x2x2xi64> {onnx_ir.name = "xI"} loc("xI"), %output_shape: tensor<4xi64> {onnx_ir.name = "output_shape"} loc("output_shape")) -> (tensor<?x?x?x?xf32, #onnx_ir.dims<u0, u1, u2, u3>> {onnx_ir.name = "y"}) attributes {onnx_ir.rewritten} {
    %y = onnx_ir.MaxUnpool %xT, %xI output_shape = %output_shape kernel_shape = [2, 2] strides = [2, 2] pads = [0, 0, 0, 0] : (tensor<1x1x2x2xf32>, tensor<1x1x2x2xi64>, tensor<4xi64>) -> tensor<?x?x?x?xf32, #onnx_ir.dims<u0, u1, u2, u3>> loc(""("y"))
    onnx_ir.yield %y : tensor<?x?x?x?xf32, #onnx_ir.dims<u0, u1, u2, u3>> loc(unknown)
  } loc(unknown)
  func.func @mean_example(%data_0: tensor<3xf32> {onnx_ir.name = "data_0"} loc("data_0"), %data_1: tensor<3xf32> {onnx_ir.name = "data_1"} loc("data_1"), %data_2: tensor<3xf32> {onnx_ir.name = "data_2"} loc("data_2")) -> (tensor<3xf32> {onnx_ir.name = "result"}) {
    %result = onnx_ir.Mean %data_0, %data_1, %data_2 : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32> loc(""("result"))
    onnx_ir.yield %result : tensor<3xf32> loc(unknown)
  } loc(unknown)
  func.func @melweightmatrix(%num_mel_bins: tensor<i32> {onnx_ir.name = "num_mel_bins"} loc("num_mel_bins"), %dft_length: tensor<i32> {onnx_ir.name = "dft_length"} loc("dft_length"), %sample_rate: tensor<i32> {onnx_ir.name = "sample_rate"} loc("sample_rate"), %lower_edge_hertz: tensor<f32> {onnx_ir.name = "lower_edge_hertz"} loc("lower_edge_hertz"), %upper_edge_hertz: tensor<f32> {onnx_ir.name = "upper_edge_hertz"} loc("upper_edge_hertz")) -> (tensor<?x?xf32, #onnx_ir.dims<u0, u1>> {onnx_ir.name = "output"}) {
    %output = onnx_ir.MelWeightMatrix num_mel_bins = %num_mel_bins dft_length = %dft_length sample_rate = %sample_rate lower_edge_hertz = %lower_edge_hertz upper_edge_hertz = %upper_edge_hertz : (tensor<i32>, tensor<i32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<?x?xf32, #onnx_ir.dims<u0, u1>> loc(""("output"))
    onnx_ir.yield %output : tensor<?x?xf32, #onnx_ir.dims<u0, u1>> loc(unknown)
  } loc(unknown)
  func.func @min_example(%data_0: tensor<3xf32> {onnx_ir.name = "data_0"} loc("data_0"), %data_1: tensor<3xf32> {onnx_ir.name = "data_1"} loc("data_1"), %data_2: tensor<3xf32> {onnx_ir.name = "data_2"} loc("data_2")) -> (tensor<3xf32> {onnx_ir.name = "result"}) {
    %result = onnx_ir.Min %data_0, %data_1, %data_2 : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32> loc(""("result"))
    onnx_ir.yield %result : tensor<3xf32> loc(unknown)
  } loc(unknown)
  func.func @mish(%X: tensor<10000xf32> {onnx_ir.name = "X"} loc("X")) -> (tensor<10000xf32> {onnx_ir.name = "Y"}) {
    %Y = onnx_ir.Mish %X : (tensor<10000xf32>) -> tensor<10000xf32> loc(""("Y"))
    onnx_ir.yield %Y : tensor<10000xf32> loc(unknown)
  } loc(unknown)
  func.func @mod_int64_fmod(%x: tensor<6xi64> {onnx_ir.name = "x"} loc("x"), %y: tensor<6xi64> {onnx_ir.name = "y"} loc("y")) -> (tensor<6xi64> {onnx_ir.name = "z"}) {
    %z = onnx_ir.Mod %x, %y fmod = true : (tensor<6xi64>, tensor<6xi64>) -> tensor<6xi64> loc(""("z"))
    onnx_ir.yield %z : tensor<6xi64> loc(unknown)
  } loc(unknown)
  func.func @momentum_multiple(%R: tensor<f32> {onnx_ir.name = "R"} loc("R"), %T: tensor<i64> {onnx_ir.name = "T"} loc("T"), %X1: tensor<1xf32> {onnx_ir.name = "X1"} loc("X1"), %X2: tensor<2xf32> {onnx_ir.name = "X2"} loc("X2"), %G1: tensor<1xf32> {onnx_ir.name = "G1"} loc("G1"), %G2: tensor<2xf32> {onnx_ir.name = "G2"} loc("G2"), %H1: tensor<1xf32> {onnx_ir.name = "H1"} loc("H1"), %H2: tensor<2xf32> {onnx_ir.name = "H2"} loc("H2")) -> (tensor<1xf32> {onnx_ir.name = "X1_new"}, tensor<2xf32> {onnx_ir.name = "X2_new"}, tensor<1xf32> {onnx_ir.name = "V1_new"}, tensor<2xf32> {onnx_ir.name = "V2_new"}) {
    %X1_new, %X2_new, %V1_new, %V2_new = onnx_ir.Momentum %R, %T, %X1, %X2, %G1, %G2, %H1, %H2 alpha = 0.949999988 beta = 8.500000e-01 mode = standard norm_coefficient = 1.000000e-03 : (tensor<f32>, tensor<i64>, tensor<1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<2xf32>) -> (tensor<1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<2xf32>) loc(fused<["X1_new", "X2_new", "V1_new", "V2_new"]>[""])
    onnx_ir.yield %X1_new, %X2_new, %V1_new, %V2_new : tensor<1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<2xf32> loc(unknown)
  } loc(unknown)
  func.func @mul(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %y: tensor<3x4x5xf32> {onnx_ir.name = "y"} loc("y")) -> (tensor<3x4x5xf32> {onnx_ir.name = "z"}) {
    %z = onnx_ir.Mul %x, %y : (tensor<3x4x5xf32>, tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("z"))
    onnx_ir.yield %z : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @mvn(%X: tensor<3x3x3x1xf32> {onnx_ir.name = "X"} loc("X")) -> (tensor<3x3x3x1xf32> {onnx_ir.name = "Y"}) {
    %Y = onnx_ir.MeanVarianceNormalization %X : (tensor<3x3x3x1xf32>) -> tensor<3x3x3x1xf32> loc(""("Y"))
    onnx_ir.yield %Y : tensor<3x3x3x1xf32> loc(unknown)
  } loc(unknown)
  func.func @neg(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Neg %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @nllloss_NCd1_mean_weight_negative_ii(%input: tensor<3x5x6xf32> {onnx_ir.name = "input"} loc("input"), %target: tensor<3x6xi64> {onnx_ir.name = "target"} loc("target"), %weight: tensor<5xf32> {onnx_ir.name = "weight"} loc("weight")) -> (tensor<f32> {onnx_ir.name = "loss"}) {
    %loss = onnx_ir.NegativeLogLikelihoodLoss %input, %target, %weight ignore_index = -1 : (tensor<3x5x6xf32>, tensor<3x6xi64>, tensor<5xf32>) -> tensor<f32> loc(""("loss"))
    onnx_ir.yield %loss : tensor<f32> loc(unknown)
  } loc(unknown)
  func.func @nonmaxsuppression_center_point_box_format(%boxes: tensor<1x6x4xf32> {onnx_ir.name = "boxes"} loc("boxes"), %scores: tensor<1x1x6xf32> {onnx_ir.name = "scores"} loc("scores"), %max_output_boxes_per_class: tensor<1xi64> {onnx_ir.name = "max_output_boxes_per_class"} loc("max_output_boxes_per_class"), %iou_threshold: tensor<1xf32> {onnx_ir.name = "iou_threshold"} loc("iou_threshold"), %score_threshold: tensor<1xf32> {onnx_ir.name = "score_threshold"} loc("score_threshold")) -> (tensor<?x3xi64, #onnx_ir.dims<u0>> {onnx_ir.name = "selected_indices"}) {
    %selected_indices = onnx_ir.NonMaxSuppression %boxes, %scores max_output_boxes_per_class = %max_output_boxes_per_class iou_threshold = %iou_threshold score_threshold = %score_threshold center_point_box = true : (tensor<1x6x4xf32>, tensor<1x1x6xf32>, tensor<1xi64>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x3xi64, #onnx_ir.dims<u0>> loc(""("selected_indices"))
    onnx_ir.yield %selected_indices : tensor<?x3xi64, #onnx_ir.dims<u0>> loc(unknown)
  } loc(unknown)
  func.func @nonzero_example(%condition: tensor<2x2xi1> {onnx_ir.name = "condition"} loc("condition")) -> (tensor<2x?xi64, #onnx_ir.dims<u0>> {onnx_ir.name = "result"}) {
    %result = onnx_ir.NonZero %condition : (tensor<2x2xi1>) -> tensor<2x?xi64, #onnx_ir.dims<u0>> loc(""("result"))
    onnx_ir.yield %result : tensor<2x?xi64, #onnx_ir.dims<u0>> loc(unknown)
  } loc(unknown)
  func.func @not_2d(%x: tensor<3x4xi1> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4xi1> {onnx_ir.name = "not"}) {
    %not = onnx_ir.Not %x : (tensor<3x4xi1>) -> tensor<3x4xi1> loc(""("not"))
    onnx_ir.yield %not : tensor<3x4xi1> loc(unknown)
  } loc(unknown)
  func.func @onehot_negative_indices(%indices: tensor<3xi64> {onnx_ir.name = "indices"} loc("indices"), %depth: tensor<f32> {onnx_ir.name = "depth"} loc("depth"), %values: tensor<2xf32> {onnx_ir.name = "values"} loc("values")) -> (tensor<3x?xf32, #onnx_ir.dims<u0>> {onnx_ir.name = "y"}) {
    %y = onnx_ir.OneHot %indices, %values depth = %depth axis = 1 : (tensor<3xi64>, tensor<f32>, tensor<2xf32>) -> tensor<3x?xf32, #onnx_ir.dims<u0>> loc(""("y"))
    onnx_ir.yield %y : tensor<3x?xf32, #onnx_ir.dims<u0>> loc(unknown)
  } loc(unknown)
  func.func @optional_get_element_optional_sequence(%optional_input: !onnx_ir.optional<!onnx_ir.sequence<tensor<4xi32>>> {onnx_ir.name = "optional_input"} loc("optional_input")) -> (!onnx_ir.sequence<tensor<4xi32>> {onnx_ir.name = "output"}) {
    %output = onnx_ir.OptionalGetElement %optional_input : (!onnx_ir.optional<!onnx_ir.sequence<tensor<4xi32>>>) -> !onnx_ir.sequence<tensor<4xi32>> loc(""("output"))
    onnx_ir.yield %output : !onnx_ir.sequence<tensor<4xi32>> loc(unknown)
  } loc(unknown)
  func.func @optional_has_element_empty_no_input_name_optional_input() -> (tensor<i1> {onnx_ir.name = "output"}) {
    %output = onnx_ir.OptionalHasElement : () -> tensor<i1> loc(""("output"))
    onnx_ir.yield %output : tensor<i1> loc(unknown)
  } loc(unknown)
  func.func @or2d(%x: tensor<3x4xi1> {onnx_ir.name = "x"} loc("x"), %y: tensor<3x4xi1> {onnx_ir.name = "y"} loc("y")) -> (tensor<3x4xi1> {onnx_ir.name = "or"}) {
    %or = onnx_ir.Or %x, %y : (tensor<3x4xi1>, tensor<3x4xi1>) -> tensor<3x4xi1> loc(""("or"))
    onnx_ir.yield %or : tensor<3x4xi1> loc(unknown)
  } loc(unknown)
  func.func @pow(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %y: tensor<3x4x5xf32> {onnx_ir.name = "y"} loc("y")) -> (tensor<3x4x5xf32> {onnx_ir.name = "z"}) {
    %z = onnx_ir.Pow %x, %y : (tensor<3x4x5xf32>, tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("z"))
    onnx_ir.yield %z : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @prelu_broadcast(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %slope: tensor<5xf32> {onnx_ir.name = "slope"} loc("slope")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.PRelu %x, %slope : (tensor<3x4x5xf32>, tensor<5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @qlinearconv(%x: tensor<1x1x7x7xui8> {onnx_ir.name = "x"} loc("x"), %x_scale: tensor<f32> {onnx_ir.name = "x_scale"} loc("x_scale"), %x_zero_point: tensor<ui8> {onnx_ir.name = "x_zero_point"} loc("x_zero_point"), %w: tensor<1x1x1x1xui8> {onnx_ir.name = "w"} loc("w"), %w_scale: tensor<1xf32> {onnx_ir.name = "w_scale"} loc("w_scale"), %w_zero_point: tensor<1xui8> {onnx_ir.name = "w_zero_point"} loc("w_zero_point"), %y_scale: tensor<f32> {onnx_ir.name = "y_scale"} loc("y_scale"), %y_zero_point: tensor<ui8> {onnx_ir.name = "y_zero_point"} loc("y_zero_point")) -> (tensor<1x1x7x7xui8> {onnx_ir.name = "y"}) attributes {onnx_ir.rewritten} {
    %y = onnx_ir.QLinearConv %x, %x_scale, %x_zero_point, %w, %w_scale, %w_zero_point, %y_scale, %y_zero_point kernel_shape = [1, 1] strides = [1, 1] pads = [0, 0, 0, 0] dilations = [1, 1] : (tensor<1x1x7x7xui8>, tensor<f32>, tensor<ui8>, tensor<1x1x1x1xui8>, tensor<1xf32>, tensor<1xui8>, tensor<f32>, tensor<ui8>) -> tensor<1x1x7x7xui8> loc(""("y"))
    onnx_ir.yield %y : tensor<1x1x7x7xui8> loc(unknown)
  } loc(unknown)
  func.func @qlinearmatmul_2D_int8_float16(%a: tensor<2x4xi8> {onnx_ir.name = "a"} loc("a"), %a_scale: tensor<1xf16> {onnx_ir.name = "a_scale"} loc("a_scale"), %a_zero_point: tensor<1xi8> {onnx_ir.name = "a_zero_point"} loc("a_zero_point"), %b: tensor<4x3xi8> {onnx_ir.name = "b"} loc("b"), %b_scale: tensor<1xf16> {onnx_ir.name = "b_scale"} loc("b_scale"), %b_zero_point: tensor<1xi8> {onnx_ir.name = "b_zero_point"} loc("b_zero_point"), %y_scale: tensor<1xf16> {onnx_ir.name = "y_scale"} loc("y_scale"), %y_zero_point: tensor<1xi8> {onnx_ir.name = "y_zero_point"} loc("y_zero_point")) -> (tensor<2x3xi8> {onnx_ir.name = "y"}) {
    %y = onnx_ir.QLinearMatMul %a, %a_scale, %a_zero_point, %b, %b_scale, %b_zero_point, %y_scale, %y_zero_point : (tensor<2x4xi8>, tensor<1xf16>, tensor<1xi8>, tensor<4x3xi8>, tensor<1xf16>, tensor<1xi8>, tensor<1xf16>, tensor<1xi8>) -> tensor<2x3xi8> loc(""("y"))
    onnx_ir.yield %y : tensor<2x3xi8> loc(unknown)
  } loc(unknown)
  func.func @quantizelinear_blocked_asymmetric(%x: tensor<3x4xf32> {onnx_ir.name = "x"} loc("x"), %y_scale: tensor<3x2xf32> {onnx_ir.name = "y_scale"} loc("y_scale"), %y_zero_point: tensor<3x2xui8> {onnx_ir.name = "y_zero_point"} loc("y_zero_point")) -> (tensor<3x4xui8> {onnx_ir.name = "y"}) attributes {onnx_ir.rewritten} {
    %y = onnx_ir.QuantizeLinear %x, %y_scale, %y_zero_point block_size = 2 output_dtype = ui8 precision = f32 : (tensor<3x4xf32>, tensor<3x2xf32>, tensor<3x2xui8>) -> tensor<3x4xui8> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4xui8> loc(unknown)
  } loc(unknown)
  func.func @range_bfloat16_type_positive_delta(%start: tensor<bf16> {onnx_ir.name = "start"} loc("start"), %limit: tensor<bf16> {onnx_ir.name = "limit"} loc("limit"), %delta: tensor<bf16> {onnx_ir.name = "delta"} loc("delta")) -> (tensor<?xbf16, #onnx_ir.dims<u0>> {onnx_ir.name = "output"}) {
    %output = onnx_ir.Range start = %start limit = %limit delta = %delta : (tensor<bf16>, tensor<bf16>, tensor<bf16>) -> tensor<?xbf16, #onnx_ir.dims<u0>> loc(""("output"))
    onnx_ir.yield %output : tensor<?xbf16, #onnx_ir.dims<u0>> loc(unknown)
  } loc(unknown)
  func.func @reciprocal(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Reciprocal %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @reduce_l1_default_axes_keepdims_example(%data: tensor<3x2x2xf32> {onnx_ir.name = "data"} loc("data"), %axes: tensor<0xi64> {onnx_ir.name = "axes"} loc("axes")) -> (tensor<1x1x1xf32> {onnx_ir.name = "reduced"}) {
    %reduced = onnx_ir.ReduceL1 %data axes = %axes : (tensor<3x2x2xf32>, tensor<0xi64>) -> tensor<1x1x1xf32> loc(""("reduced"))
    onnx_ir.yield %reduced : tensor<1x1x1xf32> loc(unknown)
  } loc(unknown)
  func.func @reduce_l2_default_axes_keepdims_example(%data: tensor<3x2x2xf32> {onnx_ir.name = "data"} loc("data"), %axes: tensor<0xi64> {onnx_ir.name = "axes"} loc("axes")) -> (tensor<1x1x1xf32> {onnx_ir.name = "reduced"}) {
    %reduced = onnx_ir.ReduceL2 %data axes = %axes : (tensor<3x2x2xf32>, tensor<0xi64>) -> tensor<1x1x1xf32> loc(""("reduced"))
    onnx_ir.yield %reduced : tensor<1x1x1xf32> loc(unknown)
  } loc(unknown)
  func.func @reduce_log_sum_asc_axes(%data: tensor<3x4x5xf32> {onnx_ir.name = "data"} loc("data"), %axes: tensor<2xi64> {onnx_ir.name = "axes"} loc("axes")) -> (tensor<?xf32, #onnx_ir.dims<u0>> {onnx_ir.name = "reduced"}) {
    %reduced = onnx_ir.ReduceLogSum %data axes = %axes keepdims = false : (tensor<3x4x5xf32>, tensor<2xi64>) -> tensor<?xf32, #onnx_ir.dims<u0>> loc(""("reduced"))
    onnx_ir.yield %reduced : tensor<?xf32, #onnx_ir.dims<u0>> loc(unknown)
  } loc(unknown)
  func.func @reduce_log_sum_exp_default_axes_keepdims_example(%data: tensor<3x2x2xf64> {onnx_ir.name = "data"} loc("data"), %axes: tensor<0xi64> {onnx_ir.name = "axes"} loc("axes")) -> (tensor<1x1x1xf64> {onnx_ir.name = "reduced"}) {
    %reduced = onnx_ir.ReduceLogSumExp %data axes = %axes : (tensor<3x2x2xf64>, tensor<0xi64>) -> tensor<1x1x1xf64> loc(""("reduced"))
    onnx_ir.yield %reduced : tensor<1x1x1xf64> loc(unknown)
  } loc(unknown)
  func.func @reduce_max_bool_inputs(%data: tensor<4x2xi1> {onnx_ir.name = "data"} loc("data"), %axes: tensor<1xi64> {onnx_ir.name = "axes"} loc("axes")) -> (tensor<?x?xi1, #onnx_ir.dims<u0, u1>> {onnx_ir.name = "reduced"}) {
    %reduced = onnx_ir.ReduceMax %data axes = %axes : (tensor<4x2xi1>, tensor<1xi64>) -> tensor<?x?xi1, #onnx_ir.dims<u0, u1>> loc(""("reduced"))
    onnx_ir.yield %reduced : tensor<?x?xi1, #onnx_ir.dims<u0, u1>> loc(unknown)
  } loc(unknown)
  func.func @reduce_mean_default_axes_keepdims_example(%data: tensor<3x2x2xf32> {onnx_ir.name = "data"} loc("data"), %axes: tensor<0xi64> {onnx_ir.name = "axes"} loc("axes")) -> (tensor<1x1x1xf32> {onnx_ir.name = "reduced"}) {
    %reduced = onnx_ir.ReduceMean %data axes = %axes : (tensor<3x2x2xf32>, tensor<0xi64>) -> tensor<1x1x1xf32> loc(""("reduced"))
    onnx_ir.yield %reduced : tensor<1x1x1xf32> loc(unknown)
  } loc(unknown)
  func.func @reduce_min_bool_inputs(%data: tensor<4x2xi1> {onnx_ir.name = "data"} loc("data"), %axes: tensor<1xi64> {onnx_ir.name = "axes"} loc("axes")) -> (tensor<?x?xi1, #onnx_ir.dims<u0, u1>> {onnx_ir.name = "reduced"}) {
    %reduced = onnx_ir.ReduceMin %data axes = %axes : (tensor<4x2xi1>, tensor<1xi64>) -> tensor<?x?xi1, #onnx_ir.dims<u0, u1>> loc(""("reduced"))
    onnx_ir.yield %reduced : tensor<?x?xi1, #onnx_ir.dims<u0, u1>> loc(unknown)
  } loc(unknown)
  func.func @reduce_prod_do_not_keepdims_example(%data: tensor<3x2x2xf32> {onnx_ir.name = "data"} loc("data"), %axes: tensor<1xi64> {onnx_ir.name = "axes"} loc("axes")) -> (tensor<?x?xf32, #onnx_ir.dims<u0, u1>> {onnx_ir.name = "reduced"}) {
    %reduced = onnx_ir.ReduceProd %data axes = %axes keepdims = false : (tensor<3x2x2xf32>, tensor<1xi64>) -> tensor<?x?xf32, #onnx_ir.dims<u0, u1>> loc(""("reduced"))
    onnx_ir.yield %reduced : tensor<?x?xf32, #onnx_ir.dims<u0, u1>> loc(unknown)
  } loc(unknown)
  func.func @reduce_sum_empty_axes_input_noop(%data: tensor<3x2x2xf32> {onnx_ir.name = "data"} loc("data"), %axes: tensor<0xi64> {onnx_ir.name = "axes"} loc("axes")) -> (tensor<3x2x2xf32> {onnx_ir.name = "reduced"}) {
    %reduced = onnx_ir.ReduceSum %data axes = %axes noop_with_empty_axes = true : (tensor<3x2x2xf32>, tensor<0xi64>) -> tensor<3x2x2xf32> loc(""("reduced"))
    onnx_ir.yield %reduced : tensor<3x2x2xf32> loc(unknown)
  } loc(unknown)
  func.func @reduce_sum_square_default_axes_keepdims_example(%data: tensor<3x2x2xf32> {onnx_ir.name = "data"} loc("data"), %axes: tensor<0xi64> {onnx_ir.name = "axes"} loc("axes")) -> (tensor<1x1x1xf32> {onnx_ir.name = "reduced"}) {
    %reduced = onnx_ir.ReduceSumSquare %data axes = %axes : (tensor<3x2x2xf32>, tensor<0xi64>) -> tensor<1x1x1xf32> loc(""("reduced"))
    onnx_ir.yield %reduced : tensor<1x1x1xf32> loc(unknown)
  } loc(unknown)
  func.func @regex_full_match_basic(%X: tensor<3x!onnx_ir.string> {onnx_ir.name = "X"} loc("X")) -> (tensor<3xi1> {onnx_ir.name = "Y"}) {
    %Y = onnx_ir.RegexFullMatch %X pattern = "www\\.[\\w.-]+\\.\\bcom\\b" : (tensor<3x!onnx_ir.string>) -> tensor<3xi1> loc(""("Y"))
    onnx_ir.yield %Y : tensor<3xi1> loc(unknown)
  } loc(unknown)
  func.func @relu(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Relu %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @reshape_allowzero_reordered(%data: tensor<0x3x4xf32> {onnx_ir.name = "data"} loc("data"), %shape: tensor<3xi64> {onnx_ir.name = "shape"} loc("shape")) -> (tensor<?x?x?xf32, #onnx_ir.dims<u0, u1, u2>> {onnx_ir.name = "reshaped"}) {
    %reshaped = onnx_ir.Reshape %data shape = %shape allowzero = true : (tensor<0x3x4xf32>, tensor<3xi64>) -> tensor<?x?x?xf32, #onnx_ir.dims<u0, u1, u2>> loc(""("reshaped"))
    onnx_ir.yield %reshaped : tensor<?x?x?xf32, #onnx_ir.dims<u0, u1, u2>> loc(unknown)
  } loc(unknown)
  func.func @resize_downsample_sizes_nearest_not_larger(%X: tensor<1x1x2x4xf32> {onnx_ir.name = "X"} loc("X"), %sizes: tensor<2xi64> {onnx_ir.name = "sizes"} loc("sizes")) -> (tensor<1x1x?x?xf32, #onnx_ir.dims<u0, u1>> {onnx_ir.name = "Y"}) {
    %Y = onnx_ir.Resize %X sizes = %sizes axes = [2, 3] keep_aspect_ratio_policy = not_larger : (tensor<1x1x2x4xf32>, tensor<2xi64>) -> tensor<1x1x?x?xf32, #onnx_ir.dims<u0, u1>> loc(""("Y"))
    onnx_ir.yield %Y : tensor<1x1x?x?xf32, #onnx_ir.dims<u0, u1>> loc(unknown)
  } loc(unknown)
  func.func @reversesequence_batch(%x: tensor<4x4xf32> {onnx_ir.name = "x"} loc("x"), %sequence_lens: tensor<4xi64> {onnx_ir.name = "sequence_lens"} loc("sequence_lens")) -> (tensor<4x4xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.ReverseSequence %x, %sequence_lens batch_axis = 0 time_axis = 1 : (tensor<4x4xf32>, tensor<4xi64>) -> tensor<4x4xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<4x4xf32> loc(unknown)
  } loc(unknown)
  func.func @rms_normalization_3d_axis0_epsilon(%X: tensor<2x3x5xf32> {onnx_ir.name = "X"} loc("X"), %W: tensor<2x3x5xf32> {onnx_ir.name = "W"} loc("W")) -> (tensor<2x3x5xf32> {onnx_ir.name = "Y"}) {
    %Y = onnx_ir.RMSNormalization %X, %W axis = 0 epsilon = 1.000000e-01 : (tensor<2x3x5xf32>, tensor<2x3x5xf32>) -> tensor<2x3x5xf32> loc(""("Y"))
    onnx_ir.yield %Y : tensor<2x3x5xf32> loc(unknown)
  } loc(unknown)
  func.func @rnn_seq_length(%X: tensor<2x3x3xf32> {onnx_ir.name = "X"} loc("X"), %W: tensor<1x5x3xf32> {onnx_ir.name = "W"} loc("W"), %R: tensor<1x5x5xf32> {onnx_ir.name = "R"} loc("R"), %B: tensor<1x10xf32> {onnx_ir.name = "B"} loc("B")) -> (tensor<1x3x5xf32> {onnx_ir.name = "Y_h"}) attributes {onnx_ir.rewritten} {
    %Y_h = onnx_ir.RNN %X, %W, %R, %B hidden_size = 5 activations = [Tanh] : (tensor<2x3x3xf32>, tensor<1x5x3xf32>, tensor<1x5x5xf32>, tensor<1x10xf32>) -> (none, tensor<1x3x5xf32>) loc(""("Y_h"))
    onnx_ir.yield %Y_h : tensor<1x3x5xf32> loc(unknown)
  } loc(unknown)
  func.func @roialign_mode_max(%X: tensor<1x1x10x10xf32> {onnx_ir.name = "X"} loc("X"), %rois: tensor<3x4xf32> {onnx_ir.name = "rois"} loc("rois"), %batch_indices: tensor<3xi64> {onnx_ir.name = "batch_indices"} loc("batch_indices")) -> (tensor<3x1x5x5xf32> {onnx_ir.name = "Y"}) {
    %Y = onnx_ir.RoiAlign %X, %rois, %batch_indices output_height = 5 output_width = 5 sampling_ratio = 2 mode = max coordinate_transformation_mode = output_half_pixel : (tensor<1x1x10x10xf32>, tensor<3x4xf32>, tensor<3xi64>) -> tensor<3x1x5x5xf32> loc(""("Y"))
    onnx_ir.yield %Y : tensor<3x1x5x5xf32> loc(unknown)
  } loc(unknown)
  func.func @rotary_embedding_with_interleaved_rotary_dim(%input: tensor<2x4x3x8xf32> {onnx_ir.name = "input"} loc("input"), %cos_cache: tensor<50x2xf32> {onnx_ir.name = "cos_cache"} loc("cos_cache"), %sin_cache: tensor<50x2xf32> {onnx_ir.name = "sin_cache"} loc("sin_cache"), %position_ids: tensor<2x3xi64> {onnx_ir.name = "position_ids"} loc("position_ids")) -> (tensor<2x4x3x8xf32> {onnx_ir.name = "output"}) attributes {onnx_ir.rewritten} {
    %output = onnx_ir.RotaryEmbedding %input, %cos_cache, %sin_cache, %position_ids num_heads = 4 rotary_embedding_dim = 4 interleaved = true : (tensor<2x4x3x8xf32>, tensor<50x2xf32>, tensor<50x2xf32>, tensor<2x3xi64>) -> tensor<2x4x3x8xf32> loc(""("output"))
    onnx_ir.yield %output : tensor<2x4x3x8xf32> loc(unknown)
  } loc(unknown)
  func.func @round(%x: tensor<15xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<15xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Round %x : (tensor<15xf32>) -> tensor<15xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<15xf32> loc(unknown)
  } loc(unknown)
  func.func @scan9_multi_state(%initial_sum: tensor<2xf32> {onnx_ir.name = "initial_sum"} loc("initial_sum"), %initial_prod: tensor<2xf32> {onnx_ir.name = "initial_prod"} loc("initial_prod"), %x: tensor<3x2xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<2xf32> {onnx_ir.name = "y_sum"}, tensor<2xf32> {onnx_ir.name = "y_prod"}, tensor<3x2xf32> {onnx_ir.name = "z"}) attributes {onnx_ir.rewritten} {
    %y_sum, %y_prod, %z = onnx_ir.Scan %initial_sum, %initial_prod, %x num_scan_inputs = 1 scan_input_axes = [0] scan_input_directions = [0] scan_output_axes = [0] scan_output_directions = [0] : (tensor<2xf32>, tensor<2xf32>, tensor<3x2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<3x2xf32>) body(%sum_in: tensor<2xf32> loc("sum_in"), %prod_in: tensor<2xf32> loc("prod_in"), %next: tensor<2xf32> loc("next")) {
      %sum_out = onnx_ir.Add %sum_in, %next : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32> loc(""("sum_out"))
      %prod_out = onnx_ir.Mul %prod_in, %next : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32> loc(""("prod_out"))
      %scan_out = onnx_ir.Identity %sum_out : (tensor<2xf32>) -> tensor<2xf32> loc(""("scan_out"))
      onnx_ir.yield %sum_out, %prod_out, %scan_out : tensor<2xf32>, tensor<2xf32>, tensor<2xf32> loc(unknown)
    } loc(fused<["y_sum", "y_prod", "z"]>[""])
    onnx_ir.yield %y_sum, %y_prod, %z : tensor<2xf32>, tensor<2xf32>, tensor<3x2xf32> loc(unknown)
  } loc(unknown)
  func.func @scatter_elements_with_duplicate_indices(%data: tensor<1x5xf32> {onnx_ir.name = "data"} loc("data"), %indices: tensor<1x2xi64> {onnx_ir.name = "indices"} loc("indices"), %updates: tensor<1x2xf32> {onnx_ir.name = "updates"} loc("updates")) -> (tensor<1x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.ScatterElements %data, %indices, %updates axis = 1 reduction = add : (tensor<1x5xf32>, tensor<1x2xi64>, tensor<1x2xf32>) -> tensor<1x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<1x5xf32> loc(unknown)
  } loc(unknown)
  func.func @scatter_with_axis(%data: tensor<1x5xf32> {onnx_ir.name = "data"} loc("data"), %indices: tensor<1x2xi64> {onnx_ir.name = "indices"} loc("indices"), %updates: tensor<1x2xf32> {onnx_ir.name = "updates"} loc("updates")) -> (tensor<1x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.ScatterElements %data, %indices, %updates axis = 1 : (tensor<1x5xf32>, tensor<1x2xi64>, tensor<1x2xf32>) -> tensor<1x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<1x5xf32> loc(unknown)
  } loc(unknown)
  func.func @scatternd_add(%data: tensor<4x4x4xf32> {onnx_ir.name = "data"} loc("data"), %indices: tensor<2x1xi64> {onnx_ir.name = "indices"} loc("indices"), %updates: tensor<2x4x4xf32> {onnx_ir.name = "updates"} loc("updates")) -> (tensor<4x4x4xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.ScatterND %data, %indices, %updates reduction = add : (tensor<4x4x4xf32>, tensor<2x1xi64>, tensor<2x4x4xf32>) -> tensor<4x4x4xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<4x4x4xf32> loc(unknown)
  } loc(unknown)
  func.func @sce_NCd1_mean_weight_negative_ii_log_prob(%x: tensor<3x5x6xf32> {onnx_ir.name = "x"} loc("x"), %y: tensor<3x6xi64> {onnx_ir.name = "y"} loc("y"), %w: tensor<5xf32> {onnx_ir.name = "w"} loc("w")) -> (tensor<f32> {onnx_ir.name = "z"}, tensor<3x5x6xf32> {onnx_ir.name = "log_prob"}) {
    %z, %log_prob = onnx_ir.SoftmaxCrossEntropyLoss %x, %y, %w ignore_index = -1 : (tensor<3x5x6xf32>, tensor<3x6xi64>, tensor<5xf32>) -> (tensor<f32>, tensor<3x5x6xf32>) loc(fused<["z", "log_prob"]>[""])
    onnx_ir.yield %z, %log_prob : tensor<f32>, tensor<3x5x6xf32> loc(unknown)
  } loc(unknown)
  func.func @selu(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Selu %x alpha = 2.000000e+00 gamma = 3.000000e+00 : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @sequence_insert_at_front(%sequence: !onnx_ir.sequence<tensor<*xi64>> {onnx_ir.name = "sequence"} loc("sequence"), %tensor: tensor<3xi64> {onnx_ir.name = "tensor"} loc("tensor"), %position: tensor<1xi64> {onnx_ir.name = "position"} loc("position")) -> (!onnx_ir.sequence<tensor<*xi64>> {onnx_ir.name = "output_sequence"}) {
    %output_sequence = onnx_ir.SequenceInsert %sequence, %tensor position = %position : (!onnx_ir.sequence<tensor<*xi64>>, tensor<3xi64>, tensor<1xi64>) -> !onnx_ir.sequence<tensor<*xi64>> loc(""("output_sequence"))
    onnx_ir.yield %output_sequence : !onnx_ir.sequence<tensor<*xi64>> loc(unknown)
  } loc(unknown)
  func.func @sequence_map_identity_1_sequence_1_tensor(%x0: !onnx_ir.sequence<tensor<?xf32>> {onnx_ir.name = "x0"} loc("x0"), %x1: tensor<?xf32, #onnx_ir.dims<M>> {onnx_ir.name = "x1"} loc("x1")) -> (!onnx_ir.sequence<tensor<?xf32>> {onnx_ir.name = "y0"}, !onnx_ir.sequence<tensor<?xf32, #onnx_ir.dims<M>>> {onnx_ir.name = "y1"}) {
    %y0, %y1 = onnx_ir.SequenceMap %x0, %x1 : (!onnx_ir.sequence<tensor<?xf32>>, tensor<?xf32, #onnx_ir.dims<M>>) -> (!onnx_ir.sequence<tensor<?xf32>>, !onnx_ir.sequence<tensor<?xf32, #onnx_ir.dims<M>>>) body(%in0: tensor<?xf32, #onnx_ir.dims<u0>> loc("in0"), %in1: tensor<?xf32, #onnx_ir.dims<M>> loc("in1")) {
      %out0 = onnx_ir.Identity %in0 : (tensor<?xf32, #onnx_ir.dims<u0>>) -> tensor<?xf32, #onnx_ir.dims<u0>> loc(""("out0"))
      %out1 = onnx_ir.Identity %in1 : (tensor<?xf32, #onnx_ir.dims<M>>) -> tensor<?xf32, #onnx_ir.dims<M>> loc(""("out1"))
      onnx_ir.yield %out0, %out1 : tensor<?xf32, #onnx_ir.dims<u0>>, tensor<?xf32, #onnx_ir.dims<M>> loc(unknown)
    } loc(fused<["y0", "y1"]>[""])
    onnx_ir.yield %y0, %y1 : !onnx_ir.sequence<tensor<?xf32>>, !onnx_ir.sequence<tensor<?xf32, #onnx_ir.dims<M>>> loc(unknown)
  } loc(unknown)
  func.func @shape_start_1_end_2(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<1xi64> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Shape %x start = 1 end = 2 : (tensor<3x4x5xf32>) -> tensor<1xi64> loc(""("y"))
    onnx_ir.yield %y : tensor<1xi64> loc(unknown)
  } loc(unknown)
  func.func @shrink_soft(%x: tensor<5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Shrink %x bias = 1.500000e+00 lambd = 1.500000e+00 : (tensor<5xf32>) -> tensor<5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<5xf32> loc(unknown)
  } loc(unknown)
  func.func @sigmoid(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Sigmoid %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @sign(%x: tensor<11xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<11xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Sign %x : (tensor<11xf32>) -> tensor<11xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<11xf32> loc(unknown)
  } loc(unknown)
  func.func @sin(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Sin %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @sinh(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Sinh %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @size(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<i64> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Size %x : (tensor<3x4x5xf32>) -> tensor<i64> loc(""("y"))
    onnx_ir.yield %y : tensor<i64> loc(unknown)
  } loc(unknown)
  func.func @slice(%x: tensor<20x10x5xf32> {onnx_ir.name = "x"} loc("x"), %starts: tensor<2xi64> {onnx_ir.name = "starts"} loc("starts"), %ends: tensor<2xi64> {onnx_ir.name = "ends"} loc("ends"), %axes: tensor<2xi64> {onnx_ir.name = "axes"} loc("axes"), %steps: tensor<2xi64> {onnx_ir.name = "steps"} loc("steps")) -> (tensor<?x?x?xf32, #onnx_ir.dims<u0, u1, u2>> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Slice %x starts = %starts ends = %ends axes = %axes steps = %steps : (tensor<20x10x5xf32>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>, tensor<2xi64>) -> tensor<?x?x?xf32, #onnx_ir.dims<u0, u1, u2>> loc(""("y"))
    onnx_ir.yield %y : tensor<?x?x?xf32, #onnx_ir.dims<u0, u1, u2>> loc(unknown)
  } loc(unknown)
  func.func @softmax_axis_0(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Softmax %x axis = 0 : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @softplus(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Softplus %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @softsign(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Softsign %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @spacetodepth(%x: tensor<2x2x6x6xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<2x8x3x3xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.SpaceToDepth %x blocksize = 2 : (tensor<2x2x6x6xf32>) -> tensor<2x8x3x3xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<2x8x3x3xf32> loc(unknown)
  } loc(unknown)
  func.func @split_1d_uneven_split_opset18(%input: tensor<7xf32> {onnx_ir.name = "input"} loc("input")) -> (tensor<2xf32> {onnx_ir.name = "output_1"}, tensor<2xf32> {onnx_ir.name = "output_2"}, tensor<2xf32> {onnx_ir.name = "output_3"}, tensor<1xf32> {onnx_ir.name = "output_4"}) attributes {onnx_ir.rewritten} {
    %output_1, %output_2, %output_3, %output_4 = onnx_ir.Split %input split = [2, 2, 2, 1] : (tensor<7xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<1xf32>) loc(fused<["output_1", "output_2", "output_3", "output_4"]>[""])
    onnx_ir.yield %output_1, %output_2, %output_3, %output_4 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<1xf32> loc(unknown)
  } loc(unknown)
  func.func @split_to_sequence_1(%data: tensor<3x6xf32> {onnx_ir.name = "data"} loc("data"), %split: tensor<i64> {onnx_ir.name = "split"} loc("split")) -> (!onnx_ir.sequence<tensor<3x?xf32>> {onnx_ir.name = "seq"}) {
    %seq = onnx_ir.SplitToSequence %data split = %split axis = 1 : (tensor<3x6xf32>, tensor<i64>) -> !onnx_ir.sequence<tensor<3x?xf32>> loc(""("seq"))
    onnx_ir.yield %seq : !onnx_ir.sequence<tensor<3x?xf32>> loc(unknown)
  } loc(unknown)
  func.func @sqrt(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Sqrt %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @squeeze(%x: tensor<1x3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %axes: tensor<1xi64> {onnx_ir.name = "axes"} loc("axes")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Squeeze %x axes = %axes : (tensor<1x3x4x5xf32>, tensor<1xi64>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @stft(%signal: tensor<1x128x1xf32> {onnx_ir.name = "signal"} loc("signal"), %frame_step: tensor<i64> {onnx_ir.name = "frame_step"} loc("frame_step"), %frame_length: tensor<i64> {onnx_ir.name = "frame_length"} loc("frame_length")) -> (tensor<1x?x?x2xf32, #onnx_ir.dims<u0, u1>> {onnx_ir.name = "output"}) {
    %output = onnx_ir.STFT %signal frame_step = %frame_step frame_length = %frame_length : (tensor<1x128x1xf32>, tensor<i64>, tensor<i64>) -> tensor<1x?x?x2xf32, #onnx_ir.dims<u0, u1>> loc(""("output"))
    onnx_ir.yield %output : tensor<1x?x?x2xf32, #onnx_ir.dims<u0, u1>> loc(unknown)
  } loc(unknown)
  func.func @string_concat(%x: tensor<2x!onnx_ir.string> {onnx_ir.name = "x"} loc("x"), %y: tensor<2x!onnx_ir.string> {onnx_ir.name = "y"} loc("y")) -> (tensor<2x!onnx_ir.string> {onnx_ir.name = "result"}) {
    %result = onnx_ir.StringConcat %x, %y : (tensor<2x!onnx_ir.string>, tensor<2x!onnx_ir.string>) -> tensor<2x!onnx_ir.string> loc(""("result"))
    onnx_ir.yield %result : tensor<2x!onnx_ir.string> loc(unknown)
  } loc(unknown)
  func.func @string_split_basic(%x: tensor<2x!onnx_ir.string> {onnx_ir.name = "x"} loc("x")) -> (tensor<2x?x!onnx_ir.string, #onnx_ir.dims<u0>> {onnx_ir.name = "substrings"}, tensor<2xi64> {onnx_ir.name = "length"}) {
    %substrings, %length = onnx_ir.StringSplit %x delimiter = "." : (tensor<2x!onnx_ir.string>) -> (tensor<2x?x!onnx_ir.string, #onnx_ir.dims<u0>>, tensor<2xi64>) loc(fused<["substrings", "length"]>[""])
    onnx_ir.yield %substrings, %length : tensor<2x?x!onnx_ir.string, #onnx_ir.dims<u0>>, tensor<2xi64> loc(unknown)
  } loc(unknown)
  func.func @strnormalizer_export_monday_casesensintive_lower(%x: tensor<4x!onnx_ir.string> {onnx_ir.name = "x"} loc("x")) -> (tensor<?x!onnx_ir.string, #onnx_ir.dims<u0>> {onnx_ir.name = "y"}) {
    %y = onnx_ir.StringNormalizer %x case_change_action = LOWER is_case_sensitive = true stopwords = ["monday"] : (tensor<4x!onnx_ir.string>) -> tensor<?x!onnx_ir.string, #onnx_ir.dims<u0>> loc(""("y"))
    onnx_ir.yield %y : tensor<?x!onnx_ir.string, #onnx_ir.dims<u0>> loc(unknown)
  } loc(unknown)
  func.func @sub(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %y: tensor<3x4x5xf32> {onnx_ir.name = "y"} loc("y")) -> (tensor<3x4x5xf32> {onnx_ir.name = "z"}) {
    %z = onnx_ir.Sub %x, %y : (tensor<3x4x5xf32>, tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("z"))
    onnx_ir.yield %z : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @sum_example(%data_0: tensor<3xf32> {onnx_ir.name = "data_0"} loc("data_0"), %data_1: tensor<3xf32> {onnx_ir.name = "data_1"} loc("data_1"), %data_2: tensor<3xf32> {onnx_ir.name = "data_2"} loc("data_2")) -> (tensor<3xf32> {onnx_ir.name = "result"}) {
    %result = onnx_ir.Sum %data_0, %data_1, %data_2 : (tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32> loc(""("result"))
    onnx_ir.yield %result : tensor<3xf32> loc(unknown)
  } loc(unknown)
  func.func @swish(%x: tensor<3xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Swish %x : (tensor<3xf32>) -> tensor<3xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3xf32> loc(unknown)
  } loc(unknown)
  func.func @tan(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Tan %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @tanh(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Tanh %x : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @tensorscatter(%past_cache: tensor<2x1x4x5xf32> {onnx_ir.name = "past_cache"} loc("past_cache"), %update: tensor<2x1x1x5xf32> {onnx_ir.name = "update"} loc("update"), %write_indices: tensor<2xi64> {onnx_ir.name = "write_indices"} loc("write_indices")) -> (tensor<2x1x4x5xf32> {onnx_ir.name = "present_cache"}) attributes {onnx_ir.rewritten} {
    %present_cache = onnx_ir.TensorScatter %past_cache, %update, %write_indices axis = 2 : (tensor<2x1x4x5xf32>, tensor<2x1x1x5xf32>, tensor<2xi64>) -> tensor<2x1x4x5xf32> loc(""("present_cache"))
    onnx_ir.yield %present_cache : tensor<2x1x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @tfidfvectorizer_tf_batch_onlybigrams_skip0(%X: tensor<2x6xi32> {onnx_ir.name = "X"} loc("X")) -> (tensor<2x7xf32> {onnx_ir.name = "Y"}) {
    %Y = onnx_ir.TfIdfVectorizer %X mode = TF min_gram_length = 2 max_gram_length = 2 max_skip_count = 0 ngram_counts = [0, 4] ngram_indexes = [0, 1, 2, 3, 4, 5, 6] pool_int64s = [2, 3, 5, 4, 5, 6, 7, 8, 6, 7] : (tensor<2x6xi32>) -> tensor<2x7xf32> loc(""("Y"))
    onnx_ir.yield %Y : tensor<2x7xf32> loc(unknown)
  } loc(unknown)
  func.func @thresholdedrelu(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}) {
    %y = onnx_ir.ThresholdedRelu %x alpha = 2.000000e+00 : (tensor<3x4x5xf32>) -> tensor<3x4x5xf32> loc(""("y"))
    onnx_ir.yield %y : tensor<3x4x5xf32> loc(unknown)
  } loc(unknown)
  func.func @tile(%x: tensor<2x3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %y: tensor<4xi64> {onnx_ir.name = "y"} loc("y")) -> (tensor<?x?x?x?xf32, #onnx_ir.dims<u0, u1, u2, u3>> {onnx_ir.name = "z"}) {
    %z = onnx_ir.Tile %x repeats = %y : (tensor<2x3x4x5xf32>, tensor<4xi64>) -> tensor<?x?x?x?xf32, #onnx_ir.dims<u0, u1, u2, u3>> loc(""("z"))
    onnx_ir.yield %z : tensor<?x?x?x?xf32, #onnx_ir.dims<u0, u1, u2, u3>> loc(unknown)
  } loc(unknown)
  func.func @top_k_smallest(%x: tensor<3x4xf32> {onnx_ir.name = "x"} loc("x"), %k: tensor<1xi64> {onnx_ir.name = "k"} loc("k")) -> (tensor<3x?xf32, #onnx_ir.dims<u0>> {onnx_ir.name = "values"}, tensor<3x?xi64, #onnx_ir.dims<u0>> {onnx_ir.name = "indices"}) {
    %values, %indices = onnx_ir.TopK %x k = %k axis = 1 largest = false : (tensor<3x4xf32>, tensor<1xi64>) -> (tensor<3x?xf32, #onnx_ir.dims<u0>>, tensor<3x?xi64, #onnx_ir.dims<u0>>) loc(fused<["values", "indices"]>[""])
    onnx_ir.yield %values, %indices : tensor<3x?xf32, #onnx_ir.dims<u0>>, tensor<3x?xi64, #onnx_ir.dims<u0>> loc(unknown)
  } loc(unknown)
  func.func @training_dropout_default_mask(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %r: tensor<f32> {onnx_ir.name = "r"} loc("r"), %t: tensor<i1> {onnx_ir.name = "t"} loc("t")) -> (tensor<3x4x5xf32> {onnx_ir.name = "y"}, tensor<3x4x5xi1> {onnx_ir.name = "z"}) {
    %y, %z = onnx_ir.Dropout %x ratio = %r training_mode = %t seed = 0 : (tensor<3x4x5xf32>, tensor<f32>, tensor<i1>) -> (tensor<3x4x5xf32>, tensor<3x4x5xi1>) loc(fused<["y", "z"]>[""])
    onnx_ir.yield %y, %z : tensor<3x4x5xf32>, tensor<3x4x5xi1> loc(unknown)
  } loc(unknown)
  func.func @transpose_all_permutations_0(%data: tensor<2x3x4xf32> {onnx_ir.name = "data"} loc("data")) -> (tensor<2x3x4xf32> {onnx_ir.name = "transposed"}) {
    %transposed = onnx_ir.Transpose %data perm = [0, 1, 2] : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32> loc(""("transposed"))
    onnx_ir.yield %transposed : tensor<2x3x4xf32> loc(unknown)
  } loc(unknown)
  func.func @tril_neg(%x: tensor<4x5xi64> {onnx_ir.name = "x"} loc("x"), %k: tensor<i64> {onnx_ir.name = "k"} loc("k")) -> (tensor<4x5xi64> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Trilu %x k = %k upper = false : (tensor<4x5xi64>, tensor<i64>) -> tensor<4x5xi64> loc(""("y"))
    onnx_ir.yield %y : tensor<4x5xi64> loc(unknown)
  } loc(unknown)
  func.func @unique_sorted_with_axis(%X: tensor<3x3xf32> {onnx_ir.name = "X"} loc("X")) -> (tensor<?x3xf32, #onnx_ir.dims<u0>> {onnx_ir.name = "Y"}, tensor<?xi64, #onnx_ir.dims<u0>> {onnx_ir.name = "indices"}, tensor<3xi64> {onnx_ir.name = "inverse_indices"}, tensor<?xi64, #onnx_ir.dims<u0>> {onnx_ir.name = "counts"}) {
    %Y, %indices, %inverse_indices, %counts = onnx_ir.Unique %X axis = 0 : (tensor<3x3xf32>) -> (tensor<?x3xf32, #onnx_ir.dims<u0>>, tensor<?xi64, #onnx_ir.dims<u0>>, tensor<3xi64>, tensor<?xi64, #onnx_ir.dims<u0>>) loc(fused<["Y", "indices", "inverse_indices", "counts"]>[""])
    onnx_ir.yield %Y, %indices, %inverse_indices, %counts : tensor<?x3xf32, #onnx_ir.dims<u0>>, tensor<?xi64, #onnx_ir.dims<u0>>, tensor<3xi64>, tensor<?xi64, #onnx_ir.dims<u0>> loc(unknown)
  } loc(unknown)
  func.func @unsqueeze_axis_0(%x: tensor<3x4x5xf32> {onnx_ir.name = "x"} loc("x"), %axes: tensor<1xi64> {onnx_ir.name = "axes"} loc("axes")) -> (tensor<?x?x?x?xf32, #onnx_ir.dims<u0, u1, u2, u3>> {onnx_ir.name = "y"}) {
    %y = onnx_ir.Unsqueeze %x axes = %axes : (tensor<3x4x5xf32>, tensor<1xi64>) -> tensor<?x?x?x?xf32, #onnx_ir.dims<u0, u1, u2, u3>> loc(""("y"))
    onnx_ir.yield %y : tensor<?x?x?x?xf32, #onnx_ir.dims<u0, u1, u2, u3>> loc(unknown)
  } loc(unknown)
  func.func @upsample_nearest(%X: tensor<1x1x2x2xf32> {onnx_ir.name = "X"} loc("X"), %scales: tensor<4xf32> {onnx_ir.name = "scales"} loc("scales")) -> (tensor<?x?x?x?xf32, #onnx_ir.dims<u0, u1, u2, u3>> {onnx_ir.name = "Y"}) attributes {onnx_ir.rewritten} {
    %Y = onnx_ir.Resize %X scales = %scales axes = [0, 1, 2, 3] coordinate_transformation_mode = asymmetric nearest_mode = floor : (tensor<1x1x2x2xf32>, tensor<4xf32>) -> tensor<?x?x?x?xf32, #onnx_ir.dims<u0, u1, u2, u3>> loc(""("Y"))
    onnx_ir.yield %Y : tensor<?x?x?x?xf32, #onnx_ir.dims<u0, u1, u2, u3>> loc(unknown)
  } loc(unknown)
  func.func @where_example(%condition: tensor<2x2xi1> {onnx_ir.name = "condition"} loc("condition"), %x: tensor<2x2xf32> {onnx_ir.name = "x"} loc("x"), %y: tensor<2x2xf32> {onnx_ir.name = "y"} loc("y")) -> (tensor<2x2xf32> {onnx_ir.name = "z"}) {
    %z = onnx_ir.Where %condition, %x, %y : (tensor<2x2xi1>, tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32> loc(""("z"))
    onnx_ir.yield %z : tensor<2x2xf32> loc(unknown)
  } loc(unknown)
  func.func @xor2d(%x: tensor<3x4xi1> {onnx_ir.name = "x"} loc("x"), %y: tensor<3x4xi1> {onnx_ir.name = "y"} loc("y")) -> (tensor<3x4xi1> {onnx_ir.name = "xor"}) {
    %xor = onnx_ir.Xor %x, %y : (tensor<3x4xi1>, tensor<3x4xi1>) -> tensor<3x4xi1> loc(""("xor"))
    onnx_ir.yield %xor : tensor<3x4xi1> loc(unknown)
  } loc(unknown)
} loc(unknown)

{-#
  dialect_resources: {
    builtin: {
      weight: "0x040000000000803F000000400000404000008040"
    }
  }
#-}
