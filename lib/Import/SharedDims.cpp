//===- SharedDims.cpp - Input axes that share a name ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Import/SharedDims.h"

#include "Dialect/Inferrer.h"
#include "Dialect/Records.h"
#include "onnx-ir/Dialect/Dialect.h"

using namespace mlir;
using namespace mlir::onnx_ir;

static DictionaryAttr withDimNames(DictionaryAttr argAttrs,
                                   NamedAttrList names) {
  MLIRContext *context = argAttrs.getContext();
  NamedAttrList info(argAttrs.get(attr::kInfo)
                         ? argAttrs.getAs<DictionaryAttr>(attr::kInfo)
                         : DictionaryAttr::get(context));
  if (auto earlier = dyn_cast_if_present<DictionaryAttr>(info.get("dim_names")))
    names.append(earlier.begin(), earlier.end());
  info.set("dim_names", names.getDictionary(context));
  NamedAttrList attributes(argAttrs);
  attributes.set(attr::kInfo, info.getDictionary(context));
  return attributes.getDictionary(context);
}

void onnx_ir::separateSharedDims(Block &block,
                                 MutableArrayRef<Attribute> argAttrs,
                                 TypeImporter &types) {
  DenseMap<StringRef, unsigned> numAxes, lastSuffixes;
  for (Type type : block.getArgumentTypes())
    walkSymbols(type, [&](Dim symbol) { ++numAxes[symbol.getSymbolName()]; });

  for (auto [input, attributes] :
       llvm::zip_equal(block.getArguments(), argAttrs)) {
    MLIRContext *context = input.getContext();
    DimContext &dims =
        context->getLoadedDialect<OnnxIRDialect>()->getDimContext();
    NamedAttrList names;
    input.setType(mapDims(input.getType(), [&](Dim size) {
      if (!size.isSymbol() || numAxes.lookup(size.getSymbolName()) < 2)
        return size;
      StringRef shared = size.getSymbolName();
      std::string name;
      do
        name = (shared + "_" + Twine(++lastSuffixes[shared])).str();
      while (numAxes.contains(name));
      names.append(name, StringAttr::get(context, shared));
      types.forgetSymbol(shared);
      return dims.getSymbol(name);
    }));
    if (!names.empty())
      attributes = withDimNames(cast<DictionaryAttr>(attributes), names);
  }
}

void onnx_ir::recordPlaceholders(func::FuncOp main,
                                 const proto::GraphProto &graph) {
  DenseMap<StringRef, const proto::TensorShapeProto *> shapes;
  for (const proto::ValueInfoProto &input : graph.input())
    shapes.try_emplace(input.name(), &input.type().tensor_type().shape());

  std::optional<Inferrer> inferrer;
  SmallVector<DictionaryAttr> argAttrs;
  main.getAllArgAttrs(argAttrs);
  for (auto [input, attributes] :
       llvm::zip_equal(main.getArguments(), argAttrs)) {
    if (!isa<RankedTensorType>(input.getType()))
      continue;
    NamedAttrList names;
    for (auto [axis, dim] :
         llvm::enumerate(shapes.at(getValueName(input))->dim())) {
      if (!isPlaceholder(dim.dim_param()))
        continue;
      if (!inferrer)
        inferrer.emplace(main.getContext(), main, InferenceOptions())
            .nameInputAxes();
      if (Dim size = inferrer->getSymbolFor(input, axis); size.isSymbol())
        names.set(size.getSymbolName(),
                  StringAttr::get(main.getContext(), dim.dim_param()));
    }
    if (!names.empty())
      attributes = withDimNames(attributes, names);
  }
  if (inferrer)
    main.setAllArgAttrs(argAttrs);
}
