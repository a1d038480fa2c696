#include "passes/cpu/machine.h"

#include "dialects/graph/types.h"

namespace ingot::cpu {

int Machine::lanes(DType dtype) const {
  return vector_bytes / static_cast<int>(graph::byte_width(dtype));
}

RegisterTile register_tile(const Machine& machine, DType dtype, const Size& columns) {
  int lanes = machine.lanes(dtype);
  int64_t vectors = machine.vector_registers / 8;
  if (columns.is_constant())
    vectors = std::clamp<int64_t>(ceil_div(columns, lanes).constant(), 1, vectors);
  // Beside the sums, registers hold a row of the right operand and one element of the left. Eight
  // sums already hide the latency of two FMA units, and more rows would only add address streams.
  int64_t rows = std::min<int64_t>((machine.vector_registers - vectors - 1) / vectors, 8);
  return {static_cast<int>(rows), static_cast<int>(vectors), lanes};
}

RegisterTile integer_tile(const Machine& machine) {
  // The weights take half of the registers.
  return {1, machine.vector_registers / 16, machine.lanes(f32)};
}

} // namespace ingot::cpu
