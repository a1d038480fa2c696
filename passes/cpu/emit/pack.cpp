#include "passes/cpu/emit/pack.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

/// For an operand that is contiguous across the panel, in one run.
void pack_by_copying(const Body& body, Value operand, const Span& across, const Span& depth,
                     int width, int64_t panel_stride, V to) {
  Code& code = body.code();
  V whole_end = across.begin + (across.end - across.begin) / width * width;
  code.loop(depth.begin, depth.end, 1, [&](V k) {
    Body line = depth.axis.at(body, k);
    line.hoist(operand);
    auto copy = [&](V j, V place, V mask) {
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

/// For an operand that is contiguous along the sum: squares of vectors are transposed in registers.
void pack_by_transposing(const Body& body, Value operand, const Span& across, const Span& depth,
                         int width, int64_t panel_stride, V to) {
  Code& code = body.code();
  DType dtype = graph::type_of(operand).getDtype();
  Type element = code.value_type(dtype);
  int lanes = code.machine.lanes(dtype);
  V zero = code.index(0);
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
        square.push_back(depth.axis.follow(row, at).spread(operand));
      V place = advance(column, element, (k - depth.begin) * width);
      for (auto [lane, line] : llvm::enumerate(transpose(square)))
        store(line, advance(place, element, code.index(static_cast<int64_t>(lane) * width)));
    });
  });
}

bool transposes(const Kernel& kernel, Value operand, const Axis& across, const Axis& depth,
                int width) {
  OpSet ops = ops_behind(operand);
  return kernel.dependence.contiguity(ops, depth.last()) > 0 &&
         suits_vectors_better(kernel, ops, depth, across) &&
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

/// A tensor as [outer, extent, inner], with the panels' axis in the middle.
struct Split {
  int64_t outer, extent, inner;

  Split(graph::TensorType type, Panels panels)
      : outer(product(type.getShape().take_front(panels.axis)).constant()),
        extent(type.getShape()[panels.axis].constant()),
        inner(product(type.getShape().drop_front(panels.axis + 1)).constant()) {}
};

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

  if (along.axis.is_one_run() || (lines.axis.is_one_run() && guarded_loads(ops).empty()))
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

LLVM::LLVMFuncOp emit_relayout(Program& program, graph::TensorType type, Panels panels,
                               bool packs) {
  Split split(type, panels);
  StringRef name = packs ? "pack" : "unpack";
  MLIRContext* context = type.getContext();
  Type pointer = LLVM::LLVMPointerType::get(context);
  auto build = [&](Code& code, const Vs& arguments) {
    V packed = arguments[packs ? 0 : 1], plain = arguments[packs ? 1 : 0];
    Type element = code.memory_type(type.getDtype());
    auto width = static_cast<int>(panels.width);
    V zero = code.index(0);
    code.loop(zero, code.index(split.extent), width, [&](V j) {
      V mask =
          split.extent % width == 0 ? V() : code.first_lanes(code.index(split.extent) - j, width);
      code.loop(zero, code.index(split.outer * split.inner), 1, [&](V rest) {
        V outer = rest / split.inner;
        V source = advance(plain, element, (outer * (split.extent - 1) + j) * split.inner + rest);
        if (split.inner != 1)
          source = advance(source, element, code.lane_indices(width) * split.inner);
        V start = j * (split.outer * split.inner);
        V line = advance(packed, element, start + rest * width);
        if (packs)
          store(load(source, element, width, mask), line);
        else
          store(load(line, element, width), source, mask);
      });
    });
    return V();
  };
  return program.shared(llvm::formatv("{} {} {} {}", name, type, panels.axis, panels.width), [&] {
    return program.define(name, UnknownLoc::get(context), {pointer, pointer}, {}, build);
  });
}

std::vector<char> pack_bytes(ArrayRef<char> bytes, graph::TensorType type, Panels panels) {
  Split split(type, panels);
  int64_t size = graph::byte_width(type.getDtype());
  std::vector<char> packed(product(panels.packed_shape(type.getShape())).constant() * size);
  const char* from = bytes.data();
  for (int64_t outer = 0; outer < split.outer; ++outer) {
    for (int64_t j = 0; j < split.extent; ++j) {
      for (int64_t inner = 0; inner < split.inner; ++inner, from += size) {
        int64_t line = (j / panels.width * split.outer + outer) * split.inner + inner;
        std::copy_n(from, size, &packed[(line * panels.width + j % panels.width) * size]);
      }
    }
  }
  return packed;
}

} // namespace ingot::cpu
