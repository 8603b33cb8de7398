//===- ThreadsTest.cpp - Several threads give what one gives --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Export/Export.h"
#include "onnx-ir/Import/Import.h"
#include "onnx-ir/Transforms/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/PassManager.h"
#include "llvm/Support/ThreadPool.h"
#include "gtest/gtest.h"

#include <future>

using namespace mlir;
using namespace mlir::onnx_ir;

static constexpr unsigned kThreads = 4;

/// They have formulas, regions, external data, and weights that get folded.
static constexpr const char *kModels[] = {
    CORPUS "/models/bert_ts17/model.onnx",
    CORPUS "/models/greedy_loop_ts17/model.onnx",
    CORPUS "/models/qwen2_kv_extdata_ts20/model.onnx"};

static std::string exportToString(ModuleOp module) {
  std::string bytes;
  llvm::raw_string_ostream os(bytes);
  EXPECT_TRUE(succeeded(exportModel(module, os)));
  return bytes;
}

static void runOnEachFunction(ModuleOp module) {
  PassManager passes(module.getContext());
  passes.addNestedPass<func::FuncOp>(createPipelinePass());
  passes.addNestedPass<func::FuncOp>(createDecomposePass());
  EXPECT_TRUE(succeeded(passes.run(module)));
}

static std::string convertAlone(const char *path) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  OwningOpRef<ModuleOp> module = importModel(path, &context);
  if (!module) {
    ADD_FAILURE() << "cannot import " << path;
    return "";
  }
  runOnEachFunction(*module);
  return exportToString(*module);
}

TEST(Threads, SeveralContextsImportAtOnce) {
  for (const char *path : kModels) {
    std::vector<std::future<std::string>> results(kThreads);
    for (std::future<std::string> &result : results)
      result = std::async(std::launch::async, convertAlone, path);
    std::string expected = convertAlone(path);
    for (std::future<std::string> &result : results)
      EXPECT_TRUE(result.get() == expected) << path;
  }
}

TEST(Threads, OneContextRunsPassesOnSeveralFunctions) {
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(kThreads));
  for (const char *path : kModels) {
    MLIRContext context(MLIRContext::Threading::DISABLED);
    context.setThreadPool(pool);
    OwningOpRef<ModuleOp> module = importModel(path, &context);
    ASSERT_TRUE(module) << path;

    // The copies share their weights, symbols and types.
    SymbolTable symbols(*module);
    Operation *main = symbols.lookup("main");
    for (unsigned i = 1; i < kThreads; ++i)
      symbols.insert(main->clone());
    runOnEachFunction(*module);

    std::string expected = convertAlone(path);
    for (auto function : module->getOps<func::FuncOp>()) {
      OwningOpRef<ModuleOp> single = ModuleOp::create(module->getLoc());
      (*single)->setAttrs((*module)->getAttrDictionary());
      func::FuncOp copy = function.clone();
      copy.setSymName("main");
      single->push_back(copy);
      EXPECT_TRUE(exportToString(*single) == expected) << path;
    }
  }
}
