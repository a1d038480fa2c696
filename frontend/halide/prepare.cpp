// Turns one parallel loop, or one grid, into the body of a function.
#include "frontend/halide/stages.h"

namespace ingot::halide {
namespace {

class Stage : public WithFacts {
protected:
  using WithFacts::visit;
  using WithFacts::WithFacts;

  Stmt visit(const ir::AssertStmt* op) override {
    facts_.prove(*op);
    return ir::Evaluate::make(0);
  }

  // A caller's tensor is aligned only to its element, and Halide would infer more from an index.
  Expr visit(const ir::Load* op) override {
    return ir::Load::make(op->type, op->name, mutate(op->index), op->image, op->param,
                          mutate(op->predicate), {});
  }
  Stmt visit(const ir::Store* op) override {
    return ir::Store::make(op->name, mutate(op->value), mutate(op->index), op->param,
                           mutate(op->predicate), {});
  }

  /// Loops inside a stage run in one thread.
  Stmt serial(const ir::For& loop, const Expr& first, const Expr& count) {
    return gpu::make_loop(loop.name, first, count, ir::ForType::Serial, Halide::DeviceAPI::None,
                          mutate_with(facts_.in_loop(loop), loop.body));
  }
};

/// Lets only some threads of a block work, though all have to reach its barriers.
class IdleThreads : public ir::IRMutator {
public:
  explicit IdleThreads(Expr works) : works_(std::move(works)) {}

protected:
  using IRMutator::visit;

  Stmt visit(const ir::Store* op) override { return ir::IfThenElse::make(works_, op); }
  Stmt visit(const ir::Atomic* op) override { return ir::IfThenElse::make(works_, op); }
  Expr visit(const ir::Load* op) override {
    return gpu::intrinsic(op->type, ir::Call::if_then_else, {works_, op, ir::make_zero(op->type)});
  }

private:
  Expr works_;
};

class CpuStage : Stage {
public:
  CpuStage(const Facts& facts, graph::ExternCode::Call& call) : Stage(facts), call_(call) {}

  Stmt run(const Stmt& work) {
    const auto* loop = work.as<ir::For>();
    if (!loop || loop->for_type != ir::ForType::Parallel) {
      call_.blocks = {1};
      return mutate(work);
    }
    call_.blocks = {max_size(facts_.upper_bound(loop->extent, "the loop " + loop->name), 0)};
    auto argument = [](const char* name) {
      return Halide::cast<int32_t>(gpu::variable(Halide::Int(64), name));
    };
    return serial(*loop, loop->min + argument(part_begin),
                  min(argument(part_end), loop->extent) - argument(part_begin));
  }

protected:
  using Stage::visit;

  Stmt visit(const ir::For* op) override { return serial(*op, op->min, op->extent); }

  /// What does not fit on the stack goes into the thread's scratch memory.
  Stmt visit(const ir::Allocate* op) override {
    constexpr int64_t max_stack_bytes = 4 << 10, max_scratch_bytes = 256 << 20;
    int64_t bytes = facts_.constant_bound(bytes_of(*op), "the size of " + op->name);
    if (op->constant_allocation_size() > 0 && bytes <= max_stack_bytes &&
        op->memory_type != Halide::MemoryType::Heap)
      return Stage::visit(op);
    Expr address = Halide::reinterpret<uint64_t>(gpu::variable(Halide::Handle(), part_scratch)) +
                   Expr(uint64_t(call_.local_bytes));
    call_.local_bytes += static_cast<int64_t>(llvm::alignTo(std::max<int64_t>(bytes, 0), 64));
    if (call_.local_bytes > max_scratch_bytes)
      throw std::runtime_error("with " + op->name +
                               ", each thread could need more than 256 MiB; compute it at the "
                               "root, or in smaller tiles");
    in_scratch_.insert(op->name);
    return ir::LetStmt::make(op->name, Halide::reinterpret(Halide::Handle(), address),
                             mutate(op->body));
  }

  Stmt visit(const ir::Free* op) override {
    return in_scratch_.contains(op->name) ? ir::Evaluate::make(0) : Stmt(op);
  }

private:
  graph::ExternCode::Call& call_;
  std::set<std::string> in_scratch_;
};

class GpuStage : Stage {
public:
  GpuStage(const Facts& facts, const gpu::Machine& machine, graph::ExternCode::Call& call)
      : Stage(facts), machine_(machine), call_(call) {}

  Stmt run(const Stmt& work) {
    call_.blocks = {1, 1, 1};
    call_.threads = {1, 1, 1};
    Stmt body = mutate(work);
    constexpr int64_t max_threads = 1024, max_depth = 64;
    if (int64_t threads = call_.threads[0] * call_.threads[1] * call_.threads[2];
        threads > max_threads)
      throw std::runtime_error(
          llvm::formatv("a block can have {} threads, not {}", max_threads, threads));
    if (call_.threads[2] > max_depth)
      throw std::runtime_error(
          llvm::formatv("a block can be {} threads deep, not {}", max_depth, call_.threads[2]));
    return body;
  }

protected:
  using Stage::visit;

  Stmt visit(const ir::For* op) override {
    if (op->for_type != ir::ForType::GPUBlock && op->for_type != ir::ForType::GPUThread &&
        op->for_type != ir::ForType::GPULane)
      return serial(*op, op->min, op->extent);
    bool is_block = op->for_type == ir::ForType::GPUBlock;
    auto axes = llvm::seq(3);
    auto axis = llvm::find_if(
        axes, [&](int a) { return op->name.ends_with(gpu::grid_suffix(op->for_type, a)); });
    if (axis == axes.end())
      throw std::runtime_error("a grid has three dimensions at most");

    Stmt body = mutate_with(facts_.in_loop(*op), op->body);
    Expr works = gpu::variable(Halide::Int(32), op->name) < op->extent;
    std::string what = "the loop " + op->name;
    if (is_block) {
      call_.blocks[*axis] = max_size(facts_.upper_bound(op->extent, what), 0);
      body = ir::IfThenElse::make(works, body);
    } else {
      call_.threads[*axis] = std::max<int64_t>(facts_.constant_bound(op->extent, what), 1);
      body = ir::is_const(op->extent) ? body : IdleThreads(works).mutate(body);
    }
    return gpu::make_loop(op->name, op->min, op->extent, op->for_type, op->device_api, body);
  }

  Stmt visit(const ir::Allocate* op) override {
    if (op->memory_type == Halide::MemoryType::GPUShared) {
      call_.local_bytes +=
          facts_.constant_bound(op->extents.front() * op->type.bytes(), "the size of " + op->name);
      if (call_.local_bytes > machine_.shared_bytes)
        throw std::runtime_error(llvm::formatv("a block can have {} bytes of shared memory, not {}",
                                               machine_.shared_bytes, call_.local_bytes));
    } else if (op->constant_allocation_size() <= 0) {
      throw std::runtime_error("inside a GPU's thread, " + op->name +
                               " needs a constant size; compute it at the root");
    }
    return Stage::visit(op);
  }

private:
  const gpu::Machine& machine_;
  graph::ExternCode::Call& call_;
};

} // namespace

Stmt prepare_for_cpu(const Stmt& work, const Facts& facts, graph::ExternCode::Call& call) {
  return CpuStage(facts, call).run(work);
}

Stmt prepare_for_gpu(const Stmt& work, const Facts& facts, gpu::Api api,
                     graph::ExternCode::Call& call) {
  return GpuStage(facts, api == gpu::Api::cuda ? gpu::cuda : gpu::opencl, call).run(work);
}

} // namespace ingot::halide
