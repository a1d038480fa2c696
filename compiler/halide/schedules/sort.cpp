// A stable merge sort with a thread for each element, which finds its own new place: at first by
// counting the keys of a short run that precede it, and then, in a launch for each doubling of the
// runs, by a binary search in the neighbouring run.
#include "compiler/halide/scalars.h"
#include "compiler/halide/schedules.h"

namespace ingot::gpu {
namespace {

using Halide::cast;

constexpr int first_run = 32;

class SortSchedule {
public:
  explicit SortSchedule(const Nest& nest)
      : nest_(nest), op_(*kernel::NestOp(nest.op).getOps<kernel::SortOp>().begin()),
        dtype_(op_.getKey().getType().getDtype()), count_(nest.extents[0] * nest.extents[1]) {
    while ((int64_t{first_run} << merges_) < nest.most(1))
      ++merges_;
  }

  void run() {
    for_each_element([&](Body& body, const Expr& row, const Expr& index) {
      Expr key = body.value(op_.getKey());
      body.kernel().write(op_.getSpareKeys()).set(keys_at(body, -1, row) + index, key);
    });
    for_each_element(
        [&](Body& body, const Expr& row, const Expr& index) { rank_in_run(body, row, index); });
    for (int round = 1; round <= merges_; ++round)
      for_each_element(
          [&](Body& body, const Expr& row, const Expr& index) { merge(body, round, row, index); });
  }

private:
  /// `visit` gets the position of the row's first element, and the element's index in the row.
  void for_each_element(llvm::function_ref<void(Body&, const Expr&, const Expr&)> visit) {
    launch_each(nest_, count_, [&](Body& outside, const Expr& position) {
      auto [unused, row, index] = outside.split(position, nest_.extents[0], nest_.extents[1]);
      Body body = outside.at(0, row).at(1, index);
      visit(body, body.offset(op_), index);
    });
  }

  // Rounds take turns between two places, so that the last one fills the result.
  mlir::Value order_after(int round) {
    return (merges_ - round) % 2 == 0 ? op_.getBuffer() : op_.getSpareOrder();
  }
  Expr keys_at(Body& body, int round, const Expr& row) const {
    Halide::Type type = nest_.launcher.index_type(count_ * 2);
    return body.code().let(cast(type, row) + cast(type, body.size(round % 2 == 0 ? count_ : 0)));
  }

  /// NaN comes last.
  Expr is_less(Code& code, const Expr& a, const Expr& b) const {
    return compute(code, {a, b}, [&](const Vs& x) {
      V less = cpu::emit_compare(graph::Comparison::lt, dtype_, x[0], x[1]);
      return graph::is_float(dtype_) ? less | ((x[1] != x[1]) & (x[0] == x[0])) : less;
    });
  }

  /// Whether another key stays ahead of this one. Among equals, the earlier does.
  Expr precedes(Code& code, const Expr& other, const Expr& key, const Expr& is_earlier) const {
    Expr is_smaller = is_less(code, other, key);
    return is_smaller || (is_earlier && !is_less(code, key, other));
  }

  void put(Body& body, int round, const Expr& row, const Expr& place, const Expr& key,
           const Expr& origin) {
    body.kernel().write(op_.getSpareKeys()).set(keys_at(body, round, row) + place, key);
    body.kernel().write(order_after(round)).set(row + place, origin);
  }

  void rank_in_run(Body& body, const Expr& row, const Expr& index) {
    Code& code = body.code();
    Array keys = body.kernel().read(op_.getSpareKeys());
    Expr start = keys_at(body, -1, row), key = keys[start + index];
    Expr first = code.let(index / first_run * first_run);
    Array place = code.variable(first);
    code.loop(min(body.extent(1) - first, first_run), [&](const Expr& i) {
      Expr ahead = precedes(code, keys[start + first + i], key, first + i < index);
      place.set(place.get() + cast(first.type(), ahead));
    });
    put(body, 0, row, place.get(), key, cast<uint64_t>(index));
  }

  void merge(Body& body, int round, const Expr& row, const Expr& narrow_index) {
    Code& code = body.code();
    Halide::Type type = nest_.launcher.index_type(count_ * 4);
    // As an argument, it lets every other round have the same kernel.
    Expr doublings =
        code.let(cast<uint32_t>(body.kernel().argument(round - 1 + llvm::Log2_32(first_run))));
    Expr width = code.let(cast(type, 1) << doublings), index = code.let(cast(type, narrow_index));
    Expr length = cast(type, body.extent(1));
    Array keys = body.kernel().read(op_.getSpareKeys());
    Expr start = keys_at(body, round - 1, row), key = keys[start + index];

    Expr own = code.let(index & -width), other = code.let(own ^ width);
    Expr available = code.let(min(length - other, width));
    Array ahead = code.variable(zero(type));
    code.loop(doublings + 1, [&](const Expr& halvings) {
      Expr so_far = ahead.get(), more = code.let(so_far + (width >> cast<uint32_t>(halvings)));
      code.when(more <= available, [&] {
        ahead.set(
            select(precedes(code, keys[start + other + more - 1], key, other < own), more, so_far));
      });
    });
    Expr origin = body.kernel().read(order_after(round - 1))[row + index];
    put(body, round, row, code.let(min(own, other) + (index - own) + ahead.get()), key, origin);
  }

  const Nest& nest_;
  kernel::SortOp op_;
  DType dtype_;
  Size count_;
  int merges_ = 0;
};

} // namespace

void schedule_sort(const Nest& nest) { SortSchedule(nest).run(); }

} // namespace ingot::gpu
