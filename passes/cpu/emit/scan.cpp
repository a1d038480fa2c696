// The schedule of running sums and products. Each line is computed in order, so vectors can only
// run across several lines.
#include "passes/cpu/emit/body.h"

using namespace mlir;

namespace ingot::cpu {

void emit_scan(Kernel& kernel) {
  kernel::CumulateOp op = *kernel.nest.getOps<kernel::CumulateOp>().begin();
  auto stores = llvm::to_vector(kernel.nest.getOps<kernel::StoreOp>());
  unsigned serial = kernel.parallel_count, last = serial - 1;
  OpSet ops = ops_of(kernel.nest);
  int lanes = serial > 0 && kernel.dependence.contiguity(ops, last) > 0 ? kernel.lanes(ops) : 1;

  auto scan = [&](Body& lines) {
    Code& code = lines.code();
    lines.hoist(stored_values(stores));
    V zero = code.index(0), length = lines.task().extent(serial);
    V nothing = code.zeros(code.value_type(op.getType().getDtype()), lines.lanes());
    code.loop(zero, length, code.index(1), {nothing}, [&](V i, const Vs& previous) {
      Body at = lines.at(serial, i);
      V factor = at.value(op.getFactor()), term = at.spread(op.getTerm());
      // The first step takes its term as it is: its factor may be infinite. The choice is made on
      // the operands, off the chain from one step to the next.
      V is_first = i == 0;
      V next = fma(select(is_first, factor.is_float() ? factor.like(-0.0) : factor.like(0), factor),
                   previous[0], term);
      at.bind(op, next);
      at.store(stores);
      return Vs{next};
    });
  };
  share_parallel_loops(kernel, lanes, [&](Body& body, V begin, V end) {
    if (serial == 0)
      scan(body);
    else
      sweep(body, last, begin, end, lanes, scan);
  });
}

} // namespace ingot::cpu
