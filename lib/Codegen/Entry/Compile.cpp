//===- Compile.cpp - A model as an object file ----------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Codegen/Compile.h"

#include "Codegen/Entry/CSource.h"
#include "Codegen/Entry/Header.h"
#include "Codegen/Entry/Machine.h"
#include "Codegen/Entry/Object.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::codegen;

static SmallVector<Type> getPortTypes(ModuleOp module) {
  auto entry = module.lookupSymbol<func::FuncOp>(kEntryName);
  if (!entry)
    return {};
  SmallVector<Type> types(entry.getArgumentTypes());
  llvm::append_range(types, entry.getResultTypes());
  return types;
}

LogicalResult onnx_ir::compileModel(ModuleOp module,
                                    const CompileOptions &options,
                                    const CompileOutputs &outputs,
                                    TimingScope *outerTiming) {
  MLIRContext *context = module.getContext();
  auto report = [&](llvm::Error error) {
    return emitError(UnknownLoc::get(context), toString(std::move(error)));
  };
  if (options.threads == 0 || (options.threads > 1 && options.plainLoops))
    return report(llvm::createStringError(
        "expected at least one thread, and only one for plain loops"));
  auto machine = createMachine(options.target, options.cpu, options.features);
  if (!machine)
    return report(machine.takeError());
  DialectRegistry registry;
  registerUpstreamDialects(registry);
  context->appendDialectRegistry(registry);

  ProgramOptions settings;
  settings.name = makeIdentifier(options.name, "model");
  settings.weights = outputs.weights ? WeightsHome::File : WeightsHome::Object;
  settings.codegen.cpu = Cpu::describe(**machine);
  settings.codegen.tuned = !options.plainLoops;
  settings.codegen.threads = options.threads;

  TimingScope untimed, &timing = outerTiming ? *outerTiming : untimed;
  SmallVector<Type> types;
  if (failed(lowerIfOnnx(module, settings.codegen, timing,
                         [&] { types = getPortTypes(module); })))
    return failure();
  FailureOr<Program> program =
      buildProgram(module, **machine, settings, timing);
  if (failed(program) ||
      failed(writeObject(module, program->weights, **machine, settings.codegen,
                         outputs.object, timing)))
    return failure();
  writeHeader(*program, settings, **machine, types, outputs.header);
  if (outputs.weights)
    if (llvm::Error error = program->weights.write(*outputs.weights))
      return report(std::move(error));
  return success();
}
