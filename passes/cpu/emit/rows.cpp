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
constexpr int64_t max_unrolled_taps = 64;
constexpr int64_t prefetch_distance = 512;
constexpr int64_t band_height = 8;
/// A longer line is worth sharing between threads.
constexpr int64_t max_band_width = 4096;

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

V narrow(ReduceOp op, V x, int lanes) {
  return fold_lanes(x, lanes, [&](V a, V b) { return combine(op, a, b); });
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
    if (unsigned loops = tap_loops())
      return emit_taps_together(loops);
    plan_kept_values();
    emit_along();
  }

private:
  bool is_per_element(Operation* op) const { return kernel_.dependence.of(op) >> first_serial_; }

  /// Whether a parallel loop moves a window: it shares an index of a load with a serial loop.
  bool slides(unsigned loop) const {
    return llvm::any_of(kernel_.nest.getOps<kernel::LoadOp>(), [&](kernel::LoadOp load) {
      return llvm::any_of(load.getIndices(), [&](const Size& index) {
        LoopSet loops = kernel::loops_in(index);
        return (loops & kernel::only(loop)) && (loops >> first_serial_);
      });
    });
  }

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

  /// Processors do not fetch ahead of masked loads by themselves.
  static void prefetch(const Pass& pass, Body& body, V ahead = {}) {
    OpSet ops = ops_behind(pass.roots(), [](Value v) { return v.getDefiningOp<ReduceOp>(); });
    body.prefetch(guarded_loads(ops),
                  ahead.exists() ? ahead : body.code().index(prefetch_distance));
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
                            prefetch(pass, vector);
                            return step(pass, vector, so_far, {});
                          });
      for (auto [op, total, sum] : llvm::zip(pass.reductions, partial, sums))
        total = combine(op, total, narrow(op, sum, lanes_));
      begin = wide_end;
    }
    return sweep(body, last_serial_, begin, end, lanes_, partial,
                 [&](Body& vector, const Vs& so_far) {
                   prefetch(pass, vector);
                   return step(pass, vector, so_far, vector.mask());
                 });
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

  /// Reduces a vector of rows, and prefetches for the one that is `ahead` indices further.
  void emit_lanes(Body rows, V ahead = {}) {
    // Once a small window is unrolled, its rows share their masks.
    int64_t copies = max_unrolled_ops /
                     (1 + llvm::count_if(ops_, [&](Operation* op) { return is_per_element(op); }));
    for (const Pass& pass : passes_) {
      rows.hoist(pass.roots());
      Vs results = walk(
          rows, first_serial_, last_serial_ + 1, pass.roots(),
          identities(rows.code(), pass, rows.lanes()),
          [&](Body& at, const Vs& so_far) {
            // The taps in one line of a window read the same cache lines.
            if (at.index(Size::loop(last_serial_)).known().value_or(0) == 0 ||
                !slides(first_serial_ - 1))
              prefetch(pass, at, ahead);
            return step(pass, at, so_far, {});
          },
          copies);
      for (auto [op, result] : llvm::zip(pass.reductions, results))
        rows.bind(op->getResult(0), result);
    }
    rows.store(row_stores_);
  }

  void emit_across() {
    unsigned loop = first_serial_ - 1;
    int lanes = passes_.empty() ? lanes_ : INT_MAX;
    for (const Pass& pass : passes_)
      lanes = std::min(lanes, lanes_for(pass, kernel_.extents[loop]));
    if (loop > 0 && slides(loop) &&
        kernel_.program.bounds.max(kernel_.extents[loop]) <= max_band_width)
      return emit_in_bands(lanes);
    share_parallel_loops(kernel_, lanes, [&](Body& outer, V begin, V end) {
      sweep(outer, loop, begin, end, lanes, [&](Body& rows) { emit_lanes(rows); });
    });
  }

  /// A vector of windows moves down a band of an image's lines, and so keeps its masks. They are
  /// constants if it is as wide as the image.
  void emit_in_bands(int lanes) {
    unsigned across = first_serial_ - 1, down = across - 1;
    const Size& width = kernel_.extents[across];
    if (width.is_constant() && width.constant() <= int64_t{4} * lanes_)
      lanes = std::max(lanes, static_cast<int>(llvm::PowerOf2Ceil(width.constant())));
    auto visit = [&](Body& image, V begin, V end) {
      Code& code = image.code();
      V next_band = max(image.task().size(width) * band_height, prefetch_distance);
      code.loop(begin, end, band_height, [&](V top) {
        V bottom = min(top + band_height, end);
        sweep(image, across, code.index(0), image.task().size(width), lanes, [&](Body& column) {
          code.loop(top, bottom, 1, [&](V line) { emit_lanes(column.at(down, line), next_band); });
        });
      });
    };
    share_parallel_loops(kernel_, 1, visit, /*left_whole=*/1);
  }

  /// How many of the last parallel loops are taps, with few enough sums to stay in registers.
  unsigned tap_loops() const {
    if (passes_.size() != 1 || !passes_.front().stores.empty())
      return 0;
    int64_t room = kernel_.program.machine.vector_registers * 3 / 4;
    int64_t sums = std::ssize(passes_.front().reductions);
    unsigned count = 0;
    for (unsigned loop : llvm::reverse(llvm::seq(first_serial_))) {
      const Size& taps = kernel_.extents[loop];
      bool shares_a_load = llvm::any_of(ops_, [&](Operation* op) {
        return isa<kernel::LoadOp>(op) && is_per_element(op) && !kernel_.dependence.uses(op, loop);
      });
      sums = saturating_mul(sums, taps.constant());
      if (!taps.is_constant() || sums == 0 || sums > room || !slides(loop) || !shares_a_load)
        break;
      ++count;
    }
    return count;
  }

  /// Reduces the rows of all taps in one pass, as for a depthwise convolution's weight.
  void emit_taps(const Body& body, unsigned first_tap) {
    Code& code = body.code();
    const Pass& pass = passes_.front();
    ArrayRef<Size> taps = kernel_.nest.getParallel().drop_front(first_tap);
    int64_t count = product(taps).constant();
    auto at_tap = [&](Body at, int64_t tap) {
      for (auto [loop, index] : llvm::enumerate(kernel::unflatten(tap, taps)))
        at = at.at(first_tap + loop, code.index(index.constant()));
      return at;
    };
    auto share_of = [&](ArrayRef<V> sums, int64_t tap) {
      return Vs(sums.slice(tap * pass.reductions.size(), pass.reductions.size()));
    };
    auto step_all = [&](Body& vector, const Vs& sums) {
      vector.hoist(pass.roots());
      Vs next;
      for (int64_t tap : llvm::seq(count)) {
        Body at = at_tap(vector, tap);
        // What the taps share comes in short runs, one for each image.
        if (tap == 0)
          at.prefetch(ops_behind(pass.roots()), code.index(prefetch_distance));
        else if (tap % taps.back().constant() == 0)
          prefetch(pass, at);
        next.append(step(pass, at, share_of(sums, tap), at.mask()));
      }
      return next;
    };
    // In a short line that is unrolled, every mask is a constant.
    const Size& width = kernel_.extents[last_serial_];
    bool unrolls = width.is_constant() && width.constant() <= max_unrolled_taps / count * lanes_;
    auto sweep_line = [&](Body& line, Vs sums) {
      if (!unrolls)
        return sweep(line, last_serial_, code.index(0), line.task().size(width), lanes_, sums,
                     step_all);
      for (int64_t i = 0; i < width.constant(); i += lanes_) {
        V end = code.index(std::min(i + lanes_, width.constant()));
        sums = sweep(line, last_serial_, code.index(i), end, lanes_, sums, step_all);
      }
      return sums;
    };

    Vs sums;
    for (int64_t tap = 0; tap < count; ++tap)
      sums.append(identities(code, pass, lanes_));
    sums = walk(body, first_serial_, last_serial_, pass.roots(), sums, sweep_line);
    for (int64_t tap : llvm::seq(count)) {
      Body row = at_tap(body, tap);
      for (auto [op, lanes] : llvm::zip(pass.reductions, share_of(sums, tap)))
        row.bind(op->getResult(0), narrow(op, lanes, 1));
      row.store(row_stores_);
    }
  }

  void emit_taps_together(unsigned tap_loops) {
    unsigned first_tap = first_serial_ - tap_loops;
    auto visit = [&](Body& body, V begin, V end) {
      if (first_tap == 0)
        return emit_taps(body, first_tap);
      body.code().loop(begin, end, 1,
                       [&](V i) { emit_taps(body.at(first_tap - 1, i), first_tap); });
    };
    share_parallel_loops(kernel_, 1, visit, tap_loops);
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
