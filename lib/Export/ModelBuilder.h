//===- ModelBuilder.h - Types, tensors and attributes as protos -*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_EXPORT_MODELBUILDER_H
#define ONNX_IR_LIB_EXPORT_MODELBUILDER_H

#include "Proto/Model.h"
#include "onnx-ir/Dialect/TensorData.h"
#include "onnx-ir/Dialect/Types.h"

#include "llvm/ADT/StringSet.h"

namespace mlir::onnx_ir {

/// A splat of more bytes is computed by a node, where that is possible.
inline constexpr uint64_t kMaxStoredSplatSize = 16 << 10;
/// The most bytes to which all of a model's larger splats are expanded.
inline constexpr uint64_t kMaxExpandedSplatSize = 256 << 20;

/// A model that is being built, and the weights that it borrows. It does not
/// refer to the IR, only to its context.
class ModelBuilder {
public:
  /// `inputs` are the types of the main graph's inputs.
  explicit ModelBuilder(TypeRange inputs);

  proto::Model &getModel() { return model; }

  /// Raises the version of the file format to at least `version`.
  void requireIrVersion(int64_t version);

  /// Whether ONNX can state `type`, for which it needs all element types.
  static bool canWrite(Type type);
  void writeType(Type type, proto::TypeProto &result);
  /// Gives all values of a type one message, which must then stay as it is.
  void shareType(Type type, proto::ValueInfoProto &value);

  /// Keeps sizes from being written as `name`, which an input's axis will have.
  void reserveDimName(StringRef name) { inputDimNames.insert(name); }

  /// Whether `size` is known, and has only the inputs' symbols.
  bool followsFromInputs(Dim size) const;
  /// Writes `size` as `name` from now on, unless it is unknown.
  void nameSize(Dim size, StringRef name);

  /// Whether there is room to write out all elements of `splat`.
  bool canExpand(const TensorData &splat) const;

  /// Writes a tensor that may be moved to an external file.
  llvm::Error writeWeight(const TensorData &data, proto::TensorProto &result);
  /// The weights that are large enough for an external file.
  ArrayRef<proto::TensorProto *> getLargeWeights() const { return weights; }
  /// Takes all but the first `count` out of those.
  void keepWeightsInline(size_t count) { weights.resize(count); }

  /// Takes the kinds that the config of `onnx_ir.custom` holds.
  llvm::Error writeAttribute(Attribute value, proto::AttributeProto &result);

private:
  int32_t writeElementType(Type elementType);
  const std::string &getDimParam(Dim dim);
  llvm::Error writeTensor(const TensorData &data, proto::TensorProto &result);
  llvm::Error writeTensor(Attribute value, proto::TensorProto &result);
  llvm::Error writeList(ArrayAttr values, proto::AttributeProto &result);

  proto::Model model;
  /// Keeps borrowed bytes alive.
  std::vector<TensorData> lenders;
  std::vector<proto::TensorProto *> weights;
  uint64_t roomForSplats = kMaxExpandedSplatSize;
  llvm::StringSet<> inputDimNames;
  DenseMap<Dim, std::string> dimParams;
  DenseMap<Type, proto::TypeProto *> sharedTypes;
};

/// The bytes that a tensor takes in a file, or the most that 64 bits hold.
uint64_t getWrittenSize(const TensorData &data);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_EXPORT_MODELBUILDER_H
