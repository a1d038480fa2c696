#include "compiler/pipeline.h"

#include "compiler/emit/descriptor.h"
#include "compiler/emit/header.h"
#include "compiler/emit/link.h"
#include "compiler/gpu.h"
#include "compiler/support/diagnostics.h"
#include "frontend/dsl/body.h"
#include "passes/passes.h"

#include <mlir/IR/Verifier.h>
#include <mlir/Transforms/Passes.h>

namespace ingot::compiler {

// The DSL has already differentiated the graph, so gradients are simplified like any other code.
void Pipeline::simplify() {
  run_passes([&](mlir::OpPassManager& passes) {
    // Twin loops are told by their bodies, which later passes would change in different ways.
    if (optimize_)
      add(passes, "share-loops");
    add(passes, "narrow-variables");
    if (target_.gpu)
      add(passes, "drop-collectives");
    // A composite has to be widened whole, so that its inside is not rounded.
    add(passes, "widen-halves");
    // Composites go next, so that what follows sees inside them.
    add(passes, optimize_ ? "decompose-composites" : "decompose-all");
    // Rewrites and fusion count a value's users, so dead ones have to go.
    add(passes, "remove-dead-code");
    // Before any rewrite, ops are still those that the user wrote.
    if (check_nan_) {
      add(passes, "trace-nans");
      add(passes, "widen-halves");
      add(passes, "remove-dead-code");
    }
  });
  // Each of these can make work for the others. Most graphs need one round, and one to be sure.
  for (bool changed = optimize_; changed;) {
    mlir::OperationFingerPrint before(model_);
    run_passes([&](mlir::OpPassManager& passes) {
      add(passes, "canonicalize-graph");
      // Rewrites leave twins behind, and fusion would compute each of them.
      passes.addNestedPass<graph::EntryOp>(mlir::createCSEPass());
      add(passes, "share-loops");
      add(passes, "remove-dead-code");
    });
    changed = mlir::OperationFingerPrint(model_) != before;
  }
}

void Pipeline::fuse() {
  compile_definitions(model_, target_);
  programs_ = extern_programs(model_, target_);
  run_passes([&](mlir::OpPassManager& passes) {
    add(passes, "form-kernels");
    // A GPU reads blocks as they are stored, so no later pass needs to know of them.
    if (target_.gpu)
      add(passes, "decode-blocks");
  });
  // A product that a library computes can have no epilogue, so this comes before merging.
  if (optimize_ && target_.gpu)
    passes::isolate_products(model_, *target_.gpu);
  run_passes([&](mlir::OpPassManager& passes) {
    if (optimize_) {
      // Until kernels are merged, each convolution reads and writes buffers of its own.
      if (!target_.gpu)
        add(passes, "choose-layouts");
      add(passes, "merge-kernels");
      // Merged bodies repeat each other's loads and constants.
      passes.addNestedPass<graph::EntryOp>(mlir::createCSEPass());
    }
  });
}

void Pipeline::plan() {
  run_passes([&](mlir::OpPassManager& passes) {
    // These reorder kernels and remove temporaries, so memory is planned after them.
    if (optimize_) {
      add(passes, "update-in-place");
      add(passes, "overlap-exchanges");
    }
    add(passes, "plan-memory");
  });
}

void Pipeline::generate_vector_code() {
  run_passes([&](mlir::OpPassManager& passes) {
    // Arranging joins loops, after which windows are hard to tell.
    if (optimize_) {
      add(passes, "choose-winograd");
      add(passes, "choose-integer-products");
    }
    // Arranging decides which operand of a product lies along vectors, and only that one is packed.
    add(passes, "arrange-loops");
    if (optimize_)
      add(passes, "pack-weights");
    // By now each variable has its layout.
    add(passes, "decode-blocks");
  });
  lowered_ = cpu::lower(model_, target_.machine);
  expect_success(model_.getContext(), [&] { return mlir::verify(*lowered_.module); });
}

void Pipeline::generate_gpu_code() {
  // Checks become launches like any other, so they are listed first.
  interface_ = describe_interface(model_, target_);
  run_passes([&](mlir::OpPassManager& passes) { add(passes, "flatten-loops"); });
  gpu_program_ = lower_through_halide(model_, *target_.gpu, stage_ > Stage::scheduled);
  // Schedules have added temporaries.
  run_passes([&](mlir::OpPassManager& passes) { add(passes, "plan-memory"); });
  gpu_plan_ = gpu::make_plan(model_, *target_.gpu);
  for (const gpu::Plan::Kernel& kernel : gpu_plan_.kernels)
    if (llvm::none_of(programs_, [&](const auto& own) { return own.second.contains(kernel.name); }))
      programs_[gpu_program_].insert(kernel.name);
  lowered_ = cpu::lower_sizes(
      model_, target_.machine,
      llvm::map_to_vector(gpu_plan_.entries, [](const auto& entry) { return entry.values; }));
}

void Pipeline::generate_llvm() {
  if (!target_.gpu)
    interface_ = describe_interface(model_, target_);
  native_ = std::make_unique<NativeModule>(*lowered_.module, target_);
  Attachments attached{.variant = part_.variant, .has_next_variant = part_.has_next_variant};
  if (target_.gpu)
    attached.gpu = describe_gpu(native_->module(), *target_.gpu, gpu_plan_, programs_, lowered_);
  if (part_.embedded) {
    interface_.embeds_weights = true;
    attached.values = embed(native_->module(), interface_, model_, *part_.embedded);
  }
  add_descriptor(native_->module(), interface_, lowered_, attached);
  native_->optimize();
}

Pipeline::Pipeline(const Module& module, Target target, const CompileOptions& options, Part part)
    : module_(module), target_(std::move(target)), part_(part), optimize_(options.optimize),
      check_nan_(options.check_nan), progress_(options.progress),
      top_(detail::Access::state(module)->top->clone()),
      model_(*top_->getOps<graph::ModelOp>().begin()) {
  if (target_.gpu)
    target_.gpu->allows_tf32 = options.allow_tf32 && target_.gpu->api == gpu::Api::cuda;
  model_.setName(model_identifier(options.name.empty() ? module.name() : options.name));
  report_mistakes(model_.getContext(), [&] { return mlir::verify(model_); });
}

void Pipeline::run_to(Stage stage) {
  const Stage done = std::exchange(stage_, stage);
  const std::tuple<Stage, const char*, void (Pipeline::*)()> steps[] = {
      {Stage::simplified, "simplifying the graph", &Pipeline::simplify},
      {Stage::kernels, "fusing kernels", &Pipeline::fuse},
      {Stage::planned, "planning memory", &Pipeline::plan},
      {Stage::scheduled, "scheduling kernels",
       target_.gpu ? &Pipeline::generate_gpu_code : &Pipeline::generate_vector_code},
      {Stage::llvm, "optimising with LLVM", &Pipeline::generate_llvm}};
  for (auto [result, phase, step] : steps) {
    if (done < result && result <= stage) {
      announce(phase);
      (this->*step)();
    }
  }
}

void Pipeline::announce(const std::string& phase) const {
  if (progress_)
    progress_(phase + " for " + target_.name);
}

void Pipeline::add(mlir::OpPassManager& passes, llvm::StringRef name) const {
  passes::add_pass(passes, name, target_.machine);
}

/// The verifier runs once, to close the phase.
void Pipeline::run_passes(llvm::function_ref<void(mlir::OpPassManager&)> add) {
  auto passes = mlir::PassManager::on<graph::ModelOp>(model_.getContext());
  passes.enableVerifier(false);
  add(passes);
  expect_success(model_.getContext(), [&] {
    return mlir::success(mlir::succeeded(passes.run(model_)) &&
                         mlir::succeeded(mlir::verify(model_)));
  });
}

std::string Pipeline::print(bool with_locations) {
  if (stage_ == Stage::assembly && target_.gpu)
    return llvm::join(llvm::make_first_range(programs_), "\n");
  if (stage_ >= Stage::llvm)
    return stage_ == Stage::llvm ? native_->text() : native_->assembly();
  if (stage_ == Stage::scheduled && !target_.gpu)
    return text_of(*lowered_.module, with_locations);
  model_.walk(graph::ExternCode::detach);
  return text_of(model_, with_locations) + gpu_program_;
}

std::string Pipeline::object() {
  announce("generating machine code");
  if (target_.gpu || programs_.empty())
    return native_->object();
  std::vector<std::string> objects{native_->object()};
  llvm::append_range(objects, llvm::make_first_range(programs_));
  return merge_objects(objects, target_, descriptor_symbol(interface_.name, part_.variant));
}

} // namespace ingot::compiler
