// What the DSL leaves for each call to check, in the interpreter and in compiled code alike.
#include "tests/frontend/support.h"

#include <ingot/compiler.h>
#include <ingot/interpreter.h>

namespace ingot::test {
namespace {

using runtime::Array;
using runtime::Arrays;
using testing::EndsWith;

class Calls : public Dsl {
protected:
  /// The compiled code's message. The interpreter has words of its own, for the same line and op.
  std::string outcome(const Arrays& inputs) {
    if (!context_)
      context_.emplace(compile(m).load(), runtime::ContextOptions{.threads = 1});
    std::string compiled = error_of([&] { context_->call("main", inputs); });
    std::string line_and_op = compiled.substr(0, compiled.rfind(": "));
    EXPECT_THAT(error_of([&] { Interpreter(m).call("main", inputs); }),
                testing::HasSubstr(line_and_op));
    return compiled;
  }

  static std::string at_line(int line, const std::string& message) {
    return at("calls_test.cpp", line, message);
  }

private:
  std::optional<runtime::Context> context_;
};

TEST_F(Calls, CompareExtentsThatCouldNotBeProvedEqual) {
  const int line = __LINE__ + 1;
  m.entry("main", [&](Entry& e) {
    Tensor x = e.input("x", f32, {batch});
    e.output("sum", x + e.input("y", f32, {seq}));
  });
  EXPECT_EQ(outcome({{"x", Array(f32, {3})}, {"y", Array(f32, {3})}}), "no error");
  // Only a constant 1 stretches.
  EXPECT_EQ(outcome({{"x", Array(f32, {1})}, {"y", Array(f32, {3})}}),
            at_line(line + 2, "add (+): the extents seq and batch must be equal, but are 3 and 1"));
}

TEST_F(Calls, CompareTheInnerExtentsOfAnUnusedProduct) {
  const int line = __LINE__ + 1;
  m.entry("main", [&](Entry& e) { matmul(e.input("x", f32, {seq}), ones(f32, {4, 2})); });
  EXPECT_EQ(outcome({{"x", Array(f32, {4})}}), "no error");
  EXPECT_EQ(outcome({{"x", Array(f32, {5})}}),
            at_line(line, "matmul: the extents seq and 4 must be equal, but are 5 and 4"));
}

TEST_F(Calls, CheckThatAReshapeDivides) {
  const int line = __LINE__ + 1;
  m.entry("main", [&](Entry& e) { e.output("y", reshape(e.input("x", f32, {seq}), {-1, 2})); });
  EXPECT_EQ(outcome({{"x", Array(f32, {6})}}), "no error");
  EXPECT_EQ(outcome({{"x", Array(f32, {7})}}),
            at_line(line, "reshape: the extents seq and 2*floordiv(seq, 2) must be equal, "
                          "but are 7 and 6"));
}

TEST_F(Calls, CheckIndices) {
  const int line = __LINE__ + 1;
  m.entry("main", [&](Entry& e) { e.output("y", take(arange(3), e.input("i", i32, {2}))); });
  auto indices = [](int a, int b) { return Arrays{{"i", Array({2}, std::vector{a, b})}}; };
  EXPECT_EQ(outcome(indices(-3, 2)), "no error");
  EXPECT_EQ(outcome(indices(0, 3)),
            at_line(line, "take: index 3 is out of range for an axis of extent 3"));
  EXPECT_EQ(outcome(indices(-4, 2)),
            at_line(line, "take: index -4 is out of range for an axis of extent 3"));
}

TEST_F(Calls, ShowTheLargestValueForWhichACheckFails) {
  const int line = __LINE__ + 1;
  m.entry("main", [&](Entry& e) {
    Tensor x = e.input("x", i32, {batch});
    check((x & 1) == 0, "{} is odd, among {} numbers", {x, batch});
  });
  EXPECT_EQ(outcome({{"x", Array(i32, {0})}}), "no error");
  EXPECT_EQ(outcome({{"x", Array({4}, std::vector{3, 100, 7, 5})}}),
            at_line(line + 2, "check: 7 is odd, among 4 numbers"));
}

TEST_F(Calls, KnowNothingOfAnEntryPointThatFailedToBuild) {
  Variable count = m.state("count", i32, {});
  auto broken = [&](Entry& e) {
    count.assign(count + 1);
    check(false, "left behind");
    sum(e.input("x", f32, {}), 0);
  };
  EXPECT_THAT(error_of([&] { m.entry("main", broken); }), EndsWith("is out of range for f32[]"));
  EXPECT_THROW(m.entry("main", [](Entry&) { throw std::logic_error("own"); }), std::logic_error);
  m.entry("main", [&](Entry& e) { e.output("count", count); });

  runtime::Context context(compile(m).load());
  EXPECT_EQ(context.weights().model().entries().size(), 1U);
  EXPECT_EQ(context.call("main", {}).at("count").values<int32_t>()[0], 0);
}

} // namespace
} // namespace ingot::test
