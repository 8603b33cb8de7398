//===- Storage.cpp - Interned atoms and formulas --------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Dims/Storage.h"

#include "Dims/Prover.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Allocator.h"

#include <mutex>

namespace mlir::onnx_ir {
namespace detail {
namespace {
/// Keeps one copy of each node.
template <typename Node>
class Interner {
public:
  /// Calls `create`, with no lock held, if no node has the profile `id`.
  const Node *get(const llvm::FoldingSetNodeID &id,
                  llvm::function_ref<Node()> create) {
    std::unique_lock lock(mutex);
    void *position = nullptr;
    if (const Node *known = nodes.FindNodeOrInsertPos(id, position))
      return known;
    lock.unlock();
    Node node = create();
    lock.lock();
    return nodes.GetOrInsertNode(new (allocator.Allocate())
                                     Node(std::move(node)));
  }

private:
  std::mutex mutex;
  llvm::SpecificBumpPtrAllocator<Node> allocator;
  llvm::FoldingSet<Node> nodes;
};
} // namespace

struct DimContextImpl {
  Interner<Atom> atoms;
  Interner<DimStorage> formulas;

  std::mutex resultsMutex;
  llvm::DenseMap<std::tuple<uintptr_t, Dim, Dim>, Dim> results;
};

Dim Range::getSingleValue() const {
  return lower && upper && *lower == *upper ? intern(*lower) : Dim();
}

void Atom::Profile(llvm::FoldingSetNodeID &id) const {
  id.AddInteger(static_cast<int>(kind));
  id.AddString(name);
  for (Dim operand : operands) {
    id.AddPointer(DimStorage::get(operand));
    id.AddInteger(operand.getConstant().value_or(0));
  }
}

static void profile(const Polynomial &polynomial, llvm::FoldingSetNodeID &id) {
  for (const Term &term : polynomial.getTerms()) {
    id.AddInteger(static_cast<int64_t>(term.coefficient));
    id.AddInteger(term.factors.size());
    for (const Atom *factor : term.factors)
      id.AddPointer(factor);
  }
}

void DimStorage::Profile(llvm::FoldingSetNodeID &id) const {
  profile(polynomial, id);
}

static DimContextImpl &getContext(const Polynomial &polynomial) {
  return *polynomial.getTerms().front().factors.front()->context;
}

static DimContextImpl &getContext(llvm::ArrayRef<Dim> dims) {
  const Dim *formula = llvm::find_if(dims, DimStorage::get);
  return getContext(DimStorage::get(*formula)->polynomial);
}

Dim intern(const Polynomial &polynomial) {
  for (const Term &term : polynomial.getTerms())
    if (!fitsInt64(term.coefficient))
      return {};
  if (polynomial.isConstant())
    return static_cast<int64_t>(polynomial.getConstantTerm());
  if (polynomial.getSize() > maxFormulaSize)
    return {};

  llvm::FoldingSetNodeID id;
  profile(polynomial, id);
  auto create = [&] { return DimStorage{{}, polynomial}; };
  return getContext(polynomial).formulas.get(id, create)->getDim();
}

static Dim internWithRange(Atom atom) {
  llvm::FoldingSetNodeID id;
  atom.Profile(id);
  const Atom *interned = atom.context->atoms.get(id, [&] {
    atom.range = Prover().deriveRange(atom);
    return atom;
  });
  Dim value = interned->range.getSingleValue();
  return value.isUnknown() ? intern(interned) : value;
}

Dim internAtom(AtomKind kind, llvm::ArrayRef<Dim> operands) {
  Atom atom;
  atom.kind = kind;
  atom.operands.assign(operands.begin(), operands.end());
  for (Dim operand : operands) {
    if (operand.isUnknown())
      return {};
    atom.size += Polynomial(operand).getSize();
    walkAtoms(operand, [&](const Atom *nested) {
      atom.depth = std::max(atom.depth, nested->depth + 1);
    });
  }
  if (kind == AtomKind::Min || kind == AtomKind::Broadcast)
    atom.size += caseSplitSize;
  if (atom.size > maxFormulaSize || atom.depth > maxAtomDepth)
    return {};
  if (atom.isLeaf())
    atom.depth = 0;
  atom.context = &getContext(operands);
  return internWithRange(std::move(atom));
}

static Dim internSymbol(DimContextImpl &context, AtomKind kind,
                        llvm::StringRef name) {
  Atom atom;
  atom.context = &context;
  atom.kind = kind;
  atom.name = name.str();
  return internWithRange(std::move(atom));
}

const Atom *getAtom(Dim dim) {
  const DimStorage *storage = DimStorage::get(dim);
  return storage ? storage->polynomial.getAtom() : nullptr;
}

void walkAtoms(const Polynomial &polynomial,
               llvm::function_ref<void(const Atom *)> visit) {
  for (const Term &term : polynomial.getTerms()) {
    for (const Atom *factor : term.factors) {
      visit(factor);
      if (!factor->isLeaf())
        for (Dim operand : factor->operands)
          walkAtoms(operand, visit);
    }
  }
}

void walkAtoms(Dim dim, llvm::function_ref<void(const Atom *)> visit) {
  if (const DimStorage *storage = DimStorage::get(dim))
    walkAtoms(storage->polynomial, visit);
}

Dim memoize(Dim (*operation)(Dim, Dim), Dim lhs, Dim rhs) {
  DimContextImpl &context = getContext(llvm::ArrayRef<Dim>({lhs, rhs}));
  std::tuple key(reinterpret_cast<uintptr_t>(operation), lhs, rhs);
  std::unique_lock lock(context.resultsMutex);
  if (auto known = context.results.find(key); known != context.results.end())
    return known->second;
  lock.unlock();
  Dim result = operation(lhs, rhs);
  lock.lock();
  context.results.try_emplace(key, result);
  return result;
}

} // namespace detail

DimContext::DimContext() : impl(std::make_unique<detail::DimContextImpl>()) {}
DimContext::~DimContext() = default;

Dim DimContext::getSymbol(llvm::StringRef name) {
  return detail::internSymbol(*impl, detail::AtomKind::Symbol, name);
}

Dim DimContext::getSignedSymbol(llvm::StringRef name) {
  return detail::internSymbol(*impl, detail::AtomKind::SignedSymbol, name);
}

} // namespace mlir::onnx_ir
