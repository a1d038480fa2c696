#include "passes/cpu/emit/body.h"

#include "passes/cpu/emit/elementwise.h"
#include "passes/cpu/emit/maths.h"
#include "passes/cpu/emit/strided.h"
#include "passes/cpu/panels.h"

using namespace mlir;

namespace ingot::cpu {

using kernel::only;

SmallVector<Value> conditions_of(Value guard) {
  SmallVector<Value> found, pending;
  if (guard)
    pending.push_back(guard);
  while (!pending.empty()) {
    Value condition = pending.pop_back_val();
    if (auto both = condition.getDefiningOp<graph::AndOp>())
      llvm::append_range(pending, both->getOperands());
    else
      found.push_back(condition);
  }
  return found;
}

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

V Body::first_address(Operation* access, const Size& offset) {
  Value buffer = kernel::accessed_buffer(access);
  V position = task_->size(offset, [&](const Atom& atom) {
    return atom.kind == Atom::Kind::operand ? value(kernel::dynamic_operands(access)[atom.position])
                                            : indices_[atom.position];
  });
  return advance(task_->address(buffer), code().memory_type(kernel::contents(buffer).getDtype()),
                 position);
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
  V first = first_address(access, offset);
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

V Body::read(kernel::LoadOp op) {
  Type element = code().memory_type(op.getType().getDtype());
  if (!varies(op)) {
    V mask = enabled(op, op.getGuard());
    return load(address(op), element, 1, mask);
  }
  // What all lanes share becomes a branch, so that the mask does not change with it.
  V mask = mask_, shared = code().always();
  for (Value condition : conditions_of(op.getGuard())) {
    V holds = value(condition);
    V& all = holds.lanes() > 1 ? mask : shared;
    all = all.exists() ? all & holds : holds;
  }
  hoist(op.getDynamic());
  return code().choose(
      shared, [&] { return Vs{read_vector(op, mask)}; },
      [&] { return Vs{code().zeros(element, lanes_)}; })[0];
}

V Body::read_vector(kernel::LoadOp op, V mask) {
  Type element = code().memory_type(op.getType().getDtype());
  if (llvm::any_of(op.getDynamic(), [&](Value v) { return varies(v.getDefiningOp()); }))
    return load(address(op), element, lanes_, mask);

  Size offset = resident_offset(op);
  std::optional<Size> stride = kernel::stride_of(offset, vector_loop_);
  if (is_short_stride(stride))
    return load_strided(first_address(op, offset), element, lanes_,
                        static_cast<int>(stride->constant()), mask);
  if (stride && *stride != 1 && !mask.exists())
    return load_each(first_address(op, offset), element, lanes_, task_->size(*stride));

  if (std::optional<Streams> streams = streams_of(offset, vector_loop_);
      streams && streams->count < lanes_ && lanes_ % streams->count == 0) {
    Vs starts;
    for (int lane : llvm::seq(streams->count))
      starts.push_back(first_address(op, shifted(offset, vector_loop_, lane)));
    return load_interleaved(starts, streams->step, element, lanes_, mask);
  }
  return load(address(op), element, lanes_, mask);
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
      .Case([&](kernel::LoadOp load) { return from_memory(read(load), load.getType().getDtype()); })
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
    Size offset = resident_offset(op);
    std::optional<Size> stride = varies(op) ? kernel::stride_of(offset, vector_loop_) : Size(1);
    if (stride && *stride != 1 && !mask.exists())
      store_each(stored, first_address(op, offset), task_->size(*stride));
    else
      cpu::store(stored, address(op), mask);
  }
}

void Body::update(kernel::UpdateOp op) {
  V update = spread(op.getValue()), mask = enabled(op, op.getGuard()), place = address(op);
  if (op.getKind() == graph::Update::add)
    update = load(place, update.element(), lanes_, mask) + update;
  cpu::store(to_memory(update), place, mask);
}

void Body::prefetch(const OpSet& ops, V distance, Cache level) {
  for (Operation* op : ops) {
    auto is_fixed = [&](Value index) {
      return knows(index) && !task().kernel.dependence.uses(index, vector_loop_);
    };
    if (!isa<kernel::LoadOp, kernel::StoreOp>(op) ||
        !llvm::all_of(kernel::dynamic_operands(op), is_fixed))
      continue;
    Size offset = resident_offset(op);
    std::optional<Size> stride = kernel::stride_of(offset, vector_loop_);
    if (stride != Size(1) && !is_short_stride(stride))
      continue;
    DType dtype = kernel::contents(kernel::accessed_buffer(op)).getDtype();
    V ahead = advance(first_address(op, offset), code().memory_type(dtype),
                      distance * stride->constant());
    int64_t bytes = lanes_ * stride->constant() * graph::byte_width(dtype);
    for (int64_t line = 0; line < bytes; line += cache_line)
      cpu::prefetch(advance(ahead, code().ops.getI8Type(), code().index(line)), level);
  }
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
        function_ref<Vs(Body&, const Vs&)> step, int64_t copies) {
  body.hoist(roots);
  if (first == last)
    return step(body, initial);
  Code& code = body.code();
  ArrayRef<Size> extents = ArrayRef(body.task().kernel.extents).slice(first, last - first);
  if (Size count = product(extents);
      count.is_constant() && count != 0 && count.constant() <= copies) {
    Vs carried = initial;
    for (int64_t i : llvm::seq(extents.front().constant()))
      carried = walk(body.at(first, code.index(i)), first + 1, last, roots, carried, step, copies);
    return carried;
  }
  V begin = code.index(0), end = body.task().extent(first);
  return code.loop(begin, end, code.index(1), initial, [&](V i, const Vs& carried) {
    return walk(body.at(first, i), first + 1, last, roots, carried, step, copies);
  });
}

void share_parallel_loops(Kernel& kernel, int64_t unit, function_ref<void(Body&, V, V)> visit,
                          unsigned left_whole) {
  ArrayRef<Size> loops = kernel.nest.getParallel().drop_back(left_whole);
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
