// What all that is fitted to data shares.
#pragma once

#include <ingot/module.h>
#include <ingot/ops/autocast.h>

namespace ingot::classic {

/// Its `fit` assigns variables from [rows, features] of any type, and its other functions read
/// them. Those variables have scikit-learn's names without the last underscore, and optimizers
/// leave them alone. A value that is not finite fails the call, and so does any use before a fit.
class Estimator {
public:
  Variable fitted; ///< a bool

protected:
  Estimator(const char* name, const Scope& scope, std::int64_t features, DType dtype,
            Location location);

  /// Fits and distances need all of their digits, so it also turns any Autocast off.
  struct Site : CallSite {
    using CallSite::CallSite;
    Autocast off{f32};
  };
  Site site_of(const Operand& x) const { return {name_, x.location()}; }
  /// At the line that made the estimator.
  CallSite origin() const { return {name_, location_}; }
  Variable declare(const std::string& name, const Shape& shape,
                   std::optional<DType> dtype = {}) const;
  /// `x` in the estimator's type, behind the checks for `fit`, or for any other function.
  Tensor rows_to_fit(const CallSite& site, const Operand& x) const;
  Tensor rows_to_use(const CallSite& site, const Operand& x,
                     std::optional<std::int64_t> columns = {}) const;

  std::int64_t features() const { return features_; }
  DType dtype() const { return dtype_; }

private:
  std::string name_;
  Scope scope_;
  std::int64_t features_;
  DType dtype_;
  Location location_;
};

/// Labels are integers [rows] in [0, classes). A class that `fit` did not see has probability 0.
class Classifier : public Estimator {
public:
  /// The most probable class of each row, as i64.
  Tensor predict(const Operand& x) const;
  /// [rows, classes]
  Tensor predict_proba(const Operand& x) const;
  Tensor predict_log_proba(const Operand& x) const;

protected:
  Classifier(const char* name, const Scope& scope, std::int64_t features, std::int64_t classes,
             DType dtype, Location location);
  Classifier(const Classifier&) = default;
  Classifier& operator=(const Classifier&) = default;
  ~Classifier() = default;

  std::int64_t classes() const { return classes_; }

private:
  /// The logarithms of the probabilities, plus any constant for each row.
  virtual Tensor logits(const Tensor& x) const = 0;

  std::int64_t classes_;
};

} // namespace ingot::classic

namespace ingot::preprocess {

/// Gives a class with `fit` and `transform` the rest, and makes it a layer for nn::Sequential.
template <typename Self>
class Transformer : public classic::Estimator {
public:
  Tensor operator()(const Operand& x) const { return self().transform(x); }
  Tensor fit_transform(const Operand& x) const {
    self().fit(x);
    return self().transform(x);
  }

private:
  friend Self;
  Transformer(const char* name, const Scope& scope, std::int64_t features, DType dtype,
              Location location)
      : Estimator(name, scope, features, dtype, location) {}

  const Self& self() const { return static_cast<const Self&>(*this); }
};

} // namespace ingot::preprocess
