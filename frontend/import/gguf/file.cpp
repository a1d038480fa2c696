#include "frontend/import/gguf/file.h"

#include "frontend/import/inputs.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace ingot::gguf {
namespace {

/// Of keys, and of tensors; and the bytes in a name.
constexpr std::uint64_t max_entries = 1 << 16, max_name_bytes = 1 << 10;
constexpr std::uint64_t max_array_length = 1 << 22;
constexpr std::int64_t max_count = 1 << 28;
constexpr std::uint32_t max_rank = 4;
constexpr int max_nesting = 8;

enum ValueType : std::uint32_t {
  u8_value,
  i8_value,
  u16_value,
  i16_value,
  u32_value,
  i32_value,
  f32_value,
  bool_value,
  text_value,
  array_value,
  u64_value,
  i64_value,
  f64_value,
  value_type_count
};
/// The least that a value of each type takes.
constexpr std::uint64_t value_bytes[] = {1, 1, 2, 2, 4, 4, 4, 1, 8, 12, 8, 8, 8};

/// By their numbers in the file.
constexpr std::string_view format_names[] = {
    "F32",     "F16",   "Q4_0",   "Q4_1",  "",      "",       "Q5_0", "Q5_1",    "Q8_0",
    "Q8_1",    "Q2_K",  "Q3_K",   "Q4_K",  "Q5_K",  "Q6_K",   "Q8_K", "IQ2_XXS", "IQ2_XS",
    "IQ3_XXS", "IQ1_S", "IQ4_NL", "IQ3_S", "IQ2_S", "IQ4_XS", "I8",   "I16",     "I32",
    "I64",     "F64",   "IQ1_M",  "BF16",  "",      "",       "",     "TQ1_0",   "TQ2_0",
    "",        "",      "",       "MXFP4", "NVFP4", "Q1_0",   "Q2_0", "F8_E4M3"};

std::optional<Storage> find_storage(const File& file, const std::string& tensor,
                                    std::uint32_t number) {
  std::string name(number < std::size(format_names) ? format_names[number] : ""), known = "F32";
  if (name == known)
    return std::nullopt;
  for (int i = 0; i <= static_cast<int>(Storage::iq4_nl); ++i) {
    std::string own = to_string(static_cast<Storage>(i));
    std::ranges::transform(own, own.begin(), [](unsigned char c) { return std::toupper(c); });
    if (own == name)
      return static_cast<Storage>(i);
    known += ", " + own;
  }
  file.fail("the tensor " + in_quotes(tensor) + " has the format " +
            (name.empty() ? "number " + std::to_string(number) : name) +
            ", which is not supported; Ingot reads " + known);
}

} // namespace

std::string in_quotes(std::string_view name) {
  constexpr std::size_t most = 100;
  std::string text(name.substr(0, most));
  std::ranges::replace_if(text, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return "'" + text + (name.size() > most ? "...'" : "'");
}

class File::Cursor {
public:
  Cursor(const File& file, std::string_view bytes) : rest(bytes), file_(file) {}

  std::string_view rest;
  std::string place = "its header"; // for messages

  /// Fails unless so many things of this size can follow.
  void expect(std::uint64_t count, std::uint64_t bytes) const {
    if (count > rest.size() / bytes)
      file_.fail("the file is truncated or damaged: " + place + " needs " +
                 (bytes == 1 ? std::to_string(count) + " more bytes"
                             : "room for " + std::to_string(count) + " entries") +
                 ", but only " + std::to_string(rest.size()) + " bytes are left");
  }

  std::string_view take(std::uint64_t bytes) {
    expect(bytes, 1);
    return std::exchange(rest, rest.substr(bytes)).substr(0, bytes);
  }

  template <typename T>
  T read() {
    T value;
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    return value;
  }

  std::string_view text() { return take(read<std::uint64_t>()); }

  std::string name() {
    std::string_view found = text();
    if (found.size() > max_name_bytes)
      file_.fail(place + " has a name of more than " + std::to_string(max_name_bytes) + " bytes");
    return std::string(found);
  }

  std::uint32_t type() {
    auto found = read<std::uint32_t>();
    if (found >= value_type_count)
      file_.fail(place + " has the unknown type " + std::to_string(found));
    return found;
  }

  std::optional<double> number(std::uint32_t type) {
    switch (type) {
    case u8_value:
      return read<std::uint8_t>();
    case i8_value:
      return read<std::int8_t>();
    case u16_value:
      return read<std::uint16_t>();
    case i16_value:
      return read<std::int16_t>();
    case u32_value:
      return read<std::uint32_t>();
    case i32_value:
      return read<std::int32_t>();
    case u64_value:
      return static_cast<double>(read<std::uint64_t>());
    case i64_value:
      return static_cast<double>(read<std::int64_t>());
    case f32_value:
      return read<float>();
    case f64_value:
      return read<double>();
    default:
      return std::nullopt;
    }
  }

  void skip(std::uint32_t kind, std::uint64_t count = 1, int depth = 0) {
    expect(count, value_bytes[kind]);
    if (kind != text_value && kind != array_value)
      return static_cast<void>(take(count * value_bytes[kind]));
    if (depth > max_nesting)
      file_.fail(place + " nests more than " + std::to_string(max_nesting) + " arrays");
    for (; count > 0; --count) {
      std::uint32_t inner = kind == text_value ? u8_value : type();
      skip(inner, read<std::uint64_t>(), depth + 1);
    }
  }

private:
  const File& file_;
};

File::File(const std::filesystem::path& path)
    : path_(path.string()), mapping_(std::make_unique<Mapping>()) {
  InputLog::note(path);
  runtime::check(ingot_input_open(path_.c_str(), mapping_.get()));
  Cursor cursor(*this, {mapping_->bytes, mapping_->size});
  if (cursor.take(4) != "GGUF")
    fail(ingot_input_starts_with(mapping_.get(), "version https://git-lfs")
             ? "this is not a GGUF file, but a Git LFS pointer; run `git lfs pull`"
             : "this is not a GGUF file");
  if (auto version = cursor.read<std::uint32_t>(); version != 2 && version != 3)
    fail(version != 0 && version % (1U << 24) == 0
             ? "big-endian files are not supported"
             : "the file has version " + std::to_string(version) + "; Ingot reads 2 and 3");

  auto tensor_count = cursor.read<std::uint64_t>(), key_count = cursor.read<std::uint64_t>();
  cursor.expect(tensor_count, 24);
  cursor.expect(key_count, 13);
  if (std::max(tensor_count, key_count) > max_entries)
    fail("the limit is " + std::to_string(max_entries) + " tensors and as many keys, but it has " +
         std::to_string(tensor_count) + " and " + std::to_string(key_count));
  for (std::uint64_t i = 0; i < key_count; ++i) {
    cursor.place = "key " + std::to_string(i);
    std::string key = cursor.name();
    cursor.place = "the key " + in_quotes(key);
    Value value{cursor.type(), cursor.rest};
    cursor.skip(value.type);
    value.bytes.remove_suffix(cursor.rest.size());
    if (!values_.emplace(key, value).second)
      fail(cursor.place + " appears twice");
  }
  read_tensors(cursor, tensor_count);
}

void File::read_tensors(Cursor& cursor, std::uint64_t count) {
  struct Extent {
    std::uint64_t offset, bytes;
    std::string name;
  };
  std::vector<Extent> extents;
  for (std::uint64_t i = 0; i < count; ++i) {
    cursor.place = "tensor " + std::to_string(i);
    std::string name = cursor.name();
    cursor.place = "the tensor " + in_quotes(name);
    auto rank = cursor.read<std::uint32_t>();
    if (rank == 0 || rank > max_rank)
      fail(cursor.place + " has " + std::to_string(rank) + " axes, not 1 to 4");
    StoredTensor tensor;
    std::uint64_t elements = 1;
    for (std::uint32_t axis = 0; axis < rank; ++axis) {
      auto extent = cursor.read<std::uint64_t>();
      if (extent > max_count || __builtin_mul_overflow(elements, extent, &elements) ||
          elements >> 56)
        fail(cursor.place + " has an extent of " + std::to_string(extent) + ", which is too large");
      tensor.shape.insert(tensor.shape.begin(), static_cast<std::int64_t>(extent));
    }
    tensor.storage = find_storage(*this, name, cursor.read<std::uint32_t>());
    int block = tensor.storage ? block_elements(*tensor.storage) : 1;
    if (tensor.shape.back() % block != 0)
      fail(cursor.place + " has rows of " + std::to_string(tensor.shape.back()) +
           ", which are no whole blocks of " + std::to_string(block));
    extents.push_back({cursor.read<std::uint64_t>(),
                       elements / block * (tensor.storage ? block_bytes(*tensor.storage) : 4),
                       name});
    if (!tensors_.emplace(name, std::move(tensor)).second)
      fail(cursor.place + " appears twice");
  }

  auto alignment = static_cast<std::uint64_t>(this->count("general.alignment", 32));
  if (!std::has_single_bit(alignment))
    fail("'general.alignment' must be a power of two, not " + std::to_string(alignment));
  cursor.place = "the tensors' data";
  if (count > 0)
    cursor.take(-(mapping_->size - cursor.rest.size()) % alignment);
  std::ranges::sort(extents, {}, [](const Extent& e) { return std::pair(e.offset, e.bytes); });
  std::uint64_t position = 0;
  for (const auto& [offset, bytes, name] : extents) {
    cursor.place = "the tensor " + in_quotes(name);
    if (offset < position || offset % alignment != 0)
      fail(cursor.place + (offset < position ? " overlaps the data before it" : " is not aligned"));
    cursor.take(offset - position);
    tensors_[name].bytes = cursor.take(bytes);
    position = offset + bytes;
  }
}

std::optional<File::Value> File::find(const std::string& key, bool is_optional) const {
  read_keys_.insert(key);
  if (auto found = values_.find(key); found != values_.end())
    return found->second;
  if (!is_optional)
    fail("the key " + in_quotes(key) + " is missing");
  return std::nullopt;
}

bool File::flag(const std::string& key, bool fallback) const {
  std::optional<Value> value = find(key, true);
  if (value && value->type != bool_value)
    fail(in_quotes(key) + " must be true or false");
  return value ? value->bytes[0] != 0 : fallback;
}

double File::number(const std::string& key, std::optional<double> fallback) const {
  std::optional<Value> value = find(key, fallback.has_value());
  std::optional<double> found = value ? Cursor(*this, value->bytes).number(value->type) : fallback;
  if (!found || !std::isfinite(*found) || *found < 0)
    fail(in_quotes(key) + " must be a finite number, and not negative");
  return *found;
}

std::int64_t File::count(const std::string& key, std::optional<std::int64_t> fallback,
                         std::int64_t least) const {
  double found = number(key, fallback);
  if (found != std::floor(found) || found < static_cast<double>(least) || found > max_count)
    fail(in_quotes(key) + " must be a whole number from " + std::to_string(least) + " to " +
         std::to_string(max_count));
  return static_cast<std::int64_t>(found);
}

std::string File::text(const std::string& key, const std::optional<std::string>& fallback) const {
  std::optional<Value> value = find(key, fallback.has_value());
  if (value && value->type != text_value)
    fail(in_quotes(key) + " must be text");
  return value ? std::string(Cursor(*this, value->bytes).text()) : fallback.value_or("");
}

template <typename T, typename Read>
std::vector<T> File::array(const std::string& key, const char* kind, Read read) const {
  std::optional<Value> value = find(key, true);
  if (!value)
    return {};
  std::string expected = in_quotes(key) + " must be an array of at most " +
                         std::to_string(max_array_length) + " " + kind;
  if (value->type != array_value)
    fail(expected);
  Cursor cursor(*this, value->bytes);
  std::uint32_t type = cursor.type();
  auto length = cursor.read<std::uint64_t>();
  std::vector<T> elements;
  while (elements.size() < length) {
    std::optional<T> next = read(cursor, type);
    if (!next || length > max_array_length)
      fail(expected);
    elements.push_back(*next);
  }
  return elements;
}

std::vector<std::string_view> File::texts(const std::string& key) const {
  return array<std::string_view>(key, "texts", [](Cursor& cursor, std::uint32_t type) {
    return type == text_value ? std::optional(cursor.text()) : std::nullopt;
  });
}

std::vector<double> File::numbers(const std::string& key) const {
  return array<double>(key, "numbers",
                       [](Cursor& cursor, std::uint32_t type) { return cursor.number(type); });
}

std::vector<std::string> File::unread_keys(std::string_view prefix) const {
  std::vector<std::string> keys;
  for (const auto& [key, value] : values_)
    if (key.starts_with(prefix) && !read_keys_.contains(key))
      keys.push_back(key);
  return keys;
}

const StoredTensor& File::tensor(const std::string& name) const {
  auto found = tensors_.find(name);
  if (found == tensors_.end())
    fail("the tensor '" + name + "' is missing");
  return found->second;
}

void File::release(const StoredTensor& tensor) const {
  ingot_input_release(mapping_.get(), tensor.bytes.data(), tensor.bytes.size());
}

void File::fail(const std::string& message) const { throw Error(path_ + ": " + message); }

} // namespace ingot::gguf
