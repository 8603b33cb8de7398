//===- Config.h - The base of the typed configs -----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_CONFIG_H
#define ONNX_IR_DIALECT_CONFIG_H

// onnx-ir-tblgen writes a class for each op that has a config or a parameter,
// into `Configs/FAMILY.h`. `Configs.h` has all of them.
//
//     ConvConfig config = ConvConfig().strides({2, 2}).group(4);
//     ConvOp::create(builder, loc, {x, w}, config);
//     r.op<ConvOp>({x, w}, config);
//     x.apply<ConvOp>(w, config);

#include "onnx-ir/Dialect/GraphBuilder.h"

namespace mlir::onnx_ir {

/// Values for some of an op's config entries and parameters. It owns them, and
/// needs no context.
class ConfigBase {
public:
  ArrayRef<Setting> getSettings() const { return settings; }

protected:
  // The types of the setters' parameters. Unlike those of C++, they do not turn
  // a value of another kind into their own.

  struct Flag {
    template <typename T, typename = std::enable_if_t<std::is_same_v<T, bool>>>
    Flag(T value) : value(value) {}
    bool value;
  };

  template <typename T>
  static constexpr bool kIsNumber =
      std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

  struct Int {
    template <typename T, typename = std::enable_if_t<kIsNumber<T> &&
                                                      std::is_integral_v<T>>>
    Int(T value) : value(value) {}
    int64_t value;
  };

  struct Float {
    template <typename T, typename = std::enable_if_t<kIsNumber<T>>>
    Float(T value) : value(value) {}
    double value;
  };

  /// An element of the operator's own type. An integer stays exact.
  struct Number {
    template <typename T, typename = std::enable_if_t<kIsNumber<T>>>
    Number(T number) {
      if constexpr (std::is_integral_v<T>)
        value = static_cast<int64_t>(number);
      else
        value = static_cast<double>(number);
    }
    std::variant<int64_t, double> value;
  };

  template <typename T>
  struct List {
    List(const std::initializer_list<T> &items)
        : value(items.begin(), items.end()) {}
    template <typename Range,
              typename = std::enable_if_t<
                  std::is_class_v<Range> &&
                  std::is_convertible_v<const Range &, ArrayRef<T>>>>
    List(const Range &items) : value(items) {}
    ArrayRef<T> value;
  };

  /// Each replaces an earlier value of the same field.
  void set(Setting setting);
  void setNumber(StringRef name, Number number);
  template <typename Mode>
  void setModes(StringRef name, ArrayRef<Mode> modes) {
    set({name, llvm::map_to_vector(modes, [](Mode mode) {
           return static_cast<int64_t>(mode);
         })});
  }

private:
  SmallVector<Setting, 0> settings;
};

} // namespace mlir::onnx_ir

#endif // ONNX_IR_DIALECT_CONFIG_H
