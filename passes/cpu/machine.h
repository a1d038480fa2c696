// What the CPU's schedules know about the processor.
#pragma once

#include <ingot/dtype.h>

namespace ingot {
class Size;
}

namespace ingot::cpu {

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

  int lanes(DType dtype) const;
};

inline constexpr Machine sse4{16, 16, false, false, 32 << 10, 256 << 10};
inline constexpr Machine avx2{32, 16, true, true, 32 << 10, 512 << 10};
inline constexpr Machine avx512{64, 32, true, true, 32 << 10, 1024 << 10};
inline constexpr Machine neon{16, 32, true, true, 64 << 10, 512 << 10};

/// The part of a product's result that stays in registers while it is summed.
struct RegisterTile {
  int rows;
  int vectors; // in a row
  int lanes;   // in a vector

  int columns() const { return vectors * lanes; }
};

/// The tile for a product whose result has `columns` columns.
RegisterTile register_tile(const Machine& machine, DType dtype, const Size& columns);

} // namespace ingot::cpu
