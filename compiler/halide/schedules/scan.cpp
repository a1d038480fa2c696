// A running sum is shared by a team: each lane adds up a stretch of the row, learns the sum of
// those before it, and goes over its stretch again. Any other recurrence takes one thread a row,
// since a stretch's product of factors could overflow where the results do not.
#include "compiler/halide/scalars.h"
#include "compiler/halide/schedules/team.h"

#include "dialects/graph/builder.h"

namespace ingot::gpu {
namespace {

bool is_one(mlir::Value value) {
  mlir::Attribute number = graph::splat_value(value);
  if (auto real = llvm::dyn_cast_or_null<mlir::FloatAttr>(number))
    return real.getValueAsDouble() == 1;
  auto integer = llvm::dyn_cast_or_null<mlir::IntegerAttr>(number);
  return integer && integer.getValue().isOne();
}

/// What the lanes before this one add up to, where this one has `count` elements from `first`.
Expr sum_before(const Team& team, const Body& row, kernel::CumulateOp op, const Expr& first,
                const Expr& count) {
  Code& code = row.code();
  DType dtype = op.getType().getDtype();
  Halide::Type type = value_type(dtype);
  auto add_up = [&](const Expr& terms, llvm::function_ref<Expr(const Expr&)> term) {
    Array sum = code.variable(type.is_float() ? real(type, -0.0) : zero(type));
    code.loop(terms, [&](const Expr& i) {
      Expr so_far = sum.get();
      sum.set(combine(code, graph::Reduction::sum, dtype, so_far, term(i)));
    });
    return sum.get();
  };
  Array sums = code.shared("sums", type, team.threads());
  sums.set(Code::thread(),
           add_up(count, [&](const Expr& i) { return row.at(1, first + i).value(op.getTerm()); }));
  code.barrier();
  return add_up(team.lane(), [&](const Expr& lane) { return sums[team.thread_of(lane)]; });
}

} // namespace

void schedule_scan(const Nest& nest) {
  kernel::CumulateOp op = *kernel::NestOp(nest.op).getOps<kernel::CumulateOp>().begin();
  Team team = is_one(op.getFactor()) ? Team::choose(nest, 16)
                                     : Team{.rows = power_of_two(nest.most(0), usual_threads)};
  nest.launcher.launch(
      ceil_div(nest.extents[0], team.rows), team.threads(), [&](Kernel& kernel, const Expr& block) {
        Code& code = kernel.code;
        Body outside(kernel, &nest);
        Expr index = code.let(Halide::cast(nest.index_type(0), block) * team.rows + team.row());
        Body row = outside.clamped(0, index);
        Expr length = row.extent(1), each = code.let(ceil_quotient(length, team.lanes));
        Expr first = code.let(min(each * team.lane(), length));
        Expr count =
            code.let(select(index < row.extent(0), min(each, length - first), zero(length.type())));

        Array running = code.variable(team.lanes > 1 ? sum_before(team, row, op, first, count)
                                                     : zero(value_type(op.getType().getDtype())));
        code.loop(count, [&](const Expr& i) {
          Body element = row.at(1, first + i);
          Expr term = element.value(op.getTerm()), factor = element.value(op.getFactor());
          element.bind(op, select(first + i == 0, term, fma(code, factor, running.get(), term)));
          running.set(element.value(op));
          element.store(nest.stores, ir::const_true());
        });
      });
}

} // namespace ingot::gpu
