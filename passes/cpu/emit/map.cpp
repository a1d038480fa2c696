// The schedules of maps and scatters: vectors along the last parallel loop.
#include "passes/cpu/emit/body.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

/// Threads take whole cache lines, even of bytes, so that they write to none in common.
constexpr int64_t share_unit = 64;

} // namespace

void emit_map(Kernel& kernel) {
  auto stores = llvm::to_vector(kernel.nest.getOps<kernel::StoreOp>());
  int lanes = kernel.lanes(ops_of(kernel.nest));
  share_parallel_loops(kernel, share_unit, [&](Body& body, V begin, V end) {
    body.hoist(stored_values(stores));
    if (kernel.parallel_count == 0)
      return body.store(stores);
    sweep(body, kernel.parallel_count - 1, begin, end, lanes, [&](Body& at) { at.store(stores); });
  });
}

// Iterations of the parallel loops never meet in one element, so neither lanes nor threads do.
void emit_scatter(Kernel& kernel) {
  kernel::UpdateOp op = *kernel.nest.getOps<kernel::UpdateOp>().begin();
  unsigned last = kernel.parallel_count - 1;
  int lanes = kernel.lanes(ops_of(kernel.nest));
  share_parallel_loops(kernel, share_unit, [&](Body& body, V begin, V end) {
    walk(body, kernel.parallel_count, kernel.extents.size(), op->getOperands(), {},
         [&](Body& step, const Vs&) {
           if (kernel.parallel_count == 0)
             step.update(op);
           else
             sweep(step, last, begin, end, kernel.dependence.is_contiguous(op, last) ? lanes : 1,
                   [&](Body& at) { at.update(op); });
           return Vs();
         });
  });
}

} // namespace ingot::cpu
