//===- Diagnostics.cpp - Messages as the tools show them ------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Diagnostics.h"
#include "driver/Driver.h"

#include "onnx-ir/Dialect/Names.h"

#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::onnx_ir;
using namespace mlir::onnx_ir::driver;
using llvm::SourceMgr;

static bool isPrintable(StringRef text) {
  return llvm::sys::unicode::columnWidthUTF8(text) >= 0;
}

/// Shortens and escapes what `quoteName` has not: names within types, paths,
/// and whatever MLIR's and protobuf's messages cite.
static std::string makeReadable(StringRef message) {
  constexpr size_t kMaxWordSize = 300;
  std::string result;
  while (!message.empty()) {
    size_t end = std::max<size_t>(message.find_first_of(" \n"), 1);
    StringRef word = message.take_front(end);
    message = message.substr(end);
    if (word.front() == ' ' || word.front() == '\n' ||
        (word.size() <= kMaxWordSize && isPrintable(word)))
      result += word;
    else
      result += StringRef(quoteName(word)).drop_front().drop_back();
  }
  return result;
}

LogicalResult driver::reportError(StringRef file, const Twine &message) {
  llvm::WithColor::error(llvm::errs(), makeReadable(file))
      << makeReadable(message.str()) << "\n";
  return failure();
}

static SourceMgr::DiagKind getKind(DiagnosticSeverity severity) {
  switch (severity) {
  case DiagnosticSeverity::Error:
    return SourceMgr::DK_Error;
  case DiagnosticSeverity::Warning:
    return SourceMgr::DK_Warning;
  case DiagnosticSeverity::Remark:
    return SourceMgr::DK_Remark;
  case DiagnosticSeverity::Note:
    return SourceMgr::DK_Note;
  }
  llvm_unreachable("unknown severity");
}

static bool isShown(DiagnosticSeverity severity, VerbosityLevel level) {
  if (severity == DiagnosticSeverity::Warning)
    return level != VerbosityLevel::ErrorsOnly;
  return severity != DiagnosticSeverity::Remark ||
         level == VerbosityLevel::ErrorsWarningsAndRemarks;
}

/// MLIR's messages open with "'dialect.name' op", which finds no node.
static std::string nameNode(StringRef message, Location loc) {
  auto [opName, rest] = message.split("' op ");
  if (rest.empty() || !opName.consume_front("'") ||
      !loc->findInstanceOf<NameLoc>())
    return message.str();
  auto registered = RegisteredOperationName::lookup(opName, loc.getContext());
  if (!registered || registered->getDialectNamespace() != "onnx_ir")
    return quoteName(getNodeName(loc)) + ": " + message.str();

  // A diagnostic has no op, but the location holds all of its names.
  OperationState state(loc, *registered);
  state.addTypes(NoneType::get(loc.getContext()));
  OwningOpRef<Operation *> standIn = Operation::create(state);
  return describeNode(*standIn) + ": " + rest.str();
}

DiagnosticPrinter::DiagnosticPrinter(MLIRContext *context, StringRef inputName,
                                     SourceMgr &text,
                                     const MlirOptMainConfig &config)
    : ScopedDiagnosticHandler(context), inputName(inputName), text(text) {
  // The config's own getter has notes off where no flag was parsed into it.
  bool showNotes = !isFlagGiven("mlir-disable-diagnostic-notes");
  VerbosityLevel level = config.getDiagnosticVerbosityLevel();
  setHandler([this, showNotes, level](Diagnostic &diagnostic) {
    seenError |= diagnostic.getSeverity() == DiagnosticSeverity::Error;
    if (!isShown(diagnostic.getSeverity(), level))
      return;
    print(diagnostic);
    if (showNotes)
      for (const Diagnostic &note : diagnostic.getNotes())
        print(note);
  });
}

void DiagnosticPrinter::print(const Diagnostic &diagnostic) {
  constexpr size_t kMaxQuotedLine = 500;
  Location loc = diagnostic.getLocation();
  std::string message = makeReadable(nameNode(diagnostic.str(), loc));
  SourceMgr::DiagKind kind = getKind(diagnostic.getSeverity());

  std::string place = inputName;
  auto position = loc->findInstanceOf<FileLineColLoc>();
  if (position && position.getLine() != 0) {
    // Locations leave out the input's folders.
    StringRef file = position.getFilename();
    bool isInput = text.getNumBuffers() != 0 &&
                   file == llvm::sys::path::filename(inputName);
    place = llvm::formatv("{0}:{1}:{2}", isInput ? inputName : file,
                          position.getLine(), position.getColumn());
    SMLoc source;
    if (isInput)
      source = text.FindLocForLineAndColumn(
          text.getMainFileID(), position.getLine(), position.getColumn());
    if (source.isValid()) {
      llvm::SMDiagnostic quoted = text.GetMessage(source, kind, message);
      std::string line = quoted.getLineContents().str();
      llvm::replace(line, '\t', ' ');
      if (line.size() <= kMaxQuotedLine && isPrintable(line) &&
          isPrintable(inputName))
        return llvm::SMDiagnostic(text, source, inputName, quoted.getLineNo(),
                                  quoted.getColumnNo(), kind, message,
                                  quoted.getLineContents(), /*Ranges=*/{})
            .print(nullptr, llvm::errs());
    }
  }
  llvm::SMDiagnostic(makeReadable(place), kind, message)
      .print(nullptr, llvm::errs());
}
