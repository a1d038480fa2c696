#include "passes/fuse/nest_builder.h"

#include "dialects/graph/builder.h"
#include "dialects/kernel/indices.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using graph::pick;
using graph::type_of;
using graph::Val;

/// One element of a tensor. Where `guard` is false the indices may be out of range, and the value
/// is not used.
struct Element {
  Sizes indices;
  Value guard;

  Element at(Sizes others) const { return {std::move(others), guard}; }
};

class NestBuilder {
public:
  /// An axis of extent 1 gets no loop.
  NestBuilder(const OpBuilder& at, Location location, const Buffers& buffers,
              ArrayRef<Size> parallel_shape, std::optional<Sizes> serial_shape = std::nullopt)
      : ops_(at), b_(ops_, location), buffers_(buffers) {
    parallel = add_loops(parallel_shape);
    size_t parallel_count = extents_.size();
    if (serial_shape) {
      serial = add_loops(*serial_shape);
      if (extents_.size() == parallel_count)
        extents_.push_back(1);
    }
    auto nest =
        kernel::NestOp::create(ops_, location, ArrayRef(extents_).take_front(parallel_count),
                               ArrayRef(extents_).drop_front(parallel_count));
    ops_.createBlock(&nest.getRegion());
  }

  /// The index along each axis of the two shapes.
  Sizes parallel, serial;

  Val evaluate(Value value, const Element& element) {
    auto key =
        std::tuple(value, graph::SizesAttr::get(b_.context(), element.indices), element.guard);
    if (Value known = evaluated_.lookup(key))
      return b_(known);
    Val result = compute(value, element);
    evaluated_[key] = result;
    return result;
  }

  template <typename Op, typename... Args>
  Val create(DType dtype, Args&&... args) {
    return b_(Op::create(ops_, b_.location(), b_.type(dtype), std::forward<Args>(args)...));
  }

  void store(Val value, Value buffer) {
    kernel::StoreOp::create(ops_, b_.location(), value, buffer, parallel);
  }

  void accumulate(Val value, Value buffer, const Element& element) {
    auto [indices, dynamic] = with_operands(element.indices);
    kernel::AccumulateOp::create(ops_, b_.location(), value, buffer, indices, dynamic,
                                 element.guard);
  }

  /// `element`, moved along an axis to an index that is data.
  Element redirect(Element element, int64_t axis, Val index, const Size& extent) {
    Val not_negative = index >= index.filled(0);
    Val inside = not_negative & (index < index_value(extent));
    element.guard = element.guard ? b_(element.guard) & inside : inside;
    element.indices[axis] = Size::operand(dynamic_.size());
    dynamic_.push_back(index);
    return element;
  }

private:
  Sizes add_loops(ArrayRef<Size> shape) {
    Sizes indices;
    for (const Size& extent : shape) {
      indices.push_back(extent == 1 ? Size(0) : Size::loop(extents_.size()));
      if (extent != 1)
        extents_.push_back(extent);
    }
    return indices;
  }

  /// Numbers the operands in `indices` from 0, and gives their values.
  std::pair<Sizes, SmallVector<Value>> with_operands(ArrayRef<Size> indices) const {
    SetVector<Value> used;
    auto renumber = [&](const Atom& atom) -> std::optional<Size> {
      if (atom.kind != Atom::Kind::operand)
        return std::nullopt;
      used.insert(dynamic_[atom.position]);
      return Size::operand(llvm::find(used, dynamic_[atom.position]) - used.begin());
    };
    Sizes renumbered = llvm::map_to_vector<4>(
        indices, [&](const Size& index) { return index.substitute(renumber); });
    return {renumbered, used.takeVector()};
  }

  Val index_value(const Size& index) {
    if (index.is_constant())
      return b_.integer(i64, index.constant());
    auto [indices, dynamic] = with_operands(index);
    return create<kernel::IndexOp>(i64, indices, dynamic);
  }

  Val compute(Value value, const Element& element) {
    graph::TensorType type = type_of(value);
    DType dtype = type.getDtype();
    if (type.elements() == 0)
      return b_.scalar(dtype, 0);
    if (Value buffer = buffers_.lookup(value)) {
      auto [indices, dynamic] = with_operands(element.indices);
      return create<kernel::LoadOp>(dtype, buffer, indices, dynamic, element.guard);
    }

    ArrayRef<Size> indices = element.indices;
    return TypeSwitch<Operation*, Val>(value.getDefiningOp())
        .Case([&](graph::ConstantOp op) {
          auto scalar = RankedTensorType::get({}, op.elements().getElementType());
          return b_.constant(b_.type(dtype), op.elements().resizeSplat(scalar));
        })
        .Case([&](graph::IotaOp op) { return index_value(indices[op.getAxis()]); })
        .Case([&](graph::SizeOp op) { return index_value(op.getValue()); })
        .Case([&](graph::RandomBitsOp op) {
          Val key = evaluate(op.getKey(), {});
          return create<kernel::RandomOp>(dtype, key,
                                          index_value(kernel::flatten(indices, type.getShape())));
        })
        .Case([&](graph::BroadcastOp op) {
          return evaluate(op.getInput(), element.at(pick(indices, op.getAxes())));
        })
        .Case([&](graph::ReshapeOp op) {
          Sizes source = kernel::unflatten(kernel::flatten(indices, type.getShape()),
                                           op.getInput().getType().getShape());
          for (Size& index : source)
            index = kernel::simplify(index, extents_);
          return evaluate(op.getInput(), element.at(source));
        })
        .Case([&](graph::TransposeOp op) {
          Sizes source(indices.size());
          for (auto [axis, index] : llvm::zip(op.getAxes(), indices))
            source[axis] = index;
          return evaluate(op.getInput(), element.at(source));
        })
        .Case([&](graph::RequireShapeOp op) { return evaluate(op.getInput(), element); })
        .Case([&](graph::GatherOp op) {
          Element source = redirect(element, op.getAxis(), evaluate(op.getIndices(), element),
                                    op.getInput().getType().getShape()[op.getAxis()]);
          Val picked = evaluate(op.getInput(), source);
          if (buffers_.contains(op.getInput()))
            return picked;
          return select(b_(source.guard), picked, picked.filled(0));
        })
        .Default([&](Operation* op) {
          assert(op->hasTrait<graph::Elementwise>() && "composites are decomposed before this");
          auto operands = llvm::map_to_vector(op->getOperands(), [&](Value operand) -> Value {
            return evaluate(operand, element);
          });
          return b_.clone_elementwise(op, operands);
        });
  }

  OpBuilder ops_;
  graph::Builder b_;
  const Buffers& buffers_;
  Sizes extents_;
  SmallVector<Value> dynamic_;
  DenseMap<std::tuple<Value, Attribute, Value>, Value> evaluated_;
};

void build_map(OpBuilder& ops, const Buffers& buffers, Value value, Value destination) {
  NestBuilder nest(ops, value.getLoc(), buffers, type_of(value).getShape());
  nest.store(nest.evaluate(value, {nest.parallel}), destination);
}

/// The indices into a tensor whose `serial_axes` are the nest's serial loops.
Sizes interleave(const NestBuilder& nest, ArrayRef<int64_t> serial_axes) {
  Sizes indices = nest.parallel;
  for (auto [axis, index] : llvm::zip(serial_axes, nest.serial))
    indices.insert(indices.begin() + axis, index);
  return indices;
}

void build_reduction(OpBuilder& ops, const Buffers& buffers, graph::ReduceOp op,
                     Value destination) {
  NestBuilder nest(ops, op.getLoc(), buffers, op.getType().getShape(),
                   pick(op.getInput().getType().getShape(), op.getAxes()));
  Val input = nest.evaluate(op.getInput(), {interleave(nest, op.getAxes())});
  nest.store(nest.create<kernel::ReduceOp>(input.dtype(), op.getKind(), input), destination);
}

void build_contraction(OpBuilder& ops, const Buffers& buffers, graph::ContractOp op,
                       Value destination) {
  SmallVector<int64_t> summed = op.summed_labels();
  NestBuilder nest(ops, op.getLoc(), buffers, op.getType().getShape(),
                   llvm::map_to_vector<4>(summed, [&](int64_t label) { return op.extent(label); }));
  std::map<int64_t, Size> index_of;
  for (auto [label, index] : llvm::zip(op.getResultLabels(), nest.parallel))
    index_of[label] = index;
  for (auto [label, index] : llvm::zip(summed, nest.serial))
    index_of[label] = index;
  auto operand = [&](Value value, ArrayRef<int64_t> labels) {
    return nest.evaluate(value,
                         {llvm::map_to_vector<4>(labels, [&](int64_t l) { return index_of[l]; })});
  };
  Val lhs = operand(op.getLhs(), op.getLhsLabels());
  Val rhs = operand(op.getRhs(), op.getRhsLabels());
  nest.store(nest.create<kernel::DotOp>(lhs.dtype(), lhs, rhs), destination);
}

void build_scatter(OpBuilder& ops, const Buffers& buffers, graph::ScatterAddOp op,
                   Value destination) {
  build_map(ops, buffers, op.getInput(), destination);
  int64_t axis = op.getAxis();
  ArrayRef<Size> shape = op.getUpdates().getType().getShape();
  NestBuilder nest(ops, op.getLoc(), buffers,
                   pick(shape, graph::other_axes(axis, std::ssize(shape))), Sizes{shape[axis]});
  Element source{interleave(nest, axis)};
  Val update = nest.evaluate(op.getUpdates(), source);
  Val index = nest.evaluate(op.getIndices(), source);
  nest.accumulate(update, destination,
                  nest.redirect(source, axis, index, op.getType().getShape()[axis]));
}

} // namespace

void build_nests(OpBuilder& ops, const Buffers& buffers, Value value, Value destination) {
  if (type_of(value).elements() == 0)
    return;
  if (buffers.contains(value))
    return build_map(ops, buffers, value, destination);
  TypeSwitch<Operation*>(value.getDefiningOp())
      .Case([&](graph::ReduceOp op) { build_reduction(ops, buffers, op, destination); })
      .Case([&](graph::ContractOp op) { build_contraction(ops, buffers, op, destination); })
      .Case([&](graph::ScatterAddOp op) { build_scatter(ops, buffers, op, destination); })
      .Default([&](Operation*) { build_map(ops, buffers, value, destination); });
}

} // namespace ingot::passes
