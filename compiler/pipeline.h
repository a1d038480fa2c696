// One model's way from a graph to machine code.
#pragma once

#include "compiler/emit/interface.h"
#include "compiler/emit/native.h"
#include "compiler/externs.h"
#include "compiler/first_values.h"
#include "passes/cpu/lower.h"
#include "passes/gpu/plan.h"

#include <ingot/compiler.h>

namespace ingot::compiler {

enum class Stage { graph, simplified, kernels, planned, scheduled, llvm, assembly };

/// What one pipeline's object is to the artifact's.
struct Part {
  int variant = 0;
  bool has_next_variant = false;
  /// The values to embed, if any. They have to outlive the pipeline.
  const FirstValues* embedded = nullptr;
};

class Pipeline {
public:
  /// Works on a copy of the module's graph.
  Pipeline(const Module& module, Target target, const CompileOptions& options, Part part = {});

  /// Runs the stages up to this one that have not run. For a GPU, a pipeline that has stopped at
  /// `scheduled` cannot go on.
  void run_to(Stage stage);

  /// The model as the latest stage has left it.
  graph::ModelOp model() const { return model_; }
  /// Needs the scheduled stage.
  const cpu::Lowered& lowered() const { return lowered_; }

  /// The IR after the latest stage.
  std::string print(bool with_locations);
  /// These two need the llvm stage.
  std::string object();
  const Interface& interface() const { return interface_; }

private:
  void simplify();
  void fuse();
  void plan();
  void generate_vector_code();
  void generate_gpu_code();
  void generate_llvm();

  void announce(const std::string& phase) const;
  void run_passes(llvm::function_ref<void(mlir::OpPassManager&)> add);
  void add(mlir::OpPassManager& passes, llvm::StringRef name) const;

  Module module_; // owns the MLIR context
  Target target_;
  Part part_;
  bool optimize_, check_nan_;
  std::function<void(const std::string&)> progress_;
  Stage stage_ = Stage::graph; // the last to run
  mlir::OwningOpRef<mlir::ModuleOp> top_;
  graph::ModelOp model_;
  /// Of users' ops, and for a GPU of the kernels too.
  Programs programs_;
  std::string gpu_program_;
  gpu::Plan gpu_plan_;
  cpu::Lowered lowered_;
  Interface interface_;
  std::unique_ptr<NativeModule> native_;
};

} // namespace ingot::compiler
