#include "stdlib/nn/targets.h"
#include "stdlib/options.h"
#include "stdlib/support.h"

#include <ingot/nn/activations.h>
#include <ingot/nn/losses.h>

namespace ingot::nn {
namespace {

std::pair<Tensor, Tensor> widened_pair(const CallSite& site, const Operand& prediction,
                                       const Operand& target) {
  Tensor fitted = matched(site, prediction.tensor(), target.tensor());
  return {widened(prediction), widened(fitted)};
}

Tensor reduced(const Tensor& losses, Reduction reduction) {
  if (reduction == Reduction::none || losses.rank() == 0)
    return losses;
  if (reduction == Reduction::mean)
    return mean(losses);
  return reduction == Reduction::sum ? sum(losses) : sum(losses) / losses.dim(0);
}

/// weight * x, where a weight of 0 cancels an infinity.
Tensor weighted(const Tensor& weight, const Tensor& x) {
  return weight * where((weight == 0) & isinf(x), 0, x);
}

/// loss * miss^gamma, with finite gradients where `miss` vanishes or the loss is infinite.
Tensor focused(const CallSite& site, const Tensor& loss, const Tensor& miss, double gamma) {
  require_not_negative(site, {{"gamma", gamma}});
  if (gamma == 0)
    return loss;
  Tensor vanishes = flush_tiny(miss) == 0;
  Tensor factor = where(vanishes, 0, pow(where(vanishes, 1, miss), gamma));
  return where(isinf(loss), stop_gradient(factor), factor) * loss;
}

/// Binary cross-entropy, given the weight of each of its terms.
Tensor binary_terms(const Tensor& logits, const Tensor& positive, const Tensor& negative) {
  constexpr double linear_from = 40; // in f64 too
  return weighted(positive, softplus(-logits, 1, linear_from)) +
         weighted(negative, softplus(logits, 1, linear_from));
}

/// Logits, and the weights of their classes.
struct Classes {
  Classes(const CallSite& site, const Tensor& x, const CrossEntropyOptions& options)
      : axis(class_axis(site, x, options.axis)), logits(widened(x)) {
    if (!options.weight)
      return;
    if (!may_have_shape(options.weight->tensor(), {count()}))
      site.fail("needs a weight for each of the " + count().str() + " classes, not " +
                options.weight->tensor().type_name());
    weight = widened(broadcast_to(*options.weight, {count()}));
  }

  Dim count() const { return logits.dim(axis); }

  /// Each row's loss against a distribution over the classes.
  Tensor against(Tensor target, double smoothing) const {
    if (smoothing > 0)
      target = target * (1 - smoothing) + smoothing / cast(count(), target.dtype());
    if (weight)
      target = target * along(logits, axis, *weight);
    return sum(weighted(target, -log_softmax(logits, axis)), axis);
  }

  int axis;
  Tensor logits;
  std::optional<Tensor> weight;
};

/// Cross-entropy for labels, which is the focal loss with a gamma of 0.
Tensor loss_of_labels(const CallSite& site, const Tensor& logits, const Tensor& target,
                      const CrossEntropyOptions& options, double gamma = 0) {
  const Labels labels = labels_for(site, logits, target, options.axis, options.ignore_index);
  Classes classes(site, logits, options);
  const int axis = classes.axis;
  // A NaN in an ignored row would otherwise reach its gradient.
  if (labels.kept)
    classes.logits = where(expand_dims(*labels.kept, axis), classes.logits, 0);

  // Choosing by comparison, rather than by indexing, fuses into the softmax in both directions.
  Tensor indices = along(logits, axis, arange(classes.count()));
  Tensor chosen = indices == expand_dims(labels.values, axis);
  Tensor likelihood = sum(where(chosen, log_softmax(classes.logits, axis), 0), axis);
  if (!classes.weight && !labels.kept && options.label_smoothing == 0 && gamma == 0)
    return -reduced(likelihood, options.reduction);

  Tensor weights = classes.weight ? take(*classes.weight, labels.values, 0)
                                  : ones(likelihood.dtype(), likelihood.shape());
  Tensor losses =
      labels.masked(options.label_smoothing > 0
                        ? classes.against(cast(chosen, likelihood.dtype()), options.label_smoothing)
                        : weighted(weights, focused(site, -likelihood, -expm1(likelihood), gamma)));
  if (options.reduction != Reduction::mean)
    return reduced(losses, options.reduction);
  Tensor total = sum(labels.masked(weights)), is_empty = total == 0;
  return where(is_empty, NAN, sum(losses) / where(is_empty, 1, total));
}

/// Two batches of vectors, each scaled to a length of 1.
std::pair<Tensor, Tensor> directions(const CallSite& site, const Operand& a, const Operand& b,
                                     const InfoNCEOptions& options) {
  require_positive(site, {{"temperature", options.temperature}});
  if (a.tensor().rank() != 2)
    site.fail("needs vectors [N, width], not " + a.tensor().type_name());
  auto unit = [](const Tensor& x) { return x / maximum(norm(x, 1, true), 1e-12); };
  auto [x, y] = widened_pair(site, a, b);
  return {unit(x), unit(y)};
}

} // namespace

Tensor mse_loss(const Operand& prediction, const Operand& target, const LossOptions& options) {
  CallSite site("nn::mse_loss", prediction.location());
  auto [x, y] = widened_pair(site, prediction, target);
  return reduced(square(x - y), options.reduction);
}

Tensor l1_loss(const Operand& prediction, const Operand& target, const LossOptions& options) {
  CallSite site("nn::l1_loss", prediction.location());
  auto [x, y] = widened_pair(site, prediction, target);
  return reduced(abs(x - y), options.reduction);
}

Tensor huber_loss(const Operand& prediction, const Operand& target, const HuberOptions& options) {
  CallSite site("nn::huber_loss", prediction.location());
  const double delta = options.delta;
  require_positive(site, {{"delta", delta}});
  auto [x, y] = widened_pair(site, prediction, target);
  Tensor error = x - y, is_far = abs(error) >= delta;
  // The side that is not taken must stay finite, or its gradient would be NaN.
  Tensor curved = square(where(is_far, 0, error)) * 0.5;
  return reduced(where(is_far, (abs(error) - delta / 2) * delta, curved), options.reduction);
}

Tensor cross_entropy(const Operand& logits, const Operand& target,
                     const CrossEntropyOptions& options) {
  CallSite site("nn::cross_entropy", logits.location());
  require_shares(site, {{"label_smoothing", options.label_smoothing}});
  Tensor x = logits.tensor(), y = target.tensor();
  if (!is_floating(y.dtype()) || y.rank() != x.rank())
    return loss_of_labels(site, x, y, options);

  if (options.ignore_index)
    site.fail("ignore_index needs integer labels, not " + y.type_name());
  const Classes classes(site, x, options);
  return reduced(classes.against(widened(matched(site, x, y)), options.label_smoothing),
                 options.reduction);
}

Tensor binary_cross_entropy_with_logits(const Operand& logits, const Operand& target,
                                        const BinaryCrossEntropyOptions& options) {
  CallSite site("nn::binary_cross_entropy_with_logits", logits.location());
  auto [x, y] = widened_pair(site, logits, target);
  Tensor positive = y;
  if (options.pos_weight)
    positive = y * broadcast_to(cast(*options.pos_weight, x.dtype()), x.shape());
  Tensor losses = binary_terms(x, positive, 1 - y);
  if (options.weight)
    losses = weighted(broadcast_to(cast(*options.weight, x.dtype()), x.shape()), losses);
  return reduced(losses, options.reduction);
}

Tensor kl_div(const Operand& log_probabilities, const Operand& target,
              const KLDivOptions& options) {
  CallSite site("nn::kl_div", log_probabilities.location());
  auto [x, y] = widened_pair(site, log_probabilities, target);
  Tensor p = options.log_target ? exp(y) : y, vanishes = p == 0;
  Tensor log_p = options.log_target ? y : log(where(vanishes, 1, p));
  return reduced(p * where(vanishes, 0, log_p - x), options.reduction);
}

Tensor sigmoid_focal_loss(const Operand& logits, const Operand& target,
                          const SigmoidFocalOptions& options) {
  CallSite site("nn::sigmoid_focal_loss", logits.location());
  require_shares(site, {{"alpha", options.alpha.value_or(0)}});
  auto [x, y] = widened_pair(site, logits, target);
  Tensor miss = y * sigmoid(-x) + (1 - y) * sigmoid(x);
  Tensor losses = focused(site, binary_terms(x, y, 1 - y), miss, options.gamma);
  if (options.alpha)
    losses = weighted(y * *options.alpha + (1 - y) * (1 - *options.alpha), losses);
  return reduced(losses, options.reduction);
}

Tensor softmax_focal_loss(const Operand& logits, const Operand& labels,
                          const SoftmaxFocalOptions& options) {
  CallSite site("nn::softmax_focal_loss", logits.location());
  return loss_of_labels(site, logits.tensor(), labels.tensor(),
                        {.weight = options.weight,
                         .ignore_index = options.ignore_index,
                         .reduction = options.reduction,
                         .axis = options.axis},
                        options.gamma);
}

Tensor contrastive_loss(const Operand& a, const Operand& b, const Operand& similar,
                        const ContrastiveOptions& options) {
  CallSite site("nn::contrastive_loss", a.location());
  require_positive(site, {{"margin", options.margin}});
  auto [x, y] = widened_pair(site, a, b);
  Shape pairs = x.shape();
  if (!pairs.empty())
    pairs.pop_back();
  if (x.rank() == 0 || !may_have_shape(similar.tensor(), pairs))
    site.fail("needs vectors [..., width] and a flag for each pair, not " + a.tensor().type_name() +
              " and " + similar.tensor().type_name());
  Tensor alike = broadcast_to(cast(similar, x.dtype()), pairs), distance = norm(x - y, -1);
  Tensor pull = sum(square(x - y), -1), push = square(relu(options.margin - distance));
  return reduced((weighted(alike, pull) + (1 - alike) * push) * 0.5, options.reduction);
}

Tensor info_nce_loss(const Operand& queries, const Operand& keys, const InfoNCEOptions& options) {
  CallSite site("nn::info_nce_loss", queries.location());
  Autocast off(f32);
  auto [q, k] = directions(site, queries, keys, options);
  return cross_entropy(matmul(q, transpose(k)) / options.temperature, arange(q.dim(0)),
                       {.reduction = options.reduction});
}

Tensor nt_xent_loss(const Operand& a, const Operand& b, const InfoNCEOptions& options) {
  CallSite site("nn::nt_xent_loss", a.location());
  Autocast off(f32);
  auto [x, y] = directions(site, a, b, options);
  Dim count = x.dim(0);
  Tensor views = concatenate({x, y}), own = arange(2 * count);
  Tensor logits = matmul(views, transpose(views)) / options.temperature;
  return cross_entropy(where(expand_dims(own, 1) == own, -HUGE_VAL, logits),
                       where(own < count, own + count, own - count),
                       {.reduction = options.reduction});
}

} // namespace ingot::nn
