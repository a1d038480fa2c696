#include "passes/cpu/emit/integer/bytes.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

/// An x86 instruction, by its intrinsics for vectors of 16, 32 and 64 bytes.
struct Instruction {
  std::array<const char*, 3> names;
  int result_bits;

  V operator()(V a, V b) const {
    Code& code = a.code();
    int bytes = code.machine.vector_bytes;
    return code.intrinsic(
        std::string("llvm.x86.") + names[bytes / 32], {a, b},
        with_lanes(code.ops.getIntegerType(result_bits), 8 * bytes / result_bits));
  }
};

constexpr Instruction pmaddubsw{
    {"ssse3.pmadd.ub.sw.128", "avx2.pmadd.ub.sw", "avx512.pmaddubs.w.512"}, 16};
constexpr Instruction pmaddwd{{"sse2.pmadd.wd", "avx2.pmadd.wd", "avx512.pmaddw.d.512"}, 32};
constexpr Instruction pshufb{{"ssse3.pshuf.b.128", "avx2.pshuf.b", "avx512.pshuf.b.512"}, 8};
constexpr Instruction psignb{{"ssse3.psign.b.128", "avx2.psign.b", nullptr}, 8};

/// Pairs of products are summed in 16 bits for as long as they cannot overflow. Signed codes first
/// hand their signs to the activations.
V add_x86_pairs(V sums, ArrayRef<V> codes, ArrayRef<V> activations, int bits) {
  Code& code = sums.code();
  size_t run = llvm::bit_floor<size_t>(INT16_MAX / (2 * 127 * std::min((1 << bits) - 1, 128)));
  V ones = splat(code.integer(code.ops.getI16Type(), 1), 2 * sums.lanes()), pairs;
  for (size_t i = 0; i < codes.size(); ++i) {
    V w = codes[i], a = activations[i];
    if (bits == 8) {
      a = code.machine.vector_bytes == 64 ? select(w < 0, -a, a) : psignb(a, w);
      w = select(w < 0, -w, w);
    }
    V next = pmaddubsw(w, a);
    pairs = i % run == 0 ? next : pairs + next;
    if ((i + 1) % run == 0 || i + 1 == codes.size())
      sums = sums + pmaddwd(pairs, ones);
  }
  return sums;
}

V wide_products(V a, V b, Type element) {
  return convert<arith::ExtSIOp>(a, element) * convert<arith::ExtSIOp>(b, element);
}

V add_neon_pairs(V sums, ArrayRef<V> codes, ArrayRef<V> activations) {
  Code& code = sums.code();
  Vs halves(2, code.zeros(sums.element(), sums.lanes()));
  // Two products fit in 16 bits, and there is an even number of vectors.
  for (size_t i = 0; i < codes.size(); i += 2) {
    for (int half : {0, 1}) {
      auto products = [&](size_t j) {
        return wide_products(slice(codes[j], 8 * half, 8), slice(activations[j], 8 * half, 8),
                             code.ops.getI16Type());
      };
      V first = products(i);
      halves[half] = halves[half] + code.intrinsic("llvm.aarch64.neon.saddlp",
                                                   {first + products(i + 1)}, sums.type());
    }
  }
  return sums + code.intrinsic("llvm.aarch64.neon.addp", halves);
}

V add_quads(V sums, V codes, V activations) {
  Code& code = sums.code();
  if (code.machine.byte_dot == ByteDot::x86_quads)
    return code.intrinsic("llvm.x86.avx512.vpdpbusd." + std::to_string(codes.lanes() * 8),
                          {sums, codes, activations});
  if (code.machine.byte_dot == ByteDot::neon_quads)
    return code.intrinsic("llvm.aarch64.neon.sdot", {sums, codes, activations});
  V products = wide_products(codes, activations, sums.element());
  for (int byte : llvm::seq(4))
    sums = sums + shuffle(products, products, sums.lanes(), [&](int i) { return 4 * i + byte; });
  return sums;
}

} // namespace

V add_byte_products(V sums, ArrayRef<V> codes, ArrayRef<V> activations, int bits) {
  ByteDot kind = sums.code().machine.byte_dot;
  if (kind == ByteDot::x86_pairs)
    return add_x86_pairs(sums, codes, activations, bits);
  if (kind == ByteDot::neon_pairs)
    return add_neon_pairs(sums, codes, activations);
  for (auto [w, a] : llvm::zip_equal(codes, activations))
    sums = add_quads(sums, w, a);
  return sums;
}

V look_up(ArrayRef<int8_t> table, V indices) {
  Code& code = indices.code();
  ByteDot kind = code.machine.byte_dot;
  if (kind == ByteDot::x86_pairs || kind == ByteDot::x86_quads)
    return pshufb(repeat_bytes(code, table, indices.lanes()), indices);
  if (kind != ByteDot::portable)
    return code.intrinsic("llvm.aarch64.neon.tbl1",
                          {repeat_bytes(code, table, indices.lanes()), indices});
  V found = indices;
  for (auto [index, entry] : llvm::enumerate(table))
    found = select(indices == index, indices.like(entry), found);
  return found;
}

V repeat_bytes(Code& code, ArrayRef<int8_t> pattern, int count) {
  auto bytes =
      llvm::map_to_vector(llvm::seq(count), [&](int i) { return pattern[i % pattern.size()]; });
  auto type = cast<VectorType>(with_lanes(code.ops.getI8Type(), count));
  return {code, code.emit<arith::ConstantOp>(DenseElementsAttr::get(type, ArrayRef(bytes)))};
}

} // namespace ingot::cpu
