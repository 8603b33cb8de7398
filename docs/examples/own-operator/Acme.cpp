//===- Acme.cpp - Imports and infers com.acme.Frames ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "onnx-ir/Import/Hooks.h"

#include "mlir/Tools/Plugins/DialectPlugin.h"

#include "AcmeDialect.h.inc"
#define GET_OP_CLASSES
#include "AcmeOps.h.inc"

#include "AcmeDialect.cpp.inc"
#define GET_OP_CLASSES
#include "AcmeOps.cpp.inc"

using namespace mlir;
using namespace mlir::onnx_ir;

void acme::AcmeDialect::initialize() { addOperations<FramesOp>(); }

LogicalResult acme::FramesOp::infer(Inference &in) {
  FailureOr<Shape> signals = in.shapeOfRank(getSignals(), 2);
  if (failed(signals))
    return failure();
  Dim length = getLengthAttr().getInt();
  in.setElementType(getFrames(), in.elementType(getSignals()));
  return in.setShape(getFrames(),
                     {(*signals)[0], floorDiv((*signals)[1], length), length});
}

static LogicalResult importFrames(CustomOp node, int64_t opset,
                                  RewriterBase &rewriter) {
  auto length = dyn_cast_if_present<IntegerAttr>(
      NamedAttrList(node.getConfigAttr()).get("length"));
  if (!length || node.getNumOperands() != 1 || node.getNumResults() != 1)
    return emitNodeError(node) << "expected one input, one output and 'length'";
  // The new op takes the node's location, and with it the names.
  rewriter.replaceOpWithNewOp<acme::FramesOp>(node, node.getResultTypes(),
                                              node.getOperand(0), length);
  return success();
}

static void registerAcme(DialectRegistry *registry) {
  registry->insert<acme::AcmeDialect>();
  registry->addExtension(+[](MLIRContext *context, OnnxIRDialect *) {
    context->loadDialect<acme::AcmeDialect>();
    addImportHook(context, "com.acme", "Frames", importFrames);
  });
}

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "Acme", "1.0", registerAcme};
}
