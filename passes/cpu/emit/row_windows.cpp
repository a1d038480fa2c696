// The schedules of reductions over sliding windows: pools, and depthwise convolutions.
#include "passes/cpu/emit/row_passes.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

constexpr int64_t max_unrolled_taps = 64;
constexpr int64_t band_height = 8;
/// A longer line is worth sharing between threads.
constexpr int64_t max_band_width = 4096;
constexpr int64_t max_taps_in_a_line = 16;

/// Fixes the loops from `first_loop` on, whose extents are `window`, at one of its taps.
Body at_tap(Body body, unsigned first_loop, ArrayRef<Size> window, int64_t tap) {
  for (auto [loop, index] : llvm::enumerate(kernel::unflatten(tap, window)))
    body = body.at(first_loop + loop, body.code().index(index.constant()));
  return body;
}

/// The conditions of loads that tell an image from its padding, in all lanes alike. Windows inside
/// the image get code without them, since a branch at each load costs as much as its arithmetic.
class PaddingGuards {
public:
  PaddingGuards(const RowPasses& rows, unsigned vector_loop) : rows_(rows) {
    Size window = product(rows.kernel.nest.getSerial());
    if (!window.is_constant() || window == 0 || window.constant() > max_unrolled_taps)
      return;
    for (kernel::LoadOp load : rows.kernel.nest.getOps<kernel::LoadOp>()) {
      for (Value guard : conditions_of(load.getGuard()))
        if (!rows.kernel.dependence.uses(guard, vector_loop) &&
            llvm::none_of(ops_behind(guard), llvm::IsaPred<kernel::LoadOp, kernel::ReduceOp>))
          guards_.insert(guard);
    }
  }

  /// Emits `reduce` twice: for when the guards hold at every tap of `count` windows from `first`
  /// along `loop`, and for when they may not.
  void specialize(const Body& body, unsigned loop, V first, int64_t count,
                  function_ref<void(const Body&)> reduce) const {
    if (guards_.empty())
      return reduce(body);
    Code& code = first.code();
    Body inside = body;
    for (Value guard : guards_)
      inside.bind(guard, code.always());
    code.when(all_hold(body, loop, first, count), [&] { reduce(inside); }, [&] { reduce(body); });
  }

private:
  V all_hold(const Body& outer, unsigned loop, V first, int64_t count) const {
    Code& code = first.code();
    ArrayRef<Size> window = rows_.kernel.nest.getSerial();
    V all = code.always();
    for (int64_t tap : llvm::seq(product(window).constant())) {
      Body body = at_tap(outer, rows_.first_serial, window, tap);
      for (int64_t offset : llvm::seq(count))
        for (Value guard : guards_)
          all = all & body.at(loop, first + offset).value(guard);
    }
    return all;
  }

  const RowPasses& rows_;
  SetVector<Value> guards_;
};

/// A vector of windows moves down a band of an image's lines, and so keeps its masks. They are
/// constants if it is as wide as the image.
void emit_in_bands(RowPasses& rows) {
  unsigned across = rows.first_serial - 1, down = across - 1;
  const Size& width = rows.kernel.extents[across];
  int lanes = rows.lanes_across();
  if (width.is_constant() && width.constant() <= int64_t{4} * rows.lanes)
    lanes = std::max(lanes, static_cast<int>(llvm::PowerOf2Ceil(width.constant())));
  PaddingGuards guards(rows, across);
  auto visit = [&](Body& image, V begin, V end) {
    Code& code = image.code();
    V next_band = max(image.task().size(width) * band_height, prefetch_distance);
    code.loop(begin, end, band_height, [&](V top) {
      V bottom = min(top + band_height, end);
      sweep(image, across, code.index(0), image.task().size(width), lanes, [&](Body& column) {
        code.loop(top, bottom, 1, [&](V line) {
          guards.specialize(column, down, line, 1, [&](const Body& windows) {
            rows.reduce_lanes(windows.at(down, line), next_band);
          });
        });
      });
    });
  };
  share_parallel_loops(rows.kernel, 1, visit, /*left_whole=*/1);
}

/// With vectors along the channels, neighbouring windows are reduced together, and share the loads
/// that they have in common.
class NeighbouringWindows {
public:
  explicit NeighbouringWindows(RowPasses& rows)
      : rows_(rows), channel_(rows.first_serial - 1), pixel_(channel_ - 1) {}

  void emit() {
    int64_t count = choose_count();
    PaddingGuards guards(rows_, channel_);
    auto visit = [&](Body& line, V begin, V end) {
      Code& code = line.code();
      auto run = [&](V first, V last, int64_t windows) {
        code.loop(first, last, windows, [&](V x) {
          auto reduce_channels = [&](const Body& body) {
            sweep(body, channel_, code.index(0), body.task().extent(channel_), rows_.lanes,
                  [&](Body& channels) { reduce(channels, x, windows); });
          };
          if (windows < count)
            return reduce_channels(line);
          guards.specialize(line, pixel_, x, windows, reduce_channels);
        });
      };
      if (floor_mod(rows_.kernel.extents[pixel_], count) == 0)
        return run(begin, end, count);
      V whole_end = begin + (end - begin) / count * count;
      run(begin, whole_end, count);
      run(whole_end, end, 1);
    };
    share_parallel_loops(rows_.kernel, count, visit, /*left_whole=*/1);
  }

private:
  /// As many as leave the fewest windows over, keep the code small, and fit into the registers.
  int64_t choose_count() const {
    const Size& width = rows_.kernel.extents[pixel_];
    int64_t most = std::clamp<int64_t>(4 * max_unrolled_ops / std::ssize(rows_.ops) / taps(), 1,
                                       rows_.kernel.program.machine.vector_registers / 4);
    most = std::clamp<int64_t>(rows_.most(width), 1, most);
    if (!width.is_constant())
      return std::min<int64_t>(most, 4);
    return std::ranges::min(
        llvm::to_vector(llvm::seq<int64_t>(1, most + 1)), {},
        [&](int64_t count) { return width.constant() / count + width.constant() % count; });
  }

  int64_t taps() const { return rows_.kernel.extents.back().constant(); }

  /// Equal for two windows and taps in a line exactly when a load gives the same for both.
  Attribute identity_of(Operation* load, int64_t window, int64_t tap) const {
    Sizes loops = kernel::loop_indices(rows_.kernel.extents.size()), indices;
    loops[pixel_] = loops[pixel_] + window;
    loops.back() = tap;
    for (Operation* op : ops_behind(load->getResult(0))) {
      if (isa<kernel::ReduceOp>(op))
        indices.push_back(window);
      for (const Size& index : kernel::indices_of(op))
        indices.push_back(kernel::replace_loops(index, loops));
    }
    return graph::SizesAttr::get(load->getContext(), indices);
  }

  /// Windows jump between lines, which hides from the processor that they stream through an image.
  void prefetch(Body& at, Operation* load) const {
    const Machine& machine = rows_.kernel.program.machine;
    graph::TensorType image = kernel::contents(kernel::accessed_buffer(load));
    int64_t width = graph::byte_width(image.getDtype());
    if (rows_.most(image.elements()) > 2 * machine.l2_bytes / width)
      at.prefetch(OpSet(llvm::from_range, ArrayRef(load)),
                  at.code().index(machine.l1_bytes / 2 / width), Cache::second);
  }

  /// One line of taps for every window. `sums` has the partial results of each in turn.
  Vs step_line(const RowPass& pass, ArrayRef<Body> windows, const Body& line, const Vs& sums) {
    auto loads = llvm::filter_to_vector(pass.ops(), llvm::IsaPred<kernel::LoadOp>);
    DenseMap<std::pair<Operation*, Attribute>, V> loaded;
    Vs next;
    for (auto [window, start] : llvm::enumerate(windows)) {
      Body body = start;
      for (unsigned loop : llvm::seq(rows_.first_serial, rows_.last_serial))
        body = body.at(loop, line.index(Size::loop(loop)));
      Vs own(ArrayRef(sums).slice(next.size(), pass.reductions.size()));
      for (int64_t tap : llvm::seq(taps())) {
        Body at = body.at(rows_.last_serial, body.code().index(tap));
        for (Operation* load : loads) {
          V& known = loaded[{load, identity_of(load, static_cast<int64_t>(window), tap)}];
          if (!known.exists())
            prefetch(at, load);
          known = known.exists() ? known : at.value(load->getResult(0));
          at.bind(load->getResult(0), known);
        }
        own = rows_.step(pass, at, own);
      }
      next.append(own);
    }
    return next;
  }

  void reduce(const Body& channels, V x, int64_t count) {
    SmallVector<Body, 0> windows;
    for (int64_t window : llvm::seq(count))
      windows.push_back(channels.at(pixel_, x + window));
    for (const RowPass& pass : rows_.passes) {
      Vs sums;
      for (int64_t window = 0; window < count; ++window)
        sums.append(pass.identities(x.code(), channels.lanes()));
      sums = walk(
          channels, rows_.first_serial, rows_.last_serial, {}, sums,
          [&](Body& line, const Vs& so_far) { return step_line(pass, windows, line, so_far); });
      for (auto [window, body] : llvm::enumerate(windows))
        pass.bind(body,
                  ArrayRef(sums).slice(window * pass.reductions.size(), pass.reductions.size()));
    }
    for (Body& window : windows)
      window.store(rows_.row_stores);
  }

  RowPasses& rows_;
  unsigned channel_, pixel_;
};

/// How many of the last parallel loops are taps, with few enough sums to stay in registers.
unsigned tap_loops(const RowPasses& rows) {
  if (rows.passes.size() != 1 || !rows.passes.front().stores.empty())
    return 0;
  int64_t room = rows.kernel.program.machine.vector_registers * 3 / 4;
  int64_t sums = std::ssize(rows.passes.front().reductions);
  unsigned count = 0;
  for (unsigned loop : llvm::reverse(llvm::seq(rows.first_serial))) {
    const Size& taps = rows.kernel.extents[loop];
    bool shares_a_load = llvm::any_of(rows.ops, [&](Operation* op) {
      return isa<kernel::LoadOp>(op) && rows.is_per_element(op) &&
             !rows.kernel.dependence.uses(op, loop);
    });
    sums = saturating_mul(sums, taps.constant());
    if (!taps.is_constant() || sums == 0 || sums > room || !rows.slides(loop) || !shares_a_load)
      break;
    ++count;
  }
  return count;
}

/// Reduces the rows of all taps in one pass.
void emit_taps(RowPasses& rows, const Body& body, unsigned first_tap) {
  Code& code = body.code();
  const RowPass& pass = rows.passes.front();
  ArrayRef<Size> taps = rows.kernel.nest.getParallel().drop_front(first_tap);
  int64_t count = product(taps).constant();
  auto share_of = [&](ArrayRef<V> sums, int64_t tap) {
    return Vs(sums.slice(tap * pass.reductions.size(), pass.reductions.size()));
  };
  auto step_all = [&](Body& vector, const Vs& sums) {
    vector.hoist(pass.roots());
    Vs next;
    for (int64_t tap : llvm::seq(count)) {
      Body at = at_tap(vector, first_tap, taps, tap);
      // What the taps share comes in short runs, one for each image.
      if (tap == 0)
        at.prefetch(ops_behind(pass.roots()), code.index(prefetch_distance));
      else if (tap % taps.back().constant() == 0)
        pass.prefetch(at);
      next.append(rows.step(pass, at, share_of(sums, tap), at.mask()));
    }
    return next;
  };
  // In a short line that is unrolled, every mask is a constant.
  const Size& width = rows.kernel.extents[rows.last_serial];
  bool unrolls = width.is_constant() && width.constant() <= max_unrolled_taps / count * rows.lanes;
  auto sweep_line = [&](Body& line, Vs sums) {
    if (!unrolls)
      return sweep(line, rows.last_serial, code.index(0), line.task().size(width), rows.lanes, sums,
                   step_all);
    for (int64_t i = 0; i < width.constant(); i += rows.lanes) {
      V end = code.index(std::min(i + rows.lanes, width.constant()));
      sums = sweep(line, rows.last_serial, code.index(i), end, rows.lanes, sums, step_all);
    }
    return sums;
  };

  Vs sums;
  for (int64_t tap = 0; tap < count; ++tap)
    sums.append(pass.identities(code, rows.lanes));
  sums = walk(body, rows.first_serial, rows.last_serial, pass.roots(), sums, sweep_line);
  for (int64_t tap : llvm::seq(count)) {
    Body row = at_tap(body, first_tap, taps, tap);
    for (auto [op, lanes] : llvm::zip(pass.reductions, share_of(sums, tap)))
      row.bind(op->getResult(0), narrow(op, lanes, 1));
    row.store(rows.row_stores);
  }
}

} // namespace

bool emit_windows_across(RowPasses& rows) {
  unsigned loop = rows.first_serial - 1;
  const Sizes& extents = rows.kernel.extents;
  if (loop == 0)
    return false;
  if (rows.slides(loop)) {
    if (rows.most(extents[loop]) > max_band_width)
      return false;
    emit_in_bands(rows);
    return true;
  }
  const Size& taps = extents.back();
  if (!rows.slides(loop - 1) || !taps.is_constant() || taps == 0 ||
      taps.constant() > max_taps_in_a_line)
    return false;
  NeighbouringWindows(rows).emit();
  return true;
}

bool emit_taps_together(RowPasses& rows) {
  unsigned loops = tap_loops(rows), first_tap = rows.first_serial - loops;
  if (loops == 0)
    return false;
  auto visit = [&](Body& body, V begin, V end) {
    if (first_tap == 0)
      return emit_taps(rows, body, first_tap);
    body.code().loop(begin, end, 1,
                     [&](V i) { emit_taps(rows, body.at(first_tap - 1, i), first_tap); });
  };
  share_parallel_loops(rows.kernel, 1, visit, loops);
  return true;
}

} // namespace ingot::cpu
