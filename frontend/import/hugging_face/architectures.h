// Builds the module for each architecture that config.json can name.
#pragma once

#include "frontend/import/generation.h"
#include "frontend/import/hugging_face/checkpoint.h"
#include "frontend/import/hugging_face/config.h"

namespace ingot::hugging_face {

struct Source {
  Module& module;
  const Config& config;
  const Checkpoint& checkpoint;
  const ImportOptions& options;
  /// What follows the family in the architecture's name, such as "ForImageClassification".
  std::string head;

  /// The bounds that the options give a size, or `usual`. They cannot go above `limit`.
  DimBounds bounds(const std::string& name, DimBounds usual, std::int64_t limit = INT64_MAX) const;
  Dim dim(const std::string& name, DimBounds usual, std::int64_t limit = INT64_MAX) const {
    return module.dim(name, bounds(name, usual, limit));
  }

  nn::Activation activation(const std::string& key, const std::string& fallback) const;
  int layers(const std::string& key, std::int64_t fallback) const;
  /// Fails unless the second key's value divides the first's.
  void require_multiple(const char* key, std::int64_t value, const char* other,
                        std::int64_t divisor) const;
};

void build_gpt2(const Source& source);
void build_llama(const Source& source);
void build_mistral(const Source& source);
void build_qwen2(const Source& source);
void build_qwen3(const Source& source);
void build_bert(const Source& source);
void build_vit(const Source& source);
void build_resnet(const Source& source);

} // namespace ingot::hugging_face
