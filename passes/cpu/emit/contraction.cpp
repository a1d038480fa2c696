// The schedule of products, C[m, n] = sum over k of A[m, k] * B[k, n]:
//
//   for each block of C
//     for each block of k
//       pack that part of A, which stays in L2, unless tiles can read it where it lies
//       for each panel of B, packed unless it already is
//         for each tile of rows
//           multiply in registers, while fetching the next panel
//           after the last block of k, run the epilogue while the tile is in L1
//
// Each of m, n and k may stand for several loops. That makes a convolution such a product, whose
// windows exist only in the packed blocks.
//
// Blocks of k depend on the shape alone, so neither the number of threads nor the number of rows
// changes the order of a sum.
#include "passes/cpu/emit/half.h"
#include "passes/cpu/emit/pack.h"
#include "passes/cpu/emit/tile.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

/// With this few rows, a tile takes several panels, to keep enough independent sums going.
constexpr int max_thin_rows = 2;
constexpr int64_t max_block_rows = 256, max_unrolled_epilogue_ops = 32;

/// How an operand is packed: with its own axis in panels, or outermost, or innermost.
enum class Packing { panels, rows, columns };

/// The load that `value` equals, but for widening, wherever that load's guard holds.
kernel::LoadOp load_behind(Value value) {
  Operation* op = value.getDefiningOp();
  if (graph::widens_halves(op))
    return load_behind(op->getOperand(0));
  if (!isa<graph::SelectOp>(op))
    return dyn_cast<kernel::LoadOp>(op);
  kernel::LoadOp load = load_behind(op->getOperand(1));
  auto holds = [&](Value c) { return llvm::is_contained(conditions_of(load.getGuard()), c); };
  return load && llvm::all_of(conditions_of(op->getOperand(0)), holds) ? load : kernel::LoadOp();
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
    choose_sources();
    choose_blocks();
  }

  void emit() {
    ArrayRef<Size> batch = kernel_.nest.getParallel().take_front(batch_loops_);
    Size row_tiles = ceil_div(m_.extent(), tile_.rows);
    Size panels = ceil_div(n_.extent(), tile_.columns());
    // Two FMAs a cycle; reading a panel costs about as much as four more rows.
    Size cycles = floor_div(product(batch) * (m_.extent() + (streams_b() ? 8 : 4)) * panels *
                                k_.extent() * tile_.vectors,
                            2);
    kernel_.phase(cycles, product(batch) * max_size(row_tiles, panels), [&](Task& task) {
      reserve_scratch(task);
      Sharing sharing{.rows = task.size(m_.extent()),
                      .columns = task.size(n_.extent()),
                      .tile = tile_,
                      .row_overhead = b_is_packed_ ? 4 : 8,
                      .column_overhead = a_strides_ ? 16 : 32};
      share_product(task, batch, sharing, [&](const Vs& outer, Range rows, Range columns) {
        emit_blocks(Body(task).at(outer), {m_, rows.begin, rows.end},
                    {n_, columns.begin, columns.end});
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
    // Sums are stored once for each block of k, so those are deep, and both operands come from L2.
    int64_t depth = machine.l2_bytes / 512 / bytes_;
    block_depth_ = fit(k_, depth, tile_.lanes);
    if (k_.extent().is_constant() && most(k_) > 0)
      block_depth_ =
          fit(k_,
              llvm::divideCeilSigned(most(k_), llvm::divideCeilSigned(most(k_), block_depth_)) +
                  tile_.lanes - 1,
              tile_.lanes);
    int64_t rows = machine.l2_bytes * 3 / 8 / (block_depth_ * bytes_);
    block_rows_ = fit(m_, std::min(rows, max_block_rows), tile_.rows);
    block_columns_ = fit(n_, machine.l2_bytes / (block_rows_ * bytes_) / 2, tile_.columns());
    // A stride of a power of two would put a tile's rows into one set of the cache.
    result_stride_ = (has_one_depth_block() ? widest_group() * tile_.columns() : block_columns_) +
                     cache_line / bytes_;
  }

  bool has_one_depth_block() const { return most(k_) <= block_depth_; }

  bool suits_tiles(const std::pair<Size, Size>& strides) const {
    // Rows that are a multiple of this apart would push each other out of L1.
    Size conflicts = floor_mod(strides.first * bytes_, 8192);
    bool compact = kernel_.program.bounds.max(strides.second) * bytes_ <= cache_line &&
                   (conflicts != 0 || most(m_) <= max_thin_rows);
    return compact || most(n_) <= tile_.columns();
  }

  /// The strides of A, if it is a slice at a run-time offset whose rows are contiguous, and each
  /// either wholly inside its tensor or not at all.
  std::optional<std::pair<Size, Size>> slice_strides() const {
    kernel::LoadOp load = load_behind(a_);
    if (!load || load.getDynamic().empty() || !load.getGuard() ||
        load.getType().getDtype() != dtype_)
      return std::nullopt;
    auto moves = [&](Value offset) { return kernel_.dependence.of(offset) >> batch_loops_ != 0; };
    Size offset = resident_offset(load);
    std::optional<Size> stride = m_.stride_of(offset);
    if (!stride || k_.stride_of(offset) != Size(1) || llvm::any_of(load.getDynamic(), moves) ||
        kernel_.dependence.of(load.getGuard()) >> (m_.last() + 1) != 0)
      return std::nullopt;
    return std::pair(*stride, Size(1));
  }

  void choose_sources() {
    if (auto found = plain_strides(a_, m_, k_); found && suits_tiles(*found))
      a_strides_ = found;
    OpSet behind_a = ops_behind(a_);
    if (suits_vectors_better(kernel_, behind_a, m_, k_))
      a_packing_ = m_.joined_for(behind_a).is_one_run() ? Packing::panels : Packing::columns;
    else if (auto found = slice_strides(); found && suits_tiles(*found))
      slice_strides_ = found;
    b_in_rows_ = !fits_panels(kernel_, b_, n_, k_, tile_.columns());

    kernel::LoadOp b = as_matrix_load(b_);
    if (b && n_.is_one_loop() && lies_in_panels(b, n_.last(), tile_.columns())) {
      if (std::optional<Size> depth_stride = k_.stride_of(resident_offset(b))) {
        Sizes shape = Panels::of(b.getBuffer().getDefiningOp())
                          ->packed_shape(kernel::contents(b.getBuffer()).getShape());
        b_strides_ = {product(ArrayRef(shape).drop_front()), *depth_stride};
        b_is_packed_ = true;
        b_dtype_ = b.getType().getDtype();
      }
    } else if (auto found = plain_strides(b_, n_, k_); found && found->first == 1) {
      b_strides_ = {tile_.columns(), found->second};
    }
  }

  /// The panels that a tile of so few rows takes at once; 1 if there is no such tile.
  int thin_panels(int rows) const {
    bool exists =
        b_strides_ && occurs(rows) && kernel_.program.bounds.range(m_.extent()).min <= rows;
    int sums = streams_b() ? kernel_.program.machine.vector_registers - 4 : 8;
    return exists ? std::clamp<int>(sums / (rows * tile_.vectors), 1, Machine::memory_streams) : 0;
  }
  /// Whether B is so large that thin tiles are likely to wait for memory.
  bool streams_b() const {
    return b_is_packed_ && most(n_) * most(k_) * bytes_ > 8 * kernel_.program.machine.l1_bytes;
  }
  int64_t widest_group() const { return std::max({1, thin_panels(1), thin_panels(2)}); }

  int64_t padded_rows() const { return llvm::alignTo(block_rows_, 2 * tile_.lanes) + tile_.lanes; }
  int64_t padded_depth() const { return block_depth_ + tile_.lanes; }
  int64_t packed_b_stride() const { return tile_.columns() + (b_in_rows_ ? tile_.lanes : 0); }

  void reserve_scratch(Task& task) {
    result_ =
        task.scratch((has_one_depth_block() ? tile_.rows : block_rows_) * result_stride_ * bytes_);
    if (!a_strides_)
      packed_a_ = task.scratch(padded_rows() * padded_depth() * bytes_);
    if (!b_is_packed_ || b_dtype_ != dtype_)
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
      if (slice_strides_)
        a_is_inside_ = is_inside(body, m);
      for_each_block(all_n, column_step, [&](const Span& n) {
        // An empty sum still takes one turn, which writes its zeros.
        V zero = code.index(0);
        code.loop(zero, max(depth, 1), depth_step, [&](V begin) {
          Span k{k_, begin, min(begin + depth_step, depth)};
          if (!a_strides_) {
            V is_stale = (n.begin == all_n.begin) | (depth > depth_step);
            if (slice_strides_)
              is_stale = is_stale & (a_is_inside_ == 0);
            code.when(is_stale, [&] { pack_a(body, m, k); });
          }
          multiply_block(body, m, n, k);
        });
      });
    });
  }

  /// Whether all these rows of a slice lie inside its tensor.
  V is_inside(const Body& body, const Span& m) const {
    Code& code = body.code();
    Value guard = load_behind(a_).getGuard();
    return code.loop(m.begin, m.end, code.index(1), {code.always()}, [&](V i, const Vs& all) {
      return Vs{all[0] & m_.at(body, i).value(guard)};
    })[0];
  }

  void pack_a(const Body& body, const Span& m, const Span& k) {
    switch (a_packing_) {
    case Packing::panels:
      return pack_panels(body, a_, m, k, tile_.rows, tile_.rows * padded_depth(), packed_a_);
    case Packing::rows:
      return pack_rows(body, a_, m, k, padded_depth(), packed_a_);
    case Packing::columns:
      return pack_rows(body, a_, k, m, padded_rows(), packed_a_);
    }
  }

  void widen_panel(const TileOperand& panel, V depth) {
    Code& code = depth.code();
    Type half = code.value_type(b_dtype_);
    code.loop(code.index(0), depth, 1, [&](V k) {
      V bits = load(advance(panel.start, half, k * panel.depth_stride), half, tile_.columns());
      store(widen_half(bits, b_dtype_), at(packed_b_, k * packed_b_stride()));
    });
  }

  void pack_b(const Body& body, const Span& panel, const Span& k) {
    if (b_is_packed_)
      widen_panel(in_place(body, b_, n_, panel.begin, k, *b_strides_), k.end - k.begin);
    else if (b_in_rows_)
      pack_rows(body, b_, k, panel, packed_b_stride(), packed_b_);
    else
      pack_panels(body, b_, panel, k, tile_.columns(), 0, packed_b_);
  }

  TileOperand in_place(const Body& body, Value operand, const Axis& axis, V index, const Span& k,
                       const std::pair<Size, Size>& strides) const {
    OpSet load = ops_behind(operand);
    Body first = k_.joined_for(load).at(axis.joined_for(load).at(body, index), k.begin);
    return {first.address(load_behind(operand)), body.task().size(strides.first),
            body.task().size(strides.second)};
  }

  /// The tile of A that starts at row `i`.
  TileOperand source_of_a(const Body& body, const Span& m, V i, const Span& k) const {
    if (a_strides_)
      return in_place(body, a_, m_, i, k, *a_strides_);
    Code& code = body.code();
    V row = i - m.begin, one = code.index(1);
    if (a_packing_ == Packing::columns)
      return {at(packed_a_, row), one, code.index(padded_rows())};
    V start = at(packed_a_, row * padded_depth());
    if (a_packing_ == Packing::panels)
      return {start, one, code.index(tile_.rows)};
    V stride = code.index(padded_depth());
    if (!slice_strides_)
      return {start, stride, one};
    TileOperand slice = in_place(body, a_, m_, i, k, *slice_strides_);
    return {select(a_is_inside_, slice.start, start), select(a_is_inside_, slice.stride, stride),
            one};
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

  /// Where the panel after that at column `j` starts, if B has strides.
  V next_panel(const Body& body, const Span& n, const Span& k, V j) const {
    if (!b_strides_ || most(m_) <= max_thin_rows)
      return {};
    V is_last = j + tile_.columns() >= n.end;
    V next_k = select(k.end < body.task().size(k_.extent()), k.end, j.like(0));
    Span depth{k_, select(is_last, next_k, k.begin), V()};
    return in_place(body, b_, n_, select(is_last, n.begin, j + tile_.columns()), depth, *b_strides_)
        .start;
  }

  /// The tiles of a block fetch the next panel between them: each a stretch of a packed one, and
  /// otherwise the last few a cache line from each of its rows.
  Lookahead share_of(const Body& body, V panel, const Span& m, V row, V depth) const {
    if (!panel.exists())
      return {};
    V tile = (row - m.begin) / tile_.rows, tiles = ceil_div(m.end - m.begin, tile_.rows);
    int64_t row_bytes = tile_.columns() * graph::byte_width(b_dtype_);
    if (b_is_packed_)
      return Lookahead{panel, min(ceil_div(tile.like(row_bytes), tiles), cache_line)}.after(tile *
                                                                                            depth);
    V offset = (tiles - 1 - tile) * cache_line;
    return {
        advance(panel, body.code().ops.getI8Type(), min(offset, row_bytes)),
        select(offset < row_bytes, body.task().size(b_strides_->second) * bytes_, tile.like(0))};
  }

  void multiply_block(const Body& body, const Span& m, const Span& n, const Span& k) {
    Code& code = body.code();
    int64_t width = tile_.columns();
    V depth = k.end - k.begin, adds = k.begin != 0;
    V is_last = k.end == body.task().size(k_.extent());
    V group = code.index(width);
    for (int rows = 1; rows <= max_thin_rows; ++rows)
      if (int panels = thin_panels(rows))
        group = select(m.end - m.begin == rows,
                       streams_b() ? even_blocks(n.end - n.begin, panels * width, width)
                                   : code.index(panels * width),
                       group);

    code.loop(n.begin, n.end, group, [&](V first) {
      Span columns{n_, first, min(first + group, n.end)};
      V panel_ahead = next_panel(body, n, k, first);
      for_each_block(m, code.index(tile_.rows), [&](const Span& rows) {
        V height = rows.end - rows.begin;
        V result = has_one_depth_block()
                       ? result_
                       : at(result_, (rows.begin - m.begin) * result_stride_ + (first - n.begin));
        auto multiply = [&](const TileShape& shape, V j, const TileOperand& b,
                            const Lookahead& ahead) {
          multiply_tile(kernel_.program, shape, source_of_a(body, m, rows.begin, k), b, depth,
                        at(result, j - first), adds, ahead);
        };
        auto multiply_from = [&](V j, bool is_in_place) {
          TileOperand b{packed_b_, code.index(0), code.index(packed_b_stride())};
          if (is_in_place)
            b = in_place(body, b_, n_, j, k, *b_strides_);
          else
            code.when(rows.begin == m.begin,
                      [&] { pack_b(body, {n_, j, min(j + width, n.end)}, k); });
          Lookahead ahead = share_of(body, panel_ahead, m, rows.begin, depth);
          auto with_tile = [&](RegisterTile tile) {
            for (int count = tile.rows; count > 0; --count)
              if (occurs(count))
                code.when(height == count, [&] {
                  multiply(
                      {dtype_, count, 1, tile, result_stride_, is_in_place ? b_dtype_ : dtype_}, j,
                      b, ahead);
                });
          };
          if (RegisterTile last = last_tile(); last.vectors < tile_.vectors)
            code.when(
                n.end - j <= last.columns(), [&] { with_tile(last); }, [&] { with_tile(tile_); });
          else
            with_tile(tile_);
        };
        // Halves are widened once for all tiles, unless there is only one.
        auto multiply_panel = [&](V j) {
          if (b_dtype_ == dtype_ || most(m_) <= tile_.rows)
            return multiply_from(j, b_is_packed_);
          code.when(
              m.end - m.begin <= tile_.rows, [&] { multiply_from(j, true); },
              [&] { multiply_from(j, false); });
        };

        code.when(is_last, [&] { prefetch_epilogue(body, rows, columns); });
        V done = first;
        for (int count = 1; count <= max_thin_rows; ++count) {
          for (int panels = thin_panels(count); panels > 0; panels = streams_b() ? panels - 1 : 0) {
            V fits = (m.end - m.begin == count) & (columns.end - first == panels * width);
            code.when(fits, [&] {
              multiply({dtype_, count, panels, tile_, result_stride_, b_dtype_, streams_b()}, first,
                       in_place(body, b_, n_, first, k, *b_strides_), {});
            });
            done = select(fits, columns.end, done);
          }
        }
        if (widest_group() == 1 && done.value() == first.value())
          multiply_panel(first);
        else
          code.loop(done, columns.end, width, multiply_panel);
        code.when(is_last, [&] { emit_epilogue(body, rows, columns, result); });
      });
    });
  }

  /// After a short sum, a light epilogue would spend most of its time on its loops.
  int epilogue_lanes() const {
    OpSet ops = ops_behind(stored_values(stores_), [&](Value v) {
      return v == dot_->getResult(0) || kernel_.dependence.of(v) >> batch_loops_ == 0;
    });
    ops.insert_range(stores_);
    int lanes = tile_.lanes;
    while (n_.is_one_loop() && std::ssize(ops) * lanes <= max_unrolled_epilogue_ops * tile_.lanes &&
           tile_.columns() % (2 * lanes) == 0 && floor_mod(n_.extent(), 2 * lanes) == 0)
      lanes *= 2;
    return lanes;
  }

  /// A tile's rows are too short for the processor to fetch ahead by itself. A result that fits in
  /// L2 is likely to be there.
  void prefetch_epilogue(const Body& body, const Span& m, const Span& n) {
    if (kernel_.program.bounds.max(m_.extent() * n_.extent()) * bytes_ <=
        kernel_.program.machine.l2_bytes)
      return;
    OpSet streams = epilogue_streams(kernel_, m_.last(), n_.last());
    for_each_result(body, dot_, m, n, epilogue_lanes(),
                    [&](Body& vector, V, V) { vector.prefetch(streams, body.code().index(0)); });
  }

  void emit_epilogue(const Body& body, const Span& m, const Span& n, V result) {
    for_each_result(body, dot_, m, n, epilogue_lanes(), [&](Body& vector, V i, V j) {
      V offset = i * result_stride_ + j;
      vector.bind(dot_, load(at(result, offset), body.code().value_type(dtype_), vector.lanes()));
      vector.store(stores_);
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
  DType b_dtype_ = dtype_; // in its panels
  int64_t bytes_;
  RegisterTile tile_;

  int64_t block_rows_ = 0, block_columns_ = 0, block_depth_ = 0, result_stride_ = 0;
  /// A tile's two strides for an operand that it can read where it lies.
  std::optional<std::pair<Size, Size>> a_strides_, b_strides_;
  /// The same for a slice of A, which is packed only in blocks that reach outside its tensor.
  std::optional<std::pair<Size, Size>> slice_strides_;
  Packing a_packing_ = Packing::rows;
  bool b_in_rows_ = false;
  bool b_is_packed_ = false; // otherwise only thin tiles read B in place
  V result_, packed_a_, packed_b_, a_is_inside_;
};

} // namespace

void emit_contraction(Kernel& kernel) { ContractionSchedule(kernel).emit(); }

} // namespace ingot::cpu
