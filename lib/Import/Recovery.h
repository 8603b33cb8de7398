//===- Recovery.h - Going on after an error ---------------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_LIB_IMPORT_RECOVERY_H
#define ONNX_IR_LIB_IMPORT_RECOVERY_H

#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Error.h"

#include <set>

namespace mlir::onnx_ir {

/// Decides whether an error ends the import.
class Recovery {
public:
  Recovery(Location fileLoc, bool keepGoing)
      : fileLoc(fileLoc), keepGoing(keepGoing) {}

  /// Gives `error` back, unless the import keeps going. It is then reported,
  /// after the open subjects, and only once for all copies of a function.
  llvm::Error tolerate(llvm::Error error);

  /// Warns of what ONNX's checker objects to, though its meaning is plain. Each
  /// `cause` is reported once, after the open subjects and with its `detail`.
  void warn(const Twine &cause, const Twine &detail = "");

  /// What the errors are about while it exists. `source` is that part of the
  /// model.
  class Subject {
  public:
    Subject(Recovery &recovery, const void *source,
            function_ref<std::string()> describe)
        : recovery(recovery) {
      recovery.subjects.emplace_back(source, describe);
    }
    Subject(const Subject &) = delete;
    ~Subject() { recovery.subjects.pop_back(); }

  private:
    Recovery &recovery;
  };

private:
  std::string describeSubjects() const;

  Location fileLoc;
  bool keepGoing;
  SmallVector<std::pair<const void *, function_ref<std::string()>>> subjects;
  std::set<std::pair<const void *, std::string>> reported;
  llvm::StringSet<> warned;
};

/// Builds the custom op that stands for what could not be imported.
Operation *buildStandIn(OpBuilder &builder, Location loc, StringRef opType,
                        ValueRange inputs, size_t numResults);

/// Reports each op in `root` that does not verify, and replaces it by a
/// stand-in.
void replaceInvalidOps(Operation *root);

} // namespace mlir::onnx_ir

#endif // ONNX_IR_LIB_IMPORT_RECOVERY_H
