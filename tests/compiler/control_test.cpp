// What branches, loops and computed sizes give, and what they do with checks and variables.
#include "tests/support/backends.h"

#include <ingot/interpreter.h>

#include <gmock/gmock.h>

#include <deque>

namespace ingot::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

Array integer(int value) { return make_array(i32, {}, {1.0 * value}); }

/// Runs a module's entry point "main" on the input "x", compiled both ways and interpreted.
class Runner {
public:
  explicit Runner(const Module& module) : interpreter_(module) {
    for (bool optimize : {true, false})
      contexts_.emplace_back(compile(module, {.optimize = optimize}).load());
  }

  std::vector<double> operator()(const Array& x) {
    Array expected = interpreter_.call("main", {{"x", x}}).at("y");
    for (runtime::Context& context : contexts_)
      EXPECT_TRUE(
          agree(call_guarded(context, "main", {{"x", x}}).at("y"), expected, Accuracy::exact));
    return elements(expected);
  }

  void expect_failure(const Array& x, const std::string& message) {
    auto fails = ThrowsMessage<Error>(HasSubstr(message));
    EXPECT_THAT([&] { interpreter_.call("main", {{"x", x}}); }, fails);
    for (runtime::Context& context : contexts_)
      EXPECT_THAT([&] { context.call("main", {{"x", x}}); }, fails);
  }

  std::vector<double> variable(const std::string& name) {
    for (runtime::Context& context : contexts_)
      EXPECT_TRUE(agree(context.weights().get(name), interpreter_.get(name), Accuracy::exact));
    return elements(interpreter_.get(name));
  }

private:
  Interpreter interpreter_;
  std::deque<runtime::Context> contexts_;
};

class Control : public ::testing::Test {
protected:
  /// With an i32 scalar as its input.
  Runner runner(const std::function<Tensor(Tensor)>& build) {
    m.entry("main", [&](Entry& e) { e.output("y", build(e.input("x", i32, {}))); });
    return Runner(m);
  }

  Module m{"control"};
};

TEST_F(Control, ABranchThatIsNotTakenChecksNothing) {
  Runner run = runner([](Tensor i) {
    Tensor table = constant<float>({3}, {10, 20, 30});
    return cond(i != 7, [&] { return take(table, i); }, [&] { return full(f32, {}, -1); });
  });
  EXPECT_THAT(run(integer(1)), ElementsAre(20));
  EXPECT_THAT(run(integer(7)), ElementsAre(-1));
  run.expect_failure(integer(8), "index 8 is out of range");
}

TEST_F(Control, ABranchComparesItsOwnExtents) {
  Dim n = m.dim("n", {.max = 9});
  m.entry("main", [&](Entry& e) {
    Tensor x = e.input("x", f32, {n});
    e.output("y",
             cond(Operand(n) > 2, [&] { return sum(x * ones(f32, {3})); }, [&] { return max(x); }));
  });
  Runner run(m);
  EXPECT_THAT(run(make_array(f32, {2}, {1, 2})), ElementsAre(2));
  EXPECT_THAT(run(make_array(f32, {3}, {1, 2, 3})), ElementsAre(6));
  run.expect_failure(Array(f32, {4}), "must be equal");
}

TEST_F(Control, AWhileLoopRunsAsOftenAsItsDataSay) {
  // 27 takes 111 steps of the Collatz map to reach 1.
  Runner run = runner([](Tensor start) {
    auto step = [](const Tensors& v) {
      return Tensors{where(v[0] % 2 == 0, v[0] >> 1, v[0] * 3 + 1), v[1] + 1};
    };
    return while_loop([](const Tensors& v) { return v[0] > 1; }, step, {start, zeros(i32, {})})[1];
  });
  EXPECT_THAT(run(integer(27)), ElementsAre(111));
  EXPECT_THAT(run(integer(1)), ElementsAre(0));
}

TEST_F(Control, ACheckComesBeforeTheLoopThatItGuards) {
  Runner run = runner([](Tensor step) {
    Tensor stride = step * 2;
    check(step > 0, "the step must be positive");
    return while_loop([](Tensor i) { return i < 7; }, [&](Tensor i) { return i + stride; }, step);
  });
  EXPECT_THAT(run(integer(1)), ElementsAre(7));
  run.expect_failure(integer(0), "must be positive");
}

TEST_F(Control, AReversedScanKeepsItsOutputsInTheOrderOfTheRows) {
  Runner run = runner([](Tensor start) {
    auto step = [](const Tensors& total, const Tensors& x) {
      return Scanned{{total[0] * 10 + x[0]}, total};
    };
    Scanned result = scan(step, {start}, {constant<int>({3}, {1, 2, 3})}, {.reverse = true});
    return concatenate({result.ys[0], expand_dims(result.carry[0], 0)});
  });
  EXPECT_THAT(run(integer(4)), ElementsAre(432, 43, 4, 4321));
}

TEST_F(Control, ABranchAssignsVariables) {
  Variable even = m.state("even", i32, {}), odd = m.state("odd", i32, {});
  Runner run = runner([&](Tensor x) {
    when(x % 2 == 0, [&] { even.assign(even + x); });
    return cond(x % 2 == 1, [&] { return odd.assign(odd + x), even.value(); }, [&] { return x; });
  });
  for (int x : {2, 3, 4})
    run(integer(x));
  EXPECT_THAT(run(integer(5)), ElementsAre(6));
  EXPECT_THAT(run.variable("odd"), ElementsAre(8));
}

TEST_F(Control, ALoopSeesWhatItsEarlierStepsAssigned) {
  Variable a = m.state("a", i32, {}), b = m.state("b", i32, {}, init::constant(1));
  Variable last = m.state("last", i32, {}),
           unchanged = m.state("unchanged", i32, {}, init::constant(100));
  Runner run = runner([&](Tensor count) {
    Tensor before = b.value();
    auto step = [&](const Tensors&, const Tensors& i) {
      Tensor sum = a + b;
      when(i[0] >= 0, [&] { a.assign(b); });
      b.assign(sum);
      last.assign(before + unchanged);
      return Scanned{};
    };
    scan(step, {}, {arange(as_dim(count, 50))});
    return a.value();
  });
  EXPECT_THAT(run(integer(0)), ElementsAre(0));
  EXPECT_THAT(run.variable("last"), ElementsAre(0));
  EXPECT_THAT(run(integer(10)), ElementsAre(55));
  EXPECT_THAT(run.variable("last"), ElementsAre(101));
  EXPECT_THAT(run(integer(1)), ElementsAre(89));
}

TEST_F(Control, ACheckThatFailsInALaterStepChangesNoVariable) {
  Variable total = m.state("total", i32, {2}), calls = m.state("calls", i32, {});
  Runner run = runner([&](Tensor count) {
    calls.assign(calls + 1);
    auto step = [&](Tensor i) {
      total.assign(total + i);
      check(total < 10, "the total is {}", {total});
      return i - 1;
    };
    return while_loop([](Tensor i) { return i > 0; }, step, count);
  });
  run(integer(2));
  run.expect_failure(integer(4), "the total is 10");
  EXPECT_THAT(run.variable("total"), ElementsAre(3, 3));
  EXPECT_THAT(run.variable("calls"), ElementsAre(1));
}

TEST_F(Control, AComputedSizeIsCheckedAgainstItsBound) {
  Runner run = runner([](Tensor length) {
    return mean(slice(constant<float>({4}, {1, 2, 6, 7}), 0, {.stop = as_dim(length, 4)}));
  });
  EXPECT_THAT(run(integer(3)), ElementsAre(3));
  EXPECT_THAT(run(integer(4)), ElementsAre(4));
  run.expect_failure(integer(5), "5 is no size from 0 to 4");
  run.expect_failure(integer(-1), "-1 is no size from 0 to 4");
}

TEST_F(Control, AnInitialiserCanLoop) {
  Variable powers = m.state("powers", i64, {4}, [](Tensor, DType, const Shape&) {
    auto step = [](const Tensors& p, const Tensors&) { return Scanned{{p[0] * 3}, p}; };
    return scan(step, {ones(i64, {})}, {}, {.length = 4}).ys[0];
  });
  EXPECT_THAT(runner([&](Tensor x) { return powers + x; })(integer(0)), ElementsAre(1, 3, 9, 27));
}

} // namespace
} // namespace ingot::testing
