// Gated feed-forward blocks, dense and sparse, with the names that Transformers gives them.
#pragma once

#include <ingot/nn/activations.h>
#include <ingot/nn/linear.h>

namespace ingot::nn {

struct GatedMLPOptions {
  bool bias = false;
  DType dtype = f32;
};

/// down_proj(activation(gate_proj(x)) * up_proj(x))
class GatedMLP {
public:
  GatedMLP(const Scope& scope, std::int64_t width, std::int64_t hidden, Activation activation,
           const GatedMLPOptions& options = {}, Location location = Location::current());

  Tensor operator()(const Operand& x) const;

  Linear gate_proj, up_proj, down_proj;

private:
  Activation activation_;
};

/// With SiLU.
class SwiGLU : public GatedMLP {
public:
  SwiGLU(const Scope& scope, std::int64_t width, std::int64_t hidden,
         const GatedMLPOptions& options = {}, Location location = Location::current())
      : GatedMLP(scope, width, hidden, silu, options, location) {}
};

struct MixtureOptions {
  int top_k = 2;
  bool normalize = true; ///< whether the chosen experts' probabilities are scaled to sum to 1
  Activation activation = silu;
  DType dtype = f32;
};

/// Sends each vector through the `top_k` gated MLPs that `gate` rates highest, and no others. The
/// parameters are `gate.weight` [experts, width], `experts.gate_up_proj` [experts, 2*hidden, width]
/// and `experts.down_proj` [experts, width, hidden].
class MixtureOfExperts {
public:
  MixtureOfExperts(const Scope& scope, std::int64_t width, std::int64_t hidden,
                   std::int64_t experts, const MixtureOptions& options = {},
                   Location location = Location::current());

  Tensor operator()(const Operand& x) const;

  Linear gate;
  Variable gate_up_proj, down_proj;

private:
  MixtureOptions options_;
};

} // namespace ingot::nn
