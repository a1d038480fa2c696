// RNN, GRU and LSTM.
#include "frontend/import/onnx/operators.h"

#include <ingot/nn/activations.h>

namespace ingot::onnx {
namespace {

using C = const Call&;
using Activation = std::function<Tensor(const Tensor&)>;

/// Those that have parameters take the next of the node's alphas and betas.
std::vector<Activation> activations_of(C c, const std::vector<std::string>& names) {
  auto alphas = c.get<std::vector<double>>("activation_alpha", std::vector<double>()),
       betas = c.get<std::vector<double>>("activation_beta", std::vector<double>());
  auto next = [](std::vector<double>& list, double fallback) {
    if (list.empty())
      return fallback;
    double value = list.front();
    list.erase(list.begin());
    return value;
  };
  using X = const Tensor&;
  std::vector<Activation> found;
  for (const std::string& name : names) {
    if (name == "Sigmoid" || name == "Tanh" || name == "Relu")
      found.emplace_back([name](X x) {
        return name == "Sigmoid" ? sigmoid(x) : name == "Tanh" ? tanh(x) : relu(x);
      });
    else if (name == "Softsign" || name == "Softplus")
      found.emplace_back(
          [name](X x) { return name == "Softsign" ? x / (1 + abs(x)) : nn::softplus(x); });
    else if (name == "LeakyRelu")
      found.emplace_back([a = next(alphas, 0.01)](X x) { return nn::leaky_relu(x, a); });
    else if (name == "ThresholdedRelu")
      found.emplace_back([a = next(alphas, 1)](X x) { return where(x > a, x, 0); });
    else if (name == "Elu")
      found.emplace_back([a = next(alphas, 1)](X x) { return nn::elu(x, a); });
    else if (name == "Affine")
      found.emplace_back([a = next(alphas, 1), b = next(betas, 0)](X x) { return a * x + b; });
    else if (name == "ScaledTanh")
      found.emplace_back(
          [a = next(alphas, 1), b = next(betas, 1)](X x) { return a * tanh(b * x); });
    else if (name == "HardSigmoid")
      found.emplace_back(
          [a = next(alphas, 0.2), b = next(betas, 0.5)](X x) { return clip(a * x + b, 0, 1); });
    else
      c.fail("there is no activation '" + name + "'");
  }
  return found;
}

/// One direction's weights.
struct Cell {
  C c;
  int direction;
  std::span<const Activation> activations;
  Tensor recurrence, bias;

  /// The bias of the state is not in `input`, which has the rest of every gate.
  Tensor gates(const Tensor& input, const Tensor& state) const {
    return input + matmul(state, transpose(recurrence)) + bias;
  }

  Tensor activate(int which, const Tensor& x) const {
    const auto* bound = c.find<double>("clip");
    return activations[which](bound ? clip(x, -*bound, *bound) : x);
  }
};

Tensors rnn_step(const Cell& cell, const Tensor& input, const Tensors& state) {
  return {cell.activate(0, cell.gates(input, state[0]))};
}

Tensors gru_step(const Cell& cell, const Tensor& input, const Tensors& state) {
  Tensors given = split(input, 3, 1), weights = split(cell.recurrence, 3),
          biases = split(cell.bias, 3);
  auto from = [&](int gate, const Tensor& h) {
    return matmul(h, transpose(weights[gate])) + biases[gate];
  };
  const Tensor& h = state[0];
  Tensor update = cell.activate(0, given[0] + from(0, h)),
         reset = cell.activate(0, given[1] + from(1, h));
  Tensor candidate = cell.activate(
      1, given[2] + (cell.c.flag("linear_before_reset") ? reset * from(2, h) : from(2, reset * h)));
  return {(1 - update) * candidate + update * h};
}

Tensors lstm_step(const Cell& cell, const Tensor& input, const Tensors& state) {
  Tensors gates = split(cell.gates(input, state[0]), 4, 1); // input, output, forget, cell
  auto gate = [&](int which, const Tensor& memory) {
    return cell.activate(
        0, cell.c.has(7)
               ? gates[which] +
                     split(element(cell.c.ranked(7, 2), 0, cell.direction), 3)[which] * memory
               : gates[which]);
  };
  Tensor admit = gate(0, state[1]),
         keep = cell.c.flag("input_forget") ? 1 - admit : gate(2, state[1]);
  Tensor memory = keep * state[1] + admit * cell.activate(1, gates[3]);
  return {gate(1, memory) * cell.activations[2](memory), memory};
}

struct Kind {
  Tensors (*step)(const Cell&, const Tensor& input, const Tensors& state);
  int states;
  std::vector<std::string> activations;
};

/// Each step's output, and then the last states. `x` is [steps, batch, features].
Tensors run_direction(C c, const Kind& kind, const Tensor& x, int direction, bool is_reversed,
                      std::span<const Activation> activations) {
  Tensor weight = element(c.ranked(1, 3), 0, direction),
         recurrence = element(c.ranked(2, 3), 0, direction);
  Tensors biases = split(
      c.has(3) ? element(c.ranked(3, 2), 0, direction) : zeros(x.dtype(), {2 * weight.dim(0)}), 2);
  Cell cell{c, direction, activations, recurrence, biases[1]};
  Tensors initial;
  for (int input = 5; input < 5 + kind.states; ++input) {
    Shape shape{x.dim(1), recurrence.dim(1)};
    initial.push_back(
        c.has(input)
            ? broadcast_to(element(c.ranked(input, 3), c.flag("layout") ? 1 : 0, direction), shape)
            : zeros(x.dtype(), shape));
  }
  auto step = [&](const Tensors& state, const Tensors& row) {
    Tensors next = kind.step(cell, row[0], state);
    Tensor output = next[0];
    if (c.has(4)) {
      Tensor is_active = expand_dims(row[1] < c.ranked(4, 1), 1);
      output = where(is_active, output, 0);
      for (int i = 0; i < kind.states; ++i)
        next[i] = where(is_active, next[i], state[i]);
    }
    return Scanned{next, {output}};
  };
  Scanned all = scan(step, initial, {matmul(x, transpose(weight)) + biases[0], arange(x.dim(0))},
                     {.reverse = is_reversed});
  all.carry.insert(all.carry.begin(), all.ys[0]);
  return all.carry;
}

Operator recurrent(const char* name, const Kind& kind) {
  auto build = [kind](C c) {
    std::string way = c.choice("direction", {"forward", "reverse", "bidirectional"});
    int directions = way == "bidirectional" ? 2 : 1;
    size_t each = kind.activations.size();
    std::vector<std::string> names = kind.activations;
    names.insert(names.end(), kind.activations.begin(), kind.activations.end());
    std::vector<Activation> activations =
        activations_of(c, c.get<decltype(names)>("activations", names));
    c.require(activations.size() >= each * directions,
              "needs " + std::to_string(each) + " activations for each direction");

    bool is_batch_first = c.flag("layout");
    Tensor x = is_batch_first ? transpose(c.ranked(0, 3), {1, 0, 2}) : c.ranked(0, 3);
    std::vector<Tensors> parts(1 + kind.states);
    for (int direction = 0; direction < directions; ++direction) {
      Tensors results = run_direction(c, kind, x, direction, way == "reverse" || direction == 1,
                                      std::span(activations).subspan(each * direction));
      for (size_t i = 0; i < parts.size(); ++i)
        parts[i].push_back(results[i]);
    }
    Tensors outputs{is_batch_first ? transpose(stack(parts[0], 1), {2, 0, 1, 3})
                                   : stack(parts[0], 1)};
    for (size_t i = 1; i < parts.size(); ++i)
      outputs.push_back(stack(parts[i], is_batch_first ? 1 : 0));
    return outputs;
  };
  return {name, 7, build};
}

} // namespace

Operators recurrent_operators() {
  return {recurrent("RNN", {rnn_step, 1, {"Tanh"}}),
          recurrent("GRU", {gru_step, 1, {"Sigmoid", "Tanh"}}),
          recurrent("LSTM", {lstm_step, 2, {"Sigmoid", "Tanh", "Tanh"}})};
}

} // namespace ingot::onnx
