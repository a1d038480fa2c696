#include "compiler/interpreter/windows.h"

namespace ingot::interpreter {
namespace {

using namespace graph;
using IndexRef = llvm::ArrayRef<int64_t>;

struct Sliding {
  template <typename Op>
  explicit Sliding(Op op)
      : strides(op.getStrides()), dilations(op.getDilations()), padding(op.getPadding()) {}

  /// Where a tap of a window lies.
  Index position(IndexRef window, IndexRef tap) const {
    Index found;
    for (size_t a = 0; a < strides.size(); ++a)
      found.push_back(window[a] * strides[a] + tap[a] * dilations[a] - padding[a]);
    return found;
  }

  /// The window that has this tap at this position, unless the strides skip it.
  std::optional<Index> window(IndexRef position, IndexRef tap) const {
    Index found;
    for (size_t a = 0; a < strides.size(); ++a) {
      int64_t start = position[a] + padding[a] - tap[a] * dilations[a];
      if (start % strides[a] != 0)
        return std::nullopt;
      found.push_back(start / strides[a]);
    }
    return found;
  }

  IndexRef strides, dilations, padding;
};

Index join(IndexRef leading, IndexRef rest) {
  Index index(leading);
  llvm::append_range(index, rest);
  return index;
}

bool has(const Tensor& tensor, IndexRef index) {
  return llvm::all_of_zip(index, tensor.shape,
                          [](int64_t i, int64_t extent) { return 0 <= i && i < extent; });
}

Element or_zero(const Tensor& tensor, IndexRef leading, IndexRef rest) {
  Index index = join(leading, rest);
  return has(tensor, index) ? tensor[index] : Element();
}

IndexRef spatial(IndexRef index) { return index.drop_front(2); }

void add_product(DType dtype, Element& total, Element a, Element b) {
  total = reduce_step(Reduction::sum, dtype, total, reduce_step(Reduction::prod, dtype, a, b));
}

} // namespace

void convolve(ConvolveOp op, int64_t groups, const Tensor& lhs, const Tensor& rhs, Tensor& result) {
  Part part = op.getPart();
  const Tensor& x = part == Part::input ? result : lhs;
  const Tensor& w = part == Part::weight ? result : part == Part::input ? lhs : rhs;
  const Tensor& y = part == Part::output ? result : rhs;
  Sliding sliding(op);

  for_each_index(w.shape, [&](IndexRef k) {
    int64_t o = k[0], group = o / (w.shape[0] / groups), c = group * w.shape[1] + k[1];
    IndexRef tap = spatial(k);
    for (int64_t n = 0; n < x.shape[0]; ++n) {
      if (part == Part::input) {
        for_each_index(spatial(x.shape), [&](IndexRef i) {
          if (std::optional<Index> p = sliding.window(i, tap))
            add_product(x.dtype, result[join({n, c}, i)], w[k], or_zero(y, {n, o}, *p));
        });
        continue;
      }
      for_each_index(spatial(y.shape), [&](IndexRef p) {
        Element seen = or_zero(x, {n, c}, sliding.position(p, tap));
        if (part == Part::output)
          add_product(x.dtype, result[join({n, o}, p)], w[k], seen);
        else
          add_product(x.dtype, result[k], y[join({n, o}, p)], seen);
      });
    }
  });
}

void max_pool(MaxPoolOp op, const Tensor& input, Tensor& result) {
  Sliding sliding(op);
  size_t axes = op.getWindow().size();
  for_each_index(result.shape, [&](IndexRef p) {
    Element largest = reduce_start(Reduction::max, input.dtype);
    std::optional<Index> first;
    for_each_index(op.getWindow(), [&](IndexRef tap) {
      Index i = join(p.drop_back(axes), sliding.position(p.take_back(axes), tap));
      if (!has(input, i))
        return;
      largest = reduce_step(Reduction::max, input.dtype, largest, input[i]);
      if (!first || sort_order(input.dtype, input[i], input[*first]) > 0)
        first = i;
    });
    int64_t position = INT64_MAX;
    if (first)
      position = input.position(join(Index(p.size() - axes), IndexRef(*first).take_back(axes)));
    result[p] = op.getPositions() ? Element::integer(position, i64) : largest;
  });
}

} // namespace ingot::interpreter
