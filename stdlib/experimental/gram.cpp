#include "stdlib/nn/targets.h"
#include "stdlib/options.h"
#include "stdlib/support.h"

#include <ingot/experimental/gram.h>
#include <ingot/nn/losses.h>

namespace ingot::experimental {
namespace {

constexpr const char* name = "experimental::GRAM";

GRAMConfig checked(const GRAMConfig& c, Location location) {
  const CallSite site(name, location);
  require_positive(site, {{"inputs", c.inputs},
                          {"outputs", c.outputs},
                          {"width", c.width},
                          {"outer_steps", c.outer_steps},
                          {"inner_steps", c.inner_steps}});
  require_not_negative(site, {{"kl_weight", c.kl_weight}});
  require_shares(site, {{"kl_balance", c.kl_balance}});
  return c;
}

struct Gaussian {
  Tensor mean, deviation;

  /// From a head's result, of twice the width.
  static Gaussian of(const Tensor& both) {
    const Tensors halves = split(both, 2, -1);
    return {halves[0], nn::softplus(halves[1]) + 1e-3};
  }

  Gaussian fixed() const { return {stop_gradient(mean), stop_gradient(deviation)}; }
  Tensor draw(const Tensor& key) const {
    return mean + deviation * random_normal(key, mean.dtype(), mean.shape());
  }
  Tensor kl_from(const Gaussian& p) const {
    const Tensor ratio = deviation / p.deviation, gap = (mean - p.mean) / p.deviation;
    return sum((square(ratio) + square(gap) - 1) / 2 - log(ratio), -1);
  }
};

} // namespace

struct GRAM::Latents {
  Tensor high, low;
};

GRAM::GRAM(const Scope& scope, const GRAMConfig& c, Location location)
    : config_(checked(c, location)),
      embed_(scope / "embed", c.inputs, c.width, {.dtype = c.dtype}, location),
      embed_target_(scope / "embed_target", c.outputs, c.width, {.dtype = c.dtype}, location),
      prior_(scope / "prior", c.width, 2 * c.width, {.dtype = c.dtype}, location),
      decode_(scope / "decode", c.width, c.outputs, {.dtype = c.dtype}, location),
      halt_(scope / "halt", c.width, 1, {.dtype = c.dtype}, location),
      reward_(scope / "reward", c.width, 1, {.dtype = c.dtype}, location),
      low_(scope / "low", c.width, 2 * c.width, {.dtype = c.dtype}, location),
      high_(scope / "high", c.width, 2 * c.width, {.dtype = c.dtype}, location),
      posterior_(scope / "posterior", 2 * c.width, 2 * c.width, {.dtype = c.dtype}, location),
      norm_(scope / "norm", c.width, {.eps = 1e-5, .affine = false}, location) {}

Tensor GRAM::embedded(const CallSite& site, const Tensor& x) const {
  if (x.rank() != 2)
    site.fail("needs [batch, inputs], not " + x.type_name());
  return embed_(x);
}

/// K refinements of the low latent, and then the high one's proposal before its noise.
GRAM::Latents GRAM::reason(const Tensor& input, const Latents& before) const {
  auto block = [&](const nn::SwiGLU& f, const Tensor& s) { return norm_(s + f(s)); };
  auto refine = [&](const Tensors& low, const Tensors&) {
    return Scanned{{block(low_, low[0] + before.high + input)}};
  };
  const Tensor low = scan(refine, {before.low}, {}, {.length = config_.inner_steps}).carry[0];
  return {block(high_, before.high + low), low};
}

GRAMLoss GRAM::loss(const Operand& x, const Operand& target, const Operand& key,
                    const std::function<GRAMVerdict(Tensor)>& judge) const {
  CallSite site(name, x.location());
  const Tensor input = embedded(site, x.tensor()), start = zeros(input.dtype(), input.shape());
  const Tensor hint = embed_target_(nn::matched(site, decode_(start), target.tensor()));
  auto verdict_on = [&](const Tensor& high) {
    const GRAMVerdict verdict = judge(decode_(high));
    if (const Shape each{high.dim(0)};
        verdict.loss.shape() != each || verdict.score.shape() != each)
      site.fail("the judge has to give a loss and a score of " + to_string(each) + ", not " +
                verdict.loss.type_name() + " and " + verdict.score.type_name());
    return verdict;
  };
  auto over_steps = [&](const auto& step, int stream) {
    const Tensor keys = random_fold_in(random_fold_in(key, stream), arange(config_.outer_steps));
    return scan(step, {start, start}, {keys}).ys;
  };

  auto guided_step = [&](const Tensors& z, const Tensors& step_key) {
    const auto [u, low] = reason(input, {z[0], z[1]});
    const Gaussian p = Gaussian::of(prior_(u));
    const Gaussian q = Gaussian::of(prior_(u) + posterior_(concatenate({u, hint}, 1)));
    const Tensor high = u + q.draw(step_key[0]);
    const double balance = config_.kl_balance;
    const Tensor kl = balance * q.fixed().kl_from(p) + (1 - balance) * q.kl_from(p.fixed());
    return Scanned{{high, low}, {verdict_on(high).loss, kl}};
  };
  const Tensors guided = over_steps(guided_step, 0);

  // The heads learn from the prior's answers: the posterior's are nearly always right.
  auto free_step = [&](const Tensors& z, const Tensors& step_key) {
    const auto [u, low] = reason(input, {z[0], z[1]});
    const Tensor high = u + Gaussian::of(prior_(u)).draw(step_key[0]);
    return Scanned{{high, low}, {high, cast(verdict_on(high).score, high.dtype())}};
  };
  const Tensors free = over_steps(free_step, 1);
  const Tensor highs = stop_gradient(free[0]), scores = stop_gradient(free[1]);

  GRAMLoss loss{.total = {},
                .task = mean(guided[0]),
                .kl = mean(guided[1]),
                .halting = nn::binary_cross_entropy_with_logits(squeeze(halt_(highs), 2), scores),
                .reward = nn::mse_loss(squeeze(reward_(highs), 2), scores)};
  loss.total = loss.task + config_.kl_weight * loss.kl + loss.halting + loss.reward;
  return loss;
}

GRAMAnswer GRAM::sample(const Operand& x, const Operand& key, std::int64_t samples) const {
  CallSite site(name, x.location());
  require_positive(site, {{"samples", samples}});
  const Tensor input = embedded(site, x.tensor());
  const Tensor start = zeros(input.dtype(), {samples, input.dim(0), config_.width});
  const Shape each{samples, input.dim(0), 1};

  auto step = [&](const Tensors& s) {
    const Tensor &is_running = s[2], &steps = s[3], &t = s[4];
    const auto [u, low] = reason(input, {s[0], s[1]});
    const Tensor proposal = u + Gaussian::of(prior_(u)).draw(random_fold_in(key, t));
    const Tensor high = where(is_running, proposal, s[0]);
    return Tensors{high, low, is_running & (halt_(high) <= 0), steps + cast(is_running, i64),
                   t + 1};
  };
  const Tensors end =
      while_loop([&](const Tensors& s) { return any(s[2]) & (s[4] < config_.outer_steps); }, step,
                 {start, start, ones(boolean, each), zeros(i64, each), zeros(i64, {})});
  const Tensor rewards = reward_(end[0]), best = argmax(rewards, 0, true);
  auto of_best = [&](const Tensor& t) { return squeeze(take_along_axis(t, best, 0), 0); };
  return {decode_(of_best(end[0])), squeeze(of_best(end[3]), 1), squeeze(of_best(rewards), 1)};
}

} // namespace ingot::experimental
