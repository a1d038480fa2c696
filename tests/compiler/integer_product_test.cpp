// Products with quantised weights, in each instruction set that has its own dot products.
#include "tests/compiler/blocks.h"
#include "tests/compiler/cross/emulator.h"

#include <gmock/gmock.h>

namespace ingot::testing {
namespace {

/// Each target that this machine runs, and one without special instructions.
std::vector<Backend> native_backends() {
  const compiler::Target host = compiler::find_target("host");
  std::vector<Backend> all{{"portable", miniature(host)}};
  all[0].target.machine.byte_dot = cpu::ByteDot::portable;
  for (const std::string& name : compiler::target_names())
    if (name.starts_with("x86") || name.starts_with("aarch64"))
      if (const compiler::Target target = compiler::find_target(name); target.runs_here())
        all.push_back({name, miniature(target)});
  // AVX-512's VNNI has the narrow form too, for which few machines have the other encoding.
  if (host.name == "x86-64-v4-vnni" && !compiler::find_target("x86-64-v3-vnni").runs_here()) {
    all.push_back({"narrow vnni", host});
    all.back().target.machine = compiler::find_target("x86-64-v3-vnni").machine;
  }
  return all;
}

size_t integer_products(const Module& module) {
  const std::string text = compiler::print_stage(module, "llvm", {});
  size_t count = 0;
  for (size_t at = 0;
       (at = text.find("define internal void @m.integer_product.", at)) != std::string::npos; ++at)
    ++count;
  return count;
}

class IntegerProduct : public ::testing::TestWithParam<Storage> {
protected:
  IntegerProduct() {
    const Dim n = m.dim("n", {.max = 100});
    const Variable w = stored(m, "w", {columns, depth}, GetParam()),
                   bias = m.parameter("bias", f32, {columns}, init::normal(0, 1));
    m.entry("main", [&](Entry& e) {
      e.output("y", matmul(e.input("x", f32, {n, depth}), transpose(w)) + bias);
    });
    Interpreter interpreter(m);
    Random random(1);
    for (const int rows : {0, 1, 2, 3, 67}) {
      const Activations x(random, {rows, depth});
      calls.push_back({"main", {{"x", x.noisy}}, interpreter.call("main", {{"x", x.exact}})});
    }
  }

  /// Neither fills its last vector: of columns, or of chunks.
  const int columns = 301, depth = block_elements(GetParam()) == 32 ? 19 * 32 : 768;
  Module m{"m"};
  std::vector<EmulatedCall> calls;
};

TEST_P(IntegerProduct, MatchesTheInterpreterWithAnyRowsAndThreads) {
  for (const Backend& backend : native_backends()) {
    SCOPED_TRACE(backend.name);
    const runtime::Weights weights = backend.compile(m).load();
    runtime::Context one(weights, {.threads = 1}), five(weights, {.threads = 5});
    for (const EmulatedCall& call : calls) {
      const Array y = call_guarded(one, "main", call.inputs).at("y");
      EXPECT_TRUE(agree(y, call.expected.at("y"), Accuracy::combined));
      EXPECT_TRUE(agree(call_guarded(five, "main", call.inputs).at("y"), y, Accuracy::exact));
    }

    auto first_row = [](const Array& rows) {
      std::vector<double> values = elements(rows);
      values.resize(rows.shape()[1]);
      return make_array(f32, {1, rows.shape()[1]}, values);
    };
    const Arrays& many = calls.back().inputs;
    EXPECT_TRUE(agree(one.call("main", {{"x", first_row(many.at("x"))}}).at("y"),
                      first_row(one.call("main", many).at("y")), Accuracy::exact));
  }
}

TEST_P(IntegerProduct, MatchesTheInterpreterOnArm) {
  if (const std::string absence = why_not_emulated("aarch64"); !absence.empty())
    GTEST_SKIP() << absence;
  for (const char* target : {"aarch64", "aarch64-dotprod"}) {
    const std::vector<Arrays> results =
        run_emulated(m, miniature(compiler::find_target(target)), calls);
    for (size_t i = 0; i < calls.size(); ++i)
      EXPECT_TRUE(agree(results[i].at("y"), calls[i].expected.at("y"), Accuracy::combined))
          << target;
  }
}

INSTANTIATE_TEST_SUITE_P(Formats, IntegerProduct, block_formats, format_name);

TEST(IntegerProducts, UseEachTargetsDotProduct) {
  Module m("m");
  const Variable w = stored(m, "w", {64, 64}, Storage::q4_0);
  m.entry("main", [&](Entry& e) { e.output("y", matmul(w, e.input("x", f32, {64}))); });
  for (auto [target, instruction] : {std::pair("x86-64-v2", "pmaddubsw"),
                                     {"x86-64-v3", "vpmaddubsw[^\n]*ymm"},
                                     {"x86-64-v3-vnni", "[{]vex[}]\tvpdpbusd[^\n]*ymm"},
                                     {"x86-64-v4", "vpmaddubsw[^\n]*zmm"},
                                     {"x86-64-v4-vnni", "vpdpbusd[^\n]*zmm"},
                                     {"aarch64", "smlal"},
                                     {"aarch64-dotprod", "sdot"}})
    EXPECT_TRUE(::testing::Value(compiler::print_stage(m, "asm", {.target = target}),
                                 ::testing::ContainsRegex(instruction)))
        << target;
}

TEST(IntegerProducts, HoldTheLargestCodesAndActivations) {
  for (const Storage storage : {Storage::q8_0, Storage::q4_0, Storage::q5_0, Storage::q6_k}) {
    Module m("m");
    const Variable w = stored(m, "w", {3, 256}, storage);
    // Bytes of 0x3C make a finite f16 anywhere.
    const int size = block_bytes(storage), half = storage == Storage::q6_k ? size - 2 : 0;
    Array blocks(u8, {3, std::int64_t{256} / block_elements(storage) * size});
    for (std::int64_t i = 0; i < blocks.size(); ++i)
      set_element(blocks, i,
                  i % size == half + 1 ? 0x3C
                                       : std::array{0xFF, 0x80, 0x7F}[i / blocks.shape()[1]]);
    w.start_from([&] { return blocks; });
    m.entry("main", [&](Entry& e) { e.output("y", matmul(w, e.input("x", f32, {256}))); });
    Interpreter interpreter(m);
    for (const Backend& backend : native_backends()) {
      runtime::Context context(backend.compile(m).load());
      for (const double value : {-127.0, 127.0}) {
        const Arrays x{{"x", make_array(f32, {256}, std::vector(256, value))}};
        EXPECT_TRUE(agree(context.call("main", x).at("y"), interpreter.call("main", x).at("y"),
                          Accuracy::combined))
            << to_string(storage) << " on " << backend.name;
      }
    }
  }
}

TEST(IntegerProducts, GiveNoNumberForARowThatHoldsNone) {
  Module m("m");
  const Variable w = stored(m, "w", {5, 64}, Storage::q4_1);
  m.entry("main",
          [&](Entry& e) { e.output("y", matmul(e.input("x", f32, {5, 64}), transpose(w))); });
  Array x(f32, {5, 64});
  set_element(x, 3, std::nan(""));
  set_element(x, 64 + 40, -HUGE_VAL);
  set_element(x, 128, 1e-42);
  set_element(x, 192, 1e30);
  for (const Backend& backend : native_backends()) {
    const std::vector<double> y =
        elements(runtime::Context(backend.compile(m).load()).call("main", {{"x", x}}).at("y"));
    for (size_t i = 0; i < y.size(); ++i)
      EXPECT_EQ(std::isfinite(y[i]), i >= 10) << i << " on " << backend.name;
    EXPECT_THAT(std::span(y).subspan(20), ::testing::Each(0.0));
  }
}

TEST(IntegerProducts, TakeEveryWayToUseAMatrix) {
  Module m("m");
  const Dim n = m.dim("n", {.min = 1, .max = 9});
  const Variable turned = stored(m, "turned", {64, 50}, Storage::q8_0, 0),
                 stack = stored(m, "stack", {3, 40, 64}, Storage::q4_0),
                 joined = stored(m, "joined", {96, 64}, Storage::q5_1),
                 halves = stored(m, "halves", {33, 64}, Storage::q4_0, -1, bf16);
  auto add = [&](const std::string& name, const std::function<Tensor(Tensor, Tensor)>& product) {
    m.entry(name, [&](Entry& e) {
      const Tensor x = e.input("x", f32, {3, n, 64});
      e.output("y", product(x, e.input("i", i32, {})));
    });
    return name;
  };
  const std::vector<std::string> entries{
      add("columns", [&](Tensor x, Tensor) { return tanh(matmul(x, turned)); }),
      add("on_the_left", [&](Tensor x, Tensor) { return einsum("kc,bnk->cnb", {turned, x}); }),
      add("batch", [&](Tensor x, Tensor) { return einsum("bnk,bck->bnc", {x, stack}); }),
      add("expert", [&](Tensor x, Tensor i) { return matmul(x, transpose(take(stack, i, 0))); }),
      add("scanned",
          [&](Tensor x, Tensor) {
            auto step = [&](const Tensors&, const Tensors& rows) {
              return Scanned{{}, {matmul(x, transpose(rows[0]))}};
            };
            return scan(step, {}, {stack.value()}).ys[0];
          }),
      add("slice",
          [&](Tensor x, Tensor) { return matmul(x * 2, transpose(slice(joined, 0, {32, 77}))); })};
  add("halves", [&](Tensor x, Tensor) { return matmul(cast(x, bf16), transpose(halves)); });
  EXPECT_EQ(integer_products(m), entries.size() + 1);
  // These cannot use whole panels or whole rows.
  const std::vector<std::string> decoded{
      add("odd_slice",
          [&](Tensor x, Tensor) { return matmul(x, transpose(slice(joined, 0, {3, 50}))); }),
      add("across", [&](Tensor x, Tensor) { return matmul(x, slice(joined, 0, {0, 64})); })};
  EXPECT_EQ(integer_products(m), entries.size() + 1);

  Interpreter interpreter(m);
  Random random(1);
  for (const Backend& backend : {backends().front(), native_backends().at(1)}) {
    runtime::Context context(backend.compile(m).load());
    for (const int rows : {1, 7}) {
      const Arrays inputs{{"x", Activations(random, {3, rows, 64}).exact},
                          {"i", make_array(i32, {}, {-1})}};
      for (const auto& list : {entries, decoded, {"halves"}})
        for (const std::string& entry : list)
          EXPECT_TRUE(agree(call_guarded(context, entry, inputs).at("y"),
                            interpreter.call(entry, inputs).at("y"), Accuracy::combined))
              << entry << " on " << backend.name;
    }
  }
}

} // namespace
} // namespace ingot::testing
