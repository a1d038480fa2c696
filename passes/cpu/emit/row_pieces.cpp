// The schedules of reductions with too few rows to share out. Threads reduce pieces of the rows,
// and one of them combines the results. The pieces depend on the shape alone.
#include "passes/cpu/emit/axis.h"
#include "passes/cpu/emit/row_passes.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

constexpr int64_t pieces = 64;
/// The fewest elements of a column that make up a piece.
constexpr int64_t min_piece_length = 64;
constexpr int64_t max_columns = 1 << 14, max_partial_results = 1 << 17;

bool is_worth_threads(RowPasses& rows) {
  return rows.most(rows.kernel.cycles()) >= 2 * rows.kernel.program.machine.cycles_per_part;
}

DType dtype_of(kernel::ReduceOp op) { return op.getType().getDtype(); }

/// Vectors run across the columns. A piece takes all of them, so it reads whole lines of memory,
/// and each pass over the columns is a phase of its own.
class ColumnPieces {
public:
  explicit ColumnPieces(RowPasses& rows)
      : rows_(rows), kernel_(rows.kernel), lanes_(rows.lanes_across()),
        lines_(kernel_, rows.first_serial, std::max(rows.last_serial - rows.first_serial, 1U)),
        padded_(kernel_.nest.getParallel()) {
    padded_.back() = ceil_div(padded_.back(), lanes_) * lanes_;
    most_pieces_ =
        std::clamp<int64_t>(max_partial_results / product(padded_).constant(), 1, pieces);
    count_ = max_size(
        min_size(floor_div(product(kernel_.nest.getSerial()), min_piece_length), most_pieces_), 1);
  }

  void emit() {
    for (const RowPass& pass : rows_.passes) {
      kernel_.phase(kernel_.cycles(), count_, [&](Task& task) {
        reserve_scratch(task);
        task.for_each_strip({}, task.size(count_), task.code.index(1), [&](const Strip& strip) {
          task.code.loop(strip.begin, strip.end, 1, [&](V piece) {
            for_each_vector(task, pass, [&](Body& columns) { reduce_piece(pass, columns, piece); });
          });
        });
      });
      kernel_.phase(0, 1, [&](Task& task) {
        reserve_scratch(task);
        for_each_vector(task, pass, [&](Body& columns) { combine_pieces(pass, columns); });
      });
    }
  }

private:
  void reserve_scratch(Task& task) {
    for (const RowPass& pass : rows_.passes)
      for (kernel::ReduceOp op : pass.reductions)
        results_[op] = task.common_scratch(most_pieces_ * product(padded_).constant() *
                                           graph::byte_width(dtype_of(op)));
  }

  /// The total replaces the first piece's result.
  V place(kernel::ReduceOp op, const Body& columns, V piece) {
    V column = columns.index(kernel::flatten(kernel::loop_indices(padded_.size()), padded_));
    return advance(results_[op], piece.code().memory_type(dtype_of(op)),
                   piece * product(padded_).constant() + column);
  }

  Vs read(const RowPass& pass, const Body& columns, V piece) {
    return llvm::map_to_vector(pass.reductions, [&](kernel::ReduceOp op) {
      V result = load(place(op, columns, piece), piece.code().memory_type(dtype_of(op)), lanes_);
      return from_memory(result, dtype_of(op));
    });
  }

  void write(const RowPass& pass, const Body& columns, V piece, const Vs& results) {
    for (auto [op, result] : llvm::zip(pass.reductions, results))
      store(to_memory(result), place(op, columns, piece));
  }

  /// Each vector of columns knows the results of the passes before this one.
  void for_each_vector(Task& task, const RowPass& pass, function_ref<void(Body&)> visit) {
    unsigned last = rows_.first_serial - 1;
    V zero = task.code.index(0);
    walk(Body(task), 0, last, {}, {}, [&](Body& line, const Vs&) {
      sweep(line, last, zero, task.extent(last), lanes_, [&](Body& columns) {
        for (const RowPass* earlier = rows_.passes.data(); earlier != &pass; ++earlier)
          earlier->bind(columns, read(*earlier, columns, zero));
        visit(columns);
      });
      return Vs();
    });
  }

  void reduce_piece(const RowPass& pass, Body& columns, V piece) {
    Code& code = piece.code();
    Task& task = columns.task();
    V lines = task.size(lines_.extent()), count = task.size(count_);
    columns.hoist(pass.roots());
    Vs results =
        code.loop(lines * piece / count, lines * (piece + 1) / count, code.index(1),
                  pass.identities(code, lanes_), [&](V line, const Vs& so_far) {
                    return walk(lines_.at(columns, line), lines_.last() + 1, rows_.last_serial + 1,
                                pass.roots(), so_far, [&](Body& at, const Vs& partial) {
                                  return rows_.step(pass, at, partial);
                                });
                  });
    write(pass, columns, piece, results);
  }

  void combine_pieces(const RowPass& pass, Body& columns) {
    Code& code = columns.code();
    V zero = code.index(0), one = code.index(1);
    Vs totals = code.loop(one, columns.task().size(count_), one, read(pass, columns, zero),
                          [&](V piece, Vs so_far) {
                            for (auto [op, total, result] :
                                 llvm::zip(pass.reductions, so_far, read(pass, columns, piece)))
                              total = combine(op, total, result);
                            return so_far;
                          });
    if (&pass != &rows_.passes.back())
      return write(pass, columns, zero, totals);
    pass.bind(columns, totals);
    columns.store(rows_.row_stores);
  }

  RowPasses& rows_;
  Kernel& kernel_;
  int lanes_;
  Axis lines_;   // the serial loops that pieces cut
  Sizes padded_; // the parallel extents, in whole vectors
  int64_t most_pieces_;
  Size count_;
  DenseMap<Operation*, V> results_;
};

} // namespace

bool emit_columns_in_pieces(RowPasses& rows) {
  Size columns = product(rows.kernel.nest.getParallel());
  if (!columns.is_constant() || columns == 0 || columns.constant() > max_columns ||
      rows.passes.empty() ||
      rows.most(product(rows.kernel.nest.getSerial())) < 4 * min_piece_length ||
      !is_worth_threads(rows))
    return false;
  ColumnPieces(rows).emit();
  return true;
}

bool emit_lone_row_in_pieces(RowPasses& rows) {
  if (rows.kernel.extents.size() != 1 || rows.passes.size() != 1 || !is_worth_threads(rows))
    return false;
  const RowPass& pass = rows.passes.front();
  auto result_at = [&](V results, size_t reduction, V piece) {
    return advance(results, piece.type(), piece + static_cast<int64_t>(reduction) * pieces);
  };
  int64_t bytes = std::ssize(pass.reductions) * pieces * 8;

  rows.kernel.phase(rows.kernel.cycles(), pieces, [&](Task& task) {
    Code& code = task.code;
    V results = task.common_scratch(bytes), length = task.extent(0);
    int wide = rows.lanes_for(pass, rows.kernel.extents[0]);
    V span = ceil_div(length, pieces * wide) * wide;
    Body body(task);
    body.hoist(pass.roots());
    V count = code.index(pieces);
    task.for_each_strip({}, count, code.index(1), [&](const Strip& strip) {
      code.loop(strip.begin, strip.end, 1, [&](V piece) {
        V begin = min(piece * span, length);
        V end = min(begin + span, length);
        Vs partial = rows.sweep_along(pass, body, begin, end, pass.identities(code, rows.lanes));
        for (auto [index, op] : llvm::enumerate(pass.reductions)) {
          V result = to_memory(narrow(op, partial[index], 1));
          store(result, result_at(results, index, piece));
        }
      });
    });
  });

  rows.kernel.phase(0, 1, [&](Task& task) {
    Code& code = task.code;
    V results = task.common_scratch(bytes), first = code.index(0), count = code.index(pieces);
    Vs totals =
        code.loop(first, count, code.index(1), pass.identities(code, 1), [&](V piece, Vs so_far) {
          for (auto [index, op] : llvm::enumerate(pass.reductions)) {
            DType dtype = dtype_of(op);
            V result = load(result_at(results, index, piece), code.memory_type(dtype));
            so_far[index] = combine(op, so_far[index], from_memory(result, dtype));
          }
          return so_far;
        });
    Body body(task);
    pass.bind(body, totals);
    body.store(rows.row_stores);
  });
  return true;
}

} // namespace ingot::cpu
