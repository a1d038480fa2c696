// Recurrent layers, over [steps, batch, features].
#pragma once

#include <ingot/nn/dropout.h>

namespace ingot::nn {

struct RecurrentOptions {
  int num_layers = 1;
  bool bias = true;
  bool batch_first = false; ///< for the input and the output, but not the states
  double dropout = 0;       ///< between layers, in training
  bool bidirectional = false;
  bool relu = false; ///< in place of a plain RNN's tanh
  DType dtype = f32;
};

/// Each is [layers * directions, batch, hidden]. Only an LSTM has `c`.
struct RecurrentState {
  std::optional<Tensor> h = {}, c = {};
};

struct RecurrentOutput {
  /// The last layer's h at each step, [steps, batch, directions * hidden].
  Tensor output;
  RecurrentState state;
};

/// The parameters are `weight_ih_l0`, `weight_hh_l0`, `bias_ih_l0` and `bias_hh_l0` for each layer,
/// and the same with `_reverse` for the second direction.
class Recurrent {
public:
  enum class Cell { rnn, gru, lstm };

  /// A state that is not given starts as zeros.
  RecurrentOutput operator()(const Operand& x, const RecurrentState& initial = {},
                             Mode mode = Mode::inference) const;

protected:
  Recurrent(Cell cell, const Scope& scope, std::int64_t input_size, std::int64_t hidden_size,
            const RecurrentOptions& options, Location location);

private:
  struct Weights {
    Variable input, hidden;
    std::optional<Variable> input_bias = {}, hidden_bias = {};
  };

  Tensors step(const Tensor& from_input, const Tensor& from_hidden, const Tensors& state) const;

  Cell cell_;
  std::int64_t hidden_size_;
  RecurrentOptions options_;
  std::vector<Weights> weights_;
  std::optional<Dropout> dropout_;
};

template <Recurrent::Cell cell>
class RecurrentOf : public Recurrent {
public:
  RecurrentOf(const Scope& scope, std::int64_t input_size, std::int64_t hidden_size,
              const RecurrentOptions& options = {}, Location location = Location::current())
      : Recurrent(cell, scope, input_size, hidden_size, options, location) {}
};

using RNN = RecurrentOf<Recurrent::Cell::rnn>;
using GRU = RecurrentOf<Recurrent::Cell::gru>;
using LSTM = RecurrentOf<Recurrent::Cell::lstm>;

} // namespace ingot::nn
