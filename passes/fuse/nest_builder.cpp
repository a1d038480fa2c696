#include "passes/fuse/nest_builder.h"

#include "dialects/kernel/indices.h"

using namespace mlir;

namespace ingot::passes {

using graph::pick;
using graph::type_of;
using graph::Val;

namespace {

/// The last index below a count that is not 0, for which a count of max(n, 0) is n.
Size last_index(const Size& count) {
  const Atom* atom = count.as_atom();
  bool is_clamped = atom && atom->kind == Atom::Kind::max && (atom->lhs == 0 || atom->rhs == 0);
  return (is_clamped ? atom->lhs + atom->rhs : count) - 1;
}

} // namespace

NestBuilder::NestBuilder(const OpBuilder& at, Location location, const NestContext& context,
                         ArrayRef<Size> parallel_shape, const std::optional<Sizes>& serial_shape,
                         bool keeps_unit_loops)
    : ops_(at), b_(ops_, location), context_(context) {
  parallel = add_loops(parallel_shape, keeps_unit_loops);
  size_t parallel_count = extents_.size();
  if (serial_shape) {
    serial = add_loops(*serial_shape, keeps_unit_loops);
    if (extents_.size() == parallel_count)
      extents_.push_back(1);
  }
  nest_ = kernel::NestOp::create(ops_, location, ArrayRef(extents_).take_front(parallel_count),
                                 ArrayRef(extents_).drop_front(parallel_count));
  ops_.createBlock(&nest_.getRegion());
}

Val NestBuilder::evaluate(Value value, const Element& element) {
  auto key = std::tuple(value, graph::SizesAttr::get(b_.context(), element.indices), element.guard);
  if (Value known = evaluated_.lookup(key))
    return b_(known);
  Val result = compute(value, element);
  evaluated_[key] = result;
  return result;
}

void NestBuilder::update(graph::Update kind, Val value, Value buffer, const Element& element) {
  auto [indices, dynamic] = kernel::with_used_operands(element.indices, dynamic_);
  emit<kernel::UpdateOp>(kind, value, buffer, indices, dynamic, element.guard);
}

Size NestBuilder::operand(Val index) {
  dynamic_.push_back(index);
  return Size::operand(dynamic_.size() - 1);
}

Element NestBuilder::redirect(Element element, int64_t axis, const Size& index,
                              const Size& extent) {
  Val position = index_value(index);
  Val not_negative = position >= position.filled(0);
  Val inside = not_negative & (position < index_value(extent));
  element.guard = element.guard ? b_(element.guard) & inside : inside;
  element.indices[axis] = index;
  return element;
}

Element NestBuilder::locate(Value value, ArrayRef<Size> leading, ArrayRef<Size> position) {
  Element element{Sizes(leading)};
  for (auto [index, extent] :
       llvm::zip_equal(position, type_of(value).getShape().drop_front(leading.size()))) {
    element.indices.push_back(index);
    if (!stays_in_range(index, extent))
      element = redirect(element, std::ssize(element.indices) - 1, index, extent);
  }
  return element;
}

Sizes NestBuilder::add_loops(ArrayRef<Size> shape, bool keeps_unit_loops) {
  Sizes indices;
  for (const Size& extent : shape) {
    bool loops = extent != 1 || keeps_unit_loops;
    indices.push_back(loops ? Size::loop(extents_.size()) : Size(0));
    if (loops)
      extents_.push_back(extent);
  }
  return indices;
}

Val NestBuilder::index_value(const Size& index) {
  if (index.is_constant())
    return b_.integer(i64, index.constant());
  if (const Atom* atom = index.as_atom(); atom && atom->kind == Atom::Kind::operand)
    return b_(dynamic_[atom->position]);
  auto [indices, dynamic] = kernel::with_used_operands(index, dynamic_);
  return create<kernel::IndexOp>(i64, indices, dynamic);
}

Val NestBuilder::evaluate_or_zero(Value value, const Element& element) {
  Val picked = evaluate(value, element);
  return !element.guard || context_.buffers.contains(value)
             ? picked
             : select(b_(element.guard), picked, picked.filled(0));
}

Val NestBuilder::evaluate_or_zero(Value value, const Element& element, int64_t axis,
                                  const Size& index) {
  return evaluate_or_zero(value, redirect(element, axis, index, type_of(value).getShape()[axis]));
}

bool NestBuilder::stays_in_range(const Size& index, const Size& extent) const {
  Size low = kernel::replace_loops(index, Sizes(extents_.size())), high = low;
  for (auto [loop, count] : llvm::enumerate(extents_)) {
    int64_t stride = kernel::stride_of(index, loop).value_or(0).constant();
    Size& end = stride < 0 ? low : high;
    end = end + last_index(count) * stride;
  }
  return context_.bounds.range(low).min >= 0 && context_.bounds.range(extent - 1 - high).min >= 0;
}

bool NestBuilder::stays_in_range(graph::SliceOp op) const {
  Size last = last_index(op.getType().getShape()[op.getAxis()]);
  Size low = op.getStart(), high = low + last * op.getStep();
  if (op.getStep() < 0)
    std::swap(low, high);
  Size spare = op.getInput().getType().getShape()[op.getAxis()] - 1 - high;
  return !op.getOffset() && context_.bounds.range(low).min >= 0 &&
         context_.bounds.range(spare).min >= 0;
}

Val NestBuilder::evaluate_slice(graph::SliceOp op, Element element) {
  Size index = op.getStart() + element.indices[op.getAxis()] * op.getStep();
  if (op.getOffset())
    index = index + operand(evaluate(op.getOffset(), {}));
  if (!stays_in_range(op))
    return evaluate_or_zero(op.getInput(), element, op.getAxis(), index);
  element.indices[op.getAxis()] = index;
  return evaluate(op.getInput(), element);
}

Val NestBuilder::compute(Value value, const Element& element) {
  graph::TensorType type = type_of(value);
  DType dtype = type.getDtype();
  if (type.elements() == 0)
    return b_.scalar(dtype, 0);
  if (Value buffer = context_.buffers.lookup(value)) {
    auto [indices, dynamic] = kernel::with_used_operands(element.indices, dynamic_);
    return create<kernel::LoadOp>(dtype, buffer, indices, dynamic, element.guard);
  }

  ArrayRef<Size> indices = element.indices;
  if (auto row = context_.rows.find(value); row != context_.rows.end()) {
    Sizes whole{row->second.second};
    llvm::append_range(whole, indices);
    return evaluate(row->second.first, element.at(whole));
  }
  return TypeSwitch<Operation*, Val>(value.getDefiningOp())
      .Case([&](graph::ConstantOp op) {
        auto scalar = RankedTensorType::get({}, op.elements().getElementType());
        return b_.constant(b_.type(dtype), op.elements().resizeSplat(scalar));
      })
      .Case([&](graph::IotaOp op) { return index_value(indices[op.getAxis()]); })
      .Case([&](graph::SizeOp op) { return index_value(op.getValue()); })
      .Case([&](graph::RandomBitsOp op) {
        int64_t keys = op.getKey().getType().rank();
        Val key = evaluate(op.getKey(), element.at(Sizes(indices.take_front(keys))));
        Size position = kernel::flatten(indices.drop_front(keys), type.getShape().drop_front(keys));
        return create<kernel::RandomOp>(dtype, key, index_value(position));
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
        return evaluate(op.getInput(),
                        element.at(pick(indices, graph::inverse_permutation(op.getAxes()))));
      })
      .Case([&](graph::RequireShapeOp op) { return evaluate(op.getInput(), element); })
      .Case([&](graph::BarrierOp op) {
        nest_.setRecomputes(true);
        return evaluate(op.getInput(), element);
      })
      .Case([&](graph::GatherOp op) {
        Size index = operand(evaluate(op.getIndices(), element));
        return evaluate_or_zero(op.getInput(), element, op.getAxis(), index);
      })
      .Case([&](graph::SliceOp op) { return evaluate_slice(op, element); })
      .Default([&](Operation* op) {
        assert(op->hasTrait<graph::Elementwise>() && "composites are decomposed before this");
        auto operands = llvm::map_to_vector(
            op->getOperands(), [&](Value operand) -> Value { return evaluate(operand, element); });
        return b_.clone(op, operands);
      });
}

} // namespace ingot::passes
