#include "stdlib/classic/data.h"

#include <ingot/classic/linear.h>

namespace ingot::classic {
namespace {

/// The shortest w that comes nearest to a w = b, for a positive semidefinite matrix. Its diagonal
/// is scaled to ones first, so that a column in large units hides no other.
Tensor solve_shortest(const Tensor& a, const Tensor& b, double cutoff) {
  auto inverse_times = [](const Eigh& m, const Tensor& is_kept, const Tensor& x) {
    return matmul(m.vectors * where(is_kept, 1 / m.values, 0), matmul(transpose(m.vectors), x));
  };
  const Tensor diagonal = einsum("ii->i", {a}), scale = where(diagonal > 0, rsqrt(diagonal), 1);
  const Tensor down = expand_dims(scale, 1), index = arange(a.dim(0));
  const Eigh scaled = eigh(where(expand_dims(index, 1) == index, 1, a * scale * down));
  const Tensor is_kept = scaled.values > cutoff * max(scaled.values);
  const Tensor w = down * inverse_times(scaled, is_kept, down * b);
  // It is shortest in the scaled units. Takes out its part along what the matrix ignores.
  auto shorten = [&] {
    const Tensor ignored = where(is_kept, 0, down * scaled.vectors);
    const Eigh overlaps = eigh(matmul(transpose(ignored), ignored));
    return w -
           matmul(ignored, inverse_times(overlaps, overlaps.values > 1e-14 * max(overlaps.values),
                                         matmul(transpose(ignored), w)));
  };
  return cond(all(is_kept), [&] { return w; }, shorten);
}

Tensor solve_definite(const Tensor& a, const Tensor& b) {
  const Tensor factor = cholesky(a);
  return solve_triangular(factor, solve_triangular(factor, b, {.lower = true}),
                          {.lower = true, .transpose = true});
}

/// The elastic net's problem, times the number of rows.
struct Penalised {
  Tensor xx, xy, yy, l1, l2;

  /// Minimises along each coordinate in turn.
  Tensor sweep(const Tensor& start) const {
    auto improve = [&](const Tensors& w, const Tensors& feature) {
      const Tensor &row = feature[0], &index = feature[2], own = take(row, index, 0);
      const Tensor pull = feature[1] - matmul(row, w[0]) + own * take(w[0], index, 0);
      const Tensor best = where(own > 0, sign(pull) * relu(abs(pull) - l1) / (own + l2), 0);
      return Scanned{{update_slice(w[0], 0, index, expand_dims(best, 0))}};
    };
    return scan(improve, {start}, {xx, xy, arange(xx.dim(0))}).carry[0];
  }

  /// How far each target's objective can be from its least. The dual point is the residual, shrunk
  /// until it is feasible.
  Tensor duality_gap(const Tensor& w) const {
    const Tensor xxw = matmul(xx, w), explained = sum(xy * w, 0);
    const Tensor squares = yy - 2 * explained + sum(w * (xxw + l2 * w), 0);
    const Tensor steepest = max(abs(xy - xxw - l2 * w), 0);
    const Tensor shrink = where(steepest > l1, l1 / steepest, 1);
    return (1 + square(shrink)) * squares / 2 + l1 * sum(abs(w), 0) - shrink * (yy - explained);
  }
};

} // namespace

LinearModel::LinearModel(const char* name, const Scope& scope, std::int64_t features,
                         std::optional<std::int64_t> targets, bool fit_intercept, DType dtype,
                         Location location)
    : Estimator(name, scope, features, dtype, location),
      coef(declare("coef", per_target(targets, {features}))),
      intercept(declare("intercept", per_target(targets))), targets_(targets),
      fit_intercept_(fit_intercept) {}

Tensor LinearModel::predict(const Operand& x) const {
  const Site site = site_of(x);
  return matmul(rows_to_use(site, x), transpose(coef)) + intercept;
}

void LinearModel::fit_with(const Operand& x, const Operand& y,
                           const std::function<Tensor(const Products&)>& solve) const {
  const Site site = site_of(x);
  const Tensor rows = rows_to_fit(site, x), values = targets_of(site, rows, y, targets_);
  auto centre_of = [&](const Tensor& t) {
    return fit_intercept_ ? column_means(t) : zeros(f64, {t.dim(1)});
  };
  const Tensor x_centre = centre_of(rows), y_centre = centre_of(values);
  const Tensor w = solve({.xx = centred_products(rows, x_centre, rows, x_centre),
                          .xy = centred_products(rows, x_centre, values, y_centre),
                          .yy = sum(square(values - y_centre), 0),
                          .rows = rows.dim(0)});
  coef.assign(reshape(cast(transpose(w), dtype()), coef.shape()));
  intercept.assign(reshape(cast(y_centre - matmul(x_centre, w), dtype()), intercept.shape()));
}

LinearRegression::LinearRegression(const Scope& scope, std::int64_t features,
                                   const LinearRegressionOptions& options, Location location)
    : LinearModel("classic::LinearRegression", scope, features, options.targets,
                  options.fit_intercept, options.dtype, location),
      tol_(options.tol) {
  require_decays(origin(), {{"tol", options.tol}});
}

void LinearRegression::fit(const Operand& x, const Operand& y) const {
  fit_with(x, y, [&](const Products& p) { return solve_shortest(p.xx, p.xy, tol_ * tol_); });
}

Ridge::Ridge(const Scope& scope, std::int64_t features, const RidgeOptions& options,
             Location location)
    : LinearModel("classic::Ridge", scope, features, options.targets, options.fit_intercept,
                  options.dtype, location),
      alpha_(options.alpha) {
  require_not_negative(origin(), {{"alpha", options.alpha}});
}

void Ridge::fit(const Operand& x, const Operand& y) const {
  fit_with(x, y, [&](const Products& p) {
    const Tensor a = p.xx + alpha_ * one_hot(arange(features()), features(), f64);
    // A penalty that is lost in rounding may leave the matrix singular.
    return cond(
        alpha_ > 1e-13 * max(p.xx), [&] { return solve_definite(a, p.xy); },
        [&] { return solve_shortest(a, p.xy, 1e-14); });
  });
}

ElasticNet::ElasticNet(const Scope& scope, std::int64_t features, const ElasticNetOptions& options,
                       Location location)
    : LinearModel("classic::ElasticNet", scope, features, options.targets, options.fit_intercept,
                  options.dtype, location),
      n_iter(declare("n_iter", {}, i64)), options_(options) {
  require_not_negative(origin(), {{"alpha", options.alpha}});
  require_shares(origin(), {{"l1_ratio", options.l1_ratio}});
  require_positive(origin(), {{"max_iter", options.max_iter}});
  require_not_negative(origin(), {{"tol", options.tol}});
}

void ElasticNet::fit(const Operand& x, const Operand& y) const {
  fit_with(x, y, [&](const Products& p) {
    const Tensor penalty = full(f64, {}, p.rows) * options_.alpha;
    const Penalised problem{p.xx, p.xy, p.yy, penalty * options_.l1_ratio,
                            penalty * (1 - options_.l1_ratio)};
    // Without an L1 term the gap bounds nothing.
    const bool has_gap = options_.alpha * options_.l1_ratio > 0;
    auto step = [&](const Tensors& state) {
      const Tensor w = problem.sweep(state[0]);
      Tensor settled = max(abs(w - state[0]), 0) <= options_.tol * max(abs(w), 0);
      if (has_gap)
        settled = settled & (problem.duality_gap(w) <= options_.tol * p.yy);
      return Tensors{w, state[1] + 1, all(settled)};
    };
    const Tensors end =
        while_loop([&](const Tensors& state) { return ~state[2] & (state[1] < options_.max_iter); },
                   step, {zeros(f64, p.xy.shape()), zeros(i64, {}), zeros(boolean, {})});
    n_iter.assign(end[1]);
    return end[0];
  });
}

} // namespace ingot::classic
