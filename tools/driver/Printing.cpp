//===- Printing.cpp - IR as text ------------------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "driver/Printing.h"

#include "Dialect/SsaNames.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::onnx_ir;

void driver::nameFunctionArguments(MLIRContext &context) {
  // `func.func` has the interface already, so no model can be attached. MLIR's
  // `printNameLocAsPrefix` would name every result after its node.
  context.loadDialect<func::FuncDialect>();
  OperationName(func::FuncOp::getOperationName(), &context)
      .getInterface<OpAsmOpInterface>()
      ->getAsmBlockArgumentNames = [](const OpAsmOpInterface::Concept *,
                                      Operation *, Region &body,
                                      OpAsmSetValueNameFn setName) {
    if (body.empty())
      return;
    for (BlockArgument argument : body.getArguments())
      if (std::string name = getSsaName(argument); !name.empty())
        setName(argument, name);
  };
}

namespace {
/// Prints the resources that end a file, which lie in groups within sections.
class ResourcePrinter : public AsmResourceBuilder {
public:
  ResourcePrinter(raw_ostream &os, std::optional<uint64_t> maxLength)
      : os(os), maxLength(maxLength.value_or(UINT64_MAX)) {}
  ~ResourcePrinter() override {
    if (!openSection.empty())
      os << "\n    }\n  }\n#-}\n";
  }

  /// Says where the next entries go. An empty group is not printed.
  void enter(StringRef newSection, StringRef newGroup) {
    section = newSection;
    group = newGroup;
    isGroupOpen = false;
  }

  void buildBool(StringRef key, bool data) override {
    printKey(key);
    os << (data ? "true" : "false");
  }

  void buildString(StringRef key, StringRef data) override {
    if (data.size() + 2 > maxLength)
      return;
    printKey(key);
    printQuoted(data);
  }

  void buildBlob(StringRef key, ArrayRef<char> data,
                 uint32_t alignment) override {
    if (2 * (data.size() + sizeof(alignment)) + 4 > maxLength)
      return;
    printKey(key);
    os << "\"0x";
    printHex({reinterpret_cast<const char *>(&alignment), sizeof(alignment)});
    printHex({data.data(), data.size()});
    os << '"';
  }

private:
  void printKey(StringRef key) {
    if (isGroupOpen) {
      os << ",\n";
    } else {
      if (openSection == section)
        os << "\n    },\n";
      else
        os << (openSection.empty() ? "\n{-#\n  " : "\n    }\n  },\n  ")
           << section << ": {\n";
      os << "    " << group << ": {\n";
      openSection = section;
      isGroupOpen = true;
    }
    os << "      ";
    auto isPlain = [](char c) {
      return llvm::isAlnum(c) || StringRef("_.$").contains(c);
    };
    if (!key.empty() && llvm::isAlpha(key.front()) &&
        llvm::all_of(key, isPlain))
      os << key;
    else
      printQuoted(key);
    os << ": ";
  }

  void printQuoted(StringRef text) {
    llvm::printEscapedString(text, os << '"');
    os << '"';
  }

  void printHex(StringRef bytes) {
    constexpr size_t kPieceSize = 1 << 16;
    for (size_t start = 0; start < bytes.size(); start += kPieceSize)
      os << llvm::toHex(bytes.substr(start, kPieceSize));
  }

  raw_ostream &os;
  uint64_t maxLength;
  StringRef section, group, openSection;
  bool isGroupOpen = false;
};
} // namespace

void driver::printFile(Operation *root, OpPrintingFlags flags,
                       FallbackAsmResourceMap &otherResources,
                       raw_ostream &os) {
  // A local scope has no aliases, and leaves the resources out.
  AsmState state(root, flags.useLocalScope());
  root->print(os, state);
  os << '\n';

  ResourcePrinter printer(os, flags.getLargeResourceStringLimit());
  for (Dialect *dialect : root->getContext()->getLoadedDialects()) {
    auto *interface = dyn_cast<OpAsmDialectInterface>(dialect);
    if (!interface)
      continue;
    printer.enter("dialect_resources", dialect->getNamespace());
    interface->buildResources(root, state.getDialectResources()[dialect],
                              printer);
  }
  for (const auto &group : otherResources.getPrinters()) {
    printer.enter("external_resources", group->getName());
    group->buildResources(root, printer);
  }
}
