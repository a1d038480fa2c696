// Finds each of a decoder's variables among a file's tensors.
#pragma once

#include "frontend/import/generation.h"
#include "frontend/import/gguf/file.h"

namespace ingot::gguf {

/// How an architecture's tensors differ from those that Transformers has.
struct Conventions {
  /// If not 0, the rows of queries and keys pair neighbours for RoPE, in heads of this width.
  std::int64_t paired_head_width = 0;
  /// Whether the matrices of the layers are [out, in], where the model's are [in, out].
  bool transposes_layers = false;
};

/// Has each variable start from its tensor, and keep that format. Fails if one is missing or of
/// another shape, or if a tensor that is not among `used` is left over.
void attach_weights(const DeclaredModel& model, const std::shared_ptr<const File>& file,
                    const Conventions& conventions, std::set<std::string> used);

} // namespace ingot::gguf
