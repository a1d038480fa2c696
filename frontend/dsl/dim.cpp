#include "frontend/dsl/body.h"

namespace ingot {

using detail::Access;

Dim Access::dim(const Size& size) {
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
