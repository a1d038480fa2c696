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

Interval common(Interval a, Interval b) { return {std::max(a.min, b.min), std::min(a.max, b.max)}; }

bool may_have_saturated(Interval a) { return std::max(-a.min, a.max) > INT64_MAX / 2; }

/// A minimum or a maximum among the factors, or else a division by a positive constant; or null.
/// Opening a division loses its remainder, which the same division inside an extremum would keep.
AtomRef atom_to_open(const Size& size) {
  AtomRef division;
  for (const Size::Term& term : size.terms()) {
    for (const AtomRef& atom : term.factors) {
      if (atom->kind == Atom::Kind::min || atom->kind == Atom::Kind::max)
        return atom;
      if (!division && !atom->is_leaf() && atom->rhs.is_constant() && atom->rhs.constant() > 0)
        division = atom;
    }
  }
  return division;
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

void Bounds::declare(llvm::StringRef name, Interval interval, Binding binding) {
  if (!symbols_.insert_or_assign(name.str(), interval).second)
    known_.clear();
  if (binding != Binding::input)
    (binding == Binding::local ? local_ : per_context_).insert(name.str());
}

std::string Bounds::declare_local(llvm::StringRef prefix, Interval interval) {
  for (size_t number = local_.size();; ++number) {
    if (std::string name = prefix.str() + std::to_string(number); !knows(name)) {
      declare(name, interval, Binding::local);
      return name;
    }
  }
}

Interval Bounds::range(const Size& size) const {
  if (size.is_constant())
    return {size.constant(), size.constant()};
  if (auto found = known_.find(size); found != known_.end())
    return found->second;
  Interval interval = range(size, /*atoms_to_open=*/5);
  known_.emplace(size, interval);
  return interval;
}

Interval Bounds::range(const Atom& atom) const {
  if (atom.is_leaf())
    return symbols_.at(atom.name);
  Interval a = range(atom.lhs), b = range(atom.rhs);
  if (atom.kind == Atom::Kind::floor_div)
    return divide(a, b);
  return atom.kind == Atom::Kind::max ? larger(a, b) : smaller(a, b);
}

/// Counting each atom from its least value shows that a product such as `(n - 2)*(m - 2)` stays
/// positive.
Interval Bounds::range_by_terms(const Size& size) const {
  auto sum_terms = [&](const Size& polynomial, bool from_least) {
    Interval sum{polynomial.constant(), polynomial.constant()};
    for (const Size::Term& term : polynomial.terms()) {
      Interval value{term.coefficient, term.coefficient};
      for (const AtomRef& atom : term.factors) {
        Interval own = range(*atom);
        value =
            over_corners(value, from_least ? Interval{0, saturating_add(own.max, -own.min)} : own,
                         saturating_mul);
      }
      sum = {saturating_add(sum.min, value.min), saturating_add(sum.max, value.max)};
    }
    return sum;
  };
  Interval plain = sum_terms(size, false);
  if (may_have_saturated(plain) ||
      llvm::all_of(size.terms(), [](const Size::Term& term) { return term.factors.size() == 1; }))
    return plain;
  Interval shifted = sum_terms(
      size.map_atoms([&](const AtomRef& atom) { return Size(atom) + range(*atom).min; }), true);
  return may_have_saturated(shifted) ? plain : common(plain, shifted);
}

/// Terms that share a named size, as in `n - min(n, 4)` or `n % 3`, cannot all be at their extremes
/// at once. Opening up an atom lets them cancel.
Interval Bounds::range(const Size& size, int atoms_to_open) const {
  Interval plain = range_by_terms(size);
  AtomRef atom = atoms_to_open > 0 && size.terms().size() > 1 ? atom_to_open(size) : nullptr;
  if (!atom)
    return plain;

  // size = rest + factor*atom
  Size factor;
  for (Size::Term term : size.terms()) {
    auto* place =
        llvm::find_if(term.factors, [&](const AtomRef& a) { return Size(a) == Size(atom); });
    if (place != term.factors.end()) {
      term.factors.erase(place);
      factor = factor + Size(term);
    }
  }
  Size rest = size - factor * Size(atom);
  Interval factors = range(factor, --atoms_to_open);

  if (atom->kind == Atom::Kind::floor_div) {
    // d*floor(x/d) is x less a remainder.
    int64_t d = atom->rhs.constant();
    Interval scaled = range(rest * d + atom->lhs * factor, atoms_to_open);
    Interval slack = over_corners(factors, {1 - d, 0}, saturating_mul);
    if (may_have_saturated(scaled) || may_have_saturated(slack))
      return plain;
    return common(plain, {llvm::divideCeilSigned(scaled.min + slack.min, d),
                          llvm::divideFloorSigned(scaled.max + slack.max, d)});
  }
  if (factors.min < 0 && factors.max > 0)
    return plain;
  Interval a = range(rest + atom->lhs * factor, atoms_to_open);
  Interval b = range(rest + atom->rhs * factor, atoms_to_open);
  bool is_larger = (atom->kind == Atom::Kind::max) == (factors.max > 0);
  return common(plain, is_larger ? larger(a, b) : smaller(a, b));
}

Size Bounds::increasing_bound(const Size& size) const {
  Size increasing;
  int64_t rest = size.constant();
  for (const Size::Term& term : size.terms()) {
    bool is_fixed = true;
    Size(term).for_each_leaf([&](const Atom& atom) { is_fixed &= is_per_context(atom.name); });
    if (is_increasing(term) || (is_fixed && range(Size(term)).min >= 0))
      increasing = increasing + Size(term);
    else
      rest = saturating_add(rest, max(Size(term)));
  }
  increasing = increasing.substitute([&](const Atom& atom) {
    return is_local(atom.name) ? std::optional<Size>(range(atom).max) : std::nullopt;
  });
  return increasing + std::max<int64_t>(rest, 0);
}

bool is_plainly_nonnegative(const Size& size) {
  return size.constant() >= 0 && llvm::all_of(size.terms(), [](const Size::Term& term) {
           return term.coefficient > 0 && llvm::all_of(term.factors, is_nonnegative);
         });
}

} // namespace ingot
