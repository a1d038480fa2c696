#include "compiler/halide/lower.h"

#include "compiler/halide/schedules.h"
#include "passes/cpu/lower.h"

namespace ingot::gpu {
namespace {

void launch_nest(Launcher& launcher, kernel::NestOp op) {
  // In the order of kernel::Kind.
  constexpr void (*schedules[])(const Nest&) = {
      schedule_map,  schedule_rows, schedule_contraction, schedule_scatter,
      schedule_scan, schedule_sort, schedule_attention};
  launcher.begin(op, kernel::kind_name(op.kind()));
  schedules[static_cast<int>(op.kind())](Nest(launcher, op));
}

void launch_check(Launcher& launcher, kernel::CheckOp op) {
  launcher.begin(op, "check");
  launcher.launch(1, 1, [&](Kernel& kernel, const Expr&) {
    Array status = kernel.write(launcher.status());
    Expr holds = kernel.read(op.getCondition()).get();
    kernel.code.when(!holds && status.get() == 0, [&] {
      status.set(
          Expr(llvm::cast<mlir::IntegerAttr>(op->getAttr(check_number)).getValue().getZExtValue()));
      for (auto [position, value] : llvm::enumerate(op.getValues()))
        status.set(static_cast<int>(position) + 1, kernel.read(value).get());
    });
  });
}

void launch_binding(Launcher& launcher, kernel::BindSizeOp op) {
  launcher.begin(op, "bind");
  Interval range = launcher.bounds.range(Size::symbol(op.getName()));
  launcher.launch(1, 1, [&](Kernel& kernel, const Expr&) {
    Expr value = Halide::cast<int64_t>(kernel.read(op.getValue()).get());
    kernel.write(launcher.place_of(op.getName()))
        .set(Halide::cast<uint64_t>(min(max(value, Expr(range.min)), Expr(range.max))));
  });
}

void lower_steps(Launcher& launcher, mlir::Block& steps) {
  llvm::SmallVector<mlir::Operation*> replaced;
  for (mlir::Operation* step : llvm::to_vector(llvm::make_pointer_range(steps))) {
    auto bind = llvm::dyn_cast<kernel::BindSizeOp>(step);
    if (auto nest = llvm::dyn_cast<kernel::NestOp>(step)) {
      launch_nest(launcher, nest);
    } else if (auto check = llvm::dyn_cast<kernel::CheckOp>(step)) {
      launch_check(launcher, check);
    } else if (bind && launcher.is_on_device(bind.getName())) {
      launch_binding(launcher, bind);
    } else {
      if (kernel::is_step(step))
        launcher.flush();
      for (mlir::Region& region : step->getRegions())
        lower_steps(launcher, region.front());
      continue;
    }
    replaced.push_back(step);
  }
  launcher.flush();
  for (mlir::Operation* step : replaced)
    step->erase();
}

} // namespace

std::vector<DeviceFunction> lower(graph::ModelOp model, const Machine& machine) {
  cpu::load_dialects(*model.getContext());
  Functions functions;
  for (graph::EntryOp entry : model.getOps<graph::EntryOp>()) {
    Launcher launcher(entry, machine, functions);
    lower_steps(launcher, *entry.getBody());
  }
  return std::move(functions.all);
}

} // namespace ingot::gpu
