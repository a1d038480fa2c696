#include "passes/gpu/analysis.h"

#include <cmath>

using namespace mlir;

namespace ingot::gpu {
namespace {

/// A bound says little about the usual value, except that it is likely to be well below.
Size likely_value(const Atom& symbol, const Bounds& bounds) {
  Interval range = bounds.range(Size::symbol(symbol.name));
  auto guess = static_cast<int64_t>(4 * std::sqrt(static_cast<double>(range.max)));
  return std::clamp(guess, range.min, range.max);
}

} // namespace

int64_t expected(const Size& size, const Bounds& bounds) {
  Size value = size.substitute([&](const Atom& atom) { return likely_value(atom, bounds); });
  return std::max<int64_t>(value.constant(), 1);
}

int scatter_of(const OpSet& ops, unsigned loop, const Dependence& dependence,
               const Bounds& bounds) {
  constexpr int64_t worst = 8;
  int total = 0;
  for (Operation* op : ops) {
    if (!kernel::accessed_buffer(op))
      continue;
    // Flattened loops have no one stride, but their first step is typical.
    auto offset_at = [&](int64_t index) {
      return kernel::offset_of(op)
          .substitute([&](const Atom& atom) -> Size {
            if (atom.kind == Atom::Kind::symbol)
              return likely_value(atom, bounds);
            return atom.kind == Atom::Kind::loop && atom.position == loop ? index : 0;
          })
          .constant();
    };
    bool jumps = llvm::any_of(kernel::dynamic_operands(op),
                              [&](Value index) { return dependence.uses(index, loop); });
    total +=
        static_cast<int>(jumps ? worst : std::min(std::abs(offset_at(1) - offset_at(0)), worst));
  }
  return total;
}

llvm::StringSet<> sizes_on_device(graph::EntryOp entry) {
  llvm::StringSet<> names;
  entry.walk([&](kernel::BindSizeOp bind) { names.insert(bind.getName()); });
  auto need_on_host = [&](ArrayRef<Size> sizes) {
    for (const Size& size : sizes)
      size.for_each_leaf([&](const Atom& atom) { names.erase(atom.name); });
  };
  entry.walk([&](Operation* step) {
    TypeSwitch<Operation*>(step)
        .Case([&](kernel::ForOp op) { need_on_host(op.getCount()); })
        .Case([&](kernel::RequireOp op) { need_on_host({op.getLhs(), op.getRhs()}); })
        .Case([&](kernel::CallOp op) {
          need_on_host(op.getScalars());
          need_on_host(op.getBlocks());
        });
  });
  return names;
}

bool uses_any(const Size& size, const llvm::StringSet<>& names) {
  bool found = false;
  size.for_each_leaf([&](const Atom& atom) { found = found || names.contains(atom.name); });
  return found;
}

} // namespace ingot::gpu
