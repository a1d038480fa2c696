// The schedule of products with quantised weights:
//
//   for each block of rows
//     compute those rows of the left operand, and quantise them into L2
//     for each panel of the weights, or several at once if there are few rows
//       multiply, with the sums in L1
//       run the epilogue
#include "passes/cpu/emit/integer/panel.h"
#include "passes/cpu/emit/pack.h"
#include "passes/cpu/emit/tile.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

/// The sums of this many rows of a panel take a quarter of L1.
constexpr int64_t max_rows = 64;

class IntegerSchedule {
public:
  explicit IntegerSchedule(Kernel& kernel)
      : kernel_(kernel), dot_(*kernel.nest.getOps<kernel::DotOp>().begin()),
        load_(as_block_load(dot_.getRhs())), weights_(*BlockLayout::of(load_)),
        activations_(weights_, kernel.program.machine), tile_(integer_tile(kernel.program.machine)),
        stores_(llvm::to_vector(kernel.nest.getOps<kernel::StoreOp>())),
        batch_loops_(kernel.parallel_count - ProductLoops::of(dot_).rows - 1),
        m_(kernel, batch_loops_, ProductLoops::of(dot_).rows), n_(kernel, m_.last() + 1, 1),
        k_(kernel, kernel.parallel_count, 1) {
    int64_t row_bytes = depth() + 4 * activations_.record;
    int64_t rows = std::min(kernel.program.machine.l2_bytes / 2 / row_bytes, most_rows());
    block_rows_ = std::clamp<int64_t>(rows, 1, max_rows);
  }

  void emit() {
    ArrayRef<Size> batch = kernel_.nest.getParallel().take_front(batch_loops_);
    Size panels = ceil_div(n_.extent(), tile_.columns());
    // A vector's chunk takes about 6 cycles for each row, and memory gives 4 bytes a cycle.
    Size cycles =
        product(batch) * panels *
        (m_.extent() * (activations_.chunks * tile_.vectors * 6) + weights_.panel_bytes() / 4);
    Size units = product(batch) * max_size(m_.extent(), panels);
    kernel_.phase(cycles, units, [&](Task& task) {
      row_ = task.scratch(4 * (depth() + tile_.lanes));
      codes_ = task.scratch(block_rows_ * depth());
      records_ = task.scratch(4 * block_rows_ * activations_.record);
      sums_ = task.scratch(4 * max_rows * tile_.columns());
      Sharing sharing{.rows = task.size(m_.extent()),
                      .columns = task.size(n_.extent()),
                      .tile = tile_,
                      .row_overhead = 2,
                      .column_overhead = 48};
      share_product(task, batch, sharing, [&](const Vs& outer, Range rows, Range columns) {
        V step = even_blocks(rows.end - rows.begin, block_rows_, 1);
        task.code.loop(rows.begin, rows.end, step, [&](V first) {
          emit_block(Body(task).at(outer), {m_, first, min(first + step, rows.end)}, columns);
        });
      });
    });
  }

private:
  int64_t depth() const { return k_.extent().constant(); }
  int64_t most_rows() const { return kernel_.program.bounds.max(m_.extent()); }

  void quantize_rows(const Body& body, const Span& m) {
    Code& code = body.code();
    code.loop(m.begin, m.end, 1, [&](V i) {
      pack_rows(body, dot_.getLhs(), {m_, i, i + 1}, {k_, code.index(0), code.index(depth())}, 0,
                row_);
      V row = i - m.begin;
      activations_.quantize(kernel_.program, row_, m.end - m.begin,
                            advance(codes_, code.ops.getI8Type(), row * chunk),
                            advance(records_, code.ops.getI32Type(), row * activations_.record));
    });
  }

  void multiply(Body body, V rows, V column, V panels, V apart) {
    Code& code = body.code();
    V offset = body.at(n_.last(), column)
                   .evaluate(weights_.panel_start(weights_.locate(load_.getIndices())),
                             load_.getDynamic());
    V panel = advance(body.task().address(load_.getBuffer()), code.ops.getI8Type(), offset);
    auto with = [&](V count) {
      multiply_panels(
          kernel_.program, weights_,
          {panel, panels, apart * weights_.panel_bytes(), codes_, records_, count, sums_});
    };
    auto clear = [&] {
      code.loop(code.index(0), panels * rows, 1, [&](V i) {
        Type real = code.ops.getF32Type();
        store(code.zeros(real, tile_.columns()), advance(sums_, real, i * tile_.columns()));
      });
    };
    code.when(
        load_.getGuard() ? body.value(load_.getGuard()) : code.always(),
        [&] {
          code.when(
              most_rows() == 1 ? code.always() : rows == 1, [&] { with(code.index(1)); },
              [&] { with(rows); });
        },
        clear);
  }

  void emit_block(const Body& body, const Span& m, Range columns) {
    Code& code = body.code();
    Type real = code.ops.getF32Type();
    quantize_rows(body, m);
    // The panels are cut into stretches, each of which is read from start to end.
    V rows = m.end - m.begin, panels = ceil_div(columns.end - columns.begin, tile_.columns());
    V streams = min(code.index(max_rows) / rows, Machine::memory_streams);
    V stretch = ceil_div(panels, streams);
    code.loop(code.index(0), stretch, 1, [&](V step) {
      V count = ceil_div(panels - step, stretch), column = columns.begin + step * tile_.columns();
      multiply(body, rows, column, count, stretch);
      code.loop(code.index(0), count, 1, [&](V stream) {
        V first = column + stream * stretch * tile_.columns();
        Span n{n_, first, min(first + tile_.columns(), columns.end)};
        for_each_result(body, dot_, m, n, tile_.lanes, [&](Body& vector, V i, V j) {
          V place = advance(sums_, real, (stream * rows + i) * tile_.columns() + j);
          vector.bind(dot_, load(place, real, vector.lanes()));
          vector.store(stores_);
        });
      });
    });
  }

  Kernel& kernel_;
  kernel::DotOp dot_;
  kernel::LoadOp load_;
  BlockLayout weights_;
  Activations activations_;
  RegisterTile tile_;
  SmallVector<kernel::StoreOp> stores_;
  unsigned batch_loops_;
  Axis m_, n_, k_;
  int64_t block_rows_ = 0;
  V row_, codes_, records_, sums_; // in scratch memory
};

} // namespace

void emit_integer_product(Kernel& kernel) { IntegerSchedule(kernel).emit(); }

} // namespace ingot::cpu
