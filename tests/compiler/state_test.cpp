// Variables that entry points write: the results of updates in place, and of those that cannot be.
#include "tests/support/gpu.h"

#include <gmock/gmock.h>

namespace ingot::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

struct Update {
  const char* name;
  /// Assigns to two square variables, and gives an output.
  Tensor (*build)(const Variable& a, const Variable& b);
};

void PrintTo(const Update& update, std::ostream* out) { *out << update.name; }

class State : public ::testing::TestWithParam<Update> {};

TEST_P(State, FollowsTheInterpreter) {
  constexpr int side = 203; // enough for threads on the host
  Module module("state");
  Variable a = module.state("a", f32, {side, side}, init::uniform(-1, 1));
  Variable b = module.state("b", f32, {side, side}, init::uniform(-1, 1));
  module.entry("step", [&](Entry& e) { e.output("y", GetParam().build(a, b)); });

  Interpreter interpreter(module);
  interpreter.call("step", {});
  Array expected = interpreter.call("step", {}).at("y");
  for (const Backend& backend : backends_with({"opencl", "cuda_cut"})) {
    SCOPED_TRACE(backend.name);
    runtime::Weights weights = backend.compile(module).load();
    runtime::Context context(weights, {.threads = 2});
    context.call("step", {});
    EXPECT_TRUE(agree(context.call("step", {}).at("y"), expected, Accuracy::combined));
    for (const char* name : {"a", "b"})
      EXPECT_TRUE(agree(weights.get(name), interpreter.get(name), Accuracy::combined)) << name;
  }
}

using V = const Variable&;

const Update updates[] = {
    {"transposed", [](V a, V) { return a.assign(transpose(a)), a.value(); }},
    {"symmetric", [](V a, V) { return a.assign(a + transpose(a)), sum(a); }},
    {"swapped",
     [](V a, V b) {
       Tensor old = a.value();
       a.assign(b);
       b.assign(old);
       return old;
     }},
    {"rotated",
     [](V a, V b) {
       Tensor old = a.value();
       a.assign(a * 0.6 + b * 0.8);
       b.assign(b * 0.6 - transpose(old) * 0.8);
       return a * b;
     }},
    {"old_value_read_later",
     [](V a, V b) {
       Tensor old = a.value();
       a.assign(tanh(a + b));
       return sum(old, 0) + sum(a, 1);
     }},
    {"multiplied_into_itself", [](V a, V b) { return a.assign(a + matmul(a, b) / 20), max(a); }},
    {"normalised", [](V a, V) { return a.assign(softmax(a * 50) + a), min(a, 0); }},
    {"rows_replaced",
     [](V a, V b) {
       return a.assign(update_slice(a, 0, 7, slice(b, 0, {.stop = 30}))), sum(a, 0);
     }},
    {"rows_moved",
     [](V a, V) { return a.assign(update_slice(a, 0, 1, slice(a, 0, {.stop = -1}))), sum(a, 0); }},
    {"rolled",
     [](V a, V) {
       return a.assign(concatenate({slice(a, 1, {3}), slice(a, 1, {0, 3})}, 1)), sum(a, 0);
     }},
    {"padded",
     [](V a, V) { return a.assign(pad(slice(a, 0, {.stop = -2}), {{0, 2}, {}})), sum(a, 0); }},
    {"added_at",
     [](V a, V) { return a.assign(scatter_add(a, zeros(i32, {2, 1}), 1, 0)), sum(a, 0); }},
    {"summed_up", [](V a, V) { return a.assign(cumsum(a, 0) / 10), sum(a, 1); }},
    {"one_value_twice", [](V a, V b) {
       Tensor both = a * b + 0.5;
       a.assign(both);
       b.assign(both);
       return both;
     }}};

INSTANTIATE_TEST_SUITE_P(Updates, State, ::testing::ValuesIn(updates),
                         ::testing::PrintToStringParamName());

TEST(State, ACheckOnTheNewValueLeavesTheOldOne) {
  Module module("counter");
  Variable count = module.state("count", i32, {5});
  module.entry("add", [&](Entry& e) {
    count.assign(count + e.input("x", i32, {5}));
    check(count < 10, "the count would be {}", {count});
  });
  runtime::Weights weights = compile(module).load();
  runtime::Context context(weights);
  Arrays inputs{{"x", make_array(i32, {5}, {1, 2, 6, 0, 1})}};
  context.call("add", inputs);
  EXPECT_THAT([&] { context.call("add", inputs); },
              ThrowsMessage<Error>(HasSubstr("the count would be 12")));
  EXPECT_TRUE(agree(weights.get("count"), inputs["x"], Accuracy::exact));
}

TEST(State, GradientsReachEachValueOfAVariableAndStopAtAssignments) {
  Module module("assigned");
  Variable v = module.parameter("v", f32, {}, init::constant(3)),
           copy = module.state("copy", f32, {});
  module.entry("main", [&](Entry& e) {
    copy.assign(v);
    e.output("beside_copy", grad(v * copy, v));
    Tensor before = v * v;
    v.assign(v * 2);
    e.output("old_value", grad(before, v));
    e.output("both_values", grad(before + v * v, v));
  });
  Arrays outputs = runtime::Context(compile(module).load()).call("main", {});
  EXPECT_EQ(element(outputs["beside_copy"], 0), 3);
  EXPECT_EQ(element(outputs["old_value"], 0), 6);
  EXPECT_EQ(element(outputs["both_values"], 0), 6 + 12);
}

TEST(State, AnUpdateThatDoesNotFitChangesNothing) {
  Module module("cache");
  Variable cache = module.state("cache", f32, {4});
  module.entry("put", [&](Entry& e) {
    cache.assign(update_slice(cache, 0, e.input("at", i32, {}), ones(f32, {2})));
  });
  runtime::Weights weights = compile(module).load();
  runtime::Context context(weights);
  context.call("put", {{"at", make_array(i32, {}, {1})}});
  EXPECT_THAT(
      [&] { context.call("put", {{"at", make_array(i32, {}, {3})}}); },
      ThrowsMessage<Error>(HasSubstr("2 elements from 3 do not fit in an axis of extent 4")));
  EXPECT_THAT(elements(weights.get("cache")), ::testing::ElementsAre(0, 1, 1, 0));
}

TEST(State, PackedWeightsCanBeReadAndReplaced) {
  Module module("packed");
  Variable w = module.parameter("w", f32, {5, 21});
  module.entry("main", [&](Entry& e) { e.output("y", matmul(e.input("x", f32, {5, 5}), w)); });
  runtime::Weights weights = compile(module).load();
  Random random(3);
  Array value = random_array(random, f32, {5, 21}, -1, 1), identity(f32, {5, 5});
  for (int64_t i = 0; i < 5; ++i)
    set_element(identity, i * 6, 1);
  weights.set("w", value);
  EXPECT_TRUE(agree(weights.get("w"), value, Accuracy::exact));
  EXPECT_TRUE(agree(runtime::Context(weights).call("main", {{"x", identity}}).at("y"), value,
                    Accuracy::exact));
}

TEST(State, ReorderedWeightsCanBeReadAndReplaced) {
  Module module("reordered");
  nn::Conv2d first(module / "first", 1, 17, 1), last(module / "last", 19, 1, 1);
  Variable w = module.parameter("w", f32, {19, 17, 3, 2});
  module.entry("main", [&](Entry& e) {
    e.output("y", last(conv(first(e.input("x", f32, {1, 1, 4, 5})), w)));
  });
  module.entry("copy", [&](Entry& e) { e.output("w", w.value() + 0.5); });
  runtime::Weights weights = compile(module).load();
  Interpreter interpreter(module);
  Random random(3);
  Array value = random_array(random, f32, {19, 17, 3, 2}, -1, 1);
  weights.set("w", value);
  interpreter.set("w", value);
  EXPECT_TRUE(agree(weights.get("w"), value, Accuracy::exact));

  runtime::Context context(weights);
  Arrays inputs{{"x", random_array(random, f32, {1, 1, 4, 5}, -1, 1)}};
  EXPECT_TRUE(agree(context.call("main", inputs).at("y"), interpreter.call("main", inputs).at("y"),
                    Accuracy::combined));
  EXPECT_TRUE(agree(context.call("copy", {}).at("w"), interpreter.call("copy", {}).at("w"),
                    Accuracy::exact));
}

} // namespace
} // namespace ingot::testing
