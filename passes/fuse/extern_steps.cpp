#include "passes/fuse/extern_steps.h"

#include "dialects/graph/extern.h"
#include "dialects/kernel/indices.h"

using namespace mlir;

namespace ingot::passes {

void build_extern_steps(const OpBuilder& at, const NestContext& context, graph::ExternOp op,
                        SmallVector<Value> buffers,
                        function_ref<std::string(const Size&)> new_counter) {
  OpBuilder ops = at;
  std::optional<graph::ExternCode> code = graph::ExternCode::of(op);
  if (!code) {
    kernel::CallOp::create(ops, op.getLoc(), op.getName(), ArrayRef(buffers).drop_back(),
                           buffers.back(), op.getSizes(), Sizes(), graph::Axes(), 0);
    return;
  }

  for (const Size& bytes : code->temporary_bytes)
    buffers.push_back(
        context.temporary(op.getLoc(), graph::TensorType::get(op.getContext(), u8, {bytes})));
  Sizes counters(code->loop_counts.size());
  SmallVector<kernel::ForOp> loops(counters.size());
  for (const graph::ExternCode::Call& call : code->calls) {
    ops = at;
    for (int64_t loop : call.loops) {
      if (!loops[loop]) {
        std::string counter = new_counter(code->loop_counts[loop]);
        counters[loop] = Size::symbol(counter);
        loops[loop] = kernel::ForOp::create(ops, op.getLoc(), counter, code->loop_counts[loop]);
        loops[loop].getRegion().emplaceBlock();
      }
      ops.setInsertionPointToEnd(loops[loop].getBody());
    }
    auto counted = [&](const Sizes& sizes) {
      return llvm::map_to_vector<4>(
          sizes, [&](const Size& s) { return kernel::replace_loops(s, counters); });
    };
    kernel::CallOp::create(ops, op.getLoc(), call.function, graph::pick<Value>(buffers, call.read),
                           graph::pick<Value>(buffers, call.written), counted(call.scalars),
                           counted(call.blocks), call.threads, call.local_bytes);
  }
}

} // namespace ingot::passes
