#include <ingot/nn/losses.h>
#include <ingot/ops.h>

namespace ingot::nn {

Tensor cross_entropy(const Operand& logits, const Operand& labels) {
  CallSite site("nn::cross_entropy", logits.location());
  Tensor x = logits.tensor(), label = labels.tensor();
  int axis = x.rank() > 1 ? 1 : 0;

  bool fits = is_integer(label.dtype()) && label.rank() == x.rank() - 1;
  Shape rows = x.shape();
  for (int i = 0; fits && i < label.rank(); ++i) {
    // Each call compares the extents that may be equal. A 1 would be stretched instead.
    const Dim &given = label.dim(i), &wanted = rows[i < axis ? i : i + 1];
    fits = given == wanted || (given != 1 && !(given - wanted).constant());
  }
  if (!fits)
    site.fail("needs logits [N, classes, ...] and integer labels [N, ...], not " + x.type_name() +
              " and " + label.type_name());

  Dim classes = rows[axis];
  rows.erase(rows.begin() + axis);
  label = cast(label, i64);
  label = broadcast_to(label, rows);
  check((label >= 0) & (label < classes), "label {} is out of range for {} classes",
        {label, classes});

  // Choosing by comparison, rather than by indexing, fuses into the softmax in both directions.
  Shape along_classes(x.rank(), 1);
  along_classes[axis] = classes;
  Tensor chosen = reshape(arange(classes), along_classes) == expand_dims(label, axis);
  return -mean(sum(where(chosen, log_softmax(x, axis), 0), axis));
}

} // namespace ingot::nn
