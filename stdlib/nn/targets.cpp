#include "stdlib/nn/targets.h"

#include <algorithm>

namespace ingot::nn {

bool may_have_shape(const Tensor& x, const Shape& shape) {
  return std::ranges::equal(x.shape(), shape, [](const Dim& given, const Dim& wanted) {
    return given == wanted || (given != 1 && !(given - wanted).constant());
  });
}

Tensor matched(const CallSite& site, const Tensor& prediction, const Tensor& target) {
  if (!may_have_shape(target, prediction.shape()))
    site.fail("needs two tensors of one shape, not " + prediction.type_name() + " and " +
              target.type_name());
  return broadcast_to(target, prediction.shape());
}

int class_axis(const CallSite& site, const Tensor& logits, std::optional<int> axis) {
  int rank = logits.rank(), given = axis.value_or(rank > 1 ? 1 : 0);
  if (given < -rank || given >= rank)
    site.fail(logits.type_name() + " has no axis " + std::to_string(given) + " for the classes");
  return given < 0 ? given + rank : given;
}

Tensor along(const Tensor& x, int axis, const Tensor& vector) {
  Shape shape(x.rank(), 1);
  shape[axis] = x.dim(axis);
  return reshape(vector, shape);
}

Labels::Labels(const Tensor& labels, const Dim& classes, std::optional<std::int64_t> ignored)
    : values(cast(labels, i64)) {
  if (ignored)
    kept = values != *ignored;
  values = masked(values);
  check((values >= 0) & (values < classes), "label {} is out of range for {} classes",
        {values, classes});
}

Labels labels_for(const CallSite& site, const Tensor& logits, const Tensor& labels,
                  std::optional<int> axis, std::optional<std::int64_t> ignored) {
  Shape rows = logits.shape();
  if (!rows.empty())
    rows.erase(rows.begin() + class_axis(site, logits, axis));
  // Where the extents may happen to agree, this would train on the wrong axis.
  if (Shape all = logits.shape(); !axis && all.size() > 2 && labels.shape() != rows &&
                                  labels.shape() == Shape(all.begin(), all.end() - 1))
    site.fail("the classes lie along axis 1 by default; for " + logits.type_name() + " and " +
              labels.type_name() + ", give {.axis = -1}");
  if (logits.rank() == 0 || !is_integer(labels.dtype()) || !may_have_shape(labels, rows))
    site.fail((axis ? "needs logits, and integer labels without their axis " + std::to_string(*axis)
                    : "needs logits [N, classes, ...] and integer labels [N, ...]") +
              ", not " + logits.type_name() + " and " + labels.type_name());
  return {broadcast_to(cast(labels, i64), rows), logits.dim(class_axis(site, logits, axis)),
          ignored};
}

} // namespace ingot::nn
