#include "runtime/train/data/convert.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace ingot::train {
namespace {

// Each format has the `Bits` that it stores, and reads and writes one of them.

struct Boolean {
  using Bits = std::uint8_t;
  static double read(Bits bits) { return bits != 0; }
  static bool write(double value, Bits& bits) {
    bits = value != 0;
    return value == bits;
  }
};

template <typename T>
struct Integer {
  using Bits = T;
  static double read(T bits) { return static_cast<double>(bits); }
  static bool write(double value, T& bits) {
    constexpr double exact = 0x1p53 - 1;
    constexpr double least = std::max(static_cast<double>(std::numeric_limits<T>::min()), -exact),
                     most = std::min(static_cast<double>(std::numeric_limits<T>::max()), exact);
    if (!(value >= least && value <= most))
      return false;
    bits = static_cast<T>(value);
    return static_cast<double>(bits) == value;
  }
};

template <typename T>
struct Float {
  using Bits = T;
  static double read(T bits) { return bits; }
  static bool write(double value, T& bits) {
    bits = static_cast<T>(value);
    return !std::isinf(bits) || std::isinf(value);
  }
};

/// A float of 16 bits, `Fraction` of them after the point.
template <int Fraction>
struct Half {
  using Bits = std::uint16_t;
  static constexpr int sign = 0x8000, one = 1 << Fraction, infinity = sign - one;
  static constexpr int least_exponent = 2 - (sign / one / 2);

  static double read(Bits bits) {
    const int magnitude = bits & ~sign, steps = std::max((magnitude >> Fraction) - 1, 0);
    double value = std::ldexp(magnitude - (steps * one), steps + least_exponent - Fraction);
    if (magnitude >= infinity)
      value = magnitude == infinity ? INFINITY : NAN;
    return bits & sign ? -value : value;
  }

  static bool write(double value, Bits& bits) {
    int magnitude = std::isnan(value) ? infinity + (one / 2) : infinity;
    if (std::isfinite(value)) {
      const int exponent = std::max(std::ilogb(value), least_exponent);
      // A significand that rounds up to 2 carries into the exponent.
      magnitude = ((exponent - least_exponent) * one) +
                  static_cast<int>(std::rint(std::ldexp(std::abs(value), Fraction - exponent)));
    }
    bits = magnitude | (std::signbit(value) ? sign : 0);
    return magnitude < infinity || !std::isfinite(value);
  }
};

auto with_format(ingot_dtype dtype, auto work) {
  switch (dtype) {
  case INGOT_BOOL:
    return work(Boolean());
  case INGOT_I8:
    return work(Integer<std::int8_t>());
  case INGOT_I16:
    return work(Integer<std::int16_t>());
  case INGOT_I32:
    return work(Integer<std::int32_t>());
  case INGOT_I64:
    return work(Integer<std::int64_t>());
  case INGOT_U8:
    return work(Integer<std::uint8_t>());
  case INGOT_U16:
    return work(Integer<std::uint16_t>());
  case INGOT_U32:
    return work(Integer<std::uint32_t>());
  case INGOT_U64:
    return work(Integer<std::uint64_t>());
  case INGOT_F16:
    return work(Half<10>());
  case INGOT_BF16:
    return work(Half<7>());
  case INGOT_F32:
    return work(Float<float>());
  default:
    return work(Float<double>());
  }
}

} // namespace

void decode(ingot_dtype dtype, const void* from, std::span<double> to) {
  with_format(dtype, [=]<typename Format>(Format) {
    for (std::size_t i = 0; i < to.size(); i++) {
      typename Format::Bits bits;
      std::memcpy(&bits, static_cast<const char*>(from) + (i * sizeof bits), sizeof bits);
      to[i] = Format::read(bits);
    }
  });
}

std::size_t encode(std::span<const double> from, ingot_dtype dtype, void* to) {
  return with_format(dtype, [=]<typename Format>(Format) {
    std::size_t done = 0;
    for (typename Format::Bits bits; done < from.size() && Format::write(from[done], bits); done++)
      std::memcpy(static_cast<char*>(to) + (done * sizeof bits), &bits, sizeof bits);
    return done;
  });
}

} // namespace ingot::train
