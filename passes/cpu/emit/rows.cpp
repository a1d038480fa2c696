// The schedule of row reductions. A row takes one pass for each level of reductions that depend on
// each other, and stays in the cache between them. Vectors run along the row or across several
// rows, whichever is contiguous. The order of a sum depends on the shape and the machine alone.
#include "passes/cpu/emit/body.h"
#include "passes/cpu/emit/elementwise.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

using kernel::ReduceOp;
using kernel::StoreOp;

/// A value of at least this cost is kept for later passes rather than computed again.
constexpr int64_t min_kept_cost = 8;
/// A long lone row is cut into this many pieces for threads.
constexpr int64_t pieces = 64;
constexpr int64_t max_unrolled_ops = 256;
constexpr int64_t prefetch_distance = 512;

struct Pass {
  SmallVector<ReduceOp> reductions;
  SmallVector<StoreOp> stores;
  SmallVector<Value> saved;    // into scratch memory, for later passes
  SmallVector<Value> restored; // from there

  SmallVector<Value> roots() const {
    SmallVector<Value> values = stored_values(stores);
    for (ReduceOp reduction : reductions)
      values.push_back(reduction.getInput());
    return values;
  }
};

DType dtype_of(Value value) { return graph::type_of(value).getDtype(); }

V combine(ReduceOp op, V a, V b) { return cpu::combine(op.getKind(), dtype_of(op), a, b); }

V identity(Code& code, ReduceOp op, int lanes) {
  return splat(cpu::identity(code, op.getKind(), dtype_of(op)), lanes);
}

Vs identities(Code& code, const Pass& pass, int lanes) {
  return llvm::map_to_vector(pass.reductions,
                             [&](ReduceOp op) { return identity(code, op, lanes); });
}

/// Combines halves of a vector until `lanes` are left.
V narrow(ReduceOp op, V x, int lanes) {
  while (x.lanes() > lanes) {
    int half = x.lanes() / 2;
    V low = slice(x, 0, half), high = slice(x, half, half);
    x = combine(op, low, high);
  }
  return x;
}

class RowsSchedule {
public:
  explicit RowsSchedule(Kernel& kernel)
      : kernel_(kernel), ops_(ops_of(kernel.nest)), lanes_(kernel.lanes(ops_)),
        first_serial_(kernel.parallel_count), last_serial_(kernel.extents.size() - 1) {
    plan_passes();
  }

  void emit() {
    if (kernel_.parallel_count > 0 && is_better_across())
      return emit_across();
    if (kernel_.extents.size() == 1 && passes_.size() == 1 &&
        kernel_.program.bounds.max(kernel_.cycles()) >= 2 * kernel_.program.machine.cycles_per_part)
      return emit_in_pieces();
    plan_kept_values();
    emit_along();
  }

private:
  bool is_per_element(Operation* op) const { return kernel_.dependence.of(op) >> first_serial_; }

  void plan_passes() {
    DenseMap<Value, size_t> passes_before;
    SmallVector<StoreOp> element_stores;
    auto pass = [&](size_t index) -> Pass& {
      passes_.resize(std::max(passes_.size(), index + 1));
      return passes_[index];
    };
    for (Operation* op : ops_) {
      size_t needed = 0;
      for (Value operand : op->getOperands())
        needed = std::max(needed, passes_before.lookup(operand));
      if (auto store = dyn_cast<StoreOp>(op)) {
        (is_per_element(op) ? element_stores : row_stores_).push_back(store);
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
      passes_.back().stores = element_stores;
  }

  void plan_kept_values() {
    int64_t room = kernel_.program.machine.l2_bytes / 2;
    int64_t length = kernel_.program.bounds.max(product(kernel_.nest.getSerial()));
    DenseMap<Value, Pass*> computed_in;
    for (Pass& pass : passes_) {
      OpSet computed = ops_behind(pass.roots(), [&](Value value) {
        Pass* earlier = computed_in.lookup(value);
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
        if (kernel_.dependence.uses(op, last_serial_) && kernel::cost_of(op) >= min_kept_cost)
          computed_in.try_emplace(op->getResult(0), &pass);
    }
  }

  bool is_better_across() const {
    auto per_element =
        llvm::make_filter_range(ops_, [&](Operation* op) { return is_per_element(op); });
    int across = kernel_.dependence.contiguity(per_element, first_serial_ - 1);
    // However contiguous it is, a row as short as a window's would leave most lanes idle.
    int64_t length = kernel_.program.bounds.max(kernel_.extents[last_serial_]);
    if (across > 0 && length < lanes_ &&
        length <= kernel_.program.bounds.max(kernel_.extents[first_serial_ - 1]))
      return true;
    return across > kernel_.dependence.contiguity(per_element, last_serial_);
  }

  /// Several vectors at a time hide the latency of a light reduction; a heavy one would spill.
  int lanes_for(const Pass& pass, const Size& extent) const {
    int64_t cost = 0;
    for (Operation* op :
         ops_behind(pass.roots(), [](Value v) { return v.getDefiningOp<ReduceOp>(); }))
      cost += is_per_element(op) ? kernel::cost_of(op) : 0;
    int vectors = pass.reductions.empty() ? 1 : cost <= 8 ? 4 : cost <= 40 ? 2 : 1;
    while (vectors > 1 && kernel_.program.bounds.max(extent) < int64_t{vectors} * lanes_)
      vectors /= 2;
    return vectors * lanes_;
  }

  /// One iteration of a pass. Lanes outside `mask` leave the partial results as they are.
  Vs step(const Pass& pass, Body& body, const Vs& partial, V mask) {
    Code& code = body.code();
    ArrayRef<Size> row = kernel_.nest.getSerial();
    auto kept_at = [&](Value value) {
      V position =
          body.index(kernel::flatten(kernel::loop_indices(row.size(), first_serial_), row));
      return advance(kept_[value], code.memory_type(dtype_of(value)), position);
    };
    for (Value value : pass.restored)
      body.bind(value, load(kept_at(value), code.memory_type(dtype_of(value)), body.lanes()));

    // Processors do not fetch ahead of masked loads by themselves.
    OpSet ops = ops_behind(pass.roots(), [](Value v) { return v.getDefiningOp<ReduceOp>(); });
    body.prefetch(guarded_loads(ops), code.index(prefetch_distance));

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

  /// Runs a pass over [begin, end) of the last loop, adding to partial results of one register.
  Vs sweep_along(const Pass& pass, const Body& body, V begin, V end, Vs partial) {
    Code& code = body.code();
    if (int wide = lanes_for(pass, kernel_.extents[last_serial_]); wide > lanes_) {
      V wide_end = begin + ((end - begin) & -wide);
      Vs sums = code.loop(begin, wide_end, code.index(wide), identities(code, pass, wide),
                          [&](V i, const Vs& so_far) {
                            Body vector = body.across(last_serial_, i, wide);
                            return step(pass, vector, so_far, {});
                          });
      for (auto [op, total, sum] : llvm::zip(pass.reductions, partial, sums))
        total = combine(op, total, narrow(op, sum, lanes_));
      begin = wide_end;
    }
    return sweep(
        body, last_serial_, begin, end, lanes_, partial,
        [&](Body& vector, const Vs& so_far) { return step(pass, vector, so_far, vector.mask()); });
  }

  void emit_row(Body body) {
    Code& code = body.code();
    for (const Pass& pass : passes_) {
      body.hoist(pass.roots());
      Vs partial = walk(body, first_serial_, last_serial_, pass.roots(),
                        identities(code, pass, lanes_), [&](Body& line, const Vs& so_far) {
                          V end = body.task().extent(last_serial_);
                          return sweep_along(pass, line, code.index(0), end, so_far);
                        });
      for (auto [op, lanes] : llvm::zip(pass.reductions, partial))
        body.bind(op->getResult(0), narrow(op, lanes, 1));
    }
    body.store(row_stores_);
  }

  void emit_along() {
    share_parallel_loops(kernel_, 1, [&](Body& body, V begin, V end) {
      // A register's worth of slack lets the last vector be saved and restored without a mask.
      for (auto [value, bytes] : kept_bytes_)
        kept_[value] = body.task().scratch(bytes + int64_t{8} * lanes_);
      if (kernel_.parallel_count == 0)
        return emit_row(body);
      body.code().loop(begin, end, 1, [&](V row) { emit_row(body.at(first_serial_ - 1, row)); });
    });
  }

  void emit_across() {
    unsigned loop = first_serial_ - 1;
    int lanes = passes_.empty() ? lanes_ : INT_MAX;
    for (const Pass& pass : passes_)
      lanes = std::min(lanes, lanes_for(pass, kernel_.extents[loop]));
    // Once a small window is unrolled, its rows share their masks.
    int64_t copies = max_unrolled_ops / std::ssize(ops_);
    share_parallel_loops(kernel_, lanes, [&](Body& outer, V begin, V end) {
      sweep(outer, loop, begin, end, lanes, [&](Body& rows) {
        for (const Pass& pass : passes_) {
          rows.hoist(pass.roots());
          Vs results = walk(
              rows, first_serial_, last_serial_ + 1, pass.roots(),
              identities(rows.code(), pass, lanes),
              [&](Body& at, const Vs& so_far) { return step(pass, at, so_far, {}); }, copies);
          for (auto [op, result] : llvm::zip(pass.reductions, results))
            rows.bind(op->getResult(0), result);
        }
        rows.store(row_stores_);
      });
    });
  }

  /// Threads reduce the pieces of a lone row, and one of them combines the results.
  void emit_in_pieces() {
    const Pass& pass = passes_.front();
    auto result_at = [&](V results, size_t reduction, V piece) {
      return advance(results, piece.type(), piece + static_cast<int64_t>(reduction) * pieces);
    };
    int64_t bytes = std::ssize(pass.reductions) * pieces * 8;

    kernel_.phase(kernel_.cycles(), pieces, [&](Task& task) {
      Code& code = task.code;
      V results = task.common_scratch(bytes), length = task.extent(0);
      int wide = lanes_for(pass, kernel_.extents[0]);
      V span = ceil_div(length, pieces * wide) * wide;
      Body body(task);
      body.hoist(pass.roots());
      V count = code.index(pieces);
      task.for_each_strip({}, count, code.index(1), [&](const Strip& strip) {
        code.loop(strip.begin, strip.end, 1, [&](V piece) {
          V begin = min(piece * span, length);
          V end = min(begin + span, length);
          Vs partial = sweep_along(pass, body, begin, end, identities(code, pass, lanes_));
          for (auto [index, op] : llvm::enumerate(pass.reductions)) {
            V result = to_memory(narrow(op, partial[index], 1));
            store(result, result_at(results, index, piece));
          }
        });
      });
    });

    kernel_.phase(0, 1, [&](Task& task) {
      Code& code = task.code;
      V results = task.common_scratch(bytes), first = code.index(0), count = code.index(pieces);
      Vs totals = code.loop(
          first, count, code.index(1), identities(code, pass, 1), [&](V piece, Vs so_far) {
            for (auto [index, op] : llvm::enumerate(pass.reductions)) {
              DType dtype = dtype_of(op->getResult(0));
              V result = load(result_at(results, index, piece), code.memory_type(dtype));
              so_far[index] = combine(op, so_far[index], from_memory(result, dtype));
            }
            return so_far;
          });
      Body body(task);
      for (auto [op, total] : llvm::zip(pass.reductions, totals))
        body.bind(op->getResult(0), total);
      body.store(row_stores_);
    });
  }

  Kernel& kernel_;
  OpSet ops_;
  int lanes_;
  unsigned first_serial_, last_serial_;
  std::vector<Pass> passes_;
  SmallVector<StoreOp> row_stores_;
  llvm::MapVector<Value, int64_t> kept_bytes_;
  DenseMap<Value, V> kept_;
};

} // namespace

void emit_rows(Kernel& kernel) { RowsSchedule(kernel).emit(); }

} // namespace ingot::cpu
