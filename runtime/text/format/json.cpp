#include "runtime/text/format/json.h"

#include "runtime/text/failure.h"
#include "runtime/text/unicode.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace ingot::text {
namespace {

using Kind = Json::Kind;

const char* kind_name(Kind kind) {
  constexpr const char* names[] = {"null",     "true or false", "a number",
                                   "a string", "an array",      "an object"};
  return names[static_cast<int>(kind)];
}

/// nlohmann-json's interface for parsing without a tree of its own.
class TreeBuilder {
public:
  Json root;

  bool null() { return add({}); }
  bool boolean(bool value) { return add({Kind::boolean, value ? 1.0 : 0.0}); }
  bool number_integer(std::int64_t value) { return number_float(static_cast<double>(value), {}); }
  bool number_unsigned(std::uint64_t value) { return number_float(static_cast<double>(value), {}); }
  bool number_float(double value, const std::string& /*text*/) {
    return add({Kind::number, value});
  }
  bool string(const std::string& text) { return add({Kind::string, 0, text}); }
  bool binary(const nlohmann::json::binary_t& /*bytes*/) { return false; }
  bool key(const std::string& name) {
    key_ = name;
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(Kind::object); }
  bool start_array(std::size_t /*size*/) { return open(Kind::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const nlohmann::json::exception& error) {
    const std::string_view what = error.what();
    throw Failure(INGOT_BAD_FILE, "the file is truncated or is not JSON: " +
                                      std::string(what.substr(what.find("] ") + 2)));
  }

private:
  static constexpr std::size_t max_depth = 64;

  bool add(Json value) {
    value.key = std::exchange(key_, {});
    if (open_.empty())
      root = std::move(value);
    else
      open_.back()->items.push_back(std::move(value));
    return true;
  }

  bool open(Kind kind) {
    if (open_.size() == max_depth)
      throw Failure(INGOT_BAD_FILE,
                    "the JSON nests more than " + std::to_string(max_depth) + " deep");
    add({kind});
    open_.push_back(open_.empty() ? &root : &open_.back()->items.back());
    return true;
  }

  bool close() {
    open_.pop_back();
    return true;
  }

  std::vector<Json*> open_;
  std::string key_;
};

std::string member_path(const Field& object, std::string_view name) {
  return (object.path().empty() ? "" : object.path() + ".") + std::string(name);
}

} // namespace

const Json* Json::find(std::string_view name) const {
  const auto last = std::find_if(items.rbegin(), items.rend(),
                                 [&](const Json& item) { return item.key == name; });
  return last == items.rend() || last->kind == Kind::null ? nullptr : &*last;
}

Json parse_json(std::string_view text) {
  TreeBuilder builder;
  nlohmann::json::sax_parse(text.data(), text.data() + text.size(), &builder);
  return std::move(builder.root);
}

std::string to_json_string(std::string_view text) { return nlohmann::json(text).dump(); }

const Json& Field::expect(Kind kind) const {
  if (value_->kind != kind)
    reject(std::string("should be ") + kind_name(kind) + ", but is " + kind_name(value_->kind));
  return *value_;
}

const std::string& Field::character() const {
  if (count_characters(text()) != 1)
    reject("should be one character, but is " + in_quotes(text()));
  return text();
}

std::int32_t Field::count() const {
  const double number = expect(Kind::number).number;
  if (number < 0 || number > INT32_MAX || number != std::floor(number))
    reject("should be a whole number from 0 to " + std::to_string(INT32_MAX));
  return static_cast<std::int32_t>(number);
}

std::size_t Field::choice(std::initializer_list<std::string_view> names) const {
  const auto* found = std::find(names.begin(), names.end(), text());
  if (found == names.end())
    refuse(in_quotes(text()));
  return found - names.begin();
}

std::vector<Field> Field::elements() const {
  std::vector<Field> fields;
  for (const Json& item : expect(Kind::array).items)
    fields.emplace_back(item, path_ + "[" + std::to_string(fields.size()) + "]");
  return fields;
}

void Field::reject(const std::string& problem) const {
  throw Failure(INGOT_BAD_FILE, (path_.empty() ? "the JSON" : path_) + " " + problem);
}

void Field::refuse(const std::string& what) const {
  throw Failure(INGOT_UNSUPPORTED,
                (path_.empty() ? "" : path_ + ": ") + what + " is not supported");
}

Object::Object(Field field)
    : field_(std::move(field)), read_(field_.expect(Kind::object).items.size()) {}

std::optional<Field> Object::find(std::string_view name) {
  ignore({name});
  if (const Json* member = field_.value().find(name))
    return Field(*member, member_path(field_, name));
  return std::nullopt;
}

Field Object::operator[](std::string_view name) {
  std::optional<Field> member = find(name);
  if (!member)
    field_.reject("has no " + in_quotes(name));
  return *std::move(member);
}

bool Object::flag(std::string_view name, bool fallback) {
  const std::optional<Field> member = find(name);
  return member ? member->flag() : fallback;
}

std::string Object::text(std::string_view name, const std::string& fallback) {
  const std::optional<Field> member = find(name);
  return member ? member->text() : fallback;
}

void Object::ignore(std::initializer_list<std::string_view> names) {
  for (std::size_t i = 0; i < read_.size(); i++)
    if (std::find(names.begin(), names.end(), field_.value().items[i].key) != names.end())
      read_[i] = true;
}

void Object::refuse_unread() const {
  for (std::size_t i = 0; i < read_.size(); i++)
    if (const Json& member = field_.value().items[i]; !read_[i] && member.kind != Kind::null)
      field_.refuse("the option " + in_quotes(member.key));
}

} // namespace ingot::text
