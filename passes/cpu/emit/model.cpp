// Emits the functions that the runtime calls: for each entry point, and for each packed variable.
#include "passes/cpu/emit/entry.h"
#include "passes/cpu/emit/pack.h"
#include "passes/cpu/lower.h"

#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Dialect/Vector/IR/VectorOps.h>

using namespace mlir;

namespace ingot::cpu {
namespace {

class ModelEmitter {
public:
  ModelEmitter(graph::ModelOp model, const Machine& machine)
      : model_(model), program_(model, machine), types_(model.getContext()),
        pointer_(LLVM::LLVMPointerType::get(model.getContext())) {}

  Lowered run() {
    Lowered lowered;
    for (graph::VariableOp variable : model_.getOps<graph::VariableOp>()) {
      RelayoutFunctions& functions = lowered.variables.emplace_back();
      if (std::optional<Panels> panels = Panels::of(variable))
        functions = {emit_relayout(program_, variable.getType(), *panels, true).getName().str(),
                     emit_relayout(program_, variable.getType(), *panels, false).getName().str()};
    }
    EntryEmitter entries(program_, model_);
    for (graph::EntryOp entry : model_.getOps<graph::EntryOp>())
      lowered.entries.push_back({entries.emit(entry).getName().str(),
                                 emit_extents(entry).getName().str(),
                                 emit_bytes("workspace_bytes", workspace_of(entry))});
    lowered.cache_bytes = emit_bytes("cache_bytes", kernel::CacheLayout(model_).bytes);
    lowered.scratch_bytes = program_.scratch_bytes;
    lowered.module = std::move(program_.module);
    return lowered;
  }

private:
  LLVM::LLVMFuncOp emit_extents(graph::EntryOp entry) {
    Sizes extents;
    for (Value input : entry.getOps<kernel::InputOp>())
      llvm::append_range(extents, kernel::contents(input).getShape());
    for (Value output : entry.getOps<kernel::OutputOp>())
      llvm::append_range(extents, kernel::contents(output).getShape());
    return program_.define("extents", entry.getLoc(), {pointer_, pointer_}, {},
                           [&](Code& code, const Vs& x) {
                             int64_t position = 0;
                             for (const Size& extent : extents) {
                               V value = program_.evaluate(extent, x[0]);
                               store(value, advance(x[1], value.type(), code.index(position++)));
                             }
                             return V();
                           });
  }

  static Size workspace_of(graph::EntryOp entry) {
    return (*entry.getOps<kernel::WorkspaceOp>().begin()).getBytes();
  }

  std::string emit_bytes(StringRef name, const Size& bytes) {
    auto build = [&](Code&, const Vs& x) { return program_.evaluate(bytes, x[0]); };
    return program_.define(name, model_.getLoc(), pointer_, types_.getI64Type(), build)
        .getName()
        .str();
  }

  graph::ModelOp model_;
  Program program_;
  Builder types_;
  Type pointer_;
};

} // namespace

Lowered lower(graph::ModelOp model, const Machine& machine) {
  model.getContext()
      ->loadDialect<arith::ArithDialect, LLVM::LLVMDialect, scf::SCFDialect,
                    vector::VectorDialect>();
  return ModelEmitter(model, machine).run();
}

} // namespace ingot::cpu
