// Runs the op harness.
#include "compiler/support/process.h"
#include "tests/compiler/cross/emulator.h"
#include "tests/compiler/harness.h"
#include "tests/compiler/internals.h"

#include <cmath>

namespace ingot::testing {
namespace {

void expect_agreement(const Suite::Item& item, const Suite::Sample& sample, const Arrays& actual,
                      const Arrays& expected, Accuracy accuracy, const char* what) {
  for (const auto& [name, value] : expected)
    EXPECT_TRUE(agree(actual.at(name), value, accuracy))
        << item.entry << ", " << name << ", " << sample.description << ": " << what;
}

/// The host runs every entry point, and all back ends run those in f32. The rest share the others
/// out, since compiling takes most of the time.
Suite::Filter share_of(const Family& family, const Backend& backend) {
  const auto place = static_cast<size_t>(&backend - backends().data());
  if (place == 0 || std::getenv("INGOT_TEST_ALL_TYPES"))
    return nullptr;
  std::set<std::string> kept;
  size_t turn = 0;
  const Suite whole(family);
  for (const Suite::Item& item : whole.items) {
    turn += item.dtype != f32 && !item.is_gradient;
    if (item.dtype == f32 || 1 + turn % (backends().size() - 1) == place)
      kept.insert(item.entry);
  }
  return [kept](const std::string& entry) { return kept.contains(entry); };
}

void check_backend(const Family& family, const Backend& backend) {
  Suite suite(family, Suite::Form::plain, share_of(family, backend));
  Interpreter interpreter(suite.module);
  runtime::Weights weights = backend.compile(suite.module).load();
  runtime::Context one(weights, {.threads = 1}), two(weights, {.threads = 2}),
      five(weights, {.threads = 5});
  for (const Suite::Item& item : suite.items) {
    for (const Suite::Sample& sample : Suite::samples(item)) {
      Arrays outputs = call_guarded(one, item.entry, sample.inputs);
      expect_agreement(item, sample, outputs, interpreter.call(item.entry, sample.inputs),
                       item.accuracy, "against the interpreter");
      using enum Placement;
      for (auto [context, placement] : {std::pair(&one, at_start), std::pair(&one, misaligned),
                                        std::pair(&two, at_start), std::pair(&five, at_end)})
        expect_agreement(item, sample, call_guarded(*context, item.entry, sample.inputs, placement),
                         outputs, Accuracy::exact, "with other threads or addresses");
    }
  }
}

void check_emulated(const Family& family, const std::string& target) {
  if (std::string absence = why_not_emulated(target); !absence.empty())
    GTEST_SKIP() << absence;
  Suite suite(family);
  Interpreter interpreter(suite.module);
  std::vector<EmulatedCall> calls;
  for (const Suite::Item& item : suite.items)
    for (const Suite::Sample& sample : Suite::samples(item))
      calls.push_back({item.entry, sample.inputs, interpreter.call(item.entry, sample.inputs)});
  std::vector<Arrays> results =
      run_emulated(suite.module, miniature(compiler::find_target(target)), calls);
  size_t next = 0;
  for (const Suite::Item& item : suite.items) {
    for (const Suite::Sample& sample : Suite::samples(item)) {
      expect_agreement(item, sample, results[next], calls[next].expected, item.accuracy,
                       "under emulation");
      ++next;
    }
  }
}

/// Compares a gradient, along a random direction, with a central difference of the interpreter's.
void expect_slope(Interpreter& interpreter, const std::string& entry, const Arrays& inputs,
                  const std::string& input, const Array& gradient, Random& random, double step) {
  std::vector<double> direction = elements(random_array(random, f64, gradient.shape(), -1, 1));
  auto terms_at = [&](double distance) {
    Arrays moved = inputs;
    std::span<double> x = moved[input].values<double>();
    for (size_t i = 0; i < x.size(); ++i)
      x[i] += distance * direction[i];
    return elements(interpreter.call(entry, moved).at("terms"));
  };
  std::vector<double> ahead = terms_at(step), behind = terms_at(-step), slopes = elements(gradient);
  double difference = 0, slope = 0, magnitude = 0, rounding = 0;
  for (size_t i = 0; i < ahead.size(); ++i) {
    if (!std::isfinite(ahead[i]))
      return; // the mean or the maximum of nothing
    difference += ahead[i] - behind[i];
    rounding += 1e-15 * std::abs(ahead[i]);
  }
  for (size_t i = 0; i < slopes.size(); ++i) {
    slope += slopes[i] * direction[i];
    magnitude += std::abs(slopes[i]);
  }
  EXPECT_NEAR(slope, difference / (2 * step), 1e-7 * (1 + magnitude) + rounding / step) << input;
}

/// check_backend() holds compiled gradients to the interpreter's.
void check_finite_differences(const Family& family, Suite::Form form) {
  // A gradient has more rounding error than a value, which a short step would magnify.
  double step = form == Suite::Form::second_order ? 1e-6 : 1e-7;
  Suite suite(family, form);
  Interpreter interpreter(suite.module);
  Random random(1);
  for (const Suite::Item& item : suite.items) {
    if (!item.is_gradient || !item.is_smooth || item.dtype != f64)
      continue;
    for (const Suite::Sample& sample : Suite::samples(item)) {
      SCOPED_TRACE(item.entry + ", " + sample.description);
      for (const auto& [name, gradient] : interpreter.call(item.entry, sample.inputs))
        if (name != "terms")
          expect_slope(interpreter, item.entry, sample.inputs, name.substr(1), gradient, random,
                       step);
    }
  }
}

void check_vmap(const Family& family) {
  Suite mapped(family, Suite::Form::mapped);
  Interpreter interpreter(mapped.module), loop(Suite(family, Suite::Form::looped).module);
  runtime::Context context(compile(mapped.module).load());
  for (const Suite::Item& item : mapped.items) {
    for (const Suite::Sample& sample : Suite::samples(item)) {
      Arrays expected = loop.call(item.entry, sample.inputs);
      expect_agreement(item, sample, interpreter.call(item.entry, sample.inputs), expected,
                       Accuracy::exact, "interpreted, against a loop");
      if (!sample.is_special)
        expect_agreement(item, sample, call_guarded(context, item.entry, sample.inputs), expected,
                         item.accuracy, "compiled, against a loop");
    }
  }
}

/// Long texts that differ are reported by the place where they part.
void expect_same_text(const std::string& actual, const std::string& expected, const char* what) {
  size_t same = std::ranges::mismatch(actual, expected).in1 - actual.begin();
  size_t from = same - std::min<size_t>(same, 300);
  EXPECT_EQ(actual.substr(from, 900), expected.substr(from, 900)) << what;
}

void check_text(const Family& family) {
  Suite suite(family);
  for (const char* stage : {"graph", "simplified", "planned"}) {
    std::string text = compiler::print_stage(suite.module, stage, {});
    expect_same_text(printed_again(text), text, stage);
  }
  compiler::TemporaryFolder folder;
  std::string once = compiler::print_stage(suite.module, "simplified", {});
  compiler::write_file(folder / "once.mlir", once);
  Module simplified = compiler::load_model({.path = folder / "once.mlir"}).module;
  expect_same_text(compiler::print_stage(simplified, "simplified", {}), once, "simplified twice");
}

void register_tests() {
  // Its schedules are those of small_sse4, so a sample shows that the rest of the way is right.
  const std::set<std::string> sampled_for_wasm{"c_functions", "indexing", "softmax"};
  for (const Family* family : Family::all()) {
    auto add = [&](const std::string& name, const std::function<void()>& body) {
      add_test("Ops_" + family->name, name, body);
    };
    for (const Backend& backend : backends())
      add(backend.name, [family, &backend] { check_backend(*family, backend); });
    add("aarch64", [family] { check_emulated(*family, "aarch64"); });
    if (std::getenv("INGOT_TEST_ALL_WASM") || sampled_for_wasm.contains(family->name))
      add("wasm32", [family] { check_emulated(*family, "wasm32"); });
    add("finite_differences", [family] { check_finite_differences(*family, Suite::Form::plain); });
    add("second_order", [family] { check_finite_differences(*family, Suite::Form::second_order); });
    add("vmap", [family] { check_vmap(*family); });
    add("text", [family] { check_text(*family); });
  }
}

TEST(Ops, EveryOpHasACase) {
  std::set<std::string> untested = graph_ops();
  ASSERT_FALSE(untested.empty());
  for (const Family* family : Family::all())
    for (const std::string& op : ops_used(Suite(*family).module))
      untested.erase(op);
  EXPECT_EQ(untested, std::set<std::string>());
}

TEST(Ops, WinogradsCasesTakeItOnEveryMachine) {
  const Family& family = **std::ranges::find(Family::all(), "winograd", &Family::name);
  for (const CaseSpec& spec : family.cases()) {
    Suite one(family, Suite::Form::plain,
              [&](const std::string& entry) { return entry == spec.name + ".f32"; });
    for (const char* target : {"x86-64-v2", "x86-64-v3", "x86-64-v4", "aarch64"})
      EXPECT_TRUE(
          compiler::print_stage(one.module, "vector", {.target = target}).find(".winograd.") !=
          std::string::npos)
          << spec.name << " on " << target;
  }
}

} // namespace
} // namespace ingot::testing

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  ingot::testing::register_tests();
  return RUN_ALL_TESTS();
}
