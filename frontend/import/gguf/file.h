// A GGUF file: typed metadata, a list of tensors, and their data.
#pragma once

#include "runtime/files/input_file.h"

#include <ingot/module.h>
#include <ingot/runtime.hpp>

#include <set>

namespace ingot::gguf {

struct StoredTensor {
  std::vector<std::int64_t> shape; // outermost first, unlike in the file
  std::optional<Storage> storage;  // f32 has none
  std::string_view bytes;
};

class File {
public:
  /// Checks every count and offset against the file's size, and allocates nothing by them.
  explicit File(const std::filesystem::path& path);

  bool has(const std::string& key) const { return values_.contains(key); }

  // Without a fallback, the key has to be there.
  bool flag(const std::string& key, bool fallback) const;
  double number(const std::string& key, std::optional<double> fallback = {}) const;
  /// A whole number from `least` to a limit that no real model reaches.
  std::int64_t count(const std::string& key, std::optional<std::int64_t> fallback = {},
                     std::int64_t least = 1) const;
  std::string text(const std::string& key, const std::optional<std::string>& fallback = {}) const;
  // A missing array is empty.
  std::vector<std::string_view> texts(const std::string& key) const;
  std::vector<double> numbers(const std::string& key) const;
  /// The keys with this prefix whose values have not been asked for.
  std::vector<std::string> unread_keys(std::string_view prefix) const;

  const std::map<std::string, StoredTensor>& tensors() const { return tensors_; }
  const StoredTensor& tensor(const std::string& name) const;
  /// Drops a tensor that has been copied from resident memory.
  void release(const StoredTensor& tensor) const;

  const std::string& path() const { return path_; }
  [[noreturn]] void fail(const std::string& message) const;

private:
  class Cursor;
  struct Value {
    std::uint32_t type;
    std::string_view bytes;
  };
  struct Mapping : ingot_input_file {
    ~Mapping() { ingot_input_close(this); }
  };

  void read_tensors(Cursor& cursor, std::uint64_t count);
  /// Nothing if the key is missing and `is_optional`.
  std::optional<Value> find(const std::string& key, bool is_optional) const;
  template <typename T, typename Read>
  std::vector<T> array(const std::string& key, const char* kind, Read read) const;

  std::string path_;
  std::unique_ptr<Mapping> mapping_;
  std::map<std::string, Value> values_;
  std::map<std::string, StoredTensor> tensors_;
  mutable std::set<std::string> read_keys_;
};

/// A name from the file, short and printable enough for a message.
std::string in_quotes(std::string_view name);

} // namespace ingot::gguf
