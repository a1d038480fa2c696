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
  // Without vectors, the order is that in which the updates lie in memory.
  OpSet sources = ops_behind(op->getOperands());
  bool by_rows = kernel.parallel_count > 0 && !kernel.dependence.is_contiguous(op, last) &&
                 kernel.dependence.contiguity(sources, kernel.extents.size() - 1) >
                     kernel.dependence.contiguity(sources, last);
  auto walk_serial = [&](const Body& body, function_ref<void(Body&)> visit) {
    walk(body, kernel.parallel_count, kernel.extents.size(), op->getOperands(), {},
         [&](Body& step, const Vs&) {
           visit(step);
           return Vs();
         });
  };
  auto update = [&](Body& at) { at.update(op); };
  share_parallel_loops(kernel, share_unit, [&](Body& body, V begin, V end) {
    if (kernel.parallel_count == 0)
      return walk_serial(body, update);
    if (by_rows)
      return body.code().loop(begin, end, 1,
                              [&](V row) { walk_serial(body.at(last, row), update); });
    walk_serial(body, [&](Body& step) {
      sweep(step, last, begin, end, kernel.dependence.is_contiguous(op, last) ? lanes : 1, update);
    });
  });
}

} // namespace ingot::cpu
