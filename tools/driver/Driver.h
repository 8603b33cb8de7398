//===- Driver.h - What the command-line tools share -------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_DRIVER_DRIVER_H
#define ONNX_IR_TOOLS_DRIVER_DRIVER_H

#include "onnx-ir/Export/Export.h"
#include "onnx-ir/Import/Import.h"

#include "mlir/Support/Timing.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/CommandLine.h"

namespace mlir::onnx_ir::driver {

enum class InputKind : uint8_t { Any, Model, Ir };
enum class WeightsMode : uint8_t { Embed, Reference };
enum class ModelReport : uint8_t {
  None,
  Summary,
  JsonSummary,
  MemoryPlan,
  JsonMemoryPlan,
  Listing,
  Dot
};

/// One run of a tool: it reads a model or IR, runs passes, and writes either.
struct Job {
  /// "-" is the standard input or output.
  std::string input, output;
  InputKind inputKind = InputKind::Any;
  bool emitOnnx = false;
  /// With `emitOnnx`: writes a model for each part, beside a JSON file.
  bool emitParts = false;
  /// Writes a report and no IR: on the value of this name, or else on all.
  std::optional<std::string> explainShapes;
  /// What to write of the model in place of its IR.
  ModelReport report = ModelReport::None;
  int64_t arenaAlignment = 1;
  WeightsMode weights = WeightsMode::Embed;
  /// The node to write a reproducer for, in place of all else.
  std::optional<std::string> extractedNode;
  ImportOptions importOptions;
  ExportOptions exportOptions;
  MlirOptMainConfig config;
  /// If set, it takes the IR after the passes, and nothing else is written.
  std::function<LogicalResult(Operation *, TimingScope &)> consume;
};

/// The flags that `--help` lists first.
llvm::cl::OptionCategory &getCommonCategory();

/// Adds the flags of every tool to those that are registered, and parses the
/// command line. It exits where that is wrong, or asks for help.
Job parseCommandLine(int argc, char **argv, StringRef overview);

void printVersion(raw_ostream &os);

/// Whether the flag of this name is on the command line.
bool isFlagGiven(StringRef name);

/// Refuses flags that would have no effect on `job`.
LogicalResult checkFlags(const Job &job);

/// Fails if any error was reported.
LogicalResult run(const Job &job, const DialectRegistry &registry);

} // namespace mlir::onnx_ir::driver

#endif // ONNX_IR_TOOLS_DRIVER_DRIVER_H
