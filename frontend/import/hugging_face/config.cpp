#include "frontend/import/hugging_face/config.h"

#include "frontend/import/inputs.h"

#include <ingot/error.h>
#include <nlohmann/json.hpp>

#include <fstream>

namespace ingot::hugging_face {
namespace {

using nlohmann::json;

constexpr std::int64_t max_count = 1 << 28;
constexpr int max_depth = 64;

bool is_count(const json& value) {
  return value.is_number_integer() && value >= 0 && value <= max_count;
}

std::string excerpt(const json& value) {
  std::string text = value.dump(-1, ' ', /*ensure_ascii=*/true);
  return text.size() > 80 ? text.substr(0, 77) + "..." : text;
}

} // namespace

std::string read_text(const std::filesystem::path& path) {
  InputLog::note(path);
  std::error_code error;
  std::string text(
      std::filesystem::is_regular_file(path, error) ? std::filesystem::file_size(path) : 0, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file || std::filesystem::is_directory(path) || !file.read(text.data(), std::ssize(text)))
    throw Error("cannot read " + path.string() + ": " +
                (file ? "it is no file" : std::generic_category().message(errno)));
  return text;
}

Config Config::read(const std::filesystem::path& path) {
  auto limit_depth = [&](int depth, json::parse_event_t, json&) {
    return depth < max_depth ? true : throw Error(path.string() + " is nested too deeply");
  };
  try {
    Config config(std::make_shared<json>(json::parse(read_text(path), limit_depth)), path, "");
    if (!config.value_->is_object())
      config.fail("must hold a JSON object");
    return config;
  } catch (const json::exception& error) {
    std::string reason = error.what();
    throw Error(path.string() + " is not JSON: " + reason.substr(reason.find(']') + 2));
  }
}

bool Config::has(const std::string& key) const { return value_->contains(key) && !is_null(key); }

bool Config::is_null(const std::string& key) const {
  return value_->contains(key) && value_->at(key).is_null();
}

template <typename T>
T Config::get(const std::string& key, const std::optional<T>& fallback, const char* kind,
              bool (*fits)(const json&)) const {
  if (!has(key) && !fallback)
    fail("'" + prefix_ + key + "' is missing");
  if (has(key) && !fits(value_->at(key)))
    fail("'" + prefix_ + key + "' must be " + kind + ", not " + excerpt(value_->at(key)));
  return has(key) ? value_->at(key).get<T>() : *fallback;
}

bool Config::flag(const std::string& key, bool fallback) const {
  return get<bool>(key, fallback, "true or false", [](const json& v) { return v.is_boolean(); });
}

double Config::number(const std::string& key, std::optional<double> fallback) const {
  return get(key, fallback, "a number that is not negative",
             [](const json& v) { return v.is_number() && v >= 0; });
}

std::int64_t Config::count(const std::string& key, std::optional<std::int64_t> fallback,
                           std::int64_t least) const {
  std::int64_t value = get(key, fallback, "a whole number below 2^28", is_count);
  if (value < least)
    fail("'" + prefix_ + key + "' must be at least " + std::to_string(least));
  return value;
}

std::string Config::text(const std::string& key, const std::optional<std::string>& fallback) const {
  return get(key, fallback, "a string", [](const json& v) { return v.is_string(); });
}

std::vector<std::int64_t> Config::counts(const std::string& key,
                                         const std::vector<std::int64_t>& fallback) const {
  if (has(key) && !value_->at(key).is_array())
    return {count(key)};
  return get(
      key, std::optional(fallback), "a list of positive whole numbers", [](const json& list) {
        return !list.empty() && std::all_of(list.begin(), list.end(),
                                            [](const json& v) { return is_count(v) && v > 0; });
      });
}

std::vector<std::string> Config::texts(const std::string& key) const {
  return get(key, std::optional(std::vector<std::string>()), "a list of strings",
             [](const json& list) {
               return list.is_array() && std::all_of(list.begin(), list.end(),
                                                     [](const json& v) { return v.is_string(); });
             });
}

Config Config::section(const std::string& key) const {
  json inner = get(key, std::optional(json::object()), "an object",
                   [](const json& v) { return v.is_object(); });
  return {std::make_shared<json>(std::move(inner)), path_, prefix_ + key + "."};
}

std::vector<std::string> Config::keys() const {
  std::vector<std::string> names;
  for (const auto& item : value_->items())
    names.push_back(item.key());
  return names;
}

void Config::require_default(const std::string& key, const std::string& value) const {
  if (has(key) && value_->at(key) != json::parse(value))
    refuse(key);
}

void Config::refuse(const std::string& key, const std::string& hint) const {
  fail("'" + prefix_ + key + "': " + excerpt(value_->at(key)) + " is not implemented" +
       (hint.empty() ? "" : "; " + hint));
}

void Config::fail(const std::string& message) const { throw Error(path_ + ": " + message); }

std::string Config::merged(const Config& other, const std::vector<std::string>& keys) const {
  json all = json::object();
  for (const std::string& key : keys)
    if (has(key) || other.has(key))
      all[key] = (has(key) ? value_ : other.value_)->at(key);
  return all.dump(2) + "\n";
}

} // namespace ingot::hugging_face
