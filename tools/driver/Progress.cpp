//===- Progress.cpp - A status line for long runs -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Progress.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/Process.h"

using namespace mlir;
using namespace mlir::onnx_ir::driver;

static constexpr std::chrono::seconds kDelay(1);
static constexpr std::chrono::milliseconds kInterval(200);
static constexpr StringLiteral kEraseToEnd = "\x1b[K";

Progress::Progress(MLIRContext *context)
    : eraser(context,
             [this](Diagnostic &) {
               std::scoped_lock lock(mutex);
               erase();
               quietUntil = Clock::now() + kDelay;
               return failure();
             }),
      quietUntil(start + kDelay) {
  if (llvm::sys::Process::StandardErrIsDisplayed())
    drawer = std::thread([this] { drawUntilDone(); });
}

Progress::~Progress() {
  if (!drawer.joinable())
    return;
  {
    std::scoped_lock lock(mutex);
    isDone = true;
    erase();
  }
  ended.notify_one();
  drawer.join();
}

void Progress::begin(const Twine &name) {
  std::scoped_lock lock(mutex);
  step = name.str();
  if (step.empty())
    erase();
}

void Progress::addWritten(uint64_t bytes) {
  std::scoped_lock lock(mutex);
  written += bytes;
}

namespace {
struct PassSteps : PassInstrumentation {
  explicit PassSteps(Progress &progress) : progress(progress) {}

  void runBeforePass(Pass *pass, Operation *) override {
    // An adaptor, which runs nested passes, has no flag.
    if (!pass->getArgument().empty())
      progress.begin("Running --" + pass->getArgument());
  }
  // The IR may be printed between passes.
  void runAfterPass(Pass *, Operation *) override { progress.begin(""); }
  void runAfterPassFailed(Pass *, Operation *) override { progress.begin(""); }

  Progress &progress;
};
} // namespace

void Progress::follow(PassManager &passes) {
  passes.addInstrumentation(std::make_unique<PassSteps>(*this));
}

void Progress::drawUntilDone() {
  std::unique_lock lock(mutex);
  while (!ended.wait_for(lock, kInterval, [&] { return isDone; })) {
    Clock::time_point now = Clock::now();
    if (step.empty() || now < quietUntil)
      continue;
    std::string line = step;
    llvm::raw_string_ostream os(line);
    os << ": " << (now - start) / std::chrono::seconds(1) << " s";
    if (uint64_t megabytes = written >> 20)
      os << ", " << megabytes << " MB written";
    os << kEraseToEnd << '\r';
    llvm::errs() << line;
    isShown = true;
  }
}

void Progress::erase() {
  if (std::exchange(isShown, false))
    llvm::errs() << kEraseToEnd;
}
