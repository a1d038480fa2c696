// A PTX module. Loading finds its functions and variables; a body is read when it is first needed.
#pragma once

#include "tests/cuda/emulator/ptx/lexer.h"
#include "tests/cuda/emulator/ptx/operations.h"

namespace ingot::emulator {

struct Variable {
  std::string_view name;
  Type type;
  std::size_t size, alignment;

  /// Puts the variable at the end of a frame, which grows, and returns its offset.
  std::size_t place(std::size_t& frame_size) const {
    std::size_t offset = (frame_size + alignment - 1) / alignment * alignment;
    frame_size = offset + size;
    return offset;
  }
};

/// What follows the state space in a declaration, up to any initializer.
Variable parse_variable(Lexer& lexer);

struct Function {
  bool is_kernel = false;
  std::vector<Variable> parameters;
  std::vector<Variable> results;
  std::uint64_t max_threads = UINT64_MAX;
  std::optional<Lexer> body; ///< At the opening brace.
};

class Module {
public:
  /// `capability` is the device's: 90 for 9.0.
  Module(std::string source, int capability, Memory& memory, CUdevice device);
  Module(const Module&) = delete;

  Table<Function> functions;
  Table<CUdeviceptr> variables; ///< With the name of dynamic shared memory.

private:
  void parse_function(Lexer& lexer, bool is_kernel);
  void parse_global(Lexer& lexer, Memory& memory, CUdevice device);

  std::string text; ///< Names and instructions point into it.
};

/// Inlines every call, so the program needs no stack. It points into the module's text.
Program decode(const Module& module, std::string_view kernel);

} // namespace ingot::emulator
