#include "dialects/graph/builder.h"
#include "passes/cpu/panels.h"
#include "passes/cpu/winograd.h"
#include "passes/passes.h"
#include "passes/support/access.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace kernel;

using Loops = SmallVector<unsigned>;
using Group = LoopGroup;
using Groups = SmallVector<Group>;

class Arranger {
public:
  Arranger(NestOp nest, const Bounds& bounds)
      : nest_(nest), bounds_(bounds), extents_(nest.extents()), dependence_(nest),
        ops_(ops_of(nest)) {
    llvm::append_range(parallel_, llvm::seq<unsigned>(nest.getParallel().size()));
    llvm::append_range(serial_, llvm::seq<unsigned>(parallel_.size(), extents_.size()));
    for (Operation* op : ops_)
      if (Size position = position_of(op); !position.is_constant())
        positions_.push_back(position);
  }

  void arrange_nest() {
    // What a window does for each tap outweighs what it does once.
    OpSet per_element(llvm::from_range, llvm::make_filter_range(ops_, [&](Operation* op) {
                        return dependence_.of(op) >> parallel_.size();
                      }));
    Loops parallel = in_memory_order(parallel_, ops_),
          for_taps = in_memory_order(parallel_, per_element);
    if (!parallel.empty() && dependence_.contiguity(per_element, parallel.back()) < 0 &&
        dependence_.contiguity(per_element, for_taps.back()) > 0)
      parallel = for_taps;
    regroup_loops(nest_, join(parallel), join(in_memory_order(serial_, ops_)));
  }

  /// Gives false, and changes nothing, if register tiles would not speed the product up.
  bool arrange_contraction(DotOp dot, const cpu::FixedBuffers& fixed) {
    OpSet epilogue = ops_;
    epilogue.set_subtract(ops_behind(dot->getOperands()));
    Value a = dot.getLhs(), b = dot.getRhs();
    Groups m = exclusive_loops(a, b, epilogue), n = exclusive_loops(b, a, epilogue);
    auto score = [&](const Groups& side) {
      return side.empty() ? INT_MIN : dependence_.contiguity(epilogue, side.back().back());
    };
    if (score(m) > score(n)) {
      std::swap(a, b);
      std::swap(m, n);
    }
    if (n.empty() || !graph::is_float(dot.getType().getDtype()))
      return false;

    if (!m.empty() && packs_better_as_rows(b, n, m)) {
      std::swap(a, b);
      std::swap(m, n);
    }

    OpSet behind_b = ops_behind(b);
    Groups k = join(in_memory_order(serial_, behind_b));
    LoadOp matrix = as_matrix_load(b);
    bool has_panels = matrix && fixed.contains(matrix.getBuffer());
    if (m.empty() && !has_panels && !suits_one_row(behind_b, n, k))
      return false;

    // Panels cut one axis of a buffer, and one row gains nothing from more columns.
    if (has_panels || m.empty())
      n = {n.back()};
    if (m.empty())
      m.emplace_back();
    Groups parallel = join(llvm::filter_to_vector<12>(parallel_, [&](unsigned loop) {
      return llvm::none_of(llvm::concat<Group>(m, n),
                           [&](const Group& group) { return llvm::is_contained(group, loop); });
    }));
    llvm::append_range(parallel, llvm::concat<Group>(m, n));
    dot->setOperands({a, b});
    cpu::ProductLoops(m.size(), n.size()).attach(dot);
    regroup_loops(nest_, parallel, k);
    return true;
  }

private:
  /// The most iterations that these loops can have.
  int64_t most(const Groups& groups) const {
    Size count = 1;
    for (const Group& group : groups)
      for (unsigned loop : group)
        count = count * extents_[loop];
    return bounds_.max(count);
  }

  /// Windows that slide along the sum, as for a convolution's weight, are copied into rows but have
  /// to be transposed into columns. Where the sum is long, that outweighs a strided epilogue.
  bool packs_better_as_rows(Value operand, const Groups& own, const Groups& others) const {
    Groups k = join(in_memory_order(serial_, ops_behind(operand)));
    return own.size() > 1 && most({k.back()}) > most({own.back()}) && most(k) / 8 > most(others);
  }

  /// Whether tiles of one row beat a reduction. They do not if the matrix lies along the sum, nor
  /// if it is windows, as in a depthwise convolution: packing would cost more than the product.
  bool suits_one_row(const OpSet& matrix, const Groups& n, const Groups& k) const {
    return guarded_loads(matrix).empty() && most(k) > 1 && k.size() == 1 &&
           dependence_.contiguity(matrix, n.back().back()) >
               dependence_.contiguity(matrix, k.back().back());
  }

  /// The parallel loops that `user` depends on and `other` does not.
  Groups exclusive_loops(Value user, Value other, const OpSet& epilogue) const {
    Loops loops = llvm::filter_to_vector<12>(parallel_, [&](unsigned loop) {
      return dependence_.uses(user, loop) && !dependence_.uses(other, loop);
    });
    return join(in_memory_order(loops, epilogue));
  }

  /// Long strides first, and last the loop along which `ops` are most contiguous.
  Loops in_memory_order(Loops loops, const OpSet& ops) const {
    auto reach = [&](unsigned loop) {
      int64_t total = 0;
      for (Operation* op : ops)
        if (std::optional<Size> stride = stride_of(position_of(op), loop))
          total = saturating_add(total, bounds_.max(max_size(*stride, -*stride)));
      return total;
    };
    std::ranges::sort(loops, {}, [&](unsigned loop) { return std::pair(-reach(loop), loop); });
    auto best = std::ranges::max_element(loops.rbegin(), loops.rend(), {}, [&](unsigned loop) {
      return dependence_.contiguity(ops, loop);
    });
    if (best != loops.rend())
      std::rotate(best.base() - 1, best.base(), loops.end());
    return loops;
  }

  /// Joins neighbours where every position steps through both as through one loop.
  Groups join(ArrayRef<unsigned> loops) const {
    Groups groups;
    for (unsigned inner : loops) {
      bool joins = !groups.empty() && llvm::all_of(positions_, [&](const Size& position) {
        std::optional<Size> stride = stride_of(position, inner);
        return stride && stride_of(position, groups.back().back()) == *stride * extents_[inner];
      });
      (joins ? groups.back() : groups.emplace_back()).push_back(inner);
    }
    return groups;
  }

  NestOp nest_;
  const Bounds& bounds_;
  Sizes extents_;
  Dependence dependence_;
  OpSet ops_;
  Loops parallel_, serial_;
  Sizes positions_;
};

void replace_by_reduction(DotOp dot) {
  OpBuilder ops(dot);
  graph::Builder b(ops, dot.getLoc());
  Value product = b(dot.getLhs()) * b(dot.getRhs());
  dot.replaceAllUsesWith(
      ReduceOp::create(ops, dot.getLoc(), dot.getType(), graph::Reduction::sum, product)
          .getResult());
  dot.erase();
}

} // namespace

void arrange_loops(graph::ModelOp model) {
  Bounds bounds = model.bounds();
  cpu::FixedBuffers fixed(model);
  model.walk([&](NestOp nest) {
    if (nest.kind() == Kind::attention || cpu::Winograd::of(nest) || is_integer_product(nest))
      return;
    if (nest.kind() == Kind::contraction) {
      DotOp dot = *nest.getOps<DotOp>().begin();
      if (Arranger(nest, bounds).arrange_contraction(dot, fixed))
        return;
      replace_by_reduction(dot);
    }
    Arranger(nest, bounds).arrange_nest();
  });
}

} // namespace ingot::passes
