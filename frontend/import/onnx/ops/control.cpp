// If, Loop and Scan.
#include "frontend/import/onnx/operators.h"

namespace ingot::onnx {
namespace {

using C = const Call&;

Values run(C c, const Graph& graph, const Values& arguments) {
  c.require(graph.inputs.size() == arguments.size(),
            "its graph takes " + std::to_string(graph.inputs.size()) + " inputs, not " +
                std::to_string(arguments.size()));
  for (size_t i = 0; i < arguments.size(); ++i)
    c.evaluation.values[graph.inputs[i]] = arguments[i];
  return c.evaluation.run(graph);
}

template <typename T>
std::vector<T> operator+(std::vector<T> a, const Tensors& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Tensors part(const Tensors& all, size_t first, size_t end = SIZE_MAX) {
  std::span kept = std::span(all).first(std::min(end, all.size())).subspan(first);
  return {kept.begin(), kept.end()};
}

/// The tensors with the shapes of others, which they have to equal when the model runs.
Tensors shaped_like(Tensors tensors, const Tensors& others) {
  for (size_t i = 0; i < std::min(tensors.size(), others.size()); ++i) {
    Shape own = tensors[i].shape(), wanted = others[i].shape();
    bool would_stretch = !std::ranges::equal(
        own, wanted, [](const Dim& a, const Dim& b) { return a != 1 || b == 1; });
    tensors[i] = would_stretch ? tensors[i] : broadcast_to(tensors[i], wanted);
  }
  return tensors;
}

Results branch(C c) {
  if (std::optional<double> flag = c.constant(0))
    return run(c, c.graph(*flag != 0 ? "then_branch" : "else_branch"), {});
  auto side = [&](const char* name) {
    return std::function([&c, name] { return tensors_of(run(c, c.graph(name), {})); });
  };
  try {
    return cond(c.scalar(0), side("then_branch"), side("else_branch"));
  } catch (const Error& error) {
    if (!c.value(0).known())
      throw;
    throw Error(
        error.what() +
        std::string(
            "; its condition depends on named sizes, so narrower bounds from --dim may decide it"));
  }
}

/// Whether the body passes its condition on, or always gives true.
bool goes_on(C c, const Graph& body) {
  const Network& network = c.evaluation.network;
  Id condition = body.outputs[0];
  for (const Node* maker; (maker = network.flow.producers[condition]) && maker->op == "Cast" &&
                          Call(c.evaluation, *maker).dtype("to") == boolean &&
                          Call(c.evaluation, *maker).has(0);)
    condition = maker->inputs[0];
  const std::optional<Value>& given = network.given[condition];
  return condition == body.inputs[1] || (given && given->constant() == 1);
}

Tensors counted_loop(C c, const Graph& body, const Tensors& initial, const Dim& count) {
  auto step = [&](const Tensors& carry, const Tensors& x) {
    Value number = x[0];
    if (c.evaluation.network.flow.deciding[body.inputs[0]])
      number = c.result({i64, {}, {Ratio{as_dim(x[0], greatest(count - 1, 0))}}});
    Tensors results =
        tensors_of(run(c, body, Values{number, c.result({boolean, {}, {Ratio{1}}})} + carry));
    return Scanned{shaped_like(part(results, 1, 1 + carry.size()), carry),
                   part(results, 1 + carry.size())};
  };
  Scanned all = scan(step, initial, {arange(count)});
  return all.carry + all.ys;
}

Tensors loop(C c) {
  const Graph& body = c.graph("body");
  Tensors initial = tensors_of(c.values(2));
  c.require(body.outputs.size() > initial.size() && body.inputs.size() == 2 + initial.size(),
            "its body does not fit the values that it carries");
  std::optional<double> starts = c.has(1) ? c.constant(1) : 1;
  // Without an initial condition, that of the body is ignored.
  if (c.has(0) && c.value(0).known() && starts && (starts == 0 || !c.has(1) || goes_on(c, body)))
    return counted_loop(c, body, initial, starts == 0 ? 0 : greatest(c.size(0), 0));
  c.require(c.node.outputs.size() <= initial.size(),
            "stacks a number of steps that depends on data, which is not supported");
  c.require(c.has(0) || c.has(1), "never ends");

  auto holds = [&](const Tensors& state) {
    Tensor flag = c.has(1) ? state[1] : ones(boolean, {});
    return c.has(0) ? flag & (state[0] < c.scalar(0)) : flag;
  };
  auto step = [&](const Tensors& state) {
    Tensors results = tensors_of(run(c, body, Values() + state));
    return Tensors{state[0] + 1, reshape(results[0], {})} +
           shaped_like(part(results, 1, 1 + initial.size()), initial);
  };
  return part(
      while_loop(holds, step,
                 Tensors{zeros(i64, {}), c.has(1) ? c.scalar(1) : ones(boolean, {})} + initial),
      2);
}

/// `inputs` are the states and then the sequences. Steps from `length` on change nothing, and give
/// zeros.
Tensors scan_sequences(C c, const Tensors& inputs, const std::optional<Tensor>& length) {
  const Graph& body = c.graph("body");
  size_t sequences = c.positive("num_scan_inputs");
  c.require(sequences <= inputs.size() && body.outputs.size() + sequences >= inputs.size(),
            "its body does not fit its inputs");
  size_t states = inputs.size() - sequences;
  auto option = [&](const char* name, size_t position) {
    const auto* list = c.find<Integers>(name);
    return list && position < list->size() ? (*list)[position] : 0;
  };
  Tensors xs = part(inputs, states);
  for (size_t i = 0; i < xs.size(); ++i) {
    xs[i] = moved_axis(xs[i], c.axis(option("scan_input_axes", i), xs[i].rank()), 0);
    if (option(c.opset() < 9 ? "directions" : "scan_input_directions", i) != 0)
      xs[i] = length ? take(xs[i], relu(*length - 1 - arange(xs[i].dim(0))), 0) : flip(xs[i], 0);
  }
  auto step = [&](const Tensors& carry, const Tensors& x) {
    Tensors results = shaped_like(tensors_of(run(c, body, Values() + carry + part(x, 1))), carry);
    for (size_t i = 0; length && i < results.size(); ++i)
      results[i] =
          where(x[0] < *length, results[i], i < states ? carry[i] : zeros(results[i].dtype(), {}));
    return Scanned{part(results, 0, states), part(results, states)};
  };
  Scanned all = scan(step, part(inputs, 0, states), Tensors{arange(xs[0].dim(0))} + xs);
  for (size_t i = 0; i < all.ys.size(); ++i) {
    Tensor y = option("scan_output_directions", i) != 0 ? flip(all.ys[i], 0) : all.ys[i];
    all.ys[i] = moved_axis(y, 0, c.axis(option("scan_output_axes", i), y.rank()));
  }
  return all.carry + all.ys;
}

/// In opset 8, every tensor has a first axis for the batch.
Tensors scan_batch(C c) {
  auto one = [&](const Tensors&, const Tensors& x) {
    return Scanned{{}, c.has(0) ? scan_sequences(c, part(x, 1), x[0]) : scan_sequences(c, x, {})};
  };
  return scan(one, {}, tensors_of(c.values(c.has(0) ? 0 : 1))).ys;
}

} // namespace

Operators control_operators() {
  return {{"If", 1, branch},
          {"Loop", 1, loop},
          {"Scan", 8, scan_batch},
          {"Scan", 9, [](C c) { return scan_sequences(c, tensors_of(c.values()), {}); }}};
}

} // namespace ingot::onnx
