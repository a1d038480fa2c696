#include "compiler/emit/constants.h"
#include "compiler/emit/descriptor.h"

#include <ingot/runtime.h>

namespace ingot::compiler {
namespace {

/// Each method gives one struct of runtime/core/abi_gpu.h.
class GpuWriter : ConstantWriter {
public:
  GpuWriter(llvm::Module& module, const Programs& programs)
      : ConstantWriter(module), programs_(programs) {}

  Constant* gpu(gpu::Api api, const gpu::Plan& plan, const cpu::Lowered& lowered) {
    return place(
        record({table(programs_, [&](const auto& program) { return text(program.first); }),
                table(plan.kernels, [&](const auto& k) { return kernel(k); }),
                table(llvm::zip(plan.entries, lowered.entries),
                      [&](const auto& e) { return entry(std::get<0>(e), std::get<1>(e).run); }),
                text(plan.constants), b_.getInt64(plan.constants.size()),
                b_.getInt32(api == gpu::Api::cuda ? INGOT_DEVICE_CUDA : INGOT_DEVICE_OPENCL),
                count(programs_), count(plan.kernels), b_.getInt32(plan.size_count)}));
  }

private:
  Constant* kernel(const gpu::Plan::Kernel& kernel) {
    auto program =
        llvm::find_if(programs_, [&](const auto& p) { return p.second.contains(kernel.name); });
    return record({text(kernel.name), b_.getInt32(std::distance(programs_.begin(), program)),
                   b_.getInt32(kernel.threads[0]), b_.getInt32(kernel.threads[1]),
                   b_.getInt32(kernel.threads[2]), b_.getInt32(kernel.shared_bytes)});
  }

  Constant* step(const gpu::Plan::Step& step) {
    auto place = [&](const ingot_abi_place& p) {
      return record({b_.getInt32(p.space), b_.getInt32(p.index), b_.getInt32(p.offset)});
    };
    return record({table(step.places, place),
                   table(step.values, [&](int32_t v) { return b_.getInt32(v); }),
                   b_.getInt32(step.kind), b_.getInt32(step.subject), count(step.places),
                   count(step.values), b_.getInt32(step.inside), b_.getInt32(step.split)});
  }

  Constant* entry(const gpu::Plan::Entry& entry, const std::string& evaluate) {
    return record({table(entry.steps, [&](const auto& s) { return step(s); }), function(evaluate),
                   count(entry.steps), count(entry.values)});
  }

  const Programs& programs_;
};

} // namespace

llvm::Constant* describe_gpu(llvm::Module& module, const gpu::Machine& machine,
                             const gpu::Plan& plan, const Programs& programs,
                             const cpu::Lowered& lowered) {
  return GpuWriter(module, programs).gpu(machine.api, plan, lowered);
}

} // namespace ingot::compiler
