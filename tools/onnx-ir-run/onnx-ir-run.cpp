//===- onnx-ir-run.cpp - Compiles a model, and runs it --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/CodegenFlags.h"
#include "driver/Diagnostics.h"
#include "onnx-ir-run/Execution.h"
#include "onnx-ir-run/Ports.h"
#include "onnx-ir-run/Report.h"
#include "onnx-ir-run/TensorFile.h"

#include "Codegen/Entry/Program.h"
#include "onnx-ir/Dialect/Dialect.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/InitLLVM.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::runner;
using codegen::Port;
using driver::reportError;
namespace cl = llvm::cl;

static constexpr StringLiteral kOverview =
    R"(Compiles an ONNX model, its IR, or that lowered to linalg or TOSA, and runs it.

  Show the outputs, and store them:
    onnx-ir-run model.onnx --input=x.npy --input=y.pb --output-dir=results
  Compare them with a test data set:
    onnx-ir-run model.onnx --check=test_data_set_0
)";

namespace {
enum class FileFormat : uint8_t { Proto, Npy };

struct Flags : driver::CodegenFlags {
  cl::list<std::string> inputs{
      "input",
      cl::desc("A tensor, as .pb or .npy, for the input that it "
               "names, or else for the one at its position"),
      cl::value_desc("[name=]file"), common};
  cl::opt<std::string> weightsFile{
      "weights-file",
      cl::desc("The safetensors file of the weights that are arguments"),
      cl::value_desc("file"), common};
  cl::opt<std::string> outputDir{"output-dir",
                                 cl::desc("Write output_K files here"),
                                 cl::value_desc("folder"), common};
  cl::opt<FileFormat> outputFormat{
      "output-format", cl::desc("The format of those files"),
      cl::values(clEnumValN(FileFormat::Proto, "pb", "TensorProto (default)"),
                 clEnumValN(FileFormat::Npy, "npy", "NumPy array")),
      common};
  cl::opt<std::string> check{
      "check",
      cl::desc("Compare with the output_K.pb here; without --input, "
               "run on the input_K.pb"),
      cl::value_desc("folder"), common};
  cl::opt<double> rtol{
      "rtol", cl::desc("The relative error that --check allows (1e-3)"),
      cl::init(1e-3), common};
  cl::opt<double> atol{
      "atol", cl::desc("The absolute error that --check allows (1e-7)"),
      cl::init(1e-7), common};
  cl::opt<bool> optimize{"optimize",
                         cl::desc("Have LLVM optimise the code (default, but "
                                  "for plain loops on small data)"),
                         common};
  cl::opt<bool> benchmark{
      "benchmark", cl::desc("Run several times, and print the least time"),
      common};
};
} // namespace

static LogicalResult checkFlags(const Flags &flags) {
  for (auto [flag, needed] : {std::pair<StringRef, StringRef>("rtol", "check"),
                              {"atol", "check"},
                              {"output-format", "output-dir"}})
    if (driver::isFlagGiven(flag) && !driver::isFlagGiven(needed))
      return reportError("", "--" + flag + " applies only with --" + needed);
  if (driver::isFlagGiven("check") && !llvm::sys::fs::is_directory(flags.check))
    return reportError(flags.check, "--check expects a folder");
  if (flags.outputFormat != FileFormat::Npy &&
      llvm::sys::fs::equivalent(flags.outputDir, flags.check))
    return reportError(flags.outputDir,
                       "the outputs would replace those that --check expects; "
                       "choose another --output-dir");
  return success();
}

static std::string getPath(StringRef folder, StringRef stem, size_t number,
                           StringRef extension = "pb") {
  return llvm::formatv("{0}/{1}_{2}.{3}", folder.rtrim('/'), stem, number,
                       extension);
}

static std::vector<std::string> listDataSet(StringRef folder, StringRef stem) {
  std::vector<std::string> paths;
  while (llvm::sys::fs::exists(getPath(folder, stem, paths.size())))
    paths.push_back(getPath(folder, stem, paths.size()));
  return paths;
}

static LogicalResult writeOutputs(const Flags &flags, ArrayRef<Port> ports,
                                  ArrayRef<TensorData> values) {
  if (std::error_code error =
          llvm::sys::fs::create_directories(flags.outputDir))
    return reportError(flags.outputDir,
                       "cannot create the folder: " + error.message());
  StringRef extension = flags.outputFormat == FileFormat::Npy ? "npy" : "pb";
  for (auto [i, port, value] : llvm::enumerate(ports, values))
    if (llvm::Error error =
            writeTensorFile(getPath(flags.outputDir, "output", i, extension),
                            {port.name.str(), value}))
      return reportError("", toString(std::move(error)));
  return success();
}

static LogicalResult checkOutputs(const Flags &flags, ArrayRef<Port> ports,
                                  ArrayRef<TensorData> values) {
  std::vector<std::string> paths = listDataSet(flags.check, "output");
  if (paths.size() != ports.size())
    return reportError(flags.check, "expected " + Twine(ports.size()) +
                                        " files output_K.pb, but found " +
                                        Twine(paths.size()));
  LogicalResult result = success();
  for (auto [path, port, value] : llvm::zip_equal(paths, ports, values)) {
    llvm::Expected<NamedTensor> expected = readTensorFile(
        path, port.type.getContext(), port.type.getElementType());
    if (!expected)
      return reportError(path, toString(expected.takeError()));
    auto [isMatch, summary] =
        compare(value, expected->data, {flags.rtol, flags.atol});
    if (isMatch)
      llvm::outs() << port.description << " matches; " << summary << "\n";
    else
      result = reportError(path, port.description + ": " + summary);
  }
  return result;
}

static LogicalResult runModule(const Flags &flags, ModuleOp module,
                               TimingScope &timing) {
  RunOptions options;
  options.codegen.tuned = !flags.plainLoops;
  options.codegen.threads = flags.threads;
  options.benchmark = flags.benchmark;
  if (flags.optimize.getNumOccurrences() != 0)
    options.optimize = flags.optimize;
  if (failed(codegen::lowerIfOnnx(module, options.codegen, timing)))
    return failure();
  FailureOr<codegen::Signature> ports = codegen::Signature::read(module);
  if (failed(ports))
    return failure();
  std::vector<std::string> files(flags.inputs.begin(), flags.inputs.end());
  if (files.empty() && !flags.check.empty())
    files = listDataSet(flags.check, "input");
  auto inputs = bindInputs(module, ports->inputs, files, flags.weightsFile);
  if (failed(inputs))
    return failure();

  auto outputs = execute(module, *inputs, options, timing);
  if (failed(outputs))
    return failure();
  for (auto [port, value] : llvm::zip_equal(ports->outputs, *outputs)) {
    printView(value, llvm::outs() << port.description << ": ");
    llvm::outs() << "\n";
  }
  if (!flags.outputDir.empty() &&
      failed(writeOutputs(flags, ports->outputs, *outputs)))
    return failure();
  return flags.check.empty() ? success()
                             : checkOutputs(flags, ports->outputs, *outputs);
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv, /*InstallPipeSignalExitHandler=*/false);
  Flags flags;
  if (failed(flags.parse(argc, argv, kOverview)) || failed(checkFlags(flags)))
    return EXIT_FAILURE;
  llvm::errs().tie(&llvm::outs());

  driver::Job job = flags.makeJob([&](ModuleOp module, TimingScope &timing) {
    return runModule(flags, module, timing);
  });
  job.importOptions.warnOfDefaults = false;
  DialectRegistry registry;
  registry.insert<OnnxIRDialect>();
  codegen::registerUpstreamDialects(registry);
  LogicalResult result = driver::run(job, registry);
  llvm::outs().flush();
  if (std::error_code error = llvm::outs().error()) {
    llvm::outs().clear_error();
    result = reportError("", "cannot show the outputs: " + error.message());
  }
  return asMainReturnCode(result);
}
