// Wraps the transformations as MLIR passes.
#include "passes/passes.h"

#include "dialects/kernel/kernel.h"

#include <mlir/Pass/PassRegistry.h>

using namespace mlir;

namespace ingot::passes {
namespace {

struct Transformation {
  llvm::StringLiteral name;
  llvm::StringLiteral description;
  void (*run)(graph::ModelOp, const cpu::Machine&);
};

template <void (*transform)(graph::EntryOp)>
void on_entries(graph::ModelOp model, const cpu::Machine&) {
  llvm::for_each(model.getOps<graph::EntryOp>(), transform);
}

constexpr Transformation transformations[] = {
    {"share-loops", "Merge a scan with its twin", on_entries<share_loops>},
    {"narrow-variables", "Give variables the halves that they are stored as",
     [](graph::ModelOp model, const cpu::Machine&) { narrow_variables(model); }},
    {"widen-halves", "Compute on f16 and bf16 in f32", on_entries<widen_halves>},
    {"decompose-composites", "Replace composites by their meaning",
     on_entries<decompose_composites>},
    {"decompose-all", "The same, for those with a kernel too", on_entries<decompose_all>},
    {"drop-collectives", "Assume a single rank", on_entries<drop_collectives>},
    {"trace-nans", "Fail on a NaN, and name its origin", on_entries<trace_nans>},
    {"canonicalize-graph", "Rewrite ops to simpler ones", on_entries<canonicalize>},
    {"fold-constants", "Compute ops on constants", on_entries<fold_constants>},
    {"remove-dead-code", "Remove what no output, write or check needs",
     on_entries<remove_dead_code>},
    {"form-kernels", "Turn the graph into kernels on buffers", on_entries<form_kernels>},
    {"merge-kernels", "Merge kernels over the same elements", on_entries<merge_kernels>},
    {"decode-blocks", "Spell out the loads from quantised variables", on_entries<decode_blocks>},
    {"update-in-place", "Write variables without a copy", on_entries<update_in_place>},
    {"overlap-exchanges", "Compute while ranks communicate", on_entries<overlap_exchanges>},
    {"plan-memory", "Place temporaries in the workspace", on_entries<plan_memory>},
    {"choose-layouts", "Order the axes of temporaries and weights", choose_layouts},
    {"choose-winograd", "Compute 3x3 convolutions with fewer products", choose_winograd},
    {"choose-integer-products", "Multiply by quantised weights as integers",
     choose_integer_products},
    {"arrange-loops", "Order loops for the CPU's schedules",
     [](graph::ModelOp model, const cpu::Machine&) { arrange_loops(model); }},
    {"pack-weights", "Store constant matrices in panels", pack_weights},
    {"isolate-products", "Set products apart for cuBLASLt",
     [](graph::ModelOp model, const cpu::Machine&) { isolate_products(model, gpu::cuda); }},
    {"flatten-loops", "Join loops for the GPU's schedules",
     [](graph::ModelOp model, const cpu::Machine&) { flatten_loops(model); }},
};

class TransformationPass : public PassWrapper<TransformationPass, OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TransformationPass)

  TransformationPass(const Transformation& transformation, std::function<cpu::Machine()> machine)
      : transformation_(transformation), machine_(std::move(machine)) {}

  StringRef getName() const override { return transformation_.name; }
  StringRef getArgument() const override { return transformation_.name; }
  StringRef getDescription() const override { return transformation_.description; }

  void getDependentDialects(DialectRegistry& registry) const override {
    registry.insert<kernel::KernelDialect>();
  }

  void runOnOperation() override {
    getOperation()->walk<WalkOrder::PreOrder>([&](graph::ModelOp model) {
      transformation_.run(model, machine_());
      return WalkResult::skip();
    });
  }

private:
  const Transformation& transformation_;
  std::function<cpu::Machine()> machine_;
};

} // namespace

void add_pass(OpPassManager& models, StringRef name, const cpu::Machine& machine) {
  const auto* found = llvm::find_if(transformations, [&](auto& t) { return t.name == name; });
  assert(found != std::end(transformations) && "no such pass");
  models.addPass(std::make_unique<TransformationPass>(*found, [machine] { return machine; }));
}

void register_passes(const std::function<cpu::Machine()>& machine) {
  for (const Transformation& transformation : transformations)
    registerPass([&transformation, machine] {
      return std::make_unique<TransformationPass>(transformation, machine);
    });
}

} // namespace ingot::passes
