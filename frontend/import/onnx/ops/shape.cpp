// Operators that tell a shape, or give the same elements another.
#include "frontend/import/onnx/operators.h"

namespace ingot::onnx {
namespace {

using C = const Call&;

Value shape_of(C c) {
  Shape shape = c.value(0).shape();
  Known all{i64, {std::ssize(shape)}, {}};
  for (const Dim& extent : shape)
    all.elements.emplace_back(Ratio{extent});
  return c.result(all).sliced(0, {c.integer("start", 0), c.integer("end", max_rank)});
}

Value reshape_to(C c) {
  Shape own = c.value(0).shape(), shape = c.sizes(1);
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 0 && !c.flag("allowzero")) {
      c.require(axis < own.size(), "a 0 in " + to_string(c.sizes(1)) + " has no extent of " +
                                       to_string(own) + " to copy");
      shape[axis] = own[axis];
    }
  }
  return c.value(0).reshaped(shape);
}

Value flatten(C c) {
  const Shape shape = c.value(0).shape();
  int rank = c.value(0).rank(),
      axis = c.integer("axis", 1) == rank ? rank : c.axis("axis", 1, rank);
  return c.value(0).reshaped(
      {product(std::span(shape).first(axis)), product(std::span(shape).subspan(axis))});
}

Value remove_axes(C c) {
  Shape own = c.value(0).shape(), shape;
  std::optional<Shape> given = c.list("axes", 1);
  std::vector<int> axes = c.axes(given, c.value(0).rank());
  if (given && !given->empty() && !c.value(0).known())
    return squeeze(c[0], axes);
  // The result's rank cannot depend on a named size.
  for (const Dim& extent : own)
    if (!extent.constant() && bounds_of(extent).min <= 1)
      check(Operand(extent) != 1, "without axes, it cannot remove the size " + extent.str() +
                                      ", which is 1; fix that size with --dim");
  for (int axis = 0; axis < std::ssize(own); ++axis)
    if (given && !given->empty() ? std::ranges::count(axes, axis) == 0 : own[axis] != 1)
      shape.push_back(own[axis]);
  return c.value(0).reshaped(shape);
}

Value add_axes(C c) {
  Shape shape = c.value(0).shape(), given = c.list("axes", 1).value_or(Shape());
  std::vector<int> axes = c.axes(given, static_cast<int>(shape.size() + given.size()));
  std::ranges::sort(axes);
  for (int axis : axes)
    shape.insert(shape.begin() + axis, 1);
  return c.value(0).reshaped(shape);
}

Value permute(C c) {
  std::optional<Shape> given = c.list("perm", 1);
  std::vector<int> order = c.axes(given, c.value(0).rank());
  if (!given)
    std::ranges::reverse(order);
  return c.value(0).transposed(order);
}

Value repeat(C c) {
  const Value& x = c.value(0);
  Shape shape = x.shape(), repeats = c.sizes(1);
  c.require(repeats.size() == shape.size(), "needs a count for each axis");
  if (!x.known() || x.rank() != 1)
    return tile(x.tensor(), repeats);
  return x.broadcast({repeats[0], shape[0]}).reshaped({repeats[0] * shape[0]});
}

Tensor depth_to_space(C c) {
  Tensor x = c.ranked(0, 4);
  Dim block = c.positive("blocksize"), n = x.dim(0), depth = x.dim(1) / (block * block),
      h = x.dim(2), w = x.dim(3);
  Tensor moved = c.choice("mode", {"DCR", "CRD"}) == "DCR"
                     ? transpose(reshape(x, {n, block, block, depth, h, w}), {0, 3, 4, 1, 5, 2})
                     : transpose(reshape(x, {n, depth, block, block, h, w}), {0, 1, 4, 2, 5, 3});
  return reshape(moved, {n, depth, h * block, w * block});
}

Tensor space_to_depth(C c) {
  Tensor x = c.ranked(0, 4);
  Dim block = c.positive("blocksize"), n = x.dim(0), depth = x.dim(1), h = x.dim(2) / block,
      w = x.dim(3) / block;
  return reshape(transpose(reshape(x, {n, depth, h, block, w, block}), {0, 3, 5, 1, 2, 4}),
                 {n, depth * block * block, h, w});
}

} // namespace

Operators shape_operators() {
  auto same = [](C c) { return c.value(0); };
  return {
      {"Identity", 1, same},
      {"OptionalGetElement", 15, same},
      {"OptionalHasElement", 15,
       [](C c) { return c.result({boolean, {}, {Ratio{c.has(0) ? 1 : 0}}}); }},
      {"Shape", 1, shape_of},
      {"Size", 1, [](C c) { return c.result({i64, {}, {Ratio{product(c.value(0).shape())}}}); }},
      {"Reshape", 5, reshape_to, {1}},
      {"Flatten", 1, flatten},
      {"Squeeze", 1, remove_axes, {1}},
      {"Unsqueeze", 1, add_axes, {1}},
      {"Transpose", 1, permute},
      {"Expand",
       8,
       [](C c) { return c.value(0).broadcast(broadcast_shapes(c.value(0).shape(), c.sizes(1))); },
       {1}},
      {"Tile", 6, repeat, {1}},
      {"DepthToSpace", 1, depth_to_space},
      {"SpaceToDepth", 1, space_to_depth}};
}

} // namespace ingot::onnx
