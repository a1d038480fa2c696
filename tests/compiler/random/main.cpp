// Compares compiled random graphs with the interpreter: random_graphs --first SEED --count N.
#include "tests/compiler/random/generator.h"
#include "tests/support/gpu.h"

#include <CLI/CLI.hpp>

#include <iostream>

namespace ingot::testing {
namespace {

struct Verdict {
  enum { agrees, discarded, differs } outcome = agrees;
  std::string detail;
};

/// Each seed takes one of these.
std::vector<Backend> candidates;

/// Makes several calls in a row, so that the state carries over.
Verdict judge(const Recipe& recipe) {
  RandomGraph graph(recipe);
  Random random(recipe.seed);
  Backend backend = candidates[recipe.seed % candidates.size()];
  // Without threads, a kernel of fixed sizes has constant bounds, and its branches fold away.
  if (recipe.fixed)
    backend.target.machine.cycles_per_part = cpu::Machine{}.cycles_per_part;
  runtime::Weights weights = backend.compile(graph.module).load();
  runtime::Context context(weights, {.threads = 1 + static_cast<int>(random() % 3)});
  Interpreter interpreter(graph.probe);

  for (int call = 0; call < 3; ++call) {
    auto size = [&] {
      return static_cast<int64_t>(call == 2 ? random() % 3
                                            : 2 + random() % (RandomGraph::max_size - 1));
    };
    auto [n, m] = recipe.fixed.value_or(std::pair{size(), size()});
    Arrays inputs = graph.inputs(random, n, m);
    Arrays expected = interpreter.call("main", inputs),
           actual = call_guarded(context, "main", inputs);
    expected["state"] = interpreter.get("state");
    actual["state"] = weights.get("state");
    for (const auto& [name, value] : actual) {
      ::testing::AssertionResult result = agree(value, expected.at(name), Accuracy::chained);
      if (result)
        continue;
      bool is_near_kink =
          element(expected.at("margin"), 0) < tolerance(recipe.dtype, Accuracy::combined);
      return {is_near_kink ? Verdict::discarded : Verdict::differs,
              backend.name + ", n = " + std::to_string(n) + ", m = " + std::to_string(m) + ", " +
                  name + ": " + result.message()};
    }
  }
  return {};
}

Verdict judge_safely(const Recipe& recipe) {
  try {
    return judge(recipe);
  } catch (const std::exception& error) {
    return {Verdict::differs, error.what()};
  }
}

/// Removes whatever the failure does not need.
Recipe shrink(Recipe recipe) {
  auto keep_if_it_fails = [&](const Recipe& smaller) {
    if (judge_safely(smaller).outcome == Verdict::differs)
      recipe = smaller;
  };
  for (size_t before = 0; before != recipe.steps.size();) {
    before = recipe.steps.size();
    for (auto i = std::ssize(recipe.steps) - 1; i >= 0; --i) {
      Recipe smaller = recipe;
      smaller.steps.erase(smaller.steps.begin() + i);
      keep_if_it_fails(smaller);
    }
  }
  Recipe forward = recipe;
  forward.with_gradients = false;
  keep_if_it_fails(forward);
  return recipe;
}

std::string text_of(const Recipe& recipe) {
  try {
    return compiler::print_stage(RandomGraph(recipe).module, "graph", {});
  } catch (const Error&) {
    return "  the graph cannot be built\n";
  }
}

bool run(uint64_t first, uint64_t count) {
  uint64_t failed = 0, discarded = 0;
  for (uint64_t seed = first; seed < first + count; ++seed) {
    // The last line says where a crash came, and where to resume.
    std::cout << "seed " << seed << '\n' << std::flush;
    Verdict verdict = judge_safely(Recipe(seed));
    if (verdict.outcome == Verdict::discarded) {
      ++discarded;
      std::cout << "  discarded, near a discontinuity: " << verdict.detail << '\n';
    } else if (verdict.outcome == Verdict::differs) {
      ++failed;
      Recipe smallest = shrink(Recipe(seed));
      std::cout << "  FAILED: " << verdict.detail << "\n  with " << smallest.steps.size()
                << " steps: " << judge_safely(smallest).detail << '\n'
                << std::flush << text_of(smallest);
    }
  }
  std::cout << count << " graphs: " << failed << " failed, " << discarded << " discarded\n";
  return failed == 0 && discarded * 20 < count;
}

} // namespace
} // namespace ingot::testing

int main(int argc, char** argv) {
  uint64_t first = 0, count = 100;
  CLI::App app("Compares compiled random graphs with the interpreter");
  app.add_option("--first", first, "The first seed");
  app.add_option("--count", count, "The number of graphs")->check(CLI::PositiveNumber);
  std::string gpu;
  app.add_option("--gpu", gpu, "Use this API's back ends in place of the CPU's")
      ->check(CLI::IsMember({"opencl", "cuda"}));
  CLI11_PARSE(app, argc, argv);

  using namespace ingot::testing;
  if (gpu.empty()) {
    candidates = backends();
  } else if (std::optional<std::string> reason = why_untestable(gpu)) {
    std::cout << "skipped: " << *reason << '\n';
    return 0;
  }
  for (const std::string& name : gpu_backend_names)
    if (!gpu.empty() && name.starts_with(gpu))
      candidates.push_back(gpu_backend(name));
  return run(first, count) ? 0 : 1;
}
