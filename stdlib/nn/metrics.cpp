#include "stdlib/nn/targets.h"

#include <ingot/nn/metrics.h>

#include <cmath>

namespace ingot::metrics {
namespace {

/// The share of the labels that count for which `hits` is true.
Tensor share(const Tensor& hits, const std::optional<Tensor>& kept) {
  Tensor counted = kept ? *kept : ones(boolean, hits.shape());
  return cast(sum(hits & counted), f32) / cast(sum(counted), f32);
}

/// Labels for predictions that are classes already.
Tensor labels_beside(const CallSite& site, const Tensor& predicted, const Tensor& labels) {
  if (is_floating(labels.dtype()))
    site.fail("needs labels that are integers or bools, not " + labels.type_name());
  return cast(nn::matched(site, predicted, labels), i64);
}

Tensor ratio(const Tensor& a, const Tensor& b) { return where(b == 0, 0, a / b); }

/// Each class's hits, over a blend of how often it is predicted and how often it is true.
Tensor score(const char* name, const Operand& confusion, double share_of_predicted,
             const ScoreOptions& options) {
  CallSite site(name, confusion.location());
  Tensor matrix = confusion.tensor();
  if (matrix.rank() != 2 || matrix.dim(0) != matrix.dim(1))
    site.fail("needs a confusion matrix [classes, classes], not " + matrix.type_name());
  if (options.average == Average::binary && matrix.dim(0) != 2)
    site.fail("Average::binary needs 2 classes, not " + matrix.dim(0).str() +
              "; choose another average");
  if (options.average == Average::binary && options.pos_label != 0 && options.pos_label != 1)
    site.fail("pos_label must be 0 or 1, not " + std::to_string(options.pos_label));

  // Integers stay exact until they are summed.
  if (is_floating(matrix.dtype()) && matrix.dtype() != f64)
    matrix = cast(matrix, f32);
  Tensor classes = arange(matrix.dim(0));
  Tensor hits = cast(sum(where(expand_dims(classes, 1) == classes, matrix, 0), 1), f32);
  Tensor predicted = cast(sum(matrix, 0), f32), actual = cast(sum(matrix, 1), f32);
  Tensor chances = predicted * share_of_predicted + actual * (1 - share_of_predicted);
  Tensor scores = ratio(hits, chances);
  switch (options.average) {
  case Average::binary:
    return take(scores, options.pos_label);
  case Average::micro:
    return ratio(sum(hits), sum(chances));
  case Average::macro:
    return ratio(sum(scores), sum(predicted + actual > 0));
  case Average::weighted:
    return ratio(sum(scores * actual), sum(actual));
  case Average::none:
    break;
  }
  return scores;
}

/// The target and each output's sum of squared errors, in f64.
std::pair<Tensor, Tensor> regression(const CallSite& site, const Tensor& prediction,
                                     const Tensor& target) {
  Tensor y = cast(nn::matched(site, prediction, target), f64);
  if (y.rank() != 1 && y.rank() != 2)
    site.fail("needs [N] or [N, outputs], not " + prediction.type_name());
  return {y, sum(square(y - prediction), 0)};
}

Tensor determination(const Tensor& count, const Tensor& errors, const Tensor& spread) {
  Tensor scores =
      where(errors == 0, 1, where((spread == 0) & ~isnan(errors), 0, 1 - errors / spread));
  return cast(mean(where(count < 2, NAN, scores)), f32);
}

} // namespace

Tensor accuracy(const Operand& predictions, const Operand& labels, const LabelOptions& options) {
  CallSite site("metrics::accuracy", predictions.location());
  Tensor x = predictions.tensor();
  if (is_floating(x.dtype())) {
    nn::Labels truth = nn::labels_for(site, x, labels.tensor(), options.axis, options.ignore_index);
    return share(argmax(x, nn::class_axis(site, x, options.axis)) == truth.values, truth.kept);
  }
  Tensor truth = labels_beside(site, x, labels.tensor());
  std::optional<Tensor> kept;
  if (options.ignore_index)
    kept = truth != *options.ignore_index;
  return share(cast(x, i64) == truth, kept);
}

Tensor top_k_accuracy(const Operand& logits, const Operand& labels, std::int64_t k,
                      const LabelOptions& options) {
  CallSite site("metrics::top_k_accuracy", logits.location());
  if (k < 1)
    site.fail("k must be at least 1, not " + std::to_string(k));
  Tensor x = logits.tensor();
  nn::Labels truth = nn::labels_for(site, x, labels.tensor(), options.axis, options.ignore_index);
  int axis = nn::class_axis(site, x, options.axis);

  // Counting the classes that argmax would prefer to the label takes one pass, and no sort.
  Tensor label = expand_dims(truth.values, axis), own = take_along_axis(x, label, axis);
  Tensor is_earlier = nn::along(x, axis, arange(x.dim(axis))) < label;
  Tensor is_ahead =
      where(isnan(x), ~isnan(own) | is_earlier, (x > own) | ((x == own) & is_earlier));
  return share(sum(is_ahead, axis) < k, truth.kept);
}

Tensor confusion_matrix(const Operand& predictions, const Operand& labels, const Dim& classes,
                        const LabelOptions& options) {
  CallSite site("metrics::confusion_matrix", predictions.location());
  if (classes.constant().value_or(1) < 1)
    site.fail("needs at least 1 class, not " + classes.str());
  Tensor x = predictions.tensor();
  const bool has_logits = is_floating(x.dtype());
  const nn::Labels truth =
      has_logits
          ? nn::labels_for(site, x, labels.tensor(), options.axis, options.ignore_index)
          : nn::Labels(labels_beside(site, x, labels.tensor()), classes, options.ignore_index);
  if (has_logits) {
    int axis = nn::class_axis(site, x, options.axis);
    if (x.dim(axis) != classes)
      site.fail("needs " + classes.str() + " classes along axis " + std::to_string(axis) +
                ", not " + x.type_name());
    x = argmax(x, axis);
  } else {
    x = truth.masked(cast(x, i64));
    check((x >= 0) & (x < classes), "prediction {} is out of range for {} classes", {x, classes});
  }
  Tensor cells = reshape(truth.values * classes + x, {-1});
  Tensor counts = reshape(truth.masked(ones(i64, x.shape())), {-1});
  return reshape(scatter_add(zeros(i64, {classes * classes}), cells, counts, 0),
                 {classes, classes});
}

Tensor precision(const Operand& confusion, const ScoreOptions& options) {
  return score("metrics::precision", confusion, 1, options);
}

Tensor recall(const Operand& confusion, const ScoreOptions& options) {
  return score("metrics::recall", confusion, 0, options);
}

Tensor f1(const Operand& confusion, const ScoreOptions& options) {
  return score("metrics::f1", confusion, 0.5, options);
}

Tensor r2(const Operand& prediction, const Operand& target) {
  CallSite site("metrics::r2", prediction.location());
  auto [y, errors] = regression(site, prediction.tensor(), target.tensor());
  // The mean of equal numbers may be rounded.
  Tensor spread = where(max(y, 0) == min(y, 0), 0, sum(square(y - mean(y, 0)), 0));
  return determination(cast(y.dim(0), f64), errors, spread);
}

Tensor r2_sums(const Operand& prediction, const Operand& target) {
  CallSite site("metrics::r2_sums", prediction.location());
  auto [y, errors] = regression(site, prediction.tensor(), target.tensor());
  return stack({full(f64, errors.shape(), y.dim(0)), sum(y, 0), sum(square(y), 0), errors});
}

Tensor r2_from_sums(const Operand& sums) {
  CallSite site("metrics::r2_from_sums", sums.location());
  Tensor all = sums.tensor();
  if (all.dtype() != f64 || all.rank() < 1 || all.rank() > 2 || all.dim(0) != 4)
    site.fail("needs f64[4] or f64[4, outputs], as r2_sums gives, not " + all.type_name());
  Tensors rows = split(all, 4);
  const Tensor &count = rows[0], &total = rows[1], &squares = rows[2], &errors = rows[3];
  Tensor spread = squares - square(total) / count;
  return determination(count, errors, where(spread <= squares * 1e-12, 0, spread));
}

} // namespace ingot::metrics
