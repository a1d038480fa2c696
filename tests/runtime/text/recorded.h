// What data/record.py recorded from the `tokenizers` and `transformers` packages.
#pragma once

#include "tests/runtime/support.h"

#include <ingot/text.hpp>

namespace ingot::runtime::test {

using Ids = std::vector<std::int32_t>;

struct Case {
  std::string name;
  std::string file;  ///< a small tokenizer, or
  std::string model; ///< a real one
  std::string patch; ///< JSON, to merge into the file
  std::size_t block = 0;
  std::string digests; ///< 6 hexadecimal digits for each block of lines

  std::string config; ///< JSON
  std::string date;
  std::vector<Ids> ids; ///< for each conversation

  friend void PrintTo(const Case& self, std::ostream* out) { *out << self.name; }
};

std::vector<Case> recorded_cases(const std::string& file);
inline std::string case_name(const testing::TestParamInfo<Case>& info) { return info.param.name; }

const std::vector<std::string>& varied_lines();
std::vector<std::vector<ChatMessage>> conversations();

inline std::string text_data(const std::string& name) { return fs::path(INGOT_TEXT_DATA) / name; }
inline Tokenizer small_tokenizer(const std::string& name) {
  return Tokenizer::open(text_data(name + ".json"));
}

/// A small tokenizer's JSON, after a JSON merge patch.
std::string patched(const std::string& file, const std::string& patch);
/// The JSON that a JSON pointer selects in a file.
std::string json_at(const std::string& path, const std::string& pointer);

/// Empty if the case needs a real model that is absent.
std::optional<Tokenizer> open_case(const Case& recorded);
inline std::string absence(const Case& recorded) {
  return "$INGOT_MODELS/" + recorded.model + "/tokenizer.json is absent";
}

/// Compares ids, type ids, masks and decoded text on every varied line.
void expect_agreement(const Tokenizer& tokenizer, const Case& recorded);

} // namespace ingot::runtime::test
