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

Interval larger(Interval a, Interval b) { return {std::max(a.min, b.min), std::max(a.max, b.max)}; }
Interval smaller(Interval a, Interval b) {
  return {std::min(a.min, b.min), std::min(a.max, b.max)};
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
  if (atom.kind == Atom::Kind::floor_div)
    return divide(a, b);
  return atom.kind == Atom::Kind::max ? larger(a, b) : smaller(a, b);
}

Interval Bounds::range_by_terms(const Size& size) const {
  Interval sum{size.constant(), size.constant()};
  for (const Size::Term& term : size.terms()) {
    Interval value{term.coefficient, term.coefficient};
    for (const AtomRef& atom : term.factors)
      value = over_corners(value, range(*atom), saturating_mul);
    sum = {saturating_add(sum.min, value.min), saturating_add(sum.max, value.max)};
  }
  return sum;
}

/// Terms that share a named size, as in `n - min(n, 4)` or `n % 3`, cannot all be at their extremes
/// at once. Opening up an atom lets them cancel.
Interval Bounds::range(const Size& size, int atoms_to_open) const {
  Interval plain = range_by_terms(size);
  const auto* term = llvm::find_if(size.terms(), [](const Size::Term& t) {
    const Atom& atom = *t.factors.front();
    return t.factors.size() == 1 && !atom.is_leaf() &&
           (atom.kind != Atom::Kind::floor_div ||
            (atom.rhs.is_constant() && atom.rhs.constant() > 0));
  });
  if (atoms_to_open == 0 || size.terms().size() < 2 || term == size.terms().end())
    return plain;

  const Atom& atom = *term->factors.front();
  int64_t factor = term->coefficient;
  Size rest = size - Size(*term);
  Interval opened;
  if (atom.kind == Atom::Kind::floor_div) {
    // d*floor(x/d) is x less a remainder.
    int64_t d = atom.rhs.constant();
    Interval scaled = range(rest * d + atom.lhs * factor, atoms_to_open - 1);
    int64_t slack = saturating_mul(-factor, d - 1);
    opened = {llvm::divideCeilSigned(saturating_add(scaled.min, std::min<int64_t>(slack, 0)), d),
              llvm::divideFloorSigned(saturating_add(scaled.max, std::max<int64_t>(slack, 0)), d)};
    if (std::max(-scaled.min, scaled.max) > INT64_MAX / 2)
      return plain; // it may have saturated
  } else {
    Interval a = range(rest + atom.lhs * factor, atoms_to_open - 1);
    Interval b = range(rest + atom.rhs * factor, atoms_to_open - 1);
    bool is_larger = (atom.kind == Atom::Kind::max) == (factor > 0);
    opened = is_larger ? larger(a, b) : smaller(a, b);
  }
  return {std::max(plain.min, opened.min), std::min(plain.max, opened.max)};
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
