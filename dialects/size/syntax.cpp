#include "dialects/size/syntax.h"

#include <llvm/ADT/StringExtras.h>

using namespace mlir;

namespace ingot {
namespace {

constexpr std::pair<Atom::Kind, llvm::StringLiteral> function_names[] = {
    {Atom::Kind::floor_div, "floordiv"}, {Atom::Kind::min, "min"}, {Atom::Kind::max, "max"}};

std::optional<Atom::Kind> function_named(StringRef word) {
  for (auto [kind, name] : function_names)
    if (word == name)
      return kind;
  return std::nullopt;
}

std::optional<Size> numbered_leaf(StringRef word) {
  unsigned position = 0;
  if (word.drop_front().getAsInteger(10, position))
    return std::nullopt;
  if (word.front() == 'i')
    return Size::loop(position);
  if (word.front() == 'v')
    return Size::operand(position);
  return std::nullopt;
}

std::string atom_text(const Atom& atom) {
  if (atom.kind == Atom::Kind::symbol)
    return numbered_leaf(atom.name) || function_named(atom.name) ? '"' + atom.name + '"'
                                                                 : atom.name;
  if (atom.is_leaf())
    return (atom.kind == Atom::Kind::loop ? "i" : "v") + std::to_string(atom.position);
  const auto* function =
      llvm::find_if(function_names, [&](auto f) { return f.first == atom.kind; });
  return function->second.str() + "(" + atom.lhs.str() + ", " + atom.rhs.str() + ")";
}

ParseResult parse_factor(AsmParser& parser, Size& size) {
  std::string quoted;
  if (succeeded(parser.parseOptionalString(&quoted))) {
    size = Size::symbol(quoted);
    return quoted.empty() ? parser.emitError(parser.getCurrentLocation(), "a size needs a name")
                          : success();
  }
  StringRef word;
  if (failed(parser.parseOptionalKeyword(&word))) {
    int64_t value = 0;
    if (parser.parseInteger(value))
      return failure();
    size = value;
  } else if (std::optional<Atom::Kind> kind = function_named(word)) {
    Size a, b;
    if (parser.parseLParen() || parse_size(parser, a) || parser.parseComma() ||
        parse_size(parser, b) || parser.parseRParen())
      return failure();
    size = combine(*kind, a, b);
  } else {
    size = numbered_leaf(word).value_or(Size::symbol(word));
  }
  return success();
}

} // namespace

std::string Size::str() const {
  std::string text;
  auto append = [&](int64_t coefficient, ArrayRef<AtomRef> factors) {
    if (coefficient < 0)
      text += text.empty() ? "-" : " - ";
    else if (!text.empty())
      text += " + ";
    SmallVector<std::string> parts;
    if (llvm::AbsoluteValue(coefficient) != 1 || factors.empty())
      parts.push_back(std::to_string(llvm::AbsoluteValue(coefficient)));
    for (const AtomRef& atom : factors)
      parts.push_back(atom_text(*atom));
    text += llvm::join(parts, "*");
  };
  for (const Term& term : terms())
    append(term.coefficient, term.factors);
  if (constant_ != 0 || is_constant())
    append(constant_, {});
  return text;
}

std::string to_string(ArrayRef<Size> sizes) {
  return "[" + llvm::join(llvm::map_range(sizes, [](const Size& s) { return s.str(); }), ", ") +
         "]";
}

ParseResult parse_size(AsmParser& parser, Size& size) {
  size = 0;
  bool negative = succeeded(parser.parseOptionalMinus());
  do {
    Size term = negative ? -1 : 1;
    do {
      Size factor;
      if (parse_factor(parser, factor))
        return failure();
      term = term * factor;
    } while (succeeded(parser.parseOptionalStar()));
    size = size + term;
    negative = succeeded(parser.parseOptionalMinus());
  } while (negative || succeeded(parser.parseOptionalPlus()));
  return success();
}

ParseResult parse_sizes(AsmParser& parser, Sizes& sizes) {
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Square,
                                        [&] { return parse_size(parser, sizes.emplace_back()); });
}

} // namespace ingot
