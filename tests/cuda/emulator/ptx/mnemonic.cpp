#include "tests/cuda/emulator/ptx/operations.h"

namespace ingot::emulator {
namespace {

const Table<Rounding> roundings{{"rn", Rounding::nearest},
                                {"rz", Rounding::zero},
                                {"rm", Rounding::down},
                                {"rp", Rounding::up}};

// Constant memory is ordinary device memory that kernels only read.
const Table<Space> spaces{{"global", Space::global},
                          {"const", Space::global},
                          {"shared", Space::shared},
                          {"local", Space::local},
                          {"param", Space::param}};

const Table<int> relations{{"eq", equal},
                           {"ne", less | greater},
                           {"lt", less},
                           {"le", less | equal},
                           {"gt", greater},
                           {"ge", greater | equal},
                           {"lo", less},
                           {"ls", less | equal},
                           {"hi", greater},
                           {"hs", greater | equal},
                           {"num", less | equal | greater},
                           {"nan", unordered}};

/// Caching and ordering, which cannot matter while one thread runs at a time.
bool is_hint(std::string_view word) {
  constexpr std::array hints{"nc",      "ca",   "cg",  "cs", "lu",  "cv",  "wb", "wt",     "uni",
                             "aligned", "weak", "cta", "gl", "gpu", "sys", "sc", "acq_rel"};
  return std::ranges::find(hints, word) != hints.end();
}

bool apply_relation(std::string_view word, Instruction& in) {
  if (word.size() == 3 && word.ends_with('u')) {
    word.remove_suffix(1);
    in.relations = unordered;
  }
  std::optional<int> relation = look_up(relations, word);
  in.relations |= relation.value_or(0);
  return relation.has_value();
}

bool apply_modifier(std::string_view word, Instruction& in) {
  if (auto type = parse_type(word))
    (in.type.bits ? in.source : in.type) = *type;
  else if (auto space = look_up(spaces, word))
    in.space = *space;
  else if (auto rounding = look_up(roundings, word.substr(0, word.size() - word.ends_with('i')))) {
    in.rounding = *rounding;
    in.to_integer = word.ends_with('i');
  } else if (word == "v2" || word == "v4")
    in.count = word[1] - '0';
  else if (word == "ftz")
    in.ftz = true;
  else if (word == "sat")
    in.saturate = true;
  else if (word == "volatile" || word == "relaxed" || word == "acquire" || word == "release")
    in.is_volatile = true;
  else
    return is_hint(word);
  return true;
}

} // namespace

std::optional<Type> parse_type(std::string_view name) {
  constexpr auto u = Type::unsigned_integer, s = Type::signed_integer;
  static const Table<Type> types{{"b8", {u, 8}},
                                 {"b16", {u, 16}},
                                 {"b32", {u, 32}},
                                 {"b64", {u, 64}},
                                 {"u8", {u, 8}},
                                 {"u16", {u, 16}},
                                 {"u32", {u, 32}},
                                 {"u64", {u, 64}},
                                 {"s8", {s, 8}},
                                 {"s16", {s, 16}},
                                 {"s32", {s, 32}},
                                 {"s64", {s, 64}},
                                 {"f16", {Type::ieee, 16}},
                                 {"f32", {Type::ieee, 32}},
                                 {"f64", {Type::ieee, 64}},
                                 {"bf16", {Type::brain, 16}},
                                 {"f16x2", {Type::ieee, 16, 2}},
                                 {"bf16x2", {Type::brain, 16, 2}},
                                 {"pred", {u, 1}}};
  return look_up(types, name);
}

std::string parse_mnemonic(std::string_view mnemonic, Instruction& in) {
  std::size_t dot = mnemonic.find('.');
  std::string name(mnemonic.substr(0, dot));
  while (dot != std::string_view::npos) {
    mnemonic.remove_prefix(dot + 1);
    dot = mnemonic.find('.');
    std::string_view word = mnemonic.substr(0, dot);
    bool is_relation = name == "setp" && !in.relations;
    if (!(is_relation ? apply_relation(word, in) : apply_modifier(word, in)))
      name.append(".").append(word);
  }
  return name;
}

} // namespace ingot::emulator
