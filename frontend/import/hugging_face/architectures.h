// Builds the module for each architecture that config.json can name.
#pragma once

#include "frontend/import/generation.h"
#include "frontend/import/hugging_face/checkpoint.h"
#include "frontend/import/hugging_face/config.h"

namespace ingot::hugging_face {

struct Settings {
  const Config& config;
  const Checkpoint& checkpoint;
  const ImportOptions& options;

  nn::Activation activation(const std::string& key, const std::string& fallback) const;
  int layers(const std::string& key, std::int64_t fallback) const;
  /// Fails unless the second key's value divides the first's.
  void require_multiple(const char* key, std::int64_t value, const char* other,
                        std::int64_t divisor) const;
};

/// For a model that adds its own sizes and entry points.
struct Source : Settings {
  Module& module;
  /// What follows the family in the architecture's name, such as "ForImageClassification".
  std::string head;

  /// The bounds that the options give a size, or `usual`. They cannot go above `limit`.
  DimBounds bounds(const std::string& name, DimBounds usual, std::int64_t limit = INT64_MAX) const;
  Dim dim(const std::string& name, DimBounds usual, std::int64_t limit = INT64_MAX) const {
    return module.dim(name, bounds(name, usual, limit));
  }
};

DeclaredModel declare_gpt2(const Scope& scope, const Settings& source);
DeclaredModel declare_llama(const Scope& scope, const Settings& source);
DeclaredModel declare_mistral(const Scope& scope, const Settings& source);
DeclaredModel declare_qwen2(const Scope& scope, const Settings& source);
DeclaredModel declare_qwen3(const Scope& scope, const Settings& source);

void build_bert(const Source& source);
void build_vit(const Source& source);
void build_resnet(const Source& source);

} // namespace ingot::hugging_face
