// Schedules against PyTorch or their papers, as data/record_optimizers.py recorded them.
#include "tests/support/backends.h"

namespace ingot::testing {
namespace {

using namespace optim;

constexpr int steps = 40;

TEST(Schedules, FollowTheRecord) {
  const std::map<std::string, Schedule> schedules{
      {"constant", constant_rate(0.3, 7)},
      {"step_decay", step_decay(7, 0.5)},
      {"exponential", exponential(0.9)},
      {"polynomial", polynomial(30, 2.5)},
      {"cosine", cosine(steps, 0.1)},
      {"restarts", cosine_restarts(7, 1, 0.1)},
      {"growing_restarts", cosine_restarts(1, 3)},
      {"warmup", warmup(5, step_decay(4, 0.5), 0.1)},
      {"warmup_stable_decay", warmup_stable_decay(5, 20, 10, 0.1)},
      {"one_cycle", one_cycle(steps)},
      {"one_cycle_linear", one_cycle(steps, {0.44, 4, 2, true})},
      {"cyclical", cyclical(4, 0.1, {.steps_down = 7})},
      {"cyclical_halved", cyclical(4, 0.1, {.cycle_decay = 0.5})},
      {"cyclical_decayed", cyclical(4, 0.1, {.step_decay = 0.95})},
      {"inverse_sqrt", warmup(6, inverse_sqrt(6))}};
  Module m("schedules");
  m.entry("main", [&](Entry& e) {
    Tensor step = e.input("step", f64, {});
    for (const auto& [name, schedule] : schedules)
      e.output(name, schedule(step));
  });
  const Arrays recorded = load_arrays(INGOT_TEST_DATA "/optimizers.safetensors");
  runtime::Context context(compile(m).load());
  for (int step = 0; step < steps; ++step)
    for (const auto& [name, factor] :
         context.call("main", {{"step", make_array(f64, {}, {1.0 * step})}}))
      EXPECT_NEAR(element(factor, 0), element(recorded.at("schedule." + name), step), 1e-12)
          << name << " at " << step;
}

TEST(Schedules, MultiplyARateThatCanBeSet) {
  Module m("rate");
  Variable w = m.parameter("w", f32, {});
  SGD sgd(m / "sgd", {w}, {.lr = 1, .schedule = exponential(0.5)});
  m.entry("train", [&](Entry&) { sgd.step(w); });
  runtime::Weights weights = compile(m).load();
  runtime::Context context(weights);
  context.call("train", {});
  weights.set("sgd.lr", make_array(f32, {}, {8}));
  context.call("train", {});
  EXPECT_EQ(element(weights.get("sgd.current_lr"), 0), 4);
  EXPECT_EQ(element(weights.get("w"), 0), -5);
}

TEST(Schedules, ReduceOnPlateauFollowsPyTorch) {
  const Arrays recorded = load_arrays(INGOT_TEST_DATA "/optimizers.safetensors");
  for (bool maximize : {false, true}) {
    Module m("plateau");
    SGD sgd(m / "sgd", {m.parameter("w", f32, {})}, {.lr = 1});
    ReduceOnPlateau plateau(m / "plateau", ClipByNorm(sgd, 1), {maximize, 0.5, 2, 0.05, 2, 0.02});
    m.entry("main", [&](Entry& e) {
      e.output("lr", sgd.lr());
      plateau.step(e.input("metric", f32, {}));
    });
    runtime::Context context(compile(m).load());
    const Array& expected = recorded.at(maximize ? "plateau.max" : "plateau.min");
    for (int step = 0; step < steps; ++step)
      EXPECT_NEAR(
          element(context.call("main", {{"metric", row(recorded.at("metrics"), step)}}).at("lr"),
                  0),
          element(expected, step), 1e-7)
          << step;
  }
}

} // namespace
} // namespace ingot::testing
