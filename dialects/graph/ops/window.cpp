// Shape rules, derivatives and batching of convolution and pooling.
#include "dialects/graph/batch.h"

using namespace mlir;

namespace ingot::graph {
namespace {

constexpr Part parts[] = {Part::input, Part::weight, Part::output};
/// The most that a window's attributes can be, which keeps its indices far from overflow.
constexpr int64_t max_step = int64_t{1} << 16;

/// Why a list cannot describe a window over this many axes, or nothing if it can.
std::optional<Inferred> find_list_mistake(StringRef name, ArrayRef<int64_t> values, int64_t axes,
                                          int64_t least) {
  auto fits = [&](int64_t value) { return least <= value && value <= max_step; };
  if (std::ssize(values) == axes && llvm::all_of(values, fits))
    return std::nullopt;
  return Inferred::mistake("needs {} of {} to {} for each of {} axes, not [{}]", name, least,
                           max_step, axes, llvm::iterator_range(values));
}

template <typename Op>
std::optional<Inferred> find_sliding_mistake(Op op, int64_t axes) {
  if (auto mistake = find_list_mistake("a stride", op.getStrides(), axes, 1))
    return mistake;
  if (auto mistake = find_list_mistake("a dilation", op.getDilations(), axes, 1))
    return mistake;
  return find_list_mistake("a padding", op.getPadding(), axes, 0);
}

/// The parts that the operands play, where the result plays this one.
SmallVector<Part, 2> other_parts(Part result) {
  return llvm::filter_to_vector<2>(parts, [&](Part part) { return part != result; });
}

/// Where a batch of examples goes in a tensor: into an axis, once in each of its `sections`.
struct Slot {
  int64_t axis;
  Size sections;

  /// `shape` with the axis split into sections, examples, and what each of those holds.
  Sizes apart(ArrayRef<Size> shape, const Size& count) const {
    Sizes extents(shape);
    extents[axis] = floor_div(extents[axis], sections);
    extents.insert(extents.begin() + axis, {sections, count});
    return extents;
  }
  Sizes together(ArrayRef<Size> shape, const Size& count) const {
    Sizes extents(shape);
    extents[axis] = extents[axis] * count;
    return extents;
  }

  Val insert(Val batch) const {
    Size count = batch.shape().front();
    ArrayRef<Size> shape = batch.shape().drop_front();
    Sizes split = apart(shape, count);
    std::rotate(split.begin(), split.begin() + axis + 1, split.begin() + axis + 2);
    return reshape(move_axis(reshape(batch, split), 0, axis + 1), together(shape, count));
  }
};

/// The batch joins the index that only the one fixed tensor lacks, or else the groups.
Slot slot_in(Part part, std::optional<Part> fixed, const Size& groups) {
  if (fixed == Part::weight)
    return {0, 1};
  if (part == Part::weight && fixed == Part::output)
    return {1, 1};
  return {part == Part::weight ? 0 : 1, fixed ? groups : 1};
}

/// Up to this many windows over an element, it is faster for each element to ask them than for
/// each window to scatter.
constexpr int64_t max_overlapping_windows = 4;

/// For each element of a pool's input, what `pooled` has for the last window that starts at or
/// before it, or for one that is `back` further along each axis. Without such a window, 0.
Val at_elements(MaxPoolOp op, Val pooled, ArrayRef<int64_t> back) {
  ArrayRef<Size> input = op.getInput().getType().getShape();
  auto first = static_cast<int64_t>(input.size() - back.size());
  Sizes apart(input.take_front(first)), together = apart;
  SmallVector<int64_t> kept = llvm::to_vector(llvm::seq(first));
  for (auto [i, stride, padding] : llvm::enumerate(op.getStrides(), op.getPadding())) {
    int64_t axis = first + static_cast<int64_t>(i);
    Size count = ceil_div(input[axis] + padding % stride, stride);
    pooled = slice(pooled, axis, {padding / stride - back[i], count});
    kept.push_back(std::ssize(apart));
    apart.append({count, stride});
    together.push_back(count * stride);
  }
  Val repeated = reshape(broadcast(pooled, apart, kept), together);
  for (auto [i, stride, padding] : llvm::enumerate(op.getStrides(), op.getPadding()))
    repeated =
        slice(repeated, first + static_cast<int64_t>(i), {padding % stride, input[first + i]});
  return repeated;
}

/// Each element takes the gradient of those of its windows that it won.
Val collect_gradient(MaxPoolOp op, Val positions, Val g, ArrayRef<Size> overlaps) {
  Builder& b = g.builder();
  ArrayRef<Size> shape = op.getInput().getType().getShape(),
                 pooled = shape.take_back(overlaps.size());
  Val own = b.full(b.type(i64, shape), 0);
  for (int64_t axis : llvm::seq<int64_t>(shape.size() - pooled.size(), shape.size()))
    own = own * broadcast(b.size(shape[axis]), shape, {}) + b.iota(shape, axis);
  // Positions are stored, so narrow ones save memory. That of an empty window becomes -1.
  if (Size count = product(pooled); count.is_constant() && count.constant() <= INT32_MAX) {
    own = convert(own, i32);
    positions = convert(positions, i32);
  }

  Val total;
  for (int64_t window : llvm::seq(product(overlaps).constant())) {
    SmallVector<int64_t> back;
    for (int64_t rest = window; const Size& overlap : overlaps) {
      back.push_back(rest % overlap.constant());
      rest /= overlap.constant();
    }
    Val offered = at_elements(op, g, back);
    Val won = select(equal(at_elements(op, positions, back), own), offered, offered.filled(0));
    total = total ? total + won : won;
  }
  return total;
}

} // namespace

Value ConvolveOp::tensor(Part part) {
  if (part == getPart())
    return getResult();
  return getOperand(part == other_parts(getPart()).front() ? 0 : 1);
}

Inferred ConvolveOp::infer() {
  TensorType a = getLhs().getType(), b = getRhs().getType(), result = a.with(getType().getShape());
  if (a.getDtype() != b.getDtype() || !is_number(a.getDtype()))
    return Inferred::mistake("needs numbers of one type, not {} and {}", a, b);
  if (a.rank() < 3 || a.rank() > 5 || b.rank() != a.rank() || result.rank() != a.rank())
    return Inferred::mistake("needs one rank of 3 to 5, not {}, {} and {}", a, b, result);
  if (auto mistake = find_sliding_mistake(*this, a.rank() - 2))
    return *mistake;

  ArrayRef<Size> x = shape(Part::input), w = shape(Part::weight), y = shape(Part::output);
  Size groups = getGroups();
  if (groups.is_constant() && groups.constant() < 0)
    return Inferred::mistake("cannot make {} groups", groups);
  if (x[0] != y[0] || x[1] != groups * w[1] || y[1] != w[0] || floor_mod(w[0], groups) != 0)
    return Inferred::mistake("an input of {}, a weight of {} and an output of {} do not fit {} "
                             "groups",
                             to_string(x), to_string(w), to_string(y), groups);
  return result;
}

Val ConvolveOp::pull_back(unsigned operand, Val g) {
  Part wanted = other_parts(getPart())[operand];
  auto from = llvm::map_to_vector(
      other_parts(wanted), [&](Part part) { return part == getPart() ? g.value() : tensor(part); });
  return g.builder().create<ConvolveOp>(type_of(tensor(wanted)), wanted, from[0], from[1],
                                        getGroups(), getStrides(), getDilations(), getPadding());
}

Val ConvolveOp::batch(Batch& v) {
  std::optional<Part> fixed;
  for (Part part : other_parts(getPart()))
    if (!v.varies(tensor(part)))
      fixed = part;
  auto from = llvm::map_to_vector(other_parts(getPart()), [&](Part part) {
    Val operand = v.as_is(tensor(part));
    return part == fixed ? operand : slot_in(part, fixed, getGroups()).insert(operand);
  });
  Slot slot = slot_in(getPart(), fixed, getGroups());
  ArrayRef<Size> own = getType().getShape();
  Val joined = v.builder().create<ConvolveOp>(
      getType().with(slot.together(own, v.count())), getPart(), from[0], from[1],
      fixed ? getGroups() : getGroups() * v.count(), getStrides(), getDilations(), getPadding());
  Val batch = move_axis(reshape(joined, slot.apart(own, v.count())), slot.axis + 1, 0);
  return reshape(batch, v.shape(getResult()));
}

Inferred MaxPoolOp::infer() {
  TensorType input = getInput().getType(), result = input.with(getType().getShape());
  auto axes = std::ssize(getWindow());
  if (!is_number(input.getDtype()))
    return Inferred::mistake("is not defined for {}", input);
  if (axes < 1 || axes > 3 || axes > input.rank())
    return Inferred::mistake("cannot pool {} axes of {}", axes, input);
  if (auto mistake = find_list_mistake("a window", getWindow(), axes, 1))
    return *mistake;
  if (auto mistake = find_sliding_mistake(*this, axes))
    return *mistake;
  if (result.rank() != input.rank() ||
      result.getShape().drop_back(axes) != input.getShape().drop_back(axes))
    return Inferred::mistake("cannot pool {} into {}", input, result);
  return getPositions() ? result.with(i64) : result;
}

Val MaxPoolOp::pull_back(unsigned, Val g) {
  size_t axes = getWindow().size();
  Val x = g(getInput());
  Val positions = g.builder().create<MaxPoolOp>(g.type(), /*positions=*/true, x, getWindow(),
                                                getStrides(), getDilations(), getPadding());
  Sizes overlaps;
  for (auto [window, stride] : llvm::zip(getWindow(), getStrides()))
    overlaps.push_back(ceil_div(window, stride));
  // Repeating windows takes further axes, and one has to be left for vmap.
  if (product(overlaps).constant() <= max_overlapping_windows &&
      x.shape().size() + axes < max_rank &&
      llvm::all_of(getDilations(), [](int64_t dilation) { return dilation == 1; }))
    return collect_gradient(*this, positions, g, overlaps);

  auto as_rows = [&](Val v) {
    return reshape(v, {product(v.shape().drop_back(axes)), product(v.shape().take_back(axes))});
  };
  Val zeros = as_rows(x).filled(0);
  return reshape(scatter(Update::add, zeros, as_rows(positions), as_rows(g), 1), x.shape());
}

Val MaxPoolOp::batch(Batch& v) {
  return v.builder().create<MaxPoolOp>(getType().with(v.shape(getResult())), getPositions(),
                                       v(getInput()), getWindow(), getStrides(), getDilations(),
                                       getPadding());
}

} // namespace ingot::graph
