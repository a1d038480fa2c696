#include "stdlib/classic/data.h"

#include <ingot/classic/neighbors.h>

#include <cfloat>

namespace ingot::classic {
namespace {

// A tile of distances. Each side is long enough to pay for packing the other.
constexpr std::int64_t tile_queries = 512, tile_rows = 4096;
// The rows beyond the k nearest on a shortlist, so that rounding may reorder those near its end.
constexpr std::int64_t spare = 3;

/// Rows at the start of a variable.
void store(const Variable& variable, const Tensor& rows) {
  variable.assign(update_slice(variable, 0, 0, rows));
}

} // namespace

NearestNeighbors::NearestNeighbors(const Scope& scope, std::int64_t features, std::int64_t capacity,
                                   const KNeighborsOptions& options, Location location)
    : NearestNeighbors("classic::NearestNeighbors", scope, features, capacity, options, location) {}

NearestNeighbors::NearestNeighbors(const char* name, const Scope& scope, std::int64_t features,
                                   std::int64_t capacity, const KNeighborsOptions& options,
                                   Location location)
    : Estimator(name, scope, features, options.dtype, location),
      fit_x(declare("fit_x", {capacity, features})),
      n_samples_fit(declare("n_samples_fit", {}, i64)), options_(options),
      origin_(declare("origin", {features})), offsets_(declare("offsets", {capacity}, f64)) {
  if (options.n_neighbors < 1 || options.n_neighbors > capacity)
    origin().fail("needs n_neighbors from 1 to the capacity");
}

void NearestNeighbors::fit(const Operand& x) const {
  const Site site = site_of(x);
  const Tensor all = rows_to_fit(site, x), count = count_of(all);
  const Dim capacity = fit_x.shape()[0];
  check(count <= capacity, "{} rows exceed its capacity of {}", {count, capacity});
  check(count >= options_.n_neighbors, "cannot find {} neighbours among {} rows",
        {options_.n_neighbors, count});
  const Tensor rows = slice(all, 0, {0, capacity}), centre = cast(column_means(rows), dtype());
  store(fit_x, rows);
  store(offsets_, sum(square(cast(rows, f64) - centre), 1) / 2);
  origin_.assign(centre);
  n_samples_fit.assign(count);
}

/// Gives their scores, distances and indices. For one query q, |q - t|^2 falls as the score
/// (q - origin) t - |t - origin|^2 / 2 rises. Places that no row fills have an infinite distance.
Tensors NearestNeighbors::shortlist(const Tensor& queries, DType precision) const {
  const Shape shape{queries.dim(0), options_.n_neighbors + spare};
  const Tensor centred = cast(queries, precision) - origin_;
  auto compare = [&](const RowBlock& rows, const Tensors& best) {
    const Tensor scores =
        matmul(centred, transpose(rows.of(fit_x))) - cast(rows.of(offsets_), precision);
    const TopK top = top_k(scores, minimum(shape[1], rows.count));
    const TopK merged = top_k(concatenate({best[0], top.values}, 1), shape[1]);
    const Tensor indices = concatenate({best[1], top.indices + rows.start}, 1);
    return Tensors{merged.values, take_along_axis(indices, merged.indices, 1)};
  };
  const Tensors best = for_blocks(as_dim(n_samples_fit, fit_x.shape()[0]), tile_rows, compare,
                                  {full(precision, shape, -infinity), zeros(i64, shape)});
  // Differences keep the digits of short distances, which products lose.
  const Tensor distances = norm(take(fit_x, best[1], 0) - expand_dims(queries, 1), 2);
  return {cast(best[0], dtype()), where(best[0] == -infinity, infinity, distances), best[1]};
}

Neighbors NearestNeighbors::kneighbors(const Operand& x) const {
  const Site site = site_of(x);
  const Tensor queries = rows_to_use(site, x);
  const std::int64_t k = options_.n_neighbors;

  auto search = [&](const RowBlock& some, const Tensors& found) {
    const Tensor own = some.of(queries);
    Tensors near = shortlist(own, dtype());
    if (dtype() == f32) {
      // If rounding could have put a row beyond the list's end, it looks again.
      const Tensor reach = norm(own - origin_, 1) + take(near[1], k - 1, 1);
      const Tensor error = 4 * FLT_EPSILON * reach * (norm(own, 1) + reach);
      const Tensor is_sure = all(take(near[0], k - 1, 1) - take(near[0], -1, 1) > error);
      near = cond(is_sure, [&] { return near; }, [&] { return shortlist(own, f64); });
    }
    const Tensor order = slice(argsort(near[1]), 1, {0, k});
    return Tensors{some.put(found[0], take_along_axis(near[1], order, 1)),
                   some.put(found[1], take_along_axis(near[2], order, 1))};
  };
  const Shape shape{queries.dim(0), k};
  const Tensors found =
      for_blocks(queries.dim(0), tile_queries, search, {zeros(dtype(), shape), zeros(i64, shape)});
  return {found[0], found[1]};
}

Tensor NearestNeighbors::average(const Operand& x,
                                 const std::function<Tensor(Tensor)>& values) const {
  const auto [distances, indices] = kneighbors(x);
  if (options_.weights == NeighborWeights::uniform)
    return mean(values(indices), 1);
  const Tensor least = min(distances, 1, true);
  const Tensor weights = expand_dims(where(distances == 0, 1, least / distances), 2);
  return sum(weights * values(indices), 1) / sum(weights, 1);
}

KNeighborsClassifier::KNeighborsClassifier(const Scope& scope, std::int64_t features,
                                           std::int64_t classes, std::int64_t capacity,
                                           const KNeighborsOptions& options, Location location)
    : neighbors("classic::KNeighborsClassifier", scope, features, capacity, options, location),
      fit_y(neighbors.declare("fit_y", {capacity}, i64)), classes_(classes) {
  require_classes(neighbors.origin(), classes);
}

void KNeighborsClassifier::fit(const Operand& x, const Operand& labels) const {
  const CallSite site("classic::KNeighborsClassifier", x.location());
  neighbors.fit(x);
  store(fit_y, slice(labels_of(site, x.tensor(), labels, classes_), 0, {0, fit_y.shape()[0]}));
}

Tensor KNeighborsClassifier::predict(const Operand& x) const {
  const CallSite site("classic::KNeighborsClassifier", x.location());
  return argmax(predict_proba(x), 1);
}

Tensor KNeighborsClassifier::predict_proba(const Operand& x) const {
  const CallSite site("classic::KNeighborsClassifier", x.location());
  return neighbors.average(x, [&](Tensor indices) {
    return one_hot(take(fit_y, indices), classes_, neighbors.dtype());
  });
}

KNeighborsRegressor::KNeighborsRegressor(const Scope& scope, std::int64_t features,
                                         std::int64_t capacity, const KNeighborsOptions& options,
                                         Location location)
    : neighbors("classic::KNeighborsRegressor", scope, features, capacity, options, location),
      fit_y(neighbors.declare("fit_y", {capacity})) {}

void KNeighborsRegressor::fit(const Operand& x, const Operand& y) const {
  const CallSite site("classic::KNeighborsRegressor", x.location());
  neighbors.fit(x);
  const Tensor values = targets_of(site, cast(x, fit_y.dtype()), y, std::nullopt);
  store(fit_y, slice(squeeze(values, 1), 0, {0, fit_y.shape()[0]}));
}

Tensor KNeighborsRegressor::predict(const Operand& x) const {
  const CallSite site("classic::KNeighborsRegressor", x.location());
  return squeeze(
      neighbors.average(x, [&](Tensor indices) { return expand_dims(take(fit_y, indices), 2); }),
      1);
}

} // namespace ingot::classic
