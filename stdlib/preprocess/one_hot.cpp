#include "stdlib/options.h"

#include <ingot/ops.h>
#include <ingot/preprocess/one_hot.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ingot::preprocess {

OneHotEncoder::OneHotEncoder(const Scope& scope, const std::vector<std::int64_t>& capacities,
                             const OneHotEncoderOptions& options, Location location)
    : Transformer("preprocess::OneHotEncoder", scope, std::ssize(capacities), f64, location),
      categories(declare("categories", {std::reduce(capacities.begin(), capacities.end())})),
      capacities_(capacities), options_(options) {
  require_positive(origin(), {{"each capacity", std::ranges::min(capacities)}});
}

void OneHotEncoder::fit(const Operand& x) const {
  const Site site = site_of(x);
  const Tensor sorted = sort(rows_to_fit(site, x), 0);
  const Tensor before = take(sorted, maximum(arange(sorted.dim(0)) - 1, 0), 0);
  const Tensor places = cumsum(cast(sorted != before, i64), 0);
  const Tensor capacities = constant({features()}, capacities_);
  check(max(places, 0) < capacities, "column {} has more values than its capacity",
        {arange(features())});
  const Tensor outputs = places + cumsum(capacities) - capacities;
  categories.assign(scatter(full(f64, categories.shape(), NAN), reshape(outputs, {-1}),
                            reshape(sorted, {-1}), 0));
}

Tensor OneHotEncoder::transform(const Operand& x) const {
  const Site site = site_of(x);
  std::vector<std::int64_t> owners;
  for (std::int64_t column = 0; column < features(); ++column)
    owners.insert(owners.end(), capacities_[column], column);
  const Tensor rows = rows_to_use(site, x), columns = constant({owners.size()}, owners);
  const Tensor is_hot = take(rows, columns, 1) == categories;
  if (!options_.ignore_unknown) {
    const Tensor matches = scatter_add(zeros(i64, {features()}), columns, sum(is_hot, 0), 0);
    check(matches == rows.dim(0), "column {} has a value that fit did not see",
          {arange(features())});
  }
  return cast(is_hot, options_.dtype);
}

} // namespace ingot::preprocess
