#include "tests/compiler/harness.h"

#include "tests/compiler/internals.h"

namespace ingot::testing {
namespace {

/// Values of n and m: empty, thin, below a vector, and odd sizes beyond several vectors and tiles.
constexpr std::pair<int64_t, int64_t> sizes[] = {{0, 3}, {3, 0}, {1, 1}, {2, 70}, {7, 5}, {37, 45}};

constexpr int examples = 3;

std::vector<const Family*>& registry() {
  static std::vector<const Family*> families;
  return families;
}

Tensor pop(std::deque<Tensor>& tensors) {
  Tensor first = tensors.front();
  tensors.pop_front();
  return first;
}

/// Weights that differ from element to element catch a gradient that is merely misplaced.
Tensor weighted(const Tensor& y) {
  Tensor position = cast(reshape(arange(reshape(y, {-1}).dim(0)), y.shape()), y.dtype());
  return y * (1 + 1 / (1 + position) - 0.01 * minimum(position, 50));
}

/// A case that rounds at most once in f32 does so in f16 and bf16 too.
bool runs_on_halves(const CaseSpec& spec) {
  return spec.accuracy != Accuracy::combined && spec.dtypes.size() > 1 &&
         spec.dtypes.front() == f32 && std::ranges::count(spec.dtypes, f16) == 0;
}

class Check : public ::testing::Test {
public:
  explicit Check(std::function<void()> body) : body_(std::move(body)) {}
  void TestBody() override { body_(); }

private:
  std::function<void()> body_;
};

} // namespace

void add_test(const std::string& suite, const std::string& name,
              const std::function<void()>& body) {
  ::testing::RegisterTest(suite.c_str(), name.c_str(), nullptr, nullptr, __FILE__, __LINE__,
                          [body]() -> Check* { return new Check(body); });
}

DTypes operator+(DTypes a, const DTypes& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Tensor Case::input(DType type, const Shape& shape, Domain domain) {
  if (replayed_inputs_)
    return pop(*replayed_inputs_);
  std::string name = "x" + std::to_string(inputs_.size());
  inputs_.push_back({name, type, shape, domain, entry_.input(name, type, shape)});
  return inputs_.back().tensor;
}

Tensor Case::weight(const Shape& shape) {
  if (replayed_weights_)
    return pop(*replayed_weights_);
  auto initial = [](Tensor key, DType type, const Shape& extents) {
    return cast(random_uniform(key, f32, extents, -2, 2), type);
  };
  std::string name = "w" + std::to_string(weights_.size());
  return weights_.emplace_back(scope_.parameter(name, dtype, shape, initial).value());
}

void Case::replay(Tensors inputs) {
  replayed_inputs_.emplace(inputs.begin(), inputs.end());
  replayed_weights_.emplace(weights_.begin(), weights_.end());
}

Family::Family(std::string name, std::vector<CaseSpec> (*cases)(), bool needs_cpu) noexcept
    : name(std::move(name)), cases(cases), needs_cpu(needs_cpu) {
  registry().push_back(this);
}

const std::vector<const Family*>& Family::all() { return registry(); }

Suite::Suite(const Family& family, Form form, Filter keeps)
    : module(family.name), form_(form), keeps_(std::move(keeps)), n_(module.dim("n", {.max = 100})),
      m_(module.dim("m", {.max = 100})) {
  for (const CaseSpec& spec : family.cases()) {
    if (form == Form::mapped || form == Form::looped) {
      int inputs = add_mapped(spec, -1);
      for (int which = 0; inputs > 1 && which < inputs; ++which)
        add_mapped(spec, which);
      continue;
    }
    for (DType dtype : spec.dtypes)
      if ((form == Form::plain || (dtype == f64 && spec.is_smooth)) && add(spec, dtype, false))
        add(spec, dtype, true);
    if (form == Form::plain && runs_on_halves(spec))
      for (DType dtype : halves)
        add(spec, dtype, false);
  }
}

int Suite::add_mapped(const CaseSpec& spec, int which) {
  std::string name = spec.name + ".over_" + (which < 0 ? "all" : std::to_string(which));
  int count = 0;
  module.entry(name, [&](Entry& e) {
    Case c(e, module / name, spec.dtypes.front(), n_, m_);
    spec.build(c); // declares the inputs of one example
    const std::vector<Case::Input> singles = c.inputs();
    count = static_cast<int>(singles.size());
    auto is_mapped = [&](int i) { return which < 0 || i == which; };

    Tensors batches{c.input(i8, {examples, n_, m_, 0})};
    for (int i = 0; i < count; ++i) {
      Shape shape = singles[i].shape;
      shape.insert(shape.begin(), examples);
      if (is_mapped(i))
        batches.push_back(c.input(singles[i].dtype, shape, singles[i].domain));
    }
    items.push_back({name, c.dtype, spec.accuracy, false, false, c.inputs()});

    auto example = [&](const Tensors& rows) {
      Tensors inputs;
      for (int i = 0, next = 1; i < count; ++i)
        inputs.push_back(is_mapped(i) ? rows[next++] : singles[i].tensor);
      c.replay(inputs);
      return Tensors{spec.build(c)};
    };
    auto step = [&](const Tensors&, const Tensors& rows) { return Scanned{{}, example(rows)}; };
    e.output("y", (form_ == Form::mapped ? vmap(example, batches) : scan(step, {}, batches).ys)[0]);
  });
  return count;
}

bool Suite::add(const CaseSpec& spec, DType dtype, bool is_gradient) {
  std::string name = spec.name + "." + to_string(dtype) + (is_gradient ? ".gradient" : "");
  if (keeps_ && !keeps_(name))
    return false;
  bool has_gradient = false;
  module.entry(name, [&](Entry& e) {
    Case c(e, module / name, dtype, n_, m_);
    Tensor y = spec.build(c);
    std::vector<Case::Input> variables = c.inputs();
    std::erase_if(variables, [](const Case::Input& input) { return !is_floating(input.dtype); });
    has_gradient = is_floating(y.dtype()) && !variables.empty();
    if (is_gradient) {
      if (form_ == Form::second_order)
        y = grad(sum(weighted(tanh(y))), variables.front().tensor);
      Tensor terms = weighted(y);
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
