// Naive Bayes: the features are taken to be independent within each class.
#pragma once

#include <ingot/classic/estimator.h>

namespace ingot::classic {

struct GaussianNBOptions {
  /// This share of the largest feature's variance is added to every variance.
  double var_smoothing = 1e-9;
  DType dtype = f32;
};

/// For real features. Its variables are f64, since tiny variances magnify any rounding.
class GaussianNB final : public Classifier {
public:
  GaussianNB(const Scope& scope, std::int64_t features, std::int64_t classes,
             const GaussianNBOptions& options = {}, Location location = Location::current());

  void fit(const Operand& x, const Operand& labels) const;

  Variable theta, var; ///< means and variances, [classes, features]
  Variable class_prior;

private:
  Tensor logits(const Tensor& x) const override;

  double var_smoothing_;
};

struct MultinomialNBOptions {
  double alpha = 1;      ///< added to every count
  bool fit_prior = true; ///< otherwise all classes are as likely
  DType dtype = f32;
};

/// For counts, which cannot be negative.
class MultinomialNB final : public Classifier {
public:
  MultinomialNB(const Scope& scope, std::int64_t features, std::int64_t classes,
                const MultinomialNBOptions& options = {}, Location location = Location::current());

  void fit(const Operand& x, const Operand& labels) const;

  Variable feature_log_prob, class_log_prior;

private:
  Tensor logits(const Tensor& x) const override;

  MultinomialNBOptions options_;
};

} // namespace ingot::classic
