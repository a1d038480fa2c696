// The three axes of a product. Each is one or more loops, counted through as one: the columns of a
// convolution are its batch, its height and its width.
#pragma once

#include "passes/cpu/emit/body.h"

namespace ingot::cpu {

/// Consecutive loops of a kernel. A position counts through them in row-major order, and a run is
/// the positions that differ only in the last loop. Vectors never leave a run.
class Axis {
public:
  Axis(const Kernel& kernel, unsigned first, unsigned count);

  unsigned last() const { return first_ + extents_.size() - 1; }
  Size extent() const { return product(extents_); }
  const Size& run() const { return extents_.back(); }
  bool is_one_loop() const { return extents_.size() == 1; }
  bool is_one_run() const { return product(llvm::ArrayRef(extents_).drop_back()) == 1; }
  /// The axis whose positions are this one's runs.
  Axis runs() const;

  /// The same positions in runs as long as `ops` allow, and valid for those ops alone. Where they
  /// step through two loops as through one, the outer stays at 0 and the inner goes past its end.
  Axis joined_for(const OpSet& ops) const;
  /// How much an offset grows from each position to the next, if that is the same throughout.
  std::optional<Size> stride_of(const Size& offset) const;

  Body at(const Body& body, V position) const;
  /// `body` at the indices and with the lanes that `other` has along this axis.
  Body follow(const Body& body, const Body& other) const;

private:
  Axis joined(llvm::ArrayRef<Size> offsets) const;

  unsigned first_;
  Sizes extents_;
};

/// A range of an axis's positions.
struct Span {
  Axis axis;
  V begin, end;

  Span joined_for(const OpSet& ops) const { return {axis.joined_for(ops), begin, end}; }
};

/// Runs over a span in vectors, in rising order. `step` also gets the first lane's position. Along
/// one loop, the span has to start and end as for the sweep of a loop.
void sweep(const Body& body, const Span& span, int lanes, llvm::function_ref<void(Body&, V)> step);

/// Whether vectors along `a` would serve these ops better than vectors along `b`.
bool suits_vectors_better(const Kernel& kernel, const OpSet& ops, const Axis& a, const Axis& b);

} // namespace ingot::cpu
