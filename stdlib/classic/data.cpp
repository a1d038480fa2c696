#include "stdlib/classic/data.h"

namespace ingot::classic {

Tensor labels_of(const CallSite& site, const Tensor& x, const Operand& y, std::int64_t classes) {
  const Tensor labels = y.tensor();
  if (is_floating(labels.dtype()) || !nn::may_have_shape(labels, {x.dim(0)}))
    site.fail("needs an integer label for each row of " + x.type_name() + ", not " +
              labels.type_name());
  return nn::Labels(broadcast_to(labels, {x.dim(0)}), classes, std::nullopt).values;
}

Tensor targets_of(const CallSite& site, const Tensor& x, const Operand& y,
                  std::optional<std::int64_t> targets) {
  Shape shape = per_target(targets);
  shape.insert(shape.begin(), x.dim(0));
  if (!nn::may_have_shape(y.tensor(), shape))
    site.fail("needs targets " + to_string(shape) + ", not " + y.tensor().type_name());
  const Tensor values =
      reshape(broadcast_to(cast(y, x.dtype()), shape), {x.dim(0), targets.value_or(1)});
  check(all(isfinite(values), 1), "the target of row {} is a NaN or an infinity",
        {arange(x.dim(0))});
  return stop_gradient(values);
}

Shape per_target(std::optional<std::int64_t> targets, Shape shape) {
  if (targets)
    shape.insert(shape.begin(), *targets);
  return shape;
}

Tensor sum_over_blocks(const Dim& rows, const Shape& shape,
                       const std::function<Tensor(const RowBlock&)>& term) {
  auto add = [&](const RowBlock& block, const Tensors& total) {
    return Tensors{total[0] + term(block)};
  };
  return for_blocks(rows, 2048, add, {zeros(f64, shape)})[0];
}

Tensor centred_products(const Tensor& a, const Tensor& a_centre, const Tensor& b,
                        const Tensor& b_centre) {
  return sum_over_blocks(a.dim(0), {a.dim(1), b.dim(1)}, [&](const RowBlock& block) {
    return matmul(transpose(block.of(a) - a_centre), block.of(b) - b_centre);
  });
}

Tensor sum_by_label(const Tensor& x, const Tensor& labels, std::int64_t classes) {
  return scatter_add(zeros(f64, {classes, x.dim(1)}), expand_dims(labels, 1), cast(x, f64), 0);
}

Tensor count_by_label(const Tensor& labels, std::int64_t classes) {
  return scatter_add(zeros(f64, {classes}), labels, 1, 0);
}

} // namespace ingot::classic
