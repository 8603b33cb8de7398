//===- Statistics.cpp - Counts what passes do -----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Transforms/Statistics.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "llvm/Support/Format.h"

#include <map>

using namespace mlir;
using namespace mlir::onnx_ir;

using Counts = std::map<std::string, uint64_t>;

namespace {
/// One run of a pass on one op. A pass may run others.
struct PassRun {
  Counts counts;
  PassRun *outer;
};
} // namespace

static thread_local PassRun *currentRun = nullptr;

bool onnx_ir::areStatisticsWanted() { return currentRun != nullptr; }

void onnx_ir::addToStatistic(const Twine &name, uint64_t amount) {
  if (currentRun && amount != 0)
    currentRun->counts[name.str()] += amount;
}

namespace {
/// The pass manager calls it on the pass's own thread, and under a lock.
class Report : public PassInstrumentation {
public:
  Report(raw_ostream &os, PassDisplayMode mode) : os(os), mode(mode) {}
  ~Report() override;

  void runBeforePass(Pass *, Operation *) override {
    currentRun = new PassRun{{}, currentRun};
  }
  void runAfterPass(Pass *pass, Operation *) override;
  void runAfterPassFailed(Pass *pass, Operation *op) override {
    runAfterPass(pass, op);
  }

private:
  struct Entry {
    const void *key;
    std::string title;
    Counts counts;
  };

  raw_ostream &os;
  PassDisplayMode mode;
  std::vector<Entry> entries;
};
} // namespace

void Report::runAfterPass(Pass *pass, Operation *) {
  std::unique_ptr<PassRun> run(std::exchange(currentRun, currentRun->outer));
  if (run->counts.empty())
    return;
  const void *key = mode == PassDisplayMode::List
                        ? pass->getTypeID().getAsOpaquePointer()
                        : pass->getThreadingSiblingOrThis();
  auto entry = llvm::find_if(
      entries, [&](const Entry &known) { return known.key == key; });
  if (entry == entries.end()) {
    StringRef flag = pass->getArgument();
    entry = entries.insert(
        entry, {key, (flag.empty() ? pass->getName() : flag).str(), {}});
  }
  for (const auto &[name, count] : run->counts)
    entry->counts[name] += count;
}

Report::~Report() {
  std::string line = "===" + std::string(73, '-') + "===\n";
  os << line;
  os.indent(25) << "... Pass statistics report ...\n" << line;
  for (const Entry &entry : entries) {
    os << entry.title << "\n";
    for (const auto &[name, count] : entry.counts)
      os << "  (S) " << llvm::format_decimal(static_cast<int64_t>(count), 5)
         << " " << name << "\n";
  }
}

void onnx_ir::reportStatistics(PassManager &passes, raw_ostream &os,
                               PassDisplayMode mode) {
  passes.addInstrumentation(std::make_unique<Report>(os, mode));
}
