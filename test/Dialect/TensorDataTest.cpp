//===- TensorDataTest.cpp - Tests of the contents of constants ------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The bytes in the tables are those of `onnx.numpy_helper.from_array`.

#include "onnx-ir/Dialect/TensorData.h"

#include "Dialect/WeightFiles.h"
#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Dialect/Types.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/BuiltinDialect.h"

#include "gmock/gmock.h"

#include <cmath>
#include <numeric>

using namespace mlir;
using namespace mlir::onnx_ir;
using llvm::cantFail;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {
struct Sample {
  StringRef type;
  ArrayRef<double> values;
  StringRef hex;
};

class TensorDataTest : public testing::Test {
protected:
  TensorDataTest() { context.loadDialect<OnnxIRDialect>(); }

  RankedTensorType getType(ArrayRef<int64_t> shape, StringRef element) {
    return RankedTensorType::get(shape, parseType(element.str(), &context));
  }
  llvm::Expected<TensorData> tryParse(StringRef text) {
    return TensorData::get(parseAttribute(text.str(), &context));
  }
  TensorData parse(StringRef text) { return cantFail(tryParse(text)); }
  TensorData count(ArrayRef<int64_t> shape, StringRef element) {
    RankedTensorType type = getType(shape, element);
    SmallVector<int64_t> values(type.getNumElements());
    std::iota(values.begin(), values.end(), 0);
    return TensorData::fromInts(type, values);
  }
  WeightFiles &getFiles() { return WeightFiles::get(&context); }

  MLIRContext context{MLIRContext::Threading::DISABLED};
};
} // namespace

template <typename T>
static std::string getError(llvm::Expected<T> result) {
  return toString(result.takeError());
}

static std::string getHex(const TensorData &data) {
  ArrayRef<char> bytes = data.getBytes();
  return llvm::toHex(StringRef(bytes.data(), bytes.size()), /*LowerCase=*/true);
}

constexpr double kBools[] = {1, 0, 1, 1, 0};
constexpr double kInt2s[] = {1, 0, -2, -1, 1};
constexpr double kUInt2s[] = {1, 0, 3, 2, 3};
constexpr double kInts[] = {1, 0, -8, 7, -3};
constexpr double kUInts[] = {1, 0, 15, 7, 8};
constexpr double kFloats[] = {1, 0, -1.5, 6, 0.5};
constexpr double kPowers[] = {1, 0.25, 4, 2, 0.5};

constexpr Sample kSamples[] = {
    {"i1", kBools, "0100010100"},
    {"i2", kInt2s, "e101"},
    {"i4", kInts, "01780d"},
    {"i8", kInts, "0100f807fd"},
    {"i16", kInts, "01000000f8ff0700fdff"},
    {"i32", kInts, "0100000000000000f8ffffff07000000fdffffff"},
    {"i64", kInts,
     "01000000000000000000000000000000f8ffffffffffffff0700000000000000"
     "fdffffffffffffff"},
    {"ui2", kUInt2s, "b103"},
    {"ui4", kUInts, "017f08"},
    {"ui8", kUInts, "01000f0708"},
    {"ui16", kUInts, "010000000f0007000800"},
    {"ui32", kUInts, "01000000000000000f0000000700000008000000"},
    {"ui64", kUInts,
     "010000000000000000000000000000000f000000000000000700000000000000"
     "0800000000000000"},
    {"f4E2M1FN", kFloats, "027b01"},
    {"f6E2M3FN", kFloats, "08c07204"},
    {"f6E3M2FN", kFloats, "0ce05a08"},
    {"f8E4M3FN", kFloats, "3800bc4c30"},
    {"f8E4M3FNUZ", kFloats, "4000c45438"},
    {"f8E5M2", kFloats, "3c00be4638"},
    {"f8E5M2FNUZ", kFloats, "4000c24a3c"},
    {"f8E8M0FNU", kPowers, "7f7d81807e"},
    {"f16", kFloats, "003c000000be00460038"},
    {"bf16", kFloats, "803f0000c0bfc040003f"},
    {"f32", kFloats, "0000803f000000000000c0bf0000c0400000003f"},
    {"f64", kFloats,
     "000000000000f03f0000000000000000000000000000f8bf0000000000001840"
     "000000000000e03f"},
};

TEST_F(TensorDataTest, ReadsEveryTypeFromEveryStorage) {
  for (const Sample &sample : kSamples) {
    SCOPED_TRACE(sample.type.str());
    RankedTensorType type = getType({5}, sample.type);
    TensorData made = TensorData::fromFloats(type, sample.values);
    EXPECT_EQ(getHex(made), sample.hex);

    // The bytes are not aligned, as in a model.
    std::string memory = "x" + llvm::fromHex(sample.hex);
    ArrayRef<char> bytes(memory.data() + 1, memory.size() - 1);
    auto reference = FileDataAttr::get(
        &context, type, StringAttr::get(&context, "w"), 1, bytes.size(), 0);
    getFiles().bind(reference, bytes);
    Attribute dense = TensorData::fromBytes(type, bytes).toAttribute();
    ASSERT_TRUE(isa<DenseElementsAttr>(dense));
    Attribute resource = getFiles().getResource(type, bytes, "w", nullptr);
    for (Attribute attribute : {dense, resource, Attribute(reference)}) {
      TensorData data = cantFail(TensorData::get(attribute));
      EXPECT_EQ(getHex(data), sample.hex);
      EXPECT_EQ(cantFail(data.getVector<double>()),
                llvm::to_vector(sample.values));
      EXPECT_TRUE(data.isIdenticalTo(made));
    }

    Attribute repeated =
        TensorData::fromFloats(type, sample.values[2]).toAttribute();
    TensorData splat = cantFail(TensorData::get(repeated));
    EXPECT_TRUE(splat.isSplat());
    EXPECT_EQ(cantFail(splat.getVector<float>()),
              SmallVector<float>(5, sample.values[2]));
  }
}

TEST_F(TensorDataTest, AgreesWithMlirOnPackedElements) {
  for (auto [text, hex] :
       std::initializer_list<std::pair<StringRef, StringRef>>{
           {"dense<[true, false, true, true, false]> : tensor<5xi1>",
            "0100010100"},
           {"dense<[1, 0, -8, 7, -3]> : tensor<5xi4>", "01780d"},
           {"dense<[1., 0., -1.5, 6., 0.5]> : tensor<5xf6E2M3FN>", "08c07204"},
           {"dense<[(1., 0.), (-1.5, 6.)]> : tensor<2xcomplex<f32>>",
            "0000803f000000000000c0bf0000c040"}}) {
    TensorData data = parse(text);
    EXPECT_EQ(getHex(data), hex);
    EXPECT_EQ(data.toAttribute(), parseAttribute(text, &context));
  }
}

TEST_F(TensorDataTest, ReadsNumbersArraysAndStrings) {
  EXPECT_EQ(cantFail(parse("-3 : i4").getScalar<int64_t>()), -3);
  EXPECT_EQ(cantFail(parse("true").getScalar<int64_t>()), 1);
  EXPECT_EQ(cantFail(parse("0.5 : f16").getScalar<float>()), 0.5F);
  EXPECT_THAT(parse("array<i32: 4, -1>").getInts(), ElementsAre(4, -1));
  EXPECT_EQ(parse("array<i64>").size(), 0);
  TensorData words = parse(R"(dense<["a", "bc"]> : tensor<2x!onnx_ir.string>)");
  EXPECT_THAT(cantFail(words.takeStrided({2}, 1, {-1}).getVector<StringRef>()),
              ElementsAre("bc", "a"));
  EXPECT_TRUE(words.isIdenticalTo(
      TensorData::fromStrings(words.getType(), {"a", "bc"})));
  EXPECT_FALSE(
      words.isIdenticalTo(TensorData::fromStrings(words.getType(), {"a"})));
}

TEST_F(TensorDataTest, RoundsAsMlDtypesDoes) {
  const double values[] = {0.3, -2.5, 1e9, -INFINITY, NAN,   -0.0,     1e-60,
                           3,   464,  465, 65519,     65520, 0x1.8p-24};
  for (auto [type, hex] :
       std::initializer_list<std::pair<StringRef, StringRef>>{
           {"f16", "cd3400c1007c00fc007e008000000042405f445fff7b007c0200"},
           {"bf16", "9a3e20c06e4e80ffc07f008000004040e843e84380478047c033"},
           {"f8E4M3FN", "2ac27fff7f8000447e7f7f7f00"},
           {"f8E4M3FNUZ", "32ca80808000004c8080808000"},
           {"f8E5M2", "35c17cfc7e8000425f5f7c7c00"},
           {"f8E5M2FNUZ", "39c58080800000466363808000"},
           {"f4E2M1FN", "c1f78850777700"},
           {"f6E2M3FN", "82fcfd200850dff77d00"},
           {"f6E3M2FN", "45fcfd200848dff77d00"},
           {"f8E8M0FNU", "7dff9dffffff008188888f8f68"}})
    EXPECT_EQ(getHex(TensorData::fromFloats(getType({13}, type), values)), hex)
        << type.str();
}

TEST_F(TensorDataTest, DecodesEveryNarrowFloatAsLlvmDoes) {
  for (const Sample &sample : kSamples) {
    auto real = dyn_cast<FloatType>(parseType(sample.type, &context));
    if (!real || real.getWidth() > 16)
      continue;
    for (uint32_t code = 0; code >> real.getWidth() == 0; ++code) {
      APFloat expected(real.getFloatSemantics(), APInt(real.getWidth(), code));
      TensorData data =
          cantFail(TensorData::get(FloatAttr::get(real, expected)));
      double value = data.getFloats().front();
      ASSERT_EQ(std::isnan(value), expected.isNaN())
          << sample.type.str() << code;
      if (expected.isNaN())
        continue;
      ASSERT_EQ(value, expected.convertToDouble()) << sample.type.str() << code;
      ASSERT_TRUE(
          TensorData::fromFloats(data.getType(), value).isIdenticalTo(data));
    }
  }
}

TEST_F(TensorDataTest, RoundsOnce) {
  // Each is just above a tie, which a wider float on the way would turn into.
  auto fromInt = [&](StringRef type, int64_t value) {
    return TensorData::fromInts(getType({}, type), value).getFloats().front();
  };
  EXPECT_EQ(fromInt("f32", (1LL << 60) + (1LL << 36) + 1), 0x1.000002p60);
  EXPECT_EQ(fromInt("bf16", -(1LL << 60) - (1LL << 52) - 1), -0x1.02p60);
  EXPECT_EQ(fromInt("f64", (1LL << 60) + 1), 0x1p60);
  EXPECT_THAT(TensorData::fromFloats(getType({}, "f16"), 1 + 0x1p-11 + 0x1p-40)
                  .getFloats(),
              ElementsAre(1 + 0x1p-10));
}

TEST_F(TensorDataTest, TruncatesAndWrapsIntegers) {
  EXPECT_THAT(TensorData::fromFloats(getType({5}, "i8"),
                                     {-1.9, 200.5, NAN, INFINITY, 1e300})
                  .getInts(),
              ElementsAre(-1, -56, 0, 0, 0));
  EXPECT_THAT(TensorData::fromFloats(getType({}, "ui64"), 0x1.8p63).getFloats(),
              ElementsAre(0x1.8p63));
  EXPECT_THAT(TensorData::fromInts(getType({3}, "i4"), {8, -9, 16}).getInts(),
              ElementsAre(-8, 7, 0));
  EXPECT_THAT(TensorData::fromInts(getType({2}, "i1"), {256, 0}).getInts(),
              ElementsAre(1, 0));
  EXPECT_THAT(TensorData::fromFloats(getType({2}, "i1"), {0.1, -0.0}).getInts(),
              ElementsAre(1, 0));
}

TEST_F(TensorDataTest, SaysWhyAnElementCannotBeRead) {
  EXPECT_THAT(getError(parse("dense<1> : tensor<0xi64>").getScalar<int64_t>()),
              HasSubstr("the tensor is empty"));
  EXPECT_THAT(getError(parse("dense<1> : tensor<2xi64>").getScalar<int64_t>()),
              HasSubstr("expected one element, but the tensor has 2"));
  EXPECT_THAT(getError(parse("1.0 : f32").getScalar<int64_t>()),
              HasSubstr("expected integers, but the elements have type f32"));
  EXPECT_THAT(getError(parse("1 : i8").getScalar<StringRef>()),
              HasSubstr("expected strings"));
  EXPECT_THAT(
      getError(
          parse("dense<(1., 2.)> : tensor<complex<f64>>").getScalar<double>()),
      HasSubstr("expected real numbers"));
  EXPECT_THAT(
      getError(parse("9223372036854775808 : ui64").getScalar<int64_t>()),
      HasSubstr("9223372036854775808 is out of range"));
  EXPECT_THAT(getError(parse("1.0e39 : f64").getScalar<float>()),
              HasSubstr("out of range for float"));
  EXPECT_THAT(
      getError(
          parse("dense<1> : tensor<1000000x1000000xi8>").getVector<int64_t>()),
      HasSubstr("too large"));
}

TEST_F(TensorDataTest, SaysWhyAnAttributeCannotBeRead) {
  EXPECT_THAT(getError(tryParse("unit")), HasSubstr("expected a tensor"));
  EXPECT_THAT(getError(tryParse("dense<1> : tensor<2xi7>")),
              HasSubstr("i7 is no element type"));
  EXPECT_THAT(getError(tryParse("dense<1> : tensor<4294967296x4294967296xi8>")),
              HasSubstr("overflows"));
  EXPECT_THAT(getError(tryParse("dense_resource<__elided__> : tensor<2xi8>")),
              HasSubstr("has no data"));
  EXPECT_THAT(
      getError(tryParse(
          R"(#onnx_ir.file<"w", offset = 0, length = 2, stamp = 0> : tensor<2xi8>)")),
      HasSubstr("has not been opened"));
  const char bytes[7] = {};
  EXPECT_THAT(
      getError(TensorData::get(
          getFiles().getResource(getType({2}, "f32"), bytes, "w", nullptr))),
      HasSubstr("tensor<2xf32> takes 8 bytes, but the resource 'w' has 7"));
}

TEST_F(TensorDataTest, MovesElementsOfEveryWidth) {
  for (StringRef type : {"i4", "f6E2M3FN", "i8", "f16", "f32", "i64"}) {
    SCOPED_TRACE(type.str());
    TensorData data = count({2, 3}, type);
    EXPECT_THAT(data.takeStrided({3, 2}, 0, {1, 3}).getFloats(),
                ElementsAre(0, 3, 1, 4, 2, 5));
    EXPECT_THAT(data.takeStrided({2, 2}, 5, {-3, -2}).getFloats(),
                ElementsAre(5, 3, 2, 0));
    EXPECT_THAT(data.takeStrided({3}, 1, {1}).getFloats(),
                ElementsAre(1, 2, 3));
    EXPECT_THAT(data.take({4}, {3, 1}, 2).getFloats(), ElementsAre(3, 4, 1, 2));
    EXPECT_THAT(count({2, 1}, type).broadcastTo({2, 2, 2}).getFloats(),
                ElementsAre(0, 0, 1, 1, 0, 0, 1, 1));
    TensorData sixes = TensorData::fromInts(getType({2, 2}, type), 6);
    EXPECT_THAT(TensorData::concatenate({data, count({2, 0}, type), sixes}, 1)
                    .getFloats(),
                ElementsAre(0, 1, 2, 6, 6, 3, 4, 5, 6, 6));
  }
}

TEST_F(TensorDataTest, TransposesMatricesWiderThanABand) {
  constexpr int64_t kRows = 70, kColumns = 5, kSize = kRows * kColumns;
  for (StringRef type : {"i16", "f32", "i64"}) {
    // The rows of each matrix are reversed too.
    TensorData moved = count({2, kRows, kColumns}, type)
                           .takeStrided({2, kColumns, kRows}, kSize - kColumns,
                                        {kSize, 1, -kColumns});
    SmallVector<double> expected;
    for (int64_t matrix : {0, 1})
      for (int64_t column : llvm::seq(kColumns))
        for (int64_t row : llvm::reverse(llvm::seq(kRows)))
          expected.push_back(matrix * kSize + row * kColumns + column);
    EXPECT_EQ(moved.getFloats(), expected) << type.str();
  }
}

TEST_F(TensorDataTest, KeepsSplats) {
  constexpr int64_t kHuge = 1 << 20;
  TensorData ones = TensorData::fromInts(getType({kHuge, kHuge}, "f32"), 1);
  EXPECT_TRUE(ones.takeStrided({kHuge, kHuge}, 0, {1, kHuge}).isSplat());
  EXPECT_TRUE(
      count({4}, "i8").takeStrided({kHuge, kHuge}, 2, {0, 0}).isSplat());
  EXPECT_EQ(
      TensorData::concatenate({ones, ones}, 0).toAttribute(),
      parseAttribute("dense<1.0> : tensor<2097152x1048576xf32>", &context));
  EXPECT_EQ(ones.reshape({0}).toAttribute(),
            parseAttribute("dense<> : tensor<0xf32>", &context));
  EXPECT_TRUE(ones.reshape({2}).isIdenticalTo(
      TensorData::fromInts(getType({2}, "f32"), {1, 1})));
}

TEST_F(TensorDataTest, SharesAndReleasesLargeStorage) {
  TensorData large = count({1000}, "i32");
  auto first = cast<DenseResourceElementsAttr>(large.toAttribute("/a/b:0"));
  EXPECT_EQ(first.getData().data(), large.getBytes().data());
  EXPECT_EQ(first.getRawHandle().getKey(), "a_b_0");
  EXPECT_EQ(first.getRawHandle().getBlob()->getDataAlignment(), 4U);

  large = cantFail(TensorData::get(first)).reshape({10, 100});
  EXPECT_EQ(cast<DenseResourceElementsAttr>(large.toAttribute()).getRawHandle(),
            first.getRawHandle());

  getFiles().release(first.getRawHandle());
  EXPECT_TRUE(first.getData().empty());
  auto second = cast<DenseResourceElementsAttr>(large.toAttribute("/a/b:0"));
  EXPECT_EQ(second.getRawHandle().getKey(), "a_b_0$1");
  EXPECT_EQ(cantFail(TensorData::get(second)).getInts().back(), 999);
}

TEST_F(TensorDataTest, PointsIntoKeptBuffersAndCopiesOthers) {
  std::string other(2000, 'x');
  StringRef kept =
      getFiles().adopt(llvm::MemoryBuffer::getMemBufferCopy(other)).getBuffer();
  auto getStored = [&](const char *start) {
    return cast<DenseResourceElementsAttr>(
               getFiles().getAttribute(getType({1999}, "i8"), {start, 1999},
                                       "w"))
        .getData()
        .data();
  };
  EXPECT_EQ(getStored(kept.data() + 1), kept.data() + 1);
  EXPECT_NE(getStored(other.data()), other.data());
}
