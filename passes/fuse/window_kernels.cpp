#include "passes/fuse/window_kernels.h"

#include "passes/support/convolution.h"

#include <numeric>

using namespace mlir;

namespace ingot::passes {
namespace {

using graph::Part;
using graph::type_of;
using graph::Val;

Sizes join(std::initializer_list<ArrayRef<Size>> lists) {
  Sizes all;
  for (ArrayRef<Size> list : lists)
    llvm::append_range(all, list);
  return all;
}

/// Where a tap of a window lies.
template <typename Op>
Sizes tap_position(Op op, ArrayRef<Size> window, ArrayRef<Size> tap) {
  Sizes position;
  for (auto [p, k, stride, dilation, padding] :
       llvm::zip_equal(window, tap, op.getStrides(), op.getDilations(), op.getPadding()))
    position.push_back(p * stride + k * dilation - padding);
  return position;
}

/// Along one axis, element q*stride + r of a convolution's input has the phase r, and meets only
/// some of the taps. These are consecutive phases that meet equally many: the j-th tap of phase
/// `first + i` is `first_tap + i + j*tap_step`, in window `q + first_window - j*window_step`.
struct Phases {
  int64_t first, count;
  Size taps;
  int64_t first_tap, tap_step, first_window, window_step;

  bool continues_with(const Phases& next) const {
    return taps == next.taps && (taps == 0 || (next.first_tap == first_tap + count &&
                                               next.first_window == first_window));
  }
};

class ConvolutionKernels {
public:
  ConvolutionKernels(OpBuilder& ops, const NestContext& context, graph::ConvolveOp op)
      : ops_(ops), context_(context), op_(op), dtype_(op.getType().getDtype()),
        batch_(op.shape(Part::input)[0]), groups_(op.getGroups()),
        inputs_(op.shape(Part::weight)[1]), outputs_(floor_div(op.shape(Part::weight)[0], groups_)),
        axes_(op.getStrides().size()) {}

  void output(Value destination) {
    NestBuilder nest = loops(join({{batch_, groups_, outputs_}, spatial(Part::output)}),
                             join({inputs_, spatial(Part::weight)}));
    ArrayRef<Size> at = nest.parallel, over = nest.serial;
    Indices i{.n = at[0], .g = at[1], .o = at[2], .c = over[0]};
    i.window = Sizes(at.take_back(axes_));
    i.tap = Sizes(over.take_back(axes_));
    Val w = weight_at(nest, i), x = input_at(nest, i);
    store_dot(nest, i, w, x, destination, join({{i.n, i.g * outputs_ + i.o}, i.window}));
  }

  void weight(Value destination) {
    NestBuilder nest = loops(join({{groups_, outputs_, inputs_}, spatial(Part::weight)}),
                             join({batch_, spatial(Part::output)}));
    ArrayRef<Size> at = nest.parallel, over = nest.serial;
    Indices i{.n = over[0], .g = at[0], .o = at[1], .c = at[2]};
    i.window = Sizes(over.take_back(axes_));
    i.tap = Sizes(at.take_back(axes_));
    Val y = output_at(nest, i), x = input_at(nest, i);
    store_dot(nest, i, y, x, destination, join({{i.g * outputs_ + i.o, i.c}, i.tap}));
  }

  /// Each choice of phases is a product of its own, so no tap is multiplied that a stride skips.
  /// The products fill planes, which a last kernel interleaves.
  void input(Value destination) {
    SmallVector<Phases> chosen;
    if (llvm::all_of(op_.getStrides(), [](int64_t stride) { return stride == 1; }))
      return for_each_choice(chosen, [&] { multiply_phases(chosen, destination); });
    if (suits_one_pass())
      return sum_each_element(destination);

    Sizes counts = llvm::map_to_vector<4>(llvm::seq(axes_),
                                          [&](size_t axis) -> Size { return phase_count(axis); });
    Sizes shape = join({op_.shape(Part::input).take_front(2), counts, plane()});
    Value planes = context_.temporary(op_.getLoc(), op_.getType().with(shape));
    for_each_choice(chosen, [&] { multiply_phases(chosen, planes); });

    NestBuilder nest(ops_, op_.getLoc(), context_, op_.shape(Part::input));
    ArrayRef<Size> at = nest.parallel;
    Sizes phase, place;
    for (auto [index, stride] : llvm::zip(at.take_back(axes_), op_.getStrides())) {
      phase.push_back(floor_mod(index, stride));
      place.push_back(floor_div(index, stride));
    }
    Val value = nest.create<kernel::LoadOp>(dtype_, planes, join({at.take_front(2), phase, place}),
                                            ValueRange(), Value());
    nest.emit<kernel::StoreOp>(value, destination, at);
  }

private:
  /// One term of the convolution, in the letters of graph.convolve.
  struct Indices {
    Size n, g, o, c;
    Sizes window, tap;
  };

  ArrayRef<Size> spatial(Part part) { return op_.shape(part).take_back(axes_); }

  NestBuilder loops(const Sizes& parallel, const Sizes& serial) {
    return {ops_, op_.getLoc(), context_, parallel, serial};
  }

  Val padded(NestBuilder& nest, Part part, ArrayRef<Size> leading, ArrayRef<Size> position) {
    Value tensor = op_.tensor(part);
    return nest.evaluate_or_zero(tensor, nest.locate(tensor, leading, position));
  }
  Val input_at(NestBuilder& nest, const Indices& i) {
    return padded(nest, Part::input, {i.n, i.g * inputs_ + i.c},
                  tap_position(op_, i.window, i.tap));
  }
  Val output_at(NestBuilder& nest, const Indices& i) {
    return padded(nest, Part::output, {i.n, i.g * outputs_ + i.o}, i.window);
  }
  Val weight_at(NestBuilder& nest, const Indices& i) {
    return nest.evaluate(op_.tensor(Part::weight), {join({{i.g * outputs_ + i.o, i.c}, i.tap})});
  }

  void store_dot(NestBuilder& nest, const Indices& i, Val a, Val b, Value buffer,
                 ArrayRef<Size> place) {
    Val sum = nest.create<kernel::DotOp>(dtype_, a, b);
    Convolution::mark(sum.value().getDefiningOp<kernel::DotOp>(), op_.getPart(), {i.g, i.o, i.c});
    nest.emit<kernel::StoreOp>(sum, buffer, place);
  }

  /// A depthwise sum is so short that the planes would cost more than the sum itself.
  bool suits_one_pass() {
    return inputs_ == 1 && outputs_ == 1 && op_.getStrides().back() <= 2 &&
           llvm::all_of(op_.getDilations(), [](int64_t dilation) { return dilation == 1; });
  }

  /// Every element of the input finds its own taps. Where its phase has fewer than another, both
  /// factors are 0, so that an infinity in one of them reaches no further than it should.
  void sum_each_element(Value destination) {
    Sizes most_taps;
    for (auto [taps, stride] : llvm::zip(spatial(Part::weight), op_.getStrides()))
      most_taps.push_back(ceil_div(taps, stride));
    NestBuilder nest = loops(Sizes(op_.shape(Part::input)), most_taps);
    ArrayRef<Size> at = nest.parallel;
    Element w{join({{at[1], 0}, Sizes(axes_)})}, y{Sizes(at)};
    Sizes windows;
    for (size_t axis : llvm::seq(axes_)) {
      int64_t stride = op_.getStrides()[axis];
      Size position = at[2 + axis] + op_.getPadding()[axis], taps = spatial(Part::weight)[axis];
      windows.push_back(floor_div(position, stride) - nest.serial[axis]);
      w.indices[2 + axis] = position - windows.back() * stride;
      if (most_taps[axis] * stride != taps)
        w = nest.redirect(w, 2 + axis, w.indices[2 + axis], taps);
    }
    y.guard = w.guard;
    for (auto [axis, window] : llvm::enumerate(windows))
      y = nest.redirect(y, 2 + axis, window, spatial(Part::output)[axis]);
    Val weight = nest.evaluate_or_zero(op_.tensor(Part::weight), w);
    store_dot(nest, {.g = at[1]}, weight, nest.evaluate_or_zero(op_.tensor(Part::output), y),
              destination, at);
  }

  /// The elements of the input that each phase has, at most.
  Sizes plane() {
    Sizes extents;
    for (auto [extent, stride] : llvm::zip(spatial(Part::input), op_.getStrides()))
      extents.push_back(ceil_div(extent, stride));
    return extents;
  }

  int64_t phase_count(size_t axis) {
    return std::clamp<int64_t>(context_.bounds.max(spatial(Part::input)[axis]), 1,
                               op_.getStrides()[axis]);
  }

  SmallVector<Phases> phases_along(size_t axis) {
    int64_t stride = op_.getStrides()[axis], dilation = op_.getDilations()[axis];
    int64_t padding = op_.getPadding()[axis], common = std::gcd(stride, dilation);
    int64_t tap_step = stride / common;
    SmallVector<Phases> each;
    for (int64_t phase : llvm::seq(stride))
      each.push_back({.first = phase, .count = 1});
    for (int64_t tap : llvm::seq(tap_step)) {
      Phases& phase = each[llvm::mod(tap * dilation - padding, stride)];
      phase.taps = ceil_div(spatial(Part::weight)[axis] - tap, tap_step);
      phase.first_tap = tap;
      phase.tap_step = tap_step;
      phase.first_window = (phase.first + padding - tap * dilation) / stride;
      phase.window_step = dilation / common;
    }

    SmallVector<Phases> joined;
    for (const Phases& phase : ArrayRef(each).take_front(phase_count(axis))) {
      if (!joined.empty() && joined.back().continues_with(phase))
        ++joined.back().count;
      else
        joined.push_back(phase);
    }
    return joined;
  }

  /// Extends `chosen` to every axis, in each way there is.
  void for_each_choice(SmallVector<Phases>& chosen, function_ref<void()> visit) {
    if (chosen.size() == axes_)
      return visit();
    for (const Phases& phases : phases_along(chosen.size())) {
      chosen.push_back(phases);
      for_each_choice(chosen, visit);
      chosen.pop_back();
    }
  }

  /// `buffer` is [n, channel, phase..., place...], or lacks the phases if every stride is 1.
  void multiply_phases(ArrayRef<Phases> chosen, Value buffer) {
    Sizes counts, summed{outputs_};
    for (const Phases& phases : chosen) {
      counts.push_back(phases.count);
      summed.push_back(phases.taps);
    }
    bool has_terms = product(summed) != 0;
    NestBuilder nest(ops_, op_.getLoc(), context_,
                     join({{batch_, groups_, inputs_}, counts, plane()}),
                     has_terms ? std::optional(summed) : std::nullopt);
    ArrayRef<Size> at = nest.parallel, own = at.slice(3, axes_), place = at.take_back(axes_);
    Sizes target{at[0], at[1] * inputs_ + at[2]};
    if (kernel::contents(buffer).rank() > op_.getType().rank())
      for (auto [phases, index] : llvm::zip(chosen, own))
        target.push_back(phases.first + index);
    llvm::append_range(target, place);
    if (!has_terms) {
      nest.emit<kernel::StoreOp>(nest.scalar(dtype_, 0), buffer, target);
      return;
    }

    Indices i{.n = at[0], .g = at[1], .o = nest.serial[0], .c = at[2]};
    for (auto [phases, index, q, j] :
         llvm::zip(chosen, own, place, ArrayRef(nest.serial).drop_front())) {
      i.tap.push_back(phases.first_tap + index + j * phases.tap_step);
      i.window.push_back(q + phases.first_window - j * phases.window_step);
    }
    Val w = weight_at(nest, i), y = output_at(nest, i);
    store_dot(nest, i, w, y, buffer, target);
  }

  OpBuilder& ops_;
  const NestContext& context_;
  graph::ConvolveOp op_;
  DType dtype_;
  Size batch_, groups_;
  Size inputs_, outputs_; // channels in each group
  size_t axes_;
};

/// The result of the pool whose positions these are, if it has been computed by now.
Value find_pooled(const NestContext& context, graph::MaxPoolOp positions) {
  for (Operation* user : positions.getInput().getUsers()) {
    auto pool = dyn_cast<graph::MaxPoolOp>(user);
    if (pool && !pool.getPositions() && pool->getBlock() == positions->getBlock() &&
        context.buffers.contains(pool) &&
        pool.getType().getShape() == positions.getType().getShape() &&
        pool.getWindow() == positions.getWindow() && pool.getStrides() == positions.getStrides() &&
        pool.getDilations() == positions.getDilations() &&
        pool.getPadding() == positions.getPadding())
      return pool;
  }
  return {};
}

} // namespace

void build_window_nests(OpBuilder& ops, const NestContext& context, graph::ConvolveOp op,
                        Value destination) {
  ConvolutionKernels kernels(ops, context, op);
  switch (op.getPart()) {
  case Part::input:
    return kernels.input(destination);
  case Part::weight:
    return kernels.weight(destination);
  case Part::output:
    return kernels.output(destination);
  }
}

void build_window_nests(OpBuilder& ops, const NestContext& context, graph::MaxPoolOp op,
                        Value destination) {
  using graph::Reduction;
  size_t axes = op.getWindow().size();
  NestBuilder nest(ops, op.getLoc(), context, op.getType().getShape(),
                   Sizes(op.getWindow().begin(), op.getWindow().end()));
  ArrayRef<Size> at = nest.parallel;
  Sizes position = tap_position(op, at.take_back(axes), nest.serial);
  Element element = nest.locate(op.getInput(), at.drop_back(axes), position);
  Val x = nest.evaluate(op.getInput(), element), inside = x(element.guard);
  Val candidate = inside ? select(inside, x, nest.scalar(x.dtype(), -HUGE_VAL)) : x;
  // Reading the pool's own result lets the two kernels merge.
  Value pooled = op.getPositions() ? find_pooled(context, op) : Value();
  Val result = pooled ? nest.evaluate(pooled, {nest.parallel})
                      : nest.create<kernel::ReduceOp>(x.dtype(), Reduction::max, candidate);

  if (op.getPositions()) {
    Val is_largest = equal(x, result);
    Val wins = is_largest | compare(graph::Comparison::ne, x, x);
    wins = inside ? wins & inside : wins;
    ArrayRef<Size> image = type_of(op.getInput()).getShape().take_back(axes);
    // Twice as many narrow positions fit in a vector.
    DType dtype = context.bounds.max(product(image)) < INT32_MAX ? i32 : i64;
    Val place = convert(nest.index_value(kernel::flatten(position, image)), dtype);
    Val nowhere = nest.scalar(dtype, HUGE_VAL);
    result = nest.create<kernel::ReduceOp>(dtype, Reduction::min, select(wins, place, nowhere));
    result = select(equal(result, nowhere), nest.scalar(i64, HUGE_VAL), convert(result, i64));
  }
  nest.emit<kernel::StoreOp>(result, destination, at);
}

} // namespace ingot::passes
