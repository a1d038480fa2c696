// The tensors in a folder's safetensors files.
#pragma once

#include <ingot/module.h>
#include <ingot/runtime.hpp>

namespace ingot::hugging_face {

class Checkpoint {
public:
  /// Opens model.safetensors, or every shard that its index names. A model with a head has its body
  /// under `prefix`, and a file may spell a name with that or without.
  Checkpoint(const std::filesystem::path& folder, std::string prefix);
  ~Checkpoint();
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;

  bool contains(const std::string& name) const;

  /// Whether both tensors are there, and are not the same.
  bool differ(const std::string& first, const std::string& second) const;

  /// Throws unless there is a tensor that can be read as this variable.
  void check(const Variable& variable) const;
  /// Converts floats to the variable's type.
  runtime::Array read(const Variable& variable) const;

private:
  struct Shard;
  struct Stored;

  const Stored* find(const std::string& name) const;

  std::filesystem::path folder_;
  std::string prefix_;
  std::vector<std::unique_ptr<Shard>> shards_;
  std::map<std::string, std::unique_ptr<Stored>> tensors_;
};

} // namespace ingot::hugging_face
