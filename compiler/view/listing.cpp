#include "compiler/view/listing.h"

#include "compiler/view/tags.h"
#include "compiler/view/text.h"

using namespace mlir;

namespace ingot::view {
namespace {

constexpr size_t max_code_columns = 400;

/// The name of the function that starts at this line, and how the line that ends it starts.
std::optional<std::pair<StringRef, StringRef>> start_of_function(StringRef line) {
  if (line.consume_front("__kernel void "))
    return {{line.split('(').first, "} // kernel"}};
  if (line.consume_front(".visible .entry "))
    return {{line.split('(').first, "}"}};
  if (line.consume_front("\t.type\t") && line.ends_with("function"))
    return {{line.split(',').first, ".Lfunc_end"}};
  return std::nullopt;
}

/// Leaves out what only an assembler or an unwinder reads.
std::string tidy(StringRef body) {
  std::string text;
  for (StringRef line : llvm::split(body, '\n')) {
    auto starts_with = [&](StringRef prefix) { return line.ltrim().starts_with(prefix); };
    if (line.trim().empty() ||
        llvm::any_of(ArrayRef<StringRef>{".cfi_", ".p2align", ".type", ".Lfunc_end"}, starts_with))
      continue;
    auto columns = llvm::map_to_vector(llvm::split(line, '\t'), [](StringRef column) {
      return printable(column, max_code_columns);
    });
    text += llvm::join(columns, "\t") + "\n";
  }
  return text;
}

} // namespace

StringRef referenced_symbol(Operation* op) {
  for (StringRef name : {"callee", "global_name"})
    if (auto symbol = op->getAttrOfType<FlatSymbolRefAttr>(name))
      return symbol.getValue();
  return {};
}

Listing::Listing(std::string text, Operation* module) : text_(std::move(text)) {
  std::optional<std::pair<StringRef, StringRef>> open;
  const char* start = nullptr;
  for (StringRef line : llvm::split(text_, '\n')) {
    if (!open) {
      open = start_of_function(line);
      start = line.begin();
    } else if (line.starts_with(open->second)) {
      bodies_[open->first] = StringRef(start, line.end() - start);
      open.reset();
    }
  }
  if (module)
    for (Operation& op : module->getRegion(0).front())
      if (auto name = op.getAttrOfType<StringAttr>("sym_name"))
        definitions_[name] = &op;
}

int Listing::add(StringRef name) {
  if (!bodies_.contains(name))
    return none;
  if (numbers_.contains(name))
    return numbers_[name];
  int number = numbers_[name] = static_cast<int>(all.size());
  all.emplace_back(nullptr);
  SetVector<int> calls;
  if (Operation* definition = definitions_.lookup(name))
    definition->walk([&](Operation* op) { calls.insert(add(referenced_symbol(op))); });
  calls.remove(none);
  all[number] = json::Object{
      {"name", printable(name)}, {"text", tidy(bodies_[name])}, {"calls", json::Array(calls)}};
  return number;
}

} // namespace ingot::view
