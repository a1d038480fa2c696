// The table of operators. Each file in ops/ gives the rows of one family.
#pragma once

#include "frontend/import/onnx/call.h"
#include "stdlib/support.h"

#include <numeric>

namespace ingot::onnx {

inline constexpr int newest_opset = 26;

struct Results {
  Results(Tensor tensor) : values{tensor} {}
  Results(Value value) : values{std::move(value)} {}
  Results(Values all) : values(std::move(all)) {}
  Results(const Tensors& all) : values(all.begin(), all.end()) {}

  Values values;
};

struct Operator {
  std::string name;
  /// It holds from this opset on, up to the next row of its name.
  int since;
  std::function<Results(const Call&)> build;
  /// The inputs that have to be known while the graph is built.
  std::vector<int> fixed = {};
};
using Operators = std::vector<Operator>;

Operators attention_operators();
Operators control_operators();
Operators convolution_operators();
Operators creation_operators();
Operators elementwise_operators();
Operators indexing_operators();
Operators loss_operators();
Operators norm_operators();
Operators pooling_operators();
Operators product_operators();
Operators quantising_operators();
Operators random_operators();
Operators recurrent_operators();
Operators reduction_operators();
Operators resize_operators();
Operators sampling_operators();
Operators shape_operators();
Operators signal_operators();
Operators slicing_operators();
Operators text_operators();

const std::multimap<std::string, Operator>& all_operators();
/// Null if it is not implemented.
const Operator* find_operator(const Node& node);

// ---- What the families share ----

inline constexpr int max_rank = INGOT_MAX_RANK;

using nn::widened;

/// The extents from axis `first` up to `end`.
inline Shape extents(const Tensor& x, int first, int end = max_rank) {
  Shape shape = x.shape();
  return {shape.begin() + first, shape.begin() + std::min(end, x.rank())};
}

inline Shape operator+(Shape a, const Shape& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

/// With axes of 1 behind, so that its own first axis broadcasts along `axis` of `rank` axes.
inline Tensor along(const Tensor& x, int axis, int rank) {
  return reshape(x, x.shape() + Shape(std::max(rank - axis - x.rank(), 0), 1));
}

/// One position of an axis, without that axis.
inline Tensor element(const Tensor& x, int axis, const Dim& position) {
  return squeeze(slice(x, axis, {position, position + 1}), axis);
}

inline Tensor moved_axis(const Tensor& x, int from, int to) {
  std::vector<int> order(x.rank());
  std::iota(order.begin(), order.end(), 0);
  order.erase(order.begin() + from);
  order.insert(order.begin() + to, from);
  return transpose(x, order);
}

inline Tensor swap_last_axes(const Tensor& x) { return moved_axis(x, x.rank() - 1, x.rank() - 2); }

/// Adds `fill` at the ends of an axis, or cuts where a width is negative.
Tensor pad_or_crop(const Tensor& x, int axis, const PadWidth& width,
                   const std::optional<Tensor>& fill = {});

} // namespace ingot::onnx
