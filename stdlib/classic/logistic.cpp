// Newton's method, with each step from conjugate gradients, so that no Hessian is ever stored.
#include "stdlib/classic/data.h"

#include <ingot/classic/logistic.h>

namespace ingot::classic {
namespace {

using Product = std::function<Tensor(const Tensor&)>;

/// Solves product(x) = b until the residual is a share `accuracy` of b, with the matrix's diagonal
/// as the preconditioner.
Tensor conjugate_gradients(const Product& product, const Tensor& diagonal, const Tensor& b,
                           const Tensor& accuracy) {
  auto scaled = [&](const Tensor& r) { return where(diagonal > 0, r / diagonal, 0); };
  const Tensor first = sum(b * scaled(b));
  auto goes_on = [&](const Tensors& s) { return (s[3] > square(accuracy) * first) & (s[4] < 500); };
  auto step = [&](const Tensors& s) {
    const Tensor &x = s[0], &residual = s[1], &direction = s[2], &size = s[3];
    const Tensor image = product(direction), curvature = sum(direction * image);
    const Tensor length = where(curvature > 0, size / curvature, 0);
    const Tensor rest = residual - length * image;
    const Tensor left = where(curvature > 0, sum(rest * scaled(rest)), 0);
    return Tensors{x + length * direction, rest, scaled(rest) + left / size * direction, left,
                   s[4] + 1};
  };
  return while_loop(goes_on, step, {zeros(f64, b.shape()), b, scaled(b), first, zeros(i64, {})})[0];
}

/// The mean cross-entropy and the penalty, of weights [classes, columns].
struct Objective {
  Tensor design, is_label, is_present;
  Tensor penalty; ///< for each column

  Tensor logits(const Tensor& w) const { return matmul(design, transpose(w)); }
  Tensor masked(const Tensor& z) const { return where(is_present, z, -infinity); }
  Tensor pull_back(const Tensor& g) const { return matmul(transpose(g), design) / design.dim(0); }

  Tensor value(const Tensor& w, const Tensor& z) const {
    return mean(logsumexp(masked(z), 1) - sum(where(is_label, z, 0), 1)) +
           sum(penalty * square(w)) / 2;
  }

  /// The next weights, and whether to stop at them.
  Tensors newton_step(const Tensor& w, double tol) const {
    const Tensor z = logits(w), p = softmax(masked(z));
    const Tensor gradient = pull_back(p - cast(is_label, f64)) + penalty * w;
    auto hessian_times = [&](const Tensor& v) {
      const Tensor change = logits(v);
      return pull_back(p * (change - sum(p * change, 1, true))) + penalty * v;
    };
    const Tensor diagonal =
        matmul(transpose(p * (1 - p)), square(design)) / design.dim(0) + penalty;
    const Tensor steepest = max(abs(gradient));
    const Tensor direction =
        conjugate_gradients(hessian_times, diagonal, -gradient, clip(sqrt(steepest), 1e-3, 0.3));

    // Halves the step until it gains a share of what the slope promises, within rounding.
    const Tensor change = logits(direction), before = value(w, z),
                 slope = sum(gradient * direction);
    auto is_too_long = [&](Tensor t) {
      const Tensor after = value(w + t * direction, z + t * change);
      return ~(after <= before * (1 + 1e-14) + 1e-4 * t * slope) & (t > 1e-12);
    };
    const Tensor t =
        while_loop(is_too_long, [](Tensor longer) { return longer / 2; }, ones(f64, {}));
    const Tensor is_stuck = t <= 1e-12;
    return {where(is_stuck, w, w + t * direction), is_stuck | (steepest <= tol)};
  }
};

} // namespace

LogisticRegression::LogisticRegression(const Scope& scope, std::int64_t features,
                                       std::int64_t classes,
                                       const LogisticRegressionOptions& options, Location location)
    : Classifier("classic::LogisticRegression", scope, features, classes, options.dtype, location),
      coef(declare("coef", {classes == 2 ? 1 : classes, features})),
      intercept(declare("intercept", {coef.shape()[0]})), n_iter(declare("n_iter", {}, i64)),
      options_(options) {
  if (options.C != infinity)
    require_positive(origin(), {{"C", options.C}});
  require_positive(origin(), {{"max_iter", options.max_iter}});
  require_not_negative(origin(), {{"tol", options.tol}});
}

void LogisticRegression::fit(const Operand& x, const Operand& labels) const {
  const Site site = site_of(x);
  const Tensor rows = rows_to_fit(site, x);
  const Tensor is_label =
      expand_dims(labels_of(site, rows, labels, classes()), 1) == arange(classes());
  const Tensor is_present = any(is_label, 0), present = sum(cast(is_present, f64));
  check(present >= 2, "needs rows of at least two classes");

  // The last column is the intercept's. It has no penalty, so centring changes nothing but speed.
  const Tensor centre = options_.fit_intercept ? column_means(rows) : zeros(f64, {features()});
  const Tensor design = pad(rows - centre, {{}, {0, 1}}, PadMode::constant, options_.fit_intercept);
  // Two classes share one vector w. As the rows -w/2 and w/2, it would cost only half.
  const Tensor strength = (1 + cast(present == 2, f64)) / options_.C / rows.dim(0);
  const Objective objective{design, is_label, is_present,
                            where(arange(features() + 1) < features(), strength, 0)};
  auto step = [&](const Tensors& state) {
    const Tensors next = objective.newton_step(state[0], options_.tol);
    return Tensors{next[0], next[1], state[2] + 1};
  };
  const Tensors end = while_loop(
      [&](const Tensors& state) { return ~state[1] & (state[2] < options_.max_iter); }, step,
      {zeros(f64, {classes(), features() + 1}), zeros(boolean, {}), zeros(i64, {})});
  n_iter.assign(end[2]);

  Tensor w = where(expand_dims(is_present, 1), end[0] - sum(end[0], 0) / present, 0);
  if (classes() == 2)
    w = 2 * slice(w, 0, {1});
  const Tensors parts = split(w, {Dim(features())}, 1);
  const Tensor offset = squeeze(parts[1], 1) - matmul(parts[0], centre);
  coef.assign(cast(parts[0], dtype()));
  intercept.assign(cast(classes() == 2 ? offset : objective.masked(offset), dtype()));
}

Tensor LogisticRegression::logits(const Tensor& x) const {
  const Tensor z = matmul(x, transpose(coef)) + intercept;
  return classes() == 2 ? pad(z, {{}, {1, 0}}) : z;
}

Tensor LogisticRegression::decision_function(const Operand& x) const {
  const Site site = site_of(x);
  const Tensor z = logits(rows_to_use(site, x));
  return classes() == 2 ? take(z, 1, 1) : z;
}

} // namespace ingot::classic
