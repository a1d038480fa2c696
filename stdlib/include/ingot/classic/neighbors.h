// The k nearest neighbours, by Euclidean distance. `fit` keeps the rows, so it needs a `capacity`.
#pragma once

#include <ingot/classic/estimator.h>

namespace ingot::classic {

enum class NeighborWeights {
  uniform,
  distance, ///< 1 over the distance; if some are at 0, those alone count
};

struct KNeighborsOptions {
  std::int64_t n_neighbors = 5;
  NeighborWeights weights = NeighborWeights::uniform;
  DType dtype = f32;
};

/// Each is [rows, n_neighbors], with the nearest first.
struct Neighbors {
  Tensor distances, indices;
};

/// Compares each row with all that were fitted, a tile of their distances at a time.
class NearestNeighbors : public Estimator {
public:
  NearestNeighbors(const Scope& scope, std::int64_t features, std::int64_t capacity,
                   const KNeighborsOptions& options = {}, Location location = Location::current());

  void fit(const Operand& x) const;
  Neighbors kneighbors(const Operand& x) const;

  Variable fit_x; ///< [capacity, features]
  Variable n_samples_fit;

private:
  friend class KNeighborsClassifier;
  friend class KNeighborsRegressor;

  NearestNeighbors(const char* name, const Scope& scope, std::int64_t features,
                   std::int64_t capacity, const KNeighborsOptions& options, Location location);

  /// The nearest few of the fitted rows to each query, by products in this type.
  Tensors shortlist(const Tensor& queries, DType precision) const;
  /// The weighted mean of what `values` gives for indices [rows, n_neighbors].
  Tensor average(const Operand& x, const std::function<Tensor(Tensor)>& values) const;

  KNeighborsOptions options_;
  Variable origin_, offsets_;
};

class KNeighborsClassifier {
public:
  KNeighborsClassifier(const Scope& scope, std::int64_t features, std::int64_t classes,
                       std::int64_t capacity, const KNeighborsOptions& options = {},
                       Location location = Location::current());

  void fit(const Operand& x, const Operand& labels) const;
  /// The class with the most weight, as i64; of several, the lowest.
  Tensor predict(const Operand& x) const;
  Tensor predict_proba(const Operand& x) const;

  NearestNeighbors neighbors;
  Variable fit_y;

private:
  std::int64_t classes_;
};

class KNeighborsRegressor {
public:
  KNeighborsRegressor(const Scope& scope, std::int64_t features, std::int64_t capacity,
                      const KNeighborsOptions& options = {},
                      Location location = Location::current());

  /// `y` is [rows].
  void fit(const Operand& x, const Operand& y) const;
  Tensor predict(const Operand& x) const;

  NearestNeighbors neighbors;
  Variable fit_y;
};

} // namespace ingot::classic
