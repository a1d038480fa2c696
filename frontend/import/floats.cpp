#include "frontend/import/floats.h"

#include <bit>
#include <cstring>
#include <utility>

namespace ingot {
namespace {

struct Bfloat16 {
  Bfloat16() = default;
  explicit Bfloat16(double value) {
    auto wide = std::bit_cast<std::uint32_t>(static_cast<float>(value));
    bits = value != value ? 0x7FC0 : (wide + 0x7FFF + (wide >> 16 & 1)) >> 16;
  }
  explicit operator double() const { return std::bit_cast<float>(std::uint32_t{bits} << 16); }

  std::uint16_t bits;
};

/// Calls `visit` with a value of the C++ type for a type of floats.
void with_type(DType dtype, const auto& visit) {
  if (dtype == f16)
    visit(_Float16());
  else if (dtype == bf16)
    visit(Bfloat16());
  else if (dtype == f32)
    visit(float());
  else
    visit(double());
}

} // namespace

void convert_floats(const void* from, DType stored, runtime::Array& to) {
  const auto* next = static_cast<const std::byte*>(from);
  if (stored == to.dtype())
    return static_cast<void>(std::copy_n(next, to.bytes().size(), to.bytes().begin()));
  with_type(stored, [&]<typename From>(From value) {
    with_type(to.dtype(), [&]<typename To>(To) {
      for (To& element : std::span(reinterpret_cast<To*>(to.bytes().data()), to.size())) {
        std::memcpy(&value, std::exchange(next, next + sizeof value), sizeof value);
        element = static_cast<To>(static_cast<double>(value));
      }
    });
  });
}

} // namespace ingot
