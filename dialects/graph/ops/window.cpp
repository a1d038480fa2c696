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
  auto as_rows = [&](Val v) {
    return reshape(v, {product(v.shape().drop_back(axes)), product(v.shape().take_back(axes))});
  };
  Val x = g(getInput());
  Val positions = as_rows(g.builder().create<MaxPoolOp>(
      g.type(), /*positions=*/true, x, getWindow(), getStrides(), getDilations(), getPadding()));
  Val zeros = as_rows(x).filled(0);
  return reshape(scatter(Update::add, zeros, positions, as_rows(g), 1), x.shape());
}

Val MaxPoolOp::batch(Batch& v) {
  return v.builder().create<MaxPoolOp>(getType().with(v.shape(getResult())), getPositions(),
                                       v(getInput()), getWindow(), getStrides(), getDilations(),
                                       getPadding());
}

} // namespace ingot::graph
