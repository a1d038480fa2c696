#include "passes/cpu/emit/tile.h"

#include "passes/cpu/emit/half.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

constexpr int64_t unroll = 4;

void emit_tile(Code& code, const TileShape& shape, const TileOperand& a, const TileOperand& b,
               V depth, V result, V adds, const Lookahead& ahead) {
  Type element = code.value_type(shape.dtype), stored = code.value_type(shape.right_dtype);
  int lanes = shape.registers.lanes, vectors = shape.panels * shape.registers.vectors;

  auto step = [&](V k, Vs sums) {
    V a_column = advance(a.start, element, k * a.depth_stride);
    V b_row = advance(b.start, stored, k * b.depth_stride);
    if (ahead.step.known() != 0)
      prefetch(ahead.after(k).start, Cache::second);
    Vs right;
    for (int v = 0; v < vectors; ++v) {
      V offset = b.stride * (v / shape.registers.vectors) + v % shape.registers.vectors * lanes;
      V place = advance(b_row, stored, offset), loaded = load(place, stored, lanes);
      right.push_back(graph::is_half(shape.right_dtype) ? widen_half(loaded, shape.right_dtype)
                                                        : loaded);
      int64_t bytes = graph::byte_width(shape.right_dtype);
      if (shape.streams && v % shape.registers.vectors * lanes * bytes % cache_line == 0)
        prefetch(advance(place, stored, code.index(Machine::stream_lead / bytes)));
    }
    for (int row = 0; row < shape.rows; ++row) {
      V left = splat(load(advance(a_column, element, a.stride * row), element), lanes);
      for (int v = 0; v < vectors; ++v)
        sums[row * vectors + v] = fma(left, right[v], sums[row * vectors + v]);
    }
    return sums;
  };

  Vs sums(static_cast<size_t>(shape.rows) * vectors, code.zeros(element, lanes));
  V zero = code.index(0), unrolled_end = depth & -unroll;
  sums = code.loop(zero, unrolled_end, code.index(unroll), sums, [&](V k, Vs so_far) {
    for (int64_t i = 0; i < unroll; ++i)
      so_far = step(k + i, so_far);
    return so_far;
  });
  sums = code.loop(unrolled_end, depth, code.index(1), sums, step);

  auto write = [&](bool add) {
    for (auto [index, sum] : llvm::enumerate(sums)) {
      auto i = static_cast<int64_t>(index);
      V place = advance(result, element,
                        code.index(i / vectors * shape.result_stride + i % vectors * lanes));
      store(add ? load(place, element, lanes) + sum : sum, place);
    }
  };
  code.when(adds, [&] { write(true); }, [&] { write(false); });
}

} // namespace

void multiply_tile(Program& program, const TileShape& shape, const TileOperand& a,
                   const TileOperand& b, V depth, V result, V adds, const Lookahead& ahead) {
  Code& code = depth.code();
  V zero = code.index(0);
  const Vs arguments{a.start,
                     shape.rows > 1 ? a.stride : zero,
                     a.depth_stride,
                     b.start,
                     shape.panels > 1 ? b.stride : zero,
                     b.depth_stride,
                     depth,
                     result,
                     adds,
                     ahead.start.exists() ? ahead.start : zero,
                     ahead.start.exists() ? ahead.step : zero};

  // A constant argument becomes part of the function, where strides fold into the addresses.
  std::string name = llvm::formatv("tile_{}_{}x{}", shape.dtype, shape.rows,
                                   shape.panels * shape.registers.columns());
  std::string key = llvm::formatv("{} {} {} {} {}", name, shape.panels, shape.result_stride,
                                  shape.right_dtype, shape.streams);
  Vs passed;
  for (V argument : arguments) {
    key += argument.known() ? " " + std::to_string(*argument.known()) : " _";
    if (!argument.known())
      passed.push_back(argument);
  }

  LLVM::LLVMFuncOp function = program.shared(key, [&] {
    auto types = llvm::map_to_vector(passed, [](V v) { return v.type(); });
    return program.define(name, code.location, types, {}, [&](Code& inner, const Vs& parameters) {
      const V* next = parameters.begin();
      Vs x;
      for (V argument : arguments)
        x.push_back(argument.known() ? inner.integer(argument.type(), *argument.known()) : *next++);
      emit_tile(inner, shape, {x[0], x[1], x[2]}, {x[3], x[4], x[5]}, x[6], x[7], x[8],
                {x[9], x[10]});
      return V();
    });
  });
  code.call(function, passed);
}

V even_blocks(V extent, int64_t limit, int64_t unit) {
  V count = max(ceil_div(extent, limit), 1);
  return max(ceil_div(ceil_div(extent, count), unit), 1) * unit;
}

OpSet epilogue_streams(Kernel& kernel, unsigned row, unsigned column) {
  OpSet ops = ops_of(kernel.nest);
  ops.remove_if([&](Operation* op) {
    LoopSet loops = kernel.dependence.of(op);
    return !kernel::accessed_buffer(op) || loops >> kernel.parallel_count ||
           !(loops & kernel::only(row)) || !(loops & kernel::only(column));
  });
  return ops;
}

void for_each_result(const Body& outside, kernel::DotOp dot, const Span& m, const Span& n,
                     int lanes, function_ref<void(Body&, V, V)> visit) {
  auto stores = llvm::to_vector(dot->getBlock()->getOps<kernel::StoreOp>());
  // Marking the dot as known keeps hoisting out of what feeds it.
  Body body = outside;
  body.bind(dot, V());
  body.hoist(stored_values(stores));
  OpSet ops = ops_behind(stored_values(stores), [&](Value v) { return body.knows(v); });
  ops.insert_range(stores);
  outside.code().loop(m.begin, m.end, 1, [&](V i) {
    Body row = m.axis.joined_for(ops).at(body, i);
    row.hoist(stored_values(stores));
    sweep(row, n.joined_for(ops), lanes,
          [&](Body& vector, V j) { visit(vector, i - m.begin, j - n.begin); });
  });
}

void share_product(Task& task, ArrayRef<Size> batch, const Sharing& sharing,
                   function_ref<void(const Vs&, Range, Range)> visit) {
  Code& code = task.code;
  V zero = code.index(0), products = task.size(product(batch));
  auto largest_share = [&](V extent, int unit) {
    return min(ceil_div(products * ceil_div(extent, unit), task.parts) * unit, products * extent);
  };
  V rows = sharing.rows, columns = sharing.columns;
  V if_by_rows = (largest_share(rows, sharing.tile.rows) + sharing.row_overhead) *
                 (columns + sharing.column_overhead);
  V if_by_columns = (rows + sharing.row_overhead) *
                    (largest_share(columns, sharing.tile.columns()) + sharing.column_overhead);
  V by_columns = task.parts.known() == 1 ? zero == 0 : if_by_columns < if_by_rows;
  V unit = select(by_columns, code.index(sharing.tile.columns()), code.index(sharing.tile.rows));
  task.for_each_strip(batch, select(by_columns, columns, rows), unit, [&](const Strip& strip) {
    visit(strip.outer, {select(by_columns, zero, strip.begin), select(by_columns, rows, strip.end)},
          {select(by_columns, strip.begin, zero), select(by_columns, strip.end, columns)});
  });
}

} // namespace ingot::cpu
