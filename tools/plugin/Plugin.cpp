//===- Plugin.cpp - The dialect and its passes, for mlir-opt --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Conversion/Passes.h"
#include "onnx-ir/Interfaces/Registration.h"
#include "onnx-ir/Transforms/Passes.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"

using namespace mlir;

static void registerPasses() {
  onnx_ir::registerTransformsPasses();
#ifdef ONNX_IR_ENABLE_LOWERINGS
  onnx_ir::registerConversionPasses();
#endif
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "OnnxIR", ONNX_IR_VERSION,
          [](DialectRegistry *registry) {
            onnx_ir::registerUpstreamInterfaces(*registry);
            registerPasses();
          }};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "OnnxIR", ONNX_IR_VERSION, registerPasses};
}
