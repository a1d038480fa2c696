// Losses for classes.
#include "frontend/import/onnx/operators.h"

namespace ingot::onnx {
namespace {

using C = const Call&;

/// From logarithms of probabilities [batch, classes, ...].
Tensor likelihood_loss(C c, const Tensor& logarithms) {
  Tensor labels = cast(c.ranked(1, logarithms.rank() - 1), i64),
         is_counted = ones(boolean, labels.shape());
  if (const auto* ignored = c.find<std::int64_t>("ignore_index"))
    is_counted = labels != *ignored;
  labels = where(is_counted, labels, 0);
  Tensor weights =
      where(is_counted, c.has(2) ? widened(take(c.ranked(2, 1), labels, 0)) : ones(f32, {}), 0);
  Tensor losses = where(
      is_counted, -squeeze(take_along_axis(logarithms, expand_dims(labels, 1), 1), 1) * weights, 0);
  std::string reduction = c.choice("reduction", {"mean", "sum", "none"});
  return cast(reduction == "none"  ? losses
              : reduction == "sum" ? sum(losses)
                                   : sum(losses) / sum(weights),
              c[0].dtype());
}

Tensors cross_entropy(C c) {
  Tensor logarithms = log_softmax(widened(c.ranked(0, 2, max_rank)), 1);
  return {likelihood_loss(c, logarithms), cast(logarithms, c[0].dtype())};
}

} // namespace

Operators loss_operators() {
  return {{"NegativeLogLikelihoodLoss", 12,
           [](C c) { return likelihood_loss(c, c.ranked(0, 2, max_rank)); }},
          {"SoftmaxCrossEntropyLoss", 12, cross_entropy}};
}

} // namespace ingot::onnx
