// Cutting tensors apart along an axis, and joining them.
#pragma once

#include <ingot/module.h>

namespace ingot {

/// Python's start:stop:step. A negative bound counts from the end, and both are clamped.
struct Slice {
  std::optional<Dim> start = {};
  std::optional<Dim> stop = {};
  std::int64_t step = 1;
};

Tensor slice(const Operand& x, int axis, const Slice& range);

/// `length` elements from `start`, an integer scalar. A negative start counts from the end, and a
/// range that does not fit fails the call.
Tensor dynamic_slice(const Operand& x, int axis, const Operand& start, const Dim& length);
/// `x`, with `update` in place of such a range. Assigned back to a variable, it copies only that.
Tensor update_slice(const Operand& x, int axis, const Operand& start, const Operand& update);

/// Equal sections, of an extent that has to divide.
std::vector<Tensor> split(const Operand& x, int sections, int axis = 0);
/// The parts between these indices.
std::vector<Tensor> split(const Operand& x, const std::vector<Dim>& indices, int axis = 0);
std::vector<Tensor> split(const Operand& x, std::initializer_list<Dim> indices, int axis = 0);
/// Exactly `chunks` parts, each of the extent divided by `chunks` and rounded up, or what is left.
std::vector<Tensor> chunk(const Operand& x, int chunks, int axis = 0);

Tensor concatenate(const std::vector<Tensor>& xs, int axis = 0,
                   Location location = Location::current());
/// Joins along a new axis.
Tensor stack(const std::vector<Tensor>& xs, int axis = 0, Location location = Location::current());

struct PadWidth {
  Dim before = 0;
  Dim after = 0;
};

enum class PadMode {
  constant,
  reflect, ///< mirrors without repeating the edge; the width has to be below the extent
  edge,
};

/// Takes a width for each axis. `value` is for the constant mode.
Tensor pad(const Operand& x, const std::vector<PadWidth>& widths, PadMode mode = PadMode::constant,
           double value = 0);

} // namespace ingot
