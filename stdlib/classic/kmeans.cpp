#include "stdlib/classic/data.h"

#include <ingot/classic/kmeans.h>
#include <ingot/init.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace ingot::classic {
namespace {

/// [rows, centres]
Tensor squared_distances(const Tensor& x, const Tensor& centres) {
  return sum(square(expand_dims(x, 1) - centres), 2);
}

/// From one product in the type of `x`. With an origin o among the centres, |x - c|^2 is
/// (c - o) (c + o - 2 x), plus what all centres share.
Tensor nearest(const Tensor& x, const Tensor& centres) {
  const Tensor origin = mean(cast(centres, x.dtype()), 0), c = centres - origin;
  return argmin(matmul(x, transpose(-2 * c)) + sum(c * (c + 2 * origin), 1), 1);
}

/// Whether that product's rounding in f32 could move the border between two centres noticeably.
Tensor needs_doubles(const Tensor& centres) {
  const Tensor error = FLT_EPSILON * max(norm(centres - mean(centres, 0), 1) * norm(centres, 1));
  const Tensor is_other = expand_dims(arange(centres.dim(0)), 1) != arange(centres.dim(0));
  return any(is_other & (1e-4 * squared_distances(centres, centres) <= error));
}

class Clustering {
public:
  Clustering(const Tensor& x, std::int64_t clusters, const KMeansOptions& options)
      : x_(x), clusters_(clusters), max_iter_(options.max_iter) {
    // A move within rounding is none, even if the rows are all alike.
    const Tensor centre = column_means(x);
    least_move_ = options.tol * mean(mean(square(x - centre), 0)) + 1e-24 * sum(square(centre));
    check(count_of(x) >= clusters, "cannot find {} clusters in {} rows", {clusters, x.dim(0)});
  }

  /// Each centre is the best of a few rows, drawn in proportion to their squared distance from the
  /// centres so far.
  Tensor draw_centres(const Tensor& key) const {
    const auto trials = 2 + static_cast<std::int64_t>(std::log(clusters_));
    auto distances_to = [&](const Tensor& rows) {
      return squared_distances(x_, take(x_, rows, 0));
    };
    auto add_centre = [&](const Tensors& closest, const Tensors& index) {
      const Tensor total = cumsum(cast(closest[0], f64));
      const Tensor marks = random_uniform(random_fold_in(key, index[0]), f64, {trials, 1});
      const Tensor tried = argmax(total >= marks * take(total, -1), 1);
      const Tensor after = minimum(distances_to(tried), expand_dims(closest[0], 1));
      const Tensor best = argmin(sum(cast(after, f64), 0));
      return Scanned{{take(after, best, 1)}, {take(tried, best)}};
    };
    const Tensor first = random_integers(random_fold_in(key, 0), i64, {1}, 0, x_.dim(0));
    const Scanned others =
        scan(add_centre, {squeeze(distances_to(first), 1)}, {arange(clusters_ - 1) + 1});
    return take(x_, concatenate({first, others.ys[0]}), 0);
  }

  /// The centres, the inertia and the number of iterations.
  Tensors run(const Tensor& start) const {
    auto step = [&](const Tensors& state) {
      const Tensor centres = move(state[0]);
      return Tensors{centres, sum(square(cast(centres - state[0], f64))), state[2] + 1};
    };
    const Tensors end =
        while_loop([&](const Tensors& s) { return (s[1] > least_move_) & (s[2] < max_iter_); },
                   step, {start, full(f64, {}, infinity), zeros(i64, {})});
    return {end[0], sum(cast(errors(end[0]), f64)), end[2]};
  }

private:
  using Step = std::function<Tensors(const RowBlock&, Tensor rows, Tensor labels, const Tensors&)>;

  /// Blocks are small enough to be still in the cache for their second use.
  Tensors over_blocks(const Tensor& centres, const Step& step, const Tensors& initial) const {
    const std::int64_t widest = std::max(*x_.dim(1).constant(), clusters_);
    auto pass_in = [&](DType dtype) {
      auto label = [&](const RowBlock& block, const Tensors& carry) {
        const Tensor rows = cast(block.of(x_), dtype);
        return step(block, rows, nearest(rows, centres), carry);
      };
      return for_blocks(x_.dim(0), std::clamp<std::int64_t>((1 << 19) / widest, 256, 4096), label,
                        initial);
    };
    if (x_.dtype() == f64)
      return pass_in(f64);
    return cond(needs_doubles(centres), [&] { return pass_in(f64); }, [&] { return pass_in(f32); });
  }

  /// Each row's squared distance from its centre.
  Tensor errors(const Tensor& centres) const {
    auto measure = [&](const RowBlock& block, Tensor, Tensor labels, const Tensors& all) {
      return Tensors{block.put(all[0], sum(square(block.of(x_) - take(centres, labels, 0)), 1))};
    };
    return over_blocks(centres, measure, {zeros(x_.dtype(), {x_.dim(0)})})[0];
  }

  /// The mean of each centre's rows. Centres without any move to the rows that are served worst.
  Tensor move(const Tensor& centres) const {
    auto add = [&](const RowBlock&, Tensor rows, Tensor labels, const Tensors& totals) {
      return Tensors{totals[0] + sum_by_label(rows, labels, clusters_),
                     totals[1] + count_by_label(labels, clusters_)};
    };
    const Tensors totals =
        over_blocks(centres, add, {zeros(f64, centres.shape()), zeros(f64, {clusters_})});
    const Tensor is_empty = totals[1] == 0;
    const Tensor means = cast(totals[0] / expand_dims(totals[1], 1), x_.dtype());
    auto refill = [&] {
      const Tensor worst = argsort(errors(centres), 0, true);
      const Tensor rows = take(worst, cumsum(cast(is_empty, i64)) - 1);
      return where(expand_dims(is_empty, 1), take(x_, rows, 0), means);
    };
    return cond(any(is_empty), refill, [&] { return means; });
  }

  Tensor x_;
  std::int64_t clusters_, max_iter_;
  Tensor least_move_;
};

} // namespace

KMeans::KMeans(const Scope& scope, std::int64_t features, std::int64_t clusters,
               const KMeansOptions& options, Location location)
    : Transformer("classic::KMeans", scope, features, options.dtype, location),
      cluster_centers(declare("cluster_centers", {clusters, features})),
      inertia(declare("inertia", {})), n_iter(declare("n_iter", {}, i64)),
      key(scope.state("key", u64, {}, init::key(), location)), clusters_(clusters),
      options_(options) {
  require_positive(origin(), {{"clusters", clusters}, {"n_init", options.n_init}});
  require_positive(origin(), {{"max_iter", options.max_iter}});
  require_not_negative(origin(), {{"tol", options.tol}});
}

void KMeans::keep(const Tensors& run) const {
  cluster_centers.assign(run[0]);
  inertia.assign(cast(run[1], dtype()));
  n_iter.assign(run[2]);
}

void KMeans::fit(const Operand& x) const {
  const Site site = site_of(x);
  const Clustering clustering(rows_to_fit(site, x), clusters_, options_);
  auto try_start = [&](const Tensors& best, const Tensors& own_key) {
    const Tensors run = clustering.run(clustering.draw_centres(own_key[0]));
    const Tensor is_better = run[1] <= best[1];
    return Scanned{{where(is_better, run[0], best[0]), where(is_better, run[1], best[1]),
                    where(is_better, run[2], best[2])}};
  };
  const Tensors none{zeros(dtype(), {clusters_, features()}), full(f64, {}, infinity),
                     zeros(i64, {})};
  keep(scan(try_start, none, {random_fold_in(key, arange(options_.n_init))}).carry);
}

void KMeans::fit(const Operand& x, const Operand& init) const {
  const Site site = site_of(x);
  const Clustering clustering(rows_to_fit(site, x), clusters_, options_);
  const Tensor start = nn::matched(site, cluster_centers.value(), cast(init, dtype()));
  check(isfinite(start), "a first centre has a NaN or an infinity");
  keep(clustering.run(start));
}

Tensor KMeans::predict(const Operand& x) const {
  const Site site = site_of(x);
  return nearest(cast(rows_to_use(site, x), f64), cluster_centers.value());
}

Tensor KMeans::transform(const Operand& x) const {
  const Site site = site_of(x);
  return sqrt(squared_distances(rows_to_use(site, x), cluster_centers.value()));
}

} // namespace ingot::classic
