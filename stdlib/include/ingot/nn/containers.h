// Layers that are made of other layers.
#pragma once

#include <ingot/module.h>

namespace ingot::nn {

/// What dropout and batch norm do depends on it.
enum class Mode { inference, training };

/// Anything that can be called on a tensor, with a Mode or without.
class Layer {
public:
  template <typename F>
    requires(!std::is_same_v<F, Layer> && (std::is_invocable_r_v<Tensor, const F&, Tensor> ||
                                           std::is_invocable_r_v<Tensor, const F&, Tensor, Mode>))
  Layer(F f)
      : call_([f = std::move(f)](const Operand& x, Mode mode) -> Tensor {
          if constexpr (std::is_invocable_v<const F&, Tensor, Mode>)
            return f(x.tensor(), mode);
          else
            return f(x.tensor());
        }) {}

  Tensor operator()(const Operand& x, Mode mode = Mode::inference) const { return call_(x, mode); }

private:
  std::function<Tensor(const Operand&, Mode)> call_;
};

/// Applies layers in order. For PyTorch's names, give the i-th one `scope / i`.
class Sequential {
public:
  Sequential(std::initializer_list<Layer> layers = {}) : layers(layers) {}
  explicit Sequential(std::vector<Layer> layers) : layers(std::move(layers)) {}

  Tensor operator()(const Operand& x, Mode mode = Mode::inference) const;

  std::vector<Layer> layers;
};

/// x + layer(x)
class Residual {
public:
  explicit Residual(Layer layer) : layer(std::move(layer)) {}

  Tensor operator()(const Operand& x, Mode mode = Mode::inference) const;

  Layer layer;
};

/// Joins the axes from `first` to `last` into one.
class Flatten {
public:
  explicit Flatten(int first = 1, int last = -1) : first_(first), last_(last) {}

  Tensor operator()(const Operand& x) const;

private:
  int first_, last_;
};

} // namespace ingot::nn
