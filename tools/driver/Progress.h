//===- Progress.h - A status line for long runs -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_TOOLS_DRIVER_PROGRESS_H
#define ONNX_IR_TOOLS_DRIVER_PROGRESS_H

#include "mlir/IR/Diagnostics.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace mlir {
class PassManager;
} // namespace mlir

namespace mlir::onnx_ir::driver {

/// Shows what a run is doing once it has taken a second, if the standard error
/// is a terminal. The line is erased before each diagnostic, and at the end.
class Progress {
public:
  /// Create it after the handler that prints the context's diagnostics.
  explicit Progress(MLIRContext *context);
  ~Progress();

  /// Names the current step. An empty name shows nothing, and so leaves the
  /// terminal to others.
  void begin(const Twine &name);
  /// Makes a step of each pass.
  void follow(PassManager &passes);
  void addWritten(uint64_t bytes);

private:
  using Clock = std::chrono::steady_clock;

  void drawUntilDone();
  void erase();

  ScopedDiagnosticHandler eraser;
  const Clock::time_point start = Clock::now();

  std::mutex mutex;
  std::condition_variable ended;
  Clock::time_point quietUntil;
  std::string step;
  uint64_t written = 0;
  bool isShown = false, isDone = false;
  std::thread drawer;
};

} // namespace mlir::onnx_ir::driver

#endif // ONNX_IR_TOOLS_DRIVER_PROGRESS_H
