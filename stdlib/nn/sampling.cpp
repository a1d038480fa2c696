#include <ingot/nn/sampling.h>
#include <ingot/ops.h>

#include <cmath>

namespace ingot::nn {
namespace {

/// Whether the weight of the tokens that rank before each is below a budget; the first is always
/// kept. Searching the bits of the last kept gap takes a fraction of the time of a sort.
Tensor likeliest(const Tensor& gaps, const Tensor& weights, const Tensor& budget) {
  Tensor ranks = bitcast(abs(gaps), i32);
  auto weight_before = [&](const Tensor& rank) { return sum(where(ranks < rank, weights, 0)); };
  auto try_bit = [&](const Tensors& rank, const Tensors& bit) {
    Tensor higher = rank[0] | (1 << cast(bit[0], i32));
    return Scanned{{where(weight_before(higher) < budget, higher, rank[0])}};
  };
  Tensor last = scan(try_bit, {zeros(i32, {})}, {arange(31)}, {.reverse = true}).carry[0];
  Tensor tied = where(ranks == last, weights, 0);
  Tensor before = weight_before(last) + (cumsum(tied) - tied);
  return (ranks < last) | ((ranks == last) & ((before < budget) | (before == 0)));
}

} // namespace

Tensor sample(const Operand& logits, const Operand& counts, const Operand& key,
              const Sampling& settings) {
  CallSite site("nn::sample", logits.location());
  if (logits.tensor().rank() != 1)
    site.fail("needs the logits of one step, not " + logits.tensor().type_name());
  const Sampling& s = settings;
  check(isfinite(s.temperature) & (s.temperature >= 0),
        "the temperature must be finite, and not negative");
  check(isfinite(s.repeat_penalty) & (s.repeat_penalty > 0),
        "the repeat penalty must be finite and positive");
  check(isfinite(s.frequency_penalty) & isfinite(s.presence_penalty),
        "the penalties must be finite");
  check(s.top_k >= 0, "top_k must not be negative");
  check((s.top_p >= 0) & (s.top_p <= 1) & (s.min_p >= 0) & (s.min_p <= 1),
        "top_p and min_p must lie in [0, 1]");

  Tensor x = cast(logits, f32);
  Tensor penalised = where(x > 0, x / s.repeat_penalty, x * s.repeat_penalty) -
                     counts * s.frequency_penalty - s.presence_penalty;
  x = where(isnan(x), -HUGE_VAL, cast(where(counts > 0, penalised, x), f32));

  auto draw = [&] {
    // Infinite logits that tie for the lead are no distance apart.
    Tensor lead = max(x), gaps = cast(where(x == lead, 0, (lead - x) / s.temperature), f32);
    auto filter = [&](const Tensor& is_on, const std::function<Tensor()>& kept) {
      gaps = cond(is_on, [&] { return where(kept(), gaps, HUGE_VAL); }, [&] { return gaps; });
    };
    filter(s.top_k > 0, [&] { return likeliest(gaps, ones(i64, x.shape()), cast(s.top_k, i64)); });
    filter(s.top_p < 1, [&] {
      Tensor weights = cast(exp(-gaps), f64);
      return likeliest(gaps, weights, sum(weights) * s.top_p);
    });
    return random_categorical(key, where(exp(-gaps) >= s.min_p, -gaps, -HUGE_VAL));
  };
  return cond(s.temperature > 0, draw, [&] { return argmax(x); });
}

} // namespace ingot::nn
