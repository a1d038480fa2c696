// The schedule of sorts: a stable merge sort of each row, bottom up, without branches on the keys.
#include "passes/cpu/emit/body.h"
#include "passes/cpu/emit/elementwise.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

/// A row's keys, and the indices that they came from.
struct Row {
  V keys, order;
};

class Sorter {
public:
  Sorter(Code& code, DType dtype, V length)
      : code_(code), dtype_(dtype), key_type_(code.memory_type(dtype)), length_(length) {}

  void put(const Row& row, V place, V key, V index) const {
    store(key, advance(row.keys, key_type_, place));
    store(index, advance(row.order, code_.index_type(), place));
  }

  /// The rounds that runs of one element need to grow to the whole row.
  V rounds() const {
    V span = max(length_ - 1, 0);
    return code_.index(64) -
           code_.create<LLVM::CountLeadingZerosOp>(span.value(), /*is_zero_poison=*/false);
  }

  /// Merges each pair of neighbouring runs of `width` elements.
  void merge_runs(const Row& from, const Row& to, V width) const {
    V zero = code_.index(0);
    code_.loop(zero, length_, width * 2, [&](V begin) {
      V middle = min(begin + width, length_);
      V end = min(middle + width, length_);
      code_.loop(begin, end, code_.index(1), {begin, middle}, [&](V place, const Vs& next) {
        V left = next[0], right = next[1];
        // A finished run's key is not used, but has to be read inside the row.
        V a = key(from, min(left, end - 1)), b = key(from, min(right, end - 1));
        V left_done = left >= middle, right_remains = right < end;
        V takes_right = left_done | (right_remains & precedes(b, a));
        V source = select(takes_right, right, left);
        V index = load(advance(from.order, code_.index_type(), source), code_.index_type());
        put(to, place, select(takes_right, b, a), index);
        V step = convert<arith::ExtUIOp>(takes_right, code_.index_type());
        return Vs{left + 1 - step, right + step};
      });
    });
  }

private:
  V key(const Row& row, V place) const {
    return load(advance(row.keys, key_type_, place), key_type_);
  }

  V precedes(V a, V b) const {
    a = from_memory(a, dtype_);
    b = from_memory(b, dtype_);
    V less = emit_compare(graph::Comparison::lt, dtype_, a, b);
    if (!a.is_float())
      return less;
    V before_nan = !is_nan(a);
    return less | (before_nan & is_nan(b));
  }

  static V is_nan(V x) { return binary<arith::CmpFOp>(x, x, arith::CmpFPredicate::UNO); }

  Code& code_;
  DType dtype_;
  Type key_type_;
  V length_;
};

Row choose(V condition, const Row& a, const Row& b) {
  return {select(condition, a.keys, b.keys), select(condition, a.order, b.order)};
}

void sort_row(kernel::SortOp op, Body body) {
  Task& task = body.task();
  Code& code = task.code;
  DType dtype = op.getKey().getType().getDtype();
  unsigned serial = task.kernel.parallel_count;
  V length = task.extent(serial), start = body.index(kernel::offset_of(op)), zero = code.index(0);
  V keys = advance(task.address(op.getSpareKeys()), code.memory_type(dtype), start * 2);
  Row result{keys, advance(task.address(op.getBuffer()), code.index_type(), start)};
  Row spare{advance(keys, code.memory_type(dtype), length),
            advance(task.address(op.getSpareOrder()), code.index_type(), start)};

  // The two rows take turns. Starting in the right one makes the last round end in the result.
  Sorter sorter(code, dtype, length);
  V rounds = sorter.rounds();
  auto holder = [&](V rounds_left) { return choose((rounds_left & 1) == 0, result, spare); };
  Row first = holder(rounds);
  body.hoist(op.getKey());
  code.loop(zero, length, 1, [&](V i) {
    sorter.put(first, i, to_memory(body.at(serial, i).value(op.getKey())), i);
  });
  code.loop(zero, rounds, 1, [&](V round) {
    Row from = holder(rounds - round), to = holder(rounds - round - 1);
    sorter.merge_runs(from, to, code.index(1) << round);
  });
}

} // namespace

void emit_sort(Kernel& kernel) {
  kernel::SortOp op = *kernel.nest.getOps<kernel::SortOp>().begin();
  share_parallel_loops(kernel, 1, [&](Body& body, V begin, V end) {
    if (kernel.parallel_count == 0)
      return sort_row(op, body);
    body.code().loop(begin, end, 1,
                     [&](V row) { sort_row(op, body.at(kernel.parallel_count - 1, row)); });
  });
}

} // namespace ingot::cpu
