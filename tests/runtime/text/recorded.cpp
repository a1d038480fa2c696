#include "tests/runtime/text/recorded.h"

#include <nlohmann/json.hpp>

namespace ingot::runtime::test {
namespace {

using Json = nlohmann::json;

Json load(const std::string& file) { return Json::parse(read_file(text_data(file))); }

} // namespace

std::vector<Case> recorded_cases(const std::string& file) {
  std::vector<Case> cases;
  for (const Json& item : load(file))
    cases.push_back({.name = item.at("name"),
                     .file = item.value("file", ""),
                     .model = item.value("model", ""),
                     .patch = item.value("patch", Json::object()).dump(),
                     .block = item.value("block", 0U),
                     .digests = item.value("digests", ""),
                     .config = item.value("config", Json::object()).dump(),
                     .date = item.value("date", ""),
                     .ids = item.value("ids", std::vector<Ids>())});
  return cases;
}

const std::vector<std::string>& varied_lines() {
  static const auto lines = load("lines.json").get<std::vector<std::string>>();
  return lines;
}

std::vector<std::vector<ChatMessage>> conversations() {
  std::vector<std::vector<ChatMessage>> result;
  for (const Json& conversation : load("conversations.json")) {
    result.emplace_back();
    for (const Json& message : conversation)
      result.back().push_back({message.at(0), message.at(1)});
  }
  return result;
}

std::string patched(const std::string& file, const std::string& patch) {
  Json json = load(file);
  json.merge_patch(Json::parse(patch));
  return json.dump(1);
}

std::string json_at(const std::string& path, const std::string& pointer) {
  return Json::parse(read_file(path)).at(Json::json_pointer(pointer)).dump();
}

std::optional<Tokenizer> open_case(const Case& recorded) {
  if (recorded.model.empty()) {
    const TemporaryFolder folder;
    folder.write("tokenizer.json", patched(recorded.file, recorded.patch));
    folder.write("tokenizer_config.json", recorded.config);
    return Tokenizer::open(folder.path());
  }
  const char* models = std::getenv("INGOT_MODELS");
  if (!models || !fs::exists(fs::path(models) / recorded.model / "tokenizer.json"))
    return std::nullopt;
  return Tokenizer::open(fs::path(models) / recorded.model);
}

} // namespace ingot::runtime::test
