// A kernel in the form in which it runs, and the state that its instructions act on.
#pragma once

#include "tests/cuda/emulator/formats.h"
#include "tests/cuda/emulator/memory.h"

#include <array>
#include <string_view>

namespace ingot::emulator {

struct Type {
  enum Kind : std::uint8_t { unsigned_integer, signed_integer, ieee, brain };
  Kind kind = unsigned_integer;
  std::uint8_t bits = 0;  ///< Of one lane.
  std::uint8_t lanes = 1; ///< 2 for .f16x2 and .bf16x2.

  bool is_signed() const { return kind == signed_integer; }
  bool is_float() const { return kind == ieee || kind == brain; }
  unsigned bytes() const { return bits * lanes / 8; }
  std::uint64_t mask() const { return ~0ULL >> (64 - bits); }
  Format format() const { return kind == brain ? bf16 : bits == 16 ? f16 : bits == 32 ? f32 : f64; }

  /// A register's upper bits are arbitrary, so whatever depends on them starts with this.
  std::uint64_t extend(std::uint64_t x) const {
    return is_signed() ? static_cast<std::int64_t>(x << (64 - bits)) >> (64 - bits) : x & mask();
  }
};

enum class Space : std::uint8_t { generic, global, shared, local, param };

/// Constants and addresses of variables have registers too, so every operand is one.
using Register = std::uint32_t;
/// The registers that every program starts with. The special ones come as x, y and z.
enum : Register {
  always,
  tid,
  ntid = tid + 3,
  ctaid = ntid + 3,
  nctaid = ctaid + 3,
  fixed_registers = nctaid + 3
};

struct Thread;
struct Instruction;
using Handler = void (*)(Thread&, const Instruction&);

struct Instruction {
  Handler run = nullptr;
  const char* text = nullptr;
  /// In the order of the text. A vector is its elements, and an address its base and its offset.
  std::array<Register, 6> operands{};
  Register guard = always;
  std::int32_t jump = 0; ///< From the instruction after this one.
  Type type;
  Type source; ///< What cvt converts from, or the width of an address's base.
  Space space = Space::generic;
  Rounding rounding = Rounding::nearest;
  std::uint8_t count = 1;     ///< Of a vector's elements.
  std::uint8_t relations = 0; ///< The outcomes for which setp gives true.
  bool negate_guard = false, to_integer = false, ftz = false, saturate = false, is_volatile = false;
};

enum Relation : std::uint8_t { less = 1, equal = 2, greater = 4, unordered = 8 };

struct Program {
  std::string name;
  std::vector<Instruction> code;
  std::vector<std::uint64_t> registers; ///< Their first values.
  std::size_t local_bytes = 0;
  std::size_t param_bytes = 0; ///< The kernel's own, then those of its calls.
};

struct Launch {
  std::array<unsigned, 3> grid, block;
  std::size_t shared_bytes;
  std::vector<std::uint8_t> arguments;
  CUdevice device;
  bool find_races;
};

/// What the threads of a block have in common.
struct Block {
  /// Who last wrote a byte of shared memory and who first read it, each with the phase of that.
  struct Use {
    std::uint32_t write_phase, read_phase;
    std::uint16_t writer, reader;
  };

  Memory& memory;
  CUdevice device;
  std::vector<std::uint8_t> shared;
  std::vector<Use> uses;   ///< Empty if races are allowed.
  std::uint32_t phase = 0; ///< Goes up at each barrier and each new block.
};

struct Thread {
  enum class State : std::uint8_t { running, waiting, done };

  Block& block;
  std::vector<std::uint64_t> registers;
  std::vector<std::uint8_t> local, params;
  const Instruction* next = nullptr;
  std::uint16_t index = 0;
  State state = State::running;
  bool carry = false;

  std::uint64_t& operand(const Instruction& in, unsigned k) { return registers[in.operands[k]]; }
};

/// Runs every thread of a launch. Throws the first fault, saying where it happened.
void run_grid(const Program& program, const Launch& launch, Memory& memory);

} // namespace ingot::emulator
