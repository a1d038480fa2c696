// The layers in f64, for transcriptions_test.py. Their parameters are inputs, so that it can move
// them. An entry point gives `y`, and the gradient of sum(y * g) for each input but `g`.
#include <ingot/experimental.h>

using namespace ingot;
using namespace experimental;

namespace {

constexpr std::int64_t rows = 5, inputs = 3, width = 4, samples = 3;

void add(Module& m, const std::string& name, const std::function<Tensor(Tensor)>& f) {
  const std::string scope = name.substr(0, name.find('.'));
  const std::vector<Variable> parameters = (m / scope).parameters();
  auto name_of = [&](const Variable& p) { return p.name().substr(scope.size() + 1); };
  m.entry(name, [&](Entry& e) {
    const Tensor x = e.input("x", f64, {rows, inputs});
    Tensors values;
    for (const Variable& p : parameters)
      values.push_back(e.input(name_of(p), f64, p.shape()));
    const Tensor y = with_values(parameters, values, [&] { return f(x); });
    e.output("y", y);
    if (name.ends_with(".sample"))
      return;
    values.push_back(x);
    const Tensors gradients = grad(sum(y * e.input("g", f64, y.shape())), values);
    for (std::size_t i = 0; i < parameters.size(); ++i)
      e.output("d_" + name_of(parameters[i]), gradients[i]);
    e.output("d_x", gradients.back());
  });
}

void add_gram(Module& m) {
  const GRAM gram(m / "gram", {.inputs = inputs, .outputs = 2, .width = width, .dtype = f64});
  add(m, "gram.loss", [&](Tensor x) {
    const Tensor target = one_hot(arange(rows) % 2, 2, f64);
    const GRAMLoss loss = gram.loss(x, target, 7, [&](Tensor answers) {
      const Tensor error = sum(square(answers - target), 1);
      return GRAMVerdict{error, exp(-error)};
    });
    return stack({loss.total, loss.task, loss.kl, loss.halting, loss.reward});
  });
  add(m, "gram.sample", [&](Tensor x) {
    const GRAMAnswer best = gram.sample(x, 7, samples);
    return concatenate({best.output, stack({cast(best.steps, f64), best.reward}, 1)}, 1);
  });
  m.entry("gram.noise", [&](Entry& e) {
    auto each_step = [&](const Operand& key, const Shape& shape) {
      return vmap([&](Tensor own) { return random_normal(own, f64, shape); },
                  random_fold_in(key, arange(3)));
    };
    e.output("posterior", each_step(random_fold_in(7, 0), {rows, width}));
    e.output("prior", each_step(random_fold_in(7, 1), {rows, width}));
    e.output("samples", each_step(7, {samples, rows, width}));
  });
}

/// A step on sum((w - 1)^2), with the state before it and the random numbers that it draws.
void add_swarm(Module& m) {
  const Scope scope = m / "swarm";
  const Variable w = m.parameter("w", f64, {3});
  const HybridSwarm swarm(scope, {w}, {.swarm = {.particles = 6}, .mutation_rate = 0.3});
  m.entry("swarm", [&](Entry& e) {
    const std::vector<Variable> state = scope.variables();
    const Tensors keys = random_split(random_fold_in(state[5], state[4]), 5);
    const Shape shape{6, 3};
    e.output("start", random_normal(keys[0], f64, shape));
    e.output("own", random_uniform(keys[1], f64, shape));
    e.output("social", random_uniform(keys[2], f64, shape));
    e.output("mutation",
             random_bernoulli(keys[3], shape, 0.3) * random_normal(keys[4], f64, shape));
    e.output("loss", swarm.step([&] { return sum(square(w - 1)); }));
    e.output("position", state[0]);
    e.output("w", w);
  });
}

} // namespace

INGOT_MODULE(layers, m) {
  add(m, "kan", KAN(m / "kan", inputs, 2, {.grid_size = 5, .grid_min = -1, .dtype = f64}));
  const nn::Linear gate(m / "gated" / "gate", inputs, inputs, {.dtype = f64});
  const nn::Linear layer(m / "gated" / "layer", inputs, inputs, {.dtype = f64});
  add(m, "gated",
      GatedResidual(nn::Sequential{gate, nn::sigmoid}, nn::Sequential{layer, nn::tanh}));
  add(m, "quantum", QuantumMLP(m / "quantum", {inputs, {width}, 2, nn::tanh, f64}));
  add_gram(m);
  add_swarm(m);
}
