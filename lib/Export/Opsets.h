//===- Opsets.h - The versions that a model imports -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_EXPORT_OPSETS_H
#define ONNX_IR_LIB_EXPORT_OPSETS_H

#include "Dialect/Signature.h"

namespace mlir::onnx_ir {

/// The first opset with NumPy's broadcasting, and the first that is written.
inline constexpr int kOldestOpset = 7;

/// The opset of each domain. The default domain is "".
class TargetOpsets {
public:
  /// Takes the opsets in a module's `onnx_ir.model`, which may be null.
  explicit TargetOpsets(DictionaryAttr model);

  bool has(StringRef domain) const { return versions.contains(domain); }
  int64_t get(StringRef domain) const;
  void set(StringRef domain, int64_t opset) { versions[domain] = opset; }

  /// The opset that the model came with, or one above all if it had none.
  int64_t getOriginal(StringRef domain) const {
    return originals.lookup_or(domain, kNewestVersion);
  }

  /// The version of an operator that its domain's opset selects, or 0.
  int getVersion(const OpSignature &signature) const;

  /// Whether an operator of the default domain can give values of `type`.
  bool canProduce(StringRef onnxName, Type type) const;

private:
  DenseMap<StringRef, int64_t> versions;
  DenseMap<StringRef, int64_t> originals;
};

/// The newest opset of a domain that changed an operator, or 0.
int getNewestOpset(StringRef domain);

/// The first version of the file format that has an opset, or an element type.
int64_t getFirstIrVersion(StringRef domain, int64_t opset);
int64_t getFirstIrVersion(DataType dataType);

/// Why a node cannot be written with the opsets at hand.
class Obstacle : public llvm::ErrorInfo<Obstacle> {
public:
  Obstacle(Location loc, std::string subject, StringRef domain,
           std::string reason)
      : loc(loc), subject(std::move(subject)), domain(domain),
        reason(std::move(reason)) {}

  void log(raw_ostream &os) const override { os << subject << ": " << reason; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  static char ID; // NOLINT(readability-identifier-naming)

  Location loc;
  /// The node, as messages name it.
  std::string subject;
  /// The domain of which another opset may help.
  StringRef domain;
  std::string reason;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_EXPORT_OPSETS_H
