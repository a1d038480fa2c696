#include "stdlib/support.h"

#include <ingot/nn/recurrent.h>

#include <utility>

namespace ingot::nn {
namespace {

using Cell = Recurrent::Cell;

const char* name_of(Cell cell) {
  return cell == Cell::rnn ? "nn::RNN" : cell == Cell::gru ? "nn::GRU" : "nn::LSTM";
}
int gates_of(Cell cell) { return cell == Cell::rnn ? 1 : cell == Cell::gru ? 3 : 4; }

Tensor project(const Tensor& x, const Variable& weight, const std::optional<Variable>& bias) {
  Tensor y = matmul(x, transpose(weight));
  return bias ? y + *bias : y;
}

} // namespace

Recurrent::Recurrent(Cell cell, const Scope& scope, std::int64_t input_size,
                     std::int64_t hidden_size, const RecurrentOptions& options, Location location)
    : cell_(cell), hidden_size_(hidden_size), options_(options) {
  CallSite site(name_of(cell), location);
  if (options.num_layers < 1 || (options.relu && cell != Cell::rnn))
    site.fail("needs at least one layer, and takes `relu` only if it is a plain RNN");
  std::int64_t rows = gates_of(cell) * hidden_size, directions = options.bidirectional ? 2 : 1;
  for (int i = 0; i < options.num_layers * directions; ++i) {
    std::string suffix = "_l" + std::to_string(i / directions) + (i % directions ? "_reverse" : "");
    auto parameter = [&](const char* name, const Shape& shape) {
      return scope.parameter(name + suffix, options.dtype, shape, within_root_of(hidden_size));
    };
    Weights weights{
        parameter("weight_ih", {rows, i < directions ? input_size : directions * hidden_size}),
        parameter("weight_hh", {rows, hidden_size})};
    if (options.bias) {
      weights.input_bias = parameter("bias_ih", {rows});
      weights.hidden_bias = parameter("bias_hh", {rows});
    }
    weights_.push_back(weights);
  }
  if (options.dropout != 0)
    dropout_.emplace(scope / "dropout", options.dropout);
}

Tensors Recurrent::step(const Tensor& from_input, const Tensor& from_hidden,
                        const Tensors& state) const {
  Tensors x = split(from_input, gates_of(cell_), -1), h = split(from_hidden, gates_of(cell_), -1);
  auto gate = [&](int i) { return x[i] + h[i]; };
  if (cell_ == Cell::rnn)
    return {options_.relu ? relu(gate(0)) : tanh(gate(0))};
  if (cell_ == Cell::gru) {
    Tensor candidate = tanh(x[2] + sigmoid(gate(0)) * h[2]);
    return {candidate + sigmoid(gate(1)) * (state[0] - candidate)};
  }
  Tensor c = sigmoid(gate(1)) * state[1] + sigmoid(gate(0)) * tanh(gate(2));
  return {sigmoid(gate(3)) * tanh(c), c};
}

RecurrentOutput Recurrent::operator()(const Operand& x, const RecurrentState& initial,
                                      Mode mode) const {
  CallSite site(name_of(cell_), x.location());
  if (x.tensor().rank() != 3)
    site.fail("needs an input of three axes, not " + x.tensor().type_name());
  auto steps_first = [&](const Tensor& t) {
    return options_.batch_first ? transpose(t, {1, 0, 2}) : t;
  };
  Tensor sequence = steps_first(x.tensor());
  Shape shape{weights_.size(), sequence.dim(1), hidden_size_};
  auto start_of = [&](const std::optional<Tensor>& given) {
    if (given && given->shape() != shape)
      site.fail("needs a state of " + to_string(shape) + ", not " + given->type_name());
    return given ? *given : zeros(options_.dtype, shape);
  };
  Tensors starts{start_of(initial.h)};
  if (cell_ == Cell::lstm)
    starts.push_back(start_of(initial.c));

  std::vector<Tensors> ends(starts.size());
  Tensors directions;
  for (int i = 0; i < std::ssize(weights_); ++i) {
    const Weights& w = weights_[i];
    // The inputs of all steps go through one large product.
    Tensor projected = project(sequence, w.input, w.input_bias);
    Tensors state;
    for (const Tensor& start : starts)
      state.push_back(cast(squeeze(slice(start, 0, {i, i + 1}), 0), projected.dtype()));
    auto advance = [&](const Tensors& carry, const Tensors& row) {
      Tensors next = step(row[0], project(carry[0], w.hidden, w.hidden_bias), carry);
      return Scanned{next, {next[0]}};
    };
    Scanned result = scan(advance, state, {projected}, {.reverse = !directions.empty()});
    for (std::size_t part = 0; part < ends.size(); ++part)
      ends[part].push_back(result.carry[part]);
    directions.push_back(result.ys[0]);
    if (options_.bidirectional && directions.size() == 1)
      continue;
    sequence = concatenate(std::exchange(directions, {}), -1);
    if (dropout_ && i + 1 < std::ssize(weights_))
      sequence = (*dropout_)(sequence, mode);
  }
  return {steps_first(sequence),
          {stack(ends[0]), cell_ == Cell::lstm ? std::optional(stack(ends[1])) : std::nullopt}};
}

} // namespace ingot::nn
