#pragma once

#include <ingot/classic/estimator.h>

namespace ingot::classic {

struct KMeansOptions {
  std::int64_t n_init = 10; ///< starts, of which the one that ends with the least inertia counts
  std::int64_t max_iter = 300;
  /// A run ends when the centres' squared moves sum to this share of the features' mean variance.
  double tol = 1e-4;
  DType dtype = f32;
};

/// Lloyd's algorithm from greedy k-means++. The starts follow from the state `key`, which comes
/// from the seed, so the same rows give the same centres.
class KMeans : public preprocess::Transformer<KMeans> {
public:
  KMeans(const Scope& scope, std::int64_t features, std::int64_t clusters,
         const KMeansOptions& options = {}, Location location = Location::current());

  void fit(const Operand& x) const;
  /// One run, from these centres [clusters, features].
  void fit(const Operand& x, const Operand& init) const;
  /// The nearest centre of each row, as i64.
  Tensor predict(const Operand& x) const;
  /// The distances to all centres, [rows, clusters].
  Tensor transform(const Operand& x) const;

  Variable cluster_centers;
  Variable inertia; ///< the sum of the rows' squared distances to their centres
  Variable n_iter;
  Variable key;

private:
  void keep(const Tensors& run) const;

  std::int64_t clusters_;
  KMeansOptions options_;
};

} // namespace ingot::classic
