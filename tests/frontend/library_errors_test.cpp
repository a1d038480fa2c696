// A mistake inside a layer, a loss or an optimizer names the user's line, not the library's.
#include "tests/frontend/support.h"

namespace ingot::test {
namespace {

using LibraryErrors = Dsl;

TEST_F(LibraryErrors, Linear) {
  nn::Linear hidden(m / "hidden", 780, 256);
  in_entry([&] {
    Tensor x = input(f32, {batch, 784});
    EXPECT_MISTAKE(hidden(x), "nn::Linear (hidden.weight is [256, 780]): matmul: cannot multiply "
                              "f32[batch, 784] by f32[780, 256]: the inner extents 784 and 780 "
                              "differ");
  });
  EXPECT_MISTAKE(nn::Linear(m / "hidden", 1, 1),
                 "nn::Linear: parameter: the name 'hidden.weight' is already taken");
  EXPECT_MISTAKE(nn::Linear(m / "negative", -1, 2),
                 "nn::Linear: parameter: the extent -1 of f32[2, -1] is negative");
}

TEST_F(LibraryErrors, CrossEntropy) {
  const std::string needs =
      "nn::cross_entropy: needs logits [N, classes, ...] and integer labels [N, ...], not ";
  in_entry([&] {
    Tensor logits = input(f32, {4, 10});
    EXPECT_MISTAKE(nn::cross_entropy(logits, input(f32, {4})), needs + "f32[4, 10] and f32[4]");
    EXPECT_MISTAKE(nn::cross_entropy(logits, input(i32, {4, 1})),
                   needs + "f32[4, 10] and i32[4, 1]");
    EXPECT_MISTAKE(nn::cross_entropy(logits, input(i32, {1})), needs + "f32[4, 10] and i32[1]");
    EXPECT_MISTAKE(nn::cross_entropy(input(f32), 0), needs + "f32[] and i64[]");
    EXPECT_MISTAKE(nn::cross_entropy(input(f32, {batch, 10}), input(i32, {1})),
                   needs + "f32[batch, 10] and i32[1]");
  });
}

TEST_F(LibraryErrors, AdamWsOptions) {
  EXPECT_MISTAKE(optim::AdamW(m / "adam", m.parameters()),
                 "optim::AdamW: there are no parameters; declare the layers before the optimizer");
  const std::vector all{m.parameter("w", f32, {2})};
  using Options = optim::AdamWOptions;
  for (const auto& mistake : {std::pair(Options{.lr = -1}, "lr must be 0 or more, not -1"),
                              {{.eps = -1}, "eps must be 0 or more, not -1"},
                              {{.weight_decay = -1}, "weight_decay must be 0 or more, not -1"},
                              {{.beta1 = 1}, "beta1 must be in [0, 1), not 1"},
                              {{.beta2 = -0.5}, "beta2 must be in [0, 1), not -0.5"}})
    EXPECT_MISTAKE(optim::AdamW(m / "adam", all, mistake.first),
                   std::string("optim::AdamW: ") + mistake.second);
  EXPECT_EQ(optim::AdamW(m / "adam", all).lr().name(), "adam.lr");
  EXPECT_MISTAKE(optim::AdamW(m / "adam", all),
                 "optim::AdamW: state: the name 'adam.lr' is already taken");
}

TEST_F(LibraryErrors, AdamWsStep) {
  Variable w = m.parameter("w", f32, {2});
  optim::AdamW adam(m / "adam", m.parameters());
  in_entry([&] {
    EXPECT_MISTAKE(adam.step(input(f32)),
                   "optim::step: the loss depends on none of the optimizer's parameters");
    EXPECT_MISTAKE(adam.step(w * w),
                   "optim::step: grad: needs a floating-point scalar to differentiate, not f32[2]");
  });
}

TEST_F(Dsl, SizesStaySmallAndWithinRange) {
  in_entry([&] {
    Tensor x = input(f32, {batch}), rolled = x, shrunk = x;
    for (int i = 0; i < 20; ++i) {
      rolled = concatenate({slice(rolled, 0, {4}), slice(rolled, 0, {.stop = 4})});
      shrunk = slice(shrunk, 0, {2});
    }
    EXPECT_TYPE(rolled, "f32[batch]");
    EXPECT_TYPE(sum(shrunk), "f32[]");
    EXPECT_MISTAKE(top_k(x, -1), "top_k: needs a count of at least 0, not -1");
    EXPECT_THAT(error_of([&] { x*(batch * (1LL << 60)); }),
                testing::HasSubstr("batch may not fit in i64"));
  });
}

} // namespace
} // namespace ingot::test
