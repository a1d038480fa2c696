// Updates of one element have to happen in order, so one thread makes them all: each thread owns
// the destinations whose index leaves its remainder, and looks through every update for those.
// Unlike atomic sums, that serves every type, and gives the same result each time.
#include "compiler/halide/scalars.h"
#include "compiler/halide/schedules.h"

namespace ingot::gpu {
namespace {

void apply(Body element, kernel::UpdateOp update) {
  Array buffer = element.kernel().write(update.getBuffer());
  Expr position = element.offset(update), value = element.value(update.getValue());
  if (update.getKind() == graph::Update::add)
    value = combine(element.code(), graph::Reduction::sum, update.getValue().getType().getDtype(),
                    buffer[position], value);
  buffer.set(position, value);
}

} // namespace

void schedule_scatter(const Nest& nest) {
  constexpr int64_t least_updates = 8, max_owners = 1024;
  kernel::UpdateOp update = *kernel::NestOp(nest.op).getOps<kernel::UpdateOp>().begin();
  const Size* axis = llvm::find_if(update.getIndices(), kernel::uses_operands);
  int owners = 1;
  if (axis != update.getIndices().end()) {
    int64_t destinations = nest.launcher.most(
        kernel::contents(update.getBuffer()).getShape()[axis - update.getIndices().begin()]);
    owners = power_of_two(std::min({nest.launcher.machine.wanted_threads / nest.expected(0),
                                    nest.most(1) / least_updates, destinations}),
                          max_owners);
  }

  launch_each(nest, nest.extents[0] * owners, [&](Body& outside, const Expr& index) {
    Code& code = outside.code();
    Expr owner = code.let(quotient(index, outside.extent(0)));
    Body row = outside.at(0, index - owner * outside.extent(0));
    Expr count = row.extent(1);
    // Most updates are another's, so several are looked at together, which hides their latency.
    int in_flight = owners > 1 ? Nest::overlap(ops_behind(update.getGuard()), least_updates) : 1;
    Array applies = code.registers(Halide::Bool(), in_flight);
    code.loop(ceil_quotient(count, in_flight), [&](const Expr& round) {
      Expr first = code.let(Halide::cast(count.type(), round) * in_flight);
      code.unrolled(in_flight, [&](const Expr& i) {
        Body element = row.clamped(1, first + i);
        Expr is_own =
            owners == 1 ? ir::const_true() : element.index_of(update, *axis) % owners == owner;
        applies.set(i, first + i < count && element.value(update.getGuard()) && is_own);
      });
      code.unrolled(in_flight, [&](const Expr& i) {
        code.when(applies[i], [&] { apply(row.at(1, first + i), update); });
      });
    });
  });
}

} // namespace ingot::gpu
