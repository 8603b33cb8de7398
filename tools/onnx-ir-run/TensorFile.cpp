//===- TensorFile.cpp - Tensors in .pb and .npy files ---------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir-run/TensorFile.h"
#include "onnx-ir-run/Npy.h"

#include "Import/Errors.h"
#include "Import/Tensors.h"
#include "Proto/Writer.h"
#include "Support/OutputFile.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::runner;
using llvm::Expected;

static Expected<NamedTensor> readProto(StringRef content, StringRef path,
                                       MLIRContext *context) {
  proto::TensorProto tensor;
  if (content.size() > proto::kMaxFileSize ||
      !tensor.ParseFromArray(content.data(),
                             static_cast<int>(content.size())) ||
      !tensor.has_data_type())
    return makeError("it is neither an ONNX TensorProto nor a NumPy array");

  proto::Model model;
  TypeImporter types(context);
  WeightFiles &files = WeightFiles::get(context);
  ExternalData externalData(files, path, {});
  Expected<TypedAttr> attribute =
      TensorImporter(model, types, files, externalData)
          .import(tensor, tensor.name());
  if (!attribute)
    return attribute.takeError();
  Expected<TensorData> data = TensorData::get(*attribute);
  if (!data)
    return data.takeError();
  return NamedTensor{tensor.name(), *data};
}

Expected<NamedTensor>
runner::readTensorFile(StringRef path, MLIRContext *context, Type opaqueType) {
  auto file = llvm::MemoryBuffer::getFile(path, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  if (!file)
    return makeError("cannot read the file: {0}", file.getError().message());
  StringRef content = (*file)->getBuffer();
  if (content.starts_with("PK\x03\x04"))
    return makeError("it is a zip archive, as a .npz or a .pt file is; save "
                     "each tensor in a .npy file of its own, with numpy.save");
  if (!isNpy(content))
    return readProto(content, path, context);
  Expected<TensorData> data = readNpy(content, context, opaqueType);
  if (!data)
    return data.takeError();
  return NamedTensor{"", *data};
}

static llvm::Error writeProto(const NamedTensor &tensor, raw_ostream &os) {
  const TensorData &data = tensor.data;
  proto::TensorProto message;
  message.set_name(tensor.name);
  message.set_data_type(static_cast<int>(*getDataType(data.getElementType())));
  message.mutable_dims()->Add(data.getShape().begin(), data.getShape().end());
  message.mutable_raw_data()->assign(data.getBytes().begin(),
                                     data.getBytes().end());
  if (message.ByteSizeLong() > proto::kMaxFileSize)
    return makeError("{0} is too large for protobuf; use --output-format=npy",
                     data.getType());
  os << message.SerializeAsString();
  return llvm::Error::success();
}

llvm::Error runner::writeTensorFile(StringRef path, const NamedTensor &tensor) {
  Expected<std::unique_ptr<OutputFile>> file = OutputFile::create(path);
  if (!file)
    return file.takeError();
  raw_ostream &os = (*file)->getStream();
  if (llvm::Error error = path.ends_with(".npy") ? writeNpy(tensor.data, os)
                                                 : writeProto(tensor, os))
    return addSubject(path, std::move(error));
  return (*file)->commit();
}
