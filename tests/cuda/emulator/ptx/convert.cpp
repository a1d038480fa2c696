// The cvt instruction.
#include "tests/cuda/emulator/ptx/operations.h"

namespace ingot::emulator {
namespace {

using u64 = std::uint64_t;

__int128_t integer_source(Thread& thread, const Instruction& in) {
  u64 x = in.source.extend(thread.operand(in, 1));
  return in.source.is_signed() ? __int128_t{static_cast<std::int64_t>(x)} : __int128_t{x};
}

double round_to_integer(double value, Rounding rounding) {
  if (rounding == Rounding::nearest)
    return std::nearbyint(value);
  if (rounding == Rounding::zero)
    return std::trunc(value);
  return rounding == Rounding::up ? std::ceil(value) : std::floor(value);
}

/// Here .ftz concerns only the side that is .f32.
u64 flush(const Instruction& in, Type type, u64 x) {
  return in.ftz && type.bits == 32 ? f32.flush(x) : x;
}

double float_source(Thread& thread, const Instruction& in, unsigned k) {
  double value = in.source.format().decode(flush(in, in.source, thread.operand(in, k)));
  return in.to_integer ? round_to_integer(value, in.rounding) : value;
}

u64 clamp(__int128_t value, Type type) {
  __int128_t highest = type.mask() >> type.is_signed();
  return std::clamp<__int128_t>(value, type.is_signed() ? -highest - 1 : 0, highest);
}

void integer_to_integer(Thread& thread, const Instruction& in) {
  __int128_t value = integer_source(thread, in);
  thread.operand(in, 0) = in.saturate ? clamp(value, in.type) : in.type.extend(value);
}

void integer_to_float(Thread& thread, const Instruction& in) {
  __int128_t value = integer_source(thread, in);
  if (in.saturate)
    value = value > 0;
  thread.operand(in, 0) =
      in.type.format().encode(value < 0, value < 0 ? -value : value, 0, in.rounding);
}

void float_to_integer(Thread& thread, const Instruction& in) {
  double value = float_source(thread, in, 1);
  // NaN gives 0 only while neither side has 64 bits; otherwise it gives the top bit alone.
  bool wide = in.source.bits == 64 || in.type.bits == 64;
  thread.operand(in, 0) =
      std::isnan(value)
          ? in.type.extend(u64{wide} << (in.type.bits - 1))
          : clamp(static_cast<__int128_t>(std::clamp(value, -0x1p64, 0x1p64)), in.type);
}

/// Of two sources, the first goes to the upper lane.
void float_to_float(Thread& thread, const Instruction& in) {
  u64 result = 0;
  for (unsigned k = 1; k <= in.type.lanes; ++k) {
    double value = float_source(thread, in, k);
    u64 x = in.type.format().encode(in.saturate ? saturate(value) : value, in.rounding);
    result = result << 16 | flush(in, in.type, x);
  }
  thread.operand(in, 0) = result;
}

} // namespace

Operation conversion(std::string_view name, const Instruction& in) {
  if (name != "cvt" || !in.source.bits)
    return {};
  if (in.type.is_float())
    return {in.source.is_float() ? float_to_float : integer_to_float, in.type.lanes + 1U};
  return {in.source.is_float() ? float_to_integer : integer_to_integer, 2};
}

} // namespace ingot::emulator
