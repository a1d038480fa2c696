// Holds the vectorised functions to the errors that docs/numerics.md states, against long double.
#include "tests/support/backends.h"

#include <bit>
#include <cmath>

namespace ingot::testing {
namespace {

struct Function {
  const char* name;
  Tensor (*op)(const Operand&);
  long double (*exact)(long double);
  double max_ulp;
};

void PrintTo(const Function& function, std::ostream* out) { *out << function.name; }

template <typename T>
double error_in_ulp(T actual, long double exact) {
  using Limits = std::numeric_limits<T>;
  auto rounded = static_cast<T>(exact);
  if (!std::isfinite(rounded) || !std::isfinite(actual) || exact == 0) {
    bool same = std::isnan(rounded)
                    ? std::isnan(actual)
                    : actual == rounded && std::signbit(actual) == std::signbit(rounded);
    return same ? 0 : HUGE_VAL;
  }
  int exponent = std::max(std::ilogb(exact), Limits::min_exponent - 1);
  return static_cast<double>(std::abs(actual - exact) /
                             std::ldexp(1.0L, exponent - Limits::digits + 1));
}

/// Bit patterns spread over the whole type, and more of the numbers that models meet.
template <typename T>
std::vector<T> arguments() {
  using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;
  using Limits = std::numeric_limits<T>;
  std::vector<T> values{0,
                        T(-0.0),
                        1,
                        -1,
                        Limits::infinity(),
                        -Limits::infinity(),
                        Limits::denorm_min(),
                        Limits::min(),
                        Limits::max()};
  Random random(7);
  for (int i = 0; i < 200'000; ++i)
    values.push_back(std::bit_cast<T>(static_cast<Bits>(random())));
  for (double limit : {1.5, 12.0, sizeof(T) == 4 ? 110.0 : 760.0})
    for (double value : elements(random_array(random, f64, {100'000}, -limit, limit)))
      values.push_back(static_cast<T>(value));
  return values;
}

template <typename T>
void expect_accurate(const Function& function) {
  std::vector<T> x = arguments<T>();
  Module module("maths");
  module.entry("main", [&](Entry& e) {
    e.output("y", function.op(e.input("x", dtype_of<T>(), {x.size()})));
  });
  for (const Backend& backend : backends()) {
    if (backend.name != "host" && backend.target.machine.has_fma)
      continue;
    runtime::Context context(backend.compile(module).load());
    Array y = context.call("main", {{"x", Array({std::ssize(x)}, x)}}).at("y");
    double worst = 0;
    T worst_at = 0;
    for (size_t i = 0; i < x.size(); ++i) {
      if (double error = error_in_ulp(y.values<T>()[i], function.exact(x[i])); error > worst) {
        worst = error;
        worst_at = x[i];
      }
    }
    EXPECT_LE(worst, function.max_ulp) << backend.name << ", at " << worst_at;
    std::cout << function.name << ' ' << to_string(dtype_of<T>()) << ' ' << backend.name << ": "
              << worst << " ULP\n";
  }
}

class Maths : public ::testing::TestWithParam<Function> {};

TEST_P(Maths, IsAccurateInF32) { expect_accurate<float>(GetParam()); }
TEST_P(Maths, IsAccurateInF64) { expect_accurate<double>(GetParam()); }

const Function functions[] = {{"exp", exp, [](long double x) { return std::exp(x); }, 1.5},
                              {"log", log, [](long double x) { return std::log(x); }, 1},
                              {"tanh", tanh, [](long double x) { return std::tanh(x); }, 3},
                              {"pow", [](const Operand& x) { return pow(x, 2.75); },
                               [](long double x) { return std::pow(x, 2.75L); }, 1}};

INSTANTIATE_TEST_SUITE_P(Functions, Maths, ::testing::ValuesIn(functions),
                         ::testing::PrintToStringParamName());

} // namespace
} // namespace ingot::testing
