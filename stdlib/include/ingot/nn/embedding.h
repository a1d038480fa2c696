#pragma once

#include <ingot/module.h>

namespace ingot::nn {

struct EmbeddingOptions {
  /// This row starts as zeros, and gets no gradient.
  std::optional<std::int64_t> padding_idx = {};
  DType dtype = f32;
};

/// A table of vectors. The parameter is `weight` [count, width], standard normal at first.
class Embedding {
public:
  Embedding(const Scope& scope, std::int64_t count, std::int64_t width,
            const EmbeddingOptions& options = {}, Location location = Location::current());

  /// Adds a last axis. An id outside [0, count) fails the call.
  Tensor operator()(const Operand& ids) const;

  Variable weight;

private:
  std::optional<std::int64_t> padding_;
};

} // namespace ingot::nn
