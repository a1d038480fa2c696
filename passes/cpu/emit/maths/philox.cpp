#include "passes/cpu/emit/maths.h"

using namespace mlir;

namespace ingot::cpu {

V random_word(V key, V position) {
  // From Salmon et al., "Parallel random numbers: as easy as 1, 2, 3" (2011).
  constexpr int rounds = 10;
  constexpr int64_t multipliers[] = {0xD2511F53, 0xCD9E8D57};
  constexpr int64_t key_steps[] = {0x9E3779B9, 0xBB67AE85};

  Type word = key.code().ops.getI32Type();
  auto low = [&](V x) { return convert<arith::TruncIOp>(x, word); };
  auto high = [&](V x) { return low(shift_right_unsigned(x, x.like(32))); };
  auto widen = [&](V x) { return convert<arith::ExtUIOp>(x, key.element()); };

  V counter = position >> 2;
  V zero = low(key).like(0);
  std::array c{low(counter), high(counter), zero, zero};
  std::array k{low(key), high(key)};
  for (int round = 0; round < rounds; ++round) {
    V p = widen(c[0]) * multipliers[0], q = widen(c[2]) * multipliers[1];
    c = {high(q) ^ c[1] ^ k[0], low(q), high(p) ^ c[3] ^ k[1], low(p)};
    k = {k[0] + key_steps[0], k[1] + key_steps[1]};
  }
  V odd = (low(position) & 1) != 0, upper = (low(position) & 2) != 0;
  V first = select(odd, c[1], c[0]), second = select(odd, c[3], c[2]);
  return select(upper, second, first);
}

} // namespace ingot::cpu
