// Optimizers against PyTorch or their papers. data/record_optimizers.py has the other side of each
// case.
#include "tests/frontend/support.h"
#include "tests/support/backends.h"

namespace ingot::testing {
namespace {

using namespace optim;
using Parameters = std::vector<Variable>;
using Make = std::function<Optimizer(const Scope&, const Parameters&)>;

#define CASE(name, ...)                                                                            \
  {#name, [](const Scope& s, const Parameters& p) -> Optimizer { return __VA_ARGS__; }}

Tensor fixed_probe(Tensor, DType dtype, const Shape& shape) {
  return reshape(cos(cast(arange(reshape(zeros(dtype, shape), {-1}).dim(0)), dtype) * 2), shape);
}

Optimizer with_muon(const Scope& s, const Parameters& p, const MuonOptions& options) {
  auto [matrices, rest] = partition(p, [](const Variable& v) { return v.shape().size() > 1; });
  return Groups({Muon(s, matrices, options), SGD(s / "rest", rest, {.lr = 0.1})});
}

const std::map<std::string, Make> cases{
    CASE(sgd, SGD(s, p, {.lr = 0.1})),
    CASE(sgd_momentum,
         SGD(s, p, {.lr = 0.05, .momentum = 0.9, .dampening = 0.2, .weight_decay = 0.1})),
    CASE(sgd_nesterov, SGD(s, p, {.lr = 0.05, .momentum = 0.9, .nesterov = true})),
    CASE(adam, Adam(s, p, {.lr = 0.02, .weight_decay = 0.1})),
    CASE(amsgrad, Adam(s, p, {.lr = 0.02, .beta1 = 0.8, .beta2 = 0.6, .amsgrad = true})),
    CASE(adamw, AdamW(s, p, {.lr = 0.02})),
    CASE(adagrad, Adagrad(s, p)),
    CASE(adagrad_options,
         Adagrad(
             s, p,
             {.lr = 0.1, .lr_decay = 0.1, .weight_decay = 0.1, .initial_accumulator_value = 0.5})),
    CASE(rmsprop, RMSProp(s, p)),
    CASE(rmsprop_options,
         RMSProp(s, p, {.alpha = 0.9, .weight_decay = 0.1, .momentum = 0.5, .centered = true})),
    CASE(adafactor, Adafactor(s, p)),
    CASE(adafactor_options, Adafactor(s, p,
                                      {.lr = 0.3,
                                       .beta2_decay = -0.5,
                                       .eps1 = 1e-3,
                                       .eps2 = 0.6,
                                       .d = 1.1,
                                       .weight_decay = 0.1})),
    CASE(lion, Lion(s, p, {.lr = 0.01, .weight_decay = 0.5})),
    CASE(lamb, LAMB(s, p, {.lr = 0.02})),
    CASE(sophia, Sophia(s, p, {.lr = 0.01, .gamma = 20, .interval = 3, .probe = fixed_probe})),
    CASE(muon, with_muon(s, p, {.lr = 0.02})),
    CASE(muon_options, with_muon(s, p, {.lr = 0.02, .nesterov = false, .match_rms_adamw = true})),
    CASE(groups, Groups({AdamW(s, {p[0], p[2]}, {.lr = 0.01}),
                         AdamW(s / "bias", {p[1]}, {.lr = 0.05, .weight_decay = 0})})),
    CASE(frozen, p[0].freeze(), AdamW(s, p, {.lr = 0.02})),
    CASE(clip_value, ClipByValue(SGD(s, p, {.lr = 0.1}), 0.1)),
    CASE(clip_norm, ClipByNorm(SGD(s, p, {.lr = 0.1}), 1.2)),
    CASE(accumulate, Accumulate(s / "sum", ClipByNorm(Adam(s, p, {.lr = 0.02}), 0.5), 3)),
    CASE(lookahead, Lookahead(s / "slow", SGD(s, p, {.lr = 0.05, .momentum = 0.9}),
                              {.steps = 3, .alpha = 0.4})),
    CASE(scheduled, AdamW(s, p, {.lr = 0.05, .schedule = one_cycle(20)})),
};

/// The recorded network, and its 20 batches.
class Recorded : public ::testing::Test {
protected:
  const Arrays recorded = load_arrays(INGOT_TEST_DATA "/optimizers.safetensors");
  Module m{"net"};
  Variable w1 = m.parameter("w1", f32, {6, 4}), b1 = m.parameter("b1", f32, {6}),
           w2 = m.parameter("w2", f32, {3, 2, 3});

  void add_step(const Optimizer& optimizer, double gain = 1) {
    m.entry("train", [&](Entry& e) {
      Tensor hidden = tanh(matmul(e.input("x", f32, {5, 4}), transpose(w1)) + b1);
      Tensor y = matmul(hidden, transpose(reshape(w2, {3, 6})));
      Tensor loss = mean(square(y - e.input("y", f32, {5, 3})));
      optimizer.step(loss * gain);
      e.output("loss", loss);
    });
  }

  runtime::Context start() const {
    auto first = [&](const std::string& name) {
      return recorded.contains(name) ? std::optional(recorded.at(name)) : std::nullopt;
    };
    return runtime::Context(compile(m, {.weights = first}).load());
  }

  Arrays batch(int step) const {
    return {{"x", row(recorded.at("x"), step)}, {"y", row(recorded.at("y"), step)}};
  }

  void train(runtime::Context& context, const std::string& name,
             const std::function<void(int)>& after_step = {}) const {
    for (int step = 0; step < 20; ++step) {
      EXPECT_NEAR(element(context.call("train", batch(step)).at("loss"), 0),
                  element(recorded.at(name + ".losses"), step), 1e-5)
          << "step " << step;
      if (after_step)
        after_step(step);
    }
  }

  void expect_parameters(const std::string& name,
                         const std::function<Array(const char*)>& get) const {
    for (const char* key : {"w1", "b1", "w2"})
      EXPECT_THAT(elements(get(key)), ::testing::Pointwise(::testing::DoubleNear(1e-5),
                                                           elements(recorded.at(name + "." + key))))
          << key;
  }
};

class Optimizers : public Recorded, public ::testing::WithParamInterface<std::string> {};

TEST_P(Optimizers, FollowTheRecord) {
  add_step(cases.at(GetParam())(m / "optimizer", m.parameters()));
  runtime::Context context = start();
  train(context, GetParam());
  expect_parameters(GetParam(), [&](const char* key) { return context.weights().get(key); });
}

INSTANTIATE_TEST_SUITE_P(All, Optimizers, ::testing::ValuesIn(names_of(cases)),
                         [](const auto& info) { return info.param; });

TEST_F(Recorded, AveragesFollowPyTorchAndServeInference) {
  EMA ema(m / "ema", SGD(m / "sgd", m.parameters(), {.lr = 0.1}), 0.8);
  add_step(ema);
  m.entry("averages", [&](Entry& e) {
    ema.with_averages([&] {
      for (const Variable& p : m.parameters())
        e.output(p.name(), p);
    });
  });
  runtime::Context context = start();
  EXPECT_FALSE(context.weights().model().entries().back().writes_weights);
  EXPECT_TRUE(agree(context.call("averages", {}).at("w1"), recorded.at("w1"), Accuracy::exact));
  train(context, "ema");
  expect_parameters("ema", [&](const char* key) { return context.call("averages", {}).at(key); });
  expect_parameters("sgd", [&](const char* key) { return context.weights().get(key); });
}

TEST_F(Recorded, LossScaleFollowsPyTorch) {
  add_step(LossScale(m / "scale", Adam(m / "adam", m.parameters(), {.lr = 0.02}),
                     {.init_scale = 0x1p100,
                      .growth_factor = 256,
                      .backoff_factor = 1.0 / 16,
                      .growth_interval = 2}),
           0x1p10);
  runtime::Context context = start();
  auto scalar = [&](const char* name) { return element(context.weights().get(name), 0); };
  train(context, "loss_scale", [&](int step) {
    EXPECT_EQ(scalar("scale.loss_scale"), element(recorded.at("loss_scale.scales"), step));
  });
  expect_parameters("loss_scale", [&](const char* key) { return context.weights().get(key); });
  EXPECT_GT(scalar("scale.skipped_steps"), 2);
  EXPECT_EQ(scalar("scale.skipped_steps") + scalar("adam.step"), 20);
}

TEST_F(Recorded, ASkippedStepLeavesNoTrace) {
  add_step(SkipNonFinite(m / "guard", AdamW(m / "adam", m.parameters(), {.lr = 0.02})));
  runtime::Context context = start();
  train(context, "adamw", [&](int step) {
    Arrays spoiled = batch(step);
    set_element(spoiled.at("y"), 3, step % 2 == 0 ? NAN : INFINITY);
    context.call("train", spoiled);
  });
  expect_parameters("adamw", [&](const char* key) { return context.weights().get(key); });
  EXPECT_EQ(element(context.weights().get("guard.skipped_steps"), 0), 20);
}

TEST(Accumulate, WeightsBatchesOfDifferentSizes) {
  Module m("mean");
  Dim n = m.dim("n", {.max = 8});
  Variable w = m.parameter("w", f32, {});
  Accumulate sum(m / "sum", SGD(m / "sgd", {w}, {.lr = 1}), 3);
  m.entry("train",
          [&](Entry& e) { sum.step(w * mean(e.input("x", f32, {n})), {.weight = cast(n, f32)}); });
  runtime::Context context(compile(m).load());
  for (const std::vector<double>& x : {std::vector<double>{1, 2, 3}, {}, {10}})
    context.call("train", {{"x", make_array(f32, {std::ssize(x)}, x)}});
  EXPECT_EQ(element(context.weights().get("w"), 0), -4);
}

TEST(Lookahead, ServesEntryPointsWithDifferentParameters) {
  Module m("heads");
  Variable a = m.parameter("a", f32, {}, init::constant(10)),
           b = m.parameter("b", f32, {}, init::constant(10));
  Lookahead slow(m / "slow", SGD(m / "sgd", {a, b}, {.lr = 1}), {.steps = 2});
  m.entry("a", [&](Entry&) { slow.step(a); });
  m.entry("b", [&](Entry&) { slow.step(b * 4); });
  runtime::Context context(compile(m).load());
  context.call("a", {});
  context.call("b", {});
  EXPECT_EQ(element(context.weights().get("a"), 0), 9.5);
  EXPECT_EQ(element(context.weights().get("b"), 0), 8);
}

TEST(Sophia, ScalesTheLossForItsEstimate) {
  Module m("small");
  Variable w = m.parameter("w", f32, {1, 1}, init::constant(1));
  LossScale scaled(m / "scale", Sophia(m / "sophia", {w}, {.beta2 = 0, .probe = init::constant(1)}),
                   {.init_scale = 0x1p30});
  m.entry("train", [&](Entry&) {
    Autocast half(f16);
    scaled.step(sum(cast(square(matmul(w, full(f32, {1, 1}, 3))), f32)) * 0x1p-30);
  });
  runtime::Context context(compile(m).load());
  context.call("train", {});
  EXPECT_EQ(element(context.weights().get("sophia.hessian.w"), 0), 18 * 0x1p-30);
}

TEST(EMA, FlushesTinyAverages) {
  Module m("tiny");
  Variable w = m.parameter("w", f32, {}, init::constant(1));
  EMA ema(m / "ema", SGD(m / "sgd", {w}, {.lr = 0}), 0.9);
  m.entry("train", [&](Entry&) { ema.step(w); });
  runtime::Weights weights = compile(m).load();
  runtime::Context context(weights);
  context.call("train", {});
  weights.set("w", make_array(f32, {}, {0}));
  // Left alone, it would stick at a few times the smallest subnormal number.
  for (int step = 0; step < 2000; ++step)
    context.call("train", {});
  EXPECT_EQ(element(weights.get("ema.average.w"), 0), 0);
}

/// Over many draws, both estimates come to the diagonal of a softmax regression's Hessian.
TEST(Sophia, EstimatesTheDiagonalOfTheHessian) {
  const std::vector<float> xs{1, -2, 0.5, 1.5}, ws{0.3, -0.2, 0.6};
  std::vector<double> diagonal(3);
  for (float x : xs) {
    double total = 0;
    for (float w : ws)
      total += std::exp(w * x);
    for (int i = 0; i < 3; ++i) {
      double p = std::exp(ws[i] * x) / total;
      diagonal[i] += x * x * p * (1 - p) / 4;
    }
  }
  for (bool from_logits : {false, true}) {
    Module m("curvature");
    Variable w =
        m.parameter("w", f32, {3}, [&](Tensor, DType, const Shape&) { return constant({3}, ws); });
    Sophia sophia(m / "sophia", {w}, {.lr = 0, .beta2 = 0, .interval = 1});
    m.entry("train", [&](Entry&) {
      Tensor logits = constant({4, 1}, xs) * w;
      sophia.step(nn::cross_entropy(logits, zeros(i32, {4})),
                  {.logits = from_logits ? std::optional(logits) : std::nullopt});
    });
    runtime::Context context(compile(m).load());
    constexpr int draws = 20'000;
    std::vector<double> mean(3);
    for (int draw = 0; draw < draws; ++draw) {
      context.call("train", {});
      for (int i = 0; i < 3; ++i)
        mean[i] += element(context.weights().get("sophia.hessian.w"), i) / draws;
    }
    for (int i = 0; i < 3; ++i) // four standard errors
      EXPECT_NEAR(mean[i], diagonal[i], 0.05 * diagonal[i]) << from_logits;
  }
}

TEST(Rules, KeepF32StateForHalfParameters) {
  Module m("halves");
  Variable w = m.parameter("w", f16, {2}, init::constant(1));
  Adam adam(m / "adam", {w}, {.lr = 0.25});
  m.entry("train", [&](Entry&) { adam.step(sum(w * constant<float>({2}, {1e-4, 0}))); });
  runtime::Context context(compile(m).load());
  context.call("train", {});
  EXPECT_EQ(elements(context.weights().get("w")), (std::vector{0.75, 1.0}));
}

using Mistakes = test::Dsl;

TEST_F(Mistakes, OfOptimizersNameTheLine) {
  Variable w = m.parameter("w", f32, {2, 2}), b = m.parameter("b", f32, {2});
  Variable count = m.state("count", i32, {});
  EXPECT_MISTAKE(SGD(m / "a", {w}, {.lr = -1}), "optim::SGD: lr must be 0 or more, not -1");
  EXPECT_MISTAKE(Lion(m / "a", {w}, {.beta2 = 1}), "optim::Lion: beta2 must be in [0, 1), not 1");
  EXPECT_MISTAKE(Adam(m / "a", {w, w}), "optim::Adam: 'w' is given twice");
  EXPECT_MISTAKE(LAMB(m / "a", {count}), "optim::LAMB: 'count' is i32, and cannot be trained");
  EXPECT_MISTAKE(
      Muon(m / "a", {b}),
      "optim::Muon: 'b' is [2], and no matrix; give it to another optimizer, in optim::Groups");
  EXPECT_MISTAKE(cosine(0), "optim::cosine: steps must be above 0, not 0");

  SGD sgd(m / "a", {w}, {.momentum = 0.9});
  LossScale scaled(m / "scale", sgd);
  EXPECT_MISTAKE(Groups({sgd, sgd}), "optim::Groups: 'w' is in two groups");
  EXPECT_MISTAKE(Groups({scaled}), "optim::Groups: the groups share a backward pass, so "
                                   "DataParallel and LossScale go around them all");
  EXPECT_MISTAKE(ClipByValue(scaled, 1), "optim::ClipByValue: would hide an infinite gradient; put "
                                         "it inside SkipNonFinite or LossScale");
  SGD wrapped(m / "wrapped", {w, b});
  Accumulate sums(m / "sums", DataParallel(m, wrapped, batch), 2);
  in_entry([&] {
    EXPECT_MISTAKE(wrapped.step(sum(w)), "optim::step: a DataParallel wraps this optimizer; step "
                                         "that, or each rank would train by itself");
    sums.step(sum(w));
    EXPECT_MISTAKE(sums.step(sum(b)), "optim::step: optim::Accumulate: an earlier loss depended on "
                                      "other parameters; give each an Accumulate of its own");
    EXPECT_MISTAKE(sgd.step(sum(b)),
                   "optim::step: the loss depends on none of the optimizer's parameters");
    sgd.step(sum(w));
    m.freeze();
    EXPECT_MISTAKE(sgd.step(sum(w)), "optim::step: all of the optimizer's parameters are frozen");
  });
  EXPECT_TRUE(m.parameters().empty());
  EXPECT_MISTAKE(DataParallel(m, sgd, batch, {.shard_state = true}),
                 "optim::DataParallel: shard: 'a.momentum_buffer.w' has been used whole; shard it "
                 "before any entry point does");
}

} // namespace
} // namespace ingot::testing
