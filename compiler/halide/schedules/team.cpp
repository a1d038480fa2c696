#include "compiler/halide/schedules/team.h"

namespace ingot::gpu {

Team Team::choose(const Nest& nest, int64_t least_each) {
  constexpr int64_t warp = 32, sector_bytes = 32, short_row = 16;
  const Machine& machine = nest.launcher.machine;
  OpSet elements(llvm::from_range,
                 llvm::make_filter_range(ops_of(nest.op), [&](mlir::Operation* op) {
                   return nest.dependence.uses(op, 1);
                 }));
  Team team{.is_along = nest.most(0) == 1 || nest.lies_along(elements, 1, 0)};

  // Across rows, a team is at least as wide as a sector of memory.
  int64_t least_rows = 1;
  for (mlir::Operation* op : elements)
    if (mlir::Value buffer = kernel::accessed_buffer(op); buffer && !team.is_along)
      least_rows = std::max(least_rows,
                            sector_bytes / graph::byte_width(kernel::contents(buffer).getDtype()));

  int64_t useful = nest.most(1) <= short_row ? 1 : nest.most(1) / least_each;
  int64_t wanted = std::max(machine.wanted_threads / nest.expected(0), team.is_along ? warp : 1);
  team.lanes = power_of_two(std::min(wanted, useful), machine.max_threads / least_rows);
  int64_t room = std::max<int64_t>(usual_threads / team.lanes, least_rows);
  team.rows = power_of_two(nest.most(0), room);
  return team;
}

// In two stages, each through memory of its own. No barrier is then needed before the next use.
Expr Team::combine(Code& code, const Expr& value, Combine step) const {
  if (lanes == 1)
    return value;
  int groups = lanes <= 8 ? 1 : 1 << (llvm::Log2_32(lanes) / 2);
  Array values = code.shared("lanes", value.type(), threads());
  Array totals = code.shared("groups", value.type(), rows * groups);
  auto fold = [&](int count, llvm::function_ref<Expr(const Expr&)> term) {
    Array total = code.variable(term(0));
    code.unrolled(count - 1, [&](const Expr& i) {
      Expr so_far = total.get();
      total.set(step(so_far, term(i + 1)));
    });
    return total.get();
  };

  values.set(Code::thread(), value);
  code.barrier();
  code.when(lane() < groups, [&] {
    totals.set(lane() * rows + row(), fold(lanes / groups, [&](const Expr& i) {
                 return values[thread_of(i * groups + lane())];
               }));
  });
  code.barrier();
  return fold(groups, [&](const Expr& group) { return totals[group * rows + row()]; });
}

} // namespace ingot::gpu
