#include "stdlib/classic/data.h"

#include <ingot/preprocess/scalers.h>

#include <cfloat>

namespace ingot::preprocess {

StandardScaler::StandardScaler(const Scope& scope, std::int64_t features,
                               const StandardScalerOptions& options, Location location)
    : Transformer("preprocess::StandardScaler", scope, features, options.dtype, location),
      mean(declare("mean", {features})), scale(declare("scale", {features})), options_(options) {}

void StandardScaler::fit(const Operand& x) const {
  const Site site = site_of(x);
  const Tensor rows = rows_to_fit(site, x), centre = classic::column_means(rows);
  const Tensor deviation = sqrt(ingot::mean(square(rows - centre), 0));
  mean.assign(cast(where(options_.with_mean, centre, 0), dtype()));
  scale.assign(cast(where((deviation == 0) | !options_.with_std, 1, deviation), dtype()));
}

Tensor StandardScaler::transform(const Operand& x) const {
  const Site site = site_of(x);
  return (rows_to_use(site, x) - mean) / scale;
}

Tensor StandardScaler::inverse_transform(const Operand& x) const {
  const Site site = site_of(x);
  return rows_to_use(site, x) * scale + mean;
}

MinMaxScaler::MinMaxScaler(const Scope& scope, std::int64_t features,
                           const MinMaxScalerOptions& options, Location location)
    : Transformer("preprocess::MinMaxScaler", scope, features, options.dtype, location),
      data_min(declare("data_min", {features})), data_max(declare("data_max", {features})),
      scale(declare("scale", {features})), options_(options) {
  require_positive(origin(), {{"high - low", options.high - options.low}});
}

void MinMaxScaler::fit(const Operand& x) const {
  const Site site = site_of(x);
  const Tensor rows = rows_to_fit(site, x);
  data_min.assign(min(rows, 0));
  data_max.assign(max(rows, 0));
  const Tensor range = cast(data_max, f64) - data_min;
  const double least = 10 * (dtype() == f64 ? DBL_EPSILON : FLT_EPSILON);
  scale.assign(cast((options_.high - options_.low) / where(range < least, 1, range), dtype()));
}

Tensor MinMaxScaler::transform(const Operand& x) const {
  const Site site = site_of(x);
  const Tensor y = (rows_to_use(site, x) - data_min) * scale + options_.low;
  return options_.clip ? clip(y, options_.low, options_.high) : y;
}

Tensor MinMaxScaler::inverse_transform(const Operand& x) const {
  const Site site = site_of(x);
  return (rows_to_use(site, x) - options_.low) / scale + data_min;
}

} // namespace ingot::preprocess
