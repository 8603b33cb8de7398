//===- InterfacesTest.cpp - Upstream's analyses on our IR -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Dialect/Names.h"
#include "onnx-ir/Dialect/Ops/ControlFlow.h"
#include "onnx-ir/Interfaces/Registration.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "mlir/Parser/Parser.h"

#include "gmock/gmock.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using presburger::BoundType;
using Bounds = ValueBoundsConstraintSet;

static constexpr StringLiteral kGraph = R"(
!New = tensor<?x?xf32, #onnx_ir.dims<batch, seq>>
!Cache = tensor<?x?xf32, #onnx_ir.dims<batch, past>>
!All = tensor<?x?xf32, #onnx_ir.dims<batch, past + seq>>
!Half = tensor<?x?xf32, #onnx_ir.dims<batch, (seq + 1) floordiv 2>>
!Cut = tensor<?x?xf32, #onnx_ir.dims<batch, min(seq, 512)>>
!Flat = tensor<?xf32, #onnx_ir.dims<batch*seq>>
!Found = tensor<2x?xi64, #onnx_ir.dims<u0>>
!Kept = tensor<?x?xf32, #onnx_ir.dims<batch, u1>>
func.func @main(%new: !New, %cache: !Cache, %c: tensor<i1>, %mask: tensor<*xi1>)
    attributes {onnx_ir.assumptions = #onnx_ir.relations<seq le 4096>} {
  %all = onnx_ir.Concat %cache, %new axis = 1 : (!Cache, !New) -> !All loc("all")
  %half = onnx_ir.Slice %new starts = [0] ends = [9999] axes = [1] steps = [2] : (!New) -> !Half loc("half")
  %cut = onnx_ir.Slice %new starts = [0] ends = [512] axes = [1] : (!New) -> !Cut loc("cut")
  %flat = onnx_ir.Reshape %new shape = [-1] : (!New) -> !Flat loc("flat")
  %relu = onnx_ir.Relu %flat : (!Flat) -> !Flat loc("relu")
  %found = onnx_ir.NonZero %new : (!New) -> !Found loc("found")
  %kept = onnx_ir.Compress %new, %mask axis = 1 : (!New, tensor<*xi1>) -> !Kept loc("kept")
  %sum = onnx_ir.Add %new, %new : (!New, !New) -> !onnx_ir.unknown loc("sum")
  %max = onnx_ir.Max %new : (!New) -> !New loc("max")
  %clip = onnx_ir.Clip %new : (!New) -> !New loc("clip")
  %if = onnx_ir.If %c : (tensor<i1>) -> !New then_branch {
    %a = onnx_ir.Abs %new : (!New) -> !onnx_ir.unknown loc("abs")
    onnx_ir.yield %a : !onnx_ir.unknown
  } else_branch {
    %b = onnx_ir.Neg %new : (!New) -> tensor<7xf32> loc("neg")
    onnx_ir.yield %b : tensor<7xf32>
  } loc("if")
  %loop = onnx_ir.Loop none, %c, %new : (tensor<i1>, !New) -> !New body {
  ^bb0(%i: tensor<i64>, %on: tensor<i1>, %state: !New):
    %next = onnx_ir.Exp %state : (!New) -> !New loc("exp")
    onnx_ir.yield %on, %next : tensor<i1>, !New
  } loc("loop")
  onnx_ir.yield where #onnx_ir.relations<u1 le seq>
})";

namespace {
class InterfacesTest : public testing::Test {
protected:
  void SetUp() override {
    DialectRegistry registry;
    registerUpstreamInterfaces(registry);
    context.appendDialectRegistry(registry);
    module = parseSourceString<ModuleOp>(kGraph, &context);
    ASSERT_TRUE(module);
    function = module->lookupSymbol<func::FuncOp>("main");
  }

  Operation *find(StringRef name) {
    Operation *found = nullptr;
    function.walk([&](Operation *op) {
      if (getNodeName(op->getLoc()) == name)
        found = op;
    });
    return found;
  }
  Bounds::Variable size(StringRef name, int64_t axis) {
    return {find(name)->getResult(0), axis};
  }
  Bounds::Variable inputSize(unsigned index, int64_t axis) {
    return {function.getArgument(index), axis};
  }
  std::optional<int64_t> upperBound(StringRef name, int64_t axis) {
    return Bounds::computeConstantBound(BoundType::UB, size(name, axis),
                                        nullptr, /*closedUB=*/true);
  }

  MLIRContext context;
  OwningOpRef<ModuleOp> module;
  func::FuncOp function;
};
} // namespace

TEST_F(InterfacesTest, ReifiesAWholeShape) {
  Operation *op = find("all");
  OpBuilder builder(op);
  ReifiedRankedShapedTypeDims shapes;
  ASSERT_TRUE(succeeded(reifyResultShapes(builder, op, shapes)));
  auto nameOf = [](OpFoldResult size) {
    return cast<Value>(size).getDefiningOp()->getName().getStringRef();
  };
  EXPECT_EQ(nameOf(shapes[0][0]), "tensor.dim");
  EXPECT_EQ(nameOf(shapes[0][1]), "arith.addi");
  EXPECT_TRUE(succeeded(verify(*module)));
}

TEST_F(InterfacesTest, BuildsNothingForAShapeThatItCannotFinish) {
  size_t numOps = function.front().getOperations().size();
  for (StringRef name : {"kept", "found", "sum"}) {
    OpBuilder builder(find(name));
    ReifiedRankedShapedTypeDims shapes;
    EXPECT_TRUE(failed(reifyResultShapes(builder, find(name), shapes)));
    EXPECT_TRUE(shapes.empty());
  }
  EXPECT_EQ(function.front().getOperations().size(), numOps);
}

TEST_F(InterfacesTest, BoundsASize) {
  Value keys = find("all")->getResult(0), cache = function.getArgument(1);
  bool grows = ValueBoundsConstraintSet::compare(
      {keys, 1}, ValueBoundsConstraintSet::GE, {cache, 1});
  EXPECT_TRUE(grows);
  EXPECT_FALSE(Bounds::compare(size("all", 1), Bounds::GT, inputSize(1, 1)));

  EXPECT_EQ(upperBound("half", 1), 2048);
  EXPECT_EQ(upperBound("cut", 1), 512);
  EXPECT_EQ(upperBound("all", 1), std::nullopt);
  EXPECT_EQ(upperBound("found", 1), std::nullopt);
  EXPECT_TRUE(Bounds::compare(size("cut", 1), Bounds::LE, inputSize(0, 1)));
  EXPECT_FALSE(Bounds::compare(size("cut", 1), Bounds::EQ, inputSize(0, 1)));
  EXPECT_TRUE(Bounds::compare(size("kept", 1), Bounds::LE, inputSize(0, 1)));
}

TEST_F(InterfacesTest, EquatesSizes) {
  for (unsigned input : {0, 1})
    EXPECT_TRUE(
        Bounds::compare(size("cut", 0), Bounds::EQ, inputSize(input, 0)));
  EXPECT_TRUE(Bounds::compare(size("relu", 0), Bounds::EQ, size("flat", 0)));
  EXPECT_TRUE(Bounds::compare(size("exp", 1), Bounds::EQ, size("loop", 1)));
  Value state = find("loop")->getRegion(0).getArgument(2);
  EXPECT_TRUE(Bounds::compare({state, 1}, Bounds::EQ, inputSize(0, 1)));
  EXPECT_FALSE(Bounds::compare(size("all", 0), Bounds::EQ, size("all", 1)));
}

TEST_F(InterfacesTest, KnowsWhichRegionsRepeatAndExclude) {
  EXPECT_TRUE(insideMutuallyExclusiveRegions(find("abs"), find("neg")));
  EXPECT_FALSE(getEnclosingRepetitiveRegion(find("abs")));
  EXPECT_EQ(getEnclosingRepetitiveRegion(find("exp")),
            &find("loop")->getRegion(0));
}

/// The graph has verified, though upstream would refuse its Abs and its Neg.
TEST_F(InterfacesTest, HasElementwiseTraits) {
  for (StringRef name : {"relu", "abs", "neg"}) {
    EXPECT_TRUE(find(name)->hasTrait<OpTrait::Elementwise>());
    EXPECT_TRUE(find(name)->hasTrait<OpTrait::SameOperandsAndResultShape>());
    EXPECT_TRUE(find(name)->hasTrait<OpTrait::OneResult>());
    EXPECT_FALSE(OpTrait::hasElementwiseMappableTraits(find(name)));
  }
  for (StringRef name : {"sum", "max"}) {
    EXPECT_TRUE(find(name)->hasTrait<OpTrait::ResultsBroadcastableShape>());
    EXPECT_FALSE(find(name)->hasTrait<OpTrait::Elementwise>());
  }
  for (StringRef name : {"all", "clip"}) {
    EXPECT_FALSE(find(name)->hasTrait<OpTrait::ResultsBroadcastableShape>());
    EXPECT_FALSE(find(name)->hasTrait<OpTrait::Elementwise>());
  }
}
