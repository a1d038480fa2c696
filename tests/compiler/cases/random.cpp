#include "tests/compiler/harness.h"

namespace ingot::testing {
namespace {

using enum Accuracy;

Tensor key_of(Case& c) { return c.input(u64, {}, {0, 1e18}); }

/// A draw with two parameters that broadcast.
CaseSpec draw(const char* name, const DTypes& dtypes, Accuracy accuracy,
              Tensor (*op)(const Operand&, DType, const Shape&, const Operand&, const Operand&),
              Domain first, Domain second) {
  return {name, dtypes, accuracy, [=](Case& c) {
            Tensor key = key_of(c), a = c.input({c.m}, first);
            return op(key, c.dtype, {c.n, c.m}, a, c.input({c.n, 1}, second));
          }};
}

const Family distributions("distributions", [] {
  // A gamma sample's gradient follows its quantile rather than the steps that drew it.
  CaseSpec gamma = draw("gamma", floats, combined, random_gamma, {0.3, 5, false}, positive);
  gamma.is_smooth = false;
  return std::vector<CaseSpec>{
      {"fold_in",
       {i32, u64},
       exact,
       [](Case& c) {
         Tensor key = key_of(c);
         return random_fold_in(key, c.input({c.n}, wide));
       }},
      draw("uniform", {f16, f32, f64}, exact, random_uniform, {-2, 0}, positive),
      draw("normal", floats, combined, random_normal, {}, positive),
      draw("lognormal", {f32}, combined, random_lognormal, {}, {0.1, 1}),
      draw("integers", {i8, i64}, exact, random_integers, {-100, 0, false}, {1, 100, false}),
      gamma,
      {"exponential", floats, rounded,
       [](Case& c) {
         Tensor key = key_of(c);
         return random_exponential(key, c.dtype, {c.n, c.m}, c.input({c.m}, positive));
       }},
      {"bernoulli", floats, exact,
       [](Case& c) {
         Tensor key = key_of(c);
         return random_bernoulli(key, {c.n, c.m}, c.input({c.m}, {0, 1, false}));
       }},
      {"categorical", floats, exact,
       [](Case& c) {
         Tensor key = key_of(c);
         return random_categorical(key, c.input({c.m + 1, c.n}, {-2, 2, false}), 0);
       }},
      {"permutation", {f64}, exact, [](Case& c) {
         Tensor key = key_of(c);
         return random_permutation(key, c.input({c.n, c.m}), 1);
       }}};
});

} // namespace
} // namespace ingot::testing
