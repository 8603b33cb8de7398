//===- Names.td - From ONNX names to C++ names -------------*- tablegen -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_NAMES_TD
#define ONNX_IR_DIALECT_NAMES_TD

// "half_pixel" and "HALF_PIXEL" give "HalfPixel", and "transA" gives "TransA".
class CamelCase<string name> {
  defvar text = !if(!eq(name, !toupper(name)), !tolower(name), name);
  string result = !foldl("", !range(!size(text)), done, i,
    done # !cond(
      !eq(!substr(text, i, 1), "_"): "",
      !eq(!substr("_" # text, i, 1), "_"): !toupper(!substr(text, i, 1)),
      true: !substr(text, i, 1)));
}

#endif // ONNX_IR_DIALECT_NAMES_TD
