// vjp, jvp and their kin against derivatives worked out by hand, and what checkpoint saves.
#include "tests/support/backends.h"

#include <gmock/gmock.h>

namespace ingot::testing {
namespace {

using ::testing::ElementsAre;

/// Of x = [1, 2, 3].
std::vector<double> at_123(const std::function<Tensor(Tensor)>& f) {
  return elements(
      evaluate({make_array(f64, {3}, {1, 2, 3})}, [&](const Tensors& x) { return f(x[0]); }));
}

Tensor direction() { return constant<double>({3}, {1, 10, 100}); }

/// [x0, x0*x1, x0*x1*x2], by a loop.
Tensor products(const Tensor& x) {
  auto step = [](const Tensors& p, const Tensors& factor) {
    Tensor next = p[0] * factor[0];
    return Scanned{{next}, {next}};
  };
  return scan(step, {ones(f64, {})}, {x}).ys[0];
}

TEST(Transforms, TheJacobianHasARowForEachOutput) {
  EXPECT_THAT(at_123([](Tensor x) { return jacobian(products(x), x); }),
              ElementsAre(1, 0, 0, 2, 1, 0, 6, 3, 2));
}

TEST(Transforms, VjpAndJvpMultiplyByItFromEitherSide) {
  EXPECT_THAT(at_123([](Tensor x) { return vjp(products(x), x, direction()); }),
              ElementsAre(621, 310, 200));
  EXPECT_THAT(at_123([](Tensor x) { return jvp(products(x), x, direction()); }),
              ElementsAre(1, 12, 236));
  EXPECT_THAT(at_123([](Tensor x) { return jvp(direction(), x, 1); }), ElementsAre(0, 0, 0));
}

TEST(Transforms, JvpMovesSeveralInputsAtOnce) {
  auto f = [](Tensor x) {
    Tensor w = direction();
    return stack(jvp(Tensors{x * w, x}, {x, w}, {w, x}));
  };
  EXPECT_THAT(at_123(f), ElementsAre(2, 104, 10009, 1, 10, 100));
}

TEST(Transforms, HigherOrdersPassThroughLoopsAndBranches) {
  // The Hessian of x0 + x0*x1 + x0*x1*x2 is [[0, 4, 2], [4, 0, 1], [2, 1, 0]].
  EXPECT_THAT(at_123([](Tensor x) { return hvp(sum(products(x)), x, direction()); }),
              ElementsAre(240, 104, 12));
  auto third = [](Tensor x) {
    Tensor y = cond(sum(x) > 0, [&] { return x * x * x * x; }, [&] { return x; });
    for (int order = 0; order < 3; ++order)
      y = grad(sum(y), x);
    return y;
  };
  EXPECT_THAT(at_123(third), ElementsAre(24, 48, 72));
}

TEST(Transforms, ValueAndGradCountsOnlyTheArgument) {
  auto f = [](Tensor x) {
    auto [value, gradient] = value_and_grad([&](Tensor a) { return sum(a * x); }, x);
    return gradient + value * 10;
  };
  EXPECT_THAT(at_123(f), ElementsAre(141, 142, 143));
}

TEST(Transforms, ABranchThatIsNotTakenSpoilsNoGradient) {
  auto root = [](Tensor a) { return cond(a > 0, [&] { return sqrt(a); }, [&] { return a * 3; }); };
  auto f = [&](Tensor x) { return grad(sum(vmap(root, x * 4 - 8)), x); };
  EXPECT_THAT(at_123(f), ElementsAre(12, 12, 1));
}

TEST(Transforms, ACustomRuleReplacesTheDerivativeOfItsInputsAlone) {
  auto f = [](Tensor x) {
    Tensor scale = direction();
    Tensor y = custom_vjp([&](Tensor a) { return round(a / 2) * scale; },
                          [](Tensor a, Tensor, Tensor g) { return g * a; }, x);
    return concatenate(grad(sum(y * 7), Tensors{x, scale}));
  };
  EXPECT_THAT(at_123(f), ElementsAre(7, 14, 21, 0, 7, 14));
}

TEST(Transforms, ACustomRuleGivesAWhileLoopADerivative) {
  auto f = [](Tensor x) {
    auto doubled = [](Tensor a) {
      return while_loop([](Tensor v) { return max(v) < 20; }, [](Tensor v) { return v * 2; }, a);
    };
    return grad(
        sum(custom_vjp(doubled, [](Tensor a, Tensor y, Tensor g) { return g * y / a; }, x)), x);
  };
  EXPECT_THAT(at_123(f), ElementsAre(8, 8, 8));
}

TEST(Transforms, VmapTakesAndPutsItsAxisAnywhere) {
  auto f = [](Tensor x) {
    Tensor columns = stack({x, x * 10});
    auto scale = [](const Tensors& v) { return Tensors{v[0] * v[1]}; };
    return vmap(scale, {columns, x}, {.in_axes = {-1, 0}, .out_axis = 1})[0];
  };
  EXPECT_THAT(at_123(f), ElementsAre(1, 4, 9, 10, 40, 90));
}

TEST(Transforms, AGradientInsideALoopReachesAVariable) {
  Module module("descent");
  Variable w = module.parameter("w", f32, {}, init::constant(8));
  module.entry("main", [&](Entry& e) {
    auto step = [&](const Tensors&, const Tensors&) {
      w.assign(w - grad(w * w, w) / 4);
      return Scanned{{}, {w.value()}};
    };
    e.output("y", scan(step, {}, {}, {.length = 3}).ys[0]);
  });
  EXPECT_THAT(elements(runtime::Context(compile(module).load()).call("main", {}).at("y")),
              ElementsAre(4, 2, 1));
}

/// The memory of a context for the gradient of eight blocks of eight layers.
std::uint64_t bytes_for_gradient(bool with_checkpoints) {
  Module module("deep");
  Variable w = module.parameter("w", f32, {64, 64});
  module.entry("main", [&](Entry& e) {
    Tensor x = e.input("x", f32, {4096, 64}), h = x;
    auto block = [&] {
      Tensor inner = h;
      for (int layer = 0; layer < 8; ++layer)
        inner = tanh(matmul(inner, w));
      return inner;
    };
    for (int i = 0; i < 8; ++i)
      h = with_checkpoints ? checkpoint(block) : block();
    e.output("dx", grad(sum(h), x));
  });
  std::uint64_t bytes = 0;
  ingot_context_options options = INGOT_INIT(ingot_context_options);
  options.threads = 1;
  runtime::check(ingot_context_bytes(compile(module).load().model().get(), &options, &bytes));
  return bytes;
}

TEST(Transforms, CheckpointsKeepOneTensorABlock) {
  constexpr std::uint64_t tensor = 4096 * 64 * 4;
  EXPECT_GE(bytes_for_gradient(false), 63 * tensor);
  EXPECT_LE(bytes_for_gradient(true), (8 + 8 + 2) * tensor);
}

} // namespace
} // namespace ingot::testing
