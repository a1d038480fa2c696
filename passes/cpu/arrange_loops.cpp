#include "dialects/graph/builder.h"
#include "passes/cpu/access.h"
#include "passes/cpu/panels.h"
#include "passes/passes.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace kernel;

using Loops = SmallVector<unsigned>;
/// Loops that become one, outermost first. An empty group is a loop of one iteration.
using Group = Loops;
using Groups = SmallVector<Group>;

class Arranger {
public:
  Arranger(NestOp nest, const Bounds& bounds)
      : nest_(nest), bounds_(bounds), extents_(nest.extents()), dependence_(nest),
        ops_(cpu::ops_of(nest)) {
    llvm::append_range(parallel_, llvm::seq<unsigned>(nest.getParallel().size()));
    llvm::append_range(serial_, llvm::seq<unsigned>(parallel_.size(), extents_.size()));
    for (Operation* op : ops_)
      if (Size position = cpu::position_of(op); !position.is_constant())
        positions_.push_back(position);
  }

  void arrange_nest() {
    rewrite(join(in_memory_order(parallel_, ops_)), join(in_memory_order(serial_, ops_)));
  }

  /// Gives false, and changes nothing, if register tiles would not speed the product up.
  bool arrange_contraction(DotOp dot, const cpu::FixedBuffers& fixed) {
    cpu::OpSet epilogue = ops_;
    epilogue.set_subtract(cpu::ops_behind(dot->getOperands()));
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

    // A matrix times a vector is best summed along the matrix's rows, unless it can be packed.
    cpu::OpSet behind_b = cpu::ops_behind(b);
    Loops k = in_memory_order(serial_, behind_b);
    LoadOp matrix = cpu::as_plain_load(b);
    if (m.empty() && !(matrix && fixed.contains(matrix.getBuffer())) &&
        dependence_.contiguity(behind_b, k.back()) >
            dependence_.contiguity(behind_b, n.back().back()))
      return false;

    Group rows = m.empty() ? Group() : m.back(), columns = n.back();
    Loops batch = llvm::filter_to_vector<12>(parallel_, [&](unsigned loop) {
      return !llvm::is_contained(rows, loop) && !llvm::is_contained(columns, loop);
    });
    Groups parallel = join(batch);
    parallel.append({rows, columns});
    dot->setOperands({a, b});
    rewrite(parallel, {k});
    return true;
  }

private:
  /// The parallel loops that `user` depends on and `other` does not.
  Groups exclusive_loops(Value user, Value other, const cpu::OpSet& epilogue) const {
    Loops loops = llvm::filter_to_vector<12>(parallel_, [&](unsigned loop) {
      return dependence_.uses(user, loop) && !dependence_.uses(other, loop);
    });
    return join(in_memory_order(loops, epilogue));
  }

  /// Long strides first, and last the loop along which `ops` are most contiguous.
  Loops in_memory_order(Loops loops, const cpu::OpSet& ops) const {
    auto reach = [&](unsigned loop) {
      int64_t total = 0;
      for (Operation* op : ops)
        if (std::optional<Size> stride = stride_of(cpu::position_of(op), loop))
          total = saturating_add(total, bounds_.max(*stride));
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

  void rewrite(const Groups& parallel, const Groups& serial) {
    Sizes extents, replacements(extents_.size());
    for (const Group& group : llvm::concat<const Group>(parallel, serial)) {
      Sizes shape = llvm::map_to_vector<4>(group, [&](unsigned loop) { return extents_[loop]; });
      for (auto [loop, index] : llvm::zip(group, unflatten(Size::loop(extents.size()), shape)))
        replacements[loop] = index;
      extents.push_back(product(shape));
    }
    for (Operation* op : ops_)
      if (ArrayRef<Size> indices = indices_of(op); !indices.empty())
        set_indices(op, llvm::map_to_vector(indices, [&](const Size& index) {
                      return simplify(replace_loops(index, replacements), extents);
                    }));
    nest_.setParallel(ArrayRef(extents).take_front(parallel.size()));
    nest_.setSerial(ArrayRef(extents).drop_front(parallel.size()));
  }

  NestOp nest_;
  const Bounds& bounds_;
  Sizes extents_;
  cpu::Dependence dependence_;
  cpu::OpSet ops_;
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
