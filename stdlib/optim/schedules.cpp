#include "stdlib/optim/method.h"

#include <ingot/optim/schedules.h>

#include <numbers>

namespace ingot::optim {
namespace {

using detail::OptionChecks;

/// From 0 to 1 as `step` goes from 0 to `steps`, which may be 0.
Tensor progress(const Tensor& step, double steps) {
  return steps > 0 ? clip(step / steps, 0, 1) : cast(step >= 0, f64);
}

/// Goes from 0 to 1 with `share`, slowly at both ends.
Tensor eased(const Tensor& share) { return (1 - cos(share * std::numbers::pi)) / 2; }

Tensor between(double from, double to, const Tensor& share) { return from + (to - from) * share; }

PlateauOptions checked(const OptionChecks& checks, const PlateauOptions& o) {
  checks.decays({{"factor", o.factor}});
  checks.not_negative({{"patience", o.patience},
                       {"threshold", o.threshold},
                       {"cooldown", o.cooldown},
                       {"min_lr", o.min_lr}});
  return o;
}

} // namespace

Schedule constant_rate(double factor, std::optional<std::int64_t> steps, Location location) {
  OptionChecks("constant_rate", location)
      .not_negative({{"factor", factor}, {"steps", steps.value_or(0)}});
  return [=](Tensor step) {
    Tensor early = full(f64, {}, factor);
    return steps ? where(step < *steps, early, 1) : early;
  };
}

Schedule step_decay(std::int64_t interval, double gamma, Location location) {
  OptionChecks("step_decay", location).positive({{"interval", interval}, {"gamma", gamma}});
  return [=](Tensor step) { return pow(gamma, floor(step / interval)); };
}

Schedule exponential(double gamma, Location location) {
  OptionChecks("exponential", location).positive({{"gamma", gamma}});
  return [=](Tensor step) { return pow(gamma, step); };
}

Schedule polynomial(std::int64_t steps, double power, Location location) {
  OptionChecks("polynomial", location).positive({{"steps", steps}, {"power", power}});
  return [=](Tensor step) { return pow(1 - progress(step, static_cast<double>(steps)), power); };
}

Schedule cosine(std::int64_t steps, double floor, Location location) {
  OptionChecks checks("cosine", location);
  checks.positive({{"steps", steps}});
  checks.shares({{"floor", floor}});
  return [=](Tensor step) {
    return between(1, floor, eased(progress(step, static_cast<double>(steps))));
  };
}

Schedule cosine_restarts(std::int64_t first_steps, std::int64_t growth, double floor,
                         Location location) {
  OptionChecks checks("cosine_restarts", location);
  checks.positive({{"first_steps", first_steps}, {"growth", growth}});
  checks.shares({{"floor", floor}});
  return [=](Tensor step) {
    if (growth == 1)
      return between(1, floor, eased(step % first_steps / first_steps));
    // Wave n starts at first_steps * (growth^n - 1) / (growth - 1). Half a step keeps the
    // logarithm's rounding from the borders.
    Tensor waves = log1p((step + 0.5) / first_steps * (growth - 1)) / std::log(growth);
    Tensor length = round(pow(growth, ingot::floor(waves))) * first_steps;
    return between(1, floor, eased((step - (length - first_steps) / (growth - 1)) / length));
  };
}

Schedule inverse_sqrt(std::int64_t timescale, Location location) {
  OptionChecks("inverse_sqrt", location).positive({{"timescale", timescale}});
  return [=](Tensor step) { return sqrt(timescale / (timescale + step)); };
}

Schedule warmup(std::int64_t steps, Schedule after, double start, Location location) {
  OptionChecks checks("warmup", location);
  checks.not_negative({{"steps", steps}});
  checks.shares({{"start", start}});
  return [=, after = std::move(after)](Tensor step) {
    Tensor rising = between(start, 1, progress(step, static_cast<double>(steps)));
    return after ? where(step < steps, rising, after(maximum(step - steps, 0))) : rising;
  };
}

Schedule warmup_stable_decay(std::int64_t warmup_steps, std::int64_t stable_steps,
                             std::int64_t decay_steps, double floor, Location location) {
  OptionChecks checks("warmup_stable_decay", location);
  checks.not_negative({{"stable_steps", stable_steps}, {"decay_steps", decay_steps}});
  checks.shares({{"floor", floor}});
  return warmup(warmup_steps, [=](Tensor step) {
    return between(1, floor, progress(step - stable_steps, static_cast<double>(decay_steps)));
  });
}

Schedule one_cycle(std::int64_t steps, const OneCycleOptions& o, Location location) {
  OptionChecks checks("one_cycle", location);
  checks.positive(
      {{"steps", steps}, {"div_factor", o.div_factor}, {"final_div_factor", o.final_div_factor}});
  checks.shares({{"pct_start", o.pct_start}});
  return [=](Tensor step) {
    auto shaped = [&](const Tensor& share) { return o.linear ? share : eased(share); };
    double last = static_cast<double>(steps) - 1, peak = o.pct_start * (last + 1) - 1;
    return where(step <= peak, between(1 / o.div_factor, 1, shaped(progress(step, peak))),
                 between(1, 1 / o.div_factor / o.final_div_factor,
                         shaped(progress(step - peak, last - peak))));
  };
}

Schedule cyclical(std::int64_t steps_up, double floor, const CyclicalOptions& o,
                  Location location) {
  std::int64_t steps_down = o.steps_down.value_or(steps_up);
  OptionChecks checks("cyclical", location);
  checks.positive({{"steps_up", steps_up}, {"steps_down", steps_down}});
  checks.shares({{"floor", floor}, {"cycle_decay", o.cycle_decay}, {"step_decay", o.step_decay}});
  return [=](Tensor step) {
    Tensor cycle = ingot::floor(step / (steps_up + steps_down)),
           place = step % (steps_up + steps_down);
    Tensor height = minimum(place / steps_up, 1 - (place - steps_up) / steps_down);
    return between(floor, 1, height * pow(o.cycle_decay, cycle) * pow(o.step_decay, step));
  };
}

ReduceOnPlateau::ReduceOnPlateau(const Scope& scope, const Optimizer& optimizer,
                                 const PlateauOptions& options, Location location)
    : options_(checked({"ReduceOnPlateau", location}, options)), rates_(optimizer.learning_rates()),
      best_(scope.state("best", f64, {}, init::constant(options.maximize ? -HUGE_VAL : HUGE_VAL),
                        location)),
      bad_count_(scope.state("bad_count", i64, {}, {}, location)),
      cooldown_(scope.state("cooldown", i64, {}, {}, location)) {}

void ReduceOnPlateau::step(const Operand& metric) const {
  CallSite site("optim::ReduceOnPlateau::step", metric.location());
  const PlateauOptions& o = options_;
  Tensor value = cast(metric, f64);
  if (value.rank() != 0)
    site.fail("needs a scalar, not " + metric.tensor().type_name());
  Tensor margin = where(isinf(best_), 0, abs(best_) * o.threshold);
  Tensor is_better = o.maximize ? value > best_ + margin : value < best_ - margin;
  best_.assign(where(is_better, value, best_));

  Tensor bad_count = where(is_better | (cooldown_ > 0), 0, bad_count_ + 1);
  Tensor is_stuck = bad_count > o.patience;
  bad_count_.assign(where(is_stuck, 0, bad_count));
  cooldown_.assign(where(is_stuck, o.cooldown, maximum(cooldown_ - 1, 0)));
  for (const Variable& lr : rates_)
    lr.assign(where(is_stuck, minimum(lr, maximum(lr * o.factor, o.min_lr)), lr));
}

} // namespace ingot::optim
