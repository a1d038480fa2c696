// Extents, which may depend on sizes that are known only when the model runs.
#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ingot {

namespace detail {
struct Access;
struct SymbolicDim;
} // namespace detail

/// An integer, or an expression in a module's named sizes such as `2*batch + 1`.
class Dim {
public:
  Dim() = default;
  template <std::integral T>
  Dim(T value) : value_(static_cast<std::int64_t>(value)) {}

  /// The value, if it depends on no named size.
  std::optional<std::int64_t> constant() const;
  std::string str() const;

private:
  friend struct detail::Access;

  std::int64_t value_ = 0;
  std::shared_ptr<const detail::SymbolicDim> symbolic_;
};

Dim operator+(const Dim& a, const Dim& b);
Dim operator-(const Dim& a, const Dim& b);
Dim operator*(const Dim& a, const Dim& b);
/// Rounds towards minus infinity. Common factors cancel first; then a division by 0 gives 0.
Dim operator/(const Dim& a, const Dim& b);
Dim operator%(const Dim& a, const Dim& b);
Dim minimum(const Dim& a, const Dim& b);
Dim maximum(const Dim& a, const Dim& b);

/// Whether the two are known to be equal, whatever the named sizes.
bool operator==(const Dim& a, const Dim& b);
bool operator!=(const Dim& a, const Dim& b);

using Shape = std::vector<Dim>;

/// "[batch, 784]"
std::string to_string(const Shape& shape);

} // namespace ingot
