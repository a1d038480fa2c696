#include "tests/stdlib/descent.h"

#include <cmath>

namespace ingot::testing {
namespace {

void expect_close(const std::vector<double>& got, const std::vector<double>& wanted,
                  const std::string& what) {
  ASSERT_EQ(got.size(), wanted.size()) << what;
  for (size_t i = 0; i < got.size(); ++i)
    ASSERT_NEAR(got[i], wanted[i], 1e-5 * std::max(1.0, std::abs(wanted[i]))) << what << ", " << i;
}

Shape shape_of(const Array& array) { return {array.shape().begin(), array.shape().end()}; }

} // namespace

Tensor Descent::trained(const std::string& name) const {
  return m.parameter(name, f32, shape_of(recorded_.at(name))).value();
}

Tensor Descent::fixed(const std::string& name) const {
  const Array& value = recorded_.at(name);
  return m.state(name, value.dtype(), shape_of(value)).value();
}

std::vector<std::string> Descent::names(const Cases& cases) {
  std::vector<std::string> keys(cases.size());
  std::ranges::transform(cases, keys.begin(), &Cases::value_type::first);
  return keys;
}

void Descent::expect_to_follow_pytorch(const std::string& name, const Build& build) {
  Descent d;
  const Arrays& recorded = d.recorded_;
  d.m.entry("step", [&](Entry& e) {
    Tensor y = build(d), flat = reshape(y, {-1});
    e.output("y", y);
    const std::vector<Variable> parameters = d.m.parameters();
    // Each element of the output has a weight of its own.
    const Tensors gradients = grad(sum(flat * cos(arange(flat.dim(0)))), parameters);
    for (size_t i = 0; i < parameters.size(); ++i)
      parameters[i].assign(parameters[i] - gradients[i] * element(recorded.at(name + ":rate"), 0));
  });
  auto initial = [&](const std::string& variable) -> std::optional<Array> {
    if (variable.ends_with(".key"))
      return std::nullopt;
    return recorded.at(recorded.contains(variable) ? variable : name + ":before:" + variable);
  };
  const runtime::Weights weights = compile(d.m, {.weights = initial}).load();

  runtime::Context context(weights);
  const Array& outputs = recorded.at(name + ":outputs");
  std::vector<double> got;
  for (int64_t step = 0; step < outputs.shape()[0]; ++step) {
    const Array y = context.call("step", {}).at("y");
    ASSERT_EQ(y.shape(), Extents(outputs.shape().begin() + 1, outputs.shape().end()));
    std::ranges::copy(elements(y), std::back_inserter(got));
  }
  expect_close(got, elements(outputs), "the outputs");

  const std::string after = name + ":after:";
  for (const Variable& parameter : d.m.parameters())
    EXPECT_TRUE(recorded.contains(after + parameter.name())) << parameter.name();
  for (const auto& [key, expected] : recorded)
    if (key.starts_with(after))
      expect_close(elements(weights.get(key.substr(after.size()))), elements(expected), key);
}

} // namespace ingot::testing
