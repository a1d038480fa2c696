// Mistakes with branches, loops and transformed functions.
#include "tests/frontend/support.h"

namespace ingot::test {
namespace {

using ControlErrors = Dsl;
using testing::EndsWith;

Tensor same(Tensor x) { return x; }
Tensor is_small(Tensor x) { return sum(x) < 1; }

TEST_F(ControlErrors, Branches) {
  in_entry([&] {
    Tensor x = input(f32, {3}), flag = input(boolean);
    auto whole = [&] { return x; };
    auto total = [&] { return sum(x); };
    EXPECT_MISTAKE(cond(x > 0, whole, whole), "cond: needs a condition of bool[], not bool[3]");
    EXPECT_MISTAKE(cond(flag, whole, total),
                   "cond: the second branch gives f32[], but the first gives f32[3]");
  });
}

TEST_F(ControlErrors, Loops) {
  in_entry([&] {
    Tensor x = input(f32, {3});
    auto total = [](Tensor v) { return sum(v); };
    auto drop = [](const Tensors&, const Tensors&) { return Scanned{}; };
    EXPECT_MISTAKE(while_loop(total, same, x),
                   "while_loop: needs a condition of bool[], not f32[]");
    EXPECT_MISTAKE(while_loop(is_small, total, x),
                   "while_loop: the body gives f32[], but takes f32[3]");
    EXPECT_MISTAKE(scan(drop, {x}, {x}),
                   "scan: the step carries nothing on, but was handed f32[3]");
    EXPECT_MISTAKE(scan(drop, {}, {}), "scan: needs a tensor to run over, or a length");
    EXPECT_MISTAKE(scan(drop, {}, {sum(x)}), "scan: f32[] has no axis to run over");
    EXPECT_MISTAKE(scan(drop, {}, {x}, {.length = 4}), "scan: needs 4 rows, not f32[3]");
  });
}

TEST_F(ControlErrors, AMistakeInsideNamesItsOwnLineAndLeavesNothingBehind) {
  in_entry([&] {
    Tensor x = input(f32, {3}), y = input(f32, {4});
    const int first_line = __LINE__;
    auto body = [&](Tensor v) { return v + y; };
    EXPECT_EQ(error_of([&] { while_loop(is_small, body, x); }),
              at(__FILE__, first_line + 1, "add (+): cannot broadcast f32[3] with f32[4]"));
    EXPECT_TYPE(x + input(f32, {3}), "f32[3]");
  });
}

TEST_F(ControlErrors, WhatIsMadeInsideStaysInside) {
  Variable v = m.state("v", f32, {});
  in_entry([&] {
    Tensor x = input(f32, {3}), flag = input(boolean), leaked;
    when(flag, [&] { leaked = -x; });
    EXPECT_MISTAKE(exp(leaked), "exp: the tensor was made inside a branch, a loop or a transformed "
                                "function; to use it outside, return it from there");
    EXPECT_THAT(error_of([&] { when(flag, [&] { input(f32); }); }),
                EndsWith("input: cannot stand inside when"));
    EXPECT_MISTAKE(vmap([&](Tensor a) { return v.assign(a), a; }, x),
                   "assign: 'v' cannot be assigned inside vmap; return its new value instead");
  });
}

TEST_F(ControlErrors, RegionsNestOnlySoDeep) {
  in_entry([&] {
    std::function<Tensor()> endless = [&] { return checkpoint(endless); };
    EXPECT_THAT(error_of(endless), EndsWith("cannot stand inside more than 63 other regions"));
  });
}

TEST_F(ControlErrors, ComputedSizes) {
  in_entry(
      [&] { EXPECT_MISTAKE(as_dim(input(f32), 4), "as_dim: needs an integer scalar, not f32[]"); });
  auto as_output = [](Entry& e) { e.output("y", arange(as_dim(e.input("n", i32, {}), 4))); };
  EXPECT_THAT(
      error_of([&] { m.entry("a", as_output); }),
      EndsWith("output: the caller of 'a' must know this shape beforehand, so it cannot use "
               "the computed size 'computed_0'"));
  auto escaping = [](Entry& e) {
    Tensor n = e.input("n", i32, {});
    Dim length;
    when(n > 0, [&] { length = as_dim(n, 4); });
    e.output("y", sum(arange(length)));
  };
  EXPECT_THAT(
      error_of([&] { m.entry("b", escaping); }),
      EndsWith("arange: entry 'b' uses the computed size 'computed_1' outside the branch or "
               "loop that has it"));
}

TEST_F(ControlErrors, AnOpWithoutADerivativeIsNamedAtItsOwnLine) {
  in_entry([&] {
    Tensor x = input(f32, {3});
    const int first_line = __LINE__;
    Tensor looped = while_loop(is_small, [](Tensor v) { return v * 2; }, x);
    Tensor masked = bitcast(bitcast(x, i32) & -256, f32);
    EXPECT_EQ(error_of([&] { grad(sum(looped), x); }),
              at(__FILE__, first_line + 1,
                 "while_loop: while_loop has no derivative, since its steps cannot be counted "
                 "beforehand; use scan, stop_gradient or custom_vjp"));
    EXPECT_EQ(error_of([&] { jvp(masked, x, 1); }),
              at(__FILE__, first_line + 2, "bitcast: bitcast has no derivative"));
    EXPECT_TYPE(grad(sum(x * stop_gradient(looped + masked)), x), "f32[3]");
  });
}

TEST_F(ControlErrors, AVariablesGradientIsNeverSilentlyPartial) {
  Variable s = m.parameter("s", f32, {3});
  in_entry([&] {
    Tensor before = s.value();
    auto step = [&](const Tensors&, const Tensors&) {
      Tensor loss = sum(s * s);
      EXPECT_TYPE(grad(loss, s), "f32[3]");
      const char* message = "grad: the value of 's' was taken before the loop, but the result "
                            "reads it inside; take it there too";
      EXPECT_MISTAKE(grad(loss, before), message);
      s.assign(s + 1);
      return Scanned{{}, {loss}};
    };
    Tensor looped = sum(scan(step, {}, {}, {.length = 2}).ys[0]);
    Tensor kept = checkpoint([&] { return s.assign(s + 1), sum(s); });
    const char* message = "grad: the result uses a value that 's' was given inside a branch, a "
                          "loop or a checkpoint, whose gradient cannot be reached from outside";
    EXPECT_MISTAKE(grad(looped, s), message);
    EXPECT_MISTAKE(grad(kept, s), message);
    EXPECT_TYPE(grad(sum(s * s), s), "f32[3]");
  });
}

TEST_F(ControlErrors, Transforms) {
  in_entry([&] {
    Tensor x = input(f32, {3}), y = input(f32, {4});
    auto all = [](const Tensors& v) { return v; };
    auto wrong = [&](Tensor, Tensor, Tensor) { return y; };
    EXPECT_MISTAKE(vjp(x * x, x, y), "vjp: f32[4] cannot be a gradient of f32[3]");
    EXPECT_MISTAKE(jvp(x * x, x, y), "jvp: f32[4] cannot be a tangent of f32[3]");
    EXPECT_MISTAKE(jvp(x > 0, x, x),
                   "jvp: bool[3] has no gradient, since it is not floating-point");
    EXPECT_MISTAKE(vmap(all, {x, y}), "vmap: needs 3 rows, not f32[4]");
    EXPECT_MISTAKE(vmap(all, {x, x}, {.in_axes = {0}}), "vmap: has 1 axes for 2 tensors");
    EXPECT_MISTAKE(vmap(same, x, {.out_axis = 1}), "vmap: axis 1 is out of range for f32[3]");
    EXPECT_MISTAKE(custom_vjp(same, wrong, x),
                   "custom_vjp: the rule gives f32[4] as the gradients of f32[3]");
  });
}

} // namespace
} // namespace ingot::test
