//===- Operator.h - The records of OnnxOps ----------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_ONNX_IR_TBLGEN_OPERATOR_H
#define ONNX_IR_TOOLS_ONNX_IR_TBLGEN_OPERATOR_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/TableGen/Record.h"

#include <climits>
#include <string>
#include <vector>

namespace mlir::onnx_ir::tblgen {

/// The element types that a field allows in the same containers and versions.
struct TypeGroup {
  /// Outermost first.
  llvm::SmallVector<llvm::StringRef, 2> containers;
  int since = 0;
  int before = INT_MAX;
  std::vector<const llvm::Record *> elements;
};

struct Field {
  Field(const llvm::Record *record, llvm::StringRef odsName);

  llvm::StringRef getString(llvm::StringRef key) const {
    return record->getValueAsString(key);
  }
  int64_t getInt(llvm::StringRef key) const {
    return record->getValueAsInt(key);
  }
  std::vector<llvm::StringRef> getCases() const {
    return record->getValueAsListOfStrings("cases");
  }
  bool isParameter() const {
    return !types.empty() && getString("kind") != "None";
  }

  const llvm::Record *record;
  llvm::StringRef odsName;
  /// ONNX's name, which lacks the underscore that avoids a clash in ODS.
  llvm::StringRef name;
  std::vector<TypeGroup> types;
};

struct Operator {
  explicit Operator(const llvm::Record *record);

  /// The name of the file that defines the op, without its extension.
  llvm::StringRef getFamily() const;

  const llvm::Record *record;
  llvm::StringRef domain;
  llvm::StringRef onnxName;
  std::vector<int64_t> versions;
  std::vector<Field> inputs, config, outputs;
  std::vector<llvm::StringRef> regions;
};

/// Sorted by domain and name.
std::vector<Operator> getOperators(const llvm::RecordKeeper &records);

} // namespace mlir::onnx_ir::tblgen

#endif // ONNX_IR_TOOLS_ONNX_IR_TBLGEN_OPERATOR_H
