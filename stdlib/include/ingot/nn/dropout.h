#pragma once

#include <ingot/nn/containers.h>

namespace ingot::nn {

/// In training, zeroes each element with the probability `p`, and scales the others up to keep the
/// mean. Its state `key` changes with each use, and starts from the seed. Each rank draws
/// differently.
class Dropout {
public:
  explicit Dropout(const Scope& scope, double p = 0.5, Location location = Location::current());

  Tensor operator()(const Operand& x, Mode mode = Mode::inference) const {
    return drop(x, mode, false);
  }

protected:
  Tensor drop(const Operand& x, Mode mode, bool whole_examples) const;

private:
  Scope scope_;
  double p_;
  Variable key_;
};

/// The same for whole examples along the first axis, as stochastic depth needs.
class DropPath : Dropout {
public:
  explicit DropPath(const Scope& scope, double p, Location location = Location::current())
      : Dropout(scope, p, location) {}

  Tensor operator()(const Operand& x, Mode mode = Mode::inference) const {
    return drop(x, mode, true);
  }
};

} // namespace ingot::nn
