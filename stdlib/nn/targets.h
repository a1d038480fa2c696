// How losses and metrics fit their targets to their predictions.
#pragma once

#include <ingot/ops.h>

namespace ingot::nn {

/// Whether `x` may have this shape, without a 1 being stretched.
bool may_have_shape(const Tensor& x, const Shape& shape);

/// `target`, which has to have the prediction's shape. Each call compares what may differ.
Tensor matched(const CallSite& site, const Tensor& prediction, const Tensor& target);

/// The axis of the classes, counted from the front.
int class_axis(const CallSite& site, const Tensor& logits, std::optional<int> axis);

/// A vector, in a shape that broadcasts along one axis of `x`.
Tensor along(const Tensor& x, int axis, const Tensor& vector);

/// Integer labels, behind a check that each is a class or the ignored one.
struct Labels {
  Labels(const Tensor& labels, const Dim& classes, std::optional<std::int64_t> ignored);

  /// `x` where a label counts, and 0 elsewhere.
  Tensor masked(const Tensor& x) const { return kept ? where(*kept, x, 0) : x; }

  Tensor values;              ///< i64, with 0 for an ignored one
  std::optional<Tensor> kept; ///< none if no label is ignored
};

/// The labels for the rows of `logits`.
Labels labels_for(const CallSite& site, const Tensor& logits, const Tensor& labels,
                  std::optional<int> axis, std::optional<std::int64_t> ignored);

} // namespace ingot::nn
