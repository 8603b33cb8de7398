//===- ConfigTest.cpp - Typed configs, builders and matchers --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Configs.h"
#include "onnx-ir/Dialect/Matchers.h"
#include "onnx-ir/Import/Import.h"
#include "onnx-ir/Transforms/Decomposition.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

#include "gmock/gmock.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using testing::ElementsAre;

//===----------------------------------------------------------------------===//
// What must not compile
//===----------------------------------------------------------------------===//

template <typename T>
using Group = decltype(ConvConfig().group(std::declval<T>()));
template <typename T>
using Strides = decltype(ConvConfig().strides(std::declval<T>()));
template <typename T>
using Padding = decltype(ConvConfig().autoPad(std::declval<T>()));
template <typename T>
using Alpha = decltype(GemmConfig().alpha(std::declval<T>()));
template <typename T>
using Transposed = decltype(GemmConfig().transA(std::declval<T>()));
template <typename ConfigT>
using HasGroup = decltype(ConfigT().group(1));
template <typename ConfigT>
using BuildsConv = decltype(ConvOp::create(
    std::declval<OpBuilder &>(), std::declval<Location>(), {}, ConfigT()));
template <typename ConfigT>
using AppliesConv = decltype(Expr().apply<ConvOp>({}, ConfigT()));

template <template <typename> class Use, typename T>
constexpr bool kCompiles = llvm::is_detected<Use, T>::value;

static_assert(kCompiles<Group, size_t> && !kCompiles<Group, double> &&
              !kCompiles<Group, bool> && !kCompiles<Group, const char *>);
static_assert(kCompiles<Strides, std::vector<int64_t>> &&
              !kCompiles<Strides, int64_t> &&
              !kCompiles<Strides, SmallVector<float>>);
static_assert(kCompiles<Padding, AutoPad> && !kCompiles<Padding, int> &&
              !kCompiles<Padding, PadMode>);
static_assert(kCompiles<Alpha, int> && !kCompiles<Alpha, bool>);
static_assert(kCompiles<Transposed, bool> && !kCompiles<Transposed, int>);
static_assert(kCompiles<HasGroup, ConvConfig> &&
              !kCompiles<HasGroup, GemmConfig>);
static_assert(kCompiles<BuildsConv, ConvConfig> &&
              !kCompiles<BuildsConv, ConvTransposeConfig>);
static_assert(kCompiles<AppliesConv, ConvConfig> &&
              !kCompiles<AppliesConv, MaxPoolConfig>);

//===----------------------------------------------------------------------===//
// Building
//===----------------------------------------------------------------------===//

namespace {
class ConfigTest : public testing::Test {
protected:
  void SetUp() override {
    context.loadDialect<OnnxIRDialect, arith::ArithDialect>();
    module = parseSourceString<ModuleOp>(R"(
      func.func @main(%x: tensor<1x4x8x8xf32>, %w: tensor<4x1x2x2xf32>)
          -> tensor<*xf32> {
        %y = onnx_ir.Mul %x, %x
            : (tensor<1x4x8x8xf32>, tensor<1x4x8x8xf32>) -> tensor<*xf32>
        onnx_ir.yield %y : tensor<*xf32>
      })",
                                         &context);
    function = module->lookupSymbol<func::FuncOp>("main");
    x = function.getArgument(0);
    w = function.getArgument(1);
    builder.setInsertionPointToStart(&function.front());
  }
  void TearDown() override { EXPECT_TRUE(succeeded(verify(*module))); }

  MLIRContext context;
  OpBuilder builder{&context};
  Location loc = builder.getUnknownLoc();
  OwningOpRef<ModuleOp> module;
  func::FuncOp function;
  Value x, w;
};
} // namespace

TEST_F(ConfigTest, ServesTheOpsBuilder) {
  ConvConfig config = ConvConfig().strides({2, 2}).group(4);
  auto conv = ConvOp::create(builder, loc, {x, w}, config);
  EXPECT_THAT(*conv.getStrides(), ElementsAre(2, 2));
  EXPECT_EQ(conv.getGroup(), 4);
  EXPECT_FALSE(conv.getPads());
}

TEST_F(ConfigTest, ServesTheGraphBuilder) {
  ShapeAnalysis analysis(&context);
  GraphBuilder g(builder, loc, &analysis);
  Value y = g.op<ConvOp>({x, w}, ConvConfig().strides({2, 2}).group(4));
  EXPECT_THAT(cast<ShapedType>(y.getType()).getShape(),
              ElementsAre(1, 4, 4, 4));
  auto split =
      g.opWithOutputs<SplitOp>(2, x, SplitConfig().axis(1).split({1, 3}));
  EXPECT_THAT(cast<ShapedType>(split.getType(1)).getShape(),
              ElementsAre(1, 3, 8, 8));
}

static Expr poolInstead(MulOp, Expr x) {
  return x.apply<MaxPoolOp>({}, MaxPoolConfig().kernelShape({1, 1}));
}

TEST_F(ConfigTest, ServesAnExpr) {
  RewritePatternSet patterns(&context);
  addDecomposition<poolInstead>(patterns);
  ASSERT_TRUE(succeeded(applyPatterns(*module, std::move(patterns))));
  auto pool = cast<MaxPoolOp>(function.front().front());
  EXPECT_THAT(pool.getKernelShape(), ElementsAre(1, 1));
}

TEST_F(ConfigTest, OwnsItsValuesAndKeepsTheLast) {
  ConvConfig config;
  config.strides(std::vector<int64_t>{3, 3}).group(2).group(4);
  auto conv = ConvOp::create(builder, loc, {x, w}, config, x.getType());
  EXPECT_THAT(*conv.getStrides(), ElementsAre(3, 3));
  EXPECT_EQ(conv.getGroup(), 4);
  EXPECT_EQ(conv.getType(), x.getType());
}

TEST_F(ConfigTest, TakesEachKindOfValue) {
  auto gemm = GemmOp::create(builder, loc, {x, x},
                             GemmConfig().alpha(2).beta(0.5).transB(true));
  EXPECT_EQ(gemm.getAlpha(), 2);
  EXPECT_EQ(gemm.getBeta(), 0.5);
  EXPECT_TRUE(gemm.getTransB());

  auto resize = ResizeOp::create(
      builder, loc, x,
      ResizeConfig().mode(Interpolation::Cubic).scales({1, 1, 0.5, 2}));
  EXPECT_EQ(resize.getMode(), Interpolation::Cubic);
  EXPECT_THAT(*resize.getStaticScales(), ElementsAre(1, 1, 0.5, 2));

  auto rnn = RNNOp::create(builder, loc, {x, x, x},
                           RNNConfig().activations({Activation::Sigmoid}));
  EXPECT_EQ(rnn.getActivationsAttr(),
            builder.getI32ArrayAttr(static_cast<int32_t>(Activation::Sigmoid)));

  EXPECT_EQ(
      EinsumOp::create(builder, loc, x, EinsumConfig().equation("abcd->a"))
          .getEquation(),
      "abcd->a");
  EXPECT_EQ(StringNormalizerOp::create(
                builder, loc, x, StringNormalizerConfig().stopwords({"the"}))
                .getStopwordsAttr(),
            builder.getStrArrayAttr({"the"}));
  EXPECT_TRUE(
      CastOp::create(builder, loc, x, CastConfig().to(builder.getF16Type()))
          .getTo()
          .isF16());

  auto clip =
      ClipOp::create(builder, loc, x, ClipConfig().min(-0.5).max(INT64_MAX));
  EXPECT_EQ(clip.getStaticMinAttr(), builder.getF64FloatAttr(-0.5));
  EXPECT_EQ(clip.getStaticMaxAttr(), builder.getI64IntegerAttr(INT64_MAX));

  auto seven =
      TensorData::fromInts(RankedTensorType::get(1, builder.getI32Type()), 7);
  auto filled = ConstantOfShapeOp::create(
      builder, loc, {}, ConstantOfShapeConfig().input({2, 3}).value(seven));
  EXPECT_EQ(filled.getValueAttr(), seven.toAttribute());
}

TEST_F(ConfigTest, BuildsACustomOp) {
  auto op = CustomOp::create(builder, loc, "com.acme", "AddRelu", {x, w});
  EXPECT_EQ(op.getDomain(), "com.acme");
  EXPECT_EQ(op.getOpType(), "AddRelu");
  EXPECT_THAT(llvm::to_vector(op.getInputs()), ElementsAre(x, w));
  EXPECT_THAT(llvm::to_vector(op.getResultTypes()),
              ElementsAre(UnknownType::get(&context)));
  EXPECT_FALSE(op.getConfig() || op.getOmittedInputs() ||
               op.getOmittedOutputs());
}

TEST_F(ConfigTest, BuildsACustomOpWithOmissions) {
  NamedAttribute bits("bits", builder.getI64IntegerAttr(4));
  auto op = CustomOp::create(builder, loc, "com.acme", "Pack", {x, Value(), w},
                             bits, ArrayRef<Type>{Type(), w.getType()});
  EXPECT_THAT(llvm::to_vector(op.getInputs()), ElementsAre(x, w));
  EXPECT_THAT(*op.getOmittedInputs(), ElementsAre(1));
  EXPECT_THAT(*op.getOmittedOutputs(), ElementsAre(0));
  EXPECT_THAT(llvm::to_vector(op.getResultTypes()), ElementsAre(w.getType()));
  EXPECT_EQ(op.getConfigAttr(), builder.getDictionaryAttr(bits));
}

//===----------------------------------------------------------------------===//
// Matching
//===----------------------------------------------------------------------===//

TEST_F(ConfigTest, MatchesAWeightThatIsNoDenseAttribute) {
  std::vector<double> values(1 << 16, 1);
  values.back() = 2;
  auto type = RankedTensorType::get(1 << 16, builder.getF32Type());
  w = GraphBuilder(builder, loc).constant(TensorData::fromFloats(type, values));
  DenseElementsAttr dense;
  ASSERT_FALSE(matchPattern(w, m_Constant(&dense)));

  auto conv = ConvOp::create(builder, loc, {x, w});
  IRRewriter rewriter(builder);
  auto sample = [&] {
    std::optional<TensorData> weights;
    if (!matchPattern(conv.getW(), m_TensorData(&weights)))
      return rewriter.notifyMatchFailure(conv, "its weights are not known");
    return success(weights->getFloats().back() == 2);
  };
  EXPECT_TRUE(succeeded(sample()));
  EXPECT_TRUE(matchPattern(conv.getOperation(),
                           m_Op<ConvOp>(matchers::m_Any(), m_TensorData())));
}

TEST_F(ConfigTest, MatchesOnlyConstants) {
  std::optional<TensorData> data;
  EXPECT_FALSE(matchPattern(x, m_TensorData(&data)));
  EXPECT_FALSE(matchPattern(ReluOp::create(builder, loc, x).getY(),
                            m_TensorData(&data)));
  EXPECT_FALSE(matchPattern(builder.getUnitAttr(), m_TensorData(&data)));
  EXPECT_FALSE(data);

  Value lowered =
      arith::ConstantOp::create(builder, loc, builder.getI64TensorAttr({3, 5}));
  ASSERT_TRUE(matchPattern(lowered, m_TensorData(&data)));
  EXPECT_THAT(data->getInts(), ElementsAre(3, 5));
}

TEST_F(ConfigTest, MatchesWeightsInExternalFiles) {
  OwningOpRef<ModuleOp> model = importModel(ONNX_IR_EXTERNAL_MODEL, &context);
  ASSERT_TRUE(model);
  int numResources = 0;
  model->walk([&](ConstantOp op) {
    numResources += isa<DenseResourceElementsAttr>(op.getValue());
    std::optional<TensorData> data;
    ASSERT_TRUE(matchPattern(op.getOutput(), m_TensorData(&data)));
    EXPECT_EQ(data->getType(), op.getType());
  });
  EXPECT_GT(numResources, 0);
}
