// Numbers, vectors and text that a weights file keeps beside the variables, as more tensors.
#pragma once

#include "runtime/files/internal.h"
#include "runtime/files/safetensors.h"
#include "runtime/support/files.h"

#include <ingot/dtype.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <memory>
#include <vector>

namespace ingot::support {

struct FieldFormat {
  std::string_view prefix; ///< of the tensors' names
  const char *noun, *kind; ///< for messages: "checkpoint", "a trainer's checkpoint"
  std::int64_t version;

  [[noreturn]] void refuse_damaged(const std::string& part) const {
    throw Failure(INGOT_BAD_FILE,
                  std::string("the ") + noun + "'s " + part + " is missing or damaged");
  }
};

template <typename T>
constexpr auto dtype_for = static_cast<ingot_dtype>(dtype_of<T>());

/// The format and all numbers must outlive it. Text is u8, and in a list a NUL ends each.
class FieldWriter {
public:
  explicit FieldWriter(const FieldFormat& format) : format_(format) {
    (*this)("version", format.version);
  }

  template <typename T>
  void operator()(const char* name, const T& value) {
    add(name, {.dtype = dtype_for<T>, .data = const_cast<T*>(&value)}, sizeof value);
  }
  template <typename T>
  void operator()(const char* name, const std::vector<T>& values) {
    add(name, {0, dtype_for<T>, 1, {std::ssize(values)}, const_cast<T*>(values.data())},
        values.size() * sizeof(T));
  }
  void operator()(const char* name, const std::string& text) {
    add(name, {0, INGOT_U8, 1, {std::ssize(text)}, kept_.emplace_back(text).data()}, text.size());
  }
  void operator()(const char* name, const std::vector<std::string>& texts) {
    std::string joined;
    for (const std::string& text : texts)
      joined += text + '\0';
    (*this)(name, joined);
  }

  void save(ingot_weights* weights, const std::string& path) const {
    check(ingot_weights_save_with(weights, path.c_str(), tensors_.data(), tensors_.size()));
  }

private:
  void add(const char* name, const ingot_tensor& tensor, std::size_t bytes) {
    tensors_.push_back({.name = kept_.emplace_back(format_.prefix).append(name).c_str(),
                        .tensor = tensor,
                        .bytes = bytes});
  }

  const FieldFormat& format_;
  std::deque<std::string> kept_;
  std::vector<ingot_tensor_to_store> tensors_;
};

/// Opening refuses a file of another kind, or of a newer version.
class FieldReader {
public:
  FieldReader(const FieldFormat& format, const std::string& path) : format_(format), file_(path) {
    check(ingot_safetensors_parse(file_.get(), &index_));
    concerning(path, [&] { check_version(); });
  }

  template <typename T>
  void operator()(const char* name, T& value) const {
    std::memcpy(&value, bytes(name, dtype_for<T>, 0).data(), sizeof value);
  }
  template <typename T>
  void operator()(const char* name, std::vector<T>& values) const {
    const std::string_view stored = bytes(name, dtype_for<T>, 1);
    values.resize(stored.size() / sizeof(T));
    std::ranges::copy(stored, reinterpret_cast<char*>(values.data()));
  }
  void operator()(const char* name, std::string& text) const { text = bytes(name, INGOT_U8, 1); }
  void operator()(const char* name, std::vector<std::string>& texts) const {
    std::string_view rest = bytes(name, INGOT_U8, 1);
    for (std::size_t end = 0; (end = rest.find('\0')) != rest.npos; rest.remove_prefix(end + 1))
      texts.emplace_back(rest.substr(0, end));
  }

  /// Any tensor of the file, by its whole name; null if there is none.
  const ingot_stored_tensor* tensor(const std::string& name) const {
    return ingot_safetensors_find(&index_, name.c_str());
  }
  const char* data_of(const ingot_stored_tensor& tensor) const {
    return index_.data + tensor.begin;
  }

private:
  const ingot_stored_tensor* find(const char* name) const {
    return tensor(std::string(format_.prefix).append(name));
  }

  std::string_view bytes(const char* name, ingot_dtype dtype, std::int64_t rank) const {
    const ingot_stored_tensor* stored = find(name);
    if (!stored || stored->dtype != dtype || stored->rank != rank)
      format_.refuse_damaged(name);
    return {index_.data + stored->begin, index_.data + stored->end};
  }

  void check_version() const {
    if (!find("version"))
      throw Failure(INGOT_BAD_FILE,
                    std::string("the file holds weights, but is not ") + format_.kind);
    std::int64_t version = 0;
    (*this)("version", version);
    if (version > format_.version)
      throw Failure(INGOT_UNSUPPORTED,
                    std::string("the ") + format_.noun + " has version " + std::to_string(version) +
                        ", but this runtime reads only up to version " +
                        std::to_string(format_.version) + "; update the runtime");
  }

  const FieldFormat& format_;
  MappedFile file_;
  ingot_safetensors_index index_{};
  std::unique_ptr<ingot_safetensors_index, void (*)(ingot_safetensors_index*)> owner_{
      &index_, ingot_safetensors_free};
};

} // namespace ingot::support
