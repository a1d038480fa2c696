// A JSON file of settings, read with errors that name the file and the key.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ingot::hugging_face {

std::string read_text(const std::filesystem::path& path);

/// A key whose value is null counts as missing.
class Config {
public:
  static Config read(const std::filesystem::path& path);

  const std::string& path() const { return path_; }
  bool has(const std::string& key) const;
  /// Whether the key is there, with null for its value.
  bool is_null(const std::string& key) const;

  // Without a fallback, the key has to be there.
  bool flag(const std::string& key, bool fallback) const;
  double number(const std::string& key, std::optional<double> fallback = {}) const;
  /// A whole number from `least` to a limit that no real model reaches.
  std::int64_t count(const std::string& key, std::optional<std::int64_t> fallback = {},
                     std::int64_t least = 1) const;
  std::string text(const std::string& key, const std::optional<std::string>& fallback = {}) const;
  /// A single number counts as a list of one.
  std::vector<std::int64_t> counts(const std::string& key,
                                   const std::vector<std::int64_t>& fallback) const;
  std::vector<std::string> texts(const std::string& key) const;
  /// An object; empty if the key is missing.
  Config section(const std::string& key) const;
  std::vector<std::string> keys() const;

  /// Fails unless the key is missing or has this value, in JSON.
  void require_default(const std::string& key, const std::string& value) const;
  [[noreturn]] void refuse(const std::string& key, const std::string& hint = "") const;
  [[noreturn]] void fail(const std::string& message) const;

  /// These keys of both, as a JSON object; `other` gives those that this one lacks.
  std::string merged(const Config& other, const std::vector<std::string>& keys) const;

private:
  Config(std::shared_ptr<const nlohmann::json> value, std::string path, std::string prefix)
      : value_(std::move(value)), path_(std::move(path)), prefix_(std::move(prefix)) {}

  template <typename T>
  T get(const std::string& key, const std::optional<T>& fallback, const char* kind,
        bool (*fits)(const nlohmann::json&)) const;

  std::shared_ptr<const nlohmann::json> value_;
  std::string path_, prefix_;
};

} // namespace ingot::hugging_face
