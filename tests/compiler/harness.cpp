#include "tests/compiler/harness.h"

#include "tests/compiler/internals.h"

namespace ingot::testing {
namespace {

/// Values of n and m: empty, thin, below a vector, and odd sizes beyond several vectors and tiles.
constexpr std::pair<int64_t, int64_t> sizes[] = {{0, 3}, {3, 0}, {1, 1}, {2, 70}, {7, 5}, {37, 45}};

std::vector<const Family*>& registry() {
  static std::vector<const Family*> families;
  return families;
}

} // namespace

DTypes operator+(DTypes a, const DTypes& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Tensor Case::input(DType type, const Shape& shape, Domain domain) {
  std::string name = "x" + std::to_string(inputs_.size());
  inputs_.push_back({name, type, shape, domain, entry_.input(name, type, shape)});
  return inputs_.back().tensor;
}

Tensor Case::weight(const Shape& shape) {
  auto initial = [](Tensor key, DType type, const Shape& extents) {
    return cast(random_uniform(key, f32, extents, -2, 2), type);
  };
  return scope_.parameter("w" + std::to_string(weights_++), dtype, shape, initial).value();
}

Family::Family(std::string name, std::vector<CaseSpec> (*cases)()) noexcept
    : name(std::move(name)), cases(cases) {
  registry().push_back(this);
}

const std::vector<const Family*>& Family::all() { return registry(); }

Suite::Suite(const Family& family)
    : module(family.name), n_(module.dim("n", {.max = 100})), m_(module.dim("m", {.max = 100})) {
  for (const CaseSpec& spec : family.cases())
    for (DType dtype : spec.dtypes)
      if (add(spec, dtype, false))
        add(spec, dtype, true);
}

bool Suite::add(const CaseSpec& spec, DType dtype, bool is_gradient) {
  std::string name = spec.name + "." + to_string(dtype) + (is_gradient ? ".gradient" : "");
  bool has_gradient = false;
  module.entry(name, [&](Entry& e) {
    Case c(e, module / name, dtype, n_, m_);
    Tensor y = spec.build(c);
    std::vector<Case::Input> variables = c.inputs();
    std::erase_if(variables, [](const Case::Input& input) { return !is_floating(input.dtype); });
    has_gradient = is_floating(y.dtype()) && !variables.empty();
    if (is_gradient) {
      // Weights that differ from element to element catch a gradient that is merely misplaced.
      Tensor position =
          cast(reshape(arange(y.rank() ? reshape(y, {-1}).dim(0) : 1), y.shape()), y.dtype());
      Tensor terms = y * (1 + 1 / (1 + position) - 0.01 * minimum(position, 50));
      e.output("terms", terms);
      for (const Case::Input& input : variables)
        e.output("d" + input.name, grad(sum(terms), input.tensor));
    } else {
      e.output("y", y);
    }
    c.input(i8, {n_, m_, 0}); // binds both sizes
    items.push_back({name, dtype, is_gradient ? Accuracy::combined : spec.accuracy, spec.is_smooth,
                     is_gradient, c.inputs()});
  });
  return has_gradient;
}

std::vector<Suite::Sample> Suite::samples(const Item& item) {
  std::seed_seq seed(item.entry.begin(), item.entry.end());
  Random random(seed);
  std::vector<Sample> samples;
  for (auto [n, m] : sizes) {
    Sample sample{"n = " + std::to_string(n) + ", m = " + std::to_string(m), {}, false};
    for (const Case::Input& input : item.inputs) {
      Extents extents;
      for (const Dim& dim : input.shape)
        extents.push_back(evaluate_dim(dim, {{"n", n}, {"m", m}}));
      sample.inputs[input.name] =
          random_array(random, input.dtype, extents, input.domain.low, input.domain.high);
    }
    samples.push_back(sample);
    if (item.is_gradient || n * m < 30)
      continue;

    // Where elements are combined, a few special values leave most results finite.
    bool combines = item.accuracy == Accuracy::combined;
    for (const Case::Input& input : item.inputs)
      if (input.domain.special)
        add_special_values(random, sample.inputs[input.name], combines ? 0.02 : 0.6, !combines);
    samples.push_back({sample.description + ", special values", sample.inputs, true});
  }
  return samples;
}

} // namespace ingot::testing
