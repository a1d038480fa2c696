// Neighbouring threads take neighbouring elements, so that their accesses coalesce.
#include "compiler/halide/schedules.h"

namespace ingot::gpu {
namespace {

using Halide::cast;

/// One element a thread leaves too few loads in flight to keep memory busy.
constexpr int max_elements = 4;

void schedule_flat(const Nest& nest) {
  Launcher& launcher = nest.launcher;
  int threads = power_of_two(nest.most(0), usual_threads);
  bool is_large = nest.expected(0) >= max_elements * launcher.machine.wanted_threads;
  int each = is_large ? Nest::overlap(ops_of(nest.op), max_elements) : 1, tile = threads * each;
  launcher.launch(ceil_div(nest.extents[0], tile), threads, [&](Kernel& kernel, const Expr& block) {
    Body body(kernel, &nest);
    std::vector<std::pair<Expr, std::function<void()>>> stores;
    for (int i = 0; i < each; ++i) {
      Expr index =
          kernel.code.let(cast(nest.index_type(0), block) * tile + (Code::thread() + i * threads));
      Expr exists = body.contains(0, index, tile);
      Body element = ir::is_const_one(exists) ? body.at(0, index) : body.clamped(0, index);
      stores.emplace_back(exists, element.prepare(nest.stores));
    }
    for (const auto& [exists, store] : stores)
      kernel.code.when(exists, store);
  });
}

/// In a square block, what is loaded down the columns and stored along the rows both fill whole
/// sectors of the cache.
void schedule_squares(const Nest& nest) {
  constexpr int side = 16;
  Size across = ceil_div(nest.extents[2], side), down = ceil_div(nest.extents[1], side);
  nest.launcher.launch(
      nest.extents[0] * down * across, side * side, [&](Kernel& kernel, const Expr& block) {
        Body body(kernel, &nest);
        auto [outer, y, x] = body.split(block, down, across);
        Expr row = kernel.code.let(cast(nest.index_type(1), y) * side + Code::thread() / side);
        Expr column = kernel.code.let(cast(nest.index_type(2), x) * side + Code::thread() % side);
        kernel.code.when(row < body.extent(1) && column < body.extent(2), [&, outer = outer] {
          body.at(0, outer).at(1, row).at(2, column).store(nest.stores, ir::const_true());
        });
      });
}

} // namespace

void launch_each(const Nest& nest, const Size& count,
                 llvm::function_ref<void(Body&, const Expr&)> visit) {
  Launcher& launcher = nest.launcher;
  int threads = power_of_two(launcher.most(count), usual_threads);
  launcher.launch(ceil_div(count, threads), threads, [&](Kernel& kernel, const Expr& block) {
    Body body(kernel, &nest);
    Expr index =
        kernel.code.let(cast(launcher.index_type(count), block) * threads + Code::thread());
    kernel.code.when(index < body.size(count), [&] { visit(body, index); });
  });
}

void schedule_map(const Nest& nest) {
  nest.extents.size() == 1 ? schedule_flat(nest) : schedule_squares(nest);
}

} // namespace ingot::gpu
