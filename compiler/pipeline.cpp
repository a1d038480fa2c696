#include "compiler/pipeline.h"

#include "compiler/emit/descriptor.h"
#include "compiler/emit/header.h"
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
    // A composite has to be widened whole, so that its inside is not rounded.
    add(passes, "widen-halves");
    // Composites go next, so that what follows sees inside them.
    add(passes, optimize_ ? "decompose-composites" : "decompose-all");
    // Rewrites and fusion count a value's users, so dead ones have to go.
    add(passes, "remove-dead-code");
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
  run_passes([&](mlir::OpPassManager& passes) {
    add(passes, "form-kernels");
    if (optimize_) {
      add(passes, "merge-kernels");
      // Merged bodies repeat each other's loads and constants.
      passes.addNestedPass<graph::EntryOp>(mlir::createCSEPass());
    }
  });
}

void Pipeline::plan() {
  run_passes([&](mlir::OpPassManager& passes) {
    // This reorders kernels and removes temporaries, so memory is planned after it.
    if (optimize_)
      add(passes, "update-in-place");
    add(passes, "plan-memory");
  });
}

// Up to here nothing has depended on the target.
void Pipeline::generate_vector_code() {
  run_passes([&](mlir::OpPassManager& passes) {
    // Arranging decides which operand of a product lies along vectors, and only that one is packed.
    add(passes, "arrange-loops");
    if (optimize_)
      add(passes, "pack-weights");
  });
  lowered_ = cpu::lower(model_, target_.machine);
  expect_success(model_.getContext(), [&] { return mlir::verify(*lowered_.module); });
}

void Pipeline::generate_llvm() {
  interface_ = describe_interface(model_, target_);
  native_ = std::make_unique<NativeModule>(*lowered_.module, target_);
  add_descriptor(native_->module(), interface_, lowered_);
  native_->optimize();
}

Pipeline::Pipeline(const Module& module, Target target, const CompileOptions& options)
    : module_(module), target_(std::move(target)), optimize_(options.optimize),
      top_(detail::Access::state(module)->top->clone()),
      model_(*top_->getOps<graph::ModelOp>().begin()) {
  model_.setName(model_identifier(options.name.empty() ? module.name() : options.name));
  report_mistakes(model_.getContext(), [&] { return mlir::verify(model_); });
}

void Pipeline::run_to(Stage stage) {
  constexpr std::pair<Stage, void (Pipeline::*)()> steps[] = {
      {Stage::simplified, &Pipeline::simplify},
      {Stage::kernels, &Pipeline::fuse},
      {Stage::planned, &Pipeline::plan},
      {Stage::vector, &Pipeline::generate_vector_code},
      {Stage::llvm, &Pipeline::generate_llvm}};
  for (auto [result, step] : steps)
    if (stage_ < result && result <= stage)
      (this->*step)();
  stage_ = std::max(stage_, stage);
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
  if (stage_ >= Stage::llvm)
    return stage_ == Stage::llvm ? native_->text() : native_->assembly();
  std::string text;
  llvm::raw_string_ostream out(text);
  mlir::Operation* op = stage_ == Stage::vector ? lowered_.module->getOperation() : model_;
  op->print(out, mlir::OpPrintingFlags().useLocalScope().enableDebugInfo(with_locations));
  return text + "\n";
}

std::string Pipeline::object() { return native_->object(); }

} // namespace ingot::compiler
