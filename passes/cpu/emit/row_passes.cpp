#include "passes/cpu/emit/row_passes.h"

#include "passes/cpu/emit/elementwise.h"

using namespace mlir;

namespace ingot::cpu {

using kernel::ReduceOp;
using kernel::StoreOp;

namespace {

/// A value of at least this cost is kept for later passes rather than computed again.
constexpr int64_t min_kept_cost = 8;

DType dtype_of(Value value) { return graph::type_of(value).getDtype(); }

} // namespace

SmallVector<Value> RowPass::roots() const {
  SmallVector<Value> values = stored_values(stores);
  for (ReduceOp reduction : reductions)
    values.push_back(reduction.getInput());
  return values;
}

OpSet RowPass::ops() const {
  return ops_behind(roots(), [](Value v) { return v.getDefiningOp<ReduceOp>(); });
}

Vs RowPass::identities(Code& code, int lanes) const {
  return llvm::map_to_vector(reductions, [&](ReduceOp op) {
    return splat(identity(code, op.getKind(), dtype_of(op)), lanes);
  });
}

void RowPass::prefetch(Body& body, V ahead) const {
  body.prefetch(guarded_loads(ops()),
                ahead.exists() ? ahead : body.code().index(prefetch_distance));
}

void RowPass::bind(Body& body, ArrayRef<V> results) const {
  for (auto [op, result] : llvm::zip_equal(reductions, results))
    body.bind(op->getResult(0), result);
}

V combine(ReduceOp op, V a, V b) { return combine(op.getKind(), dtype_of(op), a, b); }

V narrow(ReduceOp op, V x, int lanes) {
  return fold_lanes(x, lanes, [&](V a, V b) { return combine(op, a, b); });
}

RowPasses::RowPasses(Kernel& kernel)
    : kernel(kernel), ops(ops_of(kernel.nest)), lanes(kernel.lanes(ops)),
      first_serial(kernel.parallel_count), last_serial(kernel.extents.size() - 1) {
  DenseMap<Value, size_t> passes_before;
  SmallVector<StoreOp> element_stores;
  auto pass = [&](size_t index) -> RowPass& {
    passes.resize(std::max(passes.size(), index + 1));
    return passes[index];
  };
  for (Operation* op : ops) {
    size_t needed = 0;
    for (Value operand : op->getOperands())
      needed = std::max(needed, passes_before.lookup(operand));
    if (auto store = dyn_cast<StoreOp>(op)) {
      (is_per_element(op) ? element_stores : row_stores).push_back(store);
      if (is_per_element(op))
        pass(needed);
      continue;
    }
    if (auto reduction = dyn_cast<ReduceOp>(op))
      pass(needed++).reductions.push_back(reduction);
    passes_before[op->getResult(0)] = needed;
  }
  // Stores wait for the last pass, since one may replace what an earlier pass loads.
  if (!element_stores.empty())
    passes.back().stores = element_stores;
}

bool RowPasses::slides(unsigned loop) const {
  return llvm::any_of(kernel.nest.getOps<kernel::LoadOp>(), [&](kernel::LoadOp load) {
    return llvm::any_of(load.getIndices(), [&](const Size& index) {
      LoopSet loops = kernel::loops_in(index);
      return (loops & kernel::only(loop)) && (loops >> first_serial);
    });
  });
}

int RowPasses::lanes_for(const RowPass& pass, const Size& extent) const {
  int64_t cost = 0;
  for (Operation* op : pass.ops())
    cost += is_per_element(op) ? kernel::cost_of(op) : 0;
  int vectors = pass.reductions.empty() ? 1 : cost <= 8 ? 4 : cost <= 40 ? 2 : 1;
  while (vectors > 1 && most(extent) < int64_t{vectors} * lanes)
    vectors /= 2;
  return vectors * lanes;
}

int RowPasses::lanes_across() const {
  int fewest = passes.empty() ? lanes : INT_MAX;
  for (const RowPass& pass : passes)
    fewest = std::min(fewest, lanes_for(pass, kernel.extents[first_serial - 1]));
  return fewest;
}

int64_t RowPasses::copies() const {
  return max_unrolled_ops /
         (1 + llvm::count_if(ops, [&](Operation* op) { return is_per_element(op); }));
}

void RowPasses::plan_kept_values() {
  int64_t room = kernel.program.machine.l2_bytes / 2;
  int64_t length = most(product(kernel.nest.getSerial()));
  DenseMap<Value, RowPass*> computed_in;
  for (RowPass& pass : passes) {
    OpSet computed = ops_behind(pass.roots(), [&](Value value) {
      RowPass* earlier = computed_in.lookup(value);
      if (!earlier)
        return isa<ReduceOp>(value.getDefiningOp());
      if (!kept_bytes_.contains(value)) {
        int64_t bytes = saturating_mul(length, graph::byte_width(dtype_of(value)));
        if (bytes > room)
          return false;
        room -= bytes;
        kept_bytes_[value] = bytes;
        earlier->saved.push_back(value);
      }
      if (!llvm::is_contained(pass.restored, value))
        pass.restored.push_back(value);
      return true;
    });
    for (Operation* op : computed)
      if (kernel.dependence.uses(op, last_serial) && kernel::cost_of(op) >= min_kept_cost)
        computed_in.try_emplace(op->getResult(0), &pass);
  }
}

void RowPasses::reserve_kept_values(Task& task) {
  // A register's worth of slack lets the last vector be saved and restored without a mask.
  for (auto [value, bytes] : kept_bytes_)
    kept_[value] = task.scratch(bytes + int64_t{8} * lanes);
}

Vs RowPasses::step(const RowPass& pass, Body& body, const Vs& partial, V mask) {
  Code& code = body.code();
  ArrayRef<Size> row = kernel.nest.getSerial();
  auto kept_at = [&](Value value) {
    V position = body.index(kernel::flatten(kernel::loop_indices(row.size(), first_serial), row));
    return advance(kept_[value], code.memory_type(dtype_of(value)), position);
  };
  for (Value value : pass.restored)
    body.bind(value, load(kept_at(value), code.memory_type(dtype_of(value)), body.lanes()));

  Vs next;
  for (auto [op, so_far] : llvm::zip(pass.reductions, partial)) {
    ReduceOp reduction = op;
    V combined;
    auto product = reduction.getInput().getDefiningOp<graph::MulOp>();
    if (product && reduction.getKind() == graph::Reduction::sum) {
      V a = body.value(product.getLhs()), b = body.value(product.getRhs());
      combined = fma(a, b, so_far);
    } else {
      combined = combine(reduction, so_far, body.value(reduction.getInput()));
    }
    next.push_back(mask.exists() ? select(mask, combined, so_far) : combined);
  }
  for (Value value : pass.saved) {
    V computed = body.spread(value);
    store(computed, kept_at(value));
  }
  body.store(pass.stores);
  return next;
}

Vs RowPasses::sweep_along(const RowPass& pass, const Body& body, V begin, V end, Vs partial) {
  Code& code = body.code();
  if (int wide = lanes_for(pass, kernel.extents[last_serial]); wide > lanes) {
    V wide_end = begin + ((end - begin) & -wide);
    Vs sums = code.loop(begin, wide_end, code.index(wide), pass.identities(code, wide),
                        [&](V i, const Vs& so_far) {
                          Body vector = body.across(last_serial, i, wide);
                          pass.prefetch(vector);
                          return step(pass, vector, so_far);
                        });
    for (auto [op, total, sum] : llvm::zip(pass.reductions, partial, sums))
      total = combine(op, total, narrow(op, sum, lanes));
    begin = wide_end;
  }
  return sweep(body, last_serial, begin, end, lanes, partial, [&](Body& vector, const Vs& so_far) {
    pass.prefetch(vector);
    return step(pass, vector, so_far, vector.mask());
  });
}

void RowPasses::reduce_lanes(Body rows, V ahead) {
  for (const RowPass& pass : passes) {
    auto visit = [&](Body& at, const Vs& so_far) {
      // The taps in one line of a window read the same cache lines.
      if (at.index(Size::loop(last_serial)).known().value_or(0) == 0 || !slides(first_serial - 1))
        pass.prefetch(at, ahead);
      return step(pass, at, so_far);
    };
    rows.hoist(pass.roots());
    // Once a small window is unrolled, its rows share their masks.
    pass.bind(rows, walk(rows, first_serial, last_serial + 1, pass.roots(),
                         pass.identities(rows.code(), rows.lanes()), visit, copies()));
  }
  rows.store(row_stores);
}

} // namespace ingot::cpu
