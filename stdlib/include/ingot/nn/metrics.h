// Measures of predictions, with scikit-learn's conventions. Each score is f32.
#pragma once

#include <ingot/tensor.h>

namespace ingot::metrics {

/// As for nn::cross_entropy().
struct LabelOptions {
  std::optional<std::int64_t> ignore_index = {};
  std::optional<int> axis = {};
};

// `predictions` are logits or probabilities, of which the first largest or NaN wins. They may also
// be the predicted classes, as integers or bools in the labels' shape. Where the number of classes
// is known, a label outside them fails the call. A share of no labels is NaN.

Tensor accuracy(const Operand& predictions, const Operand& labels,
                const LabelOptions& options = {});

/// The share of labels that are among their `k` likeliest classes.
Tensor top_k_accuracy(const Operand& logits, const Operand& labels, std::int64_t k,
                      const LabelOptions& options = {});

/// Counts, i64 [classes, classes], with a row for each true class and a column for each predicted
/// one. The matrices of several batches add up.
Tensor confusion_matrix(const Operand& predictions, const Operand& labels, const Dim& classes,
                        const LabelOptions& options = {});

enum class Average {
  binary,   ///< the score of the positive one of two classes
  micro,    ///< one score, from the counts of all classes together
  macro,    ///< the mean over the classes that occur, as a label or as a prediction
  weighted, ///< the mean, weighted by each class's labels
  none,     ///< a score for each class
};

struct ScoreOptions {
  Average average = Average::binary;
  int pos_label = 1;
};

// From a confusion matrix of any numeric type. A ratio of 0 to 0 counts as 0.
Tensor precision(const Operand& confusion, const ScoreOptions& options = {});
Tensor recall(const Operand& confusion, const ScoreOptions& options = {});
Tensor f1(const Operand& confusion, const ScoreOptions& options = {});

/// The coefficient of determination of [N], or its mean over the outputs of [N, outputs]. A
/// constant target gives 1 if it is met and otherwise 0, and fewer than two rows give NaN.
Tensor r2(const Operand& prediction, const Operand& target);

/// What R^2 needs of a batch, and adds up over batches: f64 [4] or [4, outputs], with the count and
/// the sums of the targets, their squares and the squared errors.
Tensor r2_sums(const Operand& prediction, const Operand& target);
/// A target whose standard deviation is under a millionth of its size counts as constant.
Tensor r2_from_sums(const Operand& sums);

} // namespace ingot::metrics
