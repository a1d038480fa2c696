// From Gu and Dao, "Mamba: linear-time sequence modeling with selective state spaces" (2023), with
// the names that Transformers gives the parameters.
#pragma once

#include <ingot/nn/linear.h>
#include <ingot/nn/norms.h>

namespace ingot::experimental {

struct MambaOptions {
  std::int64_t state_size = 16;
  std::int64_t conv_kernel = 4;
  std::int64_t expand = 2;                         ///< the inner width, over the outer
  std::optional<std::int64_t> time_step_rank = {}; ///< by default, width / 16 rounded up
  bool bias = false;                               ///< of `in_proj` and `out_proj`
  DType dtype = f32;
};

/// All that later steps need of earlier ones. Zeros start a sequence.
struct MambaState {
  Tensor conv; ///< [batch, conv_kernel - 1, inner], the convolution's latest inputs
  Tensor ssm;  ///< [batch, state_size, inner], in f32 or f64
};

struct MambaOutput {
  Tensor output;
  MambaState state;
};

/// Transformers' MambaMixer.
class Mamba {
public:
  Mamba(const Scope& scope, std::int64_t width, const MambaOptions& options = {},
        Location location = Location::current());

  /// A whole sequence [batch, steps, width].
  Tensor operator()(const Operand& x) const;
  /// More steps of one.
  MambaOutput extend(const Operand& x, const MambaState& state) const;
  /// One step [batch, width].
  MambaOutput step(const Operand& x, const MambaState& state) const;
  MambaState initial_state(const Dim& batch) const;

private:
  MambaOptions options_;
  std::int64_t width_, inner_, rank_;
  nn::Linear in_proj_, x_proj_, out_proj_;
  Variable conv_weight_, conv_bias_, dt_weight_, dt_bias_, a_log_, d_;
};

/// x + mixer(norm(x)), which is Transformers' MambaBlock.
class MambaBlock {
public:
  MambaBlock(const Scope& scope, std::int64_t width, const MambaOptions& options = {},
             Location location = Location::current());

  Tensor operator()(const Operand& x) const;
  MambaOutput extend(const Operand& x, const MambaState& state) const;
  MambaOutput step(const Operand& x, const MambaState& state) const;
  MambaState initial_state(const Dim& batch) const { return mixer.initial_state(batch); }

  nn::RMSNorm norm;
  Mamba mixer;
};

} // namespace ingot::experimental
