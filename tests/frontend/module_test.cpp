// Declarations: sizes, variables, entry points and registered modules.
#include "tests/frontend/support.h"

#include <ingot/interpreter.h>

namespace ingot::test {
namespace {

using Modules = Dsl;
using testing::ElementsAre;

INGOT_MODULE(first, m) { m.parameter("w", f32, {2}); }
INGOT_MODULE(second, m) { m.state("count", i64, {}); }

std::vector<std::string> names(const std::vector<Variable>& variables) {
  std::vector<std::string> found;
  found.reserve(variables.size());
  for (const Variable& variable : variables)
    found.push_back(variable.name());
  return found;
}

TEST_F(Modules, ScopesNameAndListParameters) {
  (m / "block" / 1).parameter("w", f32, {});
  (m / "block" / 10).parameter("w", f32, {});
  (m / "block" / 1).state("mean", f32, {});
  m.parameter("top", f32, {});
  EXPECT_THAT(names(m.parameters()), ElementsAre("block.1.w", "block.10.w", "top"));
  EXPECT_THAT(names((m / "block" / 1).parameters()), ElementsAre("block.1.w"));
}

TEST_F(Modules, AVariableShowsItsLatestAssignmentAndKeepsTheLast) {
  Variable count = m.state("count", i32, {2});
  m.entry("step", [&](Entry& e) {
    e.output("before", count);
    count.assign(count + 1);
    e.output("between", count);
    count.assign(count * 10);
  });
  m.entry("reset", [&](Entry&) { count.assign(7); });

  Interpreter interpreter(m);
  interpreter.call("step", {});
  const runtime::Arrays outputs = interpreter.call("step", {});
  EXPECT_EQ(outputs.at("before").values<int32_t>()[1], 10);
  EXPECT_EQ(outputs.at("between").values<int32_t>()[1], 11);
  EXPECT_EQ(interpreter.get("count").values<int32_t>()[1], 110);
  interpreter.call("reset", {});
  EXPECT_EQ(interpreter.get("count").values<int32_t>()[1], 7);
}

TEST_F(Modules, RegisteredOnesAreBuiltByName) {
  EXPECT_EQ(Module::registered("first").name(), "first");
  EXPECT_THAT(names(Module::registered("first").parameters()), ElementsAre("w"));
  EXPECT_EQ(error_of([] { Module::registered("third"); }),
            "no module is named 'third'; the modules are: first, second");
  const detail::Registration twin("first", [](Module&) {});
  EXPECT_EQ(error_of([] { Module::registered("first"); }),
            "more than one module is named 'first'; the modules are: first, second, first");
}

TEST_F(Modules, MistakesInSizes) {
  EXPECT_MISTAKE(m.dim("batch", {.max = 8}), "dim: the name 'batch' is already taken");
  EXPECT_MISTAKE(m.dim("n", {.min = 1}),
                 "dim: the size 'n' needs an upper bound, such as {.max = 1024}");
  EXPECT_MISTAKE(m.dim("n", {.min = 9, .max = 8}),
                 "dim: the size 'n' needs bounds with 0 <= min <= max <= 17592186044416, not 9..8");
  EXPECT_MISTAKE(m.dim("a-b", {.max = 8}),
                 "dim: a size's name must be like a C identifier, not 'a-b'");
}

TEST_F(Modules, ASizeMustBeAnAxisOfAnInput) {
  const std::string advice = "cannot learn the size 'batch': it must be an axis of some input, "
                             "by itself";
  EXPECT_MISTAKE(m.entry("a", [&](Entry& e) { e.input("x", f32, {2 * batch}); }),
                 "input: entry 'a' " + advice);
  EXPECT_MISTAKE(m.entry("b", [&](Entry& e) { e.output("y", arange(batch)); }),
                 "arange: entry 'b' " + advice);
}

TEST_F(Modules, MistakesInDeclaringVariables) {
  (m / "a").parameter("b", f32, {});
  EXPECT_MISTAKE(m.state("a.b", f32, {}), "state: the name 'a.b' is already taken");
  EXPECT_MISTAKE(m.state("__metadata__", f32, {}),
                 "state: the name '__metadata__' is already taken");
  for (const std::string& name : {std::string(), std::string("\xFF"), std::string("a\0b", 3)})
    EXPECT_MISTAKE(m.state(name, f32, {}), "state: a name must be UTF-8 text, and not empty");
  EXPECT_MISTAKE(m.parameter("w", f32, {batch}),
                 "parameter: 'w' needs constant extents, not f32[batch]");
  EXPECT_MISTAKE(m.parameter("w", static_cast<DType>(99), {}), "parameter: 99 is no element type");
  EXPECT_MISTAKE(m.parameter("w", f32, {-1}), "parameter: the extent -1 of f32[-1] is negative");
}

TEST_F(Modules, MistakesInInitialisers) {
  Variable other = m.parameter("other", f32, {2});
  auto too_short = [](Tensor, DType dtype, const Shape&) { return zeros(dtype, {1}); };
  auto copy = [&](Tensor, DType, const Shape&) { return other.value(); };
  EXPECT_MISTAKE(m.parameter("w", f32, {2}, too_short),
                 "parameter: initialiser: 'w' is f32[2], not f32[1]");
  EXPECT_MISTAKE(m.parameter("w", f32, {2}, copy),
                 "parameter: value: an initialiser cannot use the variable 'other'");
  EXPECT_MISTAKE(m.state("w", i32, {2}, init::uniform(0, 1)),
                 "state: random_uniform: needs a floating-point type, not i32");
  auto sized = [&](Tensor, DType, const Shape&) { return ones(f32, {2}) * batch; };
  EXPECT_MISTAKE(m.parameter("w", f32, {2}, sized),
                 "parameter: an initialiser cannot use a named size, such as 'batch'");
  EXPECT_EQ(m.parameter("w", f32, {2}).name(), "w");
}

TEST_F(Modules, MistakesInUsingVariables) {
  Variable w = m.parameter("w", f32, {2}), foreign = Module("other").state("count", i64, {});
  EXPECT_MISTAKE(w.value(),
                 "value: tensors exist only while an entry point or an initialiser is being built");
  in_entry([&] {
    EXPECT_MISTAKE(w.assign(input(f32, {3})), "assign: 'w' is f32[2], not f32[3]");
    EXPECT_MISTAKE(w.assign(input(f64, {2})), "assign: 'w' is f32[2], not f64[2]");
    EXPECT_MISTAKE(w.assign(input(f32)), "assign: 'w' is f32[2], not f32[]");
    EXPECT_MISTAKE(w + foreign, "value: 'count' belongs to another module");
    EXPECT_MISTAKE(foreign.assign(0), "assign: 'count' belongs to another module");
  });
}

TEST_F(Modules, MistakesInEntryPoints) {
  m.entry("main", [&](Entry& e) {
    e.output("y", e.input("x", f32, {}));
    EXPECT_MISTAKE(e.input("x", f32, {}), "input: the name 'x' is already taken");
    EXPECT_MISTAKE(e.output("y", 1), "output: the name 'y' is already taken");
    EXPECT_MISTAKE(e.input("", f32, {}), "input: a name must be UTF-8 text, and not empty");
    auto from_input = [&](Tensor, DType, const Shape&) { return e.input("z", f32, {}); };
    EXPECT_MISTAKE(m.state("s", f32, {}, from_input),
                   "state: input: this entry point is not the one that is being built");
    EXPECT_MISTAKE(m.entry("nested", [](Entry&) {}),
                   "entry: an entry point cannot be added while another one is being built");
  });
  EXPECT_MISTAKE(m.entry("main", [](Entry&) {}), "entry: the name 'main' is already taken");
}

} // namespace
} // namespace ingot::test
