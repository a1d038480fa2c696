// The DSL's functions against NumPy's results, which data/record.py records. The interpreter cannot
// vouch for these: it runs the same primitives that the DSL spells them in.
#include "tests/support/backends.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <fstream>

namespace ingot::testing {
namespace {

std::map<std::string, Tensor> expressions(const Tensor& x, const Tensor& y, const Tensor& i) {
  Tensor updates = transpose(slice(y, 0, {.stop = 3})), first = slice(x, 0, {.stop = 1});
  Tensor column = take(y, 0, 1);
  return {
      {"slice", slice(x, 2, {1, -1})},
      {"slice_step", slice(x, -1, {.step = 2})},
      {"slice_back", slice(x, 2, {3, -9, -2})},
      {"slice_clamped", slice(x, 1, {-9, 9})},
      {"slice_back_clamped", slice(x, 1, {9, 1, -1})},
      {"slice_empty", slice(x, 1, {3, 1})},
      {"dynamic_slice", dynamic_slice(x, 2, -4, 2)},
      {"update_slice", update_slice(x, 1, -3, slice(x, 1, {.stop = 2}) * 10)},
      {"split", split(x, 2, 1)[1]},
      {"split_at", split(x, {1, 4}, 2)[1]},
      {"chunk", chunk(x, 3, 2)[2]},
      {"concatenate", concatenate({x, slice(x, 1, {.stop = 1})}, 1)},
      {"stack", stack({y, -y}, -1)},
      {"pad", pad(y, {{1, 2}, {0, 1}})},
      {"pad_value", pad(y, {{1, 2}, {0, 1}}, PadMode::constant, 7)},
      {"pad_reflect", pad(y, {{4, 1}, {2, 3}}, PadMode::reflect)},
      {"pad_edge", pad(y, {{2, 1}, {0, 3}}, PadMode::edge)},
      {"tile", tile(y, {2, 1, 3})},
      {"tile_last", tile(x, {2})},
      {"flip", flip(x, {0, 2})},
      {"squeeze", squeeze(slice(first, 2, {.stop = 1}))},
      {"tril", tril(x, 1)},
      {"triu", triu(x, -1)},
      {"take_along_axis", take_along_axis(x, i, 2)},
      {"scatter", scatter(x, i, updates, 2)},
      {"scatter_add", scatter_add(x, i, updates, -1)},
      {"one_hot", one_hot(i, 5)},
      {"var", var(x, {0, 2}, false, 1)},
      {"norm", norm(x, 1)},
      {"norm_3", norm(x, 1, true, 3)},
      {"norm_inf", norm(x, 1, false, HUGE_VAL)},
      {"norm_0", norm(x, 1, false, 0)},
      {"logsumexp", logsumexp(x * 300, 2)},
      {"any", any(x > 3, 1)},
      {"all", all(x, 2)},
      {"argmax", argmax(x, 1)},
      {"argmin", argmin(x)},
      {"cumsum", cumsum(x)},
      {"cumprod", cumprod(x, 1)},
      {"sort", sort(x, 0)},
      {"argsort", argsort(x)},
      {"argsort_down", argsort(x, 1, true)},
      {"top_k", top_k(x, 2).indices},
      {"floor_divide", floor_divide(x, column + 0.5)},
      {"floor_divide_integers", floor_divide(cast(x, i32), -3)},
      {"trunc_divide", trunc_divide(x, column + 0.5)},
      {"remainder", x % (column + 0.5)},
      {"remainder_integers", cast(x, i32) % -3},
      {"fmod", fmod(x, -3)},
      {"roundings", stack({floor(y / 2), ceil(y / 2), trunc(y / 2), round(y / 2), sign(y / 2)})},
      {"clip", clip(x, -2, column)},
      {"bits", ~(i << 2)},
      {"logic", logical_or(logical_and(y, y - 1), logical_not(y))},
      {"tensordot", tensordot(x, y, 1)},
      {"tensordot_pairs", tensordot(x, y, {1, 2}, {1, 0})},
      {"einsum", einsum("abc,cb->ca", {x, y})},
      {"einsum_implicit", einsum("zbc, cA", {x, y})},
      {"einsum_ellipsis", einsum("...c,cd,e...f->f...d", {x, y, expand_dims(first, 0)})},
      {"einsum_diagonal", einsum("aii->ia", {slice(x, 2, {.stop = 4})})},
      {"einsum_trace", einsum("ii", {slice(y, 0, {1})})},
      {"einsum_outer", einsum("ab,cb->abc", {y, slice(y, 0, {.stop = 1})})},
  };
}

TEST(NumPy, GivesTheSameResults) {
  auto recorded = nlohmann::json::parse(std::ifstream(INGOT_TEST_DATA "/numpy.json"));
  auto array = [&](const std::string& name, DType dtype) {
    return make_array(dtype, recorded.at(name)[0], recorded.at(name)[1]);
  };
  Arrays inputs{{"x", array("x", f64)}, {"y", array("y", f64)}, {"i", array("i", i64)}};

  Module module("numpy");
  module.entry("main", [&](Entry& e) {
    Tensor x = e.input("x", f64, {3, 4, 5}), y = e.input("y", f64, {5, 4});
    for (const auto& [name, value] : expressions(x, y, e.input("i", i64, {1, 4, 3})))
      e.output(name, cast(value, f64));
  });
  runtime::Context context(compile(module).load());
  for (const Arrays& outputs :
       {Interpreter(module).call("main", inputs), call_guarded(context, "main", inputs)}) {
    EXPECT_EQ(outputs.size() + inputs.size(), recorded.size());
    for (const auto& [name, value] : outputs)
      EXPECT_TRUE(agree(value, array(name, f64), Accuracy::combined)) << name;
  }
}

} // namespace
} // namespace ingot::testing
