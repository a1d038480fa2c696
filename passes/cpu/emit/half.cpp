#include "passes/cpu/emit/half.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

constexpr int64_t f32_infinity = 0x7F800000, f16_infinity = 0x7C00;
/// The fraction bits that f32 has beyond f16's.
constexpr int f16_shift = 13;

V as_f32(V bits) { return bitcast(bits, bits.code().ops.getF32Type()); }
V as_i32(V x) { return bitcast(x, x.code().ops.getI32Type()); }

/// Drops the low `count` bits of a magnitude, rounding to nearest and a tie to even.
V round_off(V bits, int count) {
  V odd = (bits >> count) & 1;
  return (bits + ((int64_t{1} << (count - 1)) - 1) + odd) >> count;
}

/// Rounds an f64 to the neighbouring f32 with an odd last bit, unless it is exact. Rounding that
/// again, to fewer bits, gives what rounding once would.
V round_to_odd(V x) {
  V nearest = convert<arith::TruncFOp>(x, x.code().ops.getF32Type());
  V back = abs(convert<arith::ExtFOp>(nearest, x.element())), magnitude = abs(x),
    bits = as_i32(nearest);
  V too_large = back > magnitude, too_small = back < magnitude;
  V truncated = select(too_large, bits - 1, bits);
  return as_f32(select(too_large | too_small, truncated | bits.like(1), bits));
}

V f16_magnitude(V x) {
  V bits = as_i32(x);
  // Beside 0.5, the last place of an f32 is worth the smallest f16, so adding does the rounding.
  V subnormal = as_i32(x + 0.5) - as_i32(x.like(0.5));
  V normal = min(round_off(bits - (int64_t{127 - 15} << 23), f16_shift), f16_infinity);
  V finite = select(x < 0x1p-14, subnormal, normal);
  return select(bits > f32_infinity, bits.like(0x7E00), finite);
}

} // namespace

V widen_half(V bits, DType dtype) {
  Code& code = bits.code();
  if (dtype == f16 && code.machine.converts_f16)
    return convert<arith::ExtFOp>(bitcast(bits, code.ops.getF16Type()), code.ops.getF32Type());
  V wide = convert<arith::ExtUIOp>(bits, code.ops.getI32Type());
  if (dtype == bf16)
    return as_f32(wide << 16);
  // Scaling corrects the exponent's bias, and normalises a subnormal number.
  V moved = (wide & 0x7FFF) << f16_shift;
  V finite = as_i32(as_f32(moved) * 0x1p112), special = moved | moved.like(f32_infinity);
  V magnitude = select((wide & f16_infinity) == f16_infinity, special, finite);
  return as_f32(magnitude | ((wide & 0x8000) << 16));
}

V narrow_to_half(V x, DType dtype) {
  Code& code = x.code();
  if (x.element().isF64())
    x = round_to_odd(x);
  if (dtype == f16 && code.machine.converts_f16)
    return bitcast(convert<arith::TruncFOp>(x, code.ops.getF16Type()), code.ops.getI16Type());
  V size = abs(x), bits = as_i32(size);
  V magnitude = dtype == f16 ? f16_magnitude(size)
                             : select(bits > f32_infinity, bits.like(0x7FC0), round_off(bits, 16));
  return convert<arith::TruncIOp>(magnitude | ((as_i32(x) >> 16) & 0x8000), code.ops.getI16Type());
}

} // namespace ingot::cpu
