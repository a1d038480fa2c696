#include "stdlib/classic/data.h"

#include <ingot/classic/bayes.h>

namespace ingot::classic {
namespace {

/// Each class's sum of `term(rows, their labels)`, in f64.
Tensor class_sums(const Tensor& x, const Tensor& labels, std::int64_t classes,
                  const std::function<Tensor(Tensor, Tensor)>& term) {
  return sum_over_blocks(x.dim(0), {classes, x.dim(1)}, [&](const RowBlock& block) {
    const Tensor own = block.of(labels);
    return sum_by_label(term(cast(block.of(x), f64), own), own, classes);
  });
}

Tensor as_it_is(Tensor rows, Tensor) { return rows; }

} // namespace

GaussianNB::GaussianNB(const Scope& scope, std::int64_t features, std::int64_t classes,
                       const GaussianNBOptions& options, Location location)
    : Classifier("classic::GaussianNB", scope, features, classes, options.dtype, location),
      theta(declare("theta", {classes, features}, f64)),
      var(declare("var", {classes, features}, f64)),
      class_prior(declare("class_prior", {classes}, f64)), var_smoothing_(options.var_smoothing) {
  require_not_negative(origin(), {{"var_smoothing", var_smoothing_}});
}

void GaussianNB::fit(const Operand& x, const Operand& labels) const {
  const Site site = site_of(x);
  const Tensor rows = rows_to_fit(site, x), y = labels_of(site, rows, labels, classes());
  const Tensor counts = expand_dims(count_by_label(y, classes()), 1);
  const Tensor means = class_sums(rows, y, classes(), as_it_is) / maximum(counts, 1);
  const Tensor squares = class_sums(rows, y, classes(), [&](Tensor some, Tensor own) {
    return square(some - take(means, own, 0));
  });
  const Tensor smoothing = var_smoothing_ * max(ingot::var(cast(rows, f64), 0));
  const Tensor variances = where(counts > 0, squares / counts + smoothing, 1);
  check(all(variances > 0, 0), "column {} has no variance in some class, even after smoothing",
        {arange(features())});
  theta.assign(means);
  var.assign(variances);
  class_prior.assign(squeeze(counts, 1) / rows.dim(0));
}

Tensor GaussianNB::logits(const Tensor& x) const {
  const Tensor distances = sum(square(expand_dims(x, 1) - theta) / var, 2);
  return log(class_prior) - (distances + sum(log(var), 1)) / 2;
}

MultinomialNB::MultinomialNB(const Scope& scope, std::int64_t features, std::int64_t classes,
                             const MultinomialNBOptions& options, Location location)
    : Classifier("classic::MultinomialNB", scope, features, classes, options.dtype, location),
      feature_log_prob(declare("feature_log_prob", {classes, features})),
      class_log_prior(declare("class_log_prior", {classes})), options_(options) {
  require_positive(origin(), {{"alpha", options.alpha}});
}

void MultinomialNB::fit(const Operand& x, const Operand& labels) const {
  const Site site = site_of(x);
  const Tensor rows = rows_to_fit(site, x), y = labels_of(site, rows, labels, classes());
  check(all(rows >= 0, 1), "row {} has a negative count", {arange(rows.dim(0))});
  const Tensor totals = class_sums(rows, y, classes(), as_it_is) + options_.alpha;
  const Tensor counts = count_by_label(y, classes());
  const Tensor weights = options_.fit_prior ? counts : minimum(counts, 1);
  feature_log_prob.assign(cast(log(totals / sum(totals, 1, true)), dtype()));
  class_log_prior.assign(cast(log(weights / sum(weights)), dtype()));
}

Tensor MultinomialNB::logits(const Tensor& x) const {
  // What all classes share would only cost digits.
  const Tensor relative = feature_log_prob - max(feature_log_prob, 0);
  return matmul(x, transpose(relative)) + class_log_prior;
}

} // namespace ingot::classic
