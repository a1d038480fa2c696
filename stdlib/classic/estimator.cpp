#include "stdlib/classic/data.h"

#include <ingot/classic/estimator.h>

namespace ingot::classic {
namespace {

Tensor finite_rows(const CallSite& site, const Tensor& x, std::int64_t columns, DType dtype) {
  if (x.rank() != 2 || !nn::may_have_shape(x, {x.dim(0), columns}))
    site.fail("needs [rows, " + std::to_string(columns) + "], not " + x.type_name());
  const Tensor rows = broadcast_to(cast(x, dtype), {x.dim(0), columns});
  if (is_floating(x.dtype()))
    check(all(isfinite(rows), 1),
          "row {} has a NaN or an infinity" +
              std::string(x.dtype() == f64 && dtype == f32 ? ", or a value beyond f32" : ""),
          {arange(x.dim(0))});
  return rows;
}

} // namespace

Estimator::Estimator(const char* name, const Scope& scope, std::int64_t features, DType dtype,
                     Location location)
    : fitted(scope.state("fitted", boolean, {}, {}, location)), name_(name), scope_(scope),
      features_(features), dtype_(dtype), location_(location) {
  require_positive(origin(), {{"features", features}});
  if (dtype != f32 && dtype != f64)
    origin().fail("works in f32 or f64, not " + to_string(dtype));
}

Variable Estimator::declare(const std::string& name, const Shape& shape,
                            std::optional<DType> dtype) const {
  const CallSite site = origin();
  Variable variable = scope_.parameter(name, dtype.value_or(dtype_), shape);
  variable.freeze();
  return variable;
}

Tensor Estimator::rows_to_fit(const CallSite& site, const Operand& x) const {
  const Tensor rows = finite_rows(site, x.tensor(), features_, dtype_);
  check(count_of(rows) > 0, "cannot be fitted to no rows");
  fitted.assign(true);
  return stop_gradient(rows);
}

Tensor Estimator::rows_to_use(const CallSite& site, const Operand& x,
                              std::optional<std::int64_t> columns) const {
  check(fitted, "it is not fitted yet; call fit first, or load fitted weights");
  return finite_rows(site, x.tensor(), columns.value_or(features_), dtype_);
}

Classifier::Classifier(const char* name, const Scope& scope, std::int64_t features,
                       std::int64_t classes, DType dtype, Location location)
    : Estimator(name, scope, features, dtype, location), classes_(classes) {
  require_classes(origin(), classes);
}

Tensor Classifier::predict(const Operand& x) const {
  const Site site = site_of(x);
  return argmax(logits(rows_to_use(site, x)), 1);
}

Tensor Classifier::predict_proba(const Operand& x) const {
  const Site site = site_of(x);
  return cast(softmax(logits(rows_to_use(site, x))), dtype());
}

Tensor Classifier::predict_log_proba(const Operand& x) const {
  const Site site = site_of(x);
  return cast(log_softmax(logits(rows_to_use(site, x))), dtype());
}

} // namespace ingot::classic
