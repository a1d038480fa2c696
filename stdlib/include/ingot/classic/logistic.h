#pragma once

#include <ingot/classic/estimator.h>

namespace ingot::classic {

struct LogisticRegressionOptions {
  double C = 1; ///< infinity leaves out the penalty
  bool fit_intercept = true;
  std::int64_t max_iter = 100;
  double tol = 1e-8; ///< for the largest element of the mean loss's gradient
  DType dtype = f32;
};

/// Logistic regression for two classes, and softmax regression for more. It minimises C times the
/// summed cross-entropy, plus |coef|^2 / 2.
class LogisticRegression final : public Classifier {
public:
  LogisticRegression(const Scope& scope, std::int64_t features, std::int64_t classes,
                     const LogisticRegressionOptions& options = {},
                     Location location = Location::current());

  void fit(const Operand& x, const Operand& labels) const;
  /// [rows, classes], or for two classes the second one's logit [rows].
  Tensor decision_function(const Operand& x) const;

  /// [classes, features] and [classes], but with one row for two classes. The intercept of a class
  /// that was absent is minus infinity.
  Variable coef, intercept;
  Variable n_iter; ///< `max_iter` if the fit has not converged

private:
  Tensor logits(const Tensor& x) const override;

  LogisticRegressionOptions options_;
};

} // namespace ingot::classic
