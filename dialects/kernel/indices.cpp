#include "dialects/kernel/indices.h"

#include "dialects/size/bounds.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

#include <numeric>

namespace ingot::kernel {
namespace {

/// Whether `index` is never negative, and never falls as a loop advances.
bool only_rises(const Size& index) {
  auto rises = [](const AtomRef& atom) {
    if (atom->is_leaf() || loops_in(Size(atom)) == 0)
      return true;
    bool divides_by_index = atom->kind == Atom::Kind::floor_div && loops_in(atom->rhs) != 0;
    return !divides_by_index && only_rises(atom->lhs) && only_rises(atom->rhs);
  };
  return is_plainly_nonnegative(index) && llvm::all_of(index.terms(), [&](const Size::Term& term) {
           return llvm::all_of(term.factors, rises);
         });
}

/// Whether `index` lies in [0, limit) whenever the loops run.
bool is_below(const Size& index, const Size& limit, llvm::ArrayRef<Size> extents) {
  if (!only_rises(index))
    return false;
  Sizes last = llvm::map_to_vector<4>(extents, [](const Size& extent) { return extent - 1; });
  return is_plainly_nonnegative(limit - 1 - replace_loops(index, last));
}

/// floordiv(g*q + r, g*d) is floordiv(q, d) if r lies in [0, g). Gives the quotient as it is if
/// there is no such g.
Size reduced(const AtomRef& quotient, llvm::ArrayRef<Size> extents) {
  const Size &index = quotient->lhs, &divisor = quotient->rhs;
  if (is_below(index, divisor, extents))
    return 0;
  for (const Size::Term& leading :
       divisor.is_constant() ? index.terms() : llvm::ArrayRef<Size::Term>()) {
    int64_t common = std::gcd(leading.coefficient, divisor.constant());
    Size whole;
    for (Size::Term term : index.terms()) {
      if (term.coefficient % common == 0) {
        term.coefficient /= common;
        whole = whole + Size(term);
      }
    }
    if (common > 1 && is_below(index - whole * common, common, extents))
      return simplify(floor_div(whole, divisor.constant() / common), extents);
  }
  return Size(quotient);
}

} // namespace

LoopSet loops_in(const Size& index) {
  LoopSet loops = 0;
  index.for_each_leaf([&](const Atom& atom) {
    if (atom.kind == Atom::Kind::loop)
      loops |= only(atom.position);
  });
  return loops;
}

bool uses_operands(const Size& index) {
  bool found = false;
  index.for_each_leaf([&](const Atom& atom) { found = found || atom.kind == Atom::Kind::operand; });
  return found;
}

std::pair<Sizes, llvm::SmallVector<mlir::Value>> with_used_operands(llvm::ArrayRef<Size> indices,
                                                                    mlir::ValueRange operands) {
  llvm::SetVector<mlir::Value> used;
  auto renumber = [&](const Atom& atom) -> std::optional<Size> {
    if (atom.kind != Atom::Kind::operand)
      return std::nullopt;
    used.insert(operands[atom.position]);
    return Size::operand(llvm::find(used, operands[atom.position]) - used.begin());
  };
  Sizes renumbered = llvm::map_to_vector<4>(
      indices, [&](const Size& index) { return index.substitute(renumber); });
  return {renumbered, used.takeVector()};
}

Sizes loop_indices(size_t count, size_t first) {
  Sizes indices;
  for (size_t k = 0; k < count; ++k)
    indices.push_back(Size::loop(first + k));
  return indices;
}

Size flatten(llvm::ArrayRef<Size> indices, llvm::ArrayRef<Size> shape) {
  Size position;
  for (auto [index, extent] : llvm::zip_equal(indices, shape))
    position = position * extent + index;
  return position;
}

Sizes unflatten(const Size& position, llvm::ArrayRef<Size> shape) {
  Sizes indices;
  Size outer; // the position among the axes so far
  for (auto [axis, extent] : llvm::enumerate(shape)) {
    if (extent == 1) {
      indices.push_back(0);
      continue;
    }
    Size through = floor_div(position, product(shape.drop_front(axis + 1)));
    indices.push_back(through - outer * extent);
    outer = through;
  }
  return indices;
}

Size replace_loops(const Size& index, llvm::ArrayRef<Size> replacements) {
  return index.substitute([&](const Atom& atom) -> std::optional<Size> {
    if (atom.kind == Atom::Kind::loop)
      return replacements[atom.position];
    return std::nullopt;
  });
}

Size simplify(const Size& index, llvm::ArrayRef<Size> extents) {
  return index.map_atoms([&](const AtomRef& atom) -> Size {
    if (atom->is_leaf() || loops_in(Size(atom)) == 0)
      return Size(atom);
    Size value = combine(atom->kind, simplify(atom->lhs, extents), simplify(atom->rhs, extents));
    return value.map_atoms([&](const AtomRef& part) -> Size {
      bool is_quotient = part->kind == Atom::Kind::floor_div && loops_in(part->lhs) != 0;
      return is_quotient ? reduced(part, extents) : Size(part);
    });
  });
}

std::optional<Size> stride_of(const Size& index, unsigned loop) {
  Size stride;
  for (Size::Term term : index.terms()) {
    if (!(loops_in(Size(term)) & only(loop)))
      continue;
    auto* factor = llvm::find_if(term.factors, [&](const AtomRef& atom) {
      return atom->kind == Atom::Kind::loop && atom->position == loop;
    });
    if (factor == term.factors.end())
      return std::nullopt;
    term.factors.erase(factor);
    stride = stride + Size(term);
  }
  if (loops_in(stride) != 0 || uses_operands(stride))
    return std::nullopt;
  return stride;
}

std::optional<llvm::SmallVector<unsigned>>
dense_order(const Size& position, llvm::ArrayRef<Size> extents, const Size& count) {
  llvm::SmallVector<unsigned> order;
  Size covered = 1, rebuilt;
  for (LoopSet left = loops_in(position); left != 0;) {
    auto loops = llvm::seq<unsigned>(extents.size());
    auto next = llvm::find_if(loops, [&](unsigned loop) {
      return (left & only(loop)) && stride_of(position, loop) == covered;
    });
    if (next == loops.end())
      return std::nullopt;
    order.insert(order.begin(), *next);
    rebuilt = rebuilt + Size::loop(*next) * covered;
    covered = covered * extents[*next];
    left &= ~only(*next);
  }
  if (covered != count || rebuilt != position)
    return std::nullopt;
  return order;
}

} // namespace ingot::kernel
