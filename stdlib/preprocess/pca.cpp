#include "stdlib/classic/data.h"

#include <ingot/preprocess/pca.h>

#include <cfloat>

namespace ingot::preprocess {

PCA::PCA(const Scope& scope, std::int64_t features, std::int64_t n_components,
         const PCAOptions& options, Location location)
    : Transformer("preprocess::PCA", scope, features, options.dtype, location),
      mean(declare("mean", {features})),
      components(declare("components", {n_components, features})),
      explained_variance(declare("explained_variance", {n_components})),
      explained_variance_ratio(declare("explained_variance_ratio", {n_components})),
      n_components_(n_components), whiten_(options.whiten) {
  if (n_components < 1 || n_components > features)
    origin().fail("cannot find " + std::to_string(n_components) + " components in " +
                  std::to_string(features) + " features");
}

void PCA::fit(const Operand& x) const {
  const Site site = site_of(x);
  const Tensor rows = rows_to_fit(site, x), centre = classic::column_means(rows);
  const std::int64_t fewest = std::max<std::int64_t>(n_components_, 2);
  check(classic::count_of(rows) >= fewest, "needs at least {} rows, not {}", {fewest, rows.dim(0)});
  const auto [values, vectors] =
      eigh(classic::centred_products(rows, centre, rows, centre) / (rows.dim(0) - 1));
  auto largest = [&](const Tensor& t) {
    return cast(slice(flip(t, 0), 0, {0, n_components_}), dtype());
  };
  const Tensor variances = relu(values);
  mean.assign(cast(centre, dtype()));
  components.assign(largest(transpose(vectors)));
  explained_variance.assign(largest(variances));
  explained_variance_ratio.assign(largest(variances / maximum(sum(variances), DBL_MIN)));
}

Tensor PCA::deviations() const {
  return maximum(sqrt(explained_variance), dtype() == f64 ? DBL_EPSILON : FLT_EPSILON);
}

Tensor PCA::transform(const Operand& x) const {
  const Site site = site_of(x);
  const Tensor y = matmul(rows_to_use(site, x) - mean, transpose(components));
  return whiten_ ? y / deviations() : y;
}

Tensor PCA::inverse_transform(const Operand& x) const {
  const Site site = site_of(x);
  const Tensor y = rows_to_use(site, x, n_components_);
  return matmul(whiten_ ? y * deviations() : y, components) + mean;
}

} // namespace ingot::preprocess
