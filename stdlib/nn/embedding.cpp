#include "stdlib/support.h"

#include <ingot/nn/embedding.h>

namespace ingot::nn {
namespace {

std::optional<std::int64_t> padding_row(const EmbeddingOptions& options, std::int64_t count) {
  return options.padding_idx && *options.padding_idx < 0 ? *options.padding_idx + count
                                                         : options.padding_idx;
}

Initializer initial_rows(std::optional<std::int64_t> padding) {
  return [=](Tensor key, DType dtype, const Shape& shape) {
    if (padding && (*padding < 0 || *padding >= *shape[0].constant()))
      CallSite("padding_idx", Location::current()).fail("is no row of " + to_string(shape));
    Tensor rows = random_normal(key, dtype, shape);
    return padding ? where(expand_dims(arange(shape[0]) == *padding, 1), 0, rows) : rows;
  };
}

} // namespace

Embedding::Embedding(const Scope& scope, std::int64_t count, std::int64_t width,
                     const EmbeddingOptions& options, Location location)
    : weight(declare("nn::Embedding", location, scope, "weight", options.dtype, {count, width},
                     initial_rows(padding_row(options, count)))),
      padding_(padding_row(options, count)) {}

Tensor Embedding::operator()(const Operand& ids) const {
  CallSite site("nn::Embedding", ids.location());
  if (!is_integer(ids.tensor().dtype()))
    site.fail("needs integer ids, not " + ids.tensor().type_name());
  Tensor rows = cast(ids, i64);
  Dim count = weight.shape()[0];
  check((rows >= 0) & (rows < count), "id {} is out of range for the {} rows of " + weight.name(),
        {rows, count});
  Tensor vectors = take(weight, rows, 0);
  return padding_ ? where(expand_dims(rows == *padding_, -1), stop_gradient(vectors), vectors)
                  : vectors;
}

} // namespace ingot::nn
