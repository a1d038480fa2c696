// Each layer learns a task on which the best linear model is no better than a constant.
#include "tests/support/backends.h"

#include <ingot/experimental.h>
#include <ingot/models/mlp.h>

namespace ingot::testing {
namespace {

using namespace experimental;

/// Calls `build` with a new key each time, and gives its last result.
double after(int steps, Module& m, const std::function<Tensor(Tensor key)>& build) {
  const Variable count = m.state("count", u64, {});
  m.entry("step", [&](Entry& e) {
    count.assign(count + 1);
    e.output("result", build(count.value()));
  });
  runtime::Context context(compile(m).load(), {.threads = 1});
  for (int i = 1; i < steps; ++i)
    context.call("step", {});
  return element(context.call("step", {}).at("result"), 0);
}

/// The share of the variance of x0 x1 that is left. That has no correlation with any input.
double error_on_products(Module& m, const nn::Layer& net, const Shape& shape = {256, 2}) {
  const optim::Adam adam(m / "adam", m.parameters(), {.lr = 0.01});
  return after(3000, m, [&](Tensor key) {
    const Tensor x = random_uniform(key, f32, shape, -1, 1), y = take(x, 0, 1) * take(x, 1, 1);
    const Tensor loss = nn::mse_loss(reshape(net(x), y.shape()), y) / var(y);
    adam.step(loss);
    return loss;
  });
}

TEST(Learns, KAN) {
  Module m("kan");
  EXPECT_LT(error_on_products(m, nn::Sequential{KAN(m / 0, 2, 4), KAN(m / 1, 4, 1)}), 0.02);
}

TEST(Learns, GatedResidual) {
  Module m("gated");
  const GatedResidual block(nn::Sequential{nn::Linear(m / "gate", 2, 2), nn::sigmoid},
                            nn::Linear(m / "layer", 2, 2));
  EXPECT_LT(error_on_products(m, nn::Sequential{block, nn::Linear(m / "head", 2, 1)}), 0.02);
}

TEST(Learns, QuantumMLP) {
  Module m("quantum");
  EXPECT_LT(error_on_products(m, QuantumMLP(m, {2, {16}, 1})), 0.02);
}

TEST(Learns, MambaToMultiplyWhatItSawBeyondItsConvolution) {
  Module m("mamba");
  const nn::Sequential net{nn::Linear(m / 0, 1, 8),
                           MambaBlock(m / 1, 8, {.state_size = 4, .conv_kernel = 1}),
                           nn::Linear(m / 2, 8, 1)};
  EXPECT_LT(error_on_products(m, [&](Tensor x) { return take(net(x), 1, 1); }, {256, 2, 1}), 0.05);
}

/// Three bits have two right answers: their parity, or that plus 2. So a good sample is sure
/// of one, which neither a linear model nor the mean of the targets is.
TEST(Learns, GRAMToGiveEitherOfTwoAnswers) {
  Module m("gram");
  const GRAM gram(m, {.inputs = 3, .outputs = 4, .width = 16});
  const optim::Adam adam(m / "adam", m.parameters(), {.lr = 3e-3});
  auto parity = [](const Tensor& bits) { return sum(bits, 1) % 2; };
  m.entry("sample", [&](Entry& e) {
    const Tensor bits = random_integers(1, i64, {400, 3}, 0, 2);
    auto rate = [&](const GRAMAnswer& answer) {
      const Tensor choice = argmax(answer.output, 1);
      return stack({mean((choice % 2 == parity(bits)) & (max(softmax(answer.output), 1) > 0.8)),
                    mean(choice >= 2), mean(answer.steps)});
    };
    e.output("one", rate(gram.sample(2.0 * bits - 1, 2)));
    e.output("best", rate(gram.sample(2.0 * bits - 1, 2, 8)));
  });
  m.entry("train", [&](Entry& e) {
    const Tensors keys = random_split(e.input("step", u64, {}), 3);
    const Tensor bits = random_integers(keys[0], i64, {64, 3}, 0, 2);
    const Tensor label = parity(bits) + 2 * random_integers(keys[1], i64, {64}, 0, 2);
    auto judge = [&](Tensor logits) {
      return GRAMVerdict{nn::cross_entropy(logits, label, {.reduction = nn::Reduction::none}),
                         (argmax(logits, 1) % 2 == parity(bits)) & (max(softmax(logits), 1) > 0.8)};
    };
    adam.step(gram.loss(2.0 * bits - 1, one_hot(label, 4), keys[2], judge).total);
  });
  runtime::Context context(compile(m).load(), {.threads = 1});
  for (int step = 0; step < 1500; ++step)
    context.call("train", {{"step", make_array(u64, {}, {1.0 * step})}});
  const Arrays rates = context.call("sample", {});
  const std::vector<double> one = elements(rates.at("one")), best = elements(rates.at("best"));
  EXPECT_GT(one[0], 0.8);
  EXPECT_NEAR(one[1], 0.5, 0.25);
  EXPECT_LT(one[2], 2);
  EXPECT_GE(best[0], one[0]);
}

template <typename Swarm>
double error_on_xor(const nn::Activation& activation, int steps) {
  Module m("swarm");
  const models::MLP net(m, {2, {4}, 1, activation});
  const Swarm swarm(m / "swarm", m.parameters());
  auto error = [&] {
    const Tensor x = constant<float>({4, 2}, {0, 0, 0, 1, 1, 0, 1, 1});
    return nn::mse_loss(net(x), constant<float>({4, 1}, {0, 1, 1, 0}));
  };
  return after(steps, m, [&](Tensor) {
    swarm.step(error);
    return error();
  });
}

TEST(Learns, ASwarmSolvesXorWithUnitsThatHaveNoGradient) {
  auto threshold = [](const Operand& x) { return cast(x > 0, f32); };
  EXPECT_LT(error_on_xor<ParticleSwarm>(threshold, 300), 1e-3);
}

TEST(Learns, ASwarmLeavesFrozenParametersAlone) {
  Module m("frozen");
  const Variable free = m.parameter("free", f32, {}), frozen = m.parameter("frozen", f32, {});
  const ParticleSwarm swarm(m / "swarm", m.parameters());
  frozen.freeze();
  auto step = [&](Tensor) {
    swarm.step([&] { return square(free - 1) + square(frozen - 2); });
    return free + 10 * frozen;
  };
  EXPECT_NEAR(after(100, m, step), 1, 0.01);
}

TEST(Learns, AHybridSwarmSolvesXor) { EXPECT_LT(error_on_xor<HybridSwarm>(nn::tanh, 100), 1e-3); }

} // namespace
} // namespace ingot::testing
