// Counts of n-grams, for tokens that are integers.
#include "frontend/import/onnx/operators.h"

namespace ingot::onnx {
namespace {

using C = const Call&;

/// How often each row of `grams` occurs in each row of `tokens`, with this step between its items.
Tensor occurrences(const Tensor& tokens, const Tensor& grams, std::int64_t length,
                   std::int64_t step) {
  Dim starts = greatest(tokens.dim(1) - (length - 1) * step, 0);
  Tensor matches = ones(boolean, {});
  for (std::int64_t item = 0; item < length; ++item)
    matches = matches & (expand_dims(take(tokens, arange(starts) + item * step, 1), 2) ==
                         element(grams, 1, item));
  return sum(cast(matches, f32), 1);
}

Tensor count_ngrams(C c) {
  c.require(!c.find<std::vector<std::string>>("pool_strings"), "strings are not supported");
  auto pool = c.get<Integers>("pool_int64s"), starts = c.get<Integers>("ngram_counts"),
       places = c.get<Integers>("ngram_indexes");
  starts.push_back(std::ssize(pool));
  c.require(!places.empty() && std::ranges::max(places) < INT32_MAX && starts[0] >= 0 &&
                std::ranges::is_sorted(starts),
            "its pool of n-grams is not valid");
  Tensor given = cast(c.ranked(0, 1, 2), i64),
         tokens = given.rank() == 1 ? expand_dims(given, 0) : given;
  // Each item of an n-gram, at each step, is a comparison in the graph.
  constexpr std::int64_t max_length = 16, max_steps = 64;
  c.require(std::ssize(starts) <= max_length + 1, "has n-grams of more than 16 tokens");
  Tensors counts;
  for (std::int64_t length = 1; length < std::ssize(starts); ++length) {
    Integers items(pool.begin() + starts[length - 1], pool.begin() + starts[length]);
    Tensor grams = constant({std::ssize(items) / length, length}, items),
           total = zeros(f32, {tokens.dim(0), grams.dim(0)});
    std::int64_t steps =
        length == 1 ? 1 : 1 + std::min(c.integer("max_skip_count"), bounds_of(tokens.dim(1)).max);
    c.require(steps <= max_steps, "skips more than 63 tokens");
    for (std::int64_t step = 1; step <= steps && length >= c.integer("min_gram_length") &&
                                length <= c.integer("max_gram_length");
         ++step)
      total = total + occurrences(tokens, grams, length, step);
    counts.push_back(total);
  }
  Dim width = std::ranges::max(places) + 1;
  Tensor y = scatter_add(zeros(f32, {tokens.dim(0), width}), constant({1, places.size()}, places),
                         concatenate(counts, 1), 1);
  std::string mode = c.choice("mode", {"TF", "IDF", "TFIDF"});
  y = mode == "IDF" ? minimum(y, 1) : y;
  if (const auto* weights = c.find<std::vector<double>>("weights"); weights && mode != "TF")
    y = y * constant({weights->size()}, std::vector<float>(weights->begin(), weights->end()));
  return cast(given.rank() == 1 ? squeeze(y, 0) : y, c.evaluation.network.held_as(f32));
}

} // namespace

Operators text_operators() { return {{"TfIdfVectorizer", 9, count_ngrams}}; }

} // namespace ingot::onnx
