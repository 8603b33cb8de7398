//===- OpSupport.h - What generated ops build on ----------------*- C++ -*-===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef ONNX_IR_DIALECT_OPSUPPORT_H
#define ONNX_IR_DIALECT_OPSUPPORT_H

#include "onnx-ir/Dialect/Dialect.h"
#include "onnx-ir/Dialect/Inference.h"
#include "onnx-ir/Dialect/Names.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/Dialect/Traits.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "onnx-ir/Dialect/Interfaces.h.inc"
#include "onnx-ir/Dialect/Modes.h.inc"

namespace mlir::onnx_ir {

/// What the builder of every ONNX op does.
///
/// `inputs` and `outputs` are in ONNX's order, with null for one that is
/// omitted or lifted, and may stop early. `config` goes by ONNX's names, and
/// may hold parameters. A required output that is left out gets the unknown
/// type.
void buildOnnxOp(OperationState &state, ValueRange inputs,
                 ArrayRef<NamedAttribute> config, TypeRange outputs);

class Setting;

/// A parameter that takes the typed config of `OpT` and no other, such as a
/// `ConvConfig` for `ConvOp`. See `Config.h`.
template <typename OpT>
struct ConfigFor {
  template <typename ConfigT, typename = std::enable_if_t<std::is_same_v<
                                  typename ConfigT::ConfiguredOp, OpT>>>
  ConfigFor(const ConfigT &config) : settings(config.getSettings()) {}

  ArrayRef<Setting> settings;
};

namespace detail {
/// `buildOnnxOp`, with plain values for the attributes.
void buildWithSettings(OperationState &state, ValueRange inputs,
                       ArrayRef<Setting> config, TypeRange outputs);

LogicalResult verifyTypes(Operation *op);
void suggestResultNames(Operation *op, OpAsmSetValueNameFn setName);
void addRandomEffects(Operation *op,
                      SmallVectorImpl<MemoryEffects::EffectInstance> &effects);

void writePropertiesByName(Operation *op, DialectBytecodeWriter &writer);
LogicalResult readPropertiesByName(DialectBytecodeReader &reader,
                                   OperationState &state,
                                   OpaqueProperties properties);

template <typename ConcreteOp>
struct VerifiesTypes : OpTrait::TraitBase<ConcreteOp, VerifiesTypes> {
  static LogicalResult verifyTrait(Operation *op) { return verifyTypes(op); }
};

/// Has `Operation::hasTrait` find traits whose verifiers must not run.
template <template <typename> class... Unverified>
struct UnverifiedTraits {
  template <typename OpT, template <typename> class... Verified>
  static OperationName::HasTraitFn addTo(const Op<OpT, Verified...> &) {
    return [](TypeID id) {
      return op_definition_impl::hasTrait<Verified..., Unverified...>(id);
    };
  }
};
} // namespace detail
} // namespace mlir::onnx_ir

#endif // ONNX_IR_DIALECT_OPSUPPORT_H
