// Targets, and the sums over rows that fits start from. Sums are in f64, so that neither many rows
// nor a large offset loses digits.
#pragma once

#include "stdlib/nn/targets.h"
#include "stdlib/options.h"

#include <limits>

namespace ingot::classic {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// The number of rows, as an i64 scalar.
inline Tensor count_of(const Tensor& x) { return Operand(x.dim(0)).tensor(); }

inline void require_classes(const CallSite& site, std::int64_t classes) {
  if (classes < 2)
    site.fail("needs at least two classes");
}

/// An i64 class for each row of `x`.
Tensor labels_of(const CallSite& site, const Tensor& x, const Operand& y, std::int64_t classes);

/// Finite values of the type of `x`, as [rows, targets]. Without `targets`, `y` is a vector.
Tensor targets_of(const CallSite& site, const Tensor& x, const Operand& y,
                  std::optional<std::int64_t> targets);

/// [extent...], after `targets` if there are any.
Shape per_target(std::optional<std::int64_t> targets, Shape shape = {});

/// The sum of what `term` gives for each block of rows, which has this shape.
Tensor sum_over_blocks(const Dim& rows, const Shape& shape,
                       const std::function<Tensor(const RowBlock&)>& term);

/// Exact for a constant column, which centring then makes zeros.
inline Tensor column_means(const Tensor& x) {
  return clip(mean(cast(x, f64), 0), min(x, 0), max(x, 0));
}

/// (a - a_centre)^T (b - b_centre)
Tensor centred_products(const Tensor& a, const Tensor& a_centre, const Tensor& b,
                        const Tensor& b_centre);

/// The sum of the rows that have each label, in f64: [classes, columns].
Tensor sum_by_label(const Tensor& x, const Tensor& labels, std::int64_t classes);

/// How many rows have each label, in f64.
Tensor count_by_label(const Tensor& labels, std::int64_t classes);

} // namespace ingot::classic
