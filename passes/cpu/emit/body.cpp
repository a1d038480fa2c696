#include "passes/cpu/emit/body.h"

#include "passes/cpu/emit/elementwise.h"
#include "passes/cpu/emit/maths.h"
#include "passes/cpu/panels.h"

using namespace mlir;

namespace ingot::cpu {

using kernel::only;

Size resident_offset(Operation* access) {
  Value buffer = kernel::accessed_buffer(access);
  if (std::optional<Panels> panels = Panels::of(buffer.getDefiningOp()))
    return panels->offset(kernel::indices_of(access), kernel::contents(buffer).getShape());
  return kernel::offset_of(access);
}

V to_memory(V value) {
  return value.element().isInteger(1) ? convert<arith::ExtUIOp>(value, value.code().ops.getI8Type())
                                      : value;
}

V from_memory(V value, DType dtype) { return dtype == boolean ? value != 0 : value; }

SmallVector<Value> stored_values(ArrayRef<kernel::StoreOp> stores) {
  return llvm::map_to_vector(stores,
                             [](kernel::StoreOp store) -> Value { return store.getValue(); });
}

Body Body::at(unsigned loop, V index) const {
  Body inner = *this;
  inner.indices_[loop] = index;
  inner.fixed_ |= only(loop);
  return inner;
}

Body Body::at(const Vs& outer) const {
  Body inner = *this;
  llvm::copy(outer, inner.indices_.begin());
  inner.fixed_ |= kernel::first_loops(outer.size());
  return inner;
}

Body Body::across(unsigned loop, V first, int lanes, V mask) const {
  Body inner = at(loop, first);
  inner.vector_loop_ = loop;
  inner.lanes_ = lanes;
  inner.mask_ = mask;
  return inner;
}

bool Body::varies(Operation* op) const {
  return lanes_ > 1 && task_->kernel.dependence.uses(op, vector_loop_);
}

V Body::index(const Size& expression) const {
  return task_->size(expression, [&](const Atom& atom) { return indices_[atom.position]; });
}

V Body::evaluate(const Size& expression, ValueRange dynamic) {
  return task_->size(expression, [&](const Atom& atom) {
    if (atom.kind == Atom::Kind::operand)
      return value(dynamic[atom.position]);
    V index = indices_[atom.position];
    return lanes_ > 1 && atom.position == vector_loop_ ? index + code().lane_indices(lanes_)
                                                       : index;
  });
}

V Body::address(Operation* access) {
  Value buffer = kernel::accessed_buffer(access);
  Type element = code().memory_type(kernel::contents(buffer).getDtype());
  Size offset = resident_offset(access);
  ValueRange dynamic = kernel::dynamic_operands(access);
  V base = task_->address(buffer);

  std::optional<Size> stride = varies(access) ? kernel::stride_of(offset, vector_loop_) : Size(1);
  if (!stride || llvm::any_of(dynamic, [&](Value v) { return varies(v.getDefiningOp()); }))
    return advance(base, element, splat(evaluate(offset, dynamic), lanes_));
  V first = advance(base, element, task_->size(offset, [&](const Atom& atom) {
    return atom.kind == Atom::Kind::operand ? value(dynamic[atom.position])
                                            : indices_[atom.position];
  }));
  if (*stride == 1)
    return first;
  V step = task_->size(*stride);
  return advance(first, element, code().lane_indices(lanes_) * step);
}

V Body::enabled(Operation* access, Value guard) {
  V lanes = varies(access) ? mask_ : V();
  if (!guard)
    return lanes;
  return lanes.exists() ? lanes & value(guard) : value(guard);
}

V Body::value(Value value) {
  if (auto known = values_.find(value); known != values_.end())
    return known->second;
  V computed = compute(value.getDefiningOp());
  return values_[value] = computed;
}

V Body::compute(Operation* op) {
  return TypeSwitch<Operation*, V>(op)
      .Case([&](graph::ConstantOp constant) { return emit_constant(code(), constant); })
      .Case([&](kernel::IndexOp index) {
        return evaluate(index.getIndices()[0], index.getDynamic());
      })
      .Case([&](kernel::RandomOp random) {
        V key = value(random.getKey());
        return random_word(key, value(random.getPosition()));
      })
      .Case([&](kernel::LoadOp read) {
        DType dtype = read.getType().getDtype();
        V mask = enabled(read, read.getGuard());
        return from_memory(
            load(address(read), code().memory_type(dtype), varies(read) ? lanes_ : 1, mask), dtype);
      })
      .Default([&](Operation*) {
        Vs operands;
        for (Value operand : op->getOperands())
          operands.push_back(value(operand));
        return emit_elementwise(op, operands);
      });
}

void Body::hoist(ValueRange roots) {
  for (Operation* op : ops_behind(roots, [&](Value v) { return knows(v); }))
    if ((task_->kernel.dependence.of(op) & ~fixed_) == 0)
      value(op->getResult(0));
}

void Body::store(ArrayRef<kernel::StoreOp> stores) {
  hoist(stored_values(stores));
  for (kernel::StoreOp op : stores) {
    V stored = to_memory(varies(op) ? spread(op.getValue()) : value(op.getValue()));
    V mask = enabled(op, {});
    cpu::store(stored, address(op), mask);
  }
}

void Body::update(kernel::UpdateOp op) {
  V update = spread(op.getValue()), mask = enabled(op, op.getGuard()), place = address(op);
  if (op.getKind() == graph::Update::add)
    update = load(place, update.element(), lanes_, mask) + update;
  cpu::store(to_memory(update), place, mask);
}

Vs sweep(const Body& body, unsigned loop, V begin, V end, int lanes, const Vs& initial,
         function_ref<Vs(Body&, const Vs&)> step) {
  Code& code = body.code();
  bool even = floor_mod(body.task().kernel.extents[loop], lanes) == 0;
  V whole_end = even ? end : max(begin, end & -lanes);
  Vs carried = code.loop(begin, whole_end, code.index(lanes), initial, [&](V i, const Vs& values) {
    Body vector = body.across(loop, i, lanes);
    return step(vector, values);
  });
  if (even)
    return carried;
  return code.choose(
      whole_end < end,
      [&] {
        // Where the extent is constant, so is the mask.
        const Size& extent = body.task().kernel.extents[loop];
        V rest = extent.is_constant() ? code.index(extent.constant() % lanes) : end - whole_end;
        Body vector = body.across(loop, whole_end, lanes, code.first_lanes(rest, lanes));
        return step(vector, carried);
      },
      [&] { return carried; });
}

void sweep(const Body& body, unsigned loop, V begin, V end, int lanes,
           function_ref<void(Body&)> step) {
  sweep(body, loop, begin, end, lanes, {}, [&](Body& vector, const Vs&) {
    step(vector);
    return Vs();
  });
}

Vs walk(Body body, unsigned first, unsigned last, ValueRange roots, const Vs& initial,
        function_ref<Vs(Body&, const Vs&)> step) {
  body.hoist(roots);
  if (first == last)
    return step(body, initial);
  Code& code = body.code();
  V begin = code.index(0), end = body.task().extent(first);
  return code.loop(begin, end, code.index(1), initial, [&](V i, const Vs& carried) {
    return walk(body.at(first, i), first + 1, last, roots, carried, step);
  });
}

void share_parallel_loops(Kernel& kernel, int64_t unit, function_ref<void(Body&, V, V)> visit) {
  ArrayRef<Size> loops = kernel.nest.getParallel();
  ArrayRef<Size> outer = loops.empty() ? loops : loops.drop_back();
  Size last = loops.empty() ? 1 : loops.back();
  kernel.phase(kernel.cycles(), product(outer) * ceil_div(last, unit), [&](Task& task) {
    V extent = task.size(last);
    task.for_each_strip(outer, extent, task.code.index(unit), [&](const Strip& strip) {
      Body body = Body(task).at(strip.outer);
      visit(body, strip.begin, strip.end);
    });
  });
}

} // namespace ingot::cpu
