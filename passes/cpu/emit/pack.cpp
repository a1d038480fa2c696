#include "passes/cpu/emit/pack.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

/// How far packing prefetches: across short lines, and along long ones.
constexpr int64_t lines_ahead = 8, elements_ahead = 64;

/// For an operand that is contiguous across the panel, in one run.
void pack_by_copying(const Body& body, Value operand, const Span& across, const Span& depth,
                     int width, int64_t panel_stride, V to) {
  Code& code = body.code();
  V whole_end = across.begin + (across.end - across.begin) / width * width;
  code.loop(depth.begin, depth.end, 1, [&](V k) {
    Body line = depth.axis.at(body, k);
    line.hoist(operand);
    // Lines are short and far apart, so the processor does not fetch ahead by itself.
    Body later = depth.axis.at(body, k + lines_ahead);
    auto copy = [&](V j, V place, V mask) {
      across.axis.at(later, j)
          .across(across.axis.last(), j, width)
          .prefetch(ops_behind(operand), code.index(0));
      V value = across.axis.at(line, j).across(across.axis.last(), j, width, mask).spread(operand);
      store(value, place);
      return advance(place, value.element(), code.index(panel_stride));
    };
    Type element = code.value_type(graph::type_of(operand).getDtype());
    V first = advance(to, element, (k - depth.begin) * width);
    V last = code.loop(across.begin, whole_end, code.index(width), {first},
                       [&](V j, const Vs& place) { return Vs{copy(j, place[0], {})}; })[0];
    if (floor_mod(across.axis.extent(), width) != 0)
      code.when(whole_end < across.end,
                [&] { copy(whole_end, last, code.first_lanes(across.end - whole_end, width)); });
  });
}

/// A load from a weight whose panels run along the sum, as they do in the gradient of the product
/// that chose them. Its offset has no stride, but a vector that starts at a multiple of its lanes
/// stays inside one panel. There it has `stride`: 1, or the bytes in a unit of interleaved blocks.
struct PanelLoad {
  kernel::LoadOp load;
  int stride;
};

std::optional<int> stride_in_panel(const Kernel& kernel, kernel::LoadOp load, unsigned loop,
                                   int lanes) {
  Size offset = resident_offset(load);
  if (kernel::stride_of(offset, loop) || load.getGuard() ||
      llvm::any_of(load.getDynamic(), [&](Value v) { return kernel.dependence.uses(v, loop); }))
    return std::nullopt;
  Sizes extents(kernel.extents), loops = kernel::loop_indices(extents.size());
  auto lane = static_cast<unsigned>(extents.size());
  loops[loop] = loops[loop] * lanes + Size::loop(lane);
  extents.push_back(lanes);
  std::optional<Size> stride =
      kernel::stride_of(kernel::simplify(kernel::replace_loops(offset, loops), extents), lane);
  graph::TensorType buffer = kernel::contents(load.getBuffer());
  for (int unit : {2, 4})
    if (stride == Size(unit) && buffer.getDtype() == u8 && floor_mod(buffer.elements(), unit) == 0)
      return unit;
  return stride == Size(1) && buffer.getDtype() != boolean ? std::optional(1) : std::nullopt;
}

SmallVector<PanelLoad> panel_loads(const Kernel& kernel, Value operand, const Axis& depth) {
  int lanes = kernel.program.machine.lanes(graph::type_of(operand).getDtype());
  SmallVector<PanelLoad> found;
  for (Operation* op : ops_behind(operand))
    if (auto load = dyn_cast<kernel::LoadOp>(op); load && depth.is_one_loop())
      if (std::optional<int> stride = stride_in_panel(kernel, load, depth.last(), lanes))
        found.push_back({load, *stride});
  return found;
}

/// `first` stands at the first lane of `vector`. Bytes are taken out of their whole units.
V read_in_panel(PanelLoad panel, Body& first, const Body& vector) {
  Code& code = first.code();
  Type element = code.memory_type(panel.load.getType().getDtype());
  V address = first.address(panel.load);
  if (panel.stride == 1)
    return load(address, element, vector.lanes(), vector.mask());
  V byte =
      first.evaluate(floor_mod(resident_offset(panel.load), panel.stride), panel.load.getDynamic());
  Type unit = code.ops.getIntegerType(8 * panel.stride);
  V units = load(advance(address, element, -byte), unit, vector.lanes(), vector.mask());
  return convert<arith::TruncIOp>(
      shift_right_unsigned(units, convert<arith::TruncIOp>(byte * 8, unit)), element);
}

/// For an operand that is contiguous along the sum: squares of vectors are transposed in registers.
void pack_by_transposing(const Body& body, Value operand, const Span& across, const Span& depth,
                         int width, int64_t panel_stride, V to) {
  Code& code = body.code();
  DType dtype = graph::type_of(operand).getDtype();
  Type element = code.value_type(dtype);
  int lanes = code.machine.lanes(dtype);
  V zero = code.index(0);
  SmallVector<PanelLoad> in_panels = panel_loads(body.task().kernel, operand, depth.axis);
  code.loop(zero, ceil_div(across.end - across.begin, width) * width, lanes, [&](V j) {
    // Rows past the end repeat the last one, which fills the padding with harmless numbers.
    SmallVector<Body> rows;
    for (int lane = 0; lane < lanes; ++lane) {
      rows.push_back(across.axis.at(body, min(across.begin + j + lane, across.end - 1)));
      rows.back().hoist(operand);
    }
    V panel = j / width;
    V column = advance(to, element, panel * panel_stride + (j - panel * width));
    sweep(body, depth, lanes, [&](Body& at, V k) {
      Vs square;
      for (const Body& row : rows)
        depth.axis.follow(row, at).prefetch(ops_behind(operand), code.index(elements_ahead));
      for (const Body& row : rows) {
        Body vector = depth.axis.follow(row, at), first = row.at(depth.axis.last(), k);
        for (PanelLoad source : in_panels)
          vector.bind(source.load, read_in_panel(source, first, vector));
        square.push_back(vector.spread(operand));
      }
      V place = advance(column, element, (k - depth.begin) * width);
      for (auto [lane, line] : llvm::enumerate(transpose(square)))
        store(line, advance(place, element, code.index(static_cast<int64_t>(lane) * width)));
    });
  });
}

bool transposes(const Kernel& kernel, Value operand, const Axis& across, const Axis& depth,
                int width) {
  OpSet ops = ops_behind(operand);
  bool lies_along_sum = kernel.dependence.contiguity(ops, depth.last()) > 0 &&
                        suits_vectors_better(kernel, ops, depth, across);
  return (lies_along_sum || !panel_loads(kernel, operand, depth).empty()) &&
         width % kernel.program.machine.lanes(graph::type_of(operand).getDtype()) == 0;
}

/// Visits the positions of a span that lie in several runs, with the last loop outermost.
void for_each_across_runs(const Body& body, const Span& span, function_ref<void(Body&, V)> visit) {
  Code& code = body.code();
  V length = max(body.task().size(span.axis.run()), 1);
  code.loop(span.begin, min(span.begin + length, span.end), 1, [&](V first) {
    V first_run = first / length;
    V index = first - first_run * length;
    Body column = body.at(span.axis.last(), index);
    code.loop(first_run, ceil_div(span.end - index, length), 1, [&](V run) {
      Body at = span.axis.runs().at(column, run);
      visit(at, run * length + index);
    });
  });
}

} // namespace

std::optional<std::pair<Size, Size>> plain_strides(Value operand, const Axis& a, const Axis& b) {
  kernel::LoadOp load = as_plain_load(operand);
  if (!load)
    return std::nullopt;
  Size offset = resident_offset(load);
  std::optional<Size> first = a.stride_of(offset), second = b.stride_of(offset);
  return first && second ? std::optional(std::pair(*first, *second)) : std::nullopt;
}

bool fits_panels(const Kernel& kernel, Value operand, const Axis& across, const Axis& depth,
                 int width) {
  return across.joined_for(ops_behind(operand)).is_one_run() ||
         transposes(kernel, operand, across, depth, width);
}

void pack_panels(const Body& body, Value operand, const Span& across, const Span& depth, int width,
                 int64_t panel_stride, V to) {
  OpSet ops = ops_behind(operand);
  auto* pack = transposes(body.task().kernel, operand, across.axis, depth.axis, width)
                   ? pack_by_transposing
                   : pack_by_copying;
  pack(body, operand, across.joined_for(ops), depth.joined_for(ops), width, panel_stride, to);
}

void pack_rows(const Body& body, Value operand, const Span& rows, const Span& depth,
               int64_t row_stride, V to) {
  Code& code = body.code();
  int lanes = code.machine.lanes(graph::type_of(operand).getDtype());
  OpSet ops = ops_behind(operand);
  Span lines = rows.joined_for(ops), along = depth.joined_for(ops);
  auto copy = [&](Body& at, V j, V k) {
    at.prefetch(ops, depth.end - depth.begin);
    V value = at.spread(operand);
    store(value, advance(to, value.element(), (j - rows.begin) * row_stride + (k - depth.begin)));
  };
  auto for_each_line = [&](const Body& outside, function_ref<void(Body&, V)> visit) {
    code.loop(rows.begin, rows.end, 1, [&](V j) {
      Body line = lines.axis.at(outside, j);
      visit(line, j);
    });
  };

  const Dependence& dependence = body.task().kernel.dependence;
  bool has_masks = llvm::any_of(guarded_loads(ops), [&](Operation* load) {
    return dependence.uses(cast<kernel::LoadOp>(load).getGuard(), along.axis.last());
  });
  bool has_whole_vectors = floor_mod(along.axis.run(), lanes) == 0;
  if (along.axis.is_one_run() || (!has_masks && (lines.axis.is_one_run() || has_whole_vectors)))
    return for_each_line(body, [&](Body& line, V j) {
      line.hoist(operand);
      sweep(line, along, lanes, [&](Body& at, V k) { copy(at, j, k); });
    });

  // Runs are short, so each vector's place is found once for all lines. A window's mask depends on
  // the lines' last loop, and so stays the same while the others advance.
  sweep(body, along, lanes, [&](Body& vector, V k) {
    auto copy_line = [&](Body& at, V j) { copy(at, j, k); };
    if (lines.axis.is_one_run())
      for_each_line(vector, copy_line);
    else
      for_each_across_runs(vector, lines, copy_line);
  });
}

} // namespace ingot::cpu
