#include "stdlib/support.h"

#include <ingot/nn/mlp.h>

namespace ingot::nn {

GatedMLP::GatedMLP(const Scope& scope, std::int64_t width, std::int64_t hidden,
                   Activation activation, const GatedMLPOptions& options, Location location)
    : gate_proj(scope / "gate_proj", width, hidden, {options.bias, options.dtype}, location),
      up_proj(scope / "up_proj", width, hidden, {options.bias, options.dtype}, location),
      down_proj(scope / "down_proj", hidden, width, {options.bias, options.dtype}, location),
      activation_(std::move(activation)) {}

Tensor GatedMLP::operator()(const Operand& x) const {
  CallSite site("nn::GatedMLP", x.location());
  Tensor gate = activation_(gate_proj(x));
  return down_proj(gate * up_proj(x));
}

MixtureOfExperts::MixtureOfExperts(const Scope& scope, std::int64_t width, std::int64_t hidden,
                                   std::int64_t experts, const MixtureOptions& options,
                                   Location location)
    : gate(scope / "gate", width, experts, {.bias = false, .dtype = options.dtype}, location),
      gate_up_proj(declare("nn::MixtureOfExperts", location, scope / "experts", "gate_up_proj",
                           options.dtype, {experts, 2 * hidden, width}, within_root_of(width))),
      down_proj(declare("nn::MixtureOfExperts", location, scope / "experts", "down_proj",
                        options.dtype, {experts, width, hidden}, within_root_of(hidden))),
      options_(options) {
  if (options.top_k < 1 || options.top_k > experts)
    CallSite("nn::MixtureOfExperts", location)
        .fail("cannot choose " + std::to_string(options.top_k) + " of " + std::to_string(experts) +
              " experts");
}

Tensor MixtureOfExperts::operator()(const Operand& x) const {
  CallSite site("nn::MixtureOfExperts", x.location());
  Dim experts = down_proj.shape()[0], width = down_proj.shape()[1];
  require_extent(site, x.tensor(), -1, width);
  Tensor vectors = reshape(x, {-1, width});
  auto [shares, chosen] = top_k(softmax(widened(gate(vectors))), options_.top_k);
  if (options_.normalize)
    shares = shares / sum(shares, -1, true);

  // Sorted by expert, the choices form one run for each.
  Tensor order = argsort(reshape(chosen, {-1}));
  Tensor counts = sum(expand_dims(arange(experts), {1, 2}) == chosen, {1, 2});
  auto run_expert = [&](const Tensors& total, const Tensors& expert) {
    Tensor choices = dynamic_slice(order, 0, expert[0], as_dim(expert[1], vectors.dim(0)));
    Tensor rows = floor_divide(choices, options_.top_k);
    Tensors halves = split(matmul(take(vectors, rows, 0), transpose(expert[2])), 2, -1);
    Tensor y = matmul(options_.activation(halves[0]) * halves[1], transpose(expert[3]));
    Tensor weighted = y * expand_dims(take(shares, choices), 1);
    return Scanned{{scatter_add(total[0], expand_dims(rows, 1), weighted, 0)}};
  };
  Scanned result = scan(run_expert, {zeros(shares.dtype(), vectors.shape())},
                        {cumsum(counts) - counts, counts, gate_up_proj.value(), down_proj.value()});
  return narrowed(reshape(result.carry[0], x.tensor().shape()), x);
}

} // namespace ingot::nn
