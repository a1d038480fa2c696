// Operators that cut, join and pad along axes.
#include "frontend/import/onnx/operators.h"

#include <cmath>

namespace ingot::onnx {
namespace {

using C = const Call&;

/// Exporters write the largest integers for "to the end".
Dim tamed(const Dim& bound) {
  constexpr std::int64_t beyond_any_extent = std::int64_t{1} << 44;
  return least(greatest(bound, -beyond_any_extent), beyond_any_extent);
}

/// The same bound, counted from the front whichever its sign.
Dim from_front(const Dim& bound, const Dim& extent) {
  return bound + extent * least(greatest(0 - bound, 0), 1);
}

Value slice_axes(C c) {
  Value x = c.value(0);
  std::optional<Shape> starts = c.list("starts", 1), ends = c.list("ends", 2),
                       given_axes = c.list("axes", 3);
  if (!starts || !ends)
    c.fail("needs starts and ends");
  std::vector<int> axes = c.axes(given_axes, x.rank());
  if (!given_axes)
    axes.resize(std::min(axes.size(), starts->size()));
  Integers steps = c.has(4) ? c.integers(4) : Integers(axes.size(), 1);
  c.require(starts->size() == axes.size() && ends->size() == axes.size() &&
                steps.size() == axes.size(),
            "needs as many starts, ends, axes and steps");
  for (size_t i = 0; i < axes.size(); ++i) {
    Dim extent = x.shape()[axes[i]], start = tamed((*starts)[i]), stop = tamed((*ends)[i]);
    // Unlike in Python, going backwards from before the front still takes the first element.
    start = greatest(from_front(start, extent), 0);
    if (DimBounds bounds = bounds_of(stop); bounds.min < 0 && bounds.max >= 0 && steps[i] > 0)
      stop = greatest(from_front(stop, extent), 0);
    x = x.sliced(axes[i], {start, stop, tamed(steps[i]).constant().value()});
  }
  return x;
}

Values split_axis(C c) {
  const Value& x = c.value(0);
  int axis = c.axis("axis", 0, x.rank());
  auto count = std::ssize(c.node.outputs);
  c.require(c.integer("num_outputs", count) == count, "num_outputs is not its number of outputs");
  Dim extent = x.shape()[axis], each = ceil_divide(extent, count), start = 0;
  std::optional<Shape> lengths = c.list("split", 1);
  if (!lengths || lengths->empty()) {
    if (c.opset() < 18 && !x.known()) {
      Tensors parts = split(x.tensor(), static_cast<int>(count), axis);
      return {parts.begin(), parts.end()};
    }
    lengths.emplace();
    for (int i = 0; i < count; ++i)
      lengths->push_back(least(each * (i + 1), extent) - least(each * i, extent));
  }
  c.require(std::ssize(*lengths) == count, "needs a length for each output");
  // This checks that the lengths add up.
  Shape shape = x.shape();
  shape[axis] = std::accumulate(lengths->begin(), lengths->end(), Dim(0));
  c.require(extent != 1 || shape[axis] == 1,
            "the lengths " + to_string(*lengths) + " do not add up to 1");
  Value whole = x.broadcast(shape);
  Values parts;
  for (const Dim& length : *lengths) {
    c.require(bounds_of(length).max >= 0, "a length cannot be " + length.str());
    parts.push_back(whole.sliced(axis, {greatest(start, 0), greatest(start + length, 0)}));
    start = start + length;
  }
  return parts;
}

/// Repeats an edge, mirrors or wraps, as often as it takes.
Tensor continued(const Tensor& x, int axis, const PadWidth& width, const std::string& mode) {
  Dim extent = x.dim(axis);
  if (mode == "edge" ||
      (mode == "reflect" && bounds_of(extent - greatest(width.before, width.after)).min > 0)) {
    std::vector<PadWidth> widths(x.rank());
    widths[axis] = width;
    return pad(x, widths, mode == "edge" ? PadMode::edge : PadMode::reflect);
  }
  Dim period = mode == "wrap" ? extent : 2 * extent - 2;
  Tensor phase = (arange(width.before + extent + width.after) - width.before) % period;
  return take(x, mode == "wrap" ? phase : minimum(phase, period - phase), axis);
}

Tensor pad_axes(C c) {
  Tensor x = c[0];
  std::vector<int> axes = c.axes(c.list("axes", 3), x.rank());
  Shape pads = c.list("pads", 1).value_or(Shape());
  c.require(pads.size() == 2 * axes.size(), "needs two pads for each axis");
  std::string mode = c.choice("mode", {"constant", "reflect", "edge", "wrap"});
  std::optional<double> number = c.has(2) ? c.constant(2) : c.real("value", 0);
  std::optional<Tensor> fill;
  if (number != 0 || std::signbit(number.value_or(0)))
    fill = c.has(2) ? c.scalar(2) : full(x.dtype(), {}, c.real("value"));
  for (size_t i = 0; i < axes.size(); ++i) {
    PadWidth width{pads[i], pads[axes.size() + i]};
    if (mode == "constant")
      x = pad_or_crop(x, axes[i], width, fill);
    else if (width.before != 0 || width.after != 0)
      x = continued(pad_or_crop(x, axes[i], {least(width.before, 0), least(width.after, 0)}),
                    axes[i], {greatest(width.before, 0), greatest(width.after, 0)}, mode);
  }
  return x;
}

Tensor centre(C c) {
  Tensor x = c[0];
  std::vector<int> axes = c.axes(c.list("axes", 2), x.rank());
  Shape shape = c.sizes(1);
  c.require(shape.size() == axes.size(), "needs an extent for each axis");
  for (size_t i = 0; i < axes.size(); ++i) {
    Dim more = shape[i] - x.dim(axes[i]), before = truncated(more, 2);
    x = pad_or_crop(x, axes[i], {before, more - before});
  }
  return x;
}

Tensor triangle(C c) {
  Tensor x = c.ranked(0, 2, max_rank);
  Tensor offset = arange(x.dim(-1)) - expand_dims(arange(x.dim(-2)), 1),
         diagonal = c.has(1) ? c.scalar(1) : zeros(i64, {});
  return where(c.flag("upper", true) ? offset >= diagonal : offset <= diagonal, x,
               zeros(x.dtype(), {}));
}

} // namespace

Tensor pad_or_crop(const Tensor& x, int axis, const PadWidth& width,
                   const std::optional<Tensor>& fill) {
  Dim before = greatest(width.before, 0), after = greatest(width.after, 0);
  Tensor padded = x;
  if (fill && (before != 0 || after != 0)) {
    auto border = [&](const Dim& extent) {
      return full(x.dtype(), extents(x, 0, axis) + Shape{extent} + extents(x, axis + 1), *fill);
    };
    padded = concatenate({border(before), x, border(after)}, axis);
  } else if (before != 0 || after != 0) {
    std::vector<PadWidth> widths(x.rank());
    widths[axis] = {before, after};
    padded = pad(x, widths);
  }
  Dim length = x.dim(axis) + width.before + width.after;
  return length == padded.dim(axis)
             ? padded
             : dynamic_slice(padded, axis, greatest(0 - width.before, 0), greatest(length, 0));
}

Operators slicing_operators() {
  return {
      {"Slice", 1, slice_axes, {1, 2, 3, 4}},
      {"Split", 2, split_axis, {1}},
      {"Concat", 4,
       [](C c) { return Value::joined(c.values(), c.axis(c.integer("axis"), c.value(0).rank())); }},
      {"Pad", 2, pad_axes, {1, 3}},
      {"CenterCropPad", 18, centre, {1}},
      {"Trilu", 14, triangle}};
}

} // namespace ingot::onnx
