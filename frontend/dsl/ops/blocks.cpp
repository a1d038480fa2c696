#include <ingot/ops.h>

namespace ingot {
namespace {

std::string types_of(const Tensors& tensors) {
  std::string text;
  for (const Tensor& tensor : tensors)
    text += (text.empty() ? "" : ", ") + tensor.type_name();
  return text;
}

} // namespace

Tensor RowBlock::of(const Operand& x) const { return dynamic_slice(x, 0, start, count); }

Tensor RowBlock::put(const Operand& x, const Operand& rows) const {
  return update_slice(x, 0, start, rows);
}

Tensors for_blocks(const Dim& rows, std::int64_t size,
                   const std::function<Tensors(const RowBlock&, const Tensors&)>& step,
                   const Tensors& initial, Location location) {
  if (size < 1)
    CallSite("for_blocks", location).fail("a block cannot have " + std::to_string(size) + " rows");
  // The start of the block is carried last.
  auto advance = [&](Tensors carry) {
    const Tensor start = carry.back();
    carry.pop_back();
    carry = step({start, as_dim(minimum(rows - start, size), minimum(rows, size))}, carry);
    if (types_of(carry) != types_of(initial))
      CallSite("for_blocks", location)
          .fail("the step gives {" + types_of(carry) + "}, but was handed {" + types_of(initial) +
                "}");
    carry.push_back(start + size);
    return carry;
  };
  Tensors carry = initial;
  carry.push_back(zeros(i64, {}, location));
  carry = while_loop([&](const Tensors& c) { return c.back() < rows; }, advance, carry, location);
  carry.pop_back();
  return carry;
}

} // namespace ingot
