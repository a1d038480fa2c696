// Collectives in a group of one. tests/runtime/mpi runs them among several ranks.
#include "tests/compiler/harness.h"

namespace ingot::testing {
namespace {

using enum Accuracy;

const Family collectives("collectives", [] {
  return std::vector<CaseSpec>{
      {"all_reduce",
       {f32, f64, i16},
       rounded,
       [](Case& c) { return all_reduce(c.input({c.n, c.m}) * 2); }},
      {"all_gather",
       {f32, f64, boolean},
       exact,
       [](Case& c) { return max(all_gather(c.input({c.n, 3})), 0); }},
      {"reduce_scatter", floats, rounded,
       [](Case& c) { return reduce_scatter(tanh(all_gather(c.input({c.n})))); }},
      {"parts", floats, exact,
       [](Case& c) { return join_parts(-own_part(c.input({c.n, 3})), {3, c.n}); }}};
});

} // namespace
} // namespace ingot::testing
