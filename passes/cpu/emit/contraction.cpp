// The schedule of products, C[m, n] = sum over k of A[m, k] * B[k, n]:
//
//   for each block of C, summed in scratch memory that stays in L2
//     for each block of k
//       pack that part of A, unless tiles can read it where it lies
//       for each panel of B, packed unless it already is, which stays in L1
//         for each tile of rows: multiply in registers
//     run the epilogue over the block
//
// Each of m, n and k may stand for several loops. That makes a convolution such a product, whose
// windows exist only in the packed blocks.
//
// Blocks of k depend on the shape alone, so neither the number of threads nor the number of rows
// changes the order of a sum.
#include "passes/cpu/emit/pack.h"
#include "passes/cpu/emit/tile.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

/// With this few rows, a tile takes several panels, to keep enough independent sums going.
constexpr int max_thin_rows = 2;

/// Splits `extent` into the fewest equal blocks of at most `limit`, in multiples of `unit`.
V even_blocks(V extent, int64_t limit, int64_t unit) {
  V count = max(ceil_div(extent, limit), 1);
  return max(ceil_div(ceil_div(extent, count), unit), 1) * unit;
}

class ContractionSchedule {
public:
  explicit ContractionSchedule(Kernel& kernel)
      : kernel_(kernel), dot_(*kernel.nest.getOps<kernel::DotOp>().begin()), a_(dot_.getLhs()),
        b_(dot_.getRhs()), stores_(llvm::to_vector(kernel.nest.getOps<kernel::StoreOp>())),
        loops_(ProductLoops::of(dot_)),
        batch_loops_(kernel.parallel_count - loops_.rows - loops_.columns),
        m_(kernel, batch_loops_, loops_.rows), n_(kernel, m_.last() + 1, loops_.columns),
        k_(kernel, kernel.parallel_count, kernel.nest.getSerial().size()),
        dtype_(dot_.getType().getDtype()), bytes_(graph::byte_width(dtype_)),
        tile_(register_tile(kernel.program.machine, dtype_, n_.extent())) {
    choose_blocks();
    choose_sources();
  }

  void emit() {
    ArrayRef<Size> batch = kernel_.nest.getParallel().take_front(batch_loops_);
    Size row_tiles = ceil_div(m_.extent(), tile_.rows);
    Size panels = ceil_div(n_.extent(), tile_.columns());
    // Two FMAs a cycle; reading a panel costs about as much as four more rows.
    Size cycles =
        floor_div(product(batch) * (m_.extent() + 4) * panels * k_.extent() * tile_.vectors, 2);
    kernel_.phase(cycles, product(batch) * max_size(row_tiles, panels), [&](Task& task) {
      reserve_scratch(task);
      Code& code = task.code;
      V rows = task.size(m_.extent()), columns = task.size(n_.extent()), zero = code.index(0);

      // Each thread reads the whole of one operand, so threads share out the larger.
      V enough_panels = task.size(panels) >= task.parts;
      V too_few_rows = task.size(row_tiles) < task.parts;
      V by_columns =
          task.parts.known() == 1 ? zero == 0 : (enough_panels & (columns >= rows)) | too_few_rows;
      V unit = select(by_columns, code.index(tile_.columns()), code.index(tile_.rows));
      task.for_each_strip(batch, select(by_columns, columns, rows), unit, [&](const Strip& strip) {
        Span m{m_, select(by_columns, zero, strip.begin), select(by_columns, rows, strip.end)};
        Span n{n_, select(by_columns, strip.begin, zero), select(by_columns, strip.end, columns)};
        emit_blocks(Body(task).at(strip.outer), m, n);
      });
    });
  }

private:
  int64_t most(const Axis& axis) const { return kernel_.program.bounds.max(axis.extent()); }

  void choose_blocks() {
    const Machine& machine = kernel_.program.machine;
    auto fit = [&](const Axis& axis, int64_t limit, int64_t unit) {
      int64_t units = std::min(limit / unit, llvm::divideCeilSigned(most(axis), unit));
      return std::max<int64_t>(units, 1) * unit;
    };
    // A panel of B takes half of L1, or all of it if the tile is very wide. The blocks of A and of
    // C each take about a quarter of L2.
    int64_t depth = machine.l1_bytes / std::min<int64_t>(2 * bytes_ * tile_.columns(), 256);
    int64_t rows = machine.l2_bytes * 9 / 32 / (depth * bytes_);
    block_depth_ = fit(k_, depth, tile_.lanes);
    block_rows_ = fit(m_, rows, tile_.rows);
    block_columns_ = fit(n_, machine.l2_bytes * 9 / 32 / (block_rows_ * bytes_), tile_.columns());
    block_columns_ = std::min<int64_t>(block_columns_, llvm::alignTo(1024, tile_.columns()));
    // A stride of a power of two would put a tile's rows into one set of the cache.
    result_stride_ = block_columns_ + 64 / bytes_;
  }

  void choose_sources() {
    // Packing A pays when its rows are not contiguous and several panels will read them.
    if (auto found = plain_strides(a_, m_, k_)) {
      bool compact = kernel_.program.bounds.max(found->second) * bytes_ <= 64;
      if (compact || most(n_) <= tile_.columns())
        a_strides_ = found;
    }
    OpSet behind_a = ops_behind(a_);
    a_in_rows_ =
        !suits_vectors_better(kernel_, behind_a, m_, k_) || !m_.joined_for(behind_a).is_one_run();
    b_in_rows_ = !fits_panels(kernel_, b_, n_, k_, tile_.columns());

    kernel::LoadOp b = as_plain_load(b_);
    std::optional<Panels> panels = b ? Panels::of(b.getBuffer().getDefiningOp()) : std::nullopt;
    if (panels && panels->width == tile_.columns() && n_.is_one_loop() &&
        axis_of_loop(b, n_.last()) == panels->axis) {
      if (std::optional<Size> depth_stride = k_.stride_of(resident_offset(b))) {
        Sizes shape = panels->packed_shape(kernel::contents(b.getBuffer()).getShape());
        b_strides_ = {product(ArrayRef(shape).drop_front()), *depth_stride};
        b_is_packed_ = true;
      }
    } else if (auto found = plain_strides(b_, n_, k_); found && found->first == 1) {
      b_strides_ = {tile_.columns(), found->second};
    }
  }

  int64_t padded_depth() const { return block_depth_ + tile_.lanes; }
  int64_t packed_b_stride() const { return tile_.columns() + (b_in_rows_ ? tile_.lanes : 0); }

  void reserve_scratch(Task& task) {
    result_ = task.scratch(block_rows_ * result_stride_ * bytes_);
    if (!a_strides_)
      packed_a_ = task.scratch(block_rows_ * padded_depth() * bytes_);
    if (!b_is_packed_)
      packed_b_ = task.scratch(packed_b_stride() * padded_depth() * bytes_);
  }

  V at(V pointer, V offset) const {
    return advance(pointer, offset.code().value_type(dtype_), offset);
  }

  static void for_each_block(const Span& span, V size, function_ref<void(const Span&)> visit) {
    size.code().loop(span.begin, span.end, size,
                     [&](V begin) { visit({span.axis, begin, min(begin + size, span.end)}); });
  }

  void emit_blocks(Body body, const Span& all_m, const Span& all_n) {
    Code& code = body.code();
    body.hoist(dot_->getOperands());
    V depth = body.task().size(k_.extent());
    V depth_step = even_blocks(depth, block_depth_, tile_.lanes);
    V row_step = even_blocks(all_m.end - all_m.begin, block_rows_, tile_.rows);
    V column_step = even_blocks(all_n.end - all_n.begin, block_columns_, tile_.columns());
    for_each_block(all_m, row_step, [&](const Span& m) {
      for_each_block(all_n, column_step, [&](const Span& n) {
        // An empty sum still takes one turn, which writes its zeros.
        V zero = code.index(0);
        code.loop(zero, max(depth, 1), depth_step, [&](V begin) {
          Span k{k_, begin, min(begin + depth_step, depth)};
          if (!a_strides_) {
            V is_stale = (n.begin == all_n.begin) | (depth > depth_step);
            code.when(is_stale, [&] { pack_a(body, m, k); });
          }
          multiply_block(body, m, n, k);
        });
        emit_epilogue(body, m, n);
      });
    });
  }

  void pack_a(const Body& body, const Span& m, const Span& k) {
    if (a_in_rows_)
      pack_rows(body, a_, m, k, padded_depth(), packed_a_);
    else
      pack_panels(body, a_, m, k, tile_.rows, tile_.rows * padded_depth(), packed_a_);
  }

  void pack_b(const Body& body, const Span& panel, const Span& k) {
    if (b_in_rows_)
      pack_rows(body, b_, k, panel, packed_b_stride(), packed_b_);
    else
      pack_panels(body, b_, panel, k, tile_.columns(), 0, packed_b_);
  }

  TileOperand in_place(const Body& body, Value operand, const Axis& axis, V index, const Span& k,
                       const std::pair<Size, Size>& strides) const {
    OpSet load = ops_behind(operand);
    Body first = k_.joined_for(load).at(axis.joined_for(load).at(body, index), k.begin);
    return {first.address(operand.getDefiningOp()), body.task().size(strides.first),
            body.task().size(strides.second)};
  }

  /// The tile of A that starts at row `i`.
  TileOperand source_of_a(const Body& body, const Span& m, V i, const Span& k) const {
    if (a_strides_)
      return in_place(body, a_, m_, i, k, *a_strides_);
    Code& code = body.code();
    return {at(packed_a_, (i - m.begin) * padded_depth()),
            code.index(a_in_rows_ ? padded_depth() : 1), code.index(a_in_rows_ ? 1 : tile_.rows)};
  }

  /// Whether a tile may have exactly this many rows.
  bool occurs(int rows) const {
    Size extent = m_.extent();
    if (rows > most(m_))
      return false;
    return rows == tile_.rows || !extent.is_constant() || extent.constant() % tile_.rows == rows;
  }

  /// The tile for the last panel, without the vectors that are known to hold only padding.
  RegisterTile last_tile() const {
    RegisterTile tile = tile_;
    if (Size rest = floor_mod(n_.extent(), tile_.columns()); rest.is_constant() && rest != 0)
      tile.vectors = static_cast<int>(llvm::divideCeil(rest.constant(), tile_.lanes));
    return tile;
  }

  void multiply_block(const Body& body, const Span& m, const Span& n, const Span& k) {
    Code& code = body.code();
    int64_t width = tile_.columns();
    V depth = k.end - k.begin, adds = k.begin != 0, height = m.end - m.begin;
    auto multiply = [&](RegisterTile tile, int rows, int panels, V i, V j, const TileOperand& b) {
      TileOperand a = source_of_a(body, m, i, k);
      V row_start = (i - m.begin) * result_stride_;
      multiply_tile(kernel_.program, {dtype_, rows, panels, tile, result_stride_}, a, b, depth,
                    at(result_, row_start + (j - n.begin)), adds);
    };

    V done = n.begin;
    for (int rows = 1; b_strides_ && rows <= max_thin_rows; ++rows) {
      if (!occurs(rows) || kernel_.program.bounds.range(m_.extent()).min > rows)
        continue;
      int panels = std::max(1, 8 / (rows * tile_.vectors));
      int64_t step = panels * width;
      V end = select(height == rows, n.begin + (n.end - n.begin) / step * step, done);
      code.loop(done, end, step, [&](V j) {
        multiply(tile_, rows, panels, m.begin, j, in_place(body, b_, n_, j, k, *b_strides_));
      });
      done = end;
    }

    V whole_end = m.begin + height / tile_.rows * tile_.rows;
    code.loop(done, n.end, width, [&](V j) {
      TileOperand b{packed_b_, code.index(0), code.index(packed_b_stride())};
      if (b_is_packed_)
        b = in_place(body, b_, n_, j, k, *b_strides_);
      else
        pack_b(body, {n_, j, min(j + width, n.end)}, k);
      auto multiply_panel = [&](RegisterTile tile) {
        if (occurs(tile.rows))
          code.loop(m.begin, whole_end, tile.rows,
                    [&](V i) { multiply(tile, tile.rows, 1, i, j, b); });
        for (int rows = 1; rows < tile.rows; ++rows)
          if (occurs(rows))
            code.when(m.end - whole_end == rows, [&] { multiply(tile, rows, 1, whole_end, j, b); });
      };
      if (RegisterTile last = last_tile(); last.vectors < tile_.vectors)
        code.when(
            n.end - j <= last.columns(), [&] { multiply_panel(last); },
            [&] { multiply_panel(tile_); });
      else
        multiply_panel(tile_);
    });
  }

  void emit_epilogue(const Body& outside, const Span& m, const Span& n) {
    Code& code = outside.code();
    // Marking the dot as known keeps hoisting out of what feeds it.
    Body body = outside;
    body.bind(dot_, V());
    body.hoist(stored_values(stores_));
    OpSet ops = ops_behind(stored_values(stores_), [&](Value v) { return body.knows(v); });
    ops.insert_range(stores_);
    code.loop(m.begin, m.end, 1, [&](V i) {
      Body row = m_.joined_for(ops).at(body, i);
      row.hoist(stored_values(stores_));
      V start = (i - m.begin) * result_stride_ - n.begin;
      sweep(row, n.joined_for(ops), tile_.lanes, [&](Body& vector, V j) {
        V place = at(result_, start + j);
        vector.bind(dot_, load(place, code.value_type(dtype_), tile_.lanes));
        vector.store(stores_);
      });
    });
  }

  Kernel& kernel_;
  kernel::DotOp dot_;
  Value a_, b_;
  SmallVector<kernel::StoreOp> stores_;
  ProductLoops loops_;
  unsigned batch_loops_;
  Axis m_, n_, k_;
  DType dtype_;
  int64_t bytes_;
  RegisterTile tile_;

  int64_t block_rows_ = 0, block_columns_ = 0, block_depth_ = 0, result_stride_ = 0;
  /// A tile's two strides for an operand that it can read where it lies.
  std::optional<std::pair<Size, Size>> a_strides_, b_strides_;
  bool a_in_rows_ = false;   // how A is packed, if it is
  bool b_in_rows_ = false;   // and how B is
  bool b_is_packed_ = false; // otherwise only thin tiles read B in place
  V result_, packed_a_, packed_b_;
};

} // namespace

void emit_contraction(Kernel& kernel) { ContractionSchedule(kernel).emit(); }

} // namespace ingot::cpu
