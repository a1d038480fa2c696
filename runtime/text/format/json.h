// Reads JSON strictly, with messages that name the field. It keeps nlohmann-json, which is slow to
// compile, in one file.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ingot::text {

struct Json {
  enum class Kind { null, boolean, number, string, array, object };

  Kind kind = Kind::null;
  double number = 0; ///< or a boolean
  std::string text = {};
  std::string key = {}; ///< in the object that holds it
  std::vector<Json> items = {};

  /// An object's member, or null if it is missing or null.
  const Json* find(std::string_view name) const;
};

Json parse_json(std::string_view text);
/// With its quotes.
std::string to_json_string(std::string_view text);

/// A value and its place in the file. Each accessor fails if the value is of another kind.
class Field {
public:
  Field(const Json& value, std::string path) : value_(&value), path_(std::move(path)) {}

  const Json& value() const { return *value_; }
  const std::string& path() const { return path_; }
  const Json& expect(Json::Kind kind) const;

  bool flag() const { return expect(Json::Kind::boolean).number != 0; }
  const std::string& text() const { return expect(Json::Kind::string).text; }
  /// A string of exactly one character.
  const std::string& character() const;
  /// A whole number that is not negative.
  std::int32_t count() const;
  /// The index of the string among `names`.
  std::size_t choice(std::initializer_list<std::string_view> names) const;
  std::vector<Field> elements() const;

  /// For a file that is malformed, and for one that asks for something not implemented.
  [[noreturn]] void reject(const std::string& problem) const;
  [[noreturn]] void refuse(const std::string& what) const;

private:
  const Json* value_;
  std::string path_;
};

/// An object that remembers which members were read, so that no option is ignored by accident. A
/// member that is null counts as missing.
class Object {
public:
  explicit Object(Field field);

  std::optional<Field> find(std::string_view name);
  Field operator[](std::string_view name);
  bool flag(std::string_view name, bool fallback);
  std::string text(std::string_view name, const std::string& fallback);

  void ignore(std::initializer_list<std::string_view> names);
  void refuse_unread() const;

private:
  Field field_;
  std::vector<bool> read_;
};

} // namespace ingot::text
