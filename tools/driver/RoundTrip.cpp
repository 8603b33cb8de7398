//===- RoundTrip.cpp - Checks that written IR reads back ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Printing.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace mlir::onnx_ir;

/// Prints everything, whatever flags the user has set for the output.
static std::string printExactly(Operation *root, bool isGeneric) {
  OpPrintingFlags flags;
  flags.enableDebugInfo()
      .printGenericOpForm(isGeneric)
      .skipRegions(false)
      .elideLargeElementsAttrs(INT64_MAX)
      .elideLargeResourceString(INT64_MAX);
  std::string text;
  llvm::raw_string_ostream os(text);
  FallbackAsmResourceMap noResources;
  driver::printFile(root, flags, noResources, os);
  return text;
}

static LogicalResult verifyReadsBack(Operation *root, StringRef form,
                                     const std::string &written,
                                     StringRef expected) {
  // In the same context, blobs would get new names.
  MLIRContext context(root->getContext()->getDialectRegistry(),
                      MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects(
      root->getContext()->allowsUnregisteredDialects());
  std::string errors;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    errors += "\n" + diagnostic.str();
  });
  OwningOpRef<Operation *> copy =
      parseSourceString(written, ParserConfig(&context));
  if (!copy)
    return emitError(root->getLoc())
           << "the IR cannot be read back from " << form << ":" << errors;

  std::string text = printExactly(*copy, /*isGeneric=*/true);
  for (StringRef found = text; !expected.empty() || !found.empty();) {
    auto [before, expectedRest] = expected.split('\n');
    auto [after, foundRest] = found.split('\n');
    if (before != after)
      return emitError(root->getLoc())
             << "the IR changes on its way through " << form << ", from\n"
             << before << "\nto\n"
             << after;
    expected = expectedRest;
    found = foundRest;
  }
  return success();
}

LogicalResult driver::verifyRoundTrip(Operation *root) {
  std::string generic = printExactly(root, /*isGeneric=*/true);
  std::string custom = printExactly(root, /*isGeneric=*/false);
  std::string bytecode;
  llvm::raw_string_ostream os(bytecode);
  return success(
      succeeded(writeBytecodeToFile(root, os)) &&
      succeeded(verifyReadsBack(root, "generic text", generic, generic)) &&
      succeeded(verifyReadsBack(root, "text", custom, generic)) &&
      succeeded(verifyReadsBack(root, "bytecode", bytecode, generic)));
}
