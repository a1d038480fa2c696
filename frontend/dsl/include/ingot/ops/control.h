// Branches and loops that run in the compiled model. Each function that is given here is called
// while the graph is built, and can use the tensors around it and assign variables. What it makes
// gets out only by being returned.
#pragma once

#include <ingot/tensor.h>

#include <functional>

namespace ingot {

/// Runs one branch, by a bool scalar. Both give the same types.
Tensor cond(const Operand& condition, const std::function<Tensor()>& on_true,
            const std::function<Tensor()>& on_false);
Tensors cond(const Operand& condition, const std::function<Tensors()>& on_true,
             const std::function<Tensors()>& on_false);

/// A branch that only assigns variables or makes checks.
void when(const Operand& condition, const std::function<void()>& on_true);

/// Replaces the values by what `body` makes of them, for as long as `condition` gives a true bool
/// scalar. Their types cannot change. It has no derivative.
Tensors while_loop(const std::function<Tensor(const Tensors&)>& condition,
                   const std::function<Tensors(const Tensors&)>& body, const Tensors& initial,
                   Location location = Location::current());
Tensor while_loop(const std::function<Tensor(Tensor)>& condition,
                  const std::function<Tensor(Tensor)>& body, const Operand& initial);

struct Scanned {
  /// What one step hands to the next.
  Tensors carry;
  /// A step's outputs; for the whole scan, those of all steps along a new first axis.
  Tensors ys = {};
};

struct ScanOptions {
  /// The number of steps; by default the first extent of `xs`.
  std::optional<Dim> length = {};
  /// Starts with the last row. Outputs stay in the order of the rows.
  bool reverse = false;
};

/// Runs `step` once for each row of `xs`.
Scanned scan(const std::function<Scanned(const Tensors& carry, const Tensors& x)>& step,
             const Tensors& initial, const Tensors& xs, const ScanOptions& options = {},
             Location location = Location::current());

/// An integer scalar as a size, such as the length of a slice. A value outside [0, max] fails the
/// call. The size holds to the end of the entry point, branch or loop, but not in their results.
Dim as_dim(const Operand& value, const Dim& max);

/// A run of neighbouring rows.
struct RowBlock {
  Tensor start;
  Dim count;

  /// Those rows of `x`.
  Tensor of(const Operand& x) const;
  /// `x`, with `rows` in their place.
  Tensor put(const Operand& x, const Operand& rows) const;
};

/// Runs `step` on each block of at most `size` of so many rows, and hands what it gives to the
/// next. So its tensors need memory for one block only. It has no derivative.
Tensors for_blocks(const Dim& rows, std::int64_t size,
                   const std::function<Tensors(const RowBlock& block, const Tensors& carry)>& step,
                   const Tensors& initial, Location location = Location::current());

} // namespace ingot
