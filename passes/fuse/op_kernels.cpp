// The loops that each op takes.
#include "passes/fuse/op_kernels.h"

#include "passes/fuse/attention_kernels.h"
#include "passes/fuse/window_kernels.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using graph::pick;
using graph::type_of;
using graph::Val;

class OpKernels {
public:
  OpKernels(OpBuilder& ops, const NestContext& context, Value destination)
      : ops_(ops), context_(context), destination_(destination) {}

  /// Stores `value` at `start` along an axis of the destination.
  void map(Value value, int64_t axis = 0, const Size& start = 0) {
    if (type_of(value).elements() == 0)
      return;
    NestBuilder nest(ops_, value.getLoc(), context_, type_of(value).getShape());
    Sizes place = nest.parallel;
    if (start != 0)
      place[axis] = place[axis] + start;
    store(nest, nest.evaluate(value, {nest.parallel}), place);
  }

  void map_to_row(Value value, const Size& row) {
    if (type_of(value).elements() == 0)
      return;
    NestBuilder nest(ops_, value.getLoc(), context_, type_of(value).getShape());
    Sizes place{row};
    place.append(nest.parallel);
    store(nest, nest.evaluate(value, {nest.parallel}), place);
  }

  void build(graph::ReduceOp op) {
    NestBuilder nest = along(op, op.getInput(), op.getAxes());
    Val input = nest.evaluate(op.getInput(), {interleave(nest, op.getAxes())});
    store(nest, nest.create<kernel::ReduceOp>(input.dtype(), op.getKind(), input), nest.parallel);
  }

  void build(graph::ContractOp op) {
    SmallVector<int64_t> summed = op.summed_labels();
    NestBuilder nest(
        ops_, op.getLoc(), context_, op.getType().getShape(),
        llvm::map_to_vector<4>(summed, [&](int64_t label) { return op.extent(label); }));
    std::map<int64_t, Size> index_of;
    for (auto [label, index] : llvm::zip(op.getResultLabels(), nest.parallel))
      index_of[label] = index;
    for (auto [label, index] : llvm::zip(summed, nest.serial))
      index_of[label] = index;
    auto operand = [&](Value value, ArrayRef<int64_t> labels) {
      return nest.evaluate(
          value, {llvm::map_to_vector<4>(labels, [&](int64_t l) { return index_of[l]; })});
    };
    Val lhs = operand(op.getLhs(), op.getLhsLabels());
    Val rhs = operand(op.getRhs(), op.getRhsLabels());
    store(nest, nest.create<kernel::DotOp>(lhs.dtype(), lhs, rhs), nest.parallel);
  }

  void build(graph::ConvolveOp op) { build_window_nests(ops_, context_, op, destination_); }
  void build(graph::MaxPoolOp op) { build_window_nests(ops_, context_, op, destination_); }

  void build(graph::AttentionOp op) { build_attention_nest(ops_, context_, op, destination_); }
  void build(graph::AttentionNormOp op) { build_attention_nest(ops_, context_, op, destination_); }
  void build(graph::AttentionGradientOp op) {
    build_attention_nest(ops_, context_, op, destination_);
  }

  void build(graph::ScatterOp op) {
    map(op.getInput());
    int64_t axis = op.getAxis();
    NestBuilder nest = along(op, op.getUpdates(), axis);
    Element source{interleave(nest, axis)};
    Val update = nest.evaluate(op.getUpdates(), source);
    Size index = nest.operand(nest.evaluate(op.getIndices(), source));
    nest.update(op.getKind(), update, destination_,
                nest.redirect(source, axis, index, op.getType().getShape()[axis]));
  }

  void build(graph::UpdateSliceOp op) {
    map(op.getInput());
    int64_t axis = op.getAxis();
    NestBuilder nest = along(op, op.getUpdate(), {});
    Val update = nest.evaluate(op.getUpdate(), {nest.parallel});
    Size index = nest.parallel[axis] + nest.operand(nest.evaluate(op.getOffset(), {}));
    nest.update(graph::Update::set, update, destination_,
                nest.redirect({nest.parallel}, axis, index, op.getType().getShape()[axis]));
  }

  void build(graph::ConcatenateOp op) {
    Size start;
    for (Value input : op.getInputs()) {
      map(input, op.getAxis(), start);
      start = start + type_of(input).getShape()[op.getAxis()];
    }
  }

  void build(graph::CumulateOp op) {
    NestBuilder nest = along(op, op.getTerms(), op.getAxis());
    Element element{interleave(nest, op.getAxis())};
    Val factor = nest.evaluate(op.getFactors(), element),
        term = nest.evaluate(op.getTerms(), element);
    store(nest, nest.create<kernel::CumulateOp>(term.dtype(), factor, term), element.indices);
  }

  void build(graph::ArgsortOp op) {
    graph::TensorType keys = op.getInput().getType();
    Value spare_order = context_.temporary(op.getLoc(), op.getType());
    Value spare_keys = context_.temporary(op.getLoc(), keys.with(keys.elements() * 2));
    NestBuilder nest = along(op, op.getInput(), keys.rank() - 1);
    Val key = nest.evaluate(op.getInput(), {interleave(nest, keys.rank() - 1)});
    Sizes row = nest.parallel;
    row.push_back(0);
    nest.emit<kernel::SortOp>(key, destination_, row, spare_order, spare_keys);
  }

private:
  /// Loops over a tensor, with serial ones along `axes`.
  NestBuilder along(Operation* op, Value tensor, ArrayRef<int64_t> axes) {
    ArrayRef<Size> shape = type_of(tensor).getShape();
    return {ops_, op->getLoc(), context_, pick(shape, graph::other_axes(axes, std::ssize(shape))),
            pick(shape, axes)};
  }

  /// The indices into that tensor.
  static Sizes interleave(const NestBuilder& nest, ArrayRef<int64_t> serial_axes) {
    Sizes indices = nest.parallel;
    for (auto [axis, index] : llvm::zip(serial_axes, nest.serial))
      indices.insert(indices.begin() + axis, index);
    return indices;
  }

  void store(NestBuilder& nest, Val value, ArrayRef<Size> indices) {
    nest.emit<kernel::StoreOp>(value, destination_, indices);
  }

  OpBuilder& ops_;
  const NestContext& context_;
  Value destination_;
};

template <typename... Ops>
struct OpList {
  static bool contains(Operation* op) { return isa<Ops...>(op); }
  static void build(OpKernels& kernels, Operation* op) {
    TypeSwitch<Operation*>(op).Case<Ops...>([&](auto typed) { kernels.build(typed); });
  }
};

using OpsWithLoops = OpList<graph::ReduceOp, graph::ContractOp, graph::ScatterOp,
                            graph::UpdateSliceOp, graph::ConcatenateOp, graph::CumulateOp,
                            graph::ArgsortOp, graph::ConvolveOp, graph::MaxPoolOp,
                            graph::AttentionOp, graph::AttentionNormOp, graph::AttentionGradientOp>;

} // namespace

bool needs_own_kernel(Operation* op) { return OpsWithLoops::contains(op); }

void build_nests(OpBuilder& ops, const NestContext& context, Value value, Value destination) {
  OpKernels kernels(ops, context, destination);
  Operation* op = value.getDefiningOp();
  if (context.buffers.contains(value) || !op || !needs_own_kernel(op))
    kernels.map(value);
  else if (type_of(value).elements() != 0)
    OpsWithLoops::build(kernels, op);
}

void build_row(OpBuilder& ops, const NestContext& context, Value value, Value destination,
               const Size& row) {
  OpKernels(ops, context, destination).map_to_row(value, row);
}

} // namespace ingot::passes
