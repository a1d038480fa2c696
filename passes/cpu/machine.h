// What the CPU's schedules know about the processor.
#pragma once

#include <ingot/dtype.h>

namespace ingot {
class Size;
}

namespace ingot::cpu {

/// The instructions that multiply vectors of bytes and sum the products.
enum class ByteDot {
  portable,
  x86_pairs,  // pmaddubsw: unsigned by signed, into 16 bits
  x86_quads,  // VNNI's vpdpbusd: unsigned by signed, into 32 bits
  neon_pairs, // smull and sadalp
  neon_quads, // sdot
};

struct Machine {
  int vector_bytes = 0;
  int vector_registers = 0;
  bool has_fma = true;
  bool converts_f16 = true;
  /// For one core, and at the small end of the family: a block that fits always runs well.
  int64_t l1_bytes = 0;
  int64_t l2_bytes = 0;
  /// The least work for a thread, about 5 microseconds. Below it, moving the data between cores
  /// costs more than another core gives.
  int64_t cycles_per_part = 16000;
  /// Unlike the rest, this needs the instruction set that it names, so targets set it.
  ByteDot byte_dot = ByteDot::portable;

  /// A core reads memory up to a third faster from this many places at once than from one. Each
  /// asks for what lies this many bytes ahead.
  static constexpr int64_t memory_streams = 8, stream_lead = 1024;

  int lanes(DType dtype) const;
};

inline constexpr Machine sse4{16, 16, false, false, 32 << 10, 256 << 10};
inline constexpr Machine avx2{32, 16, true, true, 32 << 10, 512 << 10};
inline constexpr Machine avx512{64, 32, true, true, 32 << 10, 1024 << 10};
inline constexpr Machine neon{16, 32, true, true, 64 << 10, 512 << 10};
/// Its engine may run on any of those, and so gets what the least of them can do.
inline constexpr Machine wasm_simd = sse4;

/// The part of a product's result that stays in registers while it is summed.
struct RegisterTile {
  int rows;
  int vectors; // in a row
  int lanes;   // in a vector

  int columns() const { return vectors * lanes; }
};

/// The tile for a product whose result has `columns` columns.
RegisterTile register_tile(const Machine& machine, DType dtype, const Size& columns);
/// The same for a product with quantised weights, of which 32 for each column stay in registers.
RegisterTile integer_tile(const Machine& machine);

} // namespace ingot::cpu
