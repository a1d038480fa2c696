// The tensors in a folder's safetensors files.
#pragma once

#include <ingot/module.h>
#include <ingot/runtime.hpp>

namespace ingot::hugging_face {

class Checkpoint {
public:
  /// Opens one file, a folder's model.safetensors, or every shard that its index names. A model
  /// with a head has its body under `prefix`, and a file may spell a name with that or without.
  Checkpoint(const std::filesystem::path& folder, std::string prefix);
  ~Checkpoint();
  Checkpoint(const Checkpoint&) = delete;
  Checkpoint& operator=(const Checkpoint&) = delete;

  bool contains(const std::string& name) const;

  /// Whether both tensors are there, and are not the same.
  bool differ(const std::string& first, const std::string& second) const;

  /// Throws unless there is a tensor of this name that can be read as the variable.
  void check(const std::string& name, const Variable& variable) const;
  /// A tensor that has passed that check, with its floats converted to the variable's type.
  runtime::Array read(const std::string& name, DType dtype) const;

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
