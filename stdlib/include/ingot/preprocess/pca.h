#pragma once

#include <ingot/classic/estimator.h>

namespace ingot::preprocess {

struct PCAOptions {
  bool whiten = false; ///< scales each output to a variance of 1
  DType dtype = f32;
};

/// Projects the centred rows on the directions in which they vary most.
class PCA : public Transformer<PCA> {
public:
  PCA(const Scope& scope, std::int64_t features, std::int64_t n_components,
      const PCAOptions& options = {}, Location location = Location::current());

  void fit(const Operand& x) const;
  Tensor transform(const Operand& x) const;
  Tensor inverse_transform(const Operand& x) const;

  Variable mean;
  Variable components; ///< [n_components, features], each with its largest element positive
  Variable explained_variance, explained_variance_ratio;

private:
  Tensor deviations() const;

  std::int64_t n_components_;
  bool whiten_;
};

} // namespace ingot::preprocess
