#include "tests/cuda/emulator/ptx/module.h"

#include <cstring>

namespace ingot::emulator {
namespace {

constexpr std::size_t max_parameter_bytes = 4096;

void parse_header(Lexer& lexer, int capability) {
  lexer.expect(".version");
  std::string_view version = lexer.next();
  if (version.find('.') != 1 || version > "9.0")
    throw Error{CUDA_ERROR_UNSUPPORTED_PTX_VERSION, "unsupported .version " + std::string(version)};
  lexer.expect(".target");
  std::string_view target = lexer.next();
  if (!target.starts_with("sm_") || Lexer(target.substr(3)).number() > std::uint64_t(capability))
    reject("a device of sm_" + std::to_string(capability) + " cannot run the target", target);
  while (lexer.accept(","))
    lexer.next();
  lexer.expect(".address_size");
  lexer.expect("64");
}

std::vector<Variable> parse_parameters(Lexer& lexer) {
  std::vector<Variable> parameters;
  if (!lexer.accept("(") || lexer.accept(")"))
    return parameters;
  do {
    lexer.expect(".param");
    parameters.push_back(parse_variable(lexer));
  } while (lexer.accept(","));
  lexer.expect(")");
  return parameters;
}

void skip_braces(Lexer& lexer) {
  lexer.expect("{");
  for (int depth = 1; depth > 0;) {
    std::string_view token = lexer.next();
    depth += (token == "{") - (token == "}");
  }
}

} // namespace

Variable parse_variable(Lexer& lexer) {
  Variable variable{};
  variable.alignment = lexer.accept(".align") ? lexer.number() : 1;
  std::string_view type = lexer.next();
  variable.type = parse_type(type.substr(1)).value_or(Type{});
  if (!variable.type.bytes())
    reject("expected a type, but found", type);
  // These describe what a pointer points to.
  if (lexer.accept(".ptr")) {
    lexer.accept(".global");
    if (lexer.accept(".align"))
      lexer.number();
  }
  variable.name = lexer.next();
  variable.size = variable.type.bytes();
  variable.alignment = std::max(variable.alignment, variable.size);
  while (lexer.accept("[")) {
    variable.size *= lexer.at_number() ? lexer.number() : 0;
    lexer.expect("]");
  }
  return variable;
}

Module::Module(std::string source, int capability, Memory& memory, CUdevice device)
    : text(std::move(source)) {
  Lexer lexer(text);
  parse_header(lexer, capability);
  while (!lexer.peek().empty()) {
    std::string_view word = lexer.next();
    if (word == ".entry" || word == ".func") {
      parse_function(lexer, word == ".entry");
    } else if (word == ".global" || word == ".const") {
      parse_global(lexer, memory, device);
    } else if (word == ".extern" && lexer.accept(".shared")) {
      variables[parse_variable(lexer).name] = shared_start;
      lexer.expect(";");
    } else if (word != ".visible" && word != ".weak" && word != ".extern") {
      reject("unknown directive", word);
    }
  }
  for (const auto& [name, function] : functions)
    if (!function.body)
      reject("unresolved function", name);
}

void Module::parse_function(Lexer& lexer, bool is_kernel) {
  std::vector<Variable> results = parse_parameters(lexer);
  std::string_view name = lexer.next();
  std::vector<Variable> parameters = parse_parameters(lexer);
  std::size_t parameter_bytes = 0;
  for (const Variable& parameter : parameters)
    parameter.place(parameter_bytes);
  if (is_kernel && parameter_bytes > max_parameter_bytes)
    reject("more than 4096 bytes of parameters in", name);
  Function& function = functions[name];
  lexer.accept(".noreturn");
  if (lexer.accept(";"))
    return;
  if (function.body)
    reject("second definition of", name);
  std::uint64_t max_threads = UINT64_MAX;
  if (lexer.accept(".maxntid"))
    for (max_threads = lexer.number(); lexer.accept(",");)
      max_threads *= lexer.number();
  if (lexer.accept(".minnctapersm"))
    lexer.number();
  function = {is_kernel, std::move(parameters), std::move(results), max_threads, lexer};
  skip_braces(lexer);
}

void Module::parse_global(Lexer& lexer, Memory& memory, CUdevice device) {
  Variable variable = parse_variable(lexer);
  if (variable.size == 0)
    reject("no size for", variable.name);
  Memory::Allocation& allocation = memory.allocate(device, variable.size);
  variables[variable.name] = allocation.address;
  if (lexer.accept("=")) {
    bool is_list = lexer.accept("{");
    std::size_t offset = 0, size = variable.type.bytes();
    do {
      if (offset == variable.size)
        reject("too many values for", variable.name);
      std::uint64_t value = lexer.number();
      std::memcpy(&allocation.bytes[offset], &value, size);
      offset += size;
    } while (lexer.accept(","));
    if (is_list)
      lexer.expect("}");
  }
  lexer.expect(";");
}

} // namespace ingot::emulator
