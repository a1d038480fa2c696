// Losses, with PyTorch's names and defaults. A target is never broadcast to its prediction's shape.
// f16 and bf16 are widened, so a loss is f32 unless an operand is f64. A mean of nothing is NaN,
// and its gradients are zeros.
#pragma once

#include <ingot/tensor.h>

namespace ingot::nn {

enum class Reduction {
  mean,
  sum,
  none,
  batchmean, ///< the sum, divided by the extent of the first axis
};

struct LossOptions {
  Reduction reduction = Reduction::mean;
};

Tensor mse_loss(const Operand& prediction, const Operand& target, const LossOptions& options = {});
Tensor l1_loss(const Operand& prediction, const Operand& target, const LossOptions& options = {});

struct HuberOptions {
  Reduction reduction = Reduction::mean;
  double delta = 1;
};

/// Half the squared error up to `delta`, and a straight line beyond.
Tensor huber_loss(const Operand& prediction, const Operand& target,
                  const HuberOptions& options = {});

struct CrossEntropyOptions {
  /// [classes]. With labels, a mean divides by the sum of their weights.
  std::optional<Operand> weight = {};
  /// A label that counts for nothing, whatever its logits. Unlike in PyTorch, -100 has to be given.
  std::optional<std::int64_t> ignore_index = {};
  Reduction reduction = Reduction::mean;
  double label_smoothing = 0;
  /// Of the classes; by default 1, or 0 for a vector.
  std::optional<int> axis = {};
};

/// -log softmax(logits)[label]. `target` holds integer labels, without the classes' axis, or
/// probabilities in the shape of `logits`. A label outside [0, classes) fails the call.
Tensor cross_entropy(const Operand& logits, const Operand& target,
                     const CrossEntropyOptions& options = {});

struct BinaryCrossEntropyOptions {
  /// Of each loss. It broadcasts to the logits' shape, and so does `pos_weight`.
  std::optional<Operand> weight = {};
  Reduction reduction = Reduction::mean;
  /// Of the positive term.
  std::optional<Operand> pos_weight = {};
};

/// `target` holds probabilities, or 0 and 1 in any type.
Tensor binary_cross_entropy_with_logits(const Operand& logits, const Operand& target,
                                        const BinaryCrossEntropyOptions& options = {});

struct KLDivOptions {
  Reduction reduction = Reduction::mean; ///< `batchmean` gives the divergence of an average row
  bool log_target = false;
};

/// target * (log(target) - log_probabilities). A probability of 0 has no loss and no gradients.
Tensor kl_div(const Operand& log_probabilities, const Operand& target,
              const KLDivOptions& options = {});

struct SigmoidFocalOptions {
  /// The weight of positives, which leaves 1 - alpha to negatives.
  std::optional<double> alpha = 0.25;
  double gamma = 2;
  Reduction reduction = Reduction::none; ///< as in torchvision
};

/// Binary cross-entropy times (1 - p)^gamma, where p is the probability of the right answer. From
/// Lin et al., "Focal loss for dense object detection" (2017).
Tensor sigmoid_focal_loss(const Operand& logits, const Operand& target,
                          const SigmoidFocalOptions& options = {});

/// All but `gamma` are as for cross_entropy().
struct SoftmaxFocalOptions {
  std::optional<Operand> weight = {};
  std::optional<std::int64_t> ignore_index = {};
  double gamma = 2;
  Reduction reduction = Reduction::mean;
  std::optional<int> axis = {};
};

/// The same for the cross-entropy of integer labels.
Tensor softmax_focal_loss(const Operand& logits, const Operand& labels,
                          const SoftmaxFocalOptions& options = {});

struct ContrastiveOptions {
  double margin = 1;
  Reduction reduction = Reduction::mean;
};

/// For pairs of vectors [..., width] at a distance d: d^2 / 2 where `similar` [...] is 1, and
/// max(0, margin - d)^2 / 2 where it is 0. From Hadsell et al., "Dimensionality reduction by
/// learning an invariant mapping" (2006).
Tensor contrastive_loss(const Operand& a, const Operand& b, const Operand& similar,
                        const ContrastiveOptions& options = {});

struct InfoNCEOptions {
  double temperature = 0.1;
  Reduction reduction = Reduction::mean;
};

/// The cross-entropy of finding each query's own key among all the keys, by their cosines over the
/// temperature. Both are [N, width].
Tensor info_nce_loss(const Operand& queries, const Operand& keys,
                     const InfoNCEOptions& options = {});

/// The same for two views [N, width] of each example: each of the 2N vectors finds its twin among
/// all the others. From Chen et al., "A simple framework for contrastive learning of visual
/// representations" (2020).
Tensor nt_xent_loss(const Operand& a, const Operand& b, const InfoNCEOptions& options = {});

} // namespace ingot::nn
