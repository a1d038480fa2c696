// Emits the functions that the runtime calls: for each entry point, and for each packed variable.
#include "passes/cpu/emit/entry.h"
#include "passes/cpu/emit/relayout.h"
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

  Lowered emit_relayouts() {
    add_variables();
    return finish();
  }

  Lowered emit_code() {
    add_variables();
    EntryEmitter entries(program_, model_);
    for (graph::EntryOp entry : model_.getOps<graph::EntryOp>())
      add_entry(entry, entries.emit(entry).getName().str());
    return finish();
  }

  Lowered emit_sizes(ArrayRef<Sizes> values) {
    lowered_.variables.resize(llvm::range_size(model_.getOps<graph::VariableOp>()));
    for (auto [entry, own] : llvm::zip_equal(model_.getOps<graph::EntryOp>(), values))
      add_entry(entry, emit_table("values", own));
    return finish();
  }

private:
  void add_variables() {
    for (graph::VariableOp variable : model_.getOps<graph::VariableOp>()) {
      RelayoutFunctions& functions = lowered_.variables.emplace_back();
      if (Layout layout(variable); !layout.is_row_major())
        functions = {emit_relayout(program_, layout, true).getName().str(),
                     emit_relayout(program_, layout, false).getName().str()};
    }
  }

  void add_entry(graph::EntryOp entry, const std::string& run) {
    Sizes extents;
    for (Value input : entry.getOps<kernel::InputOp>())
      llvm::append_range(extents, kernel::contents(input).getShape());
    for (Value output : entry.getOps<kernel::OutputOp>())
      llvm::append_range(extents, kernel::contents(output).getShape());
    lowered_.entries.push_back(
        {run, emit_table("extents", extents), emit_bytes("workspace_bytes", workspace_of(entry))});
  }

  Lowered finish() {
    lowered_.cache_bytes = emit_bytes("cache_bytes", kernel::CacheLayout(model_).bytes);
    lowered_.scratch_bytes = program_.scratch_bytes;
    lowered_.module = std::move(program_.module);
    return std::move(lowered_);
  }

  std::string emit_table(StringRef name, ArrayRef<Size> sizes) {
    auto build = [&](Code& code, const Vs& x) {
      int64_t position = 0;
      for (const Size& size : sizes)
        store(program_.evaluate(size, x[0]),
              advance(x[1], code.index_type(), code.index(position++)));
      return V();
    };
    return program_.define(name, model_.getLoc(), {pointer_, pointer_}, {}, build).getName().str();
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
  Lowered lowered_;
};

} // namespace

void load_dialects(MLIRContext& context) {
  context.loadDialect<arith::ArithDialect, LLVM::LLVMDialect, scf::SCFDialect,
                      vector::VectorDialect>();
}

Lowered lower(graph::ModelOp model, const Machine& machine) {
  load_dialects(*model.getContext());
  return ModelEmitter(model, machine).emit_code();
}

Lowered lower_relayouts(graph::ModelOp model, const Machine& machine) {
  load_dialects(*model.getContext());
  return ModelEmitter(model, machine).emit_relayouts();
}

Lowered lower_sizes(graph::ModelOp model, const Machine& machine, ArrayRef<Sizes> values) {
  load_dialects(*model.getContext());
  return ModelEmitter(model, machine).emit_sizes(values);
}

} // namespace ingot::cpu
