//===- KitTest.cpp - Tests of the backend kit -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Ops.h"
#include "onnx-ir/Transforms/Decomposition.h"
#include "onnx-ir/Transforms/Passes.h"
#include "onnx-ir/Transforms/Target.h"

#ifdef ONNX_IR_ENABLE_LOWERINGS
#include "onnx-ir/Conversion/ToLinalg.h"
#include "onnx-ir/Conversion/ToTosa.h"
#endif

#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

#include "gmock/gmock.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using testing::HasSubstr;
using testing::Not;

namespace {
class KitTest : public testing::Test {
protected:
  KitTest()
      : handler(&context,
                [this](Diagnostic &d) { messages += d.str() + "\n"; }) {
    context.loadDialect<OnnxIRDialect>();
  }

  /// `ops` make `%y` from `%x`, and both have the type `!t`.
  void parse(StringRef ops,
             StringRef type = "tensor<?x3xf32, #onnx_ir.dims<n>>") {
    module = parseSourceString<ModuleOp>(
        ("!t = " + type + "\nfunc.func @main(%x: !t) -> !t {\n" + ops +
         "\nonnx_ir.yield %y : !t\n}")
            .str(),
        &context);
    ASSERT_TRUE(module) << messages;
  }

  std::string print() {
    EXPECT_TRUE(succeeded(verify(*module))) << messages;
    std::string text;
    llvm::raw_string_ostream os(text);
    module->print(os);
    return text;
  }

  Value getOutput() {
    return module->lookupSymbol<func::FuncOp>("main").front().back().getOperand(
        0);
  }

  MLIRContext context;
  std::string messages;
  ScopedDiagnosticHandler handler;
  OwningOpRef<ModuleOp> module;
};

template <typename From, typename To>
LogicalResult swapOperator(From op, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<To>(op, op->getOperands());
  return success();
}
} // namespace

//===----------------------------------------------------------------------===//
// Ordinary patterns
//===----------------------------------------------------------------------===//

TEST_F(KitTest, ReplacementKeepsNameAndFormulas) {
  parse(R"(%y = onnx_ir.Neg %x : (!t) -> !t loc("node"("y")))");
  Type type = getOutput().getType();
  RewritePatternSet patterns(&context);
  patterns.add(+[](NegOp op, PatternRewriter &rewriter) {
    Value zero = SubOp::create(rewriter, op.getLoc(), {op.getX(), op.getX()});
    rewriter.replaceOp(op, SubOp::create(rewriter, rewriter.getUnknownLoc(),
                                         {zero, op.getX()}));
    return success();
  });
  ASSERT_TRUE(succeeded(applyPatterns(*module, std::move(patterns))));

  auto sub = getOutput().getDefiningOp<SubOp>();
  ASSERT_TRUE(sub);
  EXPECT_EQ(getValueName(sub), "y");
  EXPECT_EQ(sub.getType(), type);
  EXPECT_EQ(getValueName(sub.getA()), "");
  EXPECT_EQ(sub.getA().getType(), type);
}

TEST_F(KitTest, FailedPatternLeavesNothing) {
  parse("%y = onnx_ir.Neg %x : (!t) -> !t");
  std::string before = print();
  RewritePatternSet patterns(&context);
  patterns.add(+[](NegOp op, PatternRewriter &rewriter) {
    CustomOp::create(rewriter, op.getLoc(), "com.example", "Foo", op.getX());
    return failure();
  });
  ASSERT_TRUE(succeeded(applyPatterns(*module, std::move(patterns))));
  EXPECT_EQ(print(), before);
}

TEST_F(KitTest, PatternsThatUndoEachOtherStopWithAWarning) {
  parse("%y = onnx_ir.Sin %x : (!t) -> !t");
  extendPipeline(&context, [](RewritePatternSet &patterns) {
    patterns.add(swapOperator<SinOp, CosOp>).add(swapOperator<CosOp, SinOp>);
  });
  PassManager passes(&context);
  passes.addPass(createPipelinePass());
  ASSERT_TRUE(succeeded(passes.run(*module)));
  EXPECT_THAT(messages, HasSubstr("patterns may undo each other"));
  EXPECT_EQ(StringRef(messages).count('\n'), 1U);
}

TEST_F(KitTest, RoundsThatNeverSettleStopWithAWarning) {
  parse("%y = onnx_ir.Sin %x : (!t) -> !t");
  RewritePatternSet patterns(&context);
  patterns.add(+[](SinOp op, PatternRewriter &rewriter) {
    rewriter.modifyOpInPlace(op, [] {});
    return success();
  });
  ASSERT_TRUE(succeeded(applyPatterns(*module, std::move(patterns))));
  EXPECT_THAT(messages, HasSubstr("rewriting stops after 32 rounds"));
}

//===----------------------------------------------------------------------===//
// Our patterns in upstream's drivers
//===----------------------------------------------------------------------===//

TEST_F(KitTest, GreedyDriverRunsOurPatterns) {
  parse(R"(
    %0 = onnx_ir.Transpose %x perm = [0, 1] : (!t) -> !t
    %y = onnx_ir.Softmax %0 : (!t) -> !t)");
  Type type = getOutput().getType();
  RewritePatternSet patterns(&context);
  populateSimplifyPatterns(patterns);
  populateDecomposePatterns(patterns);
  ASSERT_TRUE(succeeded(applyPatternsGreedily(*module, std::move(patterns))));
  EXPECT_THAT(print(), testing::AllOf(HasSubstr("onnx_ir.Exp"),
                                      Not(HasSubstr("Softmax")),
                                      Not(HasSubstr("Transpose"))));
  EXPECT_EQ(getOutput().getType(), type);
}

TEST_F(KitTest, DialectConversionDeclinesOurPatterns) {
  parse("%y = onnx_ir.Softmax %x : (!t) -> !t");
  std::string before = print();
  ConversionTarget target(context);
  target.addIllegalOp<SoftmaxOp>();
  RewritePatternSet patterns(&context);
  populateDecomposePatterns(patterns);
  EXPECT_TRUE(
      failed(applyPartialConversion(*module, target, std::move(patterns))));
  EXPECT_EQ(print(), before);
}

//===----------------------------------------------------------------------===//
// Targets
//===----------------------------------------------------------------------===//

static Expr negateByProduct(NegOp, Expr x) { return x * -1; }

TEST_F(KitTest, OwnDecompositionServesATarget) {
  parse("%y = onnx_ir.Neg %x : (!t) -> !t");
  ConversionTarget target(context);
  target.addLegalOp<MulOp>();
  RewritePatternSet patterns(&context);
  addDecomposition<negateByProduct>(patterns);
  ASSERT_TRUE(succeeded(legalize(*module, target, std::move(patterns))))
      << messages;
  EXPECT_TRUE(getOutput().getDefiningOp<MulOp>());
}

TEST_F(KitTest, ErrorGivesThePatternsReason) {
  parse(R"(%y = onnx_ir.Neg %x : (!t) -> !t loc("flip"))");
  ConversionTarget target(context);
  RewritePatternSet patterns(&context);
  addPattern(
      patterns, "never", +[](NegOp, Replacement &r) -> LogicalResult {
        return r.refuse("the moon is full");
      });
  EXPECT_TRUE(failed(legalize(*module, target, std::move(patterns))));
  EXPECT_THAT(messages, HasSubstr("Neg 'flip': the target does not take the "
                                  "operator, and the moon is full"));
}

//===----------------------------------------------------------------------===//
// Rules
//===----------------------------------------------------------------------===//

#ifdef ONNX_IR_ENABLE_LOWERINGS
namespace {
class RuleTest : public KitTest {
protected:
  RuleTest() {
    DialectRegistry registry;
    registerLoweredDialects(registry);
    context.appendDialectRegistry(registry);
    context.loadAllAvailableDialects();
    to_linalg::populateLinalgRules(rules);
  }

  to_linalg::Rules rules;
};

LogicalResult passOn(Operation *op, to_linalg::Lowering &l) {
  return l.set(op->getResult(0), l.get(op->getOperand(0)));
}

LogicalResult buildAndRefuse(Operation *op, to_linalg::Lowering &l) {
  l.require(l.sizesOf(op->getResult(0))[0] == 5, "left behind");
  return l.refuse("not this one");
}
} // namespace

TEST_F(RuleTest, LaterRuleWins) {
  parse("%y = onnx_ir.Exp %x : (!t) -> !t");
  rules.add<ExpOp>(passOn);
  ASSERT_TRUE(succeeded(to_linalg::lowerToLinalg(*module, rules)));
  EXPECT_THAT(print(), Not(HasSubstr("math.exp")));
}

TEST_F(RuleTest, RefusalGoesToTheEarlierRule) {
  parse("%y = onnx_ir.Exp %x : (!t) -> !t");
  rules.add<ExpOp>(buildAndRefuse);
  ASSERT_TRUE(succeeded(to_linalg::lowerToLinalg(*module, rules)));
  EXPECT_THAT(print(), testing::AllOf(HasSubstr("math.exp"),
                                      Not(HasSubstr("left behind"))));
}

TEST_F(RuleTest, RefusalGoesToTheDecomposition) {
  parse("%y = onnx_ir.Softsign %x : (!t) -> !t");
  rules.add<SoftsignOp>(buildAndRefuse);
  ASSERT_TRUE(succeeded(to_linalg::lowerToLinalg(*module, rules))) << messages;
  EXPECT_THAT(print(), testing::AllOf(HasSubstr("arith.divf"),
                                      Not(HasSubstr("left behind"))));
}

TEST_F(RuleTest, SwitchTurnsFastPathsOff) {
  parse("%y = onnx_ir.Softsign %x : (!t) -> !t");
  rules.add<SoftsignOp>(passOn);
  ConvertToLinalgOptions options;
  options.fastPaths = false;
  ASSERT_TRUE(succeeded(to_linalg::lowerToLinalg(*module, rules, options)));
  EXPECT_THAT(print(), HasSubstr("arith.divf"));
}

TEST_F(RuleTest, RuleThatSetsNoResultIsAnError) {
  parse("%y = onnx_ir.Exp %x : (!t) -> !t");
  rules.add<ExpOp>(
      [](Operation *, to_linalg::Lowering &) { return success(); });
  EXPECT_TRUE(failed(to_linalg::lowerToLinalg(*module, rules)));
  EXPECT_THAT(messages, HasSubstr("its rule has not set each result"));
}

TEST_F(RuleTest, TosaTakesRulesFromTheContext) {
  parse("%y = onnx_ir.Exp %x : (!t) -> !t", "tensor<2xf32>");
  to_tosa::extendRules(&context, [](to_tosa::Rules &more) {
    more.add(+[](ExpOp op, to_tosa::Lowering &l) {
      return l.set(op.getOutput(), l.get(op.getInput()) + 1);
    });
  });
  PassManager passes(&context);
  passes.addPass(createConvertToTosa());
  ASSERT_TRUE(succeeded(passes.run(*module))) << messages;
  EXPECT_THAT(print(), testing::AllOf(HasSubstr("tosa.add"),
                                      Not(HasSubstr("tosa.exp"))));
}

namespace {
/// Stands for the dialect that a parent project links.
class ParentStablehlo : public Dialect {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ParentStablehlo)
  static StringRef getDialectNamespace() { return "stablehlo"; }

  explicit ParentStablehlo(MLIRContext *context)
      : Dialect(getDialectNamespace(), context,
                TypeID::get<ParentStablehlo>()) {
    allowUnknownOperations();
  }

  Attribute parseAttribute(DialectAsmParser &parser, Type) const override {
    return StringAttr::get(getContext(),
                           "parsed " + parser.getFullSymbolSpec());
  }
};
} // namespace

TEST_F(RuleTest, StablehloUsesTheDialectOfAParent) {
  DialectRegistry registry;
  registry.insert<ParentStablehlo>();
  context.appendDialectRegistry(registry);
  parse("%y = onnx_ir.MatMul %x, %x : (!t, !t) -> !t", "tensor<2x2xf32>");
  PassManager passes(&context);
  passes.addPass(createConvertToStablehlo());
  ASSERT_TRUE(succeeded(passes.run(*module))) << messages;
  EXPECT_FALSE(context.allowsUnregisteredDialects());
  EXPECT_THAT(print(), testing::AllOf(HasSubstr("stablehlo.dot_general"),
                                      HasSubstr("parsed dot<")));
}
#endif
