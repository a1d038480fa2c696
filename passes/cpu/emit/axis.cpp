#include "passes/cpu/emit/axis.h"

using namespace mlir;

namespace ingot::cpu {

Axis::Axis(const Kernel& kernel, unsigned first, unsigned count)
    : first_(first), extents_(ArrayRef(kernel.extents).slice(first, count)) {}

Axis Axis::runs() const {
  Axis outer = *this;
  outer.extents_.pop_back();
  return outer;
}

Axis Axis::joined(ArrayRef<Size> offsets) const {
  Axis result = *this;
  size_t inner = extents_.size() - 1;
  for (size_t outer : llvm::reverse(llvm::seq(inner))) {
    Size& extent = result.extents_[inner];
    bool joins = llvm::all_of(offsets, [&](const Size& offset) {
      std::optional<Size> stride = kernel::stride_of(offset, first_ + inner);
      return stride && kernel::stride_of(offset, first_ + outer) == *stride * extent;
    });
    if (joins)
      extent = extent * std::exchange(result.extents_[outer], 1);
    else
      inner = outer;
  }
  return result;
}

Axis Axis::joined_for(const OpSet& ops) const {
  return joined(llvm::map_to_vector(ops, [](Operation* op) {
    return kernel::accessed_buffer(op) ? resident_offset(op) : position_of(op);
  }));
}

std::optional<Size> Axis::stride_of(const Size& offset) const {
  return joined(offset).is_one_run() ? kernel::stride_of(offset, last()) : std::nullopt;
}

Body Axis::at(const Body& body, V position) const {
  Body inner = body;
  for (size_t i : llvm::reverse(llvm::seq(extents_.size()))) {
    V rest = position.like(0), index = position;
    if (product(ArrayRef(extents_).take_front(i)) != 1) {
      V extent = max(body.task().size(extents_[i]), 1);
      rest = binary<arith::DivUIOp>(position, extent);
      index = position - rest * extent;
    }
    inner = inner.at(first_ + i, index);
    position = rest;
  }
  return inner;
}

Body Axis::follow(const Body& body, const Body& other) const {
  Body inner = body;
  for (unsigned loop : llvm::seq(first_, last()))
    inner = inner.at(loop, other.index(Size::loop(loop)));
  return inner.across(last(), other.index(Size::loop(last())), other.lanes(), other.mask());
}

void sweep(const Body& body, const Span& span, int lanes, function_ref<void(Body&, V)> step) {
  unsigned loop = span.axis.last();
  if (span.axis.is_one_loop())
    return sweep(body, loop, span.begin, span.end, lanes,
                 [&](Body& at) { step(at, at.index(Size::loop(loop))); });

  Code& code = body.code();
  bool has_whole_vectors = body.task().kernel.program.bounds.max(span.axis.run()) >= lanes;
  V length = max(body.task().size(span.axis.run()), 1);
  code.loop(span.begin / length, ceil_div(span.end, length), 1, [&](V run) {
    Body line = span.axis.runs().at(body, run);
    V start = run * length;
    V begin = max(span.begin - start, 0), end = min(span.end - start, length);
    auto visit = [&](V i, V mask) {
      Body vector = line.across(loop, i, lanes, mask);
      step(vector, start + i);
    };
    V whole_end = begin;
    if (has_whole_vectors) {
      whole_end = begin + ((end - begin) & -lanes);
      code.loop(begin, whole_end, lanes, [&](V i) { visit(i, {}); });
    }
    code.when(whole_end < end, [&] { visit(whole_end, code.first_lanes(end - whole_end, lanes)); });
  });
}

bool suits_vectors_better(const Kernel& kernel, const OpSet& ops, const Axis& a, const Axis& b) {
  auto merit = [&](const Axis& axis) {
    return std::pair(kernel.dependence.contiguity(ops, axis.last()) > 0,
                     kernel.program.bounds.max(axis.joined_for(ops).run()));
  };
  return merit(a) > merit(b);
}

} // namespace ingot::cpu
