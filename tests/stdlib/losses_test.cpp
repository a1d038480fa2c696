// Each loss against PyTorch for 20 steps, and at the edges against the limits of its formula.
#include "tests/frontend/support.h"
#include "tests/stdlib/descent.h"

#include <cmath>
#include <numbers>

namespace ingot::testing {
namespace {

using namespace nn;
using ::testing::Each;
using ::testing::NanSensitiveDoubleNear;
using ::testing::Pointwise;
using Values = std::vector<double>;

constexpr double inf = HUGE_VAL, ln2 = std::numbers::ln2;
constexpr Reduction none = Reduction::none, total = Reduction::sum;

#define A d.trained("a")
#define B d.trained("b")
#define CUBE d.trained("cube")

const Descent::Cases cases{
    DESCENT(mse, mse_loss(A, B)),
    DESCENT(mse_sum, mse_loss(A, B, {total})),
    DESCENT(mse_none, mse_loss(A, B, {none})),
    DESCENT(l1, l1_loss(A, B)),
    DESCENT(l1_sum, l1_loss(A, B, {total})),
    DESCENT(huber, huber_loss(A, B)),
    DESCENT(huber_delta, huber_loss(A, B, {.reduction = total, .delta = 0.3})),

    DESCENT(labels, cross_entropy(A, d.fixed("labels"))),
    DESCENT(labels_none, cross_entropy(A, d.fixed("labels"), {.reduction = none})),
    DESCENT(labels_weighted, cross_entropy(A, d.fixed("labels"), {.weight = d.fixed("weight")})),
    DESCENT(labels_ignored, cross_entropy(A, d.fixed("gaps"), {.ignore_index = -100})),
    DESCENT(labels_smoothed, cross_entropy(A, d.fixed("labels"), {.label_smoothing = 0.2})),
    DESCENT(
        labels_all_options,
        cross_entropy(A, d.fixed("labels"),
                      {.weight = d.fixed("weight"), .ignore_index = 2, .label_smoothing = 0.2})),
    DESCENT(labels_all_options_none,
            cross_entropy(A, d.fixed("gaps"), {d.fixed("weight"), -100, none, 0.2})),
    DESCENT(labels_spatial, cross_entropy(CUBE, d.fixed("pixels"), {.reduction = total})),
    DESCENT(labels_last_axis,
            cross_entropy(CUBE, d.fixed("tokens"),
                          {.weight = d.fixed("weight"), .ignore_index = -100, .axis = -1})),
    DESCENT(probabilities, cross_entropy(A, softmax(B))),
    DESCENT(probabilities_all_options,
            cross_entropy(A, softmax(B), {.weight = d.fixed("weight"), .label_smoothing = 0.2})),
    DESCENT(probabilities_first_axis,
            cross_entropy(A, softmax(B, 0), {.reduction = none, .axis = 0})),

    DESCENT(binary, binary_cross_entropy_with_logits(A, d.fixed("flags"))),
    DESCENT(binary_all_options,
            binary_cross_entropy_with_logits(A, sigmoid(B),
                                             {d.fixed("row_weight"), total, d.fixed("weight")})),

    DESCENT(kl, kl_div(log_softmax(A), softmax(B))),
    DESCENT(kl_batchmean, kl_div(log_softmax(A), softmax(B), {Reduction::batchmean})),
    DESCENT(kl_log_target,
            kl_div(log_softmax(A), log_softmax(B), {.reduction = total, .log_target = true})),

    DESCENT(sigmoid_focal, sigmoid_focal_loss(A, d.fixed("flags"))),
    DESCENT(sigmoid_focal_all_options,
            sigmoid_focal_loss(A, sigmoid(B), {std::nullopt, 0.5, Reduction::mean})),
    DESCENT(softmax_focal, softmax_focal_loss(A, d.fixed("labels"))),
    DESCENT(softmax_focal_all_options,
            softmax_focal_loss(CUBE, d.fixed("tokens"), {d.fixed("weight"), -100, 1.5, total, 2})),

    DESCENT(contrastive, contrastive_loss(A * 0.2, B * 0.2, d.fixed("similar"))),
    DESCENT(contrastive_margin, contrastive_loss(A, B, d.fixed("similar"), {4, total})),
    DESCENT(info_nce, info_nce_loss(A, B)),
    DESCENT(info_nce_temperature, info_nce_loss(A, B, {0.5, total})),
    DESCENT(nt_xent, nt_xent_loss(A, B)),
    DESCENT(nt_xent_temperature, nt_xent_loss(A, B, {0.5, none})),
};

class Losses : public ::testing::TestWithParam<std::string> {};

TEST_P(Losses, FollowPyTorch) {
  Descent::expect_to_follow_pytorch(GetParam(), cases.at(GetParam()));
}

INSTANTIATE_TEST_SUITE_P(Recorded, Losses, ::testing::ValuesIn(Descent::names(cases)),
                         [](const auto& info) { return info.param; });

using Loss = std::function<Tensor(const Tensor& x, const Tensor& y)>;

#define LOSS(...) [](const Tensor& x, const Tensor& y) { return __VA_ARGS__; }

/// Expects the loss's elements, then its gradient for `x`, and then that for `y` if it is given.
void expect_loss(const Loss& loss, const Array& x, const Array& y,
                 const std::vector<Values>& parts) {
  Values expected;
  for (const Values& part : parts)
    expected.insert(expected.end(), part.begin(), part.end());
  auto all = [&](const Tensors& in) {
    Tensor value = loss(in[0], in[1]);
    Tensors flat{reshape(value, {-1})};
    for (size_t i = 1; i < parts.size(); ++i)
      flat.push_back(reshape(grad(sum(value), in[i - 1]), {-1}));
    return concatenate(flat);
  };
  EXPECT_THAT(elements(evaluate({x, y}, all, Accuracy::combined)),
              Pointwise(NanSensitiveDoubleNear(1e-6), expected));
}

Array floats(const Values& values) { return make_array(f32, {std::ssize(values)}, values); }
Array rows(int64_t count, const Values& values) {
  return make_array(f32, {count, std::ssize(values) / count}, values);
}
Array labels(const Values& values) { return make_array(i32, {std::ssize(values)}, values); }

TEST(LossEdges, ErrorsOfZeroAndInfinity) {
  const Array x = floats({1, inf, 2}), y = floats({1, 0, 1});
  expect_loss(LOSS(l1_loss(x, y, {none})), x, y, {{0, inf, 1}, {0, 1, 1}});
  expect_loss(LOSS(huber_loss(x, y, {none})), x, y, {{0, inf, 0.5}, {0, 1, 1}});
}

TEST(LossEdges, ImpossibleAndCertainClasses) {
  const Array x = rows(2, {0, 0, -inf, 1e4, 0, -1e4});
  const Values slopes{-0.5, 0.5, 0, 1, 0, -1};
  expect_loss(LOSS(cross_entropy(x, y, {.reduction = none})), x, labels({0, 2}),
              {{ln2, 2e4}, slopes});
  expect_loss(LOSS(cross_entropy(x, y, {.reduction = none})), x, rows(2, {1, 0, 0, 0, 0, 1}),
              {{ln2, 2e4}, slopes});
  expect_loss(LOSS(cross_entropy(x, y, {.weight = constant<float>({3}, {1, 1, 0})})), x,
              labels({2, 1}), {{1e4}, {0, 0, 0, 1, -1, 0}});
}

TEST(LossEdges, AnIgnoredRowHasNoEffectWhateverItHolds) {
  expect_loss(LOSS(cross_entropy(x, y, {.ignore_index = -1, .label_smoothing = 0.5})),
              rows(3, {0, 0, NAN, 1, -inf, -inf}), labels({0, -1, -1}),
              {{ln2}, {-0.25, 0.25, 0, 0, 0, 0}});
}

TEST(LossEdges, TheMeanOfIgnoredLabelsHasNoGradient) {
  for (const Loss& loss :
       std::vector<Loss>{LOSS(cross_entropy(x, y, {.ignore_index = 1})),
                         LOSS(cross_entropy(x, y, {.ignore_index = 1, .label_smoothing = 0.1})),
                         LOSS(cross_entropy(x, y, {.weight = constant<float>({2}, {1, 0})})),
                         LOSS(softmax_focal_loss(x, y, {.ignore_index = 1}))})
    expect_loss(loss, rows(2, {1, 2, 3, 4}), labels({1, 1}), {{NAN}, {0, 0, 0, 0}});
}

TEST(LossEdges, BinaryLogitsOfAnySize) {
  const Array x = floats({0, 1e4, 1e4, -1e4, inf, -inf, -inf}), y = floats({1, 1, 0, 1, 1, 0, 1});
  expect_loss(LOSS(binary_cross_entropy_with_logits(x, y, {.reduction = none})), x, y,
              {{ln2, 0, 1e4, 1e4, 0, 0, inf}, {-0.5, 0, 1, -1, 0, 0, -1}});
  const double root = std::sqrt(0.5);
  expect_loss(LOSS(sigmoid_focal_loss(x, y, {.alpha = 0.5, .gamma = 0.5})), x, y,
              {{root * ln2 / 2, 0, 5e3, 5e3, 0, 0, inf},
               {-root * (2 + ln2) / 8, 0, 0.5, -0.5, 0, 0, -0.5}});
}

TEST(LossEdges, SoftmaxFocalLossOfCertainAnswers) {
  expect_loss(LOSS(softmax_focal_loss(x, y, {.gamma = 0.5, .reduction = none})),
              rows(3, {1e4, 0, 1e4, 0, 0, -inf}), labels({0, 1, 1}),
              {{0, 1e4, inf}, {0, 0, 1, -1, 1, -1}});
}

TEST(LossEdges, DivergenceFromAProbabilityOfZero) {
  const Array x = floats({-inf, -1, -1});
  const std::vector<Values> expected{{0, 0, 1}, {0, 0, -1}, {0, 0, 2}};
  expect_loss(LOSS(kl_div(x, y, {none})), x, floats({0, 0, 1}), expected);
  expect_loss(LOSS(kl_div(x, y, {none, true})), x, floats({-inf, -inf, 0}), expected);
}

TEST(LossEdges, IdenticalPairsAndZeroVectors) {
  const Array x = rows(2, {1, 2, 1, 2}), nothing = rows(2, {0, 0, 0, 0});
  const Values flat{0, 0, 0, 0};
  expect_loss(LOSS(contrastive_loss(x, y, arange(2), {2, none})), x, x, {{2, 0}, flat, flat});
  expect_loss(LOSS(info_nce_loss(x, y)), nothing, nothing, {{ln2}, flat, flat});
  expect_loss(LOSS(nt_xent_loss(x, y)), x, x, {{std::log(3)}, flat, flat});
  expect_loss(LOSS(nt_xent_loss(x, y)), rows(1, {1, 0}), rows(1, {0, 1}), {{0}, {0, 0}, {0, 0}});
}

Tensor label_of(const Tensor& y) { return argmax(y, 1); }

const std::vector<Loss> means{
    LOSS(mse_loss(x, y)),
    LOSS(l1_loss(x, y)),
    LOSS(huber_loss(x, y)),
    LOSS(cross_entropy(x, y)),
    LOSS(cross_entropy(x, label_of(y))),
    LOSS(cross_entropy(x, label_of(y), {ones(x.dtype(), {3}), 0, Reduction::mean, 0.1})),
    LOSS(binary_cross_entropy_with_logits(x, y, {.pos_weight = 2})),
    LOSS(kl_div(x, y, {Reduction::batchmean})),
    LOSS(sigmoid_focal_loss(x, y, {.reduction = Reduction::mean})),
    LOSS(softmax_focal_loss(x, label_of(y))),
    LOSS(contrastive_loss(x, y, label_of(y) == 0)),
    LOSS(info_nce_loss(x, y)),
    LOSS(nt_xent_loss(x, y))};

TEST(LossEdges, AnEmptyBatchHasNoGradient) {
  Module m("empty");
  Dim batch = m.dim("batch", {.max = 8});
  Variable scale = m.parameter("scale", f32, {3}, init::constant(1));
  m.entry("main", [&](Entry& e) {
    Tensor x = e.input("x", f32, {batch, 3});
    Tensors values, gradients;
    for (const Loss& loss : means) {
      values.push_back(loss(x * scale + scale, x));
      gradients.push_back(grad(values.back(), scale));
    }
    e.output("values", stack(values));
    e.output("gradients", stack(gradients));
  });
  Arrays outputs = runtime::Context(compile(m).load()).call("main", {{"x", Array(f32, {0, 3})}});
  EXPECT_THAT(elements(outputs.at("values")), Each(::testing::IsNan()));
  EXPECT_THAT(elements(outputs.at("gradients")), Each(0));
}

TEST(LossEdges, HalvesAreWidenedFirst) {
  for (DType dtype : {f16, bf16}) {
    Module m("halves");
    m.entry("main", [&](Entry& e) {
      // The square of 320 is too large for f16.
      Tensor x = cast(constant<float>({2, 3}, {320, -3, 0.75, 0.5, 2, -1}), dtype);
      Tensor y = cast(constant<float>({2, 3}, {0.25, 0.75, 0, 0, 0.5, 0.5}), dtype);
      Tensors differences;
      for (const Loss& loss : means) {
        Tensor value = loss(x, y);
        EXPECT_TYPE(value, "f32[]");
        differences.push_back(value - loss(cast(x, f32), cast(y, f32)));
      }
      e.output("differences", stack(differences));
    });
    EXPECT_THAT(elements(Interpreter(m).call("main", {}).at("differences")), Each(0));
  }
}

TEST(LossEdges, ACallFailsOnABadLabelOrExtent) {
  Module m("checked");
  Dim batch = m.dim("batch", {.max = 8}), count = m.dim("count", {.max = 8});
  m.entry("main", [&](Entry& e) {
    Tensor x = e.input("x", f32, {batch, 2});
    e.output("loss", cross_entropy(x, e.input("label", i32, {count}), {.ignore_index = -100}));
  });
  runtime::Context context(compile(m).load());
  auto error_for = [&](const Values& label) {
    return test::error_of(
        [&] { context.call("main", {{"x", rows(2, {1, 2, 3, 4})}, {"label", labels(label)}}); });
  };
  EXPECT_EQ(error_for({-100, 1}), "no error");
  EXPECT_THAT(error_for({-100, -1}),
              ::testing::HasSubstr("label -1 is out of range for 2 classes"));
  EXPECT_THAT(error_for({1}),
              ::testing::ContainsRegex("losses_test.cpp:[0-9]+: nn::cross_entropy"));
}

class LossErrors : public test::Dsl {};

TEST_F(LossErrors, Shapes) {
  in_entry([&] {
    Tensor column = input(f32, {batch, 1}), flat = input(f32, {batch}), x = input(f32, {batch, 3});
    const std::string differ = ": needs two tensors of one shape, not f32[batch, ";
    EXPECT_MISTAKE(mse_loss(column, flat), "nn::mse_loss" + differ + "1] and f32[batch]");
    EXPECT_MISTAKE(l1_loss(x, column), "nn::l1_loss" + differ + "3] and f32[batch, 1]");
    EXPECT_MISTAKE(huber_loss(column, x), "nn::huber_loss" + differ + "1] and f32[batch, 3]");
    EXPECT_MISTAKE(kl_div(x, 0.5), "nn::kl_div" + differ + "3] and f32[]");
    EXPECT_MISTAKE(cross_entropy(x, column), "nn::cross_entropy" + differ + "3] and f32[batch, 1]");
    EXPECT_MISTAKE(binary_cross_entropy_with_logits(column, flat),
                   "nn::binary_cross_entropy_with_logits" + differ + "1] and f32[batch]");
    EXPECT_MISTAKE(contrastive_loss(x, x, column),
                   "nn::contrastive_loss: needs vectors [..., width] and a flag for each pair, not "
                   "f32[batch, 3] and f32[batch, 1]");
    EXPECT_MISTAKE(nt_xent_loss(flat, flat),
                   "nn::nt_xent_loss: needs vectors [N, width], not f32[batch]");
    EXPECT_MISTAKE(cross_entropy(x, x, {.weight = input(f32, {1})}),
                   "nn::cross_entropy: needs a weight for each of the 3 classes, not f32[1]");
    EXPECT_MISTAKE(cross_entropy(input(f32, {batch, seq, 8}), input(i32, {batch, seq})),
                   "nn::cross_entropy: the classes lie along axis 1 by default; for f32[batch, "
                   "seq, 8] and i32[batch, seq], give {.axis = -1}");
    EXPECT_MISTAKE(cross_entropy(x, x, {.axis = 2}),
                   "nn::cross_entropy: f32[batch, 3] has no axis 2 for the classes");
    EXPECT_MISTAKE(softmax_focal_loss(x, x, {.axis = -1}),
                   "nn::softmax_focal_loss: needs logits, and integer labels without their axis "
                   "-1, not f32[batch, 3] and f32[batch, 3]");
    EXPECT_THAT(test::error_of(
                    [&] { binary_cross_entropy_with_logits(column, column, {.pos_weight = x}); }),
                ::testing::HasSubstr("nn::binary_cross_entropy_with_logits: broadcast_to: "));
  });
}

TEST_F(LossErrors, Options) {
  in_entry([&] {
    Tensor x = input(f32, {batch, 3}), label = input(i32, {batch});
    const std::string positive = " must be above 0, not ";
    EXPECT_MISTAKE(huber_loss(x, x, {.delta = 0}), "nn::huber_loss: delta" + positive + "0");
    EXPECT_MISTAKE(info_nce_loss(x, x, {.temperature = NAN}),
                   "nn::info_nce_loss: temperature" + positive + "nan");
    EXPECT_MISTAKE(contrastive_loss(x, x, label, {.margin = -1}),
                   "nn::contrastive_loss: margin" + positive + "-1");
    EXPECT_MISTAKE(cross_entropy(x, label, {.label_smoothing = 2}),
                   "nn::cross_entropy: label_smoothing must be in [0, 1], not 2");
    EXPECT_MISTAKE(cross_entropy(x, x, {.ignore_index = 0}),
                   "nn::cross_entropy: ignore_index needs integer labels, not f32[batch, 3]");
    EXPECT_MISTAKE(sigmoid_focal_loss(x, x, {.alpha = -1}),
                   "nn::sigmoid_focal_loss: alpha must be in [0, 1], not -1");
    EXPECT_MISTAKE(softmax_focal_loss(x, label, {.gamma = -1}),
                   "nn::softmax_focal_loss: gamma must be 0 or more, not -1");
  });
}

} // namespace
} // namespace ingot::testing
