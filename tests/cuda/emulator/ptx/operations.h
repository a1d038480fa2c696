// From the name of an instruction to the function that runs it.
#pragma once

#include "tests/cuda/emulator/ptx/program.h"

#include <optional>
#include <unordered_map>

namespace ingot::emulator {

/// `run` is null if there is no such operation.
struct Operation {
  Handler run = nullptr;
  unsigned operands = 0;
};

template <class Value>
using Table = std::unordered_map<std::string_view, Value>;

template <class Value>
std::optional<Value> look_up(const Table<Value>& table, std::string_view name) {
  auto found = table.find(name);
  return found == table.end() ? std::nullopt : std::optional(found->second);
}

/// A type's name, without the dot.
std::optional<Type> parse_type(std::string_view name);

/// Moves the modifiers that are fields of `in` there and returns the others, with the opcode:
/// "mul.hi" for mul.hi.s32. A modifier that nobody knows thus makes an unknown name.
std::string parse_mnemonic(std::string_view mnemonic, Instruction& in);

// The families, which take what parse_mnemonic leaves.
Operation integer_operation(std::string_view name, const Instruction& in);
Operation float_operation(std::string_view name, const Instruction& in);
Operation conversion(std::string_view name, const Instruction& in);
Operation memory_operation(std::string_view name, const Instruction& in);
Operation control_operation(std::string_view name);

} // namespace ingot::emulator
