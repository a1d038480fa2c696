// A team of threads takes one pass over a row for each level of reductions, and one for the stores.
//
// Rows that are too few to fill the device are cut into pieces, for blocks of their own. Each pass
// is then a launch, and leaves the pieces' results in memory for the later ones.
#include "compiler/halide/scalars.h"
#include "compiler/halide/schedules/team.h"

namespace ingot::gpu {
namespace {

using graph::Reduction;
using Halide::cast;

constexpr unsigned element_loop = 1;
constexpr int max_in_flight = 8;

/// A kernel.reduce or a kernel.dot.
struct Sum {
  mlir::Operation* op;
  Reduction kind;
  DType dtype;
  mlir::Value pieces; // [piece, row], if rows are cut

  mlir::Value result() const { return op->getResult(0); }
};

class RowsSchedule {
public:
  explicit RowsSchedule(const Nest& nest) : nest_(nest), team_(Team::choose(nest, 4)) {
    const Machine& machine = nest.launcher.machine;
    int64_t threads = saturating_mul(std::max<int64_t>(nest.most(0), 1), team_.lanes);
    pieces_ = static_cast<int>(
        std::max<int64_t>(std::min(machine.wanted_threads / threads,
                                   nest.most(element_loop) / (team_.lanes * machine.least_terms)),
                          1));
    if (pieces_ < least_pieces)
      pieces_ = 1;
    sort_into_levels();
    for (kernel::StoreOp store : nest.stores)
      (nest.dependence.uses(store.getOperation(), element_loop) ? element_stores_ : row_stores_)
          .push_back(store);
  }

  void run() { pieces_ == 1 ? launch_whole() : launch_in_pieces(); }

private:
  /// Fewer would not repay the further launches.
  static constexpr int least_pieces = 4;

  /// What one thread knows.
  struct Place {
    Body body;
    Expr row, exists, piece, begin, end;
  };

  void sort_into_levels() {
    llvm::DenseMap<mlir::Operation*, size_t> levels_behind;
    for (mlir::Operation& op : *nest_.op->getRegion(0).begin()) {
      size_t level = 0;
      for (mlir::Value operand : op.getOperands())
        level = std::max(level, levels_behind.lookup(operand.getDefiningOp()));
      auto reduce = llvm::dyn_cast<kernel::ReduceOp>(op);
      bool sums = reduce || llvm::isa<kernel::DotOp>(op);
      levels_behind[&op] = level + sums;
      if (!sums)
        continue;
      DType dtype = graph::type_of(op.getResult(0)).getDtype();
      levels_.resize(std::max(levels_.size(), level + 1));
      levels_[level].push_back({&op, reduce ? reduce.getKind() : Reduction::sum, dtype,
                                pieces_ == 1
                                    ? mlir::Value()
                                    : nest_.launcher.temporary(dtype, nest_.extents[0] * pieces_)});
    }
  }

  void launch(int pieces, llvm::function_ref<void(Place&)> build) {
    Size blocks = ceil_div(nest_.extents[0], team_.rows) * pieces;
    nest_.launcher.launch(blocks, team_.threads(), [&](Kernel& kernel, const Expr& block) {
      Code& code = kernel.code;
      Body outside(kernel, &nest_);
      Expr index = code.let(cast(nest_.index_type(0), block / pieces) * team_.rows + team_.row());
      Expr row = code.let(min(index, outside.extent(0) - 1));
      Expr length = outside.extent(element_loop);
      Place place{outside.at(0, row),
                  row,
                  code.let(outside.contains(0, index, team_.rows)),
                  code.let(block % pieces),
                  zero(length.type()),
                  length};
      if (pieces > 1) {
        Expr each = ceil_quotient(length, pieces * team_.lanes) * team_.lanes;
        place.begin = code.let(min(each * place.piece, length));
        place.end = code.let(min(place.begin + each, length));
      }
      build(place);
    });
  }

  void launch_whole() {
    launch(1, [&](Place& place) {
      for (const std::vector<Sum>& level : levels_)
        for (auto [sum, total] : llvm::zip(level, reduce(place, level)))
          place.body.bind(sum.result(), total);
      store_elements(place);
      // Another lane may yet have to read what is about to be replaced.
      if (team_.lanes > 1 && replaces_row_values())
        place.body.code().barrier();
      store_rows(place);
    });
  }

  void launch_in_pieces() {
    for (auto [done, level] : llvm::enumerate(levels_)) {
      launch(pieces_, [&, done = done, &level = level](Place& place) {
        gather_levels(place, done);
        std::vector<Expr> totals = reduce(place, level);
        place.body.code().when(place.exists && team_.lane() == 0, [&] {
          for (auto [sum, total] : llvm::zip(level, totals))
            place.body.kernel()
                .write(sum.pieces)
                .set(place.piece * place.body.extent(0) + place.row, total);
        });
      });
    }
    if (!element_stores_.empty())
      launch(pieces_,
             [&](Place& place) { gather_levels(place, levels_.size()), store_elements(place); });
    if (!row_stores_.empty())
      launch(1, [&](Place& place) { gather_levels(place, levels_.size()), store_rows(place); });
  }

  bool replaces_row_values() const {
    return llvm::any_of(row_stores_, [&](kernel::StoreOp store) {
      return llvm::any_of(store.getBuffer().getUsers(), [&](mlir::Operation* user) {
        return llvm::isa<kernel::LoadOp>(user) && user->getParentOp() == store->getParentOp();
      });
    });
  }

  /// Visits this thread's elements, some at a time. `exists` is false for those past the end.
  void sweep(Place& place, mlir::ValueRange values,
             llvm::function_ref<void(Body&, const Expr&)> visit) {
    Code& code = place.body.code();
    auto is_for_the_row = [&](mlir::Value v) { return !nest_.dependence.uses(v, element_loop); };
    OpSet ops = ops_behind(values, is_for_the_row);
    for (mlir::Operation* op : ops)
      for (mlir::Value operand : op->getOperands())
        if (llvm::isa<graph::TensorType>(operand.getType()) && is_for_the_row(operand))
          place.body.value(operand);

    // The number in flight that leaves the fewest idle at the end of the longest row.
    int64_t each =
        llvm::divideCeil(std::max<int64_t>(nest_.most(element_loop), 1), team_.lanes * pieces_);
    int in_flight = static_cast<int>(
        llvm::divideCeil(each, llvm::divideCeil(each, Nest::overlap(ops, max_in_flight))));
    int stride = in_flight * team_.lanes;
    bool is_exact = pieces_ == 1 && floor_mod(nest_.extents[element_loop], stride) == 0;
    code.loop(ir::simplify(ceil_quotient(place.end - place.begin, stride)), [&](const Expr& round) {
      Expr first = code.let(place.begin + cast(place.end.type(), round) * stride + team_.lane());
      code.unrolled(in_flight, [&](const Expr& i) {
        Expr index = code.let(first + i * team_.lanes);
        Body element = place.body.at(element_loop, is_exact ? index : min(index, place.end - 1));
        visit(element, is_exact ? ir::const_true() : index < place.end);
      });
    });
  }

  Expr across_lanes(Code& code, const Sum& sum, const Expr& value) const {
    return team_.combine(code, value, [&](const Expr& a, const Expr& b) {
      return combine(code, sum.kind, sum.dtype, a, b);
    });
  }

  std::vector<Expr> reduce(Place& place, const std::vector<Sum>& level) {
    Code& code = place.body.code();
    llvm::SmallVector<mlir::Value> inputs;
    std::vector<Array> partials;
    for (const Sum& sum : level) {
      llvm::append_range(inputs, sum.op->getOperands());
      partials.push_back(code.variable(identity(code, sum.kind, sum.dtype)));
    }
    sweep(place, inputs, [&](Body& element, const Expr& exists) {
      for (auto [sum, partial] : llvm::zip(level, partials)) {
        Expr term = element.value(sum.op->getOperand(0)), so_far = partial.get();
        Expr next = llvm::isa<kernel::DotOp>(sum.op)
                        ? fma(code, term, element.value(sum.op->getOperand(1)), so_far)
                        : combine(code, sum.kind, sum.dtype, so_far, term);
        partial.set(select(exists, next, so_far));
      }
    });
    std::vector<Expr> totals;
    for (auto [sum, partial] : llvm::zip(level, partials))
      totals.push_back(across_lanes(code, sum, partial.get()));
    return totals;
  }

  /// Combines the pieces that earlier launches have left.
  void gather_levels(Place& place, size_t count) {
    Code& code = place.body.code();
    for (const std::vector<Sum>& level : llvm::ArrayRef(levels_).take_front(count)) {
      for (const Sum& sum : level) {
        Array partial = code.variable(identity(code, sum.kind, sum.dtype));
        code.loop(ceil_quotient(pieces_ - team_.lane(), team_.lanes), [&](const Expr& round) {
          Expr piece = round * team_.lanes + team_.lane(), so_far = partial.get();
          Expr term =
              place.body.kernel().read(sum.pieces)[piece * place.body.extent(0) + place.row];
          partial.set(combine(code, sum.kind, sum.dtype, so_far, term));
        });
        place.body.bind(sum.result(), across_lanes(code, sum, partial.get()));
      }
    }
  }

  void store_elements(Place& place) {
    if (element_stores_.empty())
      return;
    auto values = llvm::map_to_vector(
        element_stores_, [](kernel::StoreOp op) -> mlir::Value { return op.getValue(); });
    sweep(place, values, [&](Body& element, const Expr& exists) {
      element.store(element_stores_, exists && place.exists);
    });
  }

  void store_rows(Place& place) {
    if (!row_stores_.empty())
      place.body.code().when(place.exists && team_.lane() == 0,
                             [&] { place.body.store(row_stores_, ir::const_true()); });
  }

  const Nest& nest_;
  Team team_;
  int pieces_;
  std::vector<std::vector<Sum>> levels_;
  llvm::SmallVector<kernel::StoreOp> element_stores_, row_stores_;
};

} // namespace

void schedule_rows(const Nest& nest) { RowsSchedule(nest).run(); }

} // namespace ingot::gpu
