// Binary floating-point formats, and rounding to them in any direction.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace ingot::emulator {

enum class Rounding : std::uint8_t { nearest, zero, down, up };

struct Format {
  int exponent_bits, fraction_bits;

  int bits() const { return 1 + exponent_bits + fraction_bits; }
  int min_exponent() const { return 2 - (1 << (exponent_bits - 1)); }
  std::uint64_t sign() const { return 1ULL << (bits() - 1); }
  std::uint64_t infinity() const { return sign() - (1ULL << fraction_bits); }

  /// A subnormal becomes a zero of its sign.
  std::uint64_t flush(std::uint64_t x) const { return x & infinity() ? x : x & sign(); }

  /// Ignores the bits above the format's own.
  double decode(std::uint64_t x) const {
    if (bits() == 64)
      return std::bit_cast<double>(x);
    if (exponent_bits == 8)
      return std::bit_cast<float>(static_cast<std::uint32_t>(x << (32 - bits())));
    int field = (x & infinity()) >> fraction_bits;
    std::uint64_t one = 1ULL << fraction_bits, fraction = x & (one - 1);
    double magnitude = std::ldexp(field ? one + fraction : fraction,
                                  std::max(field - 1, 0) + min_exponent() - fraction_bits);
    if ((x & infinity()) == infinity())
      magnitude = fraction ? NAN : INFINITY;
    return x & sign() ? -magnitude : magnitude;
  }

  /// Rounds ±significand * 2^exponent.
  std::uint64_t encode(bool negative, std::uint64_t significand, int exponent,
                       Rounding rounding) const {
    std::uint64_t sign_bit = negative ? sign() : 0;
    if (significand == 0)
      return sign_bit;
    int scale = std::max(exponent + 63 - std::countl_zero(significand), min_exponent());
    int dropped = std::min(scale - fraction_bits - exponent, 65);
    // The kept bits go above bit 64 and the dropped ones below, where the lowest only breaks ties.
    __uint128_t fixed = dropped > 64 ? 1 : __uint128_t{significand} << (64 - dropped);
    std::uint64_t kept = fixed >> 64, rest = fixed, half = 1ULL << 63;
    bool nearest = rounding == Rounding::nearest;
    bool away = rounding == (negative ? Rounding::down : Rounding::up);
    kept += nearest ? rest > half || (rest == half && (kept & 1)) : away && rest;
    // The leading one, and a carry out of the fraction, land in the exponent's field.
    std::uint64_t x = (static_cast<std::uint64_t>(scale - min_exponent()) << fraction_bits) + kept;
    return sign_bit | std::min(x, nearest || away ? infinity() : infinity() - 1);
  }

  /// Below 64 bits, every NaN becomes the one that NVIDIA's devices produce.
  std::uint64_t encode(double value, Rounding rounding = Rounding::nearest) const {
    auto x = std::bit_cast<std::uint64_t>(value);
    if (bits() == 64)
      return x;
    if (std::isnan(value))
      return sign() - 1;
    if (std::isinf(value))
      return infinity() | (value < 0 ? sign() : 0);
    int field = (x >> 52) & 0x7ff;
    std::uint64_t one = 1ULL << 52;
    return encode(x >> 63, (x & (one - 1)) | (field ? one : 0), std::max(field, 1) - 1075,
                  rounding);
  }
};

constexpr Format f16{5, 10}, bf16{8, 7}, tf32{8, 10}, f32{8, 23}, f64{11, 52};

/// To [0, 1], where NaN counts as 0.
inline double saturate(double value) { return value > 0 ? std::min(value, 1.0) : 0; }

} // namespace ingot::emulator
