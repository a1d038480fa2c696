#include "passes/gpu/analysis.h"
#include "passes/passes.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace kernel;

/// Below this many rows or columns, most of a product's tile would be padding.
constexpr int64_t least_tiled_extent = 8;

class Flattener {
public:
  Flattener(NestOp nest, const Bounds& bounds)
      : nest_(nest), bounds_(bounds), extents_(nest.extents()), dependence_(nest),
        ops_(ops_of(nest)) {
    llvm::append_range(parallel_, llvm::seq<unsigned>(nest.getParallel().size()));
    llvm::append_range(serial_, llvm::seq<unsigned>(parallel_.size(), extents_.size()));
  }

  void run() {
    if (nest_.kind() == Kind::map)
      return flatten_map();
    if (nest_.kind() == Kind::attention)
      return flatten_attention();
    if (nest_.kind() == Kind::contraction && flatten_product())
      return;
    // Where updates collide, the order of the serial loops decides.
    regroup_loops(nest_, coalesced(parallel_, ops_),
                  nest_.kind() == Kind::scatter ? serial_ : coalesced(serial_, ops_));
  }

private:
  int64_t most(const LoopGroup& loops) const {
    return bounds_.max(
        product(llvm::map_to_vector(loops, [&](unsigned l) { return extents_[l]; })));
  }

  int scatter(const OpSet& ops, unsigned loop) const {
    return gpu::scatter_of(ops, loop, dependence_, bounds_);
  }

  /// Moves to the end the loop along which neighbouring threads best share sectors of memory.
  LoopGroup coalesced(LoopGroup loops, const OpSet& ops) const {
    auto best = std::ranges::min_element(loops.rbegin(), loops.rend(), {},
                                         [&](unsigned loop) { return scatter(ops, loop); });
    if (best != loops.rend())
      std::rotate(best.base() - 1, best.base(), loops.end());
    return loops;
  }

  /// Where loads and stores lie along different loops, those two stay apart, for square blocks.
  void flatten_map() {
    OpSet stores(llvm::from_range, llvm::make_filter_range(ops_, llvm::IsaPred<StoreOp>));
    LoopGroup loops = coalesced(parallel_, stores);
    for (LoadOp load : nest_.getOps<LoadOp>()) {
      OpSet access(llvm::from_range, std::array{load.getOperation()});
      auto* along = llvm::find_if(loops, [&](unsigned loop) { return scatter(access, loop) == 1; });
      if (along == loops.end() || scatter(access, loops.back()) <= 2 ||
          std::min(most({*along}), most({loops.back()})) < least_tiled_extent)
        continue;
      unsigned rows = *along, columns = loops.pop_back_val();
      llvm::erase(loops, rows);
      return regroup_loops(nest_, {loops, {rows}, {columns}}, {});
    }
    regroup_loops(nest_, loops, {});
  }

  bool flatten_product() {
    DotOp dot = gpu::dot_of(nest_);
    OpSet epilogue = ops_;
    epilogue.set_subtract(ops_behind(dot->getOperands()));
    auto own_loops = [&](Value user, Value other) {
      return coalesced(llvm::filter_to_vector<12>(parallel_,
                                                  [&](unsigned loop) {
                                                    return dependence_.uses(user, loop) &&
                                                           !dependence_.uses(other, loop);
                                                  }),
                       epilogue);
    };
    LoopGroup rows = own_loops(dot.getLhs(), dot.getRhs());
    LoopGroup columns = own_loops(dot.getRhs(), dot.getLhs());
    if (!graph::is_float(dot.getType().getDtype()) ||
        std::min(most(rows), most(columns)) < least_tiled_extent)
      return false;
    if (scatter(epilogue, rows.back()) < scatter(epilogue, columns.back())) {
      dot->setOperands({dot.getRhs(), dot.getLhs()});
      std::swap(rows, columns);
    }
    LoopGroup batch = llvm::filter_to_vector<12>(parallel_, [&](unsigned loop) {
      return !llvm::is_contained(rows, loop) && !llvm::is_contained(columns, loop);
    });
    regroup_loops(nest_, {batch, rows, columns}, serial_);
    return true;
  }

  void flatten_attention() {
    unsigned columns = parallel_.pop_back_val(), rows = parallel_.pop_back_val();
    regroup_loops(nest_, {parallel_, {rows}, {columns}},
                  llvm::map_to_vector(serial_, [](unsigned loop) { return LoopGroup{loop}; }));
    for (ScoreOp score : nest_.getOps<ScoreOp>())
      score.setLoop(score.getLoop() + 1 - std::ssize(parallel_));
  }

  NestOp nest_;
  const Bounds& bounds_;
  Sizes extents_;
  Dependence dependence_;
  OpSet ops_;
  LoopGroup parallel_, serial_;
};

void replace_by_map(CopyOp copy) {
  OpBuilder ops(copy);
  ArrayRef<Size> shape = contents(copy.getTo()).getShape();
  Sizes indices = loop_indices(shape.size());
  ops.createBlock(&NestOp::create(ops, copy.getLoc(), shape, Sizes()).getRegion());
  Value element = LoadOp::create(ops, copy.getLoc(), element_type(copy.getTo().getType()),
                                 copy.getFrom(), indices, ValueRange(), Value());
  StoreOp::create(ops, copy.getLoc(), element, copy.getTo(), indices);
  copy.erase();
}

} // namespace

void flatten_loops(graph::ModelOp model) {
  Bounds bounds = model.bounds();
  model.walk(replace_by_map);
  model.walk([&](NestOp nest) {
    if (nest.getApart())
      gpu::offer_to_library(nest);
    else
      Flattener(nest, bounds).run();
  });
  for (graph::EntryOp entry : model.getOps<graph::EntryOp>()) {
    int32_t checks = 0;
    entry.walk([&](Operation* step) {
      if (isa<CheckOp, RequireOp>(step))
        step->setAttr(gpu::check_number, Builder(step).getI32IntegerAttr(++checks));
    });
  }
}

} // namespace ingot::passes
