//===- onnx-ir-tblgen.cpp - Tables from the op records --------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/TableGen/Main.h"

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  llvm::cl::ParseCommandLineOptions(argc, argv);
  auto failWithoutGenerator = [](llvm::raw_ostream &,
                                 const llvm::RecordKeeper &) { return true; };
  return llvm::TableGenMain(argv[0], failWithoutGenerator);
}
