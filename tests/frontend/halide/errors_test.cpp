#include "tests/frontend/halide/ops.h"
#include "tests/support/backends.h"

#include <gmock/gmock.h>

namespace ingot::testing {
namespace {

using halide::Definition;
using Halide::Func;
using ::testing::AllOf;
using ::testing::HasSubstr;

const Halide::Var x("x"), xi("xi");

/// The error from compiling the op on f32[n], with its gradient. It has to name the op's call.
std::string error_of(const halide::Op& op, const std::string& target = "host", int64_t most = 100) {
  int line = 0;
  try {
    Module module("faulty");
    Dim n = module.dim("n", {.max = most});
    module.entry("main", [&](Entry& e) {
      Tensor input = e.input("x", f32, {n});
      Tensor y = (line = __LINE__, op({input}));
      e.output("y", y);
      e.output("dx", grad(sum(y), input));
    });
    compile(module, {.target = target});
  } catch (const Error& error) {
    EXPECT_THAT(error.what(), HasSubstr("errors_test.cpp:" + std::to_string(line) + ": faulty: "));
    return error.what();
  }
  return "no error";
}

std::string error_of(Func (*define)(Definition&), const std::string& target = "host",
                     int64_t most = 100) {
  return error_of({"faulty", same_as_first, define}, target, most);
}

Func doubled(Definition& d) { return Halide::lambda(x, d.inputs[0](x) * 2); }

TEST(HalideErrors, ComeFromTheShapeRule) {
  EXPECT_THAT(error_of({"faulty",
                        [](const halide::Shapes&) -> Shape {
                          throw std::invalid_argument("needs an image");
                        },
                        doubled}),
              HasSubstr("needs an image"));
  EXPECT_THAT(
      error_of({"faulty", [](const halide::Shapes& s) { return Shape{s[0][0], 3}; }, doubled}),
      HasSubstr("its Func has 1 dimensions, but its shape rule gave [n, 3]"));
  EXPECT_THAT(error_of({"faulty", [](const halide::Shapes& s) { return Shape{s[0][1]}; }, doubled}),
              HasSubstr("it uses [1] of a list of 1"));
  EXPECT_THAT(error_of({"faulty", nullptr, doubled}), HasSubstr("needs a shape rule"));
  EXPECT_THAT(error_of(doubled, "host", int64_t{1} << 32), HasSubstr("Halide counts in 32 bits"));
}

TEST(HalideErrors, ComeFromTheDefinition) {
  EXPECT_THAT(error_of([](Definition&) { return Func(); }), HasSubstr("not defined"));
  EXPECT_THAT(error_of([](Definition& d) { return Halide::lambda(x, d.inputs[0](x, x)); }),
              HasSubstr("2 arguments"));
  EXPECT_THAT(error_of([](Definition& d) { return Halide::lambda(x, d.inputs[0](xi)); }),
              HasSubstr("Undefined variable \"xi\""));
  EXPECT_THAT(error_of([](Definition& d) { return Halide::lambda(x, d.inputs[3](x)); }),
              HasSubstr("it uses [3] of a list of 1"));
  EXPECT_THAT(error_of([](Definition& d) {
                Func pair;
                pair(x) = {d.inputs[0](x), 1};
                return pair;
              }),
              HasSubstr("Tuple"));
  EXPECT_THAT(
      error_of([](Definition& d) { return Halide::lambda(x, Halide::print(d.inputs[0](x))); }),
      HasSubstr("needs Halide's runtime"));
}

TEST(HalideErrors, NameSizesForWhichAReadIsOutOfBounds) {
  EXPECT_THAT(
      error_of([](Definition& d) { return Halide::lambda(x, d.inputs[0](x + 1)); }),
      HasSubstr(
          "it reads input 0 from 1 to 1 along dimension 0, which runs from 0 to 0, when n is 1"));
  EXPECT_THAT(
      error_of([](Definition& d) { return Halide::lambda(x, d.inputs[0](x + d.extents[0] / 77)); },
               "cuda"),
      AllOf(HasSubstr("it reads input 0"), HasSubstr("when n is 77")));
  EXPECT_THAT(error_of([](Definition& d) {
                return Halide::lambda(x, d.inputs[0](Halide::cast<int>(d.inputs[0](x))));
              }),
              HasSubstr("bounded"));
}

TEST(HalideErrors, ComeFromSchedules) {
  auto with_schedule = [](void (*schedule)(Func&), const std::string& target) {
    return error_of({"faulty", same_as_first,
                     [=](Definition& d) {
                       Func f = doubled(d);
                       d.schedule_cpu = d.schedule_gpu = [=]() mutable { schedule(f); };
                       return f;
                     }},
                    target);
  };
  EXPECT_THAT(with_schedule([](Func& f) { f.parallel(xi); }, "host"), HasSubstr("xi"));
  EXPECT_THAT(with_schedule([](Func& f) { f.gpu_tile(x, xi, 8); }, "host"), HasSubstr("GPU"));
  EXPECT_THAT(with_schedule([](Func& f) { f.gpu_tile(x, xi, 4096); }, "opencl"),
              HasSubstr("1024 threads, not 4096"));
  EXPECT_THAT(with_schedule([](Func& f) { f.gpu_threads(x); }, "cuda"), HasSubstr("loop"));
}

TEST(HalideErrors, ComeFromPromisesThatAScheduleBreaks) {
  EXPECT_THAT(error_of([](Definition& d) {
                Func inner =
                         Halide::lambda(x, Halide::BoundaryConditions::repeat_edge(d.inputs[0])(x)),
                     f = Halide::lambda(x, inner(x) + 1);
                d.schedule_cpu = [=]() mutable {
                  Halide::Var outer;
                  f.split(x, outer, xi, 16);
                  inner.compute_at(f, outer).bound_extent(x, 8);
                };
                return f;
              }),
              HasSubstr("a requirement of Halide's fails"));
}

TEST(HalideErrors, RefuseToDropAGradient) {
  EXPECT_THAT(error_of([](Definition& d) {
                Func sums = doubled(d);
                Halide::RDom r(1, d.extents[0] - 1);
                sums(r) += sums(r - 1);
                return Halide::lambda(x, sums(x));
              }),
              AllOf(HasSubstr("scan"), HasSubstr("give the op a gradient of its own")));
  if (INGOT_HALIDE_VERSION < 21)
    return; // which knows this derivative
  EXPECT_THAT(error_of([](Definition& d) {
                return Halide::lambda(x, Halide::strict_float(d.inputs[0](x) * 2));
              }),
              HasSubstr("give the op a gradient of its own"));
}

} // namespace
} // namespace ingot::testing
