// A mistake on a known value takes the way of any other, so that the DSL reports it.
#include "frontend/import/onnx/value.h"

namespace ingot::onnx {
namespace {

/// The positions that a slice with constant bounds takes.
std::optional<Integers> positions_of(const Slice& range, std::int64_t extent) {
  bool forwards = range.step > 0;
  std::optional<Integers> ends =
      to_integers({range.start.value_or(forwards ? 0 : extent),
                   range.stop.value_or(forwards ? extent : -1 - extent)});
  if (!ends || range.step == 0)
    return std::nullopt;
  for (std::int64_t& end : *ends)
    end = std::clamp<std::int64_t>(end < 0 ? end + extent : end, forwards ? 0 : -1,
                                   forwards ? extent : extent - 1);
  Integers positions;
  for (std::int64_t at = ends->front(); forwards ? at < ends->back() : at > ends->back();
       at += range.step)
    positions.push_back(at);
  return positions;
}

/// Counted from the front, if all are constants in range.
std::optional<Integers> positions_of(const Known& indices, std::int64_t extent) {
  Integers positions;
  for (const Number& number : indices.elements) {
    std::optional<std::int64_t> index =
        is_integer(indices.dtype) ? std::get<Ratio>(number).top.constant() : std::nullopt;
    if (!index || *index < -extent || *index >= extent)
      return std::nullopt;
    positions.push_back(*index < 0 ? *index + extent : *index);
  }
  return positions;
}

Known picked(const Known& from, int axis, const Integers& positions) {
  Integers extents = from.shape;
  extents[axis] = std::ssize(positions);
  return from.rearranged(extents, [&](Integers& index) { index[axis] = positions[index[axis]]; });
}

} // namespace

Tensor Value::tensor() const {
  if (const auto* constant = std::get_if<Constant>(&content_))
    return constant->known->tensor(constant->held_as);
  const auto* variable = std::get_if<Variable>(&content_);
  return variable ? variable->value() : std::get<Tensor>(content_);
}

const Known* Value::known() const {
  const auto* constant = std::get_if<Constant>(&content_);
  return constant ? constant->known.get() : nullptr;
}

std::optional<double> Value::constant() const {
  return known() && known()->elements.size() == 1 ? to_real(known()->elements[0]) : std::nullopt;
}

DType Value::dtype() const {
  return known() ? std::get<Constant>(content_).held_as : tensor().dtype();
}

Shape Value::shape() const {
  if (const auto* variable = std::get_if<Variable>(&content_))
    return variable->shape();
  return known() ? to_shape(known()->shape) : tensor().shape();
}

Value Value::reshaped(const Shape& extents) const {
  if (!known())
    return reshape(tensor(), extents);
  Shape resolved = extents;
  Dim count = known()->elements.size();
  if (auto open = std::ranges::find(resolved, Dim(-1)); open != resolved.end())
    *open = count / (0 - product(resolved));
  std::optional<Integers> fixed = to_integers(resolved);
  if (!fixed || !is_possible_shape(*fixed) || product(resolved) != count)
    return reshape(tensor(), extents);
  return {{known()->dtype, *fixed, known()->elements}, dtype()};
}

Value Value::transposed(const std::vector<int>& order) const {
  std::vector<int> sorted = order;
  std::ranges::sort(sorted);
  if (!known() || std::ssize(order) != rank() || std::ranges::adjacent_find(sorted) != sorted.end())
    return transpose(tensor(), order);
  Integers extents;
  for (int axis : order)
    extents.push_back(known()->shape[axis]);
  auto source = [&](Integers& index) {
    Integers own = index;
    for (size_t i = 0; i < order.size(); ++i)
      index[order[i]] = own[i];
  };
  return {known()->rearranged(extents, source), dtype()};
}

Value Value::broadcast(const Shape& extents) const {
  std::optional<Integers> fixed = small_shape(extents);
  if (!known() || !fixed || broadcast_shapes(shape(), extents) != extents ||
      broadcast_shapes(extents, shape()) != extents)
    return broadcast_to(tensor(), extents);
  return {known()->broadcast(*fixed), dtype()};
}

Value Value::sliced(int axis, const Slice& range) const {
  // An empty tensor may have an axis that is too long to list.
  if (known() && (!known()->elements.empty() || small_shape(shape())))
    if (std::optional<Integers> positions = positions_of(range, known()->shape[axis]))
      return {picked(*known(), axis, *positions), dtype()};
  return slice(tensor(), axis, range);
}

Value Value::taken(const Value& indices, int axis) const {
  Shape result = shape(), places = indices.shape();
  std::optional<Integers> positions;
  if (indices.known())
    positions = positions_of(*indices.known(),
                             known() ? known()->shape[axis] : bounds_of(result[axis]).min);
  result.insert(result.erase(result.begin() + axis), places.begin(), places.end());
  if (positions && known() && small_shape(result))
    return Value(picked(*known(), axis, *positions), dtype()).reshaped(result);
  if (!positions || positions->size() != 1)
    return take(tensor(), indices.tensor(), axis);
  // One index that is always in range needs neither a gather nor a check.
  Dim index = std::get<Ratio>(indices.known()->elements[0]).top;
  Dim start = bounds_of(index).min < 0 ? index + shape()[axis] : index;
  return reshape(slice(tensor(), axis, {start, start + 1}), result);
}

Value Value::joined(const Values& parts, int axis) {
  auto across = [&](const Value& part) {
    Shape extents = part.shape();
    extents[axis] = 1;
    return extents;
  };
  const Value& first = parts.front();
  std::int64_t count = 0;
  for (const Value& part : parts) {
    if (!part.known() || part.known()->dtype != first.known()->dtype ||
        part.rank() != first.rank() || across(part) != across(first) ||
        !small_shape(part.shape()) ||
        (count += std::ssize(part.known()->elements)) > max_known_elements)
      return concatenate(tensors_of(parts), axis);
  }
  Known whole{first.known()->dtype, first.known()->shape, {}};
  whole.shape[axis] = 0;
  for (const Value& part : parts)
    whole.shape[axis] += part.known()->shape[axis];
  std::int64_t lines =
      product(std::span<const Dim>(to_shape(whole.shape)).first(axis)).constant().value();
  for (std::int64_t line = 0; count != 0 && line < lines; ++line) {
    for (const Value& part : parts) {
      std::int64_t length = std::ssize(part.known()->elements) / lines;
      std::copy_n(part.known()->elements.begin() + line * length, length,
                  std::back_inserter(whole.elements));
    }
  }
  return {whole, first.dtype()};
}

Tensors tensors_of(const Values& values) {
  Tensors tensors;
  for (const Value& value : values)
    tensors.push_back(value.tensor());
  return tensors;
}

Shape broadcast_shapes(Shape a, Shape b) {
  size_t rank = std::max(a.size(), b.size());
  a.insert(a.begin(), rank - a.size(), 1);
  b.insert(b.begin(), rank - b.size(), 1);
  for (size_t axis = 0; axis < rank; ++axis)
    if (a[axis] == 1 || (b[axis] != 1 && b[axis].constant() && !a[axis].constant()))
      a[axis] = b[axis];
  return a;
}

} // namespace ingot::onnx
