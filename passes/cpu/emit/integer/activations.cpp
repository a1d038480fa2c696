#include "passes/cpu/emit/integer/activations.h"

#include "passes/cpu/emit/elementwise.h"
#include "passes/cpu/emit/integer/bytes.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

V larger(V a, V b) { return max(a, b); }
V sum(V a, V b) { return a + b; }

/// Up to a vector's lanes of chunks, which then share their reductions and their division.
void quantize_chunks(const Activations& layout, V first, int count, const Vs& x) {
  Code& code = first.code();
  V values = x[0], rows = x[1], codes = x[2], record = x[3];
  Type real = code.ops.getF32Type(), word = code.ops.getI32Type(), byte = code.ops.getI8Type();
  int lanes = code.machine.lanes(f32), group = chunk / layout.groups;
  auto chunk_at = [&](int i) {
    return load(advance(values, real, (first + i) * chunk), real, chunk);
  };

  // As integers, magnitudes keep their order and a NaN is the largest.
  Vs peaks;
  for (int i : llvm::seq(count))
    peaks.push_back(fold_lanes(bitcast(abs(chunk_at(i)), word), lanes, larger));
  V peak = bitcast(fold_each(peaks, larger), real), scales = peak * (1.0 / 127);
  // Below this the quotient would overflow.
  V least = peak.like(0x1p-120), inverses = peak.like(127) / select(peak < least, least, peak);
  V own_scales = advance(record, real, first);
  store(inverses, own_scales);

  SmallVector<Vs, 2> sums(layout.groups);
  for (int i : llvm::seq(count)) {
    V inverse = load(advance(own_scales, real, code.index(i)), real);
    V bits = bitcast(fma(chunk_at(i), inverse, inverse.like(rounder)), word);
    store(convert<arith::TruncIOp>(bits, byte), advance(codes, byte, (first + i) * rows * chunk));
    for (auto [g, own] : llvm::enumerate(sums))
      own.push_back(fold_lanes(slice(bits, static_cast<int>(g) * group, group), lanes, sum));
  }
  store(scales, own_scales);

  for (auto [g, own] : llvm::enumerate(sums)) {
    V total = fold_each(own, sum) - static_cast<int32_t>(uint32_t{rounder_bits} * group);
    V place = first + static_cast<int64_t>(g) * layout.starts;
    store(total.like(rounder_bits) - total * layout.zero,
          advance(record, word, place + layout.starts));
    if (layout.has_totals)
      store(convert<arith::SIToFPOp>(total, real) * scales,
            advance(record, real, place + layout.totals));
  }
}

} // namespace

Activations::Activations(const BlockLayout& weights, const Machine& machine)
    : chunks(weights.blocks * weights.format->elements / chunk),
      groups(chunk / weights.format->group), zero(weights.format->codes.zero),
      has_totals(weights.format->has_offset), starts(llvm::alignTo(chunks, cache_line / 4)),
      totals(starts * (1 + groups)), record(totals + (has_totals ? starts * groups : 0)) {
  if (weights.format->codes.bits() == 8 || !weights.format->levels.empty())
    zero = needs_unsigned_codes(machine) ? 128 : 0;
  // With an odd number of lines, the rows spread over all sets of the cache.
  record |= cache_line / 4;
}

void Activations::quantize(Program& program, V values, V rows, V codes, V to_record) const {
  Code& code = rows.code();
  std::string key = llvm::formatv("quantize {} {} {} {}", chunks, groups, zero, has_totals);
  Vs arguments{values, rows, codes, to_record};
  LLVM::LLVMFuncOp function = program.shared(key, [&] {
    auto types = llvm::map_to_vector(arguments, [](V v) { return v.type(); });
    return program.define("quantize", code.location, types, {}, [&](Code& inner, const Vs& x) {
      int lanes = inner.machine.lanes(f32), rest = static_cast<int>(chunks % lanes);
      inner.loop(inner.index(0), inner.index(chunks - rest), lanes,
                 [&](V first) { quantize_chunks(*this, first, lanes, x); });
      if (rest > 0)
        quantize_chunks(*this, inner.index(chunks - rest), rest, x);
      return V();
    });
  });
  code.call(function, arguments);
}

} // namespace ingot::cpu
