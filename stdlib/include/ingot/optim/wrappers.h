// Optimizers that are made of others. Gradients pass through them from the outermost inwards.
#pragma once

#include <ingot/optim/optimizer.h>

namespace ingot::optim {

/// Optimizers for different parameters, which share one backward pass and the wrappers around them.
class Groups : public Optimizer {
public:
  explicit Groups(const std::vector<Optimizer>& groups, Location location = Location::current());
};

/// Keeps each element of each gradient within [-limit, limit].
class ClipByValue : public Optimizer {
public:
  ClipByValue(const Optimizer& inner, double limit, Location location = Location::current());
};

/// Scales the gradients down so that the norm of all of them together is at most `limit`.
class ClipByNorm : public Optimizer {
public:
  ClipByNorm(const Optimizer& inner, double limit, Location location = Location::current());
};

/// Passes the mean of every `steps` gradients on. Its state is `count`, `weight` and `sum.NAME`.
class Accumulate : public Optimizer {
public:
  Accumulate(const Scope& scope, const Optimizer& inner, std::int64_t steps,
             Location location = Location::current());
};

/// Drops a step with a gradient that is NaN or infinite.
class SkipNonFinite : public Optimizer {
public:
  SkipNonFinite(const Scope& scope, const Optimizer& inner,
                Location location = Location::current());

  /// How many it has dropped, an i64 scalar.
  const Variable& skipped_steps() const;

protected:
  using Optimizer::Optimizer;
};

struct LossScaleOptions {
  double init_scale = 65536;
  double growth_factor = 2;
  double backoff_factor = 0.5;
  std::int64_t growth_interval = 2000;
};

/// Differentiates a multiple of the loss, so that small gradients survive f16. The multiple falls
/// with each step that is dropped, and rises after `growth_interval` steps without one.
class LossScale : public SkipNonFinite {
public:
  LossScale(const Scope& scope, const Optimizer& inner, const LossScaleOptions& options = {},
            Location location = Location::current());

  /// An f32 scalar.
  const Variable& loss_scale() const;
};

struct LookaheadOptions {
  std::int64_t steps = 5;
  double alpha = 0.5;
};

/// After every `steps`, goes back to `alpha` of the way from where they began. Its state is `count`
/// and `slow.NAME`.
class Lookahead : public Optimizer {
public:
  Lookahead(const Scope& scope, const Optimizer& inner, const LookaheadOptions& options = {},
            Location location = Location::current());
};

/// Keeps a moving average of each parameter, which starts from its value after the first step. Its
/// state is `count` and `average.NAME`.
class EMA : public Optimizer {
public:
  EMA(const Scope& scope, const Optimizer& inner, double decay = 0.999,
      Location location = Location::current());

  /// Runs `build` with the averages in place of the parameters, which do not change.
  void with_averages(const std::function<void()>& build,
                     Location location = Location::current()) const;
};

struct DataParallelOptions {
  /// Has each rank keep and update only its share of the rules' state.
  bool shard_state = false;
  /// Gradients travel in buckets of about this size, each as soon as it is full.
  std::int64_t bucket_bytes = 1 << 18;
};

/// Averages the gradients of all ranks before any other wrapper sees them. `batch` is the number of
/// this rank's examples, of which the loss is the mean; it may be 0.
class DataParallel : public Optimizer {
public:
  DataParallel(const Scope& scope, const Optimizer& inner, const Dim& batch,
               const DataParallelOptions& options = {}, Location location = Location::current());
};

} // namespace ingot::optim
