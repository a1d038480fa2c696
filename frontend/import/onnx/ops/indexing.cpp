// Operators that read and write at indices that are data.
#include "frontend/import/onnx/operators.h"

namespace ingot::onnx {
namespace {

using C = const Call&;

/// Row-major positions, from one tensor of indices for each extent.
Tensor flat_positions(const Tensors& indices, const Shape& shape) {
  Tensor flat = zeros(i64, {});
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    Tensor index = cast(indices[axis], i64),
           position = where(index < 0, index + shape[axis], index);
    check((position >= 0) & (position < shape[axis]),
          "index {} is out of range for an axis of extent {}", {index, shape[axis]});
    flat = flat * shape[axis] + position;
  }
  return flat;
}

/// For indices whose last axis holds the coordinates along `x`'s axes from `first`.
Tensor flat_positions(C c, const Tensor& x, const Tensor& indices, int first, int& end) {
  std::int64_t depth = indices.dim(-1).constant().value_or(-1);
  c.require(depth >= 0 && first + depth <= x.rank(),
            "indices of " + indices.type_name() + " do not fit " + x.type_name());
  end = first + static_cast<int>(depth);
  Tensors coordinates;
  for (int i = 0; i < depth; ++i)
    coordinates.push_back(element(indices, -1, i));
  return broadcast_to(flat_positions(coordinates, extents(x, first, end)),
                      extents(indices, 0, indices.rank() - 1));
}

Tensor gather_elements(C c) {
  Tensor x = c[0], indices = c.ranked(1, x.rank());
  int axis = c.axis("axis", 0, x.rank());
  for (int other = 0; other < x.rank(); ++other)
    if (other != axis && x.dim(other) != indices.dim(other))
      x = dynamic_slice(x, other, 0, indices.dim(other));
  return take_along_axis(x, indices, axis);
}

Tensor gather_slices(C c) {
  Tensor x = c[0], indices = c.ranked(1, 1, max_rank);
  int batch = c.axis("batch_dims", 0, indices.rank()), end = 0;
  Tensor positions = flat_positions(c, x, indices, batch, end);
  Tensor rows = reshape(x, {product(extents(x, 0, batch)), product(extents(x, batch, end)),
                            product(extents(x, end))});
  Tensor picks = reshape(
      positions, {product(extents(positions, 0, batch)), product(extents(positions, batch)), 1});
  return reshape(take_along_axis(rows, picks, 1), positions.shape() + extents(x, end));
}

std::string reduction_of(C c) {
  return c.choice("reduction", {"none", "add", "mul", "max", "min"});
}

/// Updates rows of a matrix, in order.
Tensor update_rows(C c, const Tensor& rows, const Tensor& positions, const Tensor& updates) {
  std::string how = reduction_of(c);
  if (how == "none" || how == "add")
    return how == "none" ? scatter(rows, expand_dims(positions, 1), updates, 0)
                         : scatter_add(rows, expand_dims(positions, 1), updates, 0);
  auto step = [&](const Tensors& carry, const Tensors& x) {
    Tensor old = dynamic_slice(carry[0], 0, x[0], 1);
    return Scanned{{update_slice(carry[0], 0, x[0],
                                 how == "mul"   ? old * x[1]
                                 : how == "max" ? maximum(old, x[1])
                                                : minimum(old, x[1]))}};
  };
  return scan(step, {rows}, {positions, updates}).carry[0];
}

Tensor scatter_elements(C c) {
  Tensor x = c[0], indices = c.ranked(1, x.rank()), updates = broadcast_to(c[2], indices.shape());
  int axis = c.axis("axis", 0, x.rank());
  bool spans = extents(x, 0, axis) + extents(x, axis + 1) ==
               extents(indices, 0, axis) + extents(indices, axis + 1);
  if (std::string how = reduction_of(c); spans && (how == "none" || how == "add"))
    return how == "none" ? scatter(x, indices, updates, axis)
                         : scatter_add(x, indices, updates, axis);
  Tensors coordinates;
  for (int other = 0; other < x.rank(); ++other)
    coordinates.push_back(other == axis ? indices
                                        : along(arange(indices.dim(other)), other, x.rank()));
  Dim count = product(indices.shape());
  return reshape(update_rows(c, reshape(x, {product(x.shape()), 1}),
                             reshape(flat_positions(coordinates, x.shape()), {count}),
                             reshape(updates, {count, 1})),
                 x.shape());
}

Tensor scatter_slices(C c) {
  Tensor x = c[0];
  int end = 0;
  Tensor positions = flat_positions(c, x, c.ranked(1, 1, max_rank), 0, end);
  Dim count = product(positions.shape()), width = product(extents(x, end));
  return reshape(update_rows(c, reshape(x, {product(extents(x, 0, end)), width}),
                             reshape(positions, {count}), reshape(c[2], {count, width})),
                 x.shape());
}

Tensor update_cache(C c) {
  Tensor cache = c.ranked(0, 2, max_rank), update = c.ranked(1, cache.rank());
  int rank = cache.rank(), axis = c.axis("axis", -2, rank);
  c.require(axis != 0, "axis 0 is the batch");
  Tensor positions = along(arange(update.dim(axis)), axis, rank) +
                     along(c.has(2) ? c.ranked(2, 1) : zeros(i64, {1}), 0, rank);
  return scatter(cache,
                 c.choice("mode", {"linear", "circular"}) == "circular"
                     ? positions % cache.dim(axis)
                     : positions,
                 update, axis);
}

Tensor reverse_sequences(C c) {
  Tensor x = c.ranked(0, 2, max_rank);
  int time = c.axis("time_axis", 0, 2), batch = c.axis("batch_axis", 1, 2);
  c.require(time != batch, "time and batch need different axes");
  Tensor step = along(arange(x.dim(time)), time, x.rank()),
         length = along(c.ranked(1, 1), batch, x.rank());
  return take_along_axis(x, where(step < length, length - 1 - step, step), time);
}

Value compress(C c) {
  Known kept{i64, {0}, {}};
  Integers flags = c.integers(1);
  for (std::int64_t i = 0; i < std::ssize(flags); ++i)
    if (flags[i] != 0)
      kept.elements.emplace_back(Ratio{i});
  kept.shape = {std::ssize(kept.elements)};
  Value x = c.find<std::int64_t>("axis") ? c.value(0)
                                         : c.value(0).reshaped({product(c.value(0).shape())});
  return x.taken(c.result(kept), c.axis("axis", 0, x.rank()));
}

} // namespace

Operators indexing_operators() {
  return {{"Gather", 1,
           [](C c) { return c.value(0).taken(c.value(1), c.axis("axis", 0, c.value(0).rank())); }},
          {"GatherElements", 11, gather_elements},
          {"GatherND", 11, gather_slices},
          {"Scatter", 9, scatter_elements},
          {"ScatterElements", 11, scatter_elements},
          {"ScatterND", 11, scatter_slices},
          {"TensorScatter", 24, update_cache},
          {"ReverseSequence", 10, reverse_sequences},
          {"Compress", 9, compress, {1}}};
}

} // namespace ingot::onnx
