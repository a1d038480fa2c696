#include "compiler/emit/header.h"

#include "runtime/core/abi.h"

#include <llvm/Support/Format.h>

namespace ingot::compiler {
namespace {

using llvm::formatv;
using llvm::StringRef;

/// Keywords of C and C++, and lower-case macros that common headers define.
constexpr StringRef reserved_words =
    "alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char class "
    "co_await co_return co_yield compl complex concept const const_cast consteval constexpr "
    "constinit continue decltype default delete do double dynamic_cast else enum errno explicit "
    "export extern false float for friend goto if imaginary inline int linux long mutable "
    "namespace "
    "new noexcept noreturn not not_eq nullptr offsetof operator or or_eq private protected public "
    "register reinterpret_cast requires restrict return short signed sizeof static static_assert "
    "static_cast stderr stdin stdout struct switch template this thread_local throw true try "
    "typedef "
    "typeid typename typeof typeof_unqual union unix unsigned using virtual void volatile while "
    "xor "
    "xor_eq";

/// ASCII letters and digits, with one underscore for each run of anything else between them.
std::string identifier(StringRef text, StringRef fallback) {
  std::string name;
  for (char c : text)
    if (llvm::isAlnum(c) || (!name.empty() && name.back() != '_'))
      name += llvm::isAlnum(c) ? c : '_';
  name = StringRef(name).rtrim('_').str();
  if (name.empty())
    return fallback.str();
  return llvm::isDigit(name[0]) ? fallback.str() + "_" + name : name;
}

/// Hands out identifiers that clash neither with each other nor with the language.
class Names {
public:
  void reserve(StringRef name) { taken_.insert(name); }

  std::string claim(std::string name) {
    StringRef text = name;
    bool may_be_macro = llvm::none_of(text, llvm::isLower);
    if (may_be_macro || text.ends_with("_t") || text.starts_with("ingot_") ||
        llvm::is_contained(llvm::split(reserved_words, ' '), text))
      name += '_';
    std::string unique = name;
    for (int copy = 2; !taken_.insert(unique).second; ++copy)
      unique = formatv("{}_{}", StringRef(name).rtrim('_'), copy);
    return unique;
  }

private:
  llvm::StringSet<> taken_;
};

/// The user's text, unable to end a comment, start one, or continue a line.
std::string comment_text(StringRef text) {
  std::string safe;
  for (char c : text) {
    char last = safe.empty() ? ' ' : safe.back();
    if ((last == '*' && c == '/') || (last == '/' && c == '*') || (last == '?' && c == '?'))
      safe += ' ';
    safe += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return safe;
}

std::string c_type(DType dtype) {
  if (dtype == boolean)
    return "bool";
  if (graph::is_float(dtype) && !graph::is_half(dtype))
    return dtype == f32 ? "float" : "double";
  return formatv("{}int{}_t", graph::is_signed(dtype) ? "" : "u", graph::bit_width(dtype));
}

/// A parameter of an entry point's function.
struct Parameter {
  std::string type, name, description;
};

class EntryWriter {
public:
  EntryWriter(const Interface& interface, const Interface::Entry& entry) : entry_(entry) {
    descriptor_ = interface.name + INGOT_ABI_SYMBOL_SUFFIX;
    for (StringRef name : {"context", "options"})
      names_.reserve(name);
    names_.reserve(descriptor_);
    for (int32_t index : entry.sizes) {
      const Interface::NamedSize& size = interface.sizes[index];
      sizes_.push_back({"int64_t", names_.claim(identifier(size.name, "size")),
                        formatv("from {} to {}", size.bounds.min, size.bounds.max)});
    }
    for (const Interface::Tensor& input : entry.inputs)
      inputs_.push_back(tensor(input, "const ", "input"));
    for (const Interface::Tensor& output : entry.outputs)
      outputs_.push_back(tensor(output, "", "output"));
  }

  void write(llvm::raw_ostream& out, StringRef function, size_t index) {
    auto parameters = llvm::concat<const Parameter>(sizes_, inputs_, outputs_);
    size_t width = 0;
    for (const Parameter& parameter : parameters)
      width = std::max(width, parameter.name.size());

    out << "/* The entry point \"" << comment_text(entry_.name) << "\".";
    if (llvm::any_of(entry_.uses, [](const Interface::Use& use) { return use.writes; }))
      out << " It writes the weights, and needs them to itself.";
    for (const Parameter& parameter : parameters)
      out << "\n *   " << llvm::left_justify(parameter.name, width) << "  "
          << parameter.description;
    out << "\n */\nstatic inline ingot_status " << function << "(\n    ingot_context* context,\n";
    for (const Parameter& parameter : parameters)
      out << "    " << parameter.type << ' ' << parameter.name << ",\n";
    out << "    const ingot_call_options* options) {\n";
    std::string sizes = array(out, "const int64_t", "sizes", sizes_);
    std::string inputs = array(out, "const void* const", "inputs", inputs_);
    std::string outputs = array(out, "void* const", "outputs", outputs_);
    out << formatv("  return ingot_call_sized(context, &{}, {}, UINT64_C({:x}),\n"
                   "                          {}, {}, {}, options);\n",
                   descriptor_, index, entry_.signature, sizes, inputs, outputs)
        << "}\n\n";
  }

private:
  Parameter tensor(const Interface::Tensor& tensor, StringRef qualifier, StringRef role) {
    std::string name = names_.claim(identifier(tensor.name, role));
    std::string original = name == tensor.name ? "" : " \"" + comment_text(tensor.name) + "\"";
    return {qualifier.str() + c_type(tensor.type.getDtype()) + "*", name,
            formatv("{}{}, {}", role, original, tensor.type)};
  }

  /// Declares an array of the parameters, and gives its name. C has no empty arrays.
  std::string array(llvm::raw_ostream& out, StringRef type, const char* wanted,
                    llvm::ArrayRef<Parameter> parameters) {
    if (parameters.empty())
      return "NULL";
    std::string name = names_.claim(wanted);
    out << "  " << type << ' ' << name << "[] = {"
        << llvm::join(llvm::map_range(parameters, [](const Parameter& p) { return p.name; }), ", ")
        << "};\n";
    return name;
  }

  const Interface::Entry& entry_;
  std::string descriptor_;
  Names names_;
  std::vector<Parameter> sizes_, inputs_, outputs_;
};

} // namespace

std::string model_identifier(StringRef name) {
  constexpr size_t max_length = 128; // leaves room within the limit on file names
  std::string safe = identifier(name.take_front(max_length), "model");
  return StringRef(safe + "_").starts_with_insensitive("ingot_") ? "model_" + safe : safe;
}

std::string write_header(const Interface& interface) {
  std::string text;
  llvm::raw_string_ostream out(text);
  std::string descriptor = interface.name + INGOT_ABI_SYMBOL_SUFFIX;
  out << formatv(R"(/* The model {0}, compiled by Ingot for {1}. Do not edit: link with {0}.o.
 *
 * Create weights from &{2}{3}, create a context from those, and
 * call the functions below. Tensors are dense and row-major, and no output may overlap another
 * tensor. A call allocates nothing. If its status is not INGOT_OK, ingot_error_message() says why.
 * `options` may be NULL.
)",
                 interface.name, interface.target.full_name(), descriptor,
                 interface.embeds_weights ? ", which embeds their values"
                                          : " and give them values");
  if (!interface.variables.empty())
    out << " *\n * Variables:\n";
  for (const Interface::Variable& variable : interface.variables)
    out << formatv(" *   {,-9}  {}, {}{}\n", stringifyRole(variable.role),
                   comment_text(variable.tensor.name), variable.tensor.type,
                   variable.storage.empty() ? "" : ", blocks of " + variable.storage);
  out << formatv(" */\n#ifndef INGOT_MODEL_{0}_H\n#define INGOT_MODEL_{0}_H\n\n", interface.name)
      << (interface.target.gpu ? "#include <ingot/gpu.h>\n" : "")
      << "#include <ingot/runtime.h>\n\n#include <stdbool.h>\n\n"
      << "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n"
      << "extern const ingot_artifact " << descriptor << ";\n\n";

  Names functions;
  functions.reserve(descriptor);
  if (interface.target.gpu)
    out << "/* Link with libingot_gpu too. This runs before main(), and before other constructors. "
           "*/\n"
        << "__attribute__((constructor(101))) static void ingot_enable_gpu_for_" << interface.name
        << "(void) {\n  ingot_gpu_enable();\n}\n\n";
  for (auto [index, entry] : llvm::enumerate(interface.entries))
    EntryWriter(interface, entry)
        .write(out, functions.claim(interface.name + "_" + identifier(entry.name, "entry")), index);
  out << "#ifdef __cplusplus\n}\n#endif\n\n#endif\n";
  return text;
}

} // namespace ingot::compiler
