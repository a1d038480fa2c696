#include "compiler/view/tables.h"

#include "compiler/view/text.h"
#include "dialects/graph/location.h"

using namespace mlir;

namespace ingot::view {
namespace {

constexpr size_t max_ir_columns = 600;
constexpr int64_t max_printed_elements = 16;

} // namespace

int Expressions::add(const Size& size) {
  if (auto known = numbers_.find(size); known != numbers_.end())
    return known->second;
  json::Object described = describe(size);
  all.emplace_back(std::move(described));
  return numbers_[size] = static_cast<int>(all.size()) - 1;
}

json::Object Expressions::describe(const Size& size) {
  if (const Atom* atom = size.as_atom()) {
    if (atom->is_leaf())
      return json::Object{{"size", atom->name}};
    const char* op = atom->kind == Atom::Kind::floor_div ? "floordiv"
                     : atom->kind == Atom::Kind::min     ? "min"
                                                         : "max";
    return json::Object{{"op", op}, {"of", json::Array{add(atom->lhs), add(atom->rhs)}}};
  }
  json::Array terms;
  for (const Size::Term& term : size.terms()) {
    json::Array factors{term.coefficient};
    for (const AtomRef& atom : term.factors)
      factors.emplace_back(add(Size(atom)));
    terms.emplace_back(std::move(factors));
  }
  return json::Object{{"constant", size.constant()}, {"terms", std::move(terms)}};
}

int Places::add(Location location) {
  int file = -1;
  unsigned line = 0;
  if (auto place = location->findInstanceOf<FileLineColLoc>()) {
    line = place.getLine();
    auto* known = lines_.try_emplace(place.getFilename()).first;
    known->second.insert(line);
    file = static_cast<int>(known - lines_.begin());
  }
  auto named = location->findInstanceOf<NameLoc>();
  std::string call = named ? printable(named.getName()) : "";
  bool is_gradient = graph::is_gradient(location);
  auto [known, is_new] =
      numbers_.try_emplace({file, line, call, is_gradient}, static_cast<int>(all.size()));
  if (is_new)
    all.emplace_back(
        json::Object{{"file", file}, {"line", line}, {"call", call}, {"isGradient", is_gradient}});
  return known->second;
}

json::Array Places::files() const {
  json::Array files;
  for (const auto& [path, numbers] : lines_) {
    json::Object lines;
    for (auto& [number, text] : read_source_lines(path, numbers))
      lines[std::to_string(number)] = std::move(text);
    files.emplace_back(json::Object{{"path", printable(path, 1000)}, {"lines", std::move(lines)}});
  }
  return files;
}

IrPrinter::IrPrinter(Operation* entry)
    : state_(entry, OpPrintingFlags().useLocalScope().assumeVerified().elideLargeElementsAttrs(
                        max_printed_elements)) {}

std::string IrPrinter::name(Value value) {
  std::string name;
  llvm::raw_string_ostream out(name);
  value.printAsOperand(out, state_);
  return name;
}

std::string IrPrinter::text(Operation* op) {
  std::string text;
  llvm::raw_string_ostream out(text);
  op->print(out, state_);
  auto lines = llvm::map_to_vector(llvm::split(text, '\n'),
                                   [](StringRef line) { return printable(line, max_ir_columns); });
  return llvm::join(lines, "\n");
}

std::string IrPrinter::first_line(Operation* op) {
  return StringRef(text(op)).split('\n').first.rtrim(" {").str();
}

} // namespace ingot::view
