// How the learning rate changes as training goes on.
#pragma once

#include <ingot/optim/optimizer.h>

namespace ingot::optim {

/// From the number of steps taken so far to a factor on the learning rate. Both are f64 scalars.
using Schedule = std::function<Tensor(Tensor step)>;

/// `factor` for the first `steps` and then 1, or without `steps` for ever.
Schedule constant_rate(double factor = 1, std::optional<std::int64_t> steps = {},
                       Location location = Location::current());
/// Multiplies by `gamma` after every `interval` steps.
Schedule step_decay(std::int64_t interval, double gamma = 0.1,
                    Location location = Location::current());
/// gamma^step
Schedule exponential(double gamma, Location location = Location::current());
/// (1 - step / steps)^power, and then 0.
Schedule polynomial(std::int64_t steps, double power = 1, Location location = Location::current());
/// Half a cosine wave from 1 down to `floor`, where it stays.
Schedule cosine(std::int64_t steps, double floor = 0, Location location = Location::current());
/// Such waves one after the other, each `growth` times as long as the last.
Schedule cosine_restarts(std::int64_t first_steps, std::int64_t growth = 1, double floor = 0,
                         Location location = Location::current());
/// sqrt(timescale / (timescale + step))
Schedule inverse_sqrt(std::int64_t timescale, Location location = Location::current());

/// Rises in a line from `start` to 1. Then `after` takes over, from its own step 0.
Schedule warmup(std::int64_t steps, Schedule after = {}, double start = 0,
                Location location = Location::current());
/// Rises from 0 to 1, stays there, and falls in a line to `floor`.
Schedule warmup_stable_decay(std::int64_t warmup_steps, std::int64_t stable_steps,
                             std::int64_t decay_steps, double floor = 0,
                             Location location = Location::current());

struct OneCycleOptions {
  double pct_start = 0.3;        ///< the share of the steps in which it rises
  double div_factor = 25;        ///< it starts at 1 / div_factor
  double final_div_factor = 1e4; ///< and ends this many times lower still
  bool linear = false;           ///< lines in place of cosines
};

/// Rises to 1 and falls again. The momentum does not change.
Schedule one_cycle(std::int64_t steps, const OneCycleOptions& options = {},
                   Location location = Location::current());

struct CyclicalOptions {
  std::optional<std::int64_t> steps_down = {}; ///< by default, as many as up
  double cycle_decay = 1;                      ///< of the height, with each cycle
  double step_decay = 1;                       ///< of the height, with each step
};

/// Triangles between `floor` and 1.
Schedule cyclical(std::int64_t steps_up, double floor, const CyclicalOptions& options = {},
                  Location location = Location::current());

struct PlateauOptions {
  bool maximize = false;
  double factor = 0.1;
  std::int64_t patience = 10;
  double threshold = 1e-4; ///< what counts as better, relative to the best
  std::int64_t cooldown = 0;
  double min_lr = 0;
};

/// Lowers an optimizer's learning rates when a metric has stopped improving. Its state is `best`,
/// `bad_count` and `cooldown`.
class ReduceOnPlateau {
public:
  ReduceOnPlateau(const Scope& scope, const Optimizer& optimizer,
                  const PlateauOptions& options = {}, Location location = Location::current());

  /// Takes the latest value, a scalar.
  void step(const Operand& metric) const;

private:
  PlateauOptions options_;
  std::vector<Variable> rates_;
  Variable best_, bad_count_, cooldown_;
};

} // namespace ingot::optim
