//===- Content.cpp - What an output holds ---------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Support/Content.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using mlir::onnx_ir::Content;

StringRef mlir::onnx_ir::describe(Content content) {
  switch (content) {
  case Content::Model:
    return "an ONNX model";
  case Content::ModelText:
    return "a model in protobuf's text format";
  case Content::IrText:
    return "IR as text";
  case Content::Bytecode:
    return "IR as bytecode";
  case Content::Report:
    return "a report";
  case Content::Json:
    return "JSON";
  case Content::Dot:
    return "a graph for Graphviz";
  case Content::Weights:
    return "weights as safetensors";
  case Content::MachineCode:
    return "machine code";
  case Content::Header:
    return "a C header";
  case Content::CompiledWeights:
    return "weights as compiled code reads them";
  }
  llvm_unreachable("unknown content");
}

/// Empty for an extension that says nothing.
static StringRef getPromisedContent(StringRef extension) {
  using mlir::onnx_ir::describe;
  const std::pair<StringRef, StringRef> known[] = {
      {".onnx .pb", describe(Content::Model)},
      {".textproto .txtpb .pbtxt .prototxt", describe(Content::ModelText)},
      {".mlir", describe(Content::IrText)},
      {".mlirbc", describe(Content::Bytecode)},
      {".json", describe(Content::Json)},
      {".dot .gv", describe(Content::Dot)},
      {".safetensors", describe(Content::Weights)},
      {".o .obj .so .dylib", describe(Content::MachineCode)},
      {".h", describe(Content::Header)},
      {".a .lib", "a static library"},
      {".c .cc .cpp .ll .s", "source code"},
      {".onnxtxt", "a model in ONNX's compact text"},
      {".ort", "a model in ONNX Runtime's own format"},
      {".vmfb", "a module that IREE has compiled"},
      {".svg .png .pdf", "a picture"}};
  for (auto [extensions, content] : known)
    if (is_contained(split(extensions, ' '), extension))
      return content;
  return "";
}

Error mlir::onnx_ir::checkExtension(StringRef path, Content content) {
  StringRef promised = getPromisedContent(sys::path::extension(path).lower());
  if (promised.empty() || promised == describe(content))
    return Error::success();
  return createStringError("the name '" + path + "' stands for " + promised +
                           ", but the output is " + describe(content));
}
