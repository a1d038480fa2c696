// The host's real block sizes and thresholds, which the op harness's small tensors do not reach.
#include "tests/support/backends.h"

namespace ingot::testing {
namespace {

void expect_right(const std::vector<Extents>& shapes,
                  const std::function<Tensor(Module&, std::vector<Tensor>&)>& build) {
  Module module("large");
  Random random(11);
  Arrays inputs;
  module.entry("main", [&](Entry& e) {
    std::vector<Tensor> tensors;
    for (const Extents& shape : shapes) {
      std::string name = "x" + std::to_string(tensors.size());
      inputs[name] = random_array(random, f32, shape, -1, 1);
      tensors.push_back(e.input(name, f32, Shape(shape.begin(), shape.end())));
    }
    e.output("y", build(module, tensors));
  });
  runtime::Weights weights = compile(module).load();
  runtime::Context one(weights, {.threads = 1}), two(weights, {.threads = 2});
  Array y = call_guarded(one, "main", inputs).at("y");
  EXPECT_TRUE(agree(y, Interpreter(module).call("main", inputs).at("y"), Accuracy::combined));
  EXPECT_TRUE(agree(call_guarded(two, "main", inputs).at("y"), y, Accuracy::exact));
}

TEST(Large, ProductByAPackedMatrix) {
  expect_right({{151, 301}}, [](Module& m, auto& x) {
    return relu(matmul(x[0], m.parameter("w", f32, {301, 333}, init::uniform(-1, 1))));
  });
}

TEST(Large, ProductOfTransposes) {
  expect_right({{301, 311}, {277, 301}},
               [](Module&, auto& x) { return matmul(transpose(x[0]), transpose(x[1])); });
}

TEST(Large, DeepProduct) {
  expect_right({{9, 2101}}, [](Module& m, auto& x) {
    return matmul(x[0], m.parameter("w", f32, {2101, 131}, init::uniform(-1, 1)));
  });
}

// The first and last blocks of rows are packed, and those between them are read in place.
TEST(Large, DeepProductOfASliceThatReachesIntoPadding) {
  expect_right({{801, 1101}, {1101, 19}, {7}}, [](Module&, auto& x) {
    return matmul(dynamic_slice(pad(x[0], {{9, 9}, {0, 0}}), 0, argmax(x[2]), 812), x[1]);
  });
}

// Work that is too small for threads has constant bounds, with which many branches fold away.
TEST(Large, FixedProductsOfFewRowsOnEveryMachine) {
  Module module("thin");
  Random random(11);
  Arrays inputs;
  module.entry("main", [&](Entry& e) {
    auto input = [&](const std::string& name, int64_t rows, int64_t columns) {
      inputs[name] = random_array(random, f32, {rows, columns}, -1, 1);
      return e.input(name, f32, {rows, columns});
    };
    for (int rows : {1, 2, 3}) {
      Tensor x = input("x" + std::to_string(rows), rows, 5);
      for (int columns : {8, 12, 24, 40, 64, 96, 130}) {
        std::string name = std::to_string(rows) + "_" + std::to_string(columns);
        Variable w = module.parameter("w" + name, f32, {5, columns}, init::uniform(-1, 1));
        e.output("packed" + name, matmul(x, w));
        e.output("plain" + name, matmul(x, input("b" + name, 5, columns)));
      }
    }
  });
  const Arrays expected = Interpreter(module).call("main", inputs);
  for (Backend backend : backends()) {
    backend.target.machine.cycles_per_part = cpu::Machine{}.cycles_per_part;
    runtime::Context context(backend.compile(module).load());
    for (const auto& [name, actual] : call_guarded(context, "main", inputs))
      EXPECT_TRUE(agree(actual, expected.at(name), Accuracy::combined))
          << name << " on " << backend.name;
  }
}

TEST(Large, WinogradWithWeightsKeptAndNot) {
  for (auto [channels, side] : {std::pair(32, 41), std::pair(112, 7)}) {
    expect_right({{1, 2, side, side}}, [channels](Module& m, auto& x) {
      nn::Conv2d first(m / "first", 2, channels, 1), last(m / "last", channels, 2, 1);
      return last(nn::Conv2d(m / "middle", channels, channels, 3, {.padding = 1})(first(x[0])));
    });
  }
}

TEST(Large, Map) {
  expect_right({{301, 1003}, {1003}}, [](Module&, auto& x) { return tanh(x[0] + x[1]); });
}

TEST(Large, LongSum) {
  expect_right({{1'000'003}}, [](Module&, auto& x) { return sum(x[0] + 1); });
}

TEST(Large, RowsTooLongToKeep) {
  expect_right({{3, 100'003}}, [](Module&, auto& x) { return softmax(x[0]) * 100'000; });
}

TEST(Large, ColumnSums) {
  expect_right({{1003, 301}}, [](Module&, auto& x) { return sum(x[0], 0); });
}

TEST(Large, AChainOf100000OpsOverflowsNoStack) {
  constexpr int pairs = 50'000;
  Module module("chain");
  module.entry("main", [&](Entry& e) {
    Tensor x = e.input("x", f64, {5}), y = x;
    for (int i = 0; i < pairs; ++i)
      y = x - -y;
    e.output("y", y);
    e.output("slope", grad(sum(y), x));
  });
  Arrays inputs{{"x", make_array(f64, {5}, {0, 1, 2, 3, 4})}};
  for (const Arrays& outputs : {runtime::Context(compile(module).load()).call("main", inputs),
                                Interpreter(module).call("main", inputs)}) {
    EXPECT_EQ(element(outputs.at("y"), 2), 2 * (pairs + 1));
    EXPECT_EQ(element(outputs.at("slope"), 2), pairs + 1);
  }
}

} // namespace
} // namespace ingot::testing
