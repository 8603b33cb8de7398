//===- ProtoTest.cpp - Tests of the reader and the writer -----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Proto/FileKind.h"
#include "Proto/Reader.h"
#include "Proto/Writer.h"

#include "llvm/Support/Memory.h"

#include <gmock/gmock.h>

using namespace mlir::onnx_ir::proto;
using namespace std::string_literals;
using llvm::StringRef;
using testing::HasSubstr;

static llvm::Expected<Model> read(StringRef content, StringRef name = "m") {
  return readModel({content, name});
}

static std::string getRefusal(StringRef content, StringRef name = "m") {
  EXPECT_TRUE(isForModelReader({content, name}));
  return llvm::toString(read(content, name).takeError());
}

static std::string write(const Model &model) {
  EncodedModel encoded = llvm::cantFail(EncodedModel::encode(model));
  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  encoded.write(os);
  EXPECT_EQ(encoded.getSize(), bytes.size());
  return bytes;
}

/// A tensor in each place that can hold one.
static std::vector<TensorProto *> addTensors(ModelProto &model) {
  GraphProto &graph = *model.mutable_graph();
  auto addAttribute = [](auto &body) {
    body.add_node()->set_name("before \xff");
    return body.add_node()->add_attribute();
  };
  return {graph.add_initializer(),
          graph.add_initializer(),
          graph.add_sparse_initializer()->mutable_values(),
          addAttribute(graph)->mutable_t(),
          addAttribute(graph)->add_tensors(),
          addAttribute(*addAttribute(graph)->mutable_g())->mutable_t(),
          addAttribute(*model.add_functions())->mutable_t()};
}

static std::string makeModel(size_t tensorSize) {
  ModelProto model;
  model.set_ir_version(8);
  char fill = 'a';
  for (TensorProto *tensor : addTensors(model)) {
    tensor->set_raw_data(std::string(tensorSize, fill++));
    tensor->set_doc_string("after the data");
  }
  return model.SerializeAsString();
}

TEST(Proto, RoundTripsAtEachSizeOfLengthPrefix) {
  for (size_t size : {0, 1, 127, 128, 1000, 1024, 16383, 16384, 3000000}) {
    std::string bytes = makeModel(size);
    EXPECT_TRUE(write(llvm::cantFail(read(bytes))) == bytes) << size;
  }
}

TEST(Proto, BorrowsAllLargeData) {
  std::string bytes = makeModel(5000);
  Model model = llvm::cantFail(read(bytes));
  EXPECT_LT(model.getProto().ByteSizeLong(), 5000U);
  llvm::ArrayRef<char> data =
      model.getRawData(model.getProto().graph().initializer(1));
  EXPECT_EQ(data.data(), bytes.data() + bytes.find("bbbbb"));
  EXPECT_EQ(data.size(), 5000U);
}

TEST(Proto, BorrowsFloatListThatIsTheWholeTensor) {
  ModelProto source;
  source.set_ir_version(8);
  for (int64_t size : {1000, 999}) {
    TensorProto &tensor = *source.mutable_graph()->add_initializer();
    tensor.set_data_type(TensorProto::FLOAT);
    tensor.add_dims(size);
    tensor.mutable_float_data()->Resize(1000, 1.0F);
  }
  std::string bytes = source.SerializeAsString();
  Model model = llvm::cantFail(read(bytes));
  const GraphProto &graph = model.getProto().graph();
  EXPECT_EQ(model.getBorrowedData(graph.initializer(0)).size(), 4000U);
  EXPECT_EQ(graph.initializer(1).float_data_size(), 1000);
}

TEST(Proto, SizesAModelWithoutReadingItsData) {
  constexpr size_t kSize = size_t(1) << 30;
  std::error_code error;
  llvm::sys::OwningMemoryBlock unreadable(
      llvm::sys::Memory::allocateMappedMemory(kSize, nullptr, 0, error));
  ASSERT_FALSE(error);
  Model model;
  for (TensorProto *tensor : addTensors(model.getProto()))
    model.borrowRawData(*tensor,
                        {static_cast<char *>(unreadable.base()), kSize});
  EXPECT_EQ(llvm::cantFail(EncodedModel::encode(model)).getSize() / kSize, 7U);
}

TEST(Proto, KeepsQuietAboutNamesAndNewFields) {
  std::string bytes = makeModel(2000) + "\xf8\x06\x01";
  testing::internal::CaptureStderr();
  EXPECT_TRUE(write(llvm::cantFail(read(bytes))) == bytes);
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Proto, ReadsText) {
  StringRef text = "\xef\xbb\xbf# A note.\r\nir_version: 9\r\ngraph {\r\n}\r\n";
  EXPECT_TRUE(isForModelReader({text, "-"}));
  EXPECT_EQ(llvm::cantFail(read(text)).getProto().ir_version(), 9);
  EXPECT_THAT(getRefusal("graph {\r\n  nodes {}\r\n}"),
              testing::AllOf(HasSubstr("line 2, column "),
                             HasSubstr("\"GraphProto\""), HasSubstr("nodes")));
  EXPECT_THAT(getRefusal("grap {}", "m.textproto"), HasSubstr("line 1"));
}

TEST(Proto, NamesWrongFiles) {
  EXPECT_THAT(getRefusal(""), HasSubstr("empty"));
  EXPECT_THAT(getRefusal("version https://git-lfs.github.com/spec/v1\n"),
              HasSubstr("Git LFS"));
  EXPECT_THAT(getRefusal("\n<!DOCTYPE html>"), HasSubstr("web page"));
  EXPECT_THAT(getRefusal("<ir_version: 8>"), HasSubstr("compact text"));
  EXPECT_THAT(getRefusal("{ \"error\": 404 }"), HasSubstr("JSON"));
  EXPECT_THAT(getRefusal("PK\x03\x04"), HasSubstr("zip"));
  EXPECT_THAT(getRefusal("\x1f\x8b\x08"), HasSubstr("gzip"));
  EXPECT_THAT(getRefusal("\x08\0\0\0\0\0\0\0{}      "s),
              HasSubstr("safetensors"));
  EXPECT_THAT(getRefusal("\x08\x08\x3a\x02\x0a\x05"), HasSubstr("byte 4"));
}

TEST(Proto, NamesACutOffFile) {
  std::string bytes = makeModel(2000);
  for (size_t size : {1, 3, 4, 5, 100, 5000})
    EXPECT_THAT(getRefusal(bytes.substr(0, size)), HasSubstr("cut off"));
  EXPECT_THAT(getRefusal(bytes.substr(0, bytes.size() - 1)),
              HasSubstr("at least " + std::to_string(bytes.size())));
}

TEST(Proto, LimitsNesting) {
  auto nest = [](int levels) {
    ModelProto model;
    GraphProto *graph = model.mutable_graph();
    for (int i = 0; i < levels; ++i)
      graph = graph->add_node()->add_attribute()->mutable_g();
    model.set_ir_version(8);
    return model.SerializeAsString();
  };
  EXPECT_EQ(getRefusal(nest(66)), "");
  EXPECT_THAT(getRefusal(nest(67)), HasSubstr("nested too deeply"));
  EXPECT_THAT(getRefusal(nest(1000)), HasSubstr("nested too deeply"));
}

TEST(Proto, LeavesMlirAlone) {
  for (StringRef ir : {"module {}", "// graph\n", "#loc = loc(unknown)\nfunc",
                       "{-# #-}", "\"a.b\"() : () -> ()", "ML\xefR\x01"})
    EXPECT_FALSE(isForModelReader({ir, "m"})) << ir.str();
}
