#include "runtime/text/format/json.h"
#include "runtime/text/format/tokenizer_json.h"

namespace ingot::text {
namespace {

/// `count` items, one to a line.
template <typename Item>
std::string lines(std::size_t count, std::string_view indent, Item item) {
  std::string text;
  for (std::size_t i = 0; i < count; i++)
    text.append(i == 0 ? "\n  " : ",\n  ").append(indent).append(item(i));
  return text.append("\n").append(indent);
}

} // namespace

std::string write_tokenizer_json(const ByteLevelBpe& bpe) {
  const auto token = [&](std::size_t id) { return to_json_string(bpe.tokens[id]); };
  const std::string added = lines(bpe.special_count, "  ", [&](std::size_t id) {
    return R"({"id": )" + std::to_string(id) + R"(, "content": )" + token(id) +
           R"(, "single_word": false, "lstrip": false, "rstrip": false, "normalized": false,)"
           R"( "special": true})";
  });
  const std::string vocabulary = lines(bpe.tokens.size(), "    ", [&](std::size_t id) {
    return token(id) + ": " + std::to_string(id);
  });
  const std::string merges = lines(bpe.merges.size(), "    ", [&](std::size_t rank) {
    return "[" + token(bpe.merges[rank].first) + ", " + token(bpe.merges[rank].second) + "]";
  });
  const std::string byte_level = R"({"type": "ByteLevel", "add_prefix_space": false,)"
                                 R"( "trim_offsets": true, "use_regex": true})";

  std::string json = "{\n  \"version\": \"1.0\",\n";
  json += "  \"added_tokens\": [" + added + "],\n";
  json += "  \"pre_tokenizer\": " + byte_level + ",\n";
  json += "  \"decoder\": " + byte_level + ",\n";
  json += "  \"model\": {\n    \"type\": \"BPE\",\n";
  json += "    \"vocab\": {" + vocabulary + "},\n";
  json += "    \"merges\": [" + merges + "]\n  }\n}\n";
  return json;
}

} // namespace ingot::text
