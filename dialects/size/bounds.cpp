#include "dialects/size/bounds.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>

namespace ingot {
namespace {

template <typename Operation>
Interval over_corners(Interval a, Interval b, Operation operation) {
  auto [low, high] = std::minmax({operation(a.min, b.min), operation(a.min, b.max),
                                  operation(a.max, b.min), operation(a.max, b.max)});
  return {low, high};
}

Interval divide(Interval a, Interval b) {
  if (b.min < 0) {
    int64_t magnitude = std::max(-a.min, a.max);
    return {-magnitude, magnitude};
  }
  Interval result =
      over_corners(a, {std::max<int64_t>(b.min, 1), std::max<int64_t>(b.max, 1)},
                   [](int64_t x, int64_t y) { return llvm::divideFloorSigned(x, y); });
  if (b.min == 0)
    result = {std::min<int64_t>(result.min, 0), std::max<int64_t>(result.max, 0)};
  return result;
}

bool is_increasing(const Size& size);

/// Whether the atom is never negative and never falls when a named size grows.
bool is_increasing(const AtomRef& atom) {
  if (atom->is_leaf())
    return true;
  if (atom->kind == Atom::Kind::floor_div && !atom->rhs.is_constant())
    return false;
  return is_increasing(atom->lhs) && is_increasing(atom->rhs);
}

bool is_increasing(const Size::Term& term) {
  return term.coefficient > 0 &&
         llvm::all_of(term.factors, [](const AtomRef& atom) { return is_increasing(atom); });
}

bool is_increasing(const Size& size) {
  return size.constant() >= 0 &&
         llvm::all_of(size.terms(), [](const Size::Term& term) { return is_increasing(term); });
}

bool is_nonnegative(const AtomRef& atom) {
  if (atom->is_leaf())
    return atom->kind != Atom::Kind::operand;
  if (atom->kind == Atom::Kind::max)
    return is_plainly_nonnegative(atom->lhs) || is_plainly_nonnegative(atom->rhs);
  return is_plainly_nonnegative(atom->lhs) && is_plainly_nonnegative(atom->rhs);
}

} // namespace

Interval Bounds::range(const Atom& atom) const {
  if (atom.is_leaf())
    return symbols_.at(atom.name);
  Interval a = range(atom.lhs), b = range(atom.rhs);
  if (atom.kind == Atom::Kind::min)
    return {std::min(a.min, b.min), std::min(a.max, b.max)};
  if (atom.kind == Atom::Kind::max)
    return {std::max(a.min, b.min), std::max(a.max, b.max)};
  return divide(a, b);
}

Interval Bounds::range(const Size& size) const {
  Interval sum{size.constant(), size.constant()};
  for (const Size::Term& term : size.terms()) {
    Interval value{term.coefficient, term.coefficient};
    for (const AtomRef& atom : term.factors)
      value = over_corners(value, range(*atom), saturating_mul);
    sum = {saturating_add(sum.min, value.min), saturating_add(sum.max, value.max)};
  }
  return sum;
}

Size Bounds::increasing_bound(const Size& size) const {
  Size increasing;
  int64_t rest = size.constant();
  for (const Size::Term& term : size.terms()) {
    if (is_increasing(term))
      increasing = increasing + Size(term);
    else
      rest = saturating_add(rest, max(Size(term)));
  }
  return increasing + std::max<int64_t>(rest, 0);
}

bool is_plainly_nonnegative(const Size& size) {
  return size.constant() >= 0 && llvm::all_of(size.terms(), [](const Size::Term& term) {
           return term.coefficient > 0 && llvm::all_of(term.factors, is_nonnegative);
         });
}

} // namespace ingot
