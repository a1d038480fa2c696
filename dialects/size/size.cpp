#include "dialects/size/size.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>
#include <limits>

namespace ingot {
namespace {

using Term = Size::Term;

// The range is symmetric, so that negation never overflows.
constexpr int64_t largest = std::numeric_limits<int64_t>::max();

std::strong_ordering compare_atoms(const AtomRef& a, const AtomRef& b) {
  if (a == b)
    return std::strong_ordering::equal;
  if (auto order =
          std::tie(a->kind, a->position, a->name) <=> std::tie(b->kind, b->position, b->name);
      order != 0)
    return order;
  if (auto order = compare(a->lhs, b->lhs); order != 0)
    return order;
  return compare(a->rhs, b->rhs);
}

bool atom_less(const AtomRef& a, const AtomRef& b) { return compare_atoms(a, b) < 0; }

std::strong_ordering compare_factors(const Term& a, const Term& b) {
  return std::lexicographical_compare_three_way(a.factors.begin(), a.factors.end(),
                                                b.factors.begin(), b.factors.end(), compare_atoms);
}

Size make_atom(Atom atom) { return Size(std::make_shared<const Atom>(std::move(atom))); }

/// `a` as a single term, in which a constant has no factors.
std::optional<Term> as_monomial(const Size& a) {
  if (a.is_constant())
    return Term{a.constant(), {}};
  if (a.constant() == 0 && a.terms().size() == 1)
    return a.terms().front();
  return std::nullopt;
}

std::optional<Term> divide_exactly(const Term& a, const Term& b) {
  if (a.coefficient % b.coefficient != 0 || !std::ranges::includes(a.factors, b.factors, atom_less))
    return std::nullopt;
  Term quotient{a.coefficient / b.coefficient, {}};
  std::ranges::set_difference(a.factors, b.factors, std::back_inserter(quotient.factors),
                              atom_less);
  return quotient;
}

/// Tries the quotients of `a`'s terms by `b`'s first, which finds `(n + 1)*x / (n + 1)`.
std::optional<Size> divide_by_sum(const Size& a, const Size& b) {
  llvm::ArrayRef<Term> terms = b.terms();
  const Term& lead =
      *std::ranges::max_element(terms, {}, [](const Term& term) { return term.factors.size(); });
  Size quotient;
  for (const Term& term : a.terms())
    if (std::optional<Term> part = divide_exactly(term, lead))
      quotient = quotient + Size(*part);
  if (quotient * b == a)
    return quotient;
  return std::nullopt;
}

Size make_extremum(Atom::Kind kind, const Size& a, const Size& b) {
  if (Size difference = a - b; difference.is_constant())
    return (difference.constant() < 0) == (kind == Atom::Kind::min) ? a : b;
  bool ordered = compare(a, b) < 0;
  return make_atom({.kind = kind, .lhs = ordered ? a : b, .rhs = ordered ? b : a});
}

} // namespace

int64_t saturating_add(int64_t a, int64_t b) {
  int64_t sum = 0;
  if (__builtin_add_overflow(a, b, &sum))
    return a > 0 ? largest : -largest;
  return std::max(sum, -largest);
}

int64_t saturating_mul(int64_t a, int64_t b) {
  int64_t result = 0;
  if (__builtin_mul_overflow(a, b, &result))
    return (a > 0) == (b > 0) ? largest : -largest;
  return std::max(result, -largest);
}

Size::Size(const AtomRef& atom) : Size(Term{1, {atom}}) {}

Size::Size(const Term& term) : Size(0, {term}) {}

Size::Size(int64_t constant, std::vector<Term> terms) : constant_(constant) {
  std::ranges::sort(terms, [](const Term& a, const Term& b) { return compare_factors(a, b) < 0; });
  std::vector<Term> gathered;
  for (Term& term : terms) {
    if (term.factors.empty())
      constant_ = saturating_add(constant_, term.coefficient);
    else if (!gathered.empty() && compare_factors(gathered.back(), term) == 0)
      gathered.back().coefficient = saturating_add(gathered.back().coefficient, term.coefficient);
    else
      gathered.push_back(std::move(term));
  }
  std::erase_if(gathered, [](const Term& term) { return term.coefficient == 0; });
  if (!gathered.empty())
    terms_ = std::make_shared<const std::vector<Term>>(std::move(gathered));
}

Size Size::symbol(llvm::StringRef name) {
  return make_atom({.kind = Atom::Kind::symbol, .name = name.str()});
}

Size Size::loop(unsigned position) {
  return make_atom({.kind = Atom::Kind::loop, .position = position});
}

Size Size::operand(unsigned position) {
  return make_atom({.kind = Atom::Kind::operand, .position = position});
}

llvm::ArrayRef<Term> Size::terms() const {
  return terms_ ? llvm::ArrayRef<Term>(*terms_) : llvm::ArrayRef<Term>();
}

const Atom* Size::as_atom() const {
  if (constant_ != 0 || terms().size() != 1)
    return nullptr;
  const Term& term = terms().front();
  return term.coefficient == 1 && term.factors.size() == 1 ? term.factors.front().get() : nullptr;
}

void Size::for_each_leaf(llvm::function_ref<void(const Atom&)> visit) const {
  for (const Term& term : terms()) {
    for (const AtomRef& atom : term.factors) {
      if (atom->is_leaf()) {
        visit(*atom);
      } else {
        atom->lhs.for_each_leaf(visit);
        atom->rhs.for_each_leaf(visit);
      }
    }
  }
}

Size Size::map_atoms(llvm::function_ref<Size(const AtomRef&)> replace) const {
  Size sum = constant_;
  for (const Term& term : terms()) {
    Size value = term.coefficient;
    for (const AtomRef& atom : term.factors)
      value = value * replace(atom);
    sum = sum + value;
  }
  return sum;
}

Size Size::substitute(llvm::function_ref<std::optional<Size>(const Atom&)> replace) const {
  return map_atoms([&](const AtomRef& atom) {
    if (atom->is_leaf())
      return replace(*atom).value_or(Size(atom));
    return combine(atom->kind, atom->lhs.substitute(replace), atom->rhs.substitute(replace));
  });
}

Size operator+(const Size& a, const Size& b) {
  int64_t constant = saturating_add(a.constant_, b.constant_);
  if (a.is_constant() || b.is_constant()) {
    Size sum = a.is_constant() ? b : a;
    sum.constant_ = constant;
    return sum;
  }
  std::vector<Term> terms = *a.terms_;
  llvm::append_range(terms, b.terms());
  return {constant, std::move(terms)};
}

Size operator*(const Size& a, const Size& b) {
  int64_t constant = saturating_mul(a.constant_, b.constant_);
  if (a.is_constant() && b.is_constant())
    return constant;
  if (a == 1 || b == 1)
    return a == 1 ? b : a;
  std::vector<Term> terms;
  for (const Term& y : b.terms())
    terms.push_back({saturating_mul(a.constant_, y.coefficient), y.factors});
  for (const Term& x : a.terms()) {
    terms.push_back({saturating_mul(x.coefficient, b.constant_), x.factors});
    for (const Term& y : b.terms()) {
      Term& term = terms.emplace_back(saturating_mul(x.coefficient, y.coefficient));
      std::ranges::merge(x.factors, y.factors, std::back_inserter(term.factors), atom_less);
    }
  }
  return {constant, std::move(terms)};
}

std::strong_ordering compare(const Size& a, const Size& b) {
  if (a.terms_ != b.terms_) {
    auto order = std::lexicographical_compare_three_way(
        a.terms().begin(), a.terms().end(), b.terms().begin(), b.terms().end(),
        [](const Term& x, const Term& y) {
          auto by_factors = compare_factors(x, y);
          return by_factors != 0 ? by_factors : x.coefficient <=> y.coefficient;
        });
    if (order != 0)
      return order;
  }
  return a.constant_ <=> b.constant_;
}

llvm::hash_code hash_value(const Size& size) {
  llvm::hash_code hash = llvm::hash_value(size.constant_);
  for (const Term& term : size.terms())
    for (const AtomRef& atom : term.factors)
      hash = llvm::hash_combine(hash, term.coefficient, atom->kind, atom->name, atom->position,
                                atom->lhs, atom->rhs);
  return hash;
}

Size floor_div(const Size& a, const Size& b) {
  if (a == 0 || b == 0)
    return 0;
  std::optional<Term> divisor = as_monomial(b);
  if (!divisor) {
    std::optional<Size> exact = divide_by_sum(a, b);
    return exact ? *exact : make_atom({.kind = Atom::Kind::floor_div, .lhs = a, .rhs = b});
  }

  if (b == -1)
    return -a; // the one division that can overflow

  Size quotient = b.is_constant() ? llvm::divideFloorSigned(a.constant(), b.constant()) : 0;
  for (const Term& term : a.terms())
    if (std::optional<Term> part = divide_exactly(term, *divisor))
      quotient = quotient + Size(*part);
  Size rest = a - quotient * b;
  if (rest == 0 || (rest.is_constant() && b.is_constant()))
    return quotient;

  // floor(floor(x / c) / d) is floor(x / (c*d)) for a positive d.
  const Atom* inner = rest.as_atom();
  if (inner && inner->kind == Atom::Kind::floor_div && b.is_constant() && b.constant() > 0)
    return quotient + floor_div(inner->lhs, inner->rhs * b);
  return quotient + make_atom({.kind = Atom::Kind::floor_div, .lhs = rest, .rhs = b});
}

Size floor_mod(const Size& a, const Size& b) { return a - floor_div(a, b) * b; }

Size ceil_div(const Size& a, int64_t b) { return floor_div(a + (b - 1), b); }

Size min_size(const Size& a, const Size& b) { return make_extremum(Atom::Kind::min, a, b); }

Size max_size(const Size& a, const Size& b) { return make_extremum(Atom::Kind::max, a, b); }

Size combine(Atom::Kind kind, const Size& a, const Size& b) {
  return kind == Atom::Kind::floor_div ? floor_div(a, b) : make_extremum(kind, a, b);
}

Size product(llvm::ArrayRef<Size> sizes) {
  Size result = 1;
  for (const Size& size : sizes)
    result = result * size;
  return result;
}

} // namespace ingot
