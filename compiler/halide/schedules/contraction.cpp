// A block computes one tile of the result, and then its epilogue. A convolution's windows are
// gathered on their way into shared memory, so they never exist in full.
//
// With too few tiles to fill the device, as for a weight's gradient, the sum is cut into pieces. A
// second launch then adds those up, and has the epilogue.
#include "compiler/halide/scalars.h"
#include "compiler/halide/schedules/tile.h"

namespace ingot::gpu {
namespace {

using Halide::cast;

class ContractionSchedule {
public:
  explicit ContractionSchedule(const Nest& nest)
      : nest_(nest), machine_(nest.launcher.machine), dot_(dot_of(nest.op)),
        dtype_(dot_.getType().getDtype()) {
    choose_tile();
    int64_t pieces = std::min(wanted_tiles() / std::max<int64_t>(nest.launcher.most(tiles()), 1),
                              nest.most(depth_loop) / (4 * machine_.least_terms));
    pieces_ = static_cast<int>(std::max<int64_t>(pieces, 1));
    if (pieces_ > 1)
      partials_ = nest.launcher.temporary(dtype_, elements() * pieces_);
  }

  void run() {
    nest_.launcher.launch(tiles() * pieces_, Tile::threads,
                          [&](Kernel& kernel, const Expr& block) { compute_tile(kernel, block); });
    if (pieces_ > 1)
      launch_each(nest_, elements(),
                  [&](Body& body, const Expr& index) { add_pieces(body, index); });
  }

private:
  int64_t wanted_tiles() const { return machine_.wanted_threads / Tile::threads / 2; }
  Size down() const { return ceil_div(nest_.extents[row_loop], rows_ * Tile::side); }
  Size across() const { return ceil_div(nest_.extents[column_loop], columns_ * Tile::side); }
  Size tiles() const { return nest_.extents[batch_loop] * down() * across(); }
  Size elements() const { return product(llvm::ArrayRef(nest_.extents).take_front(depth_loop)); }

  /// The largest tile loads least for each product, but there have to be enough of them.
  void choose_tile() {
    for (int most : {8, 4}) {
      rows_ = Tile::share_for(nest_.expected(row_loop), most);
      columns_ = Tile::share_for(nest_.expected(column_loop), most);
      if (dtype_ == f32 && expected(tiles(), nest_.launcher.bounds) >= wanted_tiles())
        return;
    }
  }

  Tile::Operand operand(const Body& body, mlir::Value value, unsigned loop, const Expr& first_line,
                        const Expr& first_term) const {
    return {[=](const Expr& line, const Expr& term) {
              return Body(body)
                  .clamped(loop, first_line + line)
                  .at(depth_loop, first_term + term)
                  .value(value);
            },
            nest_.lies_along(ops_behind(value), depth_loop, loop)};
  }

  void compute_tile(Kernel& kernel, const Expr& block) {
    Code& code = kernel.code;
    Body outside(kernel, &nest_);
    Expr piece = code.let(block % pieces_);
    auto [batch, y, x] = outside.split(code.let(block / pieces_), down(), across());
    Expr first_row = code.let(cast(nest_.index_type(row_loop), y) * (rows_ * Tile::side));
    Expr first_column = code.let(cast(nest_.index_type(column_loop), x) * (columns_ * Tile::side));
    Expr depth = outside.extent(depth_loop), first_term = zero(depth.type());
    if (pieces_ > 1) {
      Expr each = code.let(ceil_quotient(depth, pieces_ * Tile::depth) * Tile::depth);
      first_term = code.let(min(each * piece, depth));
      depth = code.let(min(each, depth - first_term));
    }
    Body body = outside.at(batch_loop, batch);

    Tile tile(code, value_type(dtype_), rows_, columns_);
    tile.add(depth, operand(body, dot_.getLhs(), row_loop, first_row, first_term),
             operand(body, dot_.getRhs(), column_loop, first_column, first_term));

    tile.drain([&](const Expr& r, const Expr& c, const Expr& sum) {
      Expr row = code.let(first_row + Tile::row(r)),
           column = code.let(first_column + Tile::column(c));
      Expr exists = row < body.extent(row_loop) && column < body.extent(column_loop);
      Body element = body.clamped(row_loop, row).clamped(column_loop, column);
      if (pieces_ == 1) {
        element.bind(dot_, sum);
        return element.store(nest_.stores, exists);
      }
      Expr position = element.size(kernel::flatten(
          kernel::loop_indices(depth_loop), llvm::ArrayRef(nest_.extents).take_front(depth_loop)));
      Expr start = piece * element.size(elements());
      code.when(exists, [&] { kernel.write(partials_).set(start + position, sum); });
    });
  }

  void add_pieces(Body& body, const Expr& index) {
    Code& code = body.code();
    Array total = code.variable(zero(value_type(dtype_)));
    Expr count = body.size(elements());
    code.loop(pieces_, [&](const Expr& piece) {
      Expr so_far = total.get();
      total.set(combine(code, graph::Reduction::sum, dtype_, so_far,
                        body.kernel().read(partials_)[piece * count + index]));
    });
    auto [batch, row, column] =
        body.split(index, nest_.extents[row_loop], nest_.extents[column_loop]);
    Body element = body.at(batch_loop, batch).at(row_loop, row).at(column_loop, column);
    element.bind(dot_, total.get());
    element.store(nest_.stores, ir::const_true());
  }

  const Nest& nest_;
  const Machine& machine_;
  kernel::DotOp dot_;
  DType dtype_;
  int rows_ = 0, columns_ = 0; // for each thread
  int pieces_ = 1;
  mlir::Value partials_;
};

} // namespace

void schedule_contraction(const Nest& nest) {
  if (nest.extents.size() == depth_loop + 1)
    ContractionSchedule(nest).run();
  else
    schedule_rows(nest);
}

} // namespace ingot::gpu
