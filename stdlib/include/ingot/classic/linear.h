// Least squares, plain and with penalties.
#pragma once

#include <ingot/classic/estimator.h>

namespace ingot::classic {

/// y = x coef^T + intercept. With the option `targets`, y is [rows, targets] and `coef` is
/// [targets, features]; without it, both are vectors.
class LinearModel : public Estimator {
public:
  Tensor predict(const Operand& x) const;

  Variable coef, intercept;

protected:
  /// x^T x, x^T y and each target's y^T y, of the centred data and in f64.
  struct Products {
    Tensor xx, xy, yy;
    Dim rows;
  };

  LinearModel(const char* name, const Scope& scope, std::int64_t features,
              std::optional<std::int64_t> targets, bool fit_intercept, DType dtype,
              Location location);

  /// `solve` gives the coefficients as [features, targets].
  void fit_with(const Operand& x, const Operand& y,
                const std::function<Tensor(const Products&)>& solve) const;

private:
  std::optional<std::int64_t> targets_;
  bool fit_intercept_;
};

struct LinearRegressionOptions {
  bool fit_intercept = true;
  /// With columns of length 1, a singular value below this share of the largest counts as 0.
  double tol = 1e-6;
  std::optional<std::int64_t> targets = {};
  DType dtype = f32;
};

/// Minimises |y - x w|^2. Where columns are collinear, it gives the shortest such w.
class LinearRegression : public LinearModel {
public:
  LinearRegression(const Scope& scope, std::int64_t features,
                   const LinearRegressionOptions& options = {},
                   Location location = Location::current());

  void fit(const Operand& x, const Operand& y) const;

private:
  double tol_;
};

struct RidgeOptions {
  double alpha = 1;
  bool fit_intercept = true;
  std::optional<std::int64_t> targets = {};
  DType dtype = f32;
};

/// Minimises |y - x w|^2 + alpha |w|^2.
class Ridge : public LinearModel {
public:
  Ridge(const Scope& scope, std::int64_t features, const RidgeOptions& options = {},
        Location location = Location::current());

  void fit(const Operand& x, const Operand& y) const;

private:
  double alpha_;
};

struct ElasticNetOptions {
  double alpha = 1;
  double l1_ratio = 0.5; ///< 1 gives the lasso
  bool fit_intercept = true;
  std::int64_t max_iter = 10'000;
  double tol = 1e-8; ///< for the largest step and for the duality gap, both relative
  std::optional<std::int64_t> targets = {};
  DType dtype = f32;
};

/// Minimises |y - x w|^2 / (2 rows) + alpha (l1_ratio |w|_1 + (1 - l1_ratio) |w|^2 / 2).
class ElasticNet : public LinearModel {
public:
  ElasticNet(const Scope& scope, std::int64_t features, const ElasticNetOptions& options = {},
             Location location = Location::current());

  void fit(const Operand& x, const Operand& y) const;

  Variable n_iter; ///< `max_iter` if the fit has not converged

private:
  ElasticNetOptions options_;
};

} // namespace ingot::classic
