#include "frontend/dsl/body.h"

namespace ingot {

using detail::Access;

namespace {

/// Each step of arithmetic can double a size's formula, and every use of it reads it all.
constexpr int max_factors = 1024;

/// Counts the factors of all terms, at any depth. It stops once there are too many.
void count_factors(const Size& size, int& count) {
  for (const Size::Term& term : size.terms()) {
    for (const AtomRef& atom : term.factors) {
      if (++count > max_factors)
        throw Error("a size's formula has more than " + std::to_string(max_factors) +
                    " factors; fix the named sizes that it depends on");
      count_factors(atom->lhs, count);
      count_factors(atom->rhs, count);
    }
  }
}

} // namespace

Dim Access::dim(const Size& size) {
  int factors = 0;
  count_factors(size, factors);
  Dim dim = size.constant();
  if (!size.is_constant())
    dim.symbolic_ = std::make_shared<const SymbolicDim>(size);
  return dim;
}

Shape Access::shape(llvm::ArrayRef<Size> sizes) {
  Shape shape;
  llvm::transform(sizes, std::back_inserter(shape), dim);
  return shape;
}

std::optional<int64_t> Dim::constant() const {
  return symbolic_ ? std::nullopt : std::optional(value_);
}

std::string Dim::str() const { return Access::size(*this).str(); }

Dim operator+(const Dim& a, const Dim& b) { return Access::dim(Access::size(a) + Access::size(b)); }
Dim operator-(const Dim& a, const Dim& b) { return Access::dim(Access::size(a) - Access::size(b)); }
Dim operator*(const Dim& a, const Dim& b) { return Access::dim(Access::size(a) * Access::size(b)); }

Dim operator/(const Dim& a, const Dim& b) {
  return Access::dim(floor_div(Access::size(a), Access::size(b)));
}

Dim operator%(const Dim& a, const Dim& b) {
  return Access::dim(floor_mod(Access::size(a), Access::size(b)));
}

Dim minimum(const Dim& a, const Dim& b) {
  return Access::dim(min_size(Access::size(a), Access::size(b)));
}

Dim maximum(const Dim& a, const Dim& b) {
  return Access::dim(max_size(Access::size(a), Access::size(b)));
}

bool operator==(const Dim& a, const Dim& b) { return Access::size(a) == Access::size(b); }
bool operator!=(const Dim& a, const Dim& b) { return !(a == b); }

std::string to_string(const Shape& shape) {
  return to_string(llvm::ArrayRef(Access::sizes(shape)));
}

} // namespace ingot
