// A generative recursive reasoner, after arXiv 2605.19376.
#pragma once

#include <ingot/nn/mlp.h>
#include <ingot/nn/norms.h>

namespace ingot::experimental {

struct GRAMConfig {
  std::int64_t inputs = 0, outputs = 0;
  std::int64_t width = 64;      ///< of the two latents
  std::int64_t outer_steps = 3; ///< T, the proposals
  std::int64_t inner_steps = 2; ///< K, the refinements before each
  double kl_weight = 0.07;
  double kl_balance = 0.8; ///< the share of the KL term's gradient that goes to the prior
  DType dtype = f32;
};

/// What the task makes of answers [batch, outputs]. Each is [batch].
struct GRAMVerdict {
  Tensor loss;  ///< is differentiated
  Tensor score; ///< from 0 for a wrong answer to 1 for a right one
};

/// Scalars: total = task + kl_weight kl + halting + reward.
struct GRAMLoss {
  Tensor total, task, kl, halting, reward;
};

struct GRAMAnswer {
  Tensor output; ///< [batch, outputs]
  Tensor steps;  ///< [batch], the proposals that it took
  Tensor reward; ///< [batch], the score that the reward head expects
};

/// Inputs are [batch, inputs]. All noise comes from the `key` of a call.
class GRAM {
public:
  GRAM(const Scope& scope, const GRAMConfig& config, Location location = Location::current());

  /// `target` [batch, outputs] is what the posterior sees.
  GRAMLoss loss(const Operand& x, const Operand& target, const Operand& key,
                const std::function<GRAMVerdict(Tensor answers)>& judge) const;
  /// Runs each of `samples` until its halting head stops it, and gives the one that the reward head
  /// rates highest.
  GRAMAnswer sample(const Operand& x, const Operand& key, std::int64_t samples = 1) const;

private:
  struct Latents;

  Tensor embedded(const CallSite& site, const Tensor& x) const;
  Latents reason(const Tensor& input, const Latents& before) const;

  GRAMConfig config_;
  nn::Linear embed_, embed_target_, prior_, decode_, halt_, reward_;
  nn::SwiGLU low_, high_, posterior_;
  nn::RMSNorm norm_;
};

} // namespace ingot::experimental
