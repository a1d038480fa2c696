// Instructions on integers, on predicates and on plain bits.
#include "tests/cuda/emulator/ptx/operations.h"

namespace ingot::emulator {
namespace {

using u64 = std::uint64_t;
using s64 = std::int64_t;

/// The sources of an instruction, numbered as operands are: 0 is the destination.
struct Sources {
  Thread& thread;
  const Instruction& in;

  u64 raw(unsigned k) const { return thread.operand(in, k); }
  u64 operator[](unsigned k) const { return in.type.extend(raw(k)); }
  std::uint32_t word(unsigned k) const { return raw(k); }
  unsigned bits() const { return in.type.bits; }
  __int128_t wide(unsigned k) const {
    u64 x = (*this)[k];
    return in.type.is_signed() ? __int128_t{static_cast<s64>(x)} : __int128_t{x};
  }
};

template <auto function>
void run(Thread& thread, const Instruction& in) {
  thread.operand(in, 0) = function(Sources{thread, in});
}

template <auto function>
Operation with(unsigned sources) {
  return {run<function>, sources + 1};
}

u64 first(Sources s) { return s[1]; }
u64 low(Sources s) { return s[1] * s[2]; }
u64 high(Sources s) { return static_cast<__uint128_t>(s.wide(1)) * s.wide(2) >> s.bits(); }

/// term + the last operand. A borrow is kept in the flag as a carry is.
template <auto term, unsigned last, int sign, bool reads, bool writes>
u64 carrying(Sources s) {
  u64 mask = s.in.type.mask();
  __int128_t sum =
      (term(s) & mask) + sign * (__int128_t{s[last] & mask} + (reads && s.thread.carry));
  if (writes)
    s.thread.carry = sum >> s.bits() != 0;
  return sum;
}

u64 shift_right(Sources s) { return s.wide(1) >> std::min(s.word(2), 64U); }

template <bool left, bool clamp>
u64 funnel_shift(Sources s) {
  unsigned amount = clamp ? std::min(s.word(3), 32U) : s.word(3) % 32;
  u64 both = s[2] << 32 | s[1];
  return left ? both << amount >> 32 : both >> amount;
}

u64 low_bits(unsigned count) { return count >= 64 ? ~0ULL : (1ULL << count) - 1; }

u64 extract_field(Sources s) {
  unsigned length = s.word(3) & 0xff;
  if (length == 0)
    return 0;
  Type field{s.in.type.kind, static_cast<std::uint8_t>(std::min(length, 64U))};
  return field.extend(s.wide(1) >> std::min(s.word(2) & 0xff, 64U));
}

u64 insert_field(Sources s) {
  unsigned position = s.word(3) & 0xff;
  if (position >= s.bits())
    return s[2];
  u64 mask = low_bits(s.word(4) & 0xff) << position;
  return (s[2] & ~mask) | (s[1] << position & mask);
}

u64 permute_bytes(Sources s) {
  u64 bytes = s[2] << 32 | s[1], result = 0;
  for (unsigned i = 0; i < 4; ++i) {
    unsigned selector = s.word(3) >> 4 * i;
    u64 byte = bytes >> 8 * (selector & 7) & 0xff;
    result |= (selector & 8 ? (byte >> 7) * 0xff : byte) << 8 * i;
  }
  return result;
}

u64 reverse_bits(Sources s) {
  u64 result = 0;
  for (unsigned i = 0; i < s.bits(); ++i)
    result = result << 1 | (s[1] >> i & 1);
  return result;
}

template <bool as_shift>
u64 find_top_bit(Sources s) {
  int position = 63 - std::countl_zero(s.wide(1) < 0 ? ~s[1] : s[1]);
  return as_shift && position >= 0 ? s.bits() - 1 - position : position;
}

u64 compare(Sources s) {
  Relation relation = s.wide(1) < s.wide(2) ? less : s[1] == s[2] ? equal : greater;
  return (s.in.relations & relation) != 0;
}

u64 pack(Sources s) {
  unsigned bits = s.bits() / s.in.count;
  u64 result = 0;
  for (unsigned i = 0; i < s.in.count; ++i)
    result |= (s.raw(1 + i) & low_bits(bits)) << i * bits;
  return result;
}

void unpack(Thread& thread, const Instruction& in) {
  u64 whole = thread.operand(in, in.count);
  for (unsigned i = 0; i < in.count; ++i)
    thread.operand(in, i) = whole >> i * (in.type.bits / in.count);
}

// Dividing by zero does not trap on a device: it gives all ones.
const Table<Operation> arithmetic{
    {"add", with<[](Sources s) { return s.raw(1) + s.raw(2); }>(2)},
    {"sub", with<[](Sources s) { return s.raw(1) - s.raw(2); }>(2)},
    {"mul.lo", with<low>(2)},
    {"mul.wide", with<low>(2)},
    {"mul.hi", with<high>(2)},
    {"mad.lo", with<[](Sources s) { return low(s) + s.raw(3); }>(3)},
    {"mad.wide", with<[](Sources s) { return low(s) + s.raw(3); }>(3)},
    {"mad.hi", with<[](Sources s) { return high(s) + s.raw(3); }>(3)},
    {"div", with<[](Sources s) { return s[2] ? s.wide(1) / s.wide(2) : -1; }>(2)},
    {"rem", with<[](Sources s) { return s[2] ? s.wide(1) % s.wide(2) : -1; }>(2)},
    {"neg", with<[](Sources s) { return -s[1]; }>(1)},
    {"abs", with<[](Sources s) { return s.wide(1) < 0 ? -s[1] : s[1]; }>(1)},
    {"min", with<[](Sources s) { return std::min(s.wide(1), s.wide(2)); }>(2)},
    {"max", with<[](Sources s) { return std::max(s.wide(1), s.wide(2)); }>(2)},
    {"add.cc", with<carrying<first, 2, 1, false, true>>(2)},
    {"addc", with<carrying<first, 2, 1, true, false>>(2)},
    {"addc.cc", with<carrying<first, 2, 1, true, true>>(2)},
    {"sub.cc", with<carrying<first, 2, -1, false, true>>(2)},
    {"subc", with<carrying<first, 2, -1, true, false>>(2)},
    {"subc.cc", with<carrying<first, 2, -1, true, true>>(2)},
    {"mad.lo.cc", with<carrying<low, 3, 1, false, true>>(3)},
    {"madc.lo", with<carrying<low, 3, 1, true, false>>(3)},
    {"madc.lo.cc", with<carrying<low, 3, 1, true, true>>(3)},
    {"mad.hi.cc", with<carrying<high, 3, 1, false, true>>(3)},
    {"madc.hi", with<carrying<high, 3, 1, true, false>>(3)},
    {"madc.hi.cc", with<carrying<high, 3, 1, true, true>>(3)},
    {"and", with<[](Sources s) { return s.raw(1) & s.raw(2); }>(2)},
    {"or", with<[](Sources s) { return s.raw(1) | s.raw(2); }>(2)},
    {"xor", with<[](Sources s) { return s.raw(1) ^ s.raw(2); }>(2)},
    {"not", with<[](Sources s) { return ~s.raw(1); }>(1)},
    {"shl", with<[](Sources s) { return s.word(2) < 64 ? s.raw(1) << s.word(2) : 0; }>(2)},
    {"shr", with<shift_right>(2)},
    {"shf.l.wrap", with<funnel_shift<true, false>>(3)},
    {"shf.l.clamp", with<funnel_shift<true, true>>(3)},
    {"shf.r.wrap", with<funnel_shift<false, false>>(3)},
    {"shf.r.clamp", with<funnel_shift<false, true>>(3)},
    {"bfe", with<extract_field>(3)},
    {"bfi", with<insert_field>(4)},
    {"prmt", with<permute_bytes>(3)},
    {"brev", with<reverse_bits>(1)},
    {"bfind", with<find_top_bit<false>>(1)},
    {"bfind.shiftamt", with<find_top_bit<true>>(1)},
    {"clz", with<[](Sources s) { return std::countl_zero(s[1]) - (64 - s.bits()); }>(1)},
    {"popc", with<[](Sources s) { return std::popcount(s[1]); }>(1)},
    {"setp", with<compare>(2)},
};

} // namespace

Operation integer_operation(std::string_view name, const Instruction& in) {
  if (name == "mov")
    return with<[](Sources s) { return s.raw(1); }>(1);
  if (name == "selp")
    return with<[](Sources s) { return s.raw(3) & 1 ? s.raw(1) : s.raw(2); }>(3);
  if (name == "mov.pack")
    return with<pack>(in.count);
  if (name == "mov.unpack")
    return {unpack, in.count + 1U};
  if (in.type.is_float() || in.saturate)
    return {};
  return look_up(arithmetic, name).value_or(Operation{});
}

} // namespace ingot::emulator
